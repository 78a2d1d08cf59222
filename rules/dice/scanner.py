"""A cursor over what was typed, which reads any case, width or typography as the tidy form."""

import re
import string
from typing import NoReturn

from rules.dice.limits import MAX_DIGITS, DiceError

# One character for one, so that a position in the tidy text is also one in the typed text.
_TIDY = {
    **{code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)},  # Full width.
    **{zero + digit: str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)},
    **{ord(letter): letter.lower() for letter in string.ascii_uppercase},
    **dict.fromkeys(map(ord, "−‐‑‒–—―﹣➖"), "-"),
    **dict.fromkeys(map(ord, "×✕✖⨯·⋅∙∗"), "*"),
    **dict.fromkeys(map(ord, "÷∕⁄➗"), "/"),
    **dict.fromkeys(map(ord, "﹢➕"), "+"),
    **dict.fromkeys(map(ord, "⩽≦"), "≤"),
    **dict.fromkeys(map(ord, "⩾≧"), "≥"),
    **dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"), " "),
    ord("’"): "'",
}
_SIGNS = {"<=": "≤", "=<": "≤", ">=": "≥", "=>": "≥", "==": "=", "!=": "≠", "<>": "≠"}

SIGN = r"(?:[<>=]\s*=|=\s*[<>]|!=|<>|[<>=≤≥≠])"
LETTER = r"[^\W\d_]"
TIMES = r"x(?=\s*(?:[-+({.0-9]|d\s*[0-9%f]|[a-z]+\s*\(|$))"
# Notation ends where a word would, so that `dodge` and `d'Artagnan` stay labels.
WORD_END = rf"(?:(?!{LETTER}|')|(?={TIMES}|(?:adv|dis)\b))"


def tidy_sign(sign: str) -> str:
    sign = "".join(sign.split())
    return _SIGNS.get(sign, sign)


def plain(text: str) -> str:
    """A label or tag on one line, without control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", text).split())


class Scanner:
    __slots__ = ("position", "text", "typed")

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = (typed.lower() if typed.isascii() else typed.translate(_TIDY)).rstrip()
        self.position = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.position)
        if found:
            self.position = found.end()
        return found

    def whole(self, found: re.Match[str], group: int | str) -> int:
        digits = found[group]
        if len(digits) > MAX_DIGITS:
            self.refuse(f"A number can have at most {MAX_DIGITS} digits.", found.start(group))
        return int(digits)

    def refuse(self, reason: str, position: int | None = None) -> NoReturn:
        rest = self.text[self.position if position is None else position :]
        raise DiceError(reason, self.typed, len(self.text) - len(rest.lstrip()))
