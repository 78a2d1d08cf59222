"""/journal show: the list, a search, and one entry with its links."""

import re
from collections import Counter
from typing import get_args

from rules.core.engine import Chapter, Table
from rules.core.limits import MENU
from rules.core.model import Choice, Persona
from rules.core.model.actions import ListPrep
from rules.core.model.events import Illustration
from rules.core.model.journal import Category, JournalEntry
from rules.core.story import entries
from rules.core.story.actions import (
    TO_ALL,
    TO_SCENE,
    AskEdit,
    AskEntry,
    AskWords,
    ListEntries,
    RemoveEntry,
    RevealEntry,
    SetStatus,
    ShowEntry,
    ShowJournal,
)
from rules.core.story.entries import Heading, by_id, searchable
from rules.core.story.person_entries import tell_scores
from rules.core.text import Names, counted, listed, shortened, written

PLURALS: dict[Category, str] = {
    "quest": "Quests",
    "person": "People",
    "place": "Places",
    "clue": "Clues",
    "handout": "Handouts",
    "note": "Notes",
}
CATEGORIES: Names[Category] = Names(
    [(name, one) for one in get_args(Category) for name in (one, PLURALS[one])], "kind of entry"
)
NEWEST = 8  # of each kind, on the first page
SHORTEST_LINK = 3
_ARTICLE = re.compile(r"^(?:the|an?) ")


class _Words(Heading, gc=False):
    """An entry as searches and links read it."""

    text: tuple[str, ...] = ()
    secret: tuple[str, ...] = ()
    link: str = ""
    public: str = ""
    private: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.link = _link_name(self.title)
        self.public, self.private = searchable(self.text), searchable(self.secret)
        self.text = self.secret = ()  # or the journal would be held a third time


def _link_name(title: str) -> str:
    """A title as searchable text has it, with or without its article."""
    return _ARTICLE.sub("", searchable([title]))


def _is_whole(name: str, text: str) -> bool:
    return len(name) >= SHORTEST_LINK and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def linked(table: Table, entry: JournalEntry, *, for_all: bool = False) -> list[Heading]:
    """The entries that this one names, and then those that name it, as far as the asker knows.

    `for_all` keeps to what the whole table does.
    """
    every, secrets = table.skim(JournalEntry, _Words), table.user.is_gm and not for_all
    among = [one for one in every if one.shared] if for_all else entries.readable(table, every)
    own = searchable(entry.text + entry.secret if secrets else entry.text)
    named = [one for one in among if one.link in own and _is_whole(one.link, own)]
    title = _link_name(entry.title)
    naming = [
        one
        for one in among
        if (title in one.public and _is_whole(title, one.public))
        or (secrets and title in one.private and _is_whole(title, one.private))
    ]
    return list({one.id: one for one in (*named, *naming) if one.id != entry.id}.values())


def _labels(table: Table, headings: list[Heading]) -> list[str]:
    """Titles, with a quest's end and, where two are alike, who wrote each."""
    alike = Counter(heading.key for heading in headings)
    labels = []
    for one in headings:
        marks: list[str] = [one.status] * (one.category == "quest" and one.status != "open")
        if alike[one.key] > 1:
            author = table.find(Persona, one.author)
            marks.append(f"by {author.name if author else 'the GM'}")
        labels.append(f"{one.title} ({', '.join(marks)})" if marks else one.title)
    return labels


def offer_entries(table: Table, label: str, headings: list[Heading]) -> None:
    """A menu that opens one. Only the GM's shows which are hidden."""
    marks = table.user.is_gm and table.audience == table.user.id
    choices = (
        Choice(by_id(one.id), text, one.category + ", hidden" * (marks and not one.shared))
        for one, text in zip(headings, _labels(table, headings[:MENU]), strict=False)
    )
    table.menu(label, ShowEntry(""), "entry", choices)


def tell_entry(table: Table, entry: JournalEntry, *, is_news: bool = False) -> None:
    """The players' share of an entry."""
    title = f"New {entry.category}: {entry.title}" if is_news else entry.title
    table.headline(title, story=is_news)
    author = table.find(Persona, entry.author)
    about = [
        "" if is_news else entry.category.capitalize(),
        entry.status if entry.category == "quest" else "",
        f"by {author.name}" if author else "",
        written(entry.learnt) if entry.learnt else "",
    ]
    if any(about):
        table.note(" · ".join(filter(None, about)), "small")
    for line in entry.text:
        table.note(line)
    if entry.reward:
        table.note(f"Reward: {entry.reward}")
    if entry.picture:
        table.tell(Illustration(entry.picture, small=entry.category == "person"))


def _tell_gm(table: Table, entry: JournalEntry) -> None:
    if entry.shared:
        table.note("The whole table can read this.", "small")
    else:
        _tell_who_knows(table, entry)
    if entry.secret:
        table.note("For the GM alone", "bold")
    for line in entry.secret:
        table.note(line)


