"""Carrying out an outcome or a beat, one word at a time, and hinting at it beforehand."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from rules.core.engine import Table
from rules.core.engine.solo import Values
from rules.core.fight import lifecycle
from rules.core.model import Persona
from rules.core.model.episodes import QUEST_DECKS, parts
from rules.core.model.saga import Saga
from rules.core.model.sites import OUTSIDE, Site
from rules.core.refusal import Refusal
from rules.core.sites import explore, making
from rules.core.solo import decks, ledger, party, quests
from rules.core.solo.words import at_finale, filled, is_last_stretch, plot_of, region_name, solo_of
from rules.core.text import stacked, written

AMBUSH_EDGE = 5
MOST_MINIONS = 6
SITE_ROOMS = 9
_HINTS = {
    "showdown": "a fight to settle it",
    "site": "a ruin to search",
    "damned": "the end, in damnation",
    "win": "you prevail",
    "lose": "the quest is lost",
    "friend": "a friend for later",
    "enemy": "an enemy for later",
    "next": "the story goes on",
    "skimp": "half the quest's pay",
}
_DANGERS = ("threat", "doom")
_COUNTS = ("edge", *_DANGERS)
_FINDS = ("loot", "hoard")  # each says what it has found
_EARNINGS = ("xp", "ap")
_DIVERSIONS = ("next", "play", "draw", "win", "lose", "damned")
# Outcomes that take the story elsewhere, and tell of that themselves.
_TURNS = (*_DIVERSIONS, "fight", "showdown", "site")


def _amount(values: Values) -> int:
    return int(values[0]) if values else 1


def _count(table: Table, word: str, values: Values) -> tuple[str, int]:
    """Which of edge, threat and doom an outcome would move now, and how far."""
    if (saga := table.find(Saga)) is None:
        return word, _amount(values)
    if word == "threat" and is_last_stretch(table, saga):
        word = "doom"
    return word, max(_amount(values), -getattr(saga, word))


def _promise(table: Table, mark: str) -> str:
    """What a mark is good for."""
    wanted = f"marked:{mark}"
    for episode in table.book[solo_of(table).episodes]:
        if wanted in episode.when:
            return f"“{episode.name}” may follow"
        if any(wanted in way.conditions for way in episode.choices):
            return "an extra choice in a later scene"
    return ""


def hints(table: Table, outcome: Sequence[str]) -> list[str]:
    found = []
    for word, values in map(parts, outcome):
        if word in _COUNTS:
            count, by = _count(table, word, values)
            found.append(f"{count} {by:+}".replace("-", "−") if by else "")
        elif word == "win" and "showdown" in outcome:
            continue
        elif word == "mark":
            found.append(_promise(table, values[0]))
        elif word == "fight":
            found.append(f"a {'hard ' * ('hard' in values)}fight")
        elif effect := solo_of(table).outcomes.get(word):
            found.append(effect.hint(table, values))
        else:
            found.append(_HINTS.get(word, ""))
    return [stacked(*pair) for pair in Counter(filter(None, found)).items()]


def _wasted(table: Table, outcome: Sequence[str]) -> list[str]:
    """Relief from threat or doom when there is none, without which a price would seem senseless."""
    reliefs = [one for one in map(parts, outcome) if one[0] in _DANGERS and _amount(one[1]) < 0]
    moved = (_count(table, *one) for one in reliefs)
    return [f"no {count} to lift" for count, by in moved if not by]


def _days_after(saga: Saga, outcome: Sequence[str]) -> list[str]:
    """The days that the quest takes before its next scene, unless an outcome turns it aside."""
    if any(word in _DIVERSIONS for word, _ in map(parts, outcome)):
        return []
    return list(takewhile(lambda beat: beat.startswith("days:"), saga.agenda))


def price(table: Table, saga: Saga, outcome: Sequence[str]) -> str:
    """A choice's hints, with what a new moon before the next choice would add."""
    found = hints(table, outcome) + _wasted(table, outcome)
    outcome = [*outcome, *_days_after(saga, outcome)]
    ahead = list(takewhile(lambda one: one[0] not in ("win", "lose"), map(parts, outcome)))
    days = sum(max(_amount(values), 1) for word, values in ahead if word == "days")
    if days and (moons := quests.moons_within(table, saga, days)):
        found.append(f"{'doom' if at_finale(saga) else 'threat'} +{moons} for the new moon")
        own = sum(_count(table, *one)[1] for one in ahead if one[0] == "threat")
        goes_on = len(ahead) == len(outcome) and not at_finale(saga)
        if goes_on and saga.threat + own + moons >= quests.MOST_THREAT:
            found.append(f"so {_HINTS['lose']}")
    return ", ".join(found)


