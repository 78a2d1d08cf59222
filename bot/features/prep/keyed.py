"""A dungeon key in Markdown: a numbered heading for each room, and the ways that it names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.features.prep import markdown, notes
from bot.features.prep.markdown import WIKI_LINK, plain
from bot.features.prep.reader import Report
from rules.core import limits
from rules.core.model.sites import Door, DoorKind, DoorState, Rect, Room, Site
from rules.core.refusal import Refusal
from rules.core.sites.arranging import Way, arrange
from rules.core.text import listed, shortened

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

_LABEL = r"[A-Z]?\d{1,3}[a-z]?"
_ROOM = r"(?:room|area|location)\s+#?|#"
_HEADING = re.compile(
    rf"(?:{_ROOM})?[(\[]?({_LABEL})(?:[)\]]?\s*[-–—.:)\]]+\s*(?!\d)|\s+|$)(.*)", re.I | re.S
)
_ENTRANCE = re.compile(r"(?:the )?(?:entrance|approach|outside)\b", re.I)
_EXITS = re.compile(r"\W*(?:exits?|connections?|connects|doors?|leads to)\b[^:.]{0,12}:", re.I)
# In prose, "to 3" is a room only if it is marked as one, or if no noun follows it.
_MARKED = rf"\*({_LABEL})\*|(?:{_ROOM})\*?({_LABEL})\b|({_LABEL})(?=\s*(?:[,;()]|\.(?!\d)|$))"
_TOWARDS = re.compile(rf"(?:(?<!\d )\b(?:to|towards?|into|from)|→|->)\s*(?:{_MARKED})", re.I)
_NAMED = re.compile(rf"\b({_LABEL})\b(?!\s*(?:ft|feet|foot|['’]))", re.I)
# A line of these words alone says nothing that the site's doors don't.
_ONLY_WAYS = re.compile(
    rf"(?:\W|\b(?:{_LABEL}|[nesw]|north|east|south|west|up|down|to|into|room|an?|the|and|exits?"
    r"|connections?|connects|leads|doors?|arch(?:way)?|stairs?|portcullis|locked|stuck|secret)\b)+",
    re.I,
)
_ASIDE = re.compile(r"\[!(?!read|quote|desc|box|player)", re.I)  # a callout for the GM
_SENTENCE = re.compile(r"(?<=[.!?])\s+")
_SPOILER = re.compile(
    r"\b(?:secret|hidden|hides?|conceal|trap|disguis|illus|invisible|ambush|DC)", re.I
)
_HEADINGS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_COMPASS = re.compile(r"(?<![-\w])((?i:north|east|south|west)(?=(?:ern)?\b(?!-))|[NESW]\b)")
_KINDS: dict[DoorKind, str] = {
    "portcullis": "portcullis|grate",
    "door": "door|gate|hatch|locked|stuck|barred|secret|hidden|concealed",
    "stairs": "stair|steps|ladder",
}


@dataclass
class _Keyed:
    label: str
    name: str
    blocks: list[Node] = field(default_factory=list)


def _level(node: Node) -> int:
    return int(node.tag[1]) if node.type == "heading" else 0


def _label(written: str) -> str:
    return written.lower().lstrip("0") or "0"


def count_rooms(text: str) -> int:
    """Quickly, and without parsing it."""
    headings = (
        line.strip("#* \N{NO-BREAK SPACE}") for line in text.splitlines() if line.startswith("#")
    )
    return sum(bool(_HEADING.fullmatch(heading)) for heading in headings)


def _rooms(blocks: list[Node]) -> tuple[list[Node], int, list[_Keyed]]:
    """What comes before the key, its headings' level, and each room with all that is under it."""
    heads = {
        n: m for n, b in enumerate(blocks) if _level(b) and (m := _HEADING.fullmatch(plain(b)))
    }
    if not heads:
        raise Refusal("I find no rooms. Give each a numbered heading, as in “### 1 - Dining Hall”.")
    levels = [_level(blocks[n]) for n in heads]
    level = max(sorted(set(levels)), key=levels.count)
    first = next(n for n in heads if _level(blocks[n]) >= level)
    rooms: list[_Keyed] = []
    is_within = False
    for n, block in enumerate(blocks[first:], first):
        if n in heads and _level(block) >= level:
            rooms.append(_Keyed(heads[n][1], heads[n][2].strip() or f"Room {heads[n][1]}"))
            is_within = True
        elif is_within := is_within and not 0 < _level(block) < level:
            rooms[-1].blocks.append(block)
    return blocks[:first], level, rooms


