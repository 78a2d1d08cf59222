"""Tests for disease: asked for with /disease, or proposed to the GM (ruling disease-prompt)."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext

from rules.black_death.disease import death_warning, illness, luck, town_care
from rules.black_death.disease.entries import Disease, Exposure
from rules.black_death.model.creature import Creature
from rules.core.calendar import clock
from rules.core.engine import Table, acting, offers, several, times_used
from rules.core.engine.seclusion import may_name
from rules.core.model import EVERYONE, Action, Drew, Expose, SickList, Who
from rules.core.model.actions import Infect
from rules.core.refusal import Refusal
from rules.core.text import listed, percent

TOPIC = "exposure"
WAITING = "An exposure to disease waits for the GM's word."


class RiskDisease(Action, frozen=True):
    """A proposed test, which the GM has confirmed."""

    who = Who.NOBODY
    exposed: tuple[str, ...]
    exposure: str
    disease: str = ""  # what is caught, in place of a roll on the exposure's table


def infection_chance(table: Table, who: Creature) -> float:
    passes = illness.pass_chance(table, who, None, lucky=illness.spends_luck(table, who))
    return (1 - passes) * illness.reach(table) / 6


def offer_luck(table: Table, who: Creature) -> None:
    if illness.luck_helps(table, who):
        luck.offer(table, who, dire=False)


def susceptible(table: Table, who: Creature) -> bool:
    return who.standing == "active" and not who.is_dying and not illness.ward(table, who)


def propose(
    table: Table,
    group: list[Creature],
    exposure: str,
    why: str,
    disease: str = "",
    *,
    other_answers: Mapping[str, Action] | None = None,
) -> None:
    """Put a test to the GM, with its odds, and stop the clock. `exposure` is a letter."""
    exposed = [one for one in group if susceptible(table, one)]
    if not exposed or table.unattended:
        return
    action = RiskDisease(tuple(one.id for one in exposed), exposure, disease)
    for earlier in offers.waiting(table, TOPIC):
        if earlier.choices[0][1] == action.code():  # overtaken, so that they never pile up
            # Its text names the carrier, who may be in a private scene.
            skip(table, earlier, "An earlier contagion." if disease else "")
    source = table.book[Exposure][exposure].name.lower()
    what = "Contagion" if disease else f"Risk of disease ({source})"
    whom = {1: exposed[0].name, 2: "both"}.get(len(exposed), f"all {len(exposed)}")
    choices = {f"GM: test {whom}": action, f"GM: no test for {whom}": None}
    offers.offer(table, TOPIC, f"{what}: {why}.", {**choices, **(other_answers or {})}, for_gm=True)
    for one in exposed:
        offer_luck(table, one)
    table.halt(WAITING, table.audience)


def skip(table: Table, offer: offers.Offer, called: str = "") -> None:
    """Drop a test that the GM never answered, and say so to whoever saw it proposed."""
    table.drop(offer)
    with table.privately() if offer.secret else nullcontext():
        table.note(f"Skipped, with no test · {called or offer.text}")


def _still_exposed(table: Table, test: RiskDisease) -> list[Creature]:
    found = (table.find(Creature, id) for id in test.exposed)
    return [who for who in found if who and who.standing == "active"]


def question(table: Table, offer: offers.Offer) -> str:
    """A proposed test, with each one's odds as they stand."""
    test = offers.choice_of(table, offer)
    exposed = _still_exposed(table, test) if isinstance(test, RiskDisease) else []
    with table.privately() if offer.secret else nullcontext():  # a hidden test takes no Luck
        shown = [who for who in exposed if not who.is_foe and may_name(table, who)]
        chances = [(who.name, infection_chance(table, who)) for who in shown]
    odds = ", ".join(f"{name} {percent(chance)}" for name, chance in chances)
    return offer.text + (f" Chance of falling ill: {odds}." if odds else "")


