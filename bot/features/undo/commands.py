"""Undo, Redo and Amend, and their cards."""

import asyncio
import re
from functools import partial
from itertools import count

import discord
import msgspec

from bot.cards.compose import is_private, visible
from bot.cards.lines import escaped, plain
from bot.cards.pages import Control, gist
from bot.delivery.messages import edit, message_of, sharing
from bot.delivery.spent import card_of, unspent
from bot.features.log.details import action_of, logged
from bot.features.undo.dependents import (
    Undone,
    changes_since,
    dependents,
    images_of,
    is_undo,
    set_off_by_timer,
    standing,
    undoable,
)
from bot.games.tables import read_events
from bot.pipeline.context import ActionContext, Changes
from bot.pipeline.follow_up import MOST_EDITS
from bot.store import LogEntry, Message
from rules.core.absence.waiting import ping_movers, room_card
from rules.core.engine import Table, User, offers
from rules.core.engine.seclusion import players_in, private_cards
from rules.core.limits import UNDO_DEPTH
from rules.core.model import EVERYONE, GM, Action, Amend, AnyEvent, People, Who, decode_action
from rules.core.model.actions import Redo, Undo
from rules.core.model.events import as_posted
from rules.core.model.scenes import MAIN, WHOLE
from rules.core.refusal import Refusal
from rules.core.solo.card import recall_room
from rules.core.text import counted

LISTED = 15
MOST_STRUCK = 4 * MOST_EDITS
# What a player does in private to their own sheet, which a GM's bare undo passes over.
_HOUSEKEEPING = ("NewCharacter", "Reply", "Revise", "Advance", "SwitchCharacter", "SetOrder")
_SPEECH = ("Say", "Undone", "Redo")
_VERBS = re.compile(r"^(?:(?:Un|Re)done: )+")


class UndoAsGM(Undo, frozen=True):
    """/gm undo. A card's Undo button is for players too."""

    who = Who.GM
    right = "undo"


class RedoAsGM(Redo, frozen=True):
    who = Who.GM
    right = "undo"


def _groups_of(context: ActionContext, entry: LogEntry) -> list[str]:
    """An entry's groups as they are now. What a closed scene did is the main party's."""
    scenes = context.table.scenes
    return [group if scenes and scenes.of_group(group) else MAIN for group in entry.groups]


def _restore(context: ActionContext, images: Changes, entry: LogEntry) -> None:
    """Put documents back, and go on in the entry's own scene, wherever this was typed."""
    context.restore(images)
    context.table.group = _groups_of(context, entry)[0]


async def _speech(context: ActionContext, changes: list[LogEntry], limit: int) -> list[LogEntry]:
    """What was said among these changes, or unsaid and said again. It changes no document."""
    since = changes[-1].seq if len(changes) == limit else 0
    entries = await context.store.entries(context.id, after=since, limit=UNDO_DEPTH, images=True)
    return [e for e in entries if e.before == {} and e.action_name.startswith(_SPEECH)]


async def _latest(context: ActionContext, *, undos: bool) -> tuple[LogEntry, list[LogEntry]]:
    """This group's last change that the GM could see, or its last undo, and the changes since."""
    for limit in (3, UNDO_DEPTH):
        changes = await context.store.entries(context.id, limit=limit, changes_only=True)
        recent = sorted([*changes, *await _speech(context, changes, limit)], key=lambda e: -e.seq)
        for entry in recent:
            unseen = not entry.public and entry.user != context.user.id
            skipped = entry.undone or (unseen and entry.action_name in _HOUSEKEEPING)
            if not context.user.is_gm:  # the leader, to whom the rest must not even seem to exist
                skipped = skipped or unseen or not entry.user
            here = context.in_gm_channel or context.table.group in _groups_of(context, entry)
            if here and not skipped and is_undo(entry) == undos:
                return entry, standing([later for later in changes if later.seq > entry.seq])
    where = " here. Each scene has its own" if context.table.scenes else ""
    raise Refusal(f"There is nothing left to {'redo' if undos else 'undo'}{where}.")


def _leader_sees(context: ActionContext, entry: LogEntry) -> bool:
    """Whether the asker leads a party with no GM, and may take this entry back."""
    user = context.user
    return "undo" in user.rights and (entry.user == user.id or bool(entry.user and entry.public))


async def undo(context: ActionContext, action: Undo) -> Action | None:
    user = context.user
    if action.seq:
        entry, later = await undoable(context, action.seq), await changes_since(context, action.seq)
    else:
        entry, later = await _latest(context, undos=False)
    chain = [entry, *dependents(context, entry, later)]
    leads = _leader_sees(context, entry)
    if not (user.is_gm or leads) and (entry.user != user.id or entry.rolled or chain[1:]):
        raise Refusal(
            "Players can undo only their own actions, if no dice were rolled, nothing hidden was "
            "shown and nothing has built on them. Ask the GM."
        )
    # What the bot did in answer goes with it, unasked and uncounted.
    set_off = set_off_by_timer(entry, later)
    asked = [one for one in chain if (one.user or user.is_gm) and one.seq not in set_off]
    if asked[1:] and action.through != asked[-1].seq:
        _ask_to_undo_all(context, asked)
        return None
    images = images_of(context, chain)
    _restore(context, images, entry)
    _cancel(context, chain)
    for key in (key for key, body in images.items() if body is None):
        kind = context.game.documents[key.partition(":")[0]]
        if kind.kind in context.game.cards and not kind.is_live:
            await _strike_shared(context, key, entry)
    _tell(context, "Undone", chain)
    context.table.button("Redo", (RedoAsGM if user.may("undo") else Redo)(context.seq))
    recall_room(context.table, images)
    return Undone([undone.seq for undone in chain])


