"""The task check: roll the target value or lower (p. 30)."""

from collections.abc import Container, Iterable, Sequence
from copy import copy
from functools import cache
from itertools import chain, product
from typing import NamedTuple

from rules.black_death.model import picaro
from rules.black_death.model.clothes import charisma_bonus
from rules.black_death.model.creature import Creature
from rules.black_death.model.ids import ClassId
from rules.black_death.model.mutations import SINNER, Mutation, marks_are_secret
from rules.black_death.model.scores import (
    ActiveEffects,
    active_effects,
    bonuses,
    current_score,
    full_score,
    skill_points,
)
from rules.black_death.model.skills import ABILITIES, PAIRED_TESTS, Ability, Skill
from rules.black_death.model.traits import ConditionEntry
from rules.core.engine import Option, Table, lift
from rules.core.model import GM, Condition, Headline, Rolled, Term, Tone, modifiers, total
from rules.core.refusal import Refusal

FEWEST_DICE, MOST_DICE = 2, 5  # ruling check-dice-stack


MOST_MOD = 3  # the GM's own modifier (p. 30; ruling check-signs)
REROLL = "Reroll"
# Which of a task's two scores Luck stands in for; by default, the lower.
LUCK_FOR = {"Luck": None, "Luck for the ability": 0, "Luck for the skill": 1}


WOUNDED_CHECKS = Option(
    "wounded_checks",
    "Wounds and checks",
    {
        "current": "Damaged scores lower target values.",
        "full": "Checks use undamaged scores, except disease tests.",
    },
)


class Task(NamedTuple):
    """A check, ready to roll."""

    name: str
    dice: int
    helps: list[Term]  # these add up to the target value
    hinders: list[Term]  # these add to the roll
    secret_of: int | None = None  # whose secret the numbers would give away
    what: str = ""  # as `make_task` was given it
    spends: Sequence[Condition] = ()  # those that last for one check, and bear on this one

    @property
    def target(self) -> int:
        return total(self.helps)

    @property
    def chance(self) -> float:
        return chance(self.dice, self.target - total(self.hinders))


class Outcome(NamedTuple):
    passed: bool
    margin: int
    faces: list[int]


@cache
def chance_at_most(dice: int, score: int) -> float:
    """The chance that so many dice come to the score or less."""
    return float(sum(sum(faces) <= score for faces in product(range(1, 7), repeat=dice)) / 6**dice)


def chance(dice: int, target: int) -> float:
    """The chance of passing: all 1s always pass, and all 6s always fail (ruling check-extremes)."""
    return chance_at_most(dice, min(max(target, dice), 6 * dice - 1))


def make_task(
    table: Table,
    who: Creature,
    what: str,
    *,
    dice: int | None = None,
    tags: Iterable[str] = (),
    extra: Sequence[Term] = (),
) -> Task:
    """Prepare a check of a skill, an ability or a paired test, by id. In `extra`, plus helps."""
    active = active_effects(table, who)
    name, abilities, usual, scores = _scores(table, who, what, active)
    tags = {*tags, f"check:{what}", f"ability:{abilities[0]}", f"ability:{abilities[-1]}"}
    # An ability's own modifiers are already in its score.
    to = ("check",) if what in ABILITIES else ("check", what)
    terms = [] if active.modified.isdisjoint(to) else modifiers(active.sources, to, tags)
    secret, spends = _secret_and_spent(table, who, to, tags) if terms else (False, [])
    terms += [*extra, *company_bonuses(table, who, tags)]
    if what == "magic_resistance" and who.is_character and tags & {"foe:demon", "invocation"}:
        secret = True  # whether or not they are a Saint (ruling dp-prayer)
        terms += [("Saint", 1)] if who.dp < SINNER else []
    count = (dice or usual) + total(active.bonuses("dice", tags))
    return Task(
        name,
        min(max(count, FEWEST_DICE), MOST_DICE),
        scores + [term for term in terms if term[1] > 0],
        [(label, -value) for label, value in terms if value < 0],  # ruling check-signs
        GM if who.is_foe else who.owner if secret else None,
        what,
        spends,
    )


