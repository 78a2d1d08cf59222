"""What the party may do now, on each kind of card, and what each choice sets going."""

from functools import partial

from rules.core.engine import Table
from rules.core.engine.solo import Attempt, Errand
from rules.core.model import Persona
from rules.core.model.episodes import Episode, Way
from rules.core.model.saga import Quest, Saga
from rules.core.solo import decks, market, outcomes, party, peril, quests
from rules.core.solo.words import (
    at_finale,
    filled,
    holds,
    is_decisive,
    players,
    plot_of,
    region_name,
    solo_of,
)
from rules.core.text import listed, percent

MOST_EDGE = 3  # that counts toward a check


def episode_of(table: Table, saga: Saga) -> Episode:
    return table.book[solo_of(table).episodes][saga.episode]


def choices(table: Table, saga: Saga) -> list[Errand]:
    if saga.peril:
        return list(peril.remedies(table, saga, saga.peril))
    match saga.screen:
        case "cause":
            causes = solo_of(table).causes.items()
            return [
                Errand(name, name, hint, partial(_swear, table, saga, name))
                for name, hint in causes
            ]
        case "episode":
            return [*_ways(table, saga), *solo_of(table).growth(table)]
        case "site":
            return list(solo_of(table).growth(table))
        case "town":
            return [
                *_work(table, saga),
                *solo_of(table).errands(table, saga),
                *market.favours(table, saga),
            ]
    return []


def _ways(table: Table, saga: Saga) -> list[Errand]:
    """A party that can afford only one way is shown that it may also walk on."""
    written = enumerate(episode_of(table, saga).choices)
    ways = [_way(table, saga, at, way) for at, way in written if holds(table, saga, way.conditions)]
    if len(ways) > 1 or is_decisive(saga):
        return ways
    walk_on = partial(_walk_on, table, saga)
    hint = outcomes.price(table, saga, []) or "nothing changes"
    return [*ways, Errand("pass", "Walk on", hint, walk_on)]


def _walk_on(table: Table, saga: Saga) -> None:
    table.headline(f"{episode_of(table, saga).name}: you walk on")
    saga.screen = ""


def _swear(table: Table, saga: Saga, cause: str) -> None:
    solo_of(table).swear(table, players(table)[0], cause)
    open_story(table, saga)
    decks.draw(table, saga, ["opening"])


def open_story(table: Table, saga: Saga) -> None:
    """The opening's last step: companions, the great evil, and a first quest."""
    solo, evil = solo_of(table), plot_of(table, saga.evil)
    table.headline(evil.name, "grim", story=True)
    dread = filled(table, saga, evil.text)
    table.note(dread, story=True)
    decks.write_up(table, evil.name, "quest", dread)
    table.note(f"At the root of it is {evil.villain}, who is beyond you yet.")
    with table.in_detail():
        party.fill(table)
    if others := [one.name for one in table.party(Persona) if not one.owner]:
        pooled = table.game.npcs.coins.show(solo.funds(table))
        table.note(f"With you: {listed(others)}. Your purses together hold {pooled}.")
    region = table.dice.pick(solo.regions(table, evil.regions[0], solo.quests))
    lesser = [plot for plot in table.book[solo.plots] if not plot.great]
    plots = [plot for plot in lesser if not plot.regions or region in plot.regions]
    quests.accept(table, saga, quests.make_quest(table, table.dice.pick(plots), region))
    table.note(f"{solo.primer} /rules topic:edge explains edge, threat and doom.", "small")
    saga.screen, saga.visited = "town", ["town"]


def _failure(saga: Saga, way: Way) -> list[str]:
    """A stroke that fails at the last throws away the edge that it was staked on."""
    staked = is_decisive(saga) and saga.edge and "showdown" in way.fail_do
    return [f"edge:{-min(saga.edge, MOST_EDGE)}"] * bool(staked) + list(way.fail_do)


def _attempt(table: Table, saga: Saga, way: Way) -> Attempt | None:
    edge = min(saga.edge, MOST_EDGE) if is_decisive(saga) else 0
    return solo_of(table).attempt(table, way.check, edge) if way.check else None


def _way(table: Table, saga: Saga, at: int, way: Way) -> Errand:
    attempt, gains = _attempt(table, saga, way), outcomes.price(table, saga, way.do)
    label, hint = way.label, gains
    if attempt:
        label += f" ({percent(attempt.chance)})"
        losses = outcomes.price(table, saga, _failure(saga, way))
        hint = f"{attempt.who.name}'s {attempt.what}."
        hint += f" Success: {gains}." * bool(gains) + f" Failure: {losses}." * bool(losses)
    return Errand(str(at), label, hint, partial(take_way, table, saga, way))


def take_way(table: Table, saga: Saga, way: Way) -> None:
    episode, attempt = episode_of(table, saga), _attempt(table, saga, way)
    veiled = decks.is_veiled(saga, episode)
    saga.actor = attempt.who.id if attempt else ""
    table.headline(f"{episode.name}: {way.label[0].lower()}{way.label[1:]}", story=True)
    if not veiled:  # for the chronicle, since the card that asked is gone
        with table.in_detail():
            table.note(filled(table, saga, episode.text), "small", story=True)
    passed = attempt.roll() if attempt else True
    if not veiled:
        actor = attempt.who.name if attempt else ""
        table.note(filled(table, saga, way.text if passed else way.fail, actor), story=True)
    outcome = way.do if passed else _failure(saga, way)
    if saga.person and way.deed:
        saga.person.deed = way.deed
    saga.screen, saga.pending = "", list(outcome)


def _work(table: Table, saga: Saga) -> list[Errand]:
    if quest := saga.quest:
        label = f"Set out for {plot_of(table, quest.plot).place}"[:60]
        hint = solo_of(table).journey(table, quest.region)
        return [Errand("go", label, hint, partial(_set_out, table, saga, quest))]
    return [_offer(table, saga, at, quest) for at, quest in enumerate(saga.offered)]


def _offer(table: Table, saga: Saga, at: int, quest: Quest) -> Errand:
    plot = plot_of(table, quest.plot)
    pay = ", ".join(outcomes.hints(table, plot.reward))
    rumour = filled(table, saga, plot.rumour, quest=quest)
    hint = f"{rumour} ({region_name(table, quest.region)}; {pay})"
    return Errand(f"quest{at}", plot.name, hint, partial(quests.accept, table, saga, quest))


def _set_out(table: Table, saga: Saga, quest: Quest) -> None:
    table.headline(f"The road to {plot_of(table, quest.plot).place}")
    met = solo_of(table).march(table, quest.region, not at_finale(saga))
    saga.screen, saga.visited = "", []
    saga.agenda = [f"draw:{deck.replace(':', '/')}" for deck in met]
    if table.game.npcs.region(table) == quest.region and table.party(Persona):
        saga.agenda += quests.beats(table, saga)
