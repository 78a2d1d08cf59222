"""One chart, engraved layer by layer."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, product
from math import dist
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.pictures import margins, ways
from bot.pictures.ground import FIELD, HEIGHT, SIZE, WIDTH, View, ground
from bot.pictures.ink import BLUE, INK, RED, SEPIA, Box, Plate, Point, box_around, spaced, stamp
from bot.pictures.labels import Room, nearest, tags
from bot.pictures.signs import sign
from rules.core.pictures import Chart

# Older steps of the trail are drawn too, but the view does not widen for them.
_RECENT_STEPS = 3
# Below this many pixels to a degree, names and signs are set smaller.
_CROWDED = 72
_TINTS = ((226, 160, 132), (172, 190, 122), (236, 198, 100), (192, 168, 176), (160, 190, 160))
# Where hills stand around a region's centre, in widths of a hill.
_RANGE = ((-0.45, -0.5), (0.35, -0.6), (-0.95, -0.1), (0.9, -0.15), (-0.55, 0.3), (0.6, 0.35))
_COMPASS = 170
# No name reaches further than this from its region.
_EARSHOT = 400


class Engraving:
    """`page` is the finished picture, and `labels` says where each region's name went."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.spots = {spot.id: spot for spot in chart.spots}
        self.trail = self._walk([*chart.trail, chart.party])
        self.route = self._walk([chart.party, *chart.route])
        self.links = {
            (min(link.start, link.end), max(link.start, link.end)): link.by_sea
            # Where a pair has both, the land border is the one drawn.
            for link in sorted(chart.links, key=lambda link: not link.by_sea)
            if link.start in self.spots and link.end in self.spots
        }
        self.view = View.fitting([self.spots[id] for id in self._focus()] or chart.spots)
        self.points = {id: self.view.point(spot.lat, spot.lon) for id, spot in self.spots.items()}
        self.crowded = self.view.scale < _CROWDED
        self.labels: dict[str, Box] = {}

        picture, self._land = ground(self.view)
        self.page = picture.copy()
        self._room = Room()
        self._surveyor = ways.Surveyor(self._land, self.points.values(), self.view.scale / 4)

        self._tint()
        self._raise_hills()
        self._draw_ways()
        margins.frame(self.page)
        self._room.take(margins.cartouche(self.page, chart.title, chart.caption))
        radii = self._draw_regions()
        self._name_regions(radii)
        self._place_compass()

    def _walk(self, ids: Iterable[str]) -> list[str]:
        # A trail can outlive a homebrew region.
        return [id for id, _ in groupby(id for id in ids if id in self.spots)]

    def _focus(self) -> set[str]:
        """The route or, without one, everywhere that the party could go next."""
        if len(self.route) > 1:
            return {*self.route, *self.trail[-2:]}
        neighbours = {id for pair in self.links if self.chart.party in pair for id in pair}
        return {*neighbours, *self.trail[-1 - _RECENT_STEPS :]}

    def _tint(self) -> None:
        """A wash of colour on each region, with no edge, since no frontier is surveyed."""
        cell = 10
        wash = Image.new("RGBA", (WIDTH // cell, HEIGHT // cell))
        pen = ImageDraw.Draw(wash)
        for reach in (1.5, 1.2, 0.9, 0.7, 0.5):
            for number, (x, y) in enumerate(self.points.values()):
                tint = (*_TINTS[number % len(_TINTS)], 76)
                pen.circle((x / cell, y / cell), reach * self.view.scale / cell, tint)
        wash = wash.convert("RGBa").filter(ImageFilter.GaussianBlur(self.view.scale / 50))
        wash = wash.convert("RGBA")
        colour = wash.convert("RGB").resize(SIZE, Image.Resampling.NEAREST)
        strength = wash.getchannel("A").resize(SIZE, Image.Resampling.NEAREST)
        self.page.paste(colour, mask=ImageChops.darker(strength, self._land))

    def _raise_hills(self) -> None:
        size = 38 if self.crowded else 52
        hills = []
        for id, (x, y) in self.points.items():
            if self.spots[id].mountains:
                hills += [(x + across * size, y + down * size) for across, down in _RANGE]
        for pair, by_sea in self.links.items():
            if not by_sea and all(self.spots[id].mountains for id in pair):
                jitter = Random(str(pair))
                for x, y in spaced([self.points[id] for id in pair], size * 0.5):
                    hills.append((x, y + jitter.uniform(-0.45, 0.45) * size))
        for number, hill in enumerate(sorted(hills, key=lambda hill: hill[1])):
            stamp(self.page, sign("hill", size + (0, 10, -8)[number % 3]), hill)
            self._room.spare_around(hill, size / 3, 3)

    def _path(self, start: str, end: str) -> list[Point]:
        """The same curve in either direction, so a route lies on its border or crossing."""
        if start > end:
            return self._path(end, start)[::-1]
        by_sea = self.links.get((start, end), False)
        return self._surveyor.path(self.points[start], self.points[end], by_sea=by_sea)

    def _in_sight(self, pair: Sequence[str]) -> bool:
        xs, ys = zip(*(self.points[id] for id in pair), strict=True)
        return max(xs) > 0 and min(xs) < WIDTH and max(ys) > 0 and min(ys) < HEIGHT

    def _draw_ways(self) -> None:
        planned = set(pairwise(self.route))
        walked = {(min(pair), max(pair)) for pair in pairwise(self.trail)}
        layers = (
            (ways.border, SEPIA, 6, [pair for pair, by_sea in self.links.items() if not by_sea]),
            (ways.crossing, BLUE, 6, [pair for pair, by_sea in self.links.items() if by_sea]),
            (ways.trail, INK, 60, walked),
            (ways.route, RED, 200, planned),
        )
        for draw, colour, weight, pairs in layers:
            if paths := [self._path(*pair) for pair in pairs if self._in_sight(pair)]:
                plate = Plate(SIZE)
                for path in paths:
                    draw(plate, path)
                    self._room.spare_path(path, weight)
                plate.print_on(self.page, colour)

    def _draw_regions(self) -> dict[str, int]:
        """Mark each region in view, and return how far its sign reaches."""
        signs = dict.fromkeys(self.points, sign("region", 18 if self.crowded else 24))
        signs |= dict.fromkeys(self.route, sign("stop", 30))
        signs |= dict.fromkeys(self.route[-1:], sign("goal", 44))
        signs[self.chart.party] = sign("party", 54 if self.crowded else 66)
        radii = {
            id: signs[id].width // 2
            for id, point in self.points.items()
            if self._room.is_free(box_around(point, signs[id].size))
        }
        for id in radii:
            self._room.take(stamp(self.page, signs[id], self.points[id]))
        return radii

    def _name_regions(self, radii: dict[str, int]) -> None:
        """The names that matter choose first. One with no room left is not printed."""
        goal = self.route[-1:]
        party = self.points.get(self.chart.party, (0, 0))

        def importance(id: str) -> tuple[bool, bool, bool, bool, float]:
            marked = bool(self.spots[id].marks)
            nearness = -dist(party, self.points[id])
            return id == self.chart.party, id in goal, id in self.route, marked, nearness

        for id in sorted(radii, key=importance, reverse=True):
            self._name(id, radii[id], [self.points[other] for other in radii if other != id])

    def _name(self, id: str, radius: int, others: Sequence[Point]) -> None:
        spot, point = self.spots[id], self.points[id]
        rivals = [other for other in others if dist(other, point) < _EARSHOT]
        large, small = (31, 27) if self.crowded else (36, 30)
        attempts = [(large, 0), (small, 0)]
        if id in self.route or spot.marks:
            # These must be shown, if need be at the end of a pointer.
            attempts += [(small, pointer) for pointer in range(30, 300, 30)]
        for size, pointer in attempts:
            choices = tags(spot.name, spot.marks, size, RED if id in self.route else INK)
            if placed := self._room.place(choices, point, radius + 6 + pointer, rivals):
                tag, box = placed
                if pointer:
                    reach = spaced([point, nearest(box, point)], 2)[radius // 2 :]
                    ImageDraw.Draw(self.page).line(reach[:1] + reach[-1:], INK, 3)
                    self._room.spare_path(reach, 200)
                self.page.paste(tag, box, tag)
                self.labels[id] = box
                return

    def _place_compass(self) -> None:
        """In the emptiest place along the frame, at sea if possible."""
        left, top, right, bottom = FIELD
        inset = _COMPASS // 2 + 12
        xs, ys = (left + inset, right - inset), range(bottom - inset, top + inset, -55)
        boxes = {at: box_around(at, (_COMPASS, _COMPASS)) for at in product(xs, ys)}

        def cost(at: tuple[int, int]) -> int:
            ashore = sum(self._land.crop(boxes[at]).reduce(_COMPASS).tobytes())
            return self._room.clutter(boxes[at]) + ashore

        if free := [at for at, box in boxes.items() if self._room.is_free(box)]:
            stamp(self.page, sign("compass", _COMPASS), min(free, key=cost))