def _marked(node: Node) -> str:
    """A block's words, with stars around a bold or linked room number."""
    if node.type in ("strong", "link") and (found := _HEADING.fullmatch(plain(node))):
        return f"*{found[1]}*"
    if node.type == "image" or not node.children:
        return "\n" if node.type.endswith("break") else node.content * (node.type == "text")
    words = "".join(map(_marked, node.children))
    return (
        words
        + "\n" * (node.type == "paragraph")
        + " " * (node.type in ("td", "th"))
        + "\n" * (node.type == "tr")
    )


def _linked(link: re.Match[str]) -> str:
    found = _HEADING.fullmatch(link[3] or link[2])
    return f"*{found[1]}*" if found else link[4] or link[2]


def _mentions(room: _Keyed) -> Iterator[tuple[str, str]]:
    """Each label that a room leads to, with the words that say how."""
    is_list = False
    for block in room.blocks:
        is_list = is_list and block.type.endswith("list")
        for line in WIKI_LINK.sub(_linked, _marked(block)).splitlines():
            heading = _EXITS.match(line + ":" * (len(line) < 12))
            if heading or is_list:
                rest = line[heading.end() :] if heading else line
                is_list = is_list or not rest.strip()
                for clause in re.split(r"[;,](?![^()]*\))|\. | and ", rest):
                    towards = [next(filter(None, m.groups())) for m in _TOWARDS.finditer(clause)]
                    yield from ((label, clause) for label in towards or _NAMED.findall(clause)[:1])
                continue
            for sentence in _SENTENCE.split(line):
                found, start = list(_TOWARDS.finditer(sentence)), 0
                for one in found:
                    end = len(sentence) if one is found[-1] else one.end()
                    yield next(filter(None, one.groups())), sentence[start:end]
                    start = end


def _way(ends: tuple[int, int], words: str) -> Way:
    def says(pattern: str) -> bool:
        return bool(re.search(rf"\b(?:{pattern})", words, re.I))

    kind: DoorKind = next((kind for kind in _KINDS if says(_KINDS[kind])), "arch")
    state: DoorState = "shut" if kind in ("door", "portcullis") else "open"
    state = "locked" if says("locked") else "stuck" if says("stuck|barred") else state
    door = Door(
        ends=ends, rect=Rect(0, 0), kind=kind, state=state, secret=says("secret|hidden|concealed")
    )
    if says(_KINDS["stairs"]) or re.match(r"(?i)\W*(?:up|down)\b", words):
        door.climb = "down" if says("down|descend") else "up" if says(r"up\b|upst|ascend") else ""
        door.kind = "stairs" if kind == "arch" else kind
    named = _COMPASS.search(words)
    side = next(
        (s for name, s in _HEADINGS.items() if named and name[0] == named[1][0].lower()), None
    )
    return Way(door, side)


def _ways(keyed: list[_Keyed], report: Report) -> list[Way]:
    """One between any two rooms. If both describe it, the harder way to pass is believed."""
    index: dict[str, int] = {}
    for at, room in enumerate(keyed):
        if index.setdefault(_label(room.label), at) != at:
            report.notes.append(f"Two rooms are keyed {room.label}. Ways lead to the first.")
    found: dict[frozenset[int], list[Way]] = {}
    for at, room in enumerate(keyed):
        for label, words in _mentions(room):
            if (end := index.get(_label(label))) is None:
                report.unread.append(
                    f"The way from {room.label} to {label}. There is no room {label}."
                )
            elif end != at:
                found.setdefault(frozenset((at, end)), []).append(_way((at, end), words))

    def hardness(way: Way) -> tuple[bool, ...]:
        door = way.door
        return (
            door.secret,
            door.state == "locked",
            door.state == "stuck",
            door.kind != "arch",
            bool(way.heading),
            bool(door.climb),
        )

    return [max(ways, key=hardness) for ways in found.values()]


