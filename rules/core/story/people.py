"""/prep npc, and making people: journal entries that have scores."""

import re
from collections.abc import Iterator, Mapping

from rules.core import limits
from rules.core.characters.roster import free_name
from rules.core.engine import Chapter, Table
from rules.core.engine.resolve import faces, suggest_anyone
from rules.core.model import PERSON, Action, Persona, Who
from rules.core.model.journal import JournalEntry
from rules.core.refusal import Refusal
from rules.core.story import entries, reading
from rules.core.story.entries import Heading, paragraphs
from rules.core.story.name_lists import NameList, local_name
from rules.core.story.person_entries import follow_entry
from rules.core.text import clean, fold, listed

COMMONER = "Commoner"
_LEVELLED = re.compile(r"(?i)(\D+?),? (?:level |lvl )?\d+|(?:level )?\d+\w*(?:[ -]level)? (\D+)")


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
    written = next((one for one in headings if fold(one.title) == fold(name)), None)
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
    left = next((face.id for face in faces(table) if fold(face.name) == fold(name)), "")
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


def _scores_like(table: Table, typed: str) -> Persona:
    npcs = table.game.npcs
    if fold(typed) in ("", fold(COMMONER)):
        return npcs.commoner(table)
    classes = table.book[npcs.classes].names
    if calling := classes.recognised(typed):
        return npcs.of_class(table, calling)
    levelled = _LEVELLED.fullmatch(typed.strip())
    if levelled and (calling := classes.recognised(levelled[1] or levelled[2])):
        raise Refusal(
            f"A person like a class starts as a new character would. Give “like:{calling.name}” "
            "and raise their scores with /gm edit, or make a stronger kind with /gm foe and name "
            "that."
        )
    try:
        return table.game.combat.make_foe(table, typed)
    except Refusal as why:
        if not classes.matches(typed):
            callings = listed((one.name for one in table.book[npcs.classes]), "or")
            raise Refusal(f"{why} Or name a class, with no level: {callings}.") from why
    return npcs.of_class(table, classes.find(typed))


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
