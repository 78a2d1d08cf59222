"""Surprise, initiative, and what happens as each turn of a fight starts."""

from rules.core.engine import Chapter, Formula, Moment, Option, Table, throw
from rules.core.engine.conditions import expire
from rules.core.fight.foe_turns import runs
from rules.core.fight.turns import current, foes_here, next_turn
from rules.core.model import Action, Document, Drew, Text, Who, total
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.text import listed
from rules.osr.model import arms
from rules.osr.model.creature import Creature, condition_bonuses, feature_rank, stat_block_of
from rules.osr.model.entries import Skill
from rules.osr.model.ids import ConditionId
from rules.osr.model.skills import roll_skill
from rules.osr.monsters import morale, powers

# More than any roll can make up, so that these go first and in their own order (OSR-ITALIAN).
STRIKES_FIRST = 20
HALF_STRENGTH = 2  # of `morale.strain`


class Encounter(Document, kw_only=True):
    """Who was surprised in this fight, and whose morale has been tested."""

    kind = "encounter"
    rolled: int | None = None  # the minute at which surprise was settled
    surprised: list[Text] = []
    foes_surprised: bool = False
    strain: dict[Text, int] = {}  # the worst that each band has been tested for
    weighed: dict[Text, int] = {}  # the round in which that was last looked at


class RollSurprise(Action, frozen=True):
    who = Who.GM
    began: int


def _surprise_die(table: Table, side: str) -> int:
    face = table.dice.die()
    outcome = "surprised" if face <= 2 else "ready"
    table.tell(Drew(side, f"d6 = {face}", outcome))
    return face


def settle_surprise(table: Table, ambush: str = "") -> None:
    """Roll each side's surprise, 1–2 on a d6, which the alert may escape (OSR-SURPRISE)."""
    party = {"foes": 1, "party": 6}.get(ambush) or _surprise_die(table, "The party")
    theirs = {"foes": 6, "party": 1}.get(ambush) or _surprise_die(table, "The foes")
    company, caught = table.company(Creature), []
    for member in company if party <= 2 else ():
        if party == 2 and feature_rank(table, member, "alertness"):
            table.note(f"{member.name} is too alert to be caught.")
        elif not member.skills.get("awareness") or not roll_skill(
            table, member, table.book[Skill]["awareness"]
        ):
            caught.append(member)
    encounter = table.put(Encounter(id=table.group, rolled=table.calendar.now))
    if theirs <= 2 and len(caught) == len(company):
        table.note("Both sides are surprised, so neither gains by it.", "bold")
        return
    encounter.surprised, encounter.foes_surprised = [c.id for c in caught], theirs <= 2
    names = [member.name for member in caught] + ["the foes"] * encounter.foes_surprised
    text = (
        f"Surprised, with no turn in round 1: {listed(names)}." if names else "Nobody is surprised."
    )
    table.note(text, "bold")


def _open_fight(table: Table) -> None:
    fight, encounter = current(table), table.ensure(Encounter, table.group)
    if not fight.ambush and encounter.rolled == table.calendar.now:
        table.note("The surprise already rolled stands.", "small")
    elif not fight.ambush and (visit := table.find(Visit, table.group)) and visit.meeting:
        table.put(Encounter(rolled=table.calendar.now))  # as the party came upon them
    elif fight.ambush or table.house_rule("surprise") == "always":
        settle_surprise(table, fight.ambush)
    else:
        table.put(Encounter(id=table.group))
        table.note("The GM may roll surprise, from More.", "small")
        with table.in_detail():
            table.button("GM: roll surprise", RollSurprise(fight.began))


def roll_surprise(table: Table, action: RollSurprise) -> None:
    fight = current(table)
    if (
        fight.began != action.began
        or fight.round > 1
        or table.ensure(Encounter, table.group).rolled is not None
    ):
        raise Refusal("The moment for surprise has passed.")
    if fight.acted or any(table.get(Creature, id).engaged == fight.began for id in fight.ids()):
        raise Refusal("Someone has already acted, so it is too late for surprise.")
    table.headline("Surprise")
    settle_surprise(table)
    encounter = table.ensure(Encounter, table.group)
    if encounter.surprised or encounter.foes_surprised:
        fight.round, fight.order = 0, []
        next_turn(table, fight)


def initiative(table: Table, creature: Creature) -> tuple[int, ...] | None:
    fight = current(table)
    if fight.round == 1:
        encounter = table.ensure(Encounter, table.group)
        against = encounter.foes_surprised and fight.side_of(creature.id) == "foes"
        if against or creature.id in encounter.surprised:
            return None
    terms = creature.term("wis") + condition_bonuses(table, creature, "initiative")
    if not fight.by_sides and arms.strikes_first(table, creature):
        terms.append(("Italian style strikes first", STRIKES_FIRST))
    if table.silent:
        return (table.dice.die() + total(terms),)
    numbered = creature.is_foe and creature.name[-1].isdecimal()  # it rolls for all its kind
    name = stat_block_of(table, creature).name if numbered else creature.name
    return (throw(table, f"{name}, initiative", Formula(1, 6), terms),)


def breaks(table: Table, creature: Creature) -> bool:
    """Test a band's morale as its turn is played: at first blood, and at half strength."""
    fight, encounter = current(table), table.ensure(Encounter, table.group)
    key = creature.id if creature.master else creature.stat_block
    due = encounter.weighed.get(key) != fight.round and encounter.strain.get(key) != HALF_STRENGTH
    if due and key and table.house_rule("morale") == "automatic":
        encounter.weighed[key] = fight.round
        if creature.is_foe:
            band = morale.bands(table, fight).get(key, [])
        else:
            band = [creature] if creature.engaged == fight.began else []
        strain = morale.strain(table, band) if band else 0
        if strain > encounter.strain.get(key, 0):
            encounter.strain[key] = strain
            why = "at half strength" if strain == HALF_STRENGTH else "at first blood"
            morale.roll_morale(table, band, why)
    return creature.id in fight.routed


def start_turn(table: Table, creature: Creature) -> bool:
    powers.regenerate(table, creature)
    if creature.conditions and creature.condition(ConditionId.SLOWED) and current(table).round % 2:
        table.note(f"{creature.name} is slowed, and loses this round.", "small")
        return False
    # A hireling has a player, so the bot never plays the turn in which it would test a foe.
    return not (creature.master and runs(table, current(table), creature))


def _expire_on_foes(table: Table) -> None:
    expire(table, foes_here(table, Creature))


CHAPTER = Chapter(
    documents=[Encounter],
    handlers={RollSurprise: roll_surprise},
    hooks={
        Moment.FIGHT: _open_fight,
        Moment.HOURS: _expire_on_foes,
        Moment.EXPIRY: _expire_on_foes,
    },
    house_rules=[
        Option(
            "surprise",
            "When surprise is rolled",
            {
                "asked": "When the GM presses the button behind a new fight's More.",
                "always": "At the start of every fight.",
            },
        ),
        Option(
            "morale",
            "When morale is tested",
            {
                "automatic": "At first blood and at half strength, as their turn is played.",
                "asked": "Only when the GM rolls it with /gm table or /check.",
            },
        ),
    ],
)
