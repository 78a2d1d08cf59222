"""/gm effect: giving someone a condition or a modifier, or lifting one."""

from collections.abc import Iterable, Mapping

from rules.core.engine import Chapter, Table, impose, lift, several
from rules.core.engine.conditions import lasting
from rules.core.engine.name_tags import concerning
from rules.core.engine.suggestions import suggested
from rules.core.fight.turns import AskFirst
from rules.core.model import GM, MINUTES_A_DAY, Action, Condition, Modifier, Persona, Who
from rules.core.refusal import Refusal
from rules.core.text import Names, clean, one_of


class AddEffect(Action, frozen=True):
    who = Who.GM
    whom: str
    name: str
    value: int = 0
    to: str = ""
    rounds: int | None = None
    days: int | None = None
    remove: bool = False
    minutes: int = 0
    hours: int = 0


def add_effect(table: Table, action: AddEffect) -> None:
    if action.remove and (action.value or action.to or _rounds(table, action)):
        raise Refusal("“remove” lifts it whole, so it takes no value or length. Leave those out.")
    bearers = several(table, Persona, action.whom)
    if any(persona.hidden for persona in bearers):
        table.audience = GM
    if table.guarded and not (action.remove or action.value) and _is_disease(table, action.name):
        raise AskFirst(
            "That would only be a label. To make someone ill, use /disease with “infect”."
        )
    for persona in bearers:
        if action.remove:
            bearing = ((condition.name, condition) for condition in persona.conditions)
            lift(table, persona, Names(bearing, f"condition on {persona.name}").find(action.name))
        else:
            condition = _condition(table, action, persona)
            # Begun on the bearer's own turn, a round lasts until their next.
            fight = table.fight
            condition.through_turn = not (fight and fight.slot and persona.id in fight.slot.ids)
            impose(table, persona, condition)
    if not (action.remove or action.value) and _is_a_label(table, action.name):
        table.note(
            "That is only a label, and changes no roll. “value” makes it a modifier; /disease "
            "gives a disease, and /gm award deals damage.",
            "small",
        )


def _is_a_label(table: Table, name: str) -> bool:
    known = table.book[table.game.roster.conditions].names.exactly(name)
    return not known or known[0].id in table.game.roster.labels


def _is_disease(table: Table, typed: str) -> bool:
    """Whether a name is that of a disease which the game can run, and of no condition."""
    if table.book[table.game.roster.conditions].names.exactly(typed):
        return False
    tables = (table.book[kind] for kind in table.book.kinds if kind.noun == "disease")
    names = [name for diseases in tables for name, _ in diseases.named]
    with table.privately():  # only the GM is told of a match
        names += [one.value.partition(",")[0] for one in suggested(table, "disease", {})]
    return Names(((name, name) for name in (*names, "disease", "plague")), "disease").knows(typed)


def _rounds(table: Table, action: AddEffect) -> int:
    """The sum of the lengths that were given."""
    minutes = (action.days or 0) * MINUTES_A_DAY + action.hours * 60 + action.minutes
    return (action.rounds or 0) + minutes * table.game.rounds_a_minute


def _condition(table: Table, action: AddEffect, bearer: Persona) -> Condition:
    condition = Condition(name=clean(action.name))
    if known := table.book[table.game.roster.conditions].names.exactly(action.name):
        condition.name, condition.trait = known[0].name, known[0].id
    if rounds := _rounds(table, action):
        lasting(table, condition, rounds)
    if action.to and not action.value:
        raise Refusal("Say how much it changes that by, such as value:-1.")
    if action.value:
        targets = table.game.roster.modifiable(table)
        to = one_of(action.to, targets, "thing to modify") if action.to else next(iter(targets))
        covered = [meant] if isinstance(meant := targets[to], str) else meant
        condition.effects = [Modifier(to=each, value=action.value) for each in covered]
        table.note(concerning(bearer, f"{condition.name}: {action.value:+} to {to}"), "small")
    return condition


def suggest_effects(table: Table, filled: Mapping[str, str]) -> Iterable[str]:
    borne = {c.name: None for persona in table.all(Persona) for c in persona.conditions}
    return borne | {entry.name: None for entry in table.book[table.game.roster.conditions]}


CHAPTER = Chapter(
    handlers={AddEffect: add_effect},
    suggestions={
        "effect": suggest_effects,
        "modifiable": lambda table, filled: table.game.roster.modifiable(table),
    },
)
