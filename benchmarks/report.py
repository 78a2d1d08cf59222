"""Figures as Markdown."""

from collections.abc import Iterable, Sequence
from statistics import quantiles


def table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    rule = ["---", *["--:"] * (len(heads) - 1)]
    lines = (f"| {' | '.join(map(str, row))} |" for row in (heads, rule, *rows))
    return f"### {title}\n\n" + "\n".join(lines) + "\n"


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f}"


def flagged(text: str, missed: bool) -> str:
    return f"**{text}**" if missed else text


def percentile(seconds: Sequence[float], which: int) -> float:
    return quantiles(seconds, n=100, method="inclusive")[which - 1]
