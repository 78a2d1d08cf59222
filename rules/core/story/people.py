"""/prep npc, and making people: journal entries that have scores."""

import re
from collections.abc import Iterator, Mapping

from rules.core import limits
from rules.core.characters.roster import free_name
from rules.core.engine import Chapter, Table
from rules.core.engine.resolve import faces, suggest_anyone
from rules.core.model import PERSON, Action, Entry, Persona, Who
from rules.core.model.journal import JournalEntry
from rules.core.refusal import Refusal
from rules.core.story import entries, reading
from rules.core.story.entries import Heading, paragraphs
from rules.core.story.name_lists import NameList, local_name
from rules.core.story.person_entries import follow_entry
from rules.core.text import clean, fold, listed

COMMONER = "Commoner"
_LEVELLED = (
    re.compile(r"(?i)(?P<calling>\D+?)[ ,(]*(?:(?:level|lvl) ?)?(?P<level>\d+)\)?"),
    re.compile(r"(?i)(?:level |lvl )?(?P<level>\d+)\w*(?:[ -]level)? (?P<calling>\D+)"),
)


class MakePerson(Action, frozen=True):
    routine = True
    who = Who.GM
    private = True
    repeatable = True
    stores_text = True
    name: str = ""
    like: str = ""
    text: str = ""
    secret_text: str = ""
    picture: str = ""


def make_person(
    table: Table, name: str = "", like: str | Persona = "", text: str = "", secret: str = ""
) -> JournalEntry:
    """Make a hidden person, or give scores to the journal's person of that name. Tells nothing.

    `like` is a creature or a class as typed, or scores that have been rolled already. With none,
    they are a commoner; with no name, they get one from the region. The entry's `persona` is the
    id of their scores.
    """
    headings = table.skim(JournalEntry, Heading)
    if len(faces(table)) >= limits.PEOPLE:
        raise Refusal(
            f"A campaign keeps scores for {limits.PEOPLE:,} people. /journal remove makes room."
        )
    if not name.strip():
        known = [*suggest_anyone(table, {}), *(heading.title for heading in headings)]
        name = local_name(table, set(map(fold, known)))
    name = clean(name)
    key = fold(name)
    written = next((one for one in headings if one.key == key), None)
    if written and written.category != "person":
        raise Refusal(
            f"“{written.title}” is a {written.category} in the journal. Choose another name."
        )
    if written and written.persona:
        raise Refusal(
            f"{written.title} has scores already. Change them with /gm edit, and the text with "
            "/journal edit."
        )
    # Scores outlive their entry if the character who wrote it is erased.
    left = next((face.id for face in faces(table) if fold(face.name) == key), "")
    entry = (
        table.get(JournalEntry, written.id) if written else entries.new_entry(table, name, "person")
    )
    if not left:
        free_name(table, entry.title)
        person = like if isinstance(like, Persona) else _scores_like(table, like)
        person.id, person.name = table.new_id(Persona, PERSON), entry.title
        person.hidden = not entry.met
        left = table.put(person).id
    entry.persona = left
    entry.text = paragraphs("\n".join([*entry.text, text]))
    entry.secret = paragraphs("\n".join([*entry.secret, secret]), "secret")
    follow_entry(table, entry)
    return entry


def class_block_name(calling: Entry, level: int) -> str:
    """The name of the stat block that the people of one class and level share."""
    return calling.name if level == 1 else f"{calling.name} (level {level})"


def class_and_level(table: Table, typed: str) -> tuple[Entry, int] | None:
    """What "Fighter", "Fighter 3" or "3rd-level fighter" names, if it is a class."""
    classes = table.book[table.game.npcs.classes].names
    if calling := classes.recognised(typed):
        return calling, 1
    for found in filter(None, (form.fullmatch(typed.strip()) for form in _LEVELLED)):
        if calling := classes.recognised(found["calling"]):
            return calling, int(found["level"])
    return None


def _of_class(table: Table, calling: Entry, level: int) -> Persona:
    npcs = table.game.npcs
    if level != 1 and not npcs.top_level:
        raise Refusal(
            f"This game has no levels. Give “like:{calling.name}” and raise their scores with "
            "/gm edit, or make a stronger kind with /gm foe and name that."
        )
    if level != 1 and not 1 <= level <= npcs.top_level:
        raise Refusal(
            f"Give a level from 1 to {npcs.top_level}, or make a stronger kind with /gm foe."
        )
    return npcs.of_class(table, calling, level)


def _scores_like(table: Table, typed: str) -> Persona:
    npcs = table.game.npcs
    if fold(typed) in ("", fold(COMMONER)):
        return npcs.commoner(table)
    if named := class_and_level(table, typed):
        return _of_class(table, *named)
    classes = table.book[npcs.classes]
    try:
        return table.game.combat.make_foe(table, typed)
    except Refusal as why:
        if not classes.names.matches(typed):
            callings = listed((one.name for one in classes), "or")
            levels = ", with or without a level" * bool(npcs.top_level)
            raise Refusal(f"{why} Or name a class{levels}: {callings}.") from why
    return npcs.of_class(table, classes.names.find(typed), 1)


def prep_npc(table: Table, action: MakePerson) -> None:
    entry = make_person(table, action.name, action.like, action.text, action.secret_text)
    entry.picture = action.picture or entry.picture
    follow_entry(table, entry)
    reading.show(table, entry)
    if not action.name.strip():
        table.note("Made up and saved. If you don't want them, press Remove.", "small")


def suggest_like(table: Table, filled: Mapping[str, str]) -> Iterator[str | tuple[str, str]]:
    yield COMMONER
    yield from ((f"{one.name} · class", one.name) for one in table.book[table.game.npcs.classes])
    kind = table.game.foe_sheet.kind
    yield from ((f"{one.name} · {kind.noun}", one.name) for one in table.book[kind])


def suggest_scoreless(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    return (h.title for h in entries.known(table) if h.category == "person" and not h.persona)


CHAPTER = Chapter(
    entries=[NameList],
    handlers={MakePerson: prep_npc},
    suggestions={"npc_like": suggest_like, "scoreless": suggest_scoreless},
)
