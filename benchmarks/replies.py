"""The parts of the benchmark that time one reply at a time."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.latency import Script, Timing, call_of, command_names, measure, registered
from benchmarks.report import flagged, milliseconds, table
from benchmarks.rig import Rig
from bot.playground.script import ScriptError, parse_line

SMALL, LARGE, LONG_LOG = 6, 60, 100_000
COMMAND_TARGET, TYPING_TARGET = 4, 3


def uncovered(script: Script, rig: Rig) -> set[str]:
    """Commands that the bot registered and the script never times."""
    calls = (call_of(line, registered(rig)) for line in script.timed)
    return set(command_names(registered(rig))) - {call.name for call in calls if call}


def _label(timing: Timing) -> str:
    line = parse_line(timing.line)
    text = f"/{line.command}" if line.command else line.text.partition(":")[2].strip()
    return f"`{text if len(text) <= 48 else text[:47] + '…'}`".replace("|", r"\|")


def _reply(timing: Timing, target: float = COMMAND_TARGET) -> Iterator[str]:
    yield milliseconds(timing.median())
    yield flagged(f"{timing.ratio:.1f}×", round(timing.ratio, 1) > target)


def _typing(timing: Timing) -> str:
    slowest = max((typed.ratio for typed in timing.suggestions.values()), default=0)
    return flagged(f"{slowest:.1f}×", round(slowest, 1) > TYPING_TARGET) if slowest else ""


def _database(timing: Timing) -> str:
    return f"{timing.median('commits'):.0f} / {timing.median('reads'):.0f}"


def _bare(*timings: Timing) -> str:
    seconds = median(seconds for timing in timings for seconds in timing.bare)
    return f"\nThe bare reply took {milliseconds(seconds)} ms.\n"


async def _small_and_large(
    title: str, name: str, folder: Path, rounds: int, *, complete: bool = False
) -> str:
    script = Script.named(name)
    ours = Rig("totentanz", folder)
    async with Rig("bare", folder).running() as bare:
        small = await measure(script.with_characters(SMALL), ours, bare, rounds)
        if complete and (missing := uncovered(script, ours)):
            raise ScriptError(f"Add these to scripts/{name}.txt: {', '.join(sorted(missing))}")
        ours = Rig("totentanz", folder)
        large = await measure(script.with_characters(LARGE), ours, bare, rounds, log=LONG_LOG)
    heads = ["Line", "Small, ms", "Ratio", "Typing", "Large, ms", "Ratio", "Typing"]
    rows = (
        [_label(a), *_reply(a), _typing(a), *_reply(b), _typing(b), _database(a)]
        for a, b in zip(small, large, strict=True)
    )
    return table(title, [*heads, "Commits / reads"], rows) + _bare(*small, *large)


async def commands(folder: Path, rounds: int) -> str:
    return await _small_and_large("Black Death", "black-death", folder, rounds, complete=True)


async def games(folder: Path, rounds: int) -> str:
    microlite = await _small_and_large("Microlite20", "microlite", folder, rounds)
    return f"{microlite}\n{await _small_and_large('The OSR game', 'osr', folder, rounds)}"


async def alone(title: str, script: Script, folder: Path, rounds: int) -> str:
    async with Rig("bare", folder).running() as bare:
        timings = await measure(script, Rig("totentanz", folder), bare, rounds)
    rows = (
        [_label(timing), milliseconds(timing.median()), f"{timing.ratio:.1f}×", _typing(timing)]
        for timing in timings
    )
    return table(title, ["Line", "ms", "Ratio", "Typing"], rows) + _bare(*timings)


async def fights(folder: Path, rounds: int) -> str:
    script = Script.named("fights").with_characters(SMALL)
    return await alone("Fights of 30, 300 and 500", script, folder, rounds)


async def limits(folder: Path, rounds: int) -> str:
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
    return table("At the stated limits", heads, rows)
