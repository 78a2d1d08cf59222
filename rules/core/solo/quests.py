"""Quests: offering them, their beats, their threat, and how they and the campaign end."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import timedelta

from rules.core.calendar import clock, moons
from rules.core.engine import Table
from rules.core.model import Headline, Note
from rules.core.model.episodes import Plot, parts
from rules.core.model.journal import JournalEntry
from rules.core.model.saga import Ending, Quest, Saga
from rules.core.solo import decks
from rules.core.solo.ending import epitaphs
from rules.core.solo.quiet import tucked
from rules.core.solo.words import at_finale, filled, plot_of, region_name, solo_of
from rules.core.text import written

MOST_THREAT = 6
WARNED_AT = (2, 4)
OFFERED = 2
YEAR = timedelta(365)
GRACE = timedelta(7)  # in which no new moon feeds the threat


def make_quest(table: Table, plot: Plot, region: str) -> Quest:
    return Quest(plot=plot.id, giver=decks.new_name(table, plot.sex), region=region)


def make_offers(table: Table, saga: Saga) -> None:
    """Find the work that a town has. Once enough is behind the party, only the great evil is."""
    saga.offered = []
    for _ in range(OFFERED):
        add_offer(table, saga)
    if not saga.offered:
        _face_evil(table, saga, plot_of(table, saga.evil))


def add_offer(table: Table, saga: Saga) -> Quest | None:
    solo, evil = solo_of(table), plot_of(table, saga.evil)
    past = saga.done + saga.failed
    left = solo.quests - len(past)
    regions = solo.regions(table, evil.regions[0], left)
    taken = [*past, *(quest.plot for quest in saga.offered)]
    plots = [
        plot
        for plot in table.book[solo.plots]
        if not (plot.great or plot.id in taken or set(plot.themes) & set(saga.veiled))
        and (not plot.regions or set(plot.regions) & set(regions))
    ]
    if left <= 0 or not plots:
        return None
    plot = table.dice.pick([one for one in plots if one.regions] * 2 + plots)
    region = table.dice.pick([id for id in regions if id in (plot.regions or regions)])
    saga.offered.append(make_quest(table, plot, region))
    return saga.offered[-1]


def _face_evil(table: Table, saga: Saga, evil: Plot) -> None:
    saga.quest = Quest(plot=evil.id, region=evil.regions[0], grows=saga.began + YEAR)
    saga.quest.entry = decks.write_up(table, evil.name, "quest", "The time has come.").id
    saga.skimped = False
    where = f"{evil.place}, in {region_name(table, saga.quest.region)}"
    table.note(f"There is no other work now. Every road leads to {where}.", "bold", story=True)
    if renown := len(saga.done) // 2:
        saga.edge += renown
        table.note(f"Edge +{renown}, for the quests that you have won.", "bold")


def accept(table: Table, saga: Saga, quest: Quest) -> None:
    plot = plot_of(table, quest.plot)
    saga.quest, saga.offered, saga.skimped = quest, [], False
    quest.grows = moons.next_new_moon(table.calendar.day + GRACE)
    plea = filled(table, saga, plot.text)
    table.tell(Note(f"Quest: {plot.name}", "bold", story=True, gap=True))
    table.note(plea)
    quest.entry = decks.write_up(table, plot.name, "quest", plea).id
    asked = f"A {plot.giver} of {solo_of(table).town(table)}, who gave you a quest: {plot.name}."
    decks.write_up(table, quest.giver, "person", asked)
    with table.apart() as told:
        table.run(clock.NewNight())
        table.run(clock.NewAdventure())
    # They renew Luck and powers. Their numbers are a GM's count, and mean nothing here.
    table.events += tucked([event for event in told if not isinstance(event, Headline)])


def beats(table: Table, saga: Saga) -> list[str]:
    """What happens once the party is in the quest's region. Falling off the end loses it."""
    if own := solo_of(table).beats:
        return own(saga)
    if at_finale(saga):
        return ["draw:return", "draw:temptation", "draw:finale", "lose"]
    between = ["return", *solo_of(table).interludes]
    first, past = table.dice.die(len(between)) - 1, len(saga.done) + len(saga.failed)
    return [
        *["draw:lead"] * (1 if past else 2),  # strangers must ask twice
        "days:3",
        f"draw:{':'.join(between[first:] + between[:first])}",
        "draw:reprisal",
        "draw:complication",
        "days:3",
        "draw:temptation",
        *["draw:threshold"] * (past % 2 == 0),  # every other quest
        "draw:approach",
        "draw:climax",
        "lose",
    ]


