"""Where a plan's squares fall on the sheet, and its rock, walls and floors."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import cos, pi, sin
from random import Random
from typing import NamedTuple, Self

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.pictures.map.drawing import INK, SEPIA, Box, Colour, Point
from bot.pictures.map.terrain import HEIGHT, SIZE, WIDTH, paper
from rules.core.model.pictures import Plan
from rules.core.model.sites import Rect

FLOOR: Colour = (251, 244, 224)
STAGE: Box = (50, 50, 1060, 980)
_JOINT: Colour = (219, 203, 168)
_CLOSEST = 52
_MARGIN = 1.4  # squares around the plan, for the signs beyond its exits
_TILE, _PATCH = 276, 23
_COARSE = 6


class Grid(NamedTuple):
    left: float
    top: float
    unit: float  # pixels to a square

    @classmethod
    def fitting(cls, plan: Plan, within: Box) -> Self:
        left, top, right, bottom = within
        across = (right - left) / (plan.width + 2 * _MARGIN)
        unit = min(across, (bottom - top) / (plan.height + 2 * _MARGIN), _CLOSEST)
        return cls(
            (left + right - plan.width * unit) / 2, (top + bottom - plan.height * unit) / 2, unit
        )

    @classmethod
    def around(cls, plan: Plan, rect: Rect, unit: float) -> Self:
        """With one room as near the middle as leaves no more blank paper than there must be."""

        def start(low: int, high: int, middle: float, squares: int) -> float:
            first, last = low + _MARGIN * unit, high - (squares + _MARGIN) * unit
            return (
                min(max((low + high) / 2 - middle, last), first)
                if last < first
                else (first + last) / 2
            )

        left, top, right, bottom = STAGE
        x, y = cls(0, 0, unit).centre(rect)
        return cls(start(left, right, x, plan.width), start(top, bottom, y, plan.height), unit)

    def centre(self, rect: Rect) -> Point:
        x, y = rect.x + rect.width / 2, rect.y + rect.height / 2
        return self.left + x * self.unit, self.top + y * self.unit

    def box(self, rect: Rect) -> Box:
        left, top = self.left + rect.x * self.unit, self.top + rect.y * self.unit
        right, bottom = left + rect.width * self.unit, top + rect.height * self.unit
        return round(left), round(top), round(right), round(bottom)

    @property
    def wall(self) -> int:
        return min(max(round(self.unit / 5), 2), 7)


def grown(box: Box, by: int) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


@cache
def _rock() -> Image.Image:
    """A sheet hatched all over. It is the same for every site, so its strokes tell nothing."""
    zoom, jitter = 2, Random(1620)
    tile = Image.new("L", (_TILE * zoom, _TILE * zoom))
    pen = ImageDraw.Draw(tile)
    spots = list(product(range(0, _TILE, _PATCH), repeat=2))
    jitter.shuffle(spots)
    reach = _PATCH * 0.66
    for x, y in spots:
        angle = jitter.uniform(0, pi)
        dx, dy = cos(angle) * reach * zoom, sin(angle) * reach * zoom
        # A patch at an edge is drawn at the opposite one too, so that tiles meet.
        for at_x, at_y in product({x, x or _TILE}, {y, y or _TILE}):
            for aside, ink, width in (
                (0, 0, 2 * reach),
                *((n / 4, 255, 2) for n in (-3, -1, 1, 3)),
            ):
                mid_x, mid_y = at_x * zoom - dy * aside, at_y * zoom + dx * aside
                pen.line((mid_x - dx, mid_y - dy, mid_x + dx, mid_y + dy), ink, round(width * zoom))
    tile, strokes = tile.reduce(zoom), Image.new("L", SIZE)
    for corner in product(range(0, WIDTH, _TILE), range(0, HEIGHT, _TILE)):
        strokes.paste(tile, corner)
    sheet = ImageChops.multiply(paper(), Image.new("RGB", SIZE, (236, 226, 208)))
    sheet.paste(SEPIA, mask=strokes)
    return sheet


def hatch(page: Image.Image, boxes: Sequence[Box], grid: Grid) -> None:
    """Rock around the walls, fading into paper."""
    depth = min(max(grid.unit * 0.9, 8), 34)
    near = Image.new("L", (WIDTH // _COARSE, HEIGHT // _COARSE))
    for box in boxes:
        left, top, right, bottom = (round(edge / _COARSE) for edge in grown(box, round(depth)))
        near.paste(255, (left, top, right, bottom))
    near = near.filter(ImageFilter.GaussianBlur(depth / 3.5 / _COARSE))
    page.paste(_rock(), mask=near.resize(SIZE, Image.Resampling.BILINEAR))


def build(page: Image.Image, floors: Sequence[tuple[Box, Colour]], grid: Grid) -> None:
    """Every wall and then every floor, which opens the walls where two floors meet."""
    for box, _ in floors:
        page.paste(INK, grown(box, grid.wall))
    for box, colour in floors:
        page.paste(colour, box)
    if grid.unit < 14:
        return
    pen = ImageDraw.Draw(page)
    for (left, top, right, bottom), _ in floors:
        for step in range(1, round((right - left) / grid.unit)):
            x = left + round(step * grid.unit)
            pen.line((x, top, x, bottom - 1), _JOINT, 2)
        for step in range(1, round((bottom - top) / grid.unit)):
            y = top + round(step * grid.unit)
            pen.line((left, y, right - 1, y), _JOINT, 2)
