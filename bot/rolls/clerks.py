"""Rolls that need more than the rules can reach: a person's macros, or the pressed card."""

import re

from bot.rolls.macros import expand
from bot.rolls.rolling import BEFORE_LABEL, MAX_LABEL, RevealCard, RollAgain, RollDice
from bot.visit import Visit
from rules.core.events import Note
from rules.core.names import clean
from rules.core.refusal import Refusal

_MARKDOWN = re.compile(r"\\(.)|~~")
_SMALL = "*"
_UNREADABLE = "I can't read the dice on that card any more. Use /roll instead."


async def roll_typed(visit: Visit, action: RollDice) -> RollDice:
    label = clean(action.label, "label", MAX_LABEL) if action.label.strip() else ""
    dice, macro = await expand(visit, action.dice)
    action = RollDice(dice, label or macro, action.secret)
    visit.table.run(action)
    return action


async def roll_again(visit: Visit, pressed: RollAgain) -> RollDice:
    title, notes = _read_card(visit)
    dice = notes[-1].text[-pressed.length :]
    if RollAgain.of(dice, pressed.secret) != pressed:
        raise Refusal(_UNREADABLE)
    action = RollDice(dice, title.partition(BEFORE_LABEL)[2], pressed.secret)
    visit.table.run(action)
    return action


async def reveal_card(visit: Visit, _: RevealCard) -> None:
    """Only the roller can see the card, so only they can have pressed it."""
    title, notes = _read_card(visit)
    visit.table.headline(title)
    for note in notes:
        visit.table.tell(note)
    visit.table.note("Rolled in secret, and now revealed.", "small")


def _read_card(visit: Visit) -> tuple[str, list[Note]]:
    """The pressed card is the only record of a roll outside a campaign."""
    message = visit.interaction.message
    embed = message.embeds[0] if message and message.embeds else None
    if not (embed and embed.title and embed.description):
        raise Refusal(_UNREADABLE)
    return _note(embed.title).text, [_note(line) for line in embed.description.split("\n")]


def _note(line: str) -> Note:
    """Undoes the drawing of a note."""
    small = line.startswith(_SMALL)
    first, *pieces = _MARKDOWN.split(line[1:-1] if small else line)
    text, cuts = first, []
    for escaped, following in zip(pieces[::2], pieces[1::2], strict=True):
        if escaped is None:
            cuts.append(len(text))
        text += (escaped or "") + following
    struck = list(zip(cuts[::2], cuts[1::2], strict=False))
    return Note(text, "small" if small else "plain", struck)
