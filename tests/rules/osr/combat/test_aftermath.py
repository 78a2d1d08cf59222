"""A fight's closing card, when it has gone badly."""

import pytest

from rules.core.engine import after, impose
from rules.core.fight.actions import EndFight, Flee
from rules.core.gm.panel import ShowPanel, ShowWaiting
from rules.core.model import Button, Menu, Note, Persona, decode_action
from rules.d20.conditions import book_condition
from tests.support.rules_session import told


@pytest.fixture
def rout(evening):
    """Anne is hurt, and Bel and Cyr are dying."""
    evening.enter("Bel", "Guerrier")
    evening.enter("Cyr", "Guerrier")
    evening.enter("Anne", "Guerrier", skills="First aid 2")
    evening.fight("Crab spider", 3)
    for name, hp in (("Anne", 4), ("Bel", -2), ("Cyr", -3)):
        evening.edit(name, "hp", f"={hp}")
    return evening


def offered_first_aid(table):
    """Each patient, as often as they are offered."""
    labels = [button.label for button in told(table, Button) if "First aid" in button.label]
    chosen = [choice.label for menu in told(table, Menu) for choice in menu.choices]
    return sorted(chosen + [label.split()[-1] for label in labels])


def test_one_who_ran_is_told_of_and_cant_reach_those_left_to_the_foes(rout):
    rout.do(Flee(rout["Anne"].id), dice=[6])
    ended = rout.do(EndFight())
    [outcome] = [note.text for note in told(ended, Note) if note.story]
    assert "Anne fled" in outcome and "Bel and Cyr fell" in outcome
    assert offered_first_aid(ended) == ["Anne"]


def test_first_aid_is_offered_once_for_each(rout):
    assert offered_first_aid(rout.do(EndFight())) == ["Anne", "Bel", "Cyr"]


def way_on(evening, table):
    button = next(button for button in told(table, Button) if button.main)
    return decode_action(button.action, evening.game.actions)


def test_with_everyone_down_the_gm_can_wait_out_a_paralysis(rout):
    rout.edit("Anne", "hp", f"={rout['Anne'].max_hp}")
    with rout.editing() as table:
        anne = table.get(Persona, rout["Anne"].id)
        for trait, minutes in (("sickened", 10), ("paralysed", 50)):
            impose(table, anne, book_condition(table, trait, until=after(table, minutes=minutes)))
    ended = rout.do(EndFight())
    assert any("Anne" in note.text and "Paralysed" in note.text for note in told(ended, Note))
    wait = way_on(rout, ended)
    assert wait.minutes == 50 and way_on(rout, rout.do(ShowPanel())) == wait
    rout.do(wait)
    assert not rout.traits("Anne")


def test_the_dying_whom_nobody_can_help_are_offered_a_nights_rest(rout):
    rout.edit("Anne", "hp", "=-4")
    rout.do(EndFight())
    rout.do(way_on(rout, rout.do(ShowWaiting(f"dying:{rout['Cyr'].id}"))))
    assert rout["Cyr"].hp == -2  # 1 HP a level
