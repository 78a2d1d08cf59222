"""Undo and amendment. Both restore before-images; neither replays old actions."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial

import discord
import msgspec

from bot.cards.compose import visible
from bot.cards.lines import escaped
from bot.cards.pages import gist
from bot.clerks.recall import logged
from bot.referee import Clerk
from bot.store import Entry
from bot.visit import Changes, Visit, read_events
from rules.core.action import Action, Who, decode_action
from rules.core.documents import Persona
from rules.core.events import Headline
from rules.core.names import fold
from rules.core.refusal import Refusal
from rules.core.table import Person
from rules.core.verbs import Amend, Undo
from rules.core.words import counted

DEPTH = 200  # the store keeps before-images for this many actions
LISTED = 15

_read_persona = msgspec.json.Decoder(Persona).decode


class UndoAsGM(Undo, frozen=True):
    """/gm undo. A card's Undo button is for players too."""

    who = Who.GM


async def _latest(visit: Visit) -> int:
    for limit in (5, DEPTH):
        for entry in await visit.store.entries(visit.id, limit=limit, images=True):
            if entry.before is not None and not entry.undone:
                return entry.seq
    raise Refusal("There is nothing left to undo.")


async def _standing(visit: Visit, seq: int) -> tuple[Entry, list[Entry]]:
    """An action that can still be taken back, and those done since, oldest first."""
    entry = await logged(visit, seq)
    if entry.undone:
        raise Refusal("That has been undone already.")
    if entry.before is None:
        raise Refusal(f"Undo reaches back {DEPTH} actions, and not past an erasure. Use /gm edit.")
    later = await visit.store.entries(visit.id, after=seq, limit=DEPTH, images=True)
    if entry.barrier or any(other.barrier for other in later):
        raise Refusal(
            "Undo can't reach back past a real new moon, an import or an erasure. Use /gm edit."
        )
    return entry, [
        other for other in reversed(later) if other.before is not None and not other.undone
    ]


def _names(documents: Mapping[str, bytes | None], keys: Iterable[str]) -> dict[str, str]:
    """By key. Someone who doesn't exist has the empty name."""
    return {
        key: fold(_read_persona(body).name) if (body := documents.get(key)) else ""
        for key in keys
        if key.startswith("persona:")
    }


def _at_odds(visit: Visit, images: Changes, later: Entry) -> bool:
    """Whether these images would disagree with a later action about who exists, by what name."""
    was = _names(later.before or {}, later.before or ())
    for key, name in _names(visit.documents, (f"persona:{id}" for id in later.characters)).items():
        if key in images:
            if _names(images, [key])[key] != name:
                return True
        elif was.get(key, name) != name:
            # Its id would come back in a fight or, with its quotes escaped, in an offer.
            id = re.escape(key.removeprefix("persona:").encode())
            cited = any(re.search(id + rb'\\?"', body) for body in images.values() if body)
            if cited or (name and name in _names(images, images).values()):
                return True
    return False


def _dependents(visit: Visit, entry: Entry, later: list[Entry]) -> list[Entry]:
    """Later actions that changed the same documents, or that undoing would make nonsense of."""
    images = dict(entry.before or {})
    found = []
    for other in later:
        changed = other.before or {}
        # Anything may rest on homebrew without changing it.
        rests_on_homebrew = "homebrew:" in images and bool(changed)
        if rests_on_homebrew or images.keys() & changed.keys() or _at_odds(visit, images, other):
            found.append(other)
            images = changed | images
    return found


def _gist(entry: Entry, person: Person | None) -> str:
    return gist(visible(read_events(entry.events), person)) or "a private action"


async def undo(visit: Visit, action: Undo) -> None:
    person = visit.person
    entry, later = await _standing(visit, action.seq or await _latest(visit))
    chain = [entry, *_dependents(visit, entry, later)]
    if not person.is_gm and (entry.user != person.id or entry.rolled or len(chain) > 1):
        raise Refusal(
            "Players can undo only their own actions, if no dice were rolled and nothing has "
            "built on them. Ask the GM."
        )
    if len(chain) > 1 and action.through != chain[-1].seq:
        table = visit.table
        table.audience = person.id
        table.headline(f"{counted(len(chain) - 1, 'later action')} built on that")
        table.note(f"Undoing “{_gist(entry, person)}” also takes back:")
        _list(visit, chain[1:], person)
        table.button(f"Undo all {len(chain)}", Undo(entry.seq, chain[-1].seq), main=True)
        visit.only_looks = True
        return

    images: Changes = {}
    for undone in reversed(chain):
        images |= undone.before or {}
    visit.rewind(images)
    visit.undoable = False
    _cancel(visit, chain)
    reader = None if any(undone.public for undone in chain) else person
    visit.table.audience = reader and reader.id
    visit.table.concerned = {id: None for undone in chain for id in undone.characters}
    visit.table.headline(f"Undone: {_gist(entry, reader)}")
    _list(visit, [undone for undone in chain[1:] if undone.public or reader], reader)
    # Posted announcements are not tracked, so they can't be struck through.
    events = (event for undone in chain for event in visible(read_events(undone.events), None))
    if posted := [event.text for event in events if event.card and isinstance(event, Headline)]:
        more = f", and {len(posted) - 3} more" if len(posted) > 3 else ""
        visit.table.note(f"No longer standing: {'; '.join(posted[:3])}{more}.")


def _list(visit: Visit, entries: list[Entry], reader: Person | None) -> None:
    for entry in entries[:LISTED]:
        visit.table.note(f"· {_gist(entry, reader)}")
    if len(entries) > LISTED:
        visit.table.note(f"· and {len(entries) - LISTED} more")


async def amend(visit: Visit, action: Amend) -> Action:
    entry, later = await _standing(visit, action.seq)
    original = decode_action(entry.action.decode(), visit.game.actions)
    if entry.user != visit.person.id and not visit.person.is_gm:
        raise Refusal("That is for whoever rolled it, or the GM.")
    # What the roll only read matters too: the same dice must meet the same people and gear.
    read = {f"persona:{id}" for id in entry.characters} | {f"seat:{entry.user}"}
    touched = any(read & (other.before or {}).keys() for other in later)
    if touched or _dependents(visit, entry, later):
        raise Refusal("Play has moved on since that roll. The GM can still undo it.")
    visit.rewind(entry.before or {}, entry.seed, visit.person._replace(id=entry.user))
    visit.table.amended, visit.table.amendment = True, action
    _cancel(visit, [entry])
    await visit.referee.perform(visit, original)
    if visit.table.amendment:
        raise Refusal("That roll was part of something larger. The GM can undo the whole of it.")
    visit.table.note("Amended, with the same dice.", "small")
    return original.having(
        {action.field: action.value} if action.field in original.amendable else {}
    )


def _cancel(visit: Visit, entries: list[Entry]) -> None:
    visit.commit.undone = [entry.seq for entry in entries]
    visit.afterwards += [partial(_strike, visit, entry) for entry in entries if entry.message]


async def _strike(visit: Visit, entry: Entry) -> None:
    assert entry.channel and entry.message
    channel = visit.referee.client.get_partial_messageable(entry.channel)
    embed = discord.Embed(description=f"~~{escaped(_gist(entry, None))}~~\nUndone")
    # The card may have been deleted, or its thread archived.
    with suppress(discord.HTTPException):
        message = channel.get_partial_message(entry.message)
        await message.edit(content=None, embed=embed, view=None, attachments=[])


CLERKS: Mapping[type[Action], Clerk] = {Undo: undo, UndoAsGM: undo, Amend: amend}
