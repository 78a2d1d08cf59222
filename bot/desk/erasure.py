"""Erasing characters: from the table, the journal and everything that undo could bring back."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from zlib import crc32

import msgspec

from bot.clerks.undo import DEPTH
from bot.desk.characters import chosen, hand_over, household, own_characters
from bot.desk.files import keep_private
from bot.desk.log import batches
from bot.desk.records import records
from bot.store import Commit, Entry
from bot.visit import Visit, read_events
from rules.core import offers
from rules.core.action import Action
from rules.core.ask import Asked
from rules.core.documents import CHARACTER, Campaign, Homebrew, Persona, Seat
from rules.core.events import GM, Changed, People
from rules.core.fight import Fight
from rules.core.interview import Draft, Reply, Revise
from rules.core.refusal import Refusal
from rules.core.roster import NewCharacter
from rules.core.table import Table
from rules.core.tracker import call_turn
from rules.core.turns import leave
from rules.core.words import counted, listed

GONE = "(erased)"
AT_ONCE = 10  # exports on one message
_DRAFTING = tuple(f"{kind.__name__}[".encode() for kind in (NewCharacter, Reply, Revise))
_SHOWN = ("name", "label", "text")
_CODES = ("type", "action", "field", "style", "tone")


class DeleteCharacter(Action, frozen=True):
    view = True
    whom: str = ""


class EraseCharacter(Action, frozen=True):
    barrier = True
    whom: str


class DeleteMine(Action, frozen=True):
    view = True


class EraseMine(Action, frozen=True):
    barrier = True
    ids: int  # a checksum of those that were asked about


def _ask(visit: Visit, characters: list[Persona], erase: Action) -> None:
    table = keep_private(visit)
    everyone = [persona.name for one in characters for persona in household(table, one)]
    table.headline(
        f"Erase {listed(one.name for one in characters) or 'your unfinished characters'}?", "bad"
    )
    if everyone:
        table.note(f"{listed(everyone)} will be gone for good, with all they carry and their log.")
        table.note("Download the export first. /char retire keeps a sheet instead.", "bold")
    table.note("Undo won't reach back past this, for anyone.", "small")
    for character in characters:
        hand_over(visit, character)
    table.button("Erase for good", erase)


async def delete_character(visit: Visit, action: DeleteCharacter) -> None:
    character = chosen(visit.table, action.whom)
    _ask(visit, [character], EraseCharacter(character.id))


async def _lost(visit: Visit) -> set[str]:
    """The asker's characters that were undone or turned down, and live on only in the log."""
    made = {
        id
        async for batch in batches(visit, user=visit.person.id)
        for entry in batch
        if (id := f"{CHARACTER}{entry.seq}") in entry.characters
    }
    return {id for id in made if visit.table.find(Persona, id) is None}


async def _mine(visit: Visit) -> tuple[list[Persona], list[Draft], int]:
    table = visit.table
    characters = own_characters(table)[:AT_ONCE]
    drafts = [draft for draft in table.all(Draft) if draft.owner == table.person.id]
    if not characters and not drafts and not await _lost(visit):
        raise Refusal("You have no characters or drafts in this campaign.")
    return characters, drafts, crc32(repr([one.id for one in characters]).encode())


async def delete_mine(visit: Visit, action: DeleteMine) -> None:
    characters, _, ids = await _mine(visit)
    _ask(visit, characters, EraseMine(ids))
    if len(own_characters(visit.table)) > AT_ONCE:
        visit.table.note(f"These are your first {AT_ONCE}. Ask again for the rest.")


async def erase_character(visit: Visit, action: EraseCharacter) -> None:
    await _erase(visit, [chosen(visit.table, action.whom)], [], set())


async def erase_mine(visit: Visit, action: EraseMine) -> None:
    characters, drafts, ids = await _mine(visit)
    if ids != action.ids:
        raise Refusal("Your characters have changed since I asked. Begin again from /help.")
    await _erase(visit, characters, drafts, await _lost(visit))