def _tell_who_knows(table: Table, entry: JournalEntry) -> None:
    with table.everyone():
        party = table.party(Persona)
    knowing = [found.name for id in entry.known_to if (found := table.find(Persona, id))]
    table.note(f"Shown only to {listed(knowing)}." if knowing else "Hidden from players.", "small")
    unaware = [Choice(one.id, one.name) for one in party if one.id not in entry.known_to]
    table.menu("Reveal it to one", RevealEntry(by_id(entry.id)), "to", unaware)


def may_change(table: Table, entry: JournalEntry) -> bool:
    return table.user.is_gm or entry.author in entries.readers_characters(table)


def show(table: Table, entry: JournalEntry) -> None:
    """An entry as the asker may see it, in private, with what they may do."""
    is_gm, name = table.user.is_gm, by_id(entry.id)
    tell_entry(table, entry)
    if is_gm:
        _tell_gm(table, entry)
    offer_entries(table, "See also", linked(table, entry))
    if entry.shared:
        table.button("Show the table", RevealEntry(name))
    elif table.witnesses is None or entries.all_know(table, entry):
        table.button("Reveal to everyone", RevealEntry(name, TO_ALL), main=is_gm)
    else:
        table.button("Reveal to those here", RevealEntry(name, TO_SCENE), main=is_gm)
    if may_change(table, entry):
        if entry.category == "quest" and entry.status == "open":
            table.button("Quest done", SetStatus(name, "done"))
            table.button("Quest failed", SetStatus(name, "failed"))
        table.button("Edit", AskEdit(name))
        table.button("Remove", RemoveEntry(name))
    tell_scores(table, entry)
    if is_gm and entry.category == "person":
        table.button("Speak as them", AskWords(entry.id))
    table.button("Journal", ShowJournal())
    if is_gm and entry.category in ("person", "quest"):
        table.button("Prep", ListPrep())


def show_entry(table: Table, action: ShowEntry) -> None:
    show(table, entries.entry_named(table, action.entry))


def show_journal(table: Table, action: ShowJournal) -> None:
    headings, typed = entries.known(table), action.entry.strip()
    if not typed:
        _contents(table, headings[::-1])
        return
    if heading := entries.exactly(headings, typed):
        show(table, table.get(JournalEntry, heading.id))
        return
    titles = entries.titles(headings)
    if not titles.knows(typed) and (category := CATEGORIES.recognised(typed)):
        list_entries(table, ListEntries(category))
        return
    titled = [heading for _, heading in titles.matches(typed)]
    found = titled if titles.knows(typed) else _search(table, typed, titled)
    if not found:
        raise titles.unknown(typed)
    if found[1:] and len(titled) != 1:
        table.headline(f"“{shortened(typed, 60)}” is in {counted(len(found), 'entry', 'entries')}")
        _list(table, found)
        table.button("Journal", ShowJournal())
    else:
        show(table, table.get(JournalEntry, found[0].id))


def _search(table: Table, typed: str, titled: list[Heading]) -> list[Heading]:
    """Matching titles, then the newest entries that have every word."""
    having, secrets = entries.readable(table, table.skim(JournalEntry, _Words)), table.user.is_gm
    for word in dict.fromkeys(searchable([typed]).split()):
        having = [
            one
            for one in having
            if word in one.public
            or (secrets and word in one.private)
            or word in one.title.casefold()
        ]
    return list({heading.id: heading for heading in (*titled, *reversed(having))}.values())


def _list(table: Table, headings: list[Heading]) -> None:
    for heading, label in zip(headings, _labels(table, headings[:MENU]), strict=False):
        hidden = table.user.is_gm and not heading.shared
        table.note(f"· {label}{' (hidden)' * hidden}")
    offer_entries(table, "Open an entry", headings)


def _contents(table: Table, newest_first: list[Heading]) -> None:
    table.headline("The journal")
    kinds = []
    for category, plural in PLURALS.items():
        if found := [heading for heading in newest_first if heading.category == category]:
            more = [f"and {len(found) - NEWEST:,} more"] * (len(found) > NEWEST)
            table.note(plural, "bold")
            table.note(" · ".join([*_labels(table, found[:NEWEST]), *more]))
            kinds.append(Choice(category, plural, counted(len(found), "entry", "entries")))
    if not newest_first:
        table.note("Nothing is written yet. Keep people, places, quests and clues here.")
    offer_entries(table, "Open an entry", newest_first)
    if len(newest_first) > NEWEST:
        table.menu("List one kind", ListEntries("note"), "category", kinds)
        table.note("/journal show entry: searches titles and text.", "small")
    table.button("Write an entry", AskEntry())


def list_entries(table: Table, action: ListEntries) -> None:
    found = [one for one in reversed(entries.known(table)) if one.category == action.category]
    table.headline(f"{PLURALS[action.category]}: {len(found):,}")
    _list(table, found[action.start :])
    if action.start:
        table.button("Newer", ListEntries(action.category, max(action.start - MENU, 0)))
    if len(found) > action.start + MENU:
        table.button("Older", ListEntries(action.category, action.start + MENU))
    table.button("Journal", ShowJournal())


CHAPTER = Chapter(
    documents=[JournalEntry],
    handlers={ShowJournal: show_journal, ShowEntry: show_entry, ListEntries: list_entries},
    suggestions={"entry": entries.suggest_entries, "hidden_entry": entries.suggest_hidden},
)
