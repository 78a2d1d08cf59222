"""Choices made over several button presses, such as creating a character.

Nothing is suspended. The game's function is run from the top after every answer, and stops at
the first question that has none. Its dice are kept in the draft, so starting over is no reroll.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, TypeVar

from rules.core.engine.game import Chapter, Waiting
from rules.core.engine.table import Table
from rules.core.limits import MENU
from rules.core.model import Action, Bound, Choice, Document, Entry, Form, Persona, Text
from rules.core.model.bounds import UserId
from rules.core.model.events import Blank
from rules.core.refusal import Refusal
from rules.core.text import Names, clean, shortened

E = TypeVar("E", bound=Entry)

BUTTONS = 5
SUGGESTED = "*"  # the answer that takes a question's suggestion


class Draft(Document, kw_only=True):
    kind = "draft"
    topic: Text
    owner: UserId
    subject: Text = ""  # the name being made, or the persona being advanced
    quick: bool = False  # take every suggestion
    rolls: Annotated[dict[Text, list[int]], Bound(1, 100)] = {}
    answers: dict[Text, list[Text]] = {}


class Reply(Action, frozen=True):
    routine = True
    private = True
    repeatable = True
    draft: str
    question: str
    values: str | list[str] = ""
    adds: bool = False  # to the values already chosen


class Revise(Action, frozen=True):
    """Take back the last answer, or accept every remaining suggestion."""

    routine = True
    private = True
    repeatable = True
    draft: str
    finish: bool = False


class WriteIn(Action, frozen=True):
    view = True
    draft: str
    question: str


class _Unanswered(Exception):
    pass


class Interview:
    """A game's questions. Ask them all before changing anything, since any `ask` may stop it."""

    def __init__(self, table: Table, draft: Draft) -> None:
        self._table = table
        self._draft = draft
        self._lines: list[str] = []

    @property
    def subject(self) -> str:
        return self._draft.subject

    @property
    def is_quick(self) -> bool:
        return self._draft.quick

    def roll(self, key: str, count: int, sides: int = 6) -> list[int]:
        """Roll dice that show the same faces every time for this key."""
        faces = self._draft.rolls.setdefault(key, [])
        if len(faces) < count:
            faces += self._table.dice.faces(count - len(faces), sides)
        return faces[:count]

    def given(self, key: str) -> str:
        """An answer typed with the command, as `class` is."""
        return self._draft.answers.get(key, [""])[0]

    def show(self, line: str) -> None:
        """Something settled so far, shown above the next question."""
        self._lines.append(line)

    def ask(
        self,
        key: str,
        prompt: str,
        choices: Iterable[Choice],
        suggested: str,
        write_in: bool = False,
    ) -> str:
        return self.ask_several(key, prompt, choices, [suggested], write_in)[0]

    def ask_entry(self, key: str, prompt: str, entries: Sequence[E], suggested: E) -> E:
        choices = [Choice(entry.id, entry.name, entry.text) for entry in entries]
        chosen = self.ask(key, prompt, choices, suggested.id)
        return next(entry for entry in entries if entry.id == chosen)

    def ask_several(
        self,
        key: str,
        prompt: str,
        choices: Iterable[Choice],
        suggested: Sequence[str],
        write_in: bool = False,
    ) -> list[str]:
        """Ask for as many different values as are suggested. Keep keys and values short."""
        offered = list(choices)
        names = Names([(name, c) for c in offered for name in (c.label, c.value)], "choice")
        answered = self._draft.answers.get(key, [])
        typed = [value for value in answered if value != SUGGESTED]
        values = [
            value if write_in else names.find(value).value
            for value in typed
            if write_in or names.matches(value)
        ]
        values = list(dict.fromkeys(values))[: len(suggested)]
        if self._draft.quick or SUGGESTED in answered or len(offered) + write_in <= len(suggested):
            values += [v for v in suggested if v not in values][: len(suggested) - len(values)]
        if len(values) == len(suggested):
            return values
        self._show_question(key, prompt, offered, values, suggested, write_in)
        raise _Unanswered

    def _show_question(
        self,
        key: str,
        prompt: str,
        offered: list[Choice],
        chosen: list[str],
        suggested: Sequence[str],
        write_in: bool,
    ) -> None:
        table, draft = self._table, self._draft
        label_of = {choice.value: choice.label for choice in offered}
        draft.answers = {k: v for k, v in draft.answers.items() if k != key}
        if chosen:
            draft.answers[key] = chosen
        table.headline(prompt)
        for line in self._lines:
            table.note(line)
        if chosen:
            so_far = ", ".join(label_of[value] for value in chosen)
            table.note(f"Chosen: {so_far}. {len(suggested) - len(chosen)} to go.")
        left = [choice for choice in offered if choice.value not in chosen]
        if len(left) <= BUTTONS and len(suggested) == 1:
            for choice in left:
                if choice.hint:
                    table.note(f"{choice.label}: {choice.hint}")
                reply = Reply(draft.id, key, choice.value)
                table.button(choice.label, reply, main=choice.value in suggested)
        else:
            wanted = [v for v in suggested if v not in chosen][: len(suggested) - len(chosen)]
            labels = [label_of.get(value, value) for value in wanted]
            self._show_menus(key, left, labels, adds=bool(chosen))
        if write_in:
            table.button("Something else", WriteIn(draft.id, key))
        table.button("Suggest the rest", Revise(draft.id, finish=True))
        if draft.answers:
            table.button("Back", Revise(draft.id))

    def _show_menus(self, key: str, left: list[Choice], suggested: list[str], adds: bool) -> None:
        table, id = self._table, self._draft.id
        for start in range(0, len(left), MENU):
            part = left[start : start + MENU]
            label = f"{part[0].label} to {part[-1].label}" if len(left) > MENU else "Choose"
            picks = min(len(suggested), len(part))
            table.menu(label, Reply(id, key, adds=adds), "values", part, picks)
        label = shortened(f"Suggested: {', '.join(suggested)}", 80)
        table.button(label, Reply(id, key, SUGGESTED, adds), main=True)


