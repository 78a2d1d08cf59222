"""Adding, changing, revealing and removing journal entries."""

from rules.core import limits
from rules.core.engine import Chapter, Table, own_character, several
from rules.core.model import CHARACTER, EVERYONE, Fight, Form, Headline, Persona
from rules.core.model.action import GM_ONLY
from rules.core.model.events import Blank
from rules.core.model.journal import Category, JournalEntry
from rules.core.refusal import Refusal
from rules.core.story import entries, reading, rewards
from rules.core.story.actions import (
    TO_ALL,
    TO_SCENE,
    AskEdit,
    AskEntry,
    EditEntry,
    RemoveEntry,
    RevealEntry,
    ShowEntry,
    WriteEntry,
)
from rules.core.story.entries import by_id, entry_named, paragraphs
from rules.core.story.person_entries import follow_entry, remove_person
from rules.core.text import clean, fold, listed

FORM_TEXT = 4000  # Discord's most for one blank
CLEARED = "-"  # an option can't be sent empty
_NOBODY = ("nobody", "noone", "none")
_EVERYBODY = ("party", "theparty", "everyone", "everybody", "all", "table", "thetable")


def _author(table: Table) -> Persona | None:
    """Whom a player writes as, so that erasing that character takes their entries too."""
    if table.user.is_gm:
        return None
    mine = (one for one in table.all(Persona, CHARACTER) if one.owner == table.user.id)
    author = own_character(table, Persona) or next(
        (p for p in mine if p.standing != "pending"), None
    )
    if author is None:
        raise Refusal("The journal is written by the party. Make a character with /char new.")
    table.involved[author.id] = None
    return author


def _blanks(table: Table, category: Category, **given: str) -> list[Blank]:
    labels = {"title": "Title", "text": "What the players may read" if table.user.is_gm else "Text"}
    if table.user.is_gm:
        labels["secret_text"] = "For you alone, even once it is revealed"
        if category == "quest":
            labels["reward"] = "Reward: money, gear or experience"
    return [
        Blank(field, label, given.get(field, ""), field.endswith("text"), field == "title")
        for field, label in labels.items()
        if len(given.get(field, "")) <= FORM_TEXT  # a longer text is left as it is
    ]


def ask_entry(table: Table, action: AskEntry) -> None:
    _author(table)
    _check_gm_parts(table, action.secret_text, action.reward)
    title = action.title and entries.free_title(table, action.title)
    category: Category = "quest" if action.reward else action.category
    given = {"title": title, "secret_text": action.secret_text, "reward": action.reward}
    blanks = _blanks(table, category, **given)
    table.tell(Form(f"A new {category}", WriteEntry("", category).code(), blanks))


def _check_gm_parts(table: Table, secret: str | None, reward: str | None) -> None:
    if secret and not table.user.is_gm:
        raise Refusal("Only the GM's entries have a secret. /char note keeps yours private.")
    if reward and not table.user.is_gm:
        raise Refusal("Only the GM sets a quest's reward. Write what was promised in the text.")


def _set_reward(table: Table, entry: JournalEntry, typed: str) -> None:
    reward = clean(typed, "reward", limits.TEXT) if typed.strip() else ""
    is_new, entry.reward = reward != entry.reward, reward
    if entry.reward and entry.category == "note":
        entry.category = "quest"
    elif entry.reward and entry.category != "quest":
        raise Refusal("Only a quest has a reward. Make its kind quest, or leave the reward out.")
    if is_new and reward:
        rewards.check_reward(table, reward)


def write_entry(table: Table, action: WriteEntry) -> None:
    author = _author(table)
    _check_gm_parts(table, action.secret_text, action.reward)
    entry = entries.new_entry(table, entries.free_title(table, action.title), action.category)
    entry.text, entry.secret = paragraphs(action.text), paragraphs(action.secret_text, "secret")
    entry.picture = action.picture
    _set_reward(table, entry, action.reward)
    if author:
        entry.author, entry.owner = author.id, author.owner
        share(table, entry)
    else:
        table.audience = table.user.id
        reading.show(table, entry)


def share(table: Table, entry: JournalEntry) -> None:
    """Show the table an entry, to read from now on. In a private scene, that is those present."""
    witnesses = table.witnesses
    if witnesses is None or entry.shared:
        _share_with_all(table, entry)
        return
    is_news = not entries.all_know(table, entry)
    _let_read(table, entry, [*witnesses, *filter(None, [entry.author])])
    reading.tell_entry(table, entry, is_news=is_news)
    table.note("Those outside this scene haven't been shown it.", "small")
    table.button("Tell everyone", RevealEntry(by_id(entry.id), TO_ALL))


