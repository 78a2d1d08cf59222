"""Who decides with no GM: votes, ties, and the party's leader."""

import pytest

from benchmarks.player import LEADER, Run
from rules.core.engine import User
from rules.core.model import Persona
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.sites.card import options
from rules.core.sites.delve import Delve
from rules.core.solo.actions import Choose, Join
from rules.core.solo.party import leader_of
from rules.microlite.game import MICROLITE
from tests.rules.core.test_bot_as_gm import BOB
from tests.rules.core.test_handing_over import hero, hours_pass, said
from tests.rules.d20.test_solo import go_on
from tests.rules.d20.test_solo_ledger import press

CAT = User(4, name="cat")


def company(*users):
    run = Run(1, game=MICROLITE)
    for user in users:
        run.do(Join("barbarian"), user)
    return run


def in_a_site(*users):
    run = company(*users)
    go_on(run, run.table(), screen="", agenda=["rooms", "draw:delve"])
    return run


def move(run, label, user):
    """Returns whether the party is still in the site."""
    table = run.table()
    offered = options(Delve(table, table.get(Visit, table.group)))
    run.do(next(one.action for one in offered if one.label.startswith(label)), user)
    return run.saga.screen == "site"


def test_leaving_a_site_early_takes_a_majority():
    run = in_a_site(LEADER, BOB, CAT)
    assert move(run, "Leave early", BOB)
    assert (run.saga.threat, run.saga.skimped, len(run.saga.votes)) == (0, False, 1)
    assert hero(run, CAT).name in said(run.reply)
    assert not move(run, "Leave early", CAT)
    assert (run.saga.threat, run.saga.skimped, run.saga.votes) == (1, True, {})


def test_another_move_ends_the_vote_to_leave_but_the_leader_needs_none():
    run = in_a_site(LEADER, BOB, CAT)
    move(run, "Leave early", BOB)
    assert move(run, "Search", CAT) and not run.saga.votes
    assert not move(run, "Leave early", LEADER)


def test_a_lone_vote_to_leave_carries_after_a_day():
    run = in_a_site(LEADER, BOB)
    assert move(run, "Leave early", BOB)
    hours_pass(run, 24)
    assert not move(run, "Leave early", BOB)


def test_a_tie_is_called_one_and_a_changed_vote_settles_it():
    run = company(BOB, CAT)
    run.do(Choose(run.saga.step, "drill"), BOB)
    assert "tied" not in said(run.card())
    run.do(Choose(run.saga.step, "go"), CAT)
    assert "tied" in said(run.card()) and "Waiting" not in said(run.card())
    run.do(Choose(run.saga.step, "drill"), CAT)
    assert (run.saga.doom, run.saga.votes) == (1, {})


def test_the_first_to_join_leads_until_whoever_began_has_a_character():
    assert leader_of(company().table()) == LEADER.id
    run = company(BOB, CAT)
    assert leader_of(run.table()) == BOB.id
    run.do(Join("amazon"))
    assert leader_of(run.table()) == LEADER.id


def with_a_level_owed_to_bob():
    run = company(LEADER, BOB, CAT)
    table = run.table()
    table.get(Persona, hero(run, BOB).id).xp = 10
    run.save(table)
    return run, Choose(run.saga.step, "level")


def test_anyone_may_level_a_player_who_has_been_quiet_for_a_day():
    run, level = with_a_level_owed_to_bob()
    run.do(Choose(run.saga.step, "go"), CAT)
    with pytest.raises(Refusal):
        run.do(level, CAT)
    hours_pass(run, 24)
    run.do(level, CAT)
    assert [hero(run, user).level for user in (LEADER, BOB, CAT)] == [1, 2, 1]


def test_the_leader_may_level_another_at_once_but_is_asked_first():
    run, level = with_a_level_owed_to_bob()
    run.do(level)
    assert hero(run, BOB).level == 1
    press(run, "Do it anyway")
    assert hero(run, BOB).level == 2