def open_draft(table: Table, topic: str, subject: str, *, shared: bool = False) -> Draft:
    """Start an interview over, keeping any dice. There is one per subject, or per user."""
    id = f"{topic}.{table.user.id:x}" if shared else f"{topic}.{subject}"
    kept = table.find(Draft, id)
    draft = Draft(id=id, topic=topic, owner=table.user.id, subject=subject)
    draft.rolls = kept.rolls if kept else {}
    return table.put(draft)


def npc_interview(table: Table, class_id: str, name: str = "") -> Interview:
    """For rolling up someone of a class with nobody to ask: it takes every suggestion."""
    draft = Draft(topic="npc", owner=0, subject=name or class_id, quick=True)
    draft.answers["class"] = [class_id]
    return Interview(table, draft)


def conduct(table: Table, draft: Draft) -> None:
    try:
        table.game.interviews[draft.topic](table, Interview(table, draft))
    except _Unanswered:
        return
    table.drop(draft)


def _own(table: Table, id: str) -> Draft:
    draft = table.find(Draft, id)
    if draft is None:
        raise Refusal("Those choices are finished. Use the command again to start afresh.")
    if draft.owner != table.user.id:
        raise Refusal("Those choices are someone else's to make.")
    return draft


def reply(table: Table, action: Reply) -> None:
    draft = _own(table, action.draft)
    values = [action.values] if isinstance(action.values, str) else action.values
    kept = draft.answers.get(action.question, []) if action.adds else []
    draft.answers[action.question] = kept + [clean(value, "answer", 60) for value in values]
    conduct(table, draft)


def revise(table: Table, action: Revise) -> None:
    draft = _own(table, action.draft)
    if action.finish:
        draft.quick = True
    elif draft.answers:
        draft.answers.popitem()
    conduct(table, draft)


def write_in(table: Table, action: WriteIn) -> None:
    _own(table, action.draft)
    blanks = [Blank("values", "Your own answer")]
    table.tell(Form("Something else", Reply(action.draft, action.question).code(), blanks))


def _waiting(table: Table) -> Iterator[Waiting]:
    for draft in table.all(Draft):
        about = table.find(Persona, draft.subject)
        doing = f"{about.name} is half-way through advancing" if about else ""
        if about and (reword := table.game.questions.get(draft.topic)):
            doing = reword(table, about)
        yield Waiting(f"draft:{draft.id}", doing or f"{draft.subject} is being made")


CHAPTER = Chapter(
    documents=[Draft], handlers={Reply: reply, Revise: revise, WriteIn: write_in}, waiting=_waiting
)
