"""A campaign with no GM, as stored: where its story stands, and what comes next."""

from datetime import date
from typing import Annotated, Literal

from rules.core.model.bounds import Bound, Label, PersonaId, Text
from rules.core.model.documents import Document, Record
from rules.core.model.episodes import Theme

Count = Annotated[int, Bound(0, 1_000_000)]
EpisodeId = Annotated[str, Bound(ids="episodes")]
Sex = Literal["man", "woman"]
Ending = Literal["victory", "damnation", "death", "defeat", "untold"]


class Acquaintance(Record, kw_only=True):
    name: Label
    role: Label
    sex: Sex
    mood: Literal["", "friend", "enemy"] = ""
    deed: Text = ""
    met: Count = 0  # how many episodes had been seen


class Quest(Record, kw_only=True):
    plot: Annotated[str, Bound(ids="quests", filled=True)]
    giver: Text = ""
    region: Text = ""
    entry: Text = ""  # in the journal
    grows: date | None = None  # when its threat next does


class Peril(Record, kw_only=True):
    """A death that tomorrow may bring."""

    who: PersonaId
    warning: Text
    tried: list[Text] = []  # remedies


class Saga(Document, kw_only=True):
    """Everything that the present card needs, so that drawing it never opens the library."""

    kind = "saga"
    is_live = True
    evil: Annotated[str, Bound(ids="quests", filled=True)]
    began: date = date.min
    step: Count = 0  # buttons carry it, so that two presses make one choice
    screen: Literal["cause", "town", "episode", "fight", "site", "end", ""] = "cause"
    episode: EpisodeId = ""
    person: Acquaintance | None = None  # the episode's
    actor: PersonaId = ""  # who made its check
    peril: Peril | None = None  # its card takes the place of the screen's
    braved: list[PersonaId] = []  # whose danger the party has chosen to let be
    votes: dict[Text, Text] = {}  # by character
    # What is still to happen: the rest of an outcome, and then the story's beats.
    pending: Annotated[list[Text], Bound(most=50)] = []
    agenda: Annotated[list[Text], Bound(most=50)] = []
    goal: Count = 0  # the room that a site is entered for
    offered: list[Quest] = []
    quest: Quest | None = None
    edge: Count = 0
    threat: Count = 0
    doom: Count = 0
    done: list[Text] = []  # plots
    failed: list[Text] = []
    visited: list[Text] = []  # what has been done in this stay in town
    seen: list[EpisodeId] = []  # the latest last
    marks: list[Text] = []
    people: list[Acquaintance] = []  # who have yet to return
    veiled: list[Theme] = []
    ending: Ending | None = None
    leaving: Text = ""  # the label of the present site's way out, which gives its price
    skimped: bool = False  # the quest's site was passed by, which halves its pay

    @property
    def faces_fight(self) -> bool:
        """Whether a fight comes next, as it does where a site's farthest room is guarded."""
        return bool(self.pending) and self.pending[0].startswith("fight")
