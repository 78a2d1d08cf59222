"""Checking documents that came from a file, so that none can break a campaign later."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime
from functools import partial
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from bot.books import book_of
from bot.desk.files import Fault, check_sizes
from bot.desk.records import Bound, bounded, leaves
from rules.core import clock, limits
from rules.core.action import decode_action
from rules.core.book import Book
from rules.core.dates import FIRST_YEAR, LAST_YEAR
from rules.core.dice import Dice, formula
from rules.core.documents import (
    CHARACTER,
    FOE,
    HENCHMAN,
    MINUTES_A_DAY,
    Calendar,
    Document,
    HouseRules,
    Persona,
)
from rules.core.fight import Fight
from rules.core.game import Game, Moment, Option
from rules.core.interview import Draft
from rules.core.names import clean, fold
from rules.core.offers import Offer
from rules.core.refusal import Refusal
from rules.core.suggestions import suggested
from rules.core.table import Person, Table
from rules.core.tracker import ShowTracker
from rules.core.turns import next_turn

log = logging.getLogger(__name__)

D = TypeVar("D", bound=Document)

LARGEST_ID = 2**63 - 1
LAST_DAY = date.max.toordinal()
_NUMBERED = r"[0-9]{1,9}(?:\.[0-9]{1,6})?"
PERSONA_ID = re.compile(f"(?:{CHARACTER}|{HENCHMAN}|{FOE}){_NUMBERED}")
_ID = re.compile(r"[\w.~-]{0,40}", re.ASCII)
_REPLIES = 20


def read_document(game: Game, book: Book, kind: type[D], fields: dict[str, Any], where: str) -> D:
    check_sizes(fields, where, LARGEST_ID)
    try:
        document = msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        why = str(error).replace("`$.", "`").replace("RFC3339 encoded date ", "date (1620-03-01) ")
        raise Fault(where, "", f"{why}.") from error
    _check_names(document, fields, where)
    if not (PERSONA_ID if isinstance(document, Persona) else _ID).fullmatch(document.id):
        raise Fault(where, "id", "that isn't an id that I would give.")
    tables = {entry.file: book[entry] for entry in book.kinds}
    for record, field, bound in bounded(game, document):
        for fault in _breaches(record, getattr(record, field), bound, tables):
            raise Fault(where, field, fault)
    for field, fault in _faults(game, document):
        raise Fault(where, field, fault)
    return document


def _check_names(value: Any, given: Any, where: str) -> None:
    """A misspelt field would otherwise be dropped without a word."""
    if isinstance(value, Struct) and isinstance(given, dict):
        stored_as = dict(zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True))
        for field, part in given.items():
            if field in stored_as:
                _check_names(getattr(value, stored_as[field]), part, where)
            elif field != value.__struct_config__.tag_field:
                raise Fault(where, field, "there is no such field.")
    elif isinstance(value, dict | list | tuple):
        pairs = (value.values(), given.values()) if isinstance(value, dict) else (value, given)
        for part, written in zip(*pairs, strict=False):
            _check_names(part, written, where)


def _breaches(record: Struct, value: Any, bound: Bound, tables: Mapping[str, Any]) -> Iterator[str]:
    is_character = bound.character and isinstance(record, Persona) and record.is_character
    if is_character and bool(value) != (bound.character == "needs"):
        yield "a character can't have that." if value else "a character needs that."
    if not value and not bound.filled and value != 0:
        return
    if bound.most is not None and len(value) > bound.most:
        yield f"the limit is {bound.most:,}."
    for key in value if bound.keys else ():
        yield from _unknown(key, bound.keys, tables)
    low, high = _range(bound)
    for leaf in leaves(value):
        if type(leaf) is int and not low <= leaf <= high:
            yield f"{leaf:,} is out of range. Keep it from {low:,} to {high:,}."
        elif isinstance(leaf, date) and not 1 < leaf.year <= LAST_YEAR + 20:
            yield f"the year {leaf.year} is off the calendar."
        elif isinstance(leaf, datetime) and leaf.tzinfo is None:
            yield "a real time needs its zone, such as Z."
        elif not isinstance(leaf, str):
            continue
        elif bound.filled and not leaf.strip():
            yield "that can't be empty."
        elif bound.ids:
            yield from _unknown(leaf, bound.ids, tables)
        elif bound.dice:
            yield from _refused(partial(formula, leaf))


def _range(bound: Bound) -> tuple[int, int]:
    if bound.clock:
        return 0, LAST_DAY * (MINUTES_A_DAY if bound.clock == "minute" else 1)
    return (0, LARGEST_ID) if bound.person else bound.range


def _unknown(id: str, files: tuple[str, ...], tables: Mapping[str, Any]) -> Iterator[str]:
    if not any(id in tables[file] for file in files):
        yield f"“{id}” is not an id in {' or '.join(files)}, in the book or in the homebrew."


def _refused(attempt: Callable[[], object]) -> Iterator[str]:
    try:
        attempt()
    except Refusal as refusal:
        yield str(refusal)


def _faults(game: Game, document: Document) -> Iterator[tuple[str, str]]:
    """For the documents that every game has."""
    match document:
        case Persona():
            # A foe's name has a number after it.
            longest = limits.NAME if document.is_character else 2 * limits.NAME
            yield from (("name", f) for f in _refused(lambda: clean(document.name, limit=longest)))
            if not document.name.isprintable() and document.name != clean(document.name, limit=99):
                yield "name", "a name is one plain line."
            if any(len(note) > limits.TEXT for note in document.notes):
                yield "notes", f"a note is at most {limits.TEXT} characters long."
            yield from _unchoosable("orders", document.orders, game.orders)
        case HouseRules():
            yield from _unchoosable("chosen", document.chosen, game.house_rules)
        case Calendar() if not FIRST_YEAR <= document.day.year <= LAST_YEAR:
            yield "day", f"the calendar runs from {FIRST_YEAR} to {LAST_YEAR}."
        case Draft() if document.topic not in game.interviews:
            yield "topic", f"{game.title} asks no such questions."
        case Offer():
            labels = [label for label, _ in document.choices]
            if not 0 < len(labels) <= _REPLIES or not all(map(str.strip, labels)):
                yield "choices", f"a question has 1 to {_REPLIES} answers, each with a label."
            for _, code in document.choices:
                if code and any(_refused(partial(decode_action, code, game.actions))):
                    yield "choices", f"{game.title} has no action like {code}."


def _unchoosable(
    field: str, chosen: Mapping[str, str], options: Mapping[str, Option]
) -> Iterator[tuple[str, str]]:
    for id, value in chosen.items():
        if id not in options or value not in options[id].values:
            yield field, f"“{id}” can't be set to “{value}”."


def check_links(documents: Mapping[str, Document]) -> None:
    personas = {d.id: d for d in documents.values() if isinstance(d, Persona)}
    if sum(persona.is_character for persona in personas.values()) > limits.CHARACTERS:
        raise Refusal(f"That file has more than {limits.CHARACTERS} characters, the limit.")
    names: set[str] = set()
    for persona in personas.values():
        if persona.master and persona.master not in personas and persona.standing == "active":
            raise Fault(f"persona:{persona.id}", "master", f"there is no {persona.master}.")
        if persona.is_character:
            if fold(persona.name) in names:
                raise Fault(f"persona:{persona.id}", "name", "two characters have that name.")
            names.add(fold(persona.name))
    if isinstance(fight := documents.get("fight:"), Fight):
        enrolled = set(fight.ids())
        if len(enrolled) < len(fight.combatants):
            raise Fault("fight:", "combatants", "someone is listed twice.")
        for id in enrolled - personas.keys():
            raise Fault("fight:", "combatants", f"there is no {id}.")
        for slot in fight.order:
            if not slot.rank or not enrolled.issuperset(slot.ids):
                raise Fault("fight:", "order", f"the turn of {slot.label} is broken.")


def trial_table(game: Game, stored: Mapping[str, bytes], now: datetime) -> Table:
    """A copy that the GM plays on, and that is never saved."""
    gm = Person(0, is_gm=True)
    return Table(game, book_of(game), stored, person=gm, seq=0, now=now, dice=lambda: Dice(0))


def try_out(where: str, attempt: Callable[[], object]) -> None:
    """The rules trust their documents, so a contradiction in one shows as any kind of error."""
    try:
        with suppress(Refusal):
            attempt()
    except Exception as error:
        log.info("A file was refused at %s", where, exc_info=True)
        missing = f" It lacks or misnames {error}." if isinstance(error, KeyError) else ""
        raise Fault(where, "", f"the rules can't play with that.{missing}") from error


def rehearse_persona(table: Table, persona: Persona) -> None:
    roster, combat = table.game.roster, table.game.combat
    steps = (partial(roster.sheet, table, persona, whole) for whole in (True, False))
    for step in steps:
        try_out(persona.name, step)
    for reading in (roster.summary, roster.glance, combat.wounds, combat.initiative):
        try_out(persona.name, partial(reading, table, persona))
    try_out(persona.name, partial(suggested, table, "field", {"who": persona.id}))
    table.events.clear()


def rehearse(game: Game, stored: Mapping[str, bytes], now: datetime) -> None:
    """Draw every sheet, take a turn and live a day, to find what no bound describes."""
    table = trial_table(game, stored, now)
    table.unattended = True
    for persona in table.all(Persona):
        rehearse_persona(table, persona)
    try_out("the party's whereabouts", partial(table.fire, Moment.STATUS))
    if fight := table.find(Fight):
        try_out("the fight", partial(table.run, ShowTracker()))
        try_out("the fight", partial(next_turn, table, fight))
    try_out("the next day", partial(clock.live, table, 1))
