"""The parts of the benchmark that time one reply at a time."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.latency import Script, Timing, call_of, command_names, measure, registered
from benchmarks.report import Report, flagged, milliseconds, table
from benchmarks.rig import Rig
from bot.playground.script import ScriptError, parse_line

SMALL, LARGE, LONG_LOG = 6, 60, 100_000
ROLL_TARGET, TARGET, PARTY_TARGET = 3.5, 4.5, 6
# The summary's rows, and the lines that they time.
HEADLINES = {
    "`/roll`": "ann: /roll dice:3d6+2",
    "`/check`": "ann: /check what:Hear Noise",
    "Pressing Attack": "ann: [Attack]",
    "Pressing End turn": "ann: [End turn]",
    "A mob of nine": "gm: [Roll their attacks]",
    "A day": "gm: /gm time pass days:1",
    "A move in a site, before its map": "ann: [North]",
    "Opening a journal entry": "ann: [Open an entry > The lost bell]",
    "Opening a story in `/play`": "gm in #alone: [Money]",
    "Going on to its next episode": "gm in #alone: [Skip this episode]",
}


def uncovered(script: Script, rig: Rig) -> set[str]:
    """Commands that the bot registered and the script never times."""
    calls = (call_of(line, registered(rig)) for line in script.timed)
    return set(command_names(registered(rig))) - {call.name for call in calls if call}


def _label(timing: Timing) -> str:
    line = parse_line(timing.line)
    text = f"/{line.command}" if line.command else line.text.partition(":")[2].strip()
    return f"`{text if len(text) <= 48 else text[:47] + '…'}`".replace("|", r"\|")


def _ratio(ratio: float, target: float) -> str:
    return flagged(f"{ratio:.1f}×", round(ratio, 1) > target)


def _reply(timing: Timing, target: float) -> str:
    if " /roll " in timing.line or " /check " in timing.line:
        target = ROLL_TARGET if target == TARGET else target
    return _ratio(timing.ratio, target if timing.everyday else math.inf)


def _typing(timings: Sequence[Timing], target: float = TARGET) -> str:
    ratios = [typed.ratio for timing in timings for typed in timing.suggestions.values()]
    return _ratio(max(ratios), target) if ratios else ""


def _database(timing: Timing) -> str:
    return f"{timing.median('commits'):.0f} / {timing.median('reads'):.0f}"


def _bare(*timings: Timing) -> str:
    seconds = median(seconds for timing in timings for seconds in timing.bare)
    return f"\nThe bare reply took {milliseconds(seconds)} ms.\n"


class Size(NamedTuple):
    """A script's timings in a campaign of one size."""

    name: str
    target: float
    timings: list[Timing]

    @property
    def everyday(self) -> list[float]:
        return [timing.ratio for timing in self.timings if timing.everyday]

    def reply(self, line: str) -> str:
        return _reply(next(timing for timing in self.timings if timing.line == line), self.target)

    def within_target(self) -> str:
        met = sum(round(ratio, 1) <= self.target for ratio in self.everyday)
        return flagged(f"{met} of {len(self.everyday)}", met < len(self.everyday))


def _side_by_side(title: str, sizes: Sequence[Size]) -> str:
    heads = [head for size in sizes for head in (f"{size.name}, ms", "Ratio", "Typing")]
    rows = []
    for same in zip(*(size.timings for size in sizes), strict=True):
        rows.append(row := [_label(same[0])])
        for timing, (_, target, _) in zip(same, sizes, strict=True):
            row += milliseconds(timing.median()), _reply(timing, target), _typing([timing], target)
        row.append(_database(same[0]))
    timings = (timing for size in sizes for timing in size.timings)
    return table(title, ["Line", *heads, "Commits / reads"], rows) + _bare(*timings)


async def commands(folder: Path, rounds: int) -> Report:
    script, ours = Script.named("black-death"), Rig("totentanz", folder)
    usual = script.with_characters(SMALL)
    async with Rig("bare", folder).running() as bare:
        small = await measure(usual, ours, bare, rounds)
        if missing := uncovered(script, ours):
            raise ScriptError(f"Add these to scripts/black-death.txt: {', '.join(sorted(missing))}")
        ours = Rig("totentanz", folder)
        tenfold = await measure(usual.ten_times(folder), ours, bare, rounds, log=LONG_LOG)
        party = await measure(script.with_characters(LARGE), Rig("totentanz", folder), bare, rounds)
    sizes = (
        Size("Small", TARGET, small),
        Size("Ten times", TARGET, tenfold),
        Size("Party of 60", PARTY_TARGET, party),
    )
    rows = [[label, *(size.reply(line) for size in sizes)] for label, line in HEADLINES.items()]
    overall: dict[str, Callable[[Size], str]] = {
        "The median everyday line": lambda size: _ratio(median(size.everyday), size.target),
        "Everyday lines within the target": Size.within_target,
        "The slowest autocomplete": lambda size: _typing(size.timings, size.target),
    }
    rows += ([label, *map(figure, sizes)] for label, figure in overall.items())
    pong = ["The bare reply", "", f"{milliseconds(median(small[0].bare))} ms"]
    return Report(_side_by_side("Black Death", sizes), rows, [pong])


async def games(folder: Path, rounds: int) -> Report:
    texts, rows = [], []
    async with Rig("bare", folder).running() as bare:
        for name, title in (("microlite", "Microlite20"), ("osr", "The OSR game")):
            sizes = []
            for party, target in ((SMALL, TARGET), (LARGE, PARTY_TARGET)):
                script = Script.named(name).with_characters(party)
                timings = await measure(script, Rig("totentanz", folder), bare, rounds)
                sizes.append(Size(f"Party of {party}", target, timings))
            texts.append(_side_by_side(title, sizes))
            small, large = (_ratio(max(size.everyday), size.target) for size in sizes)
            rows.append([f"{title}: the slowest of check, attack and cast", small, "", large])
    return Report("\n".join(texts), rows)


async def alone(title: str, script: Script, folder: Path, rounds: int) -> Report:
    async with Rig("bare", folder).running() as bare:
        timings = await measure(script, Rig("totentanz", folder), bare, rounds)
    rows = (
        [
            _label(timing),
            milliseconds(timing.median()),
            f"{timing.ratio:.1f}×",
            _typing([timing]),
            milliseconds(timing.median("cpu")),
        ]
        for timing in timings
    )
    return Report(
        table(title, ["Line", "ms", "Ratio", "Typing", "CPU, ms"], rows) + _bare(*timings)
    )


async def fights(folder: Path, rounds: int) -> Report:
    script = Script.named("fights").with_characters(SMALL)
    return await alone("Fights of 30, 300 and 500", script, folder, rounds)


async def limits(folder: Path, rounds: int) -> Report:
    """Ten times the characters and items should cost ten times as much at most."""
    columns = []
    async with Rig("bare", folder).running() as bare:
        for characters, items in ((20, 48), (200, 480)):
            script = Script.named("limits").with_characters(characters)
            script.set_up.append(f"gm: /gm loot what:Rapier count:{items} who:Greta")
            ours = Rig("totentanz", folder)
            columns.append(await measure(script, ours, bare, rounds, typing=False))
    rows = (
        [_label(a), *(milliseconds(t.median()) for t in (a, b)), f"{b.median() / a.median():.1f}×"]
        for a, b in zip(*columns, strict=True)
    )
    heads = ["Line", "20 characters, 50 items, ms", "200 and 500, ms", "Growth"]
    return Report(table("At the stated limits", heads, rows))
