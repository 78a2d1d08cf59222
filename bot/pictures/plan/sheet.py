"""Cutting a plan down to its rooms, and mounting it between its title and its legend."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures.fonts import font
from bot.pictures.map.drawing import INK, RED, Box, lettering, shorten, stamp
from bot.pictures.map.terrain import FIELD, paper
from bot.pictures.plan.signs import SIGNS, sign
from rules.core.model.pictures import Plan

_AROUND = 34  # of rock and paper, beyond the outermost wall or sign
_NARROWEST = 800  # so that a phone doesn't blow a lone room up to fill its screen
_EDGE, _TITLE, _LINE = 16, 72, 52
_WIDEST_WORD = 330


def row_of(parts: list[Image.Image]) -> Image.Image:
    if len(parts) == 1:
        return parts[0]
    row = Image.new("RGBA", (sum(part.width for part in parts), max(p.height for p in parts)))
    left = 0
    for part in parts:
        row.paste(part, (left, (row.height - part.height) // 2))
        left += part.width
    return row


def mounted(
    drawing: Image.Image, parts: Sequence[Box], plan: Plan, signs: list[str]
) -> Image.Image:
    """The share of a drawing that holds `parts`, with a legend of `signs`."""
    field = drawing.crop(_holding(parts or [FIELD]))
    entries = [_entry(name, plan.party if name == "party" else SIGNS[name][0]) for name in signs]
    legend = _wrapped(entries, field.width)
    width, bottom = field.width + 2 * _EDGE, _TITLE + field.height
    height = bottom + _LINE * len(legend) + _EDGE
    page = paper().resize((width, height), Image.Resampling.NEAREST)
    page.paste(field, (_EDGE, _TITLE))
    pen = ImageDraw.Draw(page)
    pen.rectangle((_EDGE, _TITLE, width - _EDGE, bottom), None, INK, 4)
    caption = lettering(shorten(plan.caption, 32, 250, italic=True), 32, italic=True)
    title = lettering(shorten(plan.title, 46, field.width - caption.width - 30), 46, RED)
    stamp(page, title, (_EDGE + title.width / 2, _TITLE / 2 + 2))
    stamp(page, caption, (width - _EDGE - caption.width / 2, _TITLE / 2 + 6))
    for at, line in enumerate(legend):
        stamp(page, row_of(line), (width / 2, bottom + 8 + (at + 0.5) * _LINE))
    return page


def _holding(parts: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*parts, strict=True)
    left, right = min(lefts) - _AROUND, max(rights) + _AROUND
    spare = max(_NARROWEST - (right - left), 0) // 2
    return (
        max(left - spare, FIELD[0]),
        max(min(tops) - _AROUND, FIELD[1]),
        min(right + spare, FIELD[2]),
        min(max(bottoms) + _AROUND, FIELD[3]),
    )


def _wrapped(entries: list[Image.Image], width: int) -> list[list[Image.Image]]:
    lines: list[list[Image.Image]] = []
    for entry in entries:
        if not lines or sum(one.width for one in (*lines[-1], entry)) > width:
            lines.append([])
        lines[-1].append(entry)
    return lines


@lru_cache(maxsize=64)
def _entry(name: str, word: str) -> Image.Image:
    word, face = shorten(word, 32, _WIDEST_WORD), font(32)
    entry = Image.new("RGBA", (round(face.getlength(word)) + 72, 44), (*INK, 0))
    entry.alpha_composite(sign(name, 44), (10, 0))
    ImageDraw.Draw(entry).text((60, 32), word, INK, face, anchor="ls")
    return entry
