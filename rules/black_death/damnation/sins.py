"""/gm sin and /gm absolve (pp. 34-35). Only the sinner's player and the GM are told."""

from collections.abc import Iterable, Iterator, Mapping

from rules.black_death.magic import vows
from rules.black_death.model.ap_and_dp import gain_dp
from rules.black_death.model.creature import Creature
from rules.black_death.model.mutations import title_for
from rules.black_death.model.oaths import Vow
from rules.core.engine import Table, several
from rules.core.model import Book, Entry, Rolled
from rules.core.model.actions import Absolve, Sin
from rules.core.refusal import Refusal

MOST_POINTS = 1000


class SinEntry(Entry, frozen=True, kw_only=True):
    file = "sins"
    noun = "sin"

    def facts(self, book: Book) -> Iterable[str]:
        yield "1 DP each time, which the GM gives with /gm sin."


def _tell_title(table: Table, sinner: Creature) -> None:
    title = title_for(sinner.dp)
    table.note(f"{title.name}: {title.effect}", "small")


def sin(table: Table, action: Sin) -> None:
    if not 1 <= action.points <= MOST_POINTS:
        raise Refusal(f"A sin costs 1 to {MOST_POINTS:,} DP. /gm absolve takes them away.")
    deed = table.book.names(SinEntry, Vow, what="sin").find(action.sin)
    for sinner in several(table, Creature, action.whom):
        with table.privately(sinner):
            if isinstance(deed, Vow):
                vows.break_by_choice(table, sinner, deed)
            else:
                table.headline(f"{sinner.name} sins: {deed.name}", "grim")
                gain_dp(table, sinner, action.points, deed.name)
            _tell_title(table, sinner)
            for vow in vows.kept_by(table, sinner):
                if vow.sin == deed.id:
                    table.button(f"That breaks the {vow.name}", vows.BreakVow(sinner.id, vow.id))


def absolve(table: Table, action: Absolve) -> None:
    penitents = several(table, Creature, action.whom)
    if not any(penitent.dp for penitent in penitents):
        raise Refusal("There is no damnation to absolve. The full /gm panel shows everyone's DP.")
    for penitent in penitents:
        with table.privately(penitent):
            table.headline(f"{penitent.name} is absolved", "good")
            face = table.dice.die()
            table.tell(Rolled("DP lifted", "1D", [face], face))
            gain_dp(table, penitent, -face, "absolution")
            _tell_title(table, penitent)
            if penitent.mutations:
                table.note("The mutations stay.", "small")


def suggest_sins(table: Table, filled: Mapping[str, str]) -> Iterator[str | tuple[str, str]]:
    yield from ((f"{vice.name}: {vice.text}", vice.name) for vice in table.book[SinEntry])
    for hero in table.company(Creature):
        for vow in vows.kept_by(table, hero):
            yield f"Broke a {vow.name}: {vow.bonus}D DP", vow.name
