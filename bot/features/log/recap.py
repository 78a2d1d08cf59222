"""The catch-up, on one phone screen: what is owed, one's own characters, speech, and the rest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from bot.cards.lines import plain, title_of
from bot.cards.pages import gist
from bot.features.log.missed import RECAPPED, Missed, last_act, missed_since
from bot.features.log.outcomes import outcomes
from bot.features.log.owing import offer_absence, tell_owed
from bot.features.log.story import (
    SPEECH,
    TIMED_OUT,
    TREASURE,
    is_housekeeping,
    news_of,
    weight,
    with_one_treasure,
    words_of,
)
from bot.pipeline.context import ActionContext
from rules.core.engine import Table
from rules.core.fight.moves import state_of
from rules.core.gm.last_word import QUESTION_TITLES
from rules.core.inventory.purse import Bearer
from rules.core.model import (
    CHARACTER,
    HENCHMAN,
    AnyEvent,
    Changed,
    Fight,
    Headline,
    Note,
    Persona,
    Rolled,
)
from rules.core.model.actions import Recap
from rules.core.model.events import PageBreak
from rules.core.text import shortened

ROWS, COLUMNS = 21, 38  # of text on a phone, between a card's title and its buttons
FEWEST = 5  # rows for speech, and as many for the rest, however much comes before them
LINE, SPOKEN = 140, 190
_OPENING = re.compile(r"(Fight|Ambush): ")
_FELLING = re.compile(r"(\d)? takes [^.]*: (?:down|slain)\b")


class Line(NamedTuple):
    text: str
    weight: int = 0


def _rows(lines: Iterable[str]) -> int:
    return sum(ceil(len(line) / COLUMNS) for line in lines)


def _is_grave(event: AnyEvent) -> bool:
    return event.story or (isinstance(event, Note) and event.style == "bold")


def _net(steps: list[Changed]) -> str:
    first, last = steps[0], steps[-1]
    why = f" ({last.because})" if last.because and not steps[1:] else ""
    return f"{first.what} {first.before} → {last.after}{why}" * (first.before != last.after)


def _played_for(who: Persona, one: Missed) -> bool:
    # A follow-up that lapses is headed by its owner's name, and nothing was played for them.
    named = rf".\b{re.escape(who.name)}(?!\w)"
    return one.action == TIMED_OUT and bool(re.search(named, gist(one.seen)))


def _tell_own(table: Table, who: Persona, missed: list[Missed]) -> set[str]:
    """All that changed for one of the reader's own. Returns the lines that need no retelling."""
    events = [event for one in missed for event in one.seen]
    steps: dict[str, list[Changed]] = {}
    for event in events:
        if isinstance(event, Changed) and event.who == who.name:
            steps.setdefault(event.what, []).append(event)
    if (money := steps.get("money")) and isinstance(who, Bearer):
        now = table.game.npcs.coins.show(who.purse)
        if now != money[-1].after:  # a shared bill isn't logged purse by purse
            money.append(Changed(who.name, "money", money[-1].after, now))
    name = re.compile(rf"\b{re.escape(who.name)}(?!\w)")
    grave = {words_of(e): e for e in reversed(events) if _is_grave(e) and name.match(words_of(e))}
    befell = [line for line in reversed(grave) if not isinstance(grave[line], Changed)]
    late = sum(_played_for(who, one) for one in missed)
    times = {1: "once", 2: "twice"}.get(late, f"{late} times")
    played = [f"I played for you {times}, as time ran out."] * bool(late)
    if lines := [*befell, *filter(None, map(_net, steps.values())), *played]:
        table.note(f"{who.name}: {state_of(table, who)}", "bold")
    for line in lines:
        table.note(line)
    return set(grave)


def _speech(one: Missed) -> str:
    words = " ".join(event.text for event in one.seen if isinstance(event, Note))
    return f"{gist(one.seen)}: {words}"


def _outcomes(one: Missed) -> list[str]:
    lines = outcomes(one.seen, in_fight=one.fight is not None)
    if one.action != TIMED_OUT or one.fight is None:
        return lines
    return [f"Timed out: {lines[0]}", *lines[1:]] if lines else [gist(one.seen)]


def _weight_in_fight(line: str, own: list[Persona]) -> int:
    """A fight's start ranks with its end. So does the reader's felling of a foe with a name."""
    if not (felled := _FELLING.search(line)):
        return 3 if _OPENING.match(line) else 1
    return 1 + any(f": {who.name} → " in line for who in own) + (not felled[1])


def _lasting(event: AnyEvent, seen: list[AnyEvent]) -> str:
    """A new moon, like any headline with a post of its own, comes with the reader's rolls."""
    heads = event.card and isinstance(event, Headline)
    rolls = (title_of(e) for e in seen if heads and e.card == event.card and isinstance(e, Rolled))
    return ". ".join([news_of(event), *filter(None, rolls)])


