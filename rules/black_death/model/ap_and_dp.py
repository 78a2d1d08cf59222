"""Advancement Points and Damnation Points, which many rules hand out (pp. 34, 37)."""

from rules.black_death.model.creature import Creature
from rules.black_death.model.mutations import title_for
from rules.core.engine import Table
from rules.core.engine.leave import require_leave
from rules.core.model import EVERYONE, Note


def show_ap(half_ap: int) -> str:
    whole, half = divmod(half_ap, 2)
    return f"{whole or ''}½" if half else str(whole)


def gain_ap(table: Table, hero: Creature, half_ap: int, why: str) -> None:
    """Add AP. Only the gain is public: totals would show who had AP for a secret allegiance."""
    if not (hero.is_character and half_ap):
        return
    before, hero.half_ap = hero.half_ap, hero.half_ap + half_ap
    if why:  # else the card has given the amount
        amount = ("+" if half_ap > 0 else "−") + show_ap(abs(half_ap))
        table.tell(Note(f"{hero.name}: {amount} AP ({why})", stand_in=True))
    with table.privately(hero):
        table.changed(hero, "AP", show_ap(before), show_ap(hero.half_ap), why)


def gain_dp(table: Table, sinner: Creature, points: int, why: str) -> None:
    """Add or remove DP, telling only the sinner's player and the GM."""
    if points > 0:
        require_leave(table, sinner, "a deed that costs DP", f"The DP would be for: {why}.")
    before, sinner.dp = sinner.dp, max(sinner.dp + points, 0)
    unasked = points > 0 and table.audience is EVERYONE
    with table.privately(sinner):
        if unasked:  # a headline sends it to them, rather than leaving it behind More
            table.headline(f"{sinner.name} comes nearer to damnation", "grim")
        table.changed(sinner, "DP", before, sinner.dp, why)
        if title_for(before).name != title_for(sinner.dp).name:
            table.changed(sinner, "title", title_for(before).name, title_for(sinner.dp).name)
