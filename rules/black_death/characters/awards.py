"""/gm award: the Advancement Points that need the GM's judgement (pp. 3, 37)."""

from collections.abc import Iterable, Iterator, Mapping

from rules.black_death.characters import traps
from rules.black_death.characters.advancement import ADVANCE_COST
from rules.black_death.model.ap_and_dp import gain_ap, show_ap
from rules.black_death.model.classes import Allegiance, allegiance_name
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import MONEY, WORTH_AN_AP
from rules.core.engine import Table, several
from rules.core.model import GM, Advance, Award, Book, Entry, Headline
from rules.core.refusal import Refusal
from rules.core.text import Names, fold, listed, numbers, shortened

MOST_HALVES = 20_000
_AP = ("AP", "XP", "points")
FOR_ALLEGIANCE = ("primary_allegiance", "secondary_allegiance")


class AwardEntry(Entry, frozen=True, kw_only=True):
    file = "awards"
    noun = "award"
    half_ap: int

    def facts(self, book: Book) -> Iterable[str]:
        yield f"{show_ap(self.half_ap)} AP"


def read_ap(typed: str) -> int:
    """Read AP typed as "3", "2.5", "2½" or "-1/2", and return it in halves."""
    found = numbers.measure(typed)
    if not found or not numbers.is_unit(found.unit, *_AP) or 2 * found.value % 1:
        text = shortened(typed, 40)
        raise Refusal(f"I can't read “{text}” as AP. Give wholes or halves, such as 3 or 1.5.")
    return int(2 * found.value)


def _times(action: Award) -> int:
    typed = action.amount.lower().strip("x× ") or "1"
    return numbers.within(typed, 1, 999, "how many times it was earned", "times")


def _worth_in_times(amount: str) -> int:
    """How often a sum of treasure earns its AP."""
    if times := MONEY.parse(amount) // WORTH_AN_AP:
        return times
    raise Refusal(
        f"{MONEY.show(MONEY.parse(amount))} earns nothing: it takes {MONEY.show(WORTH_AN_AP)} "
        "for each AP. Give the treasure's worth as the amount."
    )


def award(table: Table, action: Award) -> None:
    if by_hand := Names(((kind, kind) for kind in traps.BY_HAND), "award").exactly(action.what):
        traps.hurt_or_heal(table, by_hand[0], action)
    else:
        _award_ap(table, action)


def _award_ap(table: Table, action: Award) -> None:
    heroes = several(table, Creature, action.whom or "party")
    if other := next((one for one in heroes if not one.is_character), None):
        raise Refusal(f"Only player characters earn AP. Leave {other.name} out.")
    what = action.what.strip()
    deeds = table.book[AwardEntry]
    amount, rest = numbers.amount_in(what)
    if amount and numbers.is_unit(rest, *_AP):
        _award_openly(table, heroes, read_ap(amount) * _times(action), "from the GM")
    elif what and numbers.is_unit(what, *_AP):
        _award_openly(table, heroes, read_ap(action.amount), "from the GM")
    elif not deeds.names.exactly(what) and (cause := _allegiance_named(table, heroes, what)):
        _award_servers(table, action, heroes, cause)
    elif (deed := deeds.find(what)).id in FOR_ALLEGIANCE:
        if not action.whom and len(heroes) > 1:
            raise Refusal("Say who served their allegiance, with the “who” option.")
        _award_in_secret(table, [(hero, deed.half_ap * _times(action)) for hero in heroes])
    else:
        is_sum = deed.id == "treasure" and action.amount.strip() and not {*"xX×"} & {*action.amount}
        times = _worth_in_times(action.amount) if is_sum else _times(action)
        _award_openly(table, heroes, deed.half_ap * times, deed.name)


def _award_servers(table: Table, action: Award, heroes: list[Creature], cause: str) -> None:
    def earnings(among: list[Creature]) -> list[tuple[Creature, int]]:
        return [
            (hero, table.book[AwardEntry][deed].half_ap * _times(action))
            for hero in among
            for deed, served in zip(FOR_ALLEGIANCE, hero.allegiances, strict=False)
            if fold(served) == fold(cause)
        ]

    missed = [] if action.whom else [hero.name for hero, _ in earnings(_elsewhere(table))]
    hint = f"Elsewhere, and so left out: {listed(missed)}. Name them in “who” to pay them."
    if not (earned := earnings(heroes)):
        advice = hint if missed else "The full /gm panel has who serves what."
        raise Refusal(f"None of them serves {cause}. {advice}")
    _award_in_secret(table, earned)
    if missed:
        table.note(hint)


def _elsewhere(table: Table) -> list[Creature]:
    with table.everyone():
        party = table.party(Creature)
    return [hero for hero in party if not table.is_here(hero)]


def _allegiance_named(table: Table, heroes: list[Creature], typed: str) -> str:
    name = allegiance_name(table.book, typed)
    known = [served for hero in (*heroes, *_elsewhere(table)) for served in hero.allegiances]
    known += [entry.name for entry in table.book[Allegiance]]
    return next((served for served in known if fold(served) == fold(name)), "")


def _award_openly(table: Table, heroes: list[Creature], half_ap: int, why: str) -> None:
    much = f"{show_ap(abs(half_ap))} AP"
    if not 0 < abs(half_ap) <= MOST_HALVES:
        raise Refusal(f"That comes to {much}. Award from ½ to {MOST_HALVES // 2:,}.")
    much += " each" * (len(heroes) > 1)
    everyone = len(heroes) == len(table.party(Creature)) > 1 and all(map(table.is_here, heroes))
    whom = "the party" if everyone else listed(hero.name for hero in heroes)
    if half_ap < 0:
        table.headline(f"{much} taken from {whom}", "bad")
        for hero in heroes:
            gain_ap(table, hero, max(half_ap, -hero.half_ap), "")
        return
    table.headline(f"{much} for {whom}: {why}", "good")
    for hero in heroes:
        gain_ap(table, hero, half_ap, "")
    # Naming who is ready would show who has had AP in secret.
    if any(hero.half_ap >= ADVANCE_COST for hero in heroes):
        table.button("Advance", Advance(), main=True)


def _award_in_secret(table: Table, earned: list[tuple[Creature, int]]) -> None:
    """Award AP by a private reply, since Discord shows everyone a public one's command."""
    table.audience = GM
    table.headline("Allegiance served", "good")
    for hero, half_ap in earned:
        gain_ap(table, hero, half_ap, "allegiance")
    # Naming who gained, or how much, would tell the table what the deed was to them.
    gains = {hero.id: half_ap for hero, half_ap in earned}
    with table.announcing():
        table.tell(Headline("Someone has kept faith", "good", details="Was it me?"))
        for hero in (*table.party(Creature), *_elsewhere(table)):
            with table.privately(hero):
                gain = show_ap(gains.get(hero.id, 0))
                table.note(f"{hero.name} gains {gain} AP, and has {show_ap(hero.half_ap)}.")


def suggest_awards(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    yield from ((f"{d.name}: {show_ap(d.half_ap)} AP", d.name) for d in table.book[AwardEntry])
    yield from ((label, kind) for kind, label in traps.BY_HAND.items())
    for hero in table.party(Creature):
        yield from ((f"{name}: whoever serves it", name) for name in hero.allegiances)