def rehearse(table: Table, saga: Saga) -> None:
    """Carry out all that is to come, each on a copy, which fails on what an import has garbled."""
    for quest in filter(None, [saga.quest, *saga.offered]):
        region_name(table, quest.region)
    for word in [*saga.pending, *saga.agenda]:
        copy = table.copier()()
        with suppress(Refusal):
            carry_out(copy, copy.get(Saga, ""), word)


def _is_plain(written: str) -> bool:
    return not written.startswith(_TURNS)


def settle(table: Table, saga: Saga) -> None:
    """Carry out what is pending as far as its next turn or delay, under one line that tells it."""
    plain = list(takewhile(_is_plain, saga.pending))
    if not plain:
        carry_out(table, saga, saga.pending.pop(0))
        return
    delays = [word for word in plain if word.startswith("days:")]
    now = [word for word in plain if word not in delays] + delays[:1]
    saga.pending[: len(plain)] = delays[1:]  # the clock may stop in any of them
    counted = _EARNINGS if ledger.is_open(table) else ()
    untold = [word for word in now if word not in counted and parts(word)[0] not in _FINDS]
    if changes := hints(table, untold):
        line = " · ".join(changes)
        table.note(line[0].upper() + line[1:], "bold")
    for word in now:
        carry_out(table, saga, word)


def carry_out(table: Table, saga: Saga, written: str) -> None:
    word, values = parts(written)
    match word:
        case "edge" | "threat" | "doom":
            count, by = _count(table, word, values)
            if count == "threat":
                quests.raise_threat(table, saga, by)
            else:
                setattr(saga, count, getattr(saga, count) + by)
        case "skimp":
            saga.skimped = True
        case "mark":
            saga.marks = [*dict.fromkeys([*saga.marks, values[0]])]
        case "unmark":
            saga.marks = [mark for mark in saga.marks if mark != values[0]]
        case "friend" | "enemy":
            _remember(table, saga, is_friend=word == "friend")
        case _ if effect := solo_of(table).outcomes.get(word):
            effect.apply(table, saga, values)
        case _:
            _turn_story(table, saga, word, values)


def _turn_story(table: Table, saga: Saga, word: str, values: Values) -> None:
    match word:
        case "next":
            saga.agenda.insert(0, f"play:{values[0]}")
        case "play":
            decks.bring_on(table, saga, table.book[solo_of(table).episodes][values[0]])
        case "draw":
            decks.draw(table, saga, [deck.replace("/", ":") for deck in values])
        case "win" | "lose":
            quests.finish(table, saga, won=word == "win")
        case "damned":
            quests.end(table, saga, "damnation")
        case "fight":
            strength = values[1] if values[1:] else "fair"
            _fight(table, saga, {values[0]: solo_of(table).number(table, values[0], strength)})
        case "showdown":
            _showdown(table, saga)
        case "site":
            enter_site(table, saga, making.new_site(table, kind=values[0], size=SITE_ROOMS))


