"""The one live card of a campaign with no GM: where things stand, and the party's choices."""

from collections import Counter
from collections.abc import Container

from rules.core.engine import Table
from rules.core.engine.solo import Errand
from rules.core.limits import MENU
from rules.core.model import CHARACTER, EVERYONE, Advance, Choice, Menu, Note, Persona
from rules.core.model.saga import Saga
from rules.core.model.sites import Visit
from rules.core.sites.actions import Explore
from rules.core.sites.card import tell_room
from rules.core.sites.delve import Delve
from rules.core.solo import decks, fight_card, quests, voting
from rules.core.solo.actions import Choose, ChooseGame, Join, Skip
from rules.core.solo.choices import MOST_EDGE, choices, episode_of
from rules.core.solo.ending import tell_ending
from rules.core.solo.outcomes import AMBUSH_EDGE
from rules.core.solo.quiet import without_gm
from rules.core.solo.words import (
    at_finale,
    filled,
    hurts,
    is_decisive,
    is_last_stretch,
    players,
    plot_of,
    solo_of,
)
from rules.core.text import counted, shortened

BUTTONS = 4
SERVING = "Serving it makes you stronger, and it will not always be convenient."


def draw(table: Table, saga: Saga) -> None:
    """A site's rooms have cards of their own, and a human GM needs none."""
    if not table.saga:
        return
    if saga.ending:
        tell_ending(table, saga, saga.ending)
    elif table.fight:
        fight_card.draw(table, saga, table.fight)
    elif not players(table):
        opening = saga.screen == "cause"
        table.headline("Who are you?" if opening else "Who takes up the road?", "grim")
        table.note(solo_of(table).prologue if opening else "The work is not finished.")
        offer_callings(table)
        if opening and not table.names(CHARACTER):
            table.note(f"This is {table.game.title}. I can run other games too.", "small")
            table.button("Another game", ChooseGame())
    elif saga.peril or saga.screen != "site":
        _situation(table, saga)
        offered = choices(table, saga)
        _offer(table, saga, offered)
        voting.tell_vote(table, saga)
        _standing(table, saga, any("doom" in one.hint for one in offered))


def recall_room(table: Table, restored: Container[str]) -> None:
    """Show the room again after an undo or a redo, since no live card stands for it."""
    saga, visit = table.saga, table.find(Visit, table.group)
    if visit is None or table.fight:
        return
    moved = f"{Visit.kind}:{visit.id}" in restored and table.audience is EVERYONE
    if not (saga.screen == "site" and not saga.peril if saga else moved):
        return
    copy = table.copier()()  # looking may note findings, and any change would bar a redo
    copy.silent = False
    if visit.meeting and visit.meeting.outcome:
        copy.button("Back to the room", Explore(), main=True)
    else:
        tell_room(Delve(copy, copy.get(Visit, visit.id)))
    if saga:
        fight_card.offer_at_meeting(copy, saga)
    table.events += without_gm(copy.events) if saga else copy.events


def offer_callings(table: Table) -> None:
    classes = table.book[table.game.npcs.classes]
    for id, hint in solo_of(table).callings.items():
        table.option(classes[id].name, hint)
        table.button(classes[id].name, Join(id))
    others = [one for one in classes if one.id not in solo_of(table).callings]
    table.menu("Someone else", Join(), "calling", (Choice(c.id, c.name) for c in others[:MENU]))


def offer_causes(table: Table, calling: str) -> None:
    table.headline("What do you live for?")
    table.note(SERVING)
    for cause, hint in solo_of(table).causes.items():
        table.option(cause, hint)
        table.button(cause, Join(calling, cause))


def _situation(table: Table, saga: Saga) -> None:
    if saga.peril:
        table.headline(f"Death is close to {table.get(Persona, saga.peril.who).name}", "grim")
        table.note(saga.peril.warning)
    elif saga.screen == "cause":
        table.headline(f"What does {players(table)[0].name} live for?")
        table.note(SERVING)
    elif saga.screen == "episode":
        episode = episode_of(table, saga)
        table.headline(episode.name, "grim")
        veiled = decks.is_veiled(saga, episode)
        table.note("This is veiled." if veiled else filled(table, saga, episode.text))
    else:
        table.headline(solo_of(table).town(table))
        if not saga.quest:
            table.note("There is work here, for those who aren't particular.")