def _ask_to_undo_all(context: ActionContext, chain: list[LogEntry]) -> None:
    table, user = context.table, context.user
    table.audience = user.id
    table.headline(f"{counted(len(chain) - 1, 'later action')} built on that")
    table.note(f"Undoing “{_gist(chain[0], user)}” also takes back:")
    _list(context, chain[1:], user)
    table.button(f"Undo all {len(chain)}", Undo(chain[0].seq, chain[-1].seq), main=True)


async def redo(context: ActionContext, action: Redo) -> None:
    entry = await logged(context, action.seq or (await _latest(context, undos=True))[0].seq)
    if entry.user != context.user.id and not (context.user.is_gm or _leader_sees(context, entry)):
        raise Refusal("That is for whoever undid it, or the GM.")
    if entry.undone or not is_undo(entry):
        raise Refusal("That has been redone already.")
    undone = decode_action(entry.action.decode(), {Undone.__name__: Undone})
    assert isinstance(undone, Undone)
    chain = [await logged(context, seq) for seq in undone.seqs]
    # Redoing in order comes back to the same documents, so other redos are no obstacle.
    later = [e for e in await changes_since(context, entry.seq) if e.action_name[:4] != "Redo"]
    left = images_of(context, chain).items()
    if (
        any(one.before is None for one in (entry, *chain))
        or any(context.documents.get(key) != body for key, body in left)
        or dependents(context, entry, later)
    ):
        raise Refusal("Play has moved on since that undo. Do it again by hand, or undo back to it.")
    images = images_of(context, [entry])
    _restore(context, images, chain[0])
    context.commit.undone = [entry.seq]
    told = visible(read_events(chain[0].events), None)
    # If the table knew of it only by an announcement, posting that again says it all.
    _tell(context, "Redone", chain, quietly=bool(told) and is_private(told))
    result = _retell(context, chain, images)
    if not room_card(context.table):  # or else an announcement has it
        recall_room(context.table, images)
    _show_result(context.table, result)
    ping_movers(context.table)
    if any(one.rolled for one in chain):
        context.table.make_final()


def _outlives_undo(control: Control, is_last: bool, table: Table) -> bool:
    """Not an answer, which is asked for afresh, nor what amends the undone entry."""
    name = control.action.partition("[")[0]
    if name.startswith((offers.Answer.__name__, Amend.__name__)):
        return False
    return is_last or table.game.actions.get(name) in table.game.spent


def _scene_card(table: Table, event: AnyEvent) -> int:
    """The card for a line that a private scene was told, or 0 if other players are there now."""
    scenes = private_cards(table)
    same = [n for n in scenes if event.to == tuple(sorted({GM, *players_in(table, scenes[n])}))]
    return event.card if event.card in same else next(iter(same), 0)


def _readdress(table: Table, event: AnyEvent, cards: dict[int, int]) -> None:
    """Put a logged event on a card that goes where its own went, if one still can."""
    if event.card < 0 and (card := _scene_card(table, event)):
        event.to, event.local, event.card = EVERYONE, False, card
        return
    event.card = 0 if event.local else cards.get(event.card, 0)
    if event.card and event.to is EVERYONE and table.witnesses is not None:
        table.common_news.add(event.card)


def _retell(context: ActionContext, chain: list[LogEntry], images: Changes) -> list[AnyEvent]:
    """Copy what was told into this entry, with its announcements, questions and live buttons.

    Its text goes behind More. Returns the lines that the first entry's own card showed.
    """
    table, numbers, result = context.table, count(1), list[AnyEvent]()
    for entry in chain:
        events = unspent(table, read_events(entry.events))
        cards = {card: next(numbers) for card in sorted({e.card for e in events if e.card > 0})}
        for event in events:
            if isinstance(event, People) and event.ping:
                continue
            if isinstance(event, Control) and not _outlives_undo(event, chain[-1] is entry, table):
                continue
            if event.local and not event.card and table.group == entry.groups[0] != MAIN:
                event.to, event.local = EVERYONE, False  # this card is in the same scene
            in_front = event.to is EVERYONE and not (event.card or event.detail)
            if entry is chain[0] and in_front and plain(event):
                result.append(event)
            _readdress(table, event, cards)
            event.detail |= not (event.card or isinstance(event, Control))
            table.events.append(event)
    for offer in offers.waiting(table):
        here = offer.group in (table.group, WHOLE)
        if images.get(f"offer:{offer.id}") and here and not offer.secret:
            offers.show_offer(table, offer)
    return result