def _remember(table: Table, saga: Saga, *, is_friend: bool) -> None:
    if person := saga.person:
        person.mood = "friend" if is_friend else "enemy"
        person.met = len(saga.seen)
        saga.people.append(person)
        day, where = written(table.calendar.day), solo_of(table).town(table)
        line = f"The {person.role}, near {where} on {day}. You {person.deed}."
        decks.write_up(table, person.name, "person", line)


def _fight(table: Table, saga: Saga, foes: dict[str, int]) -> None:
    saga.screen = "fight"
    fight = lifecycle.open_fight(table)
    for id, number in foes.items():
        name = table.book[solo_of(table).plots.foes][id].name
        lifecycle.add_foes(table, fight, name, number, kinds_only=True)
    with table.apart() as told:
        lifecycle.begin(table, fight)
    table.events += told


def _showdown(table: Table, saga: Saga) -> None:
    """Villains grow with the year and with threat or doom, and edge takes from that."""
    plot, solo = plot_of(table, saga.quest.plot if saga.quest else saga.evil), solo_of(table)
    saga.screen = "fight"
    fight = lifecycle.open_fight(table, "party" if saga.edge >= AMBUSH_EDGE else "")
    villain = table.game.combat.make_foe(table, table.book[plot.foes][plot.foe].name)
    villain.name = plot.villain[0].upper() + plot.villain[1:]
    lifecycle.enrol(table, fight, [villain], named=True)
    pressure = saga.doom if at_finale(saga) else saga.threat
    minions = solo.minions + pressure // 2 + len(table.company(Persona)) - party.FULL
    might = pressure + len(saga.done) + len(saga.failed) - saga.edge
    if plot.minions and minions > 0:
        name = table.book[plot.foes][plot.minions].name
        lifecycle.add_foes(table, fight, name, min(minions, MOST_MINIONS), kinds_only=True)
        fight.leader = villain.id
    with table.apart() as told:
        solo.empower(table, villain, might, plot.great)
        lifecycle.begin(table, fight)
    if saga.edge:
        ambush = ", who is caught unready" * (saga.edge >= AMBUSH_EDGE)
        table.note(f"Edge {saga.edge} weakens {plot.villain}{ambush}.")
    table.events += told


def leaving(table: Table, saga: Saga) -> list[str]:
    """The outcome of walking out of a site. The finale has no pay to halve, so it costs double."""
    costs = list(solo_of(table).leaving)
    return ["threat:2"] if "skimp" in costs and at_finale(saga) else costs


def _leaving_label(table: Table, saga: Saga) -> str:
    if "win" in saga.pending:
        return "Leave, and lose the quest"
    costs = leaving(table, saga)
    return f"Leave early: {hints(table, costs)[0]}" + ", quest pays half" * ("skimp" in costs)


def enter_site(table: Table, saga: Saga, site: Site) -> None:
    saga.screen, saga.goal, saga.leaving = "site", _farthest(site), _leaving_label(table, saga)
    with table.apart() as told:
        explore.enter(table, site)
        table.note(site_words(table, saga, 0), "bold")
    table.events += told


def site_words(table: Table, saga: Saga, which: int) -> str:
    """One of the game's lines about a site, naming what the party went in for."""
    episodes = table.book[solo_of(table).episodes]
    deck = episodes[saga.episode].deck if saga.episode else ""
    if "win" in saga.pending:
        goal = "{prize}"
    elif deck in (*QUEST_DECKS, "finale"):
        goal = "a way to reach {villain}"
    else:
        goal = "whatever was worth hiding"
    return filled(table, saga, solo_of(table).site_words[which].replace("{goal}", goal))


def _farthest(site: Site) -> int:
    """The room that takes most doors to reach, counting none that is secret or locked."""
    rooms, doors = [0], site.doors_by_room()
    for room in rooms:
        for door in (site.doors[at] for at in doors[room]):
            beyond = door.beyond(room)
            if not (door.secret or door.state == "locked" or beyond in (OUTSIDE, *rooms)):
                rooms.append(beyond)
    return rooms[-1]
