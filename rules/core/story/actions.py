"""The journal's Actions. `entry` is a typed title or, from a button, `entries.by_id`."""

from rules.core.model import Action, Who
from rules.core.model.journal import Category, Status

# Whom a button reveals to. With neither, it is those present in a private scene, or else everyone.
TO_ALL, TO_SCENE = "everyone", "those here"


class _Look(Action, frozen=True):
    view = True
    private = True


class ShowJournal(_Look, frozen=True):
    """Open an entry, search them or, with nothing typed, list them."""

    entry: str = ""


class ShowEntry(_Look, frozen=True):
    entry: str


class ListEntries(_Look, frozen=True):
    category: Category
    start: int = 0


class AskEntry(_Look, frozen=True):
    """Open the form for a new entry, with whatever has been typed so far."""

    title: str = ""
    category: Category = "note"
    secret_text: str = ""
    reward: str = ""


class WriteEntry(Action, frozen=True):
    stores_text = True
    title: str
    category: Category = "note"
    text: str = ""
    secret_text: str = ""
    reward: str = ""
    picture: str = ""


class AskEdit(_Look, frozen=True):
    entry: str


class EditEntry(Action, frozen=True):
    """Change the parts that are given."""

    routine = True
    private = True
    stores_text = True
    entry: str
    title: str | None = None
    text: str | None = None
    secret_text: str | None = None
    reward: str | None = None
    category: Category | None = None
    picture: str = ""


class RemoveEntry(Action, frozen=True):
    routine = True
    private = True
    entry: str


class RevealEntry(Action, frozen=True):
    """Show an entry to the table or to some characters. A player may pass on what they know."""

    secret_options = True
    entry: str
    to: str = ""


class SetStatus(Action, frozen=True):
    entry: str
    status: Status
    openly: bool = False  # for the whole table, even from a private scene


class GiveReward(Action, frozen=True):
    who = Who.NOBODY
    entry: str


class AskWords(_Look, frozen=True):
    """Open the form for /say, with a person of the journal as the speaker."""

    who = Who.GM
    entry: str


class OpenForm(_Look, frozen=True):
    """Open one of the GM's forms, which `gm/tools.py` lists."""

    who = Who.GM
    name: str