def _words(blocks: list[Node]) -> tuple[str, str]:
    """What players are told, and what the GM is: a quotation, or else the opening description."""
    told: list[str] = []
    opening = blocks[: next((n for n, block in enumerate(blocks) if _level(block)), len(blocks))]
    quotes = [b for b in opening if b.type == "blockquote" and not _ASIDE.match(plain(b))]
    prose = [
        b for b in opening if b.type == "paragraph" and not re.match(r"[^.:]{1,24}:", plain(b))
    ]
    everything = notes.lines_of(blocks)
    unsaid = {line for line, secret in everything if secret or _EXITS.match(line)}
    lines = [line for line, _ in notes.lines_of((quotes or prose)[:1]) if line not in unsaid]
    if quotes:
        told = lines
    else:
        for sentence in _SENTENCE.split(" ".join(lines)):
            if _SPOILER.search(sentence) or _TOWARDS.search(sentence):
                break  # what follows may go on about it
            told.append(sentence)
    text = " ".join(told)
    rest = (line for line, _ in everything if line not in text)
    return text, "\n".join(line for line in rest if not _is_only_ways(line))


def _is_only_ways(line: str) -> bool:
    return bool((_EXITS.match(line) or _TOWARDS.search(line)) and _ONLY_WAYS.fullmatch(line))


def read(text: str, site: Site, report: Report) -> None:
    before, level, keyed = _rooms(markdown.blocks(markdown.split_front(text)[1]))
    if len(keyed) > limits.ROOMS:
        raise Refusal(f"A site holds {limits.ROOMS} rooms. Import one level at a time.")
    rooms = []
    for at, one in enumerate(keyed):
        told, secret = _words(one.blocks)
        if _label(one.label) != str(at + 1):
            secret = f"Keyed as {one.label}.\n{secret}"
        size = Rect(0, 0, (5, 7, 5)[at % 3], (5, 5, 3, 5)[at % 4])
        rooms.append(Room(name=one.name, rect=size, text=told, secret=secret))
    heads = [(n, plain(block)) for n, block in enumerate(before) if 0 < _level(block) <= level]
    if heads and _ENTRANCE.match(heads[-1][1]):
        start, title = heads.pop()
        site.text, secret = _words(before[start + 1 :])
        rooms[0].secret += f"\n{title}\n{secret}"
        before = before[:start]
    titles = [
        t
        for _, t in heads
        if not re.fullmatch(r"(?i)(?:\w+ )?(?:rooms|key|areas|locations|map)", t)
    ]
    site.name = titles[-1] if titles else site.name

    plan = arrange(rooms, _ways(keyed, report))
    site.rooms, site.doors = plan.rooms, plan.doors

    def named(link: tuple[int, int]) -> str:
        return "–".join(keyed[at].label if at < len(keyed) else "a passage" for at in link)

    report.notes.append(
        "Players hear each room's quotation, or else its opening lines. The rest is yours."
    )
    if any(not _level(block) for block in before):
        report.notes.append("The text before the first room is left out.")
    if markdown.comments(text):
        report.notes.append("Comments are left out.")
    if plan.added:
        joined = shortened(listed(map(named, plan.added)), 250)
        report.notes.append(
            f"So that every room can be reached, I joined {joined}. To choose for yourself, give "
            "rooms a line such as “Exits: north to 2, locked door to 5”."
        )
    report.unread += [f"The way {named(link)}: it won't fit on the map." for link in plan.dropped]
