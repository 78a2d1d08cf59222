"""Finishing a quest."""

from collections.abc import Iterator, Mapping

from rules.core.engine import Chapter, Table
from rules.core.model.journal import JournalEntry, Status
from rules.core.refusal import Refusal
from rules.core.story.actions import SetStatus
from rules.core.story.entries import all_know, by_id, by_name, known
from rules.core.story.rewards import offer_reward
from rules.core.story.writing import own_entry

_TOLD: dict[Status, str] = {"open": "taken up again", "done": "done", "failed": "failed"}


def set_status(table: Table, action: SetStatus) -> None:
    entry = own_entry(table, action.entry)
    if entry.category != "quest":
        raise Refusal(f"“{entry.title}” is a {entry.category}, and only a quest can be finished.")
    if entry.status == action.status:
        raise Refusal(f"“{entry.title}” is already marked {entry.status}.")
    if entry.reward and not table.user.is_gm:
        raise Refusal(f"“{entry.title}” has a reward, so the GM says when it is finished.")
    if not all_know(table, entry):
        table.audience = table.user.id
    if not entry.shared or table.witnesses is None:
        end(table, entry, action.status)
    elif action.openly:
        end(table, entry, action.status)
        with table.everyone(), table.announcing():
            table.headline(_title(entry, action.status), story=True)
    else:  # a quest has one status, which would give the scene away
        table.headline(f"{_title(entry, action.status)}, as only those here know", story=True)
        table.note(
            f"The journal keeps it {entry.status}, and any reward waits, until everyone is told.",
            "small",
        )
        table.button("Tell everyone", SetStatus(by_id(entry.id), action.status, openly=True))


def _title(entry: JournalEntry, status: Status) -> str:
    return f"Quest {_TOLD[status]}: {entry.title}"


def end(table: Table, entry: JournalEntry, status: Status) -> None:
    """Mark a quest, and ask the GM about its reward if it is done."""
    entry.status = status
    table.headline(_title(entry, status), "good" if status == "done" else "plain", story=True)
    offer_reward(table, entry)


def suggest_quests(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    quests = [
        pair for pair in reversed(by_name(known(table)).items()) if pair[1].category == "quest"
    ]
    for name, heading in sorted(quests, key=lambda pair: pair[1].status != "open"):
        yield f"{name} · {heading.status}", name


CHAPTER = Chapter(handlers={SetStatus: set_status}, suggestions={"quest": suggest_quests})
