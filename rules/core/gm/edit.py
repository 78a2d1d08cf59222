"""/gm edit: setting any field of anyone's sheet."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from rules.core.characters.roster import free_name, rename
from rules.core.engine import Chapter, Field, Table, named
from rules.core.model import CHARACTER, Action, AnyEvent, Changed, Persona, Who
from rules.core.model.documents import Standing
from rules.core.refusal import Refusal
from rules.core.story.entries import free_title
from rules.core.story.person_entries import entry_of
from rules.core.text import Names, adjusted
from rules.core.text.names import mentioned
from rules.core.text.numbers import moves, tidy, whole_number

BY_THE_GM = "set by the GM"
RENAMED = "name"  # the `what` of the event that tells a renaming, by which erasure finds it


class Edit(Action, frozen=True):
    routine = True
    who = Who.GM
    whom: str
    field: str
    value: str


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
        value = adjusted(typed, current, low, high, name)
        if secret:
            table.audience = persona.owner
        table.changed(persona, name, current, value, BY_THE_GM)
        store(value)

    return Field(name, change)


def _rename(table: Table, persona: Persona, typed: str) -> None:
    name = free_name(table, typed, persona.id)
    table.changed(persona, RENAMED, persona.name, name)
    if persona.is_person and (entry := entry_of(table, persona)):
        entry.title = free_title(table, name, entry.id)
    rename(table, persona, name)


def _set_standing(table: Table, persona: Persona, typed: str) -> None:
    standings: list[Standing] = ["active", "retired", "dead"]
    standing = Names(((word, word) for word in standings), "standing").find(typed)
    table.changed(persona, "standing", persona.standing, standing)
    persona.standing = standing


def _set_owner(table: Table, persona: Persona, typed: str) -> None:
    if persona.is_person:
        raise Refusal(f"{persona.name} is the GM's to play. A character hires them with /item buy.")
    owner = mentioned(typed)
    if not owner and typed.strip().lower() not in ("gm", "nobody"):
        raise Refusal("Mention the new player, as in @name, or type “nobody”.")
    for follower in table.all(Persona):
        if persona.id in (follower.id, follower.master) and not follower.is_person:
            follower.owner = owner
    persona.away = None
    table.note(f"{persona.name} changes hands.")
    table.ping(persona)


def _common_fields(table: Table, persona: Persona) -> Iterator[Field]:
    for name, change in (("name", _rename), ("standing", _set_standing), ("owner", _set_owner)):
        yield Field(name, partial(change, table, persona))


def _fields(table: Table, persona: Persona) -> list[Field]:
    makers = [chapter.fields for chapter in reversed(table.game.chapters) if chapter.fields]
    return [field for make in makers for field in make(table, persona)]


def edit(table: Table, action: Edit) -> None:
    persona = named(table, Persona, action.whom)
    if not persona.owner and not persona.id.startswith(CHARACTER):
        table.audience = persona.owner  # a foe's numbers are the GM's
    fields = Names(((field.name, field) for field in _fields(table, persona)), "field")
    field = fields.find(action.field)
    told = len(table.events)
    field.change(action.value)
    if moves(action.value):
        _word_as_a_move(table.events[told:], tidy(action.value))
        if field.below_zero and tidy(action.value).startswith("-"):
            table.note(f"To set it below zero instead, type ={tidy(action.value)}.", "small")


def _word_as_a_move(events: list[AnyEvent], typed: str) -> None:
    """Say "lowered by 3" where a number was moved, rather than set."""
    for event in events:
        if isinstance(event, Changed) and event.because == BY_THE_GM:
            before, after = whole_number(event.before), whole_number(event.after)
            # A limit may have cut the move short.
            by = typed[1:].strip() if before is None or after is None else abs(after - before)
            event.because = f"{'lowered' if typed[0] == '-' else 'raised'} by {by}"


def suggest_fields(table: Table, filled: Mapping[str, str]) -> Iterable[str]:
    return (field.name for field in _fields(table, named(table, Persona, filled.get("who", ""))))


CHAPTER = Chapter(
    handlers={Edit: edit}, fields=_common_fields, suggestions={"field": suggest_fields}
)
