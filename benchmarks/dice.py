"""Times `str(roll(...))` beside d20 1.1.2, and the odds' work limit against the clock.

d20 overwrites lark, so `make bench-dice` runs this in an environment of its own.
"""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from random import Random

import d20

from rules.dice import DiceError, odds, roll

WANTED = 3.0
SHAPES = (
    "7",
    "1d20",
    "3d6",
    "1d20+5",
    "2d20kh1+5",
    "4d6kh3",
    "3d6<=10",
    "2d6ro<3",
    "4d6rr<4",
    "3d6ra6",
    "1d6e6",
    "1d6/2",
    "3d6e6",
    "4d6mi2",
    "(1d6, 1d8, 1d10)kh2",
    "2d6[rot]+1d4[iron]+3",
    "(1d8+2)*3/2",
    "100d6",
    "100d6kh50",
    "900d6",
)
ODDS = ("3d6", "4d6kh3", "4d6!kh3", "100d6", "100d6kh50", "100d20", "1000d6", "50d20!kh25")
ROUNDS = 9

_rng = Random(1)
_serial = count()


def ours(text: str) -> str:
    return str(roll(text, _rng))


def theirs(text: str) -> str:
    return str(d20.roll(text))


def microseconds(function: Callable[[str], object], texts: Sequence[str]) -> float:
    start = time.process_time()
    for text in texts:
        function(text)
    return (time.process_time() - start) / len(texts) * 1e6


def race(shape: str, fresh: bool) -> tuple[float, float]:
    """The best round of each, taken in turn. A new constant gets past both parsers' caches."""
    calls = 400 if len(ours(shape)) < 100 else 30
    rounds = []
    for _ in range(ROUNDS):
        texts = [f"{shape}+{next(_serial)}" if fresh else shape for _ in range(calls)]
        rounds.append((microseconds(ours, texts), microseconds(theirs, texts)))
    mine, peer = zip(*rounds, strict=True)
    return min(mine), min(peer)


def odds_or_refusal(text: str) -> bool:
    with suppress(DiceError):
        return bool(odds(text))
    return False


def main() -> int:
    print("| Expression | Repeated, µs | d20 | Ratio | Never seen, µs | d20 | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    ratios = []
    for shape in SHAPES:
        cells = ""
        for fresh in (False, True):
            mine, peer = race(shape, fresh)
            ratios.append(peer / mine)
            cells += f" {mine:.1f} | {peer:.0f} | {peer / mine:.1f}× |"
        print(f"| `{shape}` |{cells}")

    print("\n| Dice | ns per die, `Nd6` | `Nd6!kh3` |\n|--:|--:|--:|")
    for dice in (10, 100, 1000):
        times = [
            min(microseconds(ours, [text] * 50) for _ in range(ROUNDS)) * 1000 / dice
            for text in (f"{dice}d6", f"{dice}d6!kh3")
        ]
        print(f"| {dice} | {times[0]:.0f} | {times[1]:.0f} |")

    print("\n| Odds of | ms | |\n|---|--:|---|")
    for text in ODDS:
        note = "" if odds_or_refusal(text) else "refused"
        print(f"| `{text}` | {microseconds(odds_or_refusal, [text]) / 1000:.1f} | {note} |")

    print(f"\nSmallest ratio {min(ratios):.1f}×; wanted {WANTED:.0f}×.")
    return min(ratios) < WANTED


if __name__ == "__main__":
    sys.exit(main())