def _happenings(
    table: Table, missed: list[Missed], own: list[Persona], told: set[str]
) -> Iterator[Line]:
    """Of a finished fight, only what lasts, and the turns that the bot took for the reader."""
    began = {fight.id: fight.began for fight in table.all(Fight)}
    finds: list[AnyEvent] = []
    for one in missed:
        lasting = [e for e in one.seen if e.story and not is_housekeeping(e)]
        going_on = one.fight in began and one.seq >= began[one.fight]
        if going_on or any(_played_for(who, one) for who in own):
            yield from (Line(line, _weight_in_fight(line, own)) for line in _outcomes(one))
        elif not lasting and one.fight is None:
            yield from map(Line, _outcomes(one))
        for event in lasting:
            if words_of(event).startswith(TREASURE):
                finds.append(event)
            elif words_of(event) not in told:
                yield Line(_lasting(event, one.seen), weight(event))
    yield from (Line(words_of(haul), weight(haul)) for haul in with_one_treasure(finds))


def _fitting(lines: Sequence[Line], rows: int) -> list[str]:
    """What fits, in its order: first the weightiest, and of those the latest."""
    kept: list[int] = []
    for place in sorted(range(len(lines)), key=lambda n: (lines[n].weight, n), reverse=True):
        rows -= _rows([lines[place].text])
        if rows < 0 and kept:
            break
        kept.append(place)
    return [lines[place].text for place in sorted(kept)]


def _tell_part(table: Table, title: str, lines: Sequence[Line], rows: int) -> None:
    kept = _fitting(lines, max(rows, FEWEST))
    if kept:
        table.note(title + f" ({len(kept)} of {len(lines)})" * (len(kept) < len(lines)), "bold")
    for line in kept:
        table.note(line)


def _tell_briefly(table: Table, missed: list[Missed], own: list[Persona], told: set[str]) -> None:
    def room() -> int:
        return ROWS - 1 - _rows(event.text for event in table.events if isinstance(event, Note))

    said = [Line(shortened(_speech(one), SPOKEN)) for one in missed if one.action == SPEECH]
    done = _happenings(table, [one for one in missed if one.action != SPEECH], own, told)
    rest = [Line(f"· {shortened(line.text, LINE)}", line.weight) for line in done]
    needed = _rows(line.text for line in rest)
    _tell_part(table, "Said", said, room() - min(needed + 1, room() // 2))
    _tell_part(table, "What happened", rest, room())


def _in_full(one: Missed) -> list[str]:
    """An action's heading and its outcomes. Small notes are only the working."""
    if one.action == SPEECH:
        return [gist(one.seen), *(event.text for event in one.seen if isinstance(event, Note))]
    front = [e for e in one.seen if e.story or not e.detail or isinstance(e, Rolled)] or one.seen
    said = (
        plain(e) if isinstance(e, Changed | Note) else title_of(e)
        for e in front
        if not (isinstance(e, Note) and e.style == "small")
    )
    lines = dict.fromkeys(line for line in said if line and line not in QUESTION_TITLES)
    return [*lines] or [gist(one.seen)]


def _tell_everything(table: Table, missed: list[Missed]) -> None:
    rows = 0
    for heading, *lines in map(_in_full, missed):
        rows += (height := _rows([heading, *lines]))
        if rows > ROWS * 3 // 2:
            table.tell(PageBreak())
            rows = height
        table.note(heading, "bold")
        for line in lines:
            table.note(line)


def _title(action: Recap, start: int) -> str:
    if action.earlier:
        return "Since an earlier move of yours"
    return (
        "While you were away" if action.after and start == action.after else "Since you last acted"
    )


async def recap(context: ActionContext, action: Recap, *, acted: bool = False) -> None:
    table = context.table
    company = (*table.all(Persona, CHARACTER), *table.all(Persona, HENCHMAN))
    own = [one for one in company if one.owner == context.user.id]
    active = [one for one in own if one.standing == "active"]
    start = await last_act(context, action)
    missed = await missed_since(context, start, {one.id for one in own})
    table.headline(_title(action, start))
    if not action.whole:
        tell_owed(table, active, acted=acted)
        told = {line for one in own for line in _tell_own(table, one, missed)}
        _tell_briefly(table, missed[-RECAPPED:], own, told)
    else:
        if missed[RECAPPED:]:
            table.note(f"Only the latest {RECAPPED} actions are shown.", "small")
        _tell_everything(table, missed[-RECAPPED:])
    if missed:
        other = Recap(action.after, action.earlier, whole=not action.whole)
        table.button("In brief" if action.whole else "Everything", other)
    else:
        table.note("Nothing has happened.")
    if start:
        table.button("Earlier", Recap(start, earlier=True, whole=action.whole))
    if not action.whole:
        offer_absence(table, active)