def _share_with_all(table: Table, entry: JournalEntry) -> None:
    if is_news := not entry.shared:
        entry.shared, entry.known_to, entry.learnt = True, [], table.calendar.day
        follow_entry(table, entry)
    if is_news and table.witnesses is not None:
        table.headline(f"Everyone can now read {entry.title}")
        with table.everyone(), table.announcing():
            reading.tell_entry(table, entry, is_news=True)
        return
    reading.tell_entry(table, entry, is_news=is_news)
    reading.offer_entries(table, "See also", reading.linked(table, entry, for_all=True))


def _let_read(table: Table, entry: JournalEntry, characters: list[str]) -> None:
    entry.known_to = list(dict.fromkeys([*entry.known_to, *characters]))
    follow_entry(table, entry)


def own_entry(table: Table, name: str) -> JournalEntry:
    entry = entry_named(table, name)
    if not reading.may_change(table, entry):
        raise Refusal(f"Only its writer or the GM can change “{entry.title}”. Add your own entry.")
    if entry.author:
        table.involved[entry.author] = None
    return entry


def ask_edit(table: Table, action: AskEdit) -> None:
    entry = own_entry(table, action.entry)
    text, secret = "\n".join(entry.text), "\n".join(entry.secret)
    blanks = _blanks(
        table, entry.category, title=entry.title, text=text, secret_text=secret, reward=entry.reward
    )
    table.tell(Form(entry.title, EditEntry(by_id(entry.id)).code(), blanks))


def _typed(text: str) -> str:
    return "" if text.strip() == CLEARED else text


def edit_entry(table: Table, action: EditEntry) -> None:
    entry = own_entry(table, action.entry)
    _check_gm_parts(table, action.secret_text, action.reward)
    if action.title is not None and action.title != entry.title:
        entry.title = entries.free_title(table, action.title, entry.id)
    if action.text is not None:
        entry.text = paragraphs(_typed(action.text))
    if action.secret_text is not None and table.user.is_gm:
        entry.secret = paragraphs(_typed(action.secret_text), "secret")
    if action.category and action.category != entry.category:
        entry.category, entry.reward, entry.status = action.category, "", "open"
    if action.reward is not None and table.user.is_gm:
        _set_reward(table, entry, _typed(action.reward))
    entry.picture = _typed(action.picture or entry.picture)
    follow_entry(table, entry)
    rewards.follow_reward(table, entry)
    reading.show(table, entry)
    if entry.picture:
        table.button("Drop the picture", EditEntry(by_id(entry.id), picture=CLEARED))


def remove_entry(table: Table, action: RemoveEntry) -> None:
    entry = own_entry(table, action.entry)
    table.drop(entry)
    table.headline(f"Removed from the journal: {entry.title}")
    remove_person(table, entry)


def reveal_entry(table: Table, action: RevealEntry) -> None:
    entry, to = entry_named(table, action.entry), fold(action.to)
    if to == fold(TO_SCENE) and table.witnesses is None:
        raise Refusal("This is no private scene. Name who is to read it, with /journal reveal.")
    if to in ("", fold(TO_SCENE)):
        share(table, entry)
    elif to in _EVERYBODY:
        _share_with_all(table, entry)
    elif not table.user.is_gm:
        raise Refusal(GM_ONLY)
    elif to in _NOBODY:
        entry.shared, entry.known_to, entry.learnt = False, [], None
        entry.met = False
        _hide_person(table, entry)
        follow_entry(table, entry)
        table.audience = table.user.id
        reading.show(table, entry)
    else:
        _show_to(table, entry, several(table, Persona, action.to))


def _hide_person(table: Table, entry: JournalEntry) -> None:
    """Unless they stand among the party, hired or in its fight."""
    person = table.find(Persona, entry.persona)
    if person and not (person.master or any(f.side_of(person.id) for f in table.all(Fight))):
        person.hidden, person.known_to = True, []


def _show_to(table: Table, entry: JournalEntry, readers: list[Persona]) -> None:
    if entry.shared:
        raise Refusal(
            f"The whole table can already read “{entry.title}”. To take it back from them, "
            "reveal it to nobody first."
        )
    if stranger := next((one for one in readers if not (one.is_character and one.owner)), None):
        raise Refusal(f"{stranger.name} isn't a player's character. Name those who are.")
    _let_read(table, entry, [one.id for one in readers])
    table.ping(*readers)
    # The table sees that a note was passed, as it would in person, but not its title.
    passed = f"Something for {listed(one.name for one in readers)} to read"
    table.tell(Headline(passed, details="Read it", stand_in=True))
    table.audience = tuple(sorted({one.owner for one in readers}))
    reading.tell_entry(table, entry)
    with table.in_detail():
        table.button("Open in the journal", ShowEntry(by_id(entry.id)))
    table.audience = EVERYONE


CHAPTER = Chapter(
    handlers={
        AskEntry: ask_entry,
        WriteEntry: write_entry,
        AskEdit: ask_edit,
        EditEntry: edit_entry,
        RemoveEntry: remove_entry,
        RevealEntry: reveal_entry,
    }
)
