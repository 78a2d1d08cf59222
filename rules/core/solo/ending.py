"""The last card of a campaign with no GM: how it ended, and the last word on each character."""

from rules.core.engine import Table
from rules.core.model import CHARACTER, Persona
from rules.core.model.saga import Ending, Quest, Saga
from rules.core.solo.actions import ChooseGame, PlayAgain, ReadStory
from rules.core.solo.words import filled, plot_of, solo_of
from rules.core.text import counted, listed, written

TITLES: dict[Ending, str] = {
    "victory": "Victory over {evil}",
    "damnation": "Damnation",
    "death": "Death takes the whole party",
    "defeat": "Defeat: {evil} prevails",
    "untold": "The end is left untold",
}
REMEMBERED = 5  # in full on the card, so that it fits a phone. The chronicle has everyone


def epitaphs(table: Table) -> list[tuple[str, str]]:
    """A heading and a line for each, the players' own first. No saying is used twice."""
    everyone = [one for one in table.all(Persona, CHARACTER) if one.standing in ("active", "dead")]
    everyone.sort(key=lambda one: (not one.owner, one.standing == "dead"))
    said: set[str] = set()
    lines = []
    for one in everyone:
        calling, facts, sayings = solo_of(table).epitaph(table, one)
        said.add(saying := next((words for words in sayings if words not in said), ""))
        lines.append((f"{one.name}, {calling}", f"{facts} {saying}".strip()))
    return lines


def tell_ending(table: Table, saga: Saga, ending: Ending) -> None:
    evil = plot_of(table, saga.evil)
    table.headline(filled(table, saga, TITLES[ending]), "good" if ending == "victory" else "grim")
    if ending == "damnation":
        table.note("Hell has lost nothing by this year's work. It has you.")
    elif ending != "untold":
        told = evil.won if ending == "victory" else evil.lost
        table.note(filled(table, saga, told, quest=Quest(plot=saga.evil)))
    lives = epitaphs(table)
    for heading, line in lives[:REMEMBERED]:
        table.note(heading, "bold")
        if line:
            table.note(line)
    if others := lives[REMEMBERED:]:
        table.note(f"Also remembered: {'; '.join(heading for heading, _ in others)}.")
    if taken := len(saga.done) + len(saga.failed):
        won = listed(plot_of(table, id).name for id in saga.done)
        tally = f"Won {len(saga.done)} of {counted(taken, 'quest')} on the way"
        table.note(f"{tally}: {won}." if won else f"{tally}.", "small")
    table.note(f"It ended on {written(table.calendar.day)}.", "small")
    table.button("Play again", PlayAgain(), main=True)
    table.button("Another game", ChooseGame())
    table.button("Chronicle", ReadStory())
