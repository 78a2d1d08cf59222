"""Reading and paying what a quest promised."""

import re

from rules.core.engine import Chapter, Table, offers
from rules.core.engine.dice import Dice
from rules.core.model import Persona
from rules.core.model.actions import Award, Loot
from rules.core.model.journal import JournalEntry
from rules.core.refusal import Refusal
from rules.core.story.actions import GiveReward, OpenForm
from rules.core.story.entries import by_id
from rules.core.text import lists

_EACH = re.compile(r" (?:each|apiece|per (?:head|person|character))$", re.IGNORECASE)
_EXPERIENCE = re.compile(r"[\d\s.,½]+(?:ap|xp)", re.IGNORECASE)


def _payments(table: Table, reward: str) -> list[Award | Loot]:
    """Experience is always for each. Goods are for the party to share, unless they say "each"."""
    heads = len(table.party(Persona))
    parts = lists.entries(reward)
    payments: list[Award | Loot] = []
    shared = []
    for part in parts:
        if _EXPERIENCE.fullmatch(thing := _EACH.sub("", part)):
            payments.append(Award(thing))
        elif thing != part and "worth" not in part.lower():  # "3 gems worth 5 gp each"
            payments.append(Loot(thing, heads, "party") if heads else Loot(thing))
        else:
            shared.append(part)
    if shared:  # kept as typed if possible, since a name may hold "and"
        payments.append(Loot(", ".join(shared) if payments else reward))
    return payments


def check_reward(table: Table, reward: str) -> None:
    """Refuse a reward that couldn't be paid."""
    trial = table.copier()()
    trial.dice = Dice(0)
    try:
        for payment in _payments(trial, reward):
            if isinstance(payment, Loot) or trial.party(Persona):
                trial.run(payment)
    except Refusal as refusal:
        raise Refusal(
            f"I couldn't pay that reward. {refusal} Any other promise can go in the quest's text."
        ) from None


def _topic(entry: JournalEntry) -> str:
    return f"reward:{entry.id}"


def _question(entry: JournalEntry) -> str:
    return f"The reward for {entry.title} is {entry.reward}."


def offer_reward(table: Table, entry: JournalEntry) -> None:
    """Ask the GM about a quest that has just been marked."""
    offers.lapse(table, _topic(entry))
    if entry.status != "done":
        return
    if entry.reward:
        choices = {"GM: give the reward": GiveReward(by_id(entry.id)), "GM: not this time": None}
        offers.offer(table, _topic(entry), _question(entry), choices)
    paid = _payments(table, entry.reward)
    if not table.bot_is_gm and not any(isinstance(payment, Award) for payment in paid):
        table.button("GM: award experience", OpenForm("award"))


def follow_reward(table: Table, entry: JournalEntry) -> None:
    """Keep an unanswered question in step with its edited quest."""
    for offer in offers.waiting(table, _topic(entry)):
        offer.text = _question(entry)
        if not entry.reward:
            table.drop(offer)


def give_reward(table: Table, action: GiveReward) -> None:
    entry = table.get(JournalEntry, action.entry.removeprefix("j~"))
    for payment in _payments(table, entry.reward):
        with table.apart(table.audience) as told:  # so that each heading keeps its own lines
            table.run(payment)
        table.events += told
    table.lead(f"The reward for {entry.title}", "good")


CHAPTER = Chapter(handlers={GiveReward: give_reward})
