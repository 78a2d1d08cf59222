"""Bills that the whole company runs up. Nobody goes without while a companion has money."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rules.black_death.model.chest import Chest
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import MONEY
from rules.core.engine import Chapter, Moment, Table
from rules.core.engine.name_tags import ELSEWHERE, card_of
from rules.core.engine.seclusion import seclude
from rules.core.inventory.belongings import CHEST
from rules.core.text import listed

PAID, THE_CHEST = "paid", "the party chest"
NAMED = 6  # past this many, a line counts people


def funds(table: Table) -> int:
    return table.ensure(Chest).purse + sum(hero.purse for hero in table.party(Creature))


def funds_in_words(table: Table) -> str:
    """Say what the party has, for a bill that it can't meet. Unsplit treasure pays nothing."""
    spoils = table.ensure(Chest).spoils
    unsplit = f", with {MONEY.show(spoils)} still to split in the chest" if spoils else ""
    return f"the party has {MONEY.show(funds(table))}{unsplit}"


def collect(table: Table, dues: Iterable[tuple[Creature, int]], bill: str) -> int:
    """Raise what can be from each one's purse or master's, then the chest, then the richest."""
    party = {hero.id: hero for hero in table.party(Creature)}
    raised, short = 0, []
    for who, due in dues:
        payer = party.get(who.master or who.id)
        paid = _draw(payer, due) if payer else 0
        record(table, bill, payer.name if payer else "", who, paid)
        raised += paid
        short += [(who, due - paid)] if paid < due else []
    purses = _common_purses(table)
    for who, due in short:
        for name, purse in purses:
            paid = _draw(purse, due)
            record(table, bill, name, who, paid)
            raised, due = raised + paid, due - paid
    return raised


def _common_purses(table: Table) -> list[tuple[str, Creature | Chest]]:
    richest = sorted(table.party(Creature), key=lambda hero: -hero.purse)
    return [(THE_CHEST, table.ensure(Chest)), *((hero.name, hero) for hero in richest)]


def payers(table: Table, who: Creature, due: int) -> list[tuple[str, Creature | Chest]]:
    """The purses that `collect` would draw on for one bill, if they can meet it."""
    own = who.master or who.id
    drawn = []
    for name, purse in sorted(_common_purses(table), key=lambda pair: pair[1].id != own):
        if due > 0 and purse.purse:
            drawn.append((name, purse))
            due -= purse.purse
    return drawn if due <= 0 else []


def record(table: Table, bill: str, payer: str, whom: Creature, amount: int) -> None:
    if amount:
        table.totals[PAID, bill, payer, whom.name] += amount


def tell_who_paid(table: Table) -> None:
    """Give each of an action's bills one line, however many days it ran for.

    Each private scene has a line of its own, which names nobody outside it.
    """
    payments = [(key, amount) for (topic, *key), amount in table.totals.items() if topic == PAID]
    bills: dict[tuple[str, int], dict[str, Counter[str]]] = {}
    for (bill, payer, whom), amount in payments:
        theirs = card_of(whom)
        payers = card_of(payer, theirs)
        shares = {payers: (payer, ELSEWHERE), theirs: (ELSEWHERE, whom)}
        for card, (by, guest) in ({theirs: (payer, whom)} if payers == theirs else shares).items():
            bills.setdefault((bill, card), {}).setdefault(by, Counter())[guest] += amount
    for (bill, card), purses in bills.items():
        most = len(payments) if card else NAMED  # it is by their names that the line finds them
        parts = []
        for payer, paid in purses.items():
            if others := [whom for whom in paid if whom != payer]:
                spent = MONEY.show(sum(paid[whom] for whom in others))
                names = listed(others) if len(others) <= most else f"{len(others)} others"
                parts.append(f"{payer} paid {spent} for {names}")
        if own := [payer for payer, paid in purses.items() if payer in paid]:
            amounts = [f"{payer} {MONEY.show(purses[payer][payer])}" for payer in own]
            said = ", ".join(amounts) if len(own) <= most else f"{len(own)} of the party"
            parts.append(f"from their own purses, {said}")
        table.note(f"{bill}: {'; '.join(parts)}.", "small")
        if table.tagged:
            seclude(table, table.events[-1:], one_rule=True)


def _draw(purse: Creature | Chest, wanted: int) -> int:
    taken = min(purse.purse, wanted)
    purse.purse -= taken
    return taken


@contextmanager
def itemised(table: Table, why: str) -> Iterator[None]:
    """Tell how each purse changes meanwhile, behind the More button."""
    chest = table.ensure(Chest)
    before, in_chest = [(hero, hero.purse) for hero in table.party(Creature)], chest.purse
    yield
    with table.in_detail():
        for hero, had in before:
            if hero.purse != had:
                table.changed(hero, "money", MONEY.show(had), MONEY.show(hero.purse), why)
        if chest.purse != in_chest:
            table.note(f"{CHEST}: {MONEY.show(in_chest)} → {MONEY.show(chest.purse)}")


CHAPTER = Chapter(hooks={Moment.ACTED: tell_who_paid})
