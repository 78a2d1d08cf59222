"""One floor plan, engraved layer by layer from its `Plan` and nothing else."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from PIL import Image, ImageDraw, ImageFont

from bot.pictures.fonts import font
from bot.pictures.map.drawing import (
    INK,
    PAPER,
    RED,
    SEPIA,
    Box,
    Colour,
    Point,
    box_around,
    lettering,
    shorten,
    stamp,
)
from bot.pictures.map.labels import Layout, overlap, tag_of
from bot.pictures.map.terrain import FIELD, paper
from bot.pictures.plan.sheet import mounted, row_of
from bot.pictures.plan.signs import SIGNS, UPRIGHT, WASH, sign
from bot.pictures.plan.stonework import FLOOR, STAGE, Grid, build, grown, hatch
from rules.core.model.pictures import Plan, PlanDoor, PlanRoom

_LIT: Colour = (250, 222, 160)
# Below this many pixels to a square, a phone can't show names or plain doors. So the party's plan
# closes in on where they are, and the whole of it goes in a corner.
_LEGIBLE, _CLOSE_UP = 20, 30
_SMALLEST_DOOR = 9  # and below this, the key has room for numbers, locks and secret ways alone
_NAMED_KEY = 25
_INSET = 250
_SIZES = (42, 36, 31, 28)  # of names. A phone can't show less.
_WIDEST, _HALO = 230, 4
_MOST_NAMES = 40


class FloorPlan:
    """`page` is the picture, cut from `drawing`, in which `labels` places each name or number."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.drawing = paper().copy()
        self.labels: dict[int, Box] = {}
        self._is_key = any(room.number for room in plan.rooms)
        self._room = Layout()
        self._marked: list[Box] = []  # signs and names, which the crop must keep
        self._used: set[str] = set()

        self.grid = Grid.fitting(plan, STAGE)
        here = next((room for room in plan.rooms if room.here), None)
        is_close_up = False
        if here and not self._is_key and self.grid.unit < _LEGIBLE:
            self.grid, is_close_up = Grid.around(plan, here.rect, _CLOSE_UP), True
        self._is_named = self.grid.unit >= (_NAMED_KEY if self._is_key else _LEGIBLE)
        rooms = {at: room for at, room in enumerate(plan.rooms) if self._in_sight(room)}
        doors = [door for door in plan.doors if self._in_sight(door)]

        floors = [(self.grid.box(door.rect), FLOOR) for door in doors]
        floors += [(self.grid.box(room.rect), self._tint(room)) for room in rooms.values()]
        self._built = [box for box, _ in floors]
        if self.grid.unit >= _SMALLEST_DOOR:
            hatch(self.drawing, self._built, self.grid)
        build(self.drawing, floors, self.grid)
        for door in doors:
            self._hang(door)
        inset = self._inset_box() if is_close_up else None
        self._letter(rooms)
        if inset:
            self._draw_inset(inset)
        signs = [name for name in SIGNS if name in self._used]
        self.page = mounted(self.drawing, [*self._built, *self._marked], plan, signs)

    def _in_sight(self, part: PlanRoom | PlanDoor) -> bool:
        return overlap(self.grid.box(part.rect), FIELD)

    def _tint(self, room: PlanRoom) -> Colour:
        if self._is_key and room.seen and not room.here:
            self._used.add("seen")
            return WASH
        return _LIT if room.here else FLOOR

    def _sign(self, name: str, size: int, at: Point, degrees: int = 0) -> None:
        self._used.add(name)
        self._take(grown(stamp(self.drawing, sign(name, size, degrees), at), -size // 6))

    def _hang(self, door: PlanDoor) -> None:
        unit, (x, y) = self.grid.unit, self.grid.centre(door.rect)
        size = max(round(unit * 1.3), 20)
        name: str = door.state if door.kind == "door" or door.state == "locked" else door.kind
        if door.secret:
            name = "secret"
        if name in UPRIGHT:
            self._sign(name, size if unit < _SMALLEST_DOOR else max(size, 32), (x, y))
        elif unit >= _SMALLEST_DOOR:
            self._sign(name, round(unit * 1.3), (x, y), 90 * door.across)
        if door.leads != "room":
            size = min(max(size, 26 if unit < _LEGIBLE else 40), 60)
            length = door.rect.width if door.across else door.rect.height
            reach = (length * unit + size * 0.85) / 2 * (1 if door.onward else -1)
            beyond = (x + reach, y) if door.across else (x, y + reach)
            self._sign(door.leads, size, beyond, 90 * door.across + 180 * door.onward)

    def _letter(self, rooms: dict[int, PlanRoom]) -> None:
        """Signs and numbers first, then as many names as find room, the party's before the rest."""
        badges = {at: self._badge(at, room) for at, room in rooms.items()}
        if self._is_named:
            named = (at for at, room in rooms.items() if not _is_passage(room))
            for at in sorted(named, key=lambda at: not rooms[at].here)[:_MOST_NAMES]:
                self._name(at, rooms[at], badges[at])

    def _badge(self, at: int, room: PlanRoom) -> Box | None:
        """The party's flag, the room's number and its marks: in a row, or two if it is narrow."""
        unit, (x, y) = self.grid.unit, self.grid.centre(room.rect)
        shown = room.marks if unit >= _SMALLEST_DOOR else ()
        size = round(min(unit * 1.7, 44, (room.rect.width + 0.4) * unit / max(len(shown), 2)))
        scale = unit * (1 if _is_passage(room) else 2.4)
        head = [
            sign("party", round(min(max(scale, 28 if unit < _LEGIBLE else 40), 76)))
        ] * room.here
        if room.number:
            head.append(_number(room.number, round(min(max(scale, 19), 52))))
        marks = [sign(mark, size) for mark in shown]
        self._used.update(shown, ["party"] * room.here)
        is_wide = sum(part.width for part in head + marks) <= room.rect.width * unit
        rows = [row_of(parts) for parts in ([head + marks] if is_wide else [head, marks]) if parts]
        if not rows:
            return None
        height = sum(row.height for row in rows)
        if self._is_named and room.rect.height * unit >= height + 56:
            y -= min(28, (room.rect.height * unit - height) / 2)  # the name goes below
        box = box_around((x, y), (max(row.width for row in rows), height))
        top = box[1]
        for row in rows:
            stamp(self.drawing, row, (x, top + row.height / 2))
            top += row.height
        self._take(grown(box, -5))
        if room.number:
            self.labels[at] = box
        return box

    def _name(self, at: int, room: PlanRoom, badge: Box | None) -> None:
        """Within the room's walls if it fits there, and otherwise on the rock beside them."""
        walls, colour = self.grid.box(room.rect), RED if room.here else INK
        left, top, right, bottom = walls
        x, y = self.grid.centre(room.rect)
        sizes = [size for size in _SIZES if size <= self.grid.unit + 6] or _SIZES[-1:]
        for lines in _settings(room.name):
            for size in sizes:
                if _width(lines, size) > right - left - 4:
                    continue
                tag = _tag(lines, size, colour)
                half = tag.height / 2 - _HALO
                middles = (badge[3] + half, badge[1] - half) if badge else (y, y + half, y - half)
                fitting = (
                    middle for middle in middles if top <= middle - half <= bottom - 2 * half
                )
                if any(self._place(at, tag, (x, middle)) for middle in fitting):
                    return
            tag = _tag(lines, _SIZES[-1], colour)
            beside = _beside(grown(walls, self.grid.wall), tag.size, self.grid.unit)
            clear = (
                centre
                for centre in beside
                if not self._covered(grown(box_around(centre, tag.size), -_HALO), 0)
            )
            if any(self._place(at, tag, centre) for centre in clear):
                return

    def _place(self, at: int, tag: Image.Image, centre: Point) -> bool:
        box = grown(box_around(centre, tag.size), -_HALO - 2)
        if is_free := self._room.is_free(box) and _is_within(box, grown(FIELD, -10)):
            stamp(self.drawing, tag, centre)
            self._take(box)
            self.labels[at] = box
        return is_free

    def _take(self, box: Box) -> None:
        self._room.take(box)
        self._marked.append(box)

    def _corners(self, size: int) -> list[Box]:
        left, top, right, bottom = grown(FIELD, -size // 2 - 12)
        places = product((bottom, top), (right, left))
        return [box_around((x, y), (size, size)) for y, x in places]

    def _covered(self, box: Box, margin: int = 12) -> int:
        return sum(overlap(box, grown(built, margin)) for built in self._built)

    def _inset_box(self) -> Box:
        box = min(self._corners(_INSET), key=self._covered)
        self._take(box)
        return box

    def _draw_inset(self, box: Box) -> None:
        pen, grid = ImageDraw.Draw(self.drawing), Grid.fitting(self.plan, grown(box, -12))
        pen.rectangle(box, PAPER, INK, 4)
        for door in self.plan.doors:
            pen.rectangle(grid.box(door.rect), SEPIA)
        for room in self.plan.rooms:
            pen.rectangle(grid.box(room.rect), SEPIA)
        for room in (room for room in self.plan.rooms if room.here):
            stamp(self.drawing, sign("party", 30), grid.centre(room.rect))


def _is_within(box: Box, bounds: Box) -> bool:
    return bounds[0] <= box[0] <= box[2] <= bounds[2] and bounds[1] <= box[1] <= box[3] <= bounds[3]


def _is_passage(room: PlanRoom) -> bool:
    return min(room.rect.width, room.rect.height) == 1


@lru_cache(maxsize=128)
def _digit(digit: str, size: int) -> Image.Image:
    """In Pillow's own typeface, since the old one's 1 is an I and its 0 an o."""
    face = ImageFont.load_default(size)
    image = Image.new("RGBA", (round(face.getlength(digit)), round(size * 0.85)), (*INK, 0))
    at = image.width / 2, size * 0.78
    ImageDraw.Draw(image).text(at, digit, INK, face, anchor="ms", stroke_width=size / 50)
    return image


def _number(number: int, size: int) -> Image.Image:
    """Set from kept digits, since lettering each of 200 numbers takes longer than all the rest."""
    digits = row_of([_digit(digit, size) for digit in str(number)])
    if size > 30:
        return digits
    # On a crowded plan it is wider than its room, and needs a ground of its own.
    return Image.alpha_composite(Image.new("RGBA", digits.size, (*FLOOR, 215)), digits)


def _settings(name: str) -> Iterator[list[str]]:
    """A name in two even lines, and then less its first word."""
    words = shorten(name, _SIZES[-1], 2 * _WIDEST).split()
    if len(words) > 1:
        cuts = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
        yield min(cuts, key=lambda lines: max(map(len, lines)))
    if words:
        yield [" ".join(words[1:] or words)]


def _width(lines: list[str], size: int) -> float:
    return max(map(font(size).getlength, lines))


def _tag(lines: list[str], size: int, colour: Colour) -> Image.Image:
    widest = max(_WIDEST, round(_width(lines, size)) + 1) if size > _SIZES[-1] else _WIDEST
    return tag_of([lettering(shorten(line, size, widest), size, colour) for line in lines], [])


def _beside(walls: Box, size: tuple[int, int], unit: float) -> Iterator[Point]:
    """Places against each wall: at its middle, and then to either side of a passage there."""
    left, top, right, bottom = walls
    x, y, across, down = (left + right) / 2, (top + bottom) / 2, size[0] / 2, size[1] / 2
    for aside in (0, 1, -1):
        for row in (bottom + down, top - down):
            yield x + aside * (across + unit), row
        for column in (right + across, left - across):
            yield column, y + aside * (down + unit)
