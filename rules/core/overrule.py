"""The GM's last word: any number, any condition, any house rule."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from rules.core.action import Action, Who
from rules.core.conditions import after, impose, lift
from rules.core.documents import CHARACTER, Condition, HouseRules, Persona, Standing
from rules.core.effects import Modifier
from rules.core.events import Choice
from rules.core.fight import Fight
from rules.core.game import Chapter, Field, Option
from rules.core.names import Names, clean, fold, one_of
from rules.core.refusal import Refusal
from rules.core.roster import free_name
from rules.core.table import Table
from rules.core.whom import named, several
from rules.core.words import shortened


class Edit(Action, frozen=True):
    who = Who.GM
    whom: str
    field: str
    value: str


class AddEffect(Action, frozen=True):
    who = Who.GM
    whom: str
    name: str
    value: int = 0
    to: str = ""
    rounds: int | None = None
    days: int | None = None
    remove: bool = False


class SetHouseRule(Action, frozen=True):
    who = Who.GM
    name: str
    value: str = ""


class ShowHouseRules(Action, frozen=True):
    who = Who.GM
    view = True
    private = True
    name: str = ""


def adjusted(typed: str, current: int, low: int, high: int) -> int:
    """5 sets a number, +2 and -1 move it, and =-3 sets it below zero."""
    found = re.fullmatch(r"(=?)([+-]?)(\d{1,9})", "".join(typed.split()).replace("−", "-"))
    if not found:
        text = shortened(typed, 40)
        raise Refusal(f"“{text}” isn't a number. Give 5 to set it, or +1 or -1 to move it.")
    exact, sign, digits = found.groups()
    value = int(sign + digits) + (current if sign and not exact else 0)
    if not low <= value <= high:
        raise Refusal(f"That would make it {value:,}. Keep it from {low:,} to {high:,}.")
    return value


def number_field(
    table: Table,
    persona: Persona,
    name: str,
    current: int,
    store: Callable[[int], object],
    low: int = 0,
    high: int = 99,
    *,
    secret: bool = False,
) -> Field:
    def change(typed: str) -> None:
        value = adjusted(typed, current, low, high)
        if secret:
            table.audience = persona.owner
        table.changed(persona, name, current, value, "set by the GM")
        store(value)

    return Field(name, change)


def _common_fields(table: Table, persona: Persona) -> Iterator[Field]:
    def rename(typed: str) -> None:
        name = free_name(table, typed, persona.id)
        table.changed(persona, "name", persona.name, name)
        fight = table.find(Fight)
        for combatant in fight.combatants if fight else ():
            if combatant.id == persona.id:
                combatant.name = name
        for slot in fight.order if fight else ():
            if slot.label == persona.name:
                slot.label = name
        persona.name = name

    def stand(typed: str) -> None:
        standings: list[Standing] = ["active", "retired", "dead"]
        standing = Names(((word, word) for word in standings), "standing").find(typed)
        table.changed(persona, "standing", persona.standing, standing)
        persona.standing = standing

    def hand_over(typed: str) -> None:
        found = re.fullmatch(r"<@!?(\d{1,19})>|(\d{15,19})|(?i:gm|nobody)", typed.strip())
        if not found:
            raise Refusal("Mention the new player, as in @name, or type “nobody”.")
        for follower in table.all(Persona):
            if persona.id in (follower.id, follower.master):
                follower.owner = int(found[1] or found[2] or 0)
        table.note(f"{persona.name} changes hands.")
        table.ping(persona)

    yield Field("name", rename)
    yield Field("standing", stand)
    yield Field("owner", hand_over)


def _fields(table: Table, persona: Persona) -> list[Field]:
    makers = [chapter.fields for chapter in reversed(table.game.chapters) if chapter.fields]
    return [field for make in makers for field in make(table, persona)]


def edit(table: Table, action: Edit) -> None:
    persona = named(table, Persona, action.whom)
    if not persona.owner and not persona.id.startswith(CHARACTER):
        table.audience = persona.owner  # a foe's numbers are the GM's
    fields = Names(((field.name, field) for field in _fields(table, persona)), "field")
    fields.find(action.field).change(action.value)


def add_effect(table: Table, action: AddEffect) -> None:
    for persona in several(table, Persona, action.whom):
        if action.remove:
            bearing = ((condition.name, condition) for condition in persona.conditions)
            lift(table, persona, Names(bearing, f"condition on {persona.name}").find(action.name))
        else:
            condition = _condition(table, action)
            # Begun on the bearer's own turn, a round lasts until their next.
            fight = table.find(Fight)
            condition.through_turn = not (fight and fight.slot and persona.id in fight.slot.ids)
            impose(table, persona, condition)


def _condition(table: Table, action: AddEffect) -> Condition:
    condition = Condition(name=clean(action.name), rounds=action.rounds)
    if known := table.book[table.game.roster.conditions].names.exactly(action.name):
        condition.name, condition.trait = known[0].name, known[0].id
    if action.days:
        condition.until = after(table, days=action.days)
    if action.to and not action.value:
        raise Refusal("Say how much it changes that by, such as value:-1.")
    if action.value:
        targets = table.game.roster.modifiable(table)
        to = one_of(action.to, targets, "thing to modify") if action.to else next(iter(targets))
        condition.effects = [Modifier(to=targets[to], value=action.value)]
        table.note(f"{condition.name}: {action.value:+} to {to}", "small")
    return condition


def _house_rule(table: Table, typed: str) -> Option:
    return table.game.house_rules[one_of(typed, table.game.house_rules, "house rule")]


def set_house_rule(table: Table, action: SetHouseRule) -> None:
    rule = _house_rule(table, action.name)
    before, value = table.house_rule(rule.id), one_of(action.value, rule.values, "value")
    table.the(HouseRules).chosen[rule.id] = value
    table.headline(f"House rule: {rule.id} is {value}")
    table.note(f"{rule.text}: {rule.values[value]}")
    if value != before:
        table.note(f"It was {before}.", "small")
        if rule.changed:
            rule.changed(table)


def show_house_rules(table: Table, action: ShowHouseRules) -> None:
    rules = table.game.house_rules.values()
    if action.name:
        rule = _house_rule(table, action.name)
        table.headline(f"{rule.text}: {table.house_rule(rule.id)}")
        for value, meaning in rule.values.items():
            table.note(f"{value}: {meaning}")
            table.button(value, SetHouseRule(rule.id, value))
        return
    table.headline("House rules")
    for rule in rules:
        value = table.house_rule(rule.id)
        table.note(f"{rule.id}: {value}. {rule.values[value]}")
    if not rules:
        table.note(f"{table.game.title} has none.")
    table.menu("Change one", ShowHouseRules(), "name", (Choice(r.id, r.id, r.text) for r in rules))


def suggest_fields(table: Table, filled: Mapping[str, str]) -> Iterable[str]:
    return (field.name for field in _fields(table, named(table, Persona, filled.get("who", ""))))


def suggest_effects(table: Table, filled: Mapping[str, str]) -> Iterable[str]:
    borne = {c.name: None for persona in table.all(Persona) for c in persona.conditions}
    return borne | {entry.name: None for entry in table.book[table.game.roster.conditions]}


def suggest_house_rules(table: Table, filled: Mapping[str, str]) -> Iterable[tuple[str, str]]:
    return ((f"{rule.id}: {rule.text}", rule.id) for rule in table.game.house_rules.values())


def suggest_values(table: Table, filled: Mapping[str, str]) -> Iterable[tuple[str, str]]:
    name = fold(filled.get("name", ""))
    rules = [rule for rule in table.game.house_rules.values() if fold(rule.id) == name]
    return ((f"{v}: {meaning}", v) for rule in rules for v, meaning in rule.values.items())


CHAPTER = Chapter(
    documents=[HouseRules],
    handlers={
        Edit: edit,
        AddEffect: add_effect,
        SetHouseRule: set_house_rule,
        ShowHouseRules: show_house_rules,
    },
    fields=_common_fields,
    suggestions={
        "field": suggest_fields,
        "effect": suggest_effects,
        "modifiable": lambda table, filled: table.game.roster.modifiable(table),
        "house_rule": suggest_house_rules,
        "house_rule_value": suggest_values,
    },
)