class _Blotter:
    """Blots out some names, and spares the longer ones that contain them."""

    def __init__(self, names: set[str], spared: Iterable[str]) -> None:
        self._spared = {name.lower() for name in spared}
        self._pattern = _any_of([*names, *self._spared])
        # In JSON a name can follow a letter, as in \nGreta.
        escaped = (msgspec.json.encode(name).decode()[1:-1] for name in names)
        self._hint = re.compile("|".join(map(re.escape, escaped)) or "(?!)", re.IGNORECASE)

    def may_be_in(self, encoded: bytes) -> bool:
        return bool(self._hint.search(encoded.decode()))

    def text(self, text: str) -> str:
        return self._pattern.sub(lambda m: m[0] if m[0].lower() in self._spared else GONE, text)

    def within(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {k: v if k in _CODES else self.within(v) for k, v in value.items()}
        if isinstance(value, list):
            return [self.within(part) for part in value]
        return self.text(value) if isinstance(value, str) else value


def _any_of(names: list[str]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)", re.IGNORECASE)


async def _former_names(visit: Visit, persona: Persona) -> set[str]:
    names = set()
    async for batch in batches(visit, character=persona.id):
        for entry in batch:
            if b'"what":"name"' in entry.events:
                changes = (e for e in read_events(entry.events) if isinstance(e, Changed))
                names |= {change.before for change in changes if change.what == "name"}
    return names


async def _erase(
    visit: Visit, characters: list[Persona], drafts: list[Draft], lost: set[str]
) -> None:
    table = keep_private(visit)
    personas = [persona for character in characters for persona in household(table, character)]
    ids = {persona.id for persona in personas} | lost
    owners = {one.owner for one in characters} or {visit.person.id}
    # A henchman may be called just "Porter", which is no name to blot out.
    names = {one.name for one in characters} | {d.subject for d in drafts if d.topic == "new"}
    for character in characters:
        names |= await _former_names(visit, character)
    blotter = _Blotter(names, (other.name for other in table.all(Persona) if other.id not in ids))

    turn_ended = _clear_table(table, personas, drafts)
    await visit.referee.slowly(_blot_documents, table, blotter)
    commit = visit.commit
    async for batch in batches(visit):
        await visit.referee.slowly(_blot_journal, commit, batch, ids, owners, blotter)
    recent = await visit.store.entries(visit.id, limit=DEPTH, images=True)
    commit.purge_keys = sorted({key for entry in recent for key in entry.before or ()})
    commit.purge_characters = sorted(ids)
    visit.undoable = False

    table.events.clear()
    table.headline("Erased", "grim")
    table.note("Nothing of them is kept. Messages already posted in Discord stay where they are.")
    if characters:
        with table.announcing():
            table.headline(f"{counted(len(characters), 'character')} erased", "grim")
            table.tell(People("By", [visit.person.id]))
            if turn_ended and (fight := table.find(Fight)):
                call_turn(table, fight)


def _clear_table(table: Table, personas: list[Persona], drafts: list[Draft]) -> bool:
    """Returns whether a turn in the fight ended with them."""
    ids = {persona.id for persona in personas}
    fight, turn_ended = table.find(Fight), False
    for persona in personas:
        persona.standing = "retired"  # so that the turn passes to none of them
    for persona in personas:
        if fight and fight.side_of(persona.id):
            turn_ended |= leave(table, fight, persona)
    for slot in fight.order if fight else ():
        if slot.label in {persona.name for persona in personas} and not slot.ids:
            slot.label = GONE
    for offer in offers.waiting(table):
        if offer.about in ids or any(f'"{id}"' in code for id in ids for _, code in offer.choices):
            table.drop(offer)
    for asked in table.all(Asked):
        asked.personas = [id for id in asked.personas if id not in ids]
        asked.results = [result for result in asked.results if result.persona not in ids]
    seats = [seat for seat in table.all(Seat) if seat.playing in ids]
    advancing = [draft for draft in table.all(Draft) if draft.subject in ids]
    for document in (*personas, *seats, *drafts, *advancing):
        table.drop(document)
    return turn_ended


def _blot_documents(table: Table, blotter: _Blotter) -> None:
    """Wherever the rules copied a name. Other people's own notes are theirs."""
    for kind in set(table.game.documents.values()) - {Campaign, Homebrew, Fight}:
        for record in (record for document in table.all(kind) for record in records(document)):
            for field in () if isinstance(record, Persona) else _SHOWN:
                text = getattr(record, field, None)
                if isinstance(text, str) and (blotted := blotter.text(text)) != text:
                    setattr(record, field, blotted)


def _blot_journal(
    commit: Commit, batch: list[Entry], ids: set[str], owners: set[int], blotter: _Blotter
) -> None:
    """Entries that are theirs alone go. Those shared with others stay, without the name."""
    # Before they were made, the word meant something else.
    born = min(
        (int(id[len(CHARACTER) :].partition(".")[0]) for id in ids), default=batch[0].seq + 1
    )
    for entry in batch:
        if entry.characters:
            theirs = ids.issuperset(entry.characters)
        else:
            theirs = entry.user in owners and entry.action.startswith(_DRAFTING)
        if theirs:
            commit.purged.append(entry.seq)
        elif entry.seq >= born and blotter.may_be_in(entry.events + entry.action):
            events = _blotted(msgspec.json.decode(entry.events), owners, blotter)
            entry.events, entry.action = msgspec.json.encode(list(events)), b"Erased[]"
            commit.redacted.append(entry)


def _blotted(events: list[dict[str, Any]], owners: set[int], blotter: _Blotter) -> Iterator[Any]:
    """A button that names them goes whole, and so does what only their player was told."""
    for event in events:
        blotted, code = blotter.within(event), event.get("action", "")
        named = blotted != event or blotter.text(code) != code
        if not (named and (code or event.get("to") in owners - {GM})):
            yield blotted
