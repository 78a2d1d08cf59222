"""Answering /gm ask away from its card: by a typed /check, or by a reminder's button."""

from msgspec.structs import replace

from rules.core.engine import Chapter, Table, acting
from rules.core.engine.trial import first_rolls
from rules.core.gm import group_check
from rules.core.gm.group_check import Asked, yet_to_roll
from rules.core.model import GM, Action, Check, Persona
from rules.core.model.documents import seq_of
from rules.core.text import fold


class RollOwed(Action, frozen=True):
    """Roll on a card of its own, since the test's card is far up the channel."""

    amendable = group_check.RollAsked.amendable
    asked: str
    using: str = ""


def roll_owed(table: Table, action: RollOwed) -> None:
    asked = table.get(Asked, action.asked)
    persona = group_check.mine(table, asked)
    _answer(table, asked, persona, group_check.check_for(asked, persona, action.using))


def _answer(table: Table, asked: Asked, persona: Persona, check: Check) -> None:
    if check.secret == "blind" and table.audience != GM:
        table.headline(f"{persona.name} rolls {asked.what} blind")
    group_check.roll(table, asked, persona, check, on_card=False)
    terms = group_check.terms(asked)
    answered = f"{persona.name} has answered the GM's test of {asked.what}."
    table.note(answered + f" {terms}." * bool(terms), "small")
    group_check.tell_if_complete(table, asked)


def _title(table: Table, what: str, persona: Persona) -> str | None:
    """What the game calls a check, which is the same for all of its names."""

    def deed(trial: Table) -> None:
        trial.asked = True
        trial.run(Check(what, persona.id))

    return next((roll.what for roll in first_rolls(table, deed)), None)


def _is_same(table: Table, asked: Asked, typed: str, persona: Persona) -> bool:
    if fold(typed) == fold(asked.what):
        return True
    title = _title(table, typed, persona)
    return title is not None and title == _title(table, asked.what, persona)


def _on_the_gms_terms(asked: Asked, persona: Persona, typed: Check) -> Check:
    """A player may add to the test, but can't make it easier or see more by typing it."""
    using = "" if fold(typed.using) == fold(asked.using) else typed.using
    check = group_check.check_for(asked, persona, using)
    return replace(
        check,
        difficulty=asked.difficulty or typed.difficulty,
        mod=asked.mod + (0 if typed.mod == asked.mod else typed.mod),
        secret="blind" if typed.secret == "blind" else asked.secrecy or typed.secret,
    )


def claim_check(table: Table, action: Check) -> bool:
    """Play a check as the answer to the oldest like test that its roller owes, if there is one."""
    if action.vs:  # it is aimed at someone, as no asked test is
        return False
    made = table.amendment.seq if table.amendment else table.seq
    asks = [a for a in table.all(Asked) if a.group == table.group and seq_of(a.id) < made]
    if not (owing := [(asked, late) for asked in asks if (late := yet_to_roll(table, asked))]):
        return False
    persona = acting(table, Persona, action.actor)
    for asked, late in owing:
        if any(one is persona for one in late) and _is_same(table, asked, action.what, persona):
            _answer(table, asked, persona, _on_the_gms_terms(asked, persona, action))
            return True
    return False


def _all_rolled(table: Table, action: RollOwed) -> bool:
    asked = table.find(Asked, action.asked)
    return asked is None or not yet_to_roll(table, asked)


CHAPTER = Chapter(
    handlers={RollOwed: roll_owed}, claims={Check: claim_check}, spent={RollOwed: _all_rolled}
)
