"""Laying events out as pages that fit a message."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from bot.cards.lines import escaped, line_of, plain, title_of
from rules.core.model import AnyEvent, Button, Headline, Menu, Note, People, Rolled, Tone
from rules.core.model.events import Footer, Illustration, PageBreak, Picture
from rules.core.model.pictures import Chart, Plan
from rules.core.text import shortened, written

PAGE = 3000  # of an embed's 4,096
TITLE = 120  # of 256, before escaping
ROWS = 5
ROW = 5
RESERVED = 4  # buttons that may be added: two for paging, More and Undo

Control = Button | Menu


@dataclass
class Page:
    title: str
    tone: Tone
    lines: list[str] = field(default_factory=list)
    controls: list[Control] = field(default_factory=list)
    pings: list[int] = field(default_factory=list)
    chart: Chart | Plan | None = None
    illustration: Illustration | None = None
    footer: str = ""


def _fit(controls: Sequence[Control]) -> bool:
    menus = sum(isinstance(control, Menu) for control in controls)
    return len(controls) - menus + RESERVED <= (ROWS - menus) * ROW


def paginate(events: Sequence[AnyEvent]) -> list[Page]:
    """Split events into pages. Controls repeat on each if they fit, or else stay by their text."""
    first = next((event for event in events if not isinstance(event, Control)), None)
    head = first if first and title_of(first) else None
    controls = list({_key(e): e for e in events if isinstance(e, Control)}.values())
    if _fit(controls):
        pages = _pages([event for event in events if not isinstance(event, Control)], head)
        for page in pages:
            page.controls = list(controls)
    else:
        pages = _pages(events, head)
    for event in events:
        match event:
            case People(ping=True):
                pages[0].pings += event.users
            case Picture():
                pages[0].chart = event.chart or event.plan
            case Illustration():
                pages[0].illustration = event
            case Footer():
                pages[0].footer = event.text
    return pages


def _key(control: Control) -> tuple[str, str]:
    return control.label, control.action


def gist(events: Iterable[AnyEvent]) -> str:
    """One plain line to stand for an action."""
    lines = (title_of(event) or plain(event) for event in events)
    return shortened(next(filter(None, lines), "").partition("\n")[0], TITLE)


def _pages(events: Sequence[AnyEvent], head: AnyEvent | None) -> list[Page]:
    title = escaped(shortened(title_of(head), TITLE)) if head else ""
    tone = head.tone if isinstance(head, Headline | Rolled) else "plain"
    pages = [page := Page(title, tone)]
    length = 0
    day: date | None = None
    for event in events:
        line = line_of(event, titled=event is head)
        crowded = isinstance(event, Control) and not _fit([*page.controls, event])
        if crowded or (length and (length + len(line) > PAGE or isinstance(event, PageBreak))):
            pages.append(page := Page(title, tone))
            length, day = 0, None
        if line:
            if event.day and event.day != day:
                line = f"__{written(event.day)}__\n{line}"
            if isinstance(event, Note) and event.gap and page.lines:
                line = f"\n{line}"
            day = event.day
            page.lines.append(line)
            length += len(line) + 1
        if isinstance(event, Control):
            page.controls.append(event)
    return pages
