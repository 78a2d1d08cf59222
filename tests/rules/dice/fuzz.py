"""Fuzzes rolling and odds with atheris. pytest doesn't run it; docs/dice.md says how to."""

import sys
from contextlib import suppress
from random import Random

import atheris

with atheris.instrument_imports(include=["rules"]):
    import rules.dice.exact.planner  # noqa: F401 - loaded here so that it is instrumented
    from rules.dice import DiceError, odds, roll
    from rules.dice.exact import work

work.MAX_WORK = 20_000  # Reaches the same code, with far more inputs a second.

# Each byte is a piece of notation: libFuzzer can't see into regular expressions to find them.
NOTATION = (
    "1 2 3 4 6 20 66 0 1000 999999999 1.5 d d6 2d4 4d6 3D dF d% k kh kl km dh dl p r rr ro ra rol "
    "rah ir ie e ! !! mi ma t tl f x + - * / // % ( ) { } [ ] , # < > <= >= = != adv dis floor( "
    "ceil( round( abs( min( max( rat ２ − ≤"
)
PIECES = [*NOTATION.split(), " "]


def check(data):
    if data[:1] == b"\0":
        text = data[1:].decode(errors="replace")
    else:
        text = "".join(PIECES[byte % len(PIECES)] for byte in data)
    try:
        result = roll(text, Random(0), bare_sides=6)
    except DiceError:
        return
    assert str(result), text
    assert result.working(60).text.endswith(result.outcome), text
    tidy = result.expression.text
    if len(tidy) <= 500:
        assert roll(tidy, Random(0)).total == result.total, text
    with suppress(DiceError):
        assert sum(odds(text, bare_sides=6).values()) == 1, text


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