def _offer(table: Table, saga: Saga, offered: list[Errand]) -> None:
    front = [one for one in offered if not one.menu][:BUTTONS]
    if saga.screen == "episode":  # whose fifth place isn't taken by Join
        front += [one for one in offered if one.personal and one not in front]
    votes = Counter(saga.votes.values())
    for one in front:
        tally = f" · {counted(votes[one.key], 'vote')}" if votes[one.key] else ""
        if one.hint or tally:
            table.option(
                one.label, f"{one.hint}{tally}", gap=saga.screen == "episode" or one is front[0]
            )
        table.button(one.label, Choose(saga.step, one.key), main=one.key == "go")
    rest = [
        Choice(Choose(saga.step, one.key).code(), one.label, shortened(one.hint, 100))
        for one in offered
        if one not in front
    ]
    if any(one.personal for one in offered):
        rest.insert(0, Choice(Advance().code(), "Choose my own gains", "In place of the suggested"))
    screen = "" if saga.peril else saga.screen
    join = "My sheet" if table.in_dm else "Join, or my sheet"
    if screen == "episode":
        rest.append(Choice(Join().code(), join))
        rest.append(Choice(Skip(saga.step).code(), "Skip this episode", _skipping(saga)))
        rest += [
            Choice(Skip(saga.step, theme).code(), f"Veil: {theme}", "For the rest of the campaign")
            for theme in episode_of(table, saga).themes
            if theme not in saga.veiled
        ]
    if rest:
        label = "Elsewhere in town" if screen == "town" else "Something else"
        table.tell(Menu(label, "", "", rest[:MENU]))
    if screen == "town":
        table.button(join, Join())


def _skipping(saga: Saga) -> str:
    if not is_decisive(saga):
        return "Any player may. Nothing is gained or lost"
    if at_finale(saga):
        return "Closes the campaign, with its end untold"
    return "Sets the quest aside, with no reward and no doom"


def _to_go(saga: Saga) -> list[str]:
    """How near the quest's end is. A deck may have nothing to give, and a choice may add more."""
    if saga.screen != "episode" or saga.agenda[-1:] != ["lose"]:
        return []
    left = sum(beat.startswith(("draw", "play", "rooms")) for beat in saga.agenda)
    return [f"about {counted(left, 'scene')} to go" if left else "the last scene"]


def _edge(saga: Saga) -> str:
    """Edge, with what it is worth when it is put to use and is more than a check can take."""
    if (edge := saga.edge) <= MOST_EDGE or not is_decisive(saga):
        return f"edge {edge}"
    ambush = ", ambushed" * (edge >= AMBUSH_EDGE)
    return f"edge {edge} (only {MOST_EDGE} aid the last check; villain weakened{ambush})"


def _race(table: Table, saga: Saga, doom_at_stake: bool) -> str:
    counts = [*_to_go(saga), _edge(saga)] if saga.quest or saga.edge else []
    if (saga.quest or saga.threat) and not is_last_stretch(table, saga):
        counts.append(f"threat {saga.threat} (lost at {quests.MOST_THREAT})")
    if doom_at_stake or at_finale(saga) or (saga.doom and saga.screen == "town"):
        counts.append(f"doom {saga.doom} (strengthens {plot_of(table, saga.evil).villain})")
    quest = f"{plot_of(table, saga.quest.plot).name}: " if saga.quest else ""
    line = quest + ", ".join(counts)
    return line[:1].upper() + line[1:]


def _standing(table: Table, saga: Saga, doom_at_stake: bool) -> None:
    if saga.screen == "cause":
        return
    health = hurts(table, table.party(Persona))
    lines = [_race(table, saga, doom_at_stake), health, solo_of(table).status(table)]
    for at, line in enumerate(filter(None, lines)):
        table.tell(Note(line, "small", gap=not at))
