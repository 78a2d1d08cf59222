"""Fights that are ready to start."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial

from rules.core import limits
from rules.core.engine import Chapter, Table
from rules.core.engine.game import Prepared
from rules.core.fight.forecast import Forecast
from rules.core.fight.lifecycle import PREPARED, AddToFight, StartFight, add_foes, foe_kinds
from rules.core.model import Action, Fight, Form, Who
from rules.core.model.actions import ListPrep
from rules.core.model.events import Blank
from rules.core.model.prep import PreparedFight
from rules.core.refusal import Refusal
from rules.core.text import clean, fold, listed, stacked

_DICE = re.compile(r"(?i)\b(?:\d+d\d*|d\d+)\b")


class PrepareFight(Action, frozen=True):
    who = Who.GM
    private = True
    stores_text = True
    name: str
    foes: str
    id: str = ""  # of the fight being edited, which may so be renamed


class AskPreparedFight(Action, frozen=True):
    who = Who.GM
    view = True
    private = True
    id: str


class ShowPreparedFight(Action, frozen=True):
    who = Who.GM
    view = True
    private = True
    id: str


def prepare_fight(table: Table, action: PrepareFight) -> None:
    name, foes = clean(action.name, "name", limits.TITLE), clean(action.foes, "list", limits.TEXT)
    if foe_kinds(table).exactly(name):
        raise Refusal(f"“{name}” is a kind of foe. Name the fight otherwise, such as by its place.")
    ready = table.all(PreparedFight)
    if nested := next((one for one in ready if fold(one.name) == fold(foes)), None):
        foes = nested.foes
    trial = table.copier()()
    fight = trial.put(Fight(id=trial.group, began=table.seq))
    add_foes(trial, fight, foes, 1)
    old = next((one for one in ready if fold(one.name) == fold(name)), None)
    if edited := table.find(PreparedFight, action.id):
        if old and old.id != edited.id:
            raise Refusal(f"Another fight is called “{old.name}”. Choose a different name.")
        old = edited
    if not old and len(ready) >= limits.PREPARED_FIGHTS:
        raise Refusal(f"A campaign keeps {limits.PREPARED_FIGHTS} fights. /prep remove makes room.")
    id = old.id if old else table.new_id(PreparedFight)
    table.headline(f"Fight {'replaced' if old else 'saved'}: {name}", "good")
    _show(table, table.put(PreparedFight(id=id, name=name, foes=foes)))
    kinds = Counter(combatant.mob for combatant in fight.combatants)
    read = listed(stacked(kind, number) for kind, number in kinds.items())
    rolled = " Dice are rolled afresh when it starts." if _DICE.search(foes) else ""
    table.note(f"Read as: {read}.{rolled}", "small")


def _show(table: Table, ready: PreparedFight) -> None:
    table.note(ready.foes)
    name = PREPARED + ready.id
    if table.fight:
        table.button("Add to the fight", AddToFight(name))
    else:
        table.button("Start the fight", StartFight(name), main=True)
    table.button("Forecast", Forecast(name, afresh=True))
    table.button("Edit", AskPreparedFight(ready.id))
    table.button("Prep", ListPrep())


def ask_fight(table: Table, action: AskPreparedFight) -> None:
    ready = table.get(PreparedFight, action.id)
    blanks = [Blank("name", "Name", ready.name), Blank("foes", "Foes", ready.foes, long=True)]
    table.tell(Form(ready.name, PrepareFight("", "", ready.id).code(), blanks))


def show_fight(table: Table, action: ShowPreparedFight) -> None:
    ready = table.get(PreparedFight, action.id)
    table.headline(ready.name)
    _show(table, ready)


def _prepared(table: Table) -> Iterator[Prepared]:
    for one in table.all(PreparedFight):
        remove = partial(Table.drop, document=one)
        yield Prepared("fight", one.name, remove, ShowPreparedFight(one.id), one.foes)


def _suggest(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    return ((f"{one.name} · prepared", one.name) for one in reversed(table.all(PreparedFight)))


CHAPTER = Chapter(
    documents=[PreparedFight],
    handlers={
        PrepareFight: prepare_fight,
        AskPreparedFight: ask_fight,
        ShowPreparedFight: show_fight,
    },
    suggestions={"prepared_fight": _suggest},
    prep=_prepared,
)
