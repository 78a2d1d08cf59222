"""Questions that wait for a person, through restarts, until answered or overtaken."""

import re
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from functools import partial

from rules.core.engine.game import Chapter, Waiting
from rules.core.engine.name_tags import concerning
from rules.core.engine.seclusion import group_with, hideout, step_out, tag_company
from rules.core.engine.table import Table
from rules.core.engine.trial import tried
from rules.core.model import GM, Action, Document, Persona, PersonaId, Text, decode_action
from rules.core.model.scenes import MAIN, WHOLE
from rules.core.refusal import Refusal
from rules.core.text import listed

DEATH = "death"  # the topic under which every game asks the GM, whose last choice is to spare


class Offer(Document, kw_only=True):
    kind = "offer"
    topic: Text
    text: Text
    about: PersonaId = ""  # a persona
    for_gm: bool = False  # else for that persona's player, though the GM may always answer
    secret: bool = False
    group: Text = ""  # where it was asked, which is where its answer is played
    choices: list[tuple[Text, Text]]  # label and action code; no code just closes the offer


class Answer(Action, frozen=True):
    offer: str
    choice: int


class AnswerSlowly(Answer, frozen=True):
    """An Answer whose choice, such as Depart, is a slow action."""

    slow = True


def offer(
    table: Table,
    topic: str,
    text: str,
    choices: Mapping[str, Action | None],
    *,
    about: Persona | None = None,
    for_gm: bool = False,
    ping: bool = False,
) -> None:
    """Ask a question. Its answer's action runs with no check of who may submit it.

    With nobody to ask, as in a forecast, the last choice is taken at once.
    """
    spared = topic == DEATH and about is not None and about.away is not None
    if spared and about:
        table.note(
            f"{about.name} would die, but not while their player is away.", "bold", story=True
        )
    if table.unattended or spared:
        if default := list(choices.values())[-1]:
            table.run(default)
        return
    if table.settling and topic in table.game.combat.rewards:
        with table.apart(table.audience) as told:  # or its outcome would head the whole card
            table.run(next(action for action in choices.values() if action))
        table.events += told
        return
    made = Offer(
        id=table.new_id(Offer),
        topic=topic,
        text=text,
        about=about.id if about else "",
        for_gm=for_gm or about is None,
        secret=table.audience is not None,
        group=_asked_in(table, about),
        choices=[(label, action.code() if action else "") for label, action in choices.items()],
    )
    show_offer(table, table.put(made))
    if about and ping:
        table.ping(about)


def _asked_in(table: Table, about: Persona | None) -> str:
    """What is asked about someone in a private scene is answered there, even as days pass."""
    if not (table.whole_party and table.scenes):
        # What a GM does to someone across a private scene's bounds is told where they are.
        if about and table.user.is_gm and (hideout(table, about) or table.witnesses is not None):
            return group_with(table, about)
        return table.group
    scene = hideout(table, about) if about else None
    return scene.id if scene else WHOLE


def ask_gm(table: Table, topic: str, text: str, allowed: Action, about: Persona) -> None:
    """Ask the GM to allow something forbidden, replacing any earlier request on this topic."""
    lapse(table, topic, about)
    choices = {"GM: allow it": allowed, "GM: forbid it": None}
    offer(table, topic, text, choices, about=about, for_gm=True)


def question(table: Table, offer: Offer) -> str:
    """What an offer asks, as things stand now."""
    reword = table.game.questions.get(offer.topic)
    return reword(table, offer) if reword else offer.text


def choice_of(table: Table, offer: Offer) -> Action | None:
    """The action of an offer's first choice, which holds what the offer is about."""
    code = offer.choices[0][1] if offer.choices else ""
    return decode_action(code, table.game.actions) if code else None


def show_offer(table: Table, offer: Offer) -> None:
    about = table.find(Persona, offer.about) if table.tagged else None
    if text := question(table, offer):
        table.note(concerning(about, text))
    for index, (label, code) in enumerate(offer.choices):
        slow = code and decode_action(code, table.game.actions).slow
        answer = (AnswerSlowly if slow else Answer)(offer.id, index)
        table.button(concerning(about, label), answer, main=index == 0)


def waiting(table: Table, topic: str = "", about: Persona | None = None) -> list[Offer]:
    return [
        offer
        for offer in table.all(Offer)
        if topic in ("", offer.topic) and (about is None or offer.about == about.id)
    ]


