"""Times each line of a script from interaction to HTTP reply, beside a bare discord.py bot.

Both bots run in processes of their own and take turns, so both meet the same machine.
"""

import argparse
import asyncio
import os
import platform
import statistics
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from simcord import SetupError

from benchmarks.loopback import Loopback
from bot.playground.screen import look
from bot.playground.script import ScriptError, numbered_lines, on_line, parse_line
from bot.playground.stage import throwaway_settings
from bot.playground.transcript import read_script

EACH_ROUND = "# Each round"
TYPING = "..."
_WARM_UP = 10
_MAX_ROUNDS = 5000


@dataclass
class Timing:
    number: int
    line: str
    ours: list[float] = field(default_factory=list)
    bare: list[float] = field(default_factory=list)
    private: int = 0
    """Refusals are private and quick, so a count here shows a line that timed the wrong thing."""
    answer: str = ""

    def row(self) -> str:
        ours, bare = statistics.median(self.ours), statistics.median(self.bare)
        slow = statistics.quantiles(self.ours, n=100, method="inclusive")[-1]
        return (
            f"| `{self.line}` | {ours * 1000:.2f} | {slow * 1000:.2f} | {bare * 1000:.2f} "
            f"| {ours / bare:.1f}× | {self.private / len(self.ours):.0%} | {self.answer[:40]} |"
        )


async def _play(discord: Loopback, text: str) -> tuple[bool, str]:
    """Play a line. Gives whether the answer was private, and how it began."""
    discord.prepare()
    line = parse_line(text.removesuffix(TYPING))
    if text.endswith(TYPING):
        choices = (await discord.server.complete(line)).autocomplete_choices or []
        return False, f"{len(choices)} suggestions"
    response = (await discord.server.perform(line, None, {})).response
    if not response:
        return False, ""
    return response.ephemeral, look(discord.backend, response._message).text.partition("\n")[0]


async def measure(script: str, rounds: int, folder: Path) -> list[Timing]:
    set_up, marker, _ = script.partition(EACH_ROUND)
    start = set_up.count("\n") if marker else 0
    lines = list(numbered_lines(script))
    timings = [Timing(number, text) for number, text in lines if number > start]
    settings = {**os.environ, **throwaway_settings(folder / "benchmark.sqlite3")}
    ours, bare = Loopback(), Loopback()
    async with ours.hosting("totentanz", settings), bare.hosting("bare", settings):
        for number, text in lines[: len(lines) - len(timings)]:
            with on_line(number):
                await _play(ours, text)
        ours.quiet = bare.quiet = 0.002
        for round_number in range(-_WARM_UP, rounds):
            for timing in timings:
                with on_line(timing.number):
                    private, timing.answer = await _play(ours, timing.line)
                await _play(bare, "ann: /ping")
                if round_number >= 0:
                    timing.ours.append(ours.latency)
                    timing.bare.append(bare.latency)
                    timing.private += private
    return timings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("script", nargs="?", default=str(Path(__file__).with_name("everyday.txt")))
    parser.add_argument("--rounds", type=int, default=200)
    options = parser.parse_args()
    if not 2 <= options.rounds <= _MAX_ROUNDS:
        parser.error(f"--rounds must be from 2 to {_MAX_ROUNDS}")
    # Not the system's temporary folder, which may be memory, where commits cost nothing.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        try:
            script = read_script(options.script)
            timings = asyncio.run(measure(script, options.rounds, Path(folder).resolve()))
        except (ScriptError, SetupError) as error:
            sys.exit(str(error))
    machine = f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}"
    print(f"{options.rounds} rounds on {machine}. Times are in milliseconds.\n")
    print("| Line | Median | p99 | Bare median | Ratio | Private | Last answer |")
    print("|---|--:|--:|--:|--:|--:|---|")
    for timing in timings:
        print(timing.row())


if __name__ == "__main__":
    main()