def withdraw_place_tests(table: Table) -> None:
    """Withdraw the tests that a place called for, once the party has left it untested."""
    for offer in offers.waiting(table, TOPIC):
        test = offers.choice_of(table, offer)
        if isinstance(test, RiskDisease) and test.exposure in ("C", "D") and not test.disease:
            skip(table, offer)


def _catches(table: Table, who: Creature, exposure: Exposure, disease: str) -> bool:
    if proof := illness.ward(table, who):
        table.note(f"{who.name} is proof against disease: {proof}.")
        return False
    what = "contagion" if disease else exposure.name.lower()
    if not illness.is_reached(table, who, what):
        return False
    if illness.roll_against(table, who, what, ("stays well", "infected")):
        return False
    if not disease:
        face = table.dice.die()
        disease = exposure.rows[face - 1]
        table.tell(Drew(f"Table {exposure.id}", f"1D {face}", table.book[Disease][disease].name))
    return illness.infect(table, who, disease)


def _test_exposure(
    table: Table, exposed: list[Creature], exposure: Exposure, disease: str = ""
) -> list[Creature]:
    stricken = [who for who in exposed if _catches(table, who, exposure, disease)]
    announce_infections(table, stricken)
    return stricken


def announce_infections(table: Table, stricken: list[Creature]) -> None:
    clock.offer_to_continue(table, main=not stricken)
    if not stricken:
        table.lead("Nobody falls ill", "good")
        return
    if len(stricken) > 1:
        table.lead(f"Fallen ill: {listed(who.name for who in stricken)}", "grim")
    for who in stricken:
        caught = table.book[Disease][who.illnesses[-1].disease]
        if len(stricken) > 1:
            table.note(f"{who.name} catches {caught.name}.", "bold", story=True)
        else:
            table.lead(f"{who.name} has {caught.name}", "grim", story=True)
        outlook = "" if who.is_foe else f" {illness.outlook(table, who)}"
        table.note(caught.course + outlook)
    death_warning.offer_vigil(table)
    table.button("Sick list", SickList())
    town_care.offer_help(table, stricken)


def risk_disease(table: Table, action: RiskDisease) -> None:
    exposed = _still_exposed(table, action)
    exposure = table.book[Exposure][action.exposure]
    if table.audience is EVERYONE:
        _test_exposure(table, exposed, exposure, action.disease)
        return
    # Who was tested would give away a hidden plague-bearer. The sick still have to be told.
    for who in _test_exposure(table, exposed, exposure, action.disease):
        with table.announcing():
            table.headline(f"{who.name} has {illness.names_of(table, who)}", "grim")
            table.note(illness.outlook(table, who))
            table.ping(who)


def _named_or_own(table: Table, whom: str) -> list[Creature]:
    if not whom.strip():
        return [acting(table, Creature)]
    return [acting(table, Creature, who.id) for who in several(table, Creature, whom)]


def expose(table: Table, action: Expose) -> None:
    if disease := table.book[Disease].names.recognised(action.exposure):
        raise Refusal(
            f"{disease.name} is a disease, and an exposure is a way of catching one. "
            f"To give it to someone, use /disease infect:{disease.name} with “who”."
        )
    exposure = table.book[Exposure].find(action.exposure)
    whom = action.whom or ("party" if table.user.is_gm else "")
    _test_exposure(table, _named_or_own(table, whom), exposure)


def infect(table: Table, action: Infect) -> None:
    disease = table.book[Disease].find(action.disease)
    if not action.whom.strip():
        raise Refusal(f"Say who catches {disease.name}, with the “who” option.")
    victims = _named_or_own(table, action.whom)
    announce_infections(table, [who for who in victims if illness.infect(table, who, disease.id)])


def after_fight(table: Table) -> None:
    bled = [who for who in table.company(Creature) if times_used(table, who, "bled", "fight")]
    propose(table, bled, "B", "wounds that bled")


def suggest_exposures(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    return ((f"{one.id}: {one.name}", one.name) for one in table.book[Exposure])


def suggest_diseases(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    return ((f"{one.name} ({one.ability})", one.name) for one in table.book[Disease])