def waiting_here(table: Table, topic: str = "") -> list[Offer]:
    """This group's. What happens here may not repeat, settle or end another's."""

    def is_here(offer: Offer) -> bool:
        if (about := table.find(Persona, offer.about)) and not about.is_foe:
            return table.is_here(about)
        return table.whole_party or offer.group == WHOLE or group_of(table, offer) == table.group

    return [*filter(is_here, waiting(table, topic))]


def lapse(table: Table, topic: str = "", about: Persona | None = None) -> None:
    for offer in waiting(table, topic, about):
        table.drop(offer)


def lapse_here(table: Table, *topics: str) -> None:
    for offer in waiting_here(table):
        if offer.topic in topics:
            table.drop(offer)


def rename(table: Table, about: Persona, old: str, new: str) -> None:
    word = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
    for offer in waiting(table, about=about):
        offer.text = new.join(word.split(offer.text))
        offer.choices = [(new.join(word.split(label)), code) for label, code in offer.choices]


def settle(table: Table, offer: Offer, choice: int = -1) -> None:
    """Close an offer and carry out one of its choices, by default the last."""
    table.drop(offer)
    label, code = offer.choices[choice]
    if code:
        table.run(decode_action(code, table.game.actions))
    else:
        table.note(f"{offer.text} Answered: {label}.".strip())


def answerer(table: Table, offer: Offer | None) -> int:
    """The user whom an offer asks. The GM may always answer for them."""
    about = table.find(Persona, offer.about) if offer and not offer.for_gm else None
    return table.player_of(about) if about else GM


def answer(table: Table, action: Answer) -> None:
    offer = table.find(Offer, action.offer)
    if offer is None or not 0 <= action.choice < len(offer.choices):
        raise Refusal("That has been answered already, or its moment has passed.")
    about, whose = table.find(Persona, offer.about), answerer(table, offer)
    if not table.user.is_gm and whose != table.user.id:
        who = f"{about.name}'s player or the GM" if about and whose else "the GM"
        raise Refusal(f"That is for {who} to answer.")
    if offer.secret:
        table.audience = whose
    if offer.group != WHOLE:
        table.group = group_of(table, offer)
    if offer.group == WHOLE or (about and not about.is_foe and not table.is_here(about)):
        step_out(table)
    if scene := about and hideout(table, about):
        table.group = scene.id
    elif offer.group == WHOLE:
        tag_company(table)
    with table.everyone() if offer.group == WHOLE and not scene else nullcontext():
        settle(table, offer, action.choice)


def group_of(table: Table, offer: Offer) -> str:
    """The scene that an offer was asked in, while that is open."""
    return offer.group if table.scenes and table.scenes.of_group(offer.group) else MAIN


def careful_choice(table: Table, offer: Offer) -> int | None:
    """The choice to make for an absent player: the careful one or, if that is refused, the next."""
    choose = table.game.careful.get(offer.topic)
    first = choose(table, offer) if choose else len(offer.choices) - 1
    with table.everyone() if offer.group == WHOLE else nullcontext():
        for choice, (_, code) in [*enumerate(offer.choices)][first:]:
            if not code or tried(table, decode_action(code, table.game.actions)):
                return choice
    return None


def answer_carefully(table: Table, offer: Offer) -> None:
    if (choice := careful_choice(table, offer)) is None:
        table.drop(offer)
        return
    label, code = offer.choices[choice]
    if code:
        table.note(f"Answered: {label}.", "small")
    if offer.group == WHOLE:
        tag_company(table)
    with table.everyone() if offer.group == WHOLE else nullcontext():
        settle(table, offer, choice)


def _waiting(table: Table) -> Iterator[Waiting]:
    for offer in table.all(Offer):
        about = table.find(Persona, offer.about)
        text = question(table, offer) or f"{listed((label for label, _ in offer.choices), 'or')}?"
        if about and about.name not in text:
            text = f"{about.name}: {text}"
        yield Waiting(f"offer:{offer.id}", text, partial(show_offer, offer=offer))


_ANSWERS = (Answer, AnswerSlowly)
CHAPTER = Chapter(
    documents=[Offer],
    handlers=dict.fromkeys(_ANSWERS, answer),
    waiting=_waiting,
    spent=dict.fromkeys(_ANSWERS, lambda table, action: not table.find(Offer, action.offer)),
    pressers=dict.fromkeys(_ANSWERS, lambda t, action: answerer(t, t.find(Offer, action.offer))),
)