def _show_result(table: Table, result: list[AnyEvent]) -> None:
    """Put a redone card's lines under the title, less those that this card has already."""
    said = {plain(e) for e in visible(table.events, None) if not (e.detail or e.card)}
    lines = [event for event in result[1:] if plain(event) not in said][:LISTED]
    for event in lines:
        event.detail = False
    table.events[1:] = [*lines, *(e for e in table.events[1:] if all(e is not x for x in lines))]


async def amend(context: ActionContext, action: Amend) -> Action:
    entry = await undoable(context, action.seq)
    original, later = action_of(context, entry), await changes_since(context, entry.seq)
    if entry.user != context.user.id and not context.user.is_gm:
        raise Refusal("That is for whoever rolled it, or the GM.")
    # What the roll only read matters too: the same dice must meet the same people and gear.
    read = {f"persona:{id}" for id in entry.characters} | {f"seat:{entry.user}"}
    touched = any(read & (other.before or {}).keys() for other in later)
    if original is None or touched or dependents(context, entry, later):
        raise Refusal("Play has moved on since that roll. The GM can still undo it.")
    context.rewind(images_of(context, [entry]), entry.seed, context.user._replace(id=entry.user))
    table = context.table
    table.amended, table.amendment = True, action
    _cancel(context, [entry])
    table.set_audience(original)
    await context.run_rules(original)
    if table.amendment:
        raise Refusal("That roll was part of something larger. The GM can undo the whole of it.")
    table.note("Amended, with the same dice.", "small")
    return original.having(
        {action.field: action.value} if action.field in original.amendable else {}
    )


def _gist(entry: LogEntry, user: User | None) -> str:
    # The reply first, since a card that only holds its question may lead the log.
    seen = sorted(visible(read_events(entry.events), user), key=lambda event: bool(event.card))
    title = gist(seen) or "a private action"
    # Undoing a redo takes back the action itself, so that is what it names.
    return _VERBS.sub("", title) if entry.action_name.startswith(("Redo", "Undone")) else title


def _as_seen_here(context: ActionContext, entry: LogEntry) -> LogEntry:
    """Within a private scene, what was posted there is no secret."""
    scene = context.table.scene
    if not (scene and scene.private and scene.id == entry.groups[0]):
        return entry
    events = as_posted(read_events(entry.events))
    public = bool(visible(events, None))
    return msgspec.structs.replace(entry, events=msgspec.json.encode(events), public=public)


def _tell(context: ActionContext, verb: str, chain: list[LogEntry], quietly: bool = False) -> None:
    table = context.table
    context.quoted = chain
    chain = [_as_seen_here(context, entry) for entry in chain]
    reader = context.user if quietly or not any(entry.public for entry in chain) else None
    table.audience = reader and reader.id
    table.involved = {id: None for entry in chain for id in entry.characters}
    table.headline(f"{verb}: {_gist(chain[0], reader)}")
    known = [e for e in chain[1:] if e.public or (reader and (e.user or reader.is_gm))]
    _list(context, known, reader)


def _list(context: ActionContext, entries: list[LogEntry], reader: User | None) -> None:
    for entry in entries[:LISTED]:
        context.table.note(f"· {_gist(entry, reader)}")
    if len(entries) > LISTED:
        context.table.note(f"· and {len(entries) - LISTED} more")


def _cancel(context: ActionContext, entries: list[LogEntry]) -> None:
    context.commit.undone = [entry.seq for entry in entries]
    context.after_reply += [partial(_strike, context, entry) for entry in entries[-MOST_STRUCK:]]


async def _strike(context: ActionContext, entry: LogEntry) -> None:
    """Strike through an entry's reply and its announcements."""
    if sending := context.services.outbox.jobs.tasks.get(context.id):
        await asyncio.shield(sending)  # one of them may be on its way
    events = visible(as_posted(read_events(entry.events)), None)
    for card in sorted({event.card for event in events}):
        where = await message_of(context.store, context.id, entry, card)
        # Automatic foes share a card with the turn before theirs, which may still stand.
        shares = where and not card and not entry.user
        if where and shares and (left := await sharing(context.store, context.id, entry)):
            drawn = card_of(context.table, context.id, left)
            await edit(context.services.client, where, **await drawn.arguments(editing=True))
        elif where:
            await _strike_message(context, where, gist(e for e in events if e.card == card))


async def _strike_shared(context: ActionContext, key: str, entry: LogEntry) -> None:
    if where := await context.store.messages.find(context.id, key):
        context.after_reply.append(partial(_strike_message, context, where, _gist(entry, None)))


async def _strike_message(context: ActionContext, where: Message, text: str) -> None:
    embed = discord.Embed(description=f"~~{escaped(text or '…')}~~\nUndone")
    await edit(context.services.client, where, content=None, embed=embed, view=None, attachments=[])
