"""The parts of the benchmark that have many campaigns at once."""

import asyncio
import time
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import stock
from benchmarks.crowd import Recording
from benchmarks.latency import Script
from benchmarks.replies import SMALL
from benchmarks.report import Report, flagged, milliseconds, table
from benchmarks.rig import PING, Rig
from bot.playground.script import ScriptError

CHECK = "ann: /check what:Hear Noise"
EVERYDAY = (CHECK, "ann: /roll dice:3d6+2", "bob: /check what:Courage")
FIGHT = (
    "gm: /gm fight start foe:Wolf count:3 ambush:party sides:true",
    "gm: /gm edit who:Wolf 1 field:CON value:99",
    "gm: /gm fight next",
    "gm: /gm fight order first:Greta",
)
ROUND = ("ann: /attack target:Wolf 1", "gm: /gm fight next", "gm: /gm fight next")
MAP = "ann: /travel to:Holstein"
BUSY, ACTIVE, STORED, COMMANDS = 200, 1000, 10_000, 30_000
SHARE, IDLE_MB, ACTIVE_MB = 0.5, 110, 200  # targets


def channel_ids(count: int) -> range:
    return range(10**15, 10**15 + count)


async def _stocked(
    folder: Path, copies: int, lines: Sequence[str], *set_up: str
) -> tuple[Rig, list[Recording]]:
    """A stopped bot with copies of a small campaign, and a recording of each line."""
    rig = Rig("totentanz", folder)
    recordings = []
    async with rig.running():
        await rig.set_up(*Script.named("black-death").with_characters(SMALL).set_up, *set_up)
        await rig.keep()
        for line in lines:
            await rig.set_up(line)
            recordings.append(rig.discord.recording)
        await rig.restore()
    await stock.copy_campaign(rig.database, rig.table, channel_ids(copies))
    return rig, recordings


async def _flood(
    rig: Rig, recordings: Sequence[Recording], channels: Sequence[int], each: int
) -> list[float]:
    """BUSY tables play at once, each sending its next command as soon as it has a reply."""

    async def play(mine: Sequence[int]) -> list[float]:
        turns = zip(range(each), cycle(recordings))
        return [await rig.discord.replay(turn, at) for _, turn in turns for at in mine]

    rig.discord.private = 0
    waits = await asyncio.gather(*(play(channels[start::BUSY]) for start in range(BUSY)))
    if rig.discord.private:
        raise ScriptError(f"{rig.discord.private} commands were refused or deferred under load.")
    return [wait for table_waits in waits for wait in table_waits]


class Rate(NamedTuple):
    commands: float  # a second
    requests: float  # to Discord, a second
    cpu: float  # the bot's processor time for each command
    to_a_commit: float


async def _rate(rig: Rig, recordings: Sequence[Recording]) -> Rate:
    began, rig.discord.requests = time.perf_counter(), 0
    played = len(await _flood(rig, recordings, channel_ids(BUSY), 6))
    spent = await rig.settle()
    seconds = time.perf_counter() - began
    sent, commits = rig.discord.requests, spent.get("commits", 1)
    return Rate(played / seconds, sent / seconds, spent["cpu"] / played, played / commits)


async def throughput(folder: Path, rounds: int) -> Report:
    rows, targets = [], []
    async with Rig("bare", folder).running() as bare:
        ping = [(await bare.play(PING)).recording]
        bare.discord.replaying = True
        for label, lines, set_up in (("Checks", EVERYDAY, ()), ("Fight turns", ROUND, FIGHT)):
            ours, recordings = await _stocked(folder, BUSY, lines, *set_up)
            async with ours.running():
                ours.discord.replaying = True
                await _rate(ours, recordings)  # reads the campaigns into memory
                turns = [(await _rate(ours, recordings), await _rate(bare, ping)) for _ in range(5)]
            own, least = (
                Rate(*map(median, zip(*r, strict=True))) for r in zip(*turns, strict=True)
            )
            share = median(a.requests / b.requests for a, b in turns)
            shown = flagged(f"{share:.2f}", round(share, 2) < SHARE)
            rates = (f"{rate:,.0f}" for rate in (own.commands, own.requests, least.requests))
            cpu = map(milliseconds, (own.cpu, least.cpu))
            rows.append([label, *rates, shown, *cpu, f"{own.to_a_commit:.0f}"])
            targets.append([f"{label}: share of the bare bot's requests a second", SHARE, shown])
    heads = ["Commands", "A second", "Requests", "Bare", "Share", "CPU, ms", "Bare", "To a commit"]
    return Report(table(f"Throughput with {BUSY} busy campaigns", heads, rows), (), targets)


async def _until_settled(rig: Rig, line: str) -> float:
    """A map comes after its card, so the first reply's time would leave it out."""
    began = time.perf_counter()
    await rig.play(line)
    return time.perf_counter() - began


async def maps(folder: Path, rounds: int) -> Report:
    rig, _ = await _stocked(folder, 0, [])
    async with rig.running():
        await rig.play(CHECK)
        await asyncio.sleep(1)  # the time that it takes to type the next command
        first, *later = [await _until_settled(rig, MAP) for _ in range(rounds + 1)]
    figures = {"The first since start-up": first, "Later ones, median": median(later)}
    rows = ([label, flagged(milliseconds(s), s >= 0.15)] for label, s in figures.items())
    heads = [f"`{MAP.partition(' ')[2]}`", "Planned, drawn and sent, ms"]
    return Report(table("The map", heads, rows))


async def scale(folder: Path, rounds: int) -> Report:
    """Start-up, the scheduler and memory, against the number of campaigns."""
    one, _ = await _stocked(folder, 0, [])
    many, recordings = await _stocked(folder, STORED, EVERYDAY)
    rows = []
    for label, rig in {"Bare": Rig("bare", folder), "1": one, f"{STORED:,}": many}.items():
        async with rig.running():
            pulse = milliseconds(await rig.order("pulse", 200)) if rig.name != "bare" else ""
            idle = await rig.megabytes()
        rows.append([label, f"{rig.start_up:.2f}", pulse, flagged(f"{idle:.0f}", idle > IDLE_MB)])
    heads = ["Campaigns stored", "Start-up, s", "Scheduler's pulse, ms", "Idle memory, MB"]

    steps, played = [], 0
    async with many.running():
        many.discord.replaying = True
        while played < COMMANDS:
            played += len(
                await _flood(many, recordings, channel_ids(ACTIVE), COMMANDS // ACTIVE // 3)
            )
            await many.settle()
            steps.append(
                [f"{played:,}", flagged(f"{(mb := await many.megabytes()):.0f}", mb > ACTIVE_MB)]
            )
    title = f"Memory with {STORED:,} campaigns stored and {ACTIVE:,} active"
    idling = table("Start-up and idling", heads, rows)
    targets = (
        ["Idle memory, MB", IDLE_MB, rows[-1][-1]],
        [f"With {ACTIVE:,} campaigns active, MB", ACTIVE_MB, steps[-1][-1]],
    )
    return Report(
        f"{idling}\n{table(title, ['Commands played', 'Memory, MB'], steps)}", (), targets
    )