def _scores(
    table: Table, who: Creature, what: str, active: ActiveEffects
) -> tuple[str, tuple[Ability, ...], int, list[Term]]:
    """A check's name, abilities and usual dice, and the scores that make its target value."""
    abilities: tuple[Ability, ...]
    scores: list[Term] = []
    if what in PAIRED_TESTS:
        name, abilities, usual = PAIRED_TESTS[what]
    elif what in ABILITIES:
        name, abilities, usual = what, (what,), 2
    else:
        skill = table.book[Skill][what]
        name, abilities, usual = skill.name, (skill.ability,), 3
        scores = [(name, skill_points(table, who, what))]
    score = current_score if table.house_rule(WOUNDED_CHECKS.id) == "current" else full_score
    scores = [(ability, score(table, who, ability, active)) for ability in abilities] + scores
    if abilities == ("CHA",) and who.is_character:
        dressed = charisma_bonus(who.clothes)
        scores += [("clothes", dressed)] if dressed and scores[0][1] + dressed >= 1 else []
    return name, abilities, usual, scores


def _secret_and_spent(
    table: Table, who: Creature, to: Container[str], tags: set[str]
) -> tuple[bool, list[Condition]]:
    """Whether anything secret modifies a check, and the conditions that rolling it uses up."""
    marks = who.mutations if who.mutations and marks_are_secret(table) else ()
    secret, spent = any(modifiers([table.book[Mutation][id]], to, tags) for id in marks), []
    for condition in who.conditions:
        entries = [table.book[ConditionEntry][condition.trait]] if condition.trait else []
        if modifiers([condition, *entries], to, tags):
            secret |= condition.secret
            spent += [condition for entry in entries if entry.one_check]
    return secret, spent


def company_bonuses(table: Table, who: Creature, tags: set[str]) -> list[Term]:
    """What companions lend against a danger. Two of a kind don't stack (ruling class-doctor)."""
    if tags.isdisjoint(("disease", "poison", "injury")) or who.is_foe:
        return []
    lent = (bonuses(table, other, "company", tags) for other in table.company_of(who))
    return list(dict(chain.from_iterable(lent)).items())


def with_luck(who: Creature, task: Task, luck: str = "Luck") -> Task:
    """Spend Luck in place of the score that `luck`, a key of LUCK_FOR, names (p. 33)."""
    if not who.luck:
        raise Refusal(f"{who.name} has no Luck left. It returns with the next game night.")
    helps, at = list(task.helps), LUCK_FOR[luck]
    if at is None:
        at = int(task.what not in ABILITIES and helps[1][1] <= helps[0][1])
    helps[at] = (f"Luck for {helps[at][0]}", who.luck)
    who.luck -= 1
    return task._replace(helps=helps)


def chance_with_luck(who: Creature, task: Task) -> float:
    return with_luck(copy(who), task).chance if who.luck else 0


def judge_faces(task: Task, faces: list[int]) -> Outcome:
    natural = sum(faces)
    margin = task.target - natural - total(task.hinders)
    passed = natural == task.dice or (margin >= 0 and natural < 6 * task.dice)
    return Outcome(passed, max(margin, 0) if passed else min(margin, 0), faces)


def roll(table: Table, who: Creature, task: Task, *, reroll: bool = False) -> Outcome:
    """Roll a task without a word. `tell` shows it."""
    for condition in task.spends:
        lift(table, who, condition, quietly=True)
    if not reroll and who.class_id != ClassId.PICARO:
        return judge_faces(task, table.dice.faces(task.dice))

    def margin(faces: list[int]) -> int:
        outcome = judge_faces(task, faces)
        return outcome.margin if outcome.passed else min(outcome.margin, -1)

    forced = task.what in picaro.SAVES
    return judge_faces(task, picaro.roll(table, who, task.dice, margin, save=forced, reroll=reroll))


def roll_aided(
    table: Table, who: Creature, task: Task, luck: str, reroll: bool
) -> tuple[Task, Outcome]:
    """Roll an attack or a spell, with whatever Luck or reroll was declared for it."""
    if luck:
        task = with_luck(who, task, luck)
        table.changed(who, "Luck", who.luck + 1, who.luck)
    return task, roll(table, who, task, reroll=reroll)