def raise_threat(table: Table, saga: Saga, by: int) -> None:
    before, saga.threat = saga.threat, min(max(saga.threat + by, 0), MOST_THREAT)
    if saga.quest:
        for level, text in zip(WARNED_AT, plot_of(table, saga.quest.plot).threats, strict=True):
            if before < level <= saga.threat:
                table.note(filled(table, saga, text), "bold")


def moons_within(table: Table, saga: Saga, days: int) -> int:
    """How many new moons would feed the threat, or doom, if so many days went by."""
    moon, count = saga.quest.grows if saga.quest else None, 0
    while moon and moon <= table.calendar.day + timedelta(days):
        moon, count = moons.next_new_moon(moon), count + 1
    return count


def follow_calendar(table: Table, saga: Saga) -> None:
    """A quest's threat grows with each new moon, and so does doom once the year is out."""
    while (quest := saga.quest) and quest.grows and quest.grows <= table.calendar.day:
        moon, quest.grows = written(quest.grows), moons.next_new_moon(quest.grows)
        if at_finale(saga):
            table.note("A new moon, and the year is out. Doom +1", "bold")
            saga.doom += 1
        else:
            table.note(f"Threat +1, for the new moon of {moon}", "bold")
            if not (saga.done or saga.failed):
                table.note("A new moon in a quest's first week adds none.", "small")
            raise_threat(table, saga, 1)


def finish(table: Table, saga: Saga, *, won: bool) -> None:
    if (quest := saga.quest) is None:
        return
    plot = plot_of(table, quest.plot)
    told = filled(table, saga, plot.won if won else plot.lost)
    if entry := table.find(JournalEntry, quest.entry):
        entry.status, entry.text = "done" if won else "failed", [*entry.text, told]
    if at_finale(saga):
        damned = won and solo_of(table).is_damned(table)
        with nullcontext() if damned else table.in_detail():  # where the last card tells it
            table.note(told, story=True)
        end(table, saga, "damnation" if damned else "victory" if won else "defeat")
        return
    title = f"Quest {'won' if won else 'lost'}: {plot.name}"
    table.lead(title, "good" if won else "bad", story=True)
    table.tell(Note(told, story=True, gap=True))
    place = filled(table, saga, "{Place}")
    decks.write_up(table, place, "place", f"In {region_name(table, quest.region)}. {told}")
    (saga.done if won else saga.failed).append(plot.id)
    saga.quest, saga.edge, saga.threat = None, 0, 0
    saga.pending += (_halved(plot.reward) if saga.skimped else plot.reward) if won else ["doom:2"]
    saga.agenda = ["draw:omen"]


def _halved(reward: Sequence[str]) -> list[str]:
    """Half of each amount. A single thing can't be halved, and is forfeit."""
    amounts = [(word, values[0]) for word, values in map(parts, reward) if values]
    return [f"{word}:{int(n) // 2}" for word, n in amounts if n.isdigit() and int(n) > 1]


def set_aside(table: Table, saga: Saga) -> None:
    """Put a quest behind the party, with neither its reward nor the doom of losing it."""
    if (quest := saga.quest) is None:
        return
    _close(table, quest.entry, "You left it to others.")
    name = plot_of(table, quest.plot).name
    table.note(f"Quest set aside: {name}. There is no reward, and no doom.", "bold", story=True)
    saga.failed.append(quest.plot)
    saga.quest, saga.edge, saga.threat, saga.agenda = None, 0, 0, []


def _close(table: Table, id: str, line: str) -> None:
    if (entry := table.find(JournalEntry, id)) and entry.status == "open":
        entry.status, entry.text = "failed", [*entry.text, line]


def end(table: Table, saga: Saga, ending: Ending) -> None:
    saga.ending, saga.screen, saga.pending, saga.agenda = ending, "end", [], []
    saga.peril, last = None, f"The end: {'left untold' if ending == 'untold' else ending}."
    table.note(last, "bold", story=True)
    evil = decks.write_up(table, plot_of(table, saga.evil).name, "quest", last)
    if evil.status == "open":
        evil.status = "done" if ending == "victory" else "failed"
    if saga.quest:
        _close(table, saga.quest.entry, last)
    with table.in_detail():  # the last card has them too; these are for the chronicle
        for heading, line in epitaphs(table):
            table.note(f"{heading}. {line}".strip(), story=True)