def roll_and_tell(
    table: Table, who: Creature, task: Task, title: str = "", luck: bool = False
) -> Outcome:
    task = with_luck(who, task) if luck else task
    outcome = roll(table, who, task)
    tell(table, who, task, outcome, title)
    if luck:
        table.changed(who, "Luck", who.luck + 1, who.luck)
    return outcome


def tell_dice(
    table: Table,
    what: str,
    faces: list[int],
    passed: bool,
    outcomes: tuple[str, str],
    needed: str,
    chance: float,
    because: Iterable[Term] = (),
) -> None:
    """Show a roll that isn't a task check. `outcomes` has the good one first."""
    shown = Rolled(what, f"{len(faces)}D", faces, sum(faces), [], outcomes[not passed], needed)
    shown.because, shown.chance, shown.tone = list(because), chance, "good" if passed else "bad"
    table.tell(shown)


def roll_die(
    table: Table, what: str, wanted: range, needed: str, outcomes: tuple[str, str] = ("", "")
) -> bool:
    """Roll and show 1D, and say whether it is a wanted face. `outcomes` is for yes, then no."""
    face = table.dice.die()
    table.tell(Rolled(what, "1D", [face], face, [], outcomes[face not in wanted], needed))
    return face in wanted


def tell(
    table: Table, who: Creature, task: Task, outcome: Outcome, what: str = "", judge: bool = True
) -> None:
    """Show a rolled task. Without `judge`, a headline gives the outcome and this the working."""
    if table.silent:
        return
    table.involved[who.id] = None
    what = what or f"{who.name}, {task.name}"
    word = "success" if outcome.passed else "failure"
    extreme = {task.dice: " on all 1s", 6 * task.dice: " on all 6s"}.get(sum(outcome.faces))
    verdict = word + (extreme or (f" by {abs(outcome.margin)}" if outcome.margin else ", just"))
    tone: Tone = "good" if outcome.passed else "bad"
    dice, faces = f"{task.dice}D", outcome.faces
    rolled = Rolled(
        what,
        dice,
        faces,
        sum(faces) + total(task.hinders),
        task.hinders,
        verdict if judge else "",
        f"{task.target} or less",
        task.helps,
        task.chance,
        tone,
    )
    if task.secret_of is None:
        table.tell(rolled)
        if extreme and not judge:
            table.note("All 1s always pass." if outcome.passed else "All 6s always fail.", "small")
        return
    # Beside the outcome, a character's dice alone could give the secret away.
    if who.is_foe:
        said = word if judge else ""
        table.tell(Rolled(what, dice, faces, sum(faces), outcome=said, tone=tone, stand_in=True))
    elif judge:
        table.tell(Headline(f"{what}: {word}", tone, stand_in=True))
    with table.privately(task.secret_of):
        table.tell(rolled)


def check(
    table: Table,
    who: Creature,
    what: str,
    *,
    dice: int | None = None,
    tags: Iterable[str] = (),
    extra: Sequence[Term] = (),
    luck: bool = False,
) -> Outcome:
    """Make, roll and show a check in one step."""
    task = make_task(table, who, what, dice=dice, tags=tags, extra=extra)
    return roll_and_tell(table, who, task, luck=luck)


def save(table: Table, who: Creature, what: str, tags: Iterable[str] = ()) -> Outcome:
    """Make, roll and show a check that is forced on someone."""
    return roll_save(table, who, make_task(table, who, what, tags=tags))


def roll_save(
    table: Table,
    who: Creature,
    task: Task,
    against: str = "",
    *,
    dire: bool = False,
    luck: bool | None = None,
) -> Outcome:
    """Roll and show a save. A standing order decides on Luck, unless `luck` is given."""
    if luck is None and who.luck:
        order = table.order(who, "luck_on_saves")
        wanted = order == "always" or (order == "dire" and dire)
        luck = wanted and chance_with_luck(who, task) > task.chance
    title = f"{who.name}, {task.name} against {against}" if against else ""
    return roll_and_tell(table, who, task, title, bool(luck))
