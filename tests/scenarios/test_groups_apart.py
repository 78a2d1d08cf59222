"""A group's offers, care and dead are its own, and what is shared leaves nobody out."""

from functools import partial

import pytest

from bot.games.registry import GAMES
from rules.black_death.model.creature import Creature
from rules.black_death.model.harm import Verdict, slay
from rules.black_death.model.rolls import company_bonuses
from rules.core.engine import Moment, offers
from rules.core.fight.actions import EndFight
from rules.core.fight.flow import play
from rules.core.fight.lifecycle import StartFight
from rules.core.gm.edit import Edit
from rules.core.gm.scenes import OpenScene
from rules.core.inventory.belongings import Chest
from rules.core.model import GM, Award, Fight
from rules.core.model.actions import CloseScene
from rules.microlite.model.harm import Die
from rules.osr.model.harm import Fate
from tests.bot.features.log.test_catch_up import catch_up
from tests.scenarios.test_across_scenes import part
from tests.support.black_death import BlackDeathSession
from tests.support.rules_session import Session


@pytest.fixture
def apart():
    """Greta is in a private scene, and Odo, a doctor, in none."""
    session = BlackDeathSession()
    session.add("Greta", luck=6)
    session.add("Odo", "doctor", skills={"healing": 6}, luck=6)
    session.do(OpenScene("Greta", True, channel=5, name="cellar"))
    return session


def in_chest(session):
    table = session.table()
    (kind,) = (kind for kind in table.game.documents.values() if issubclass(kind, Chest))
    return table.ensure(kind).pack


def in_scene(session, action):
    with session.editing() as table:
        table.group = table.scenes.open[0].id
        play(table, action)
    return table


@pytest.mark.parametrize("order", ["dire", "ask"])
def test_a_fights_end_leaves_another_groups_luck_alone(apart, order):
    apart.change("Odo", orders={"luck": order})
    in_scene(apart, StartFight("Wolf", ambush="party"))
    apart.play(Award(what="Damage", whom="Odo", amount="1"))
    before = offers.waiting(apart.table(), about=apart["Odo"])
    ended = in_scene(apart, EndFight())
    assert before and offers.waiting(apart.table(), about=apart["Odo"]) == before
    assert "Odo" not in repr(ended.events)


def test_a_fights_end_doesnt_repeat_another_groups_death(apart):
    with apart.editing() as table:
        slay(table, table.get(Creature, apart["Greta"].id), "a fall")
    apart.play(StartFight("Wolf", ambush="party"))
    assert "Greta" not in repr(apart.do(EndFight()).events)


def test_a_doctor_helps_only_those_who_are_with_them(apart):
    for name in ("Greta", "Odo"):
        apart.change(name, lost={"CON": 2})
    with apart.editing() as table, table.everyone():
        greta, odo = table.party(Creature)
        assert not company_bonuses(table, greta, {"disease", "ability:CON"})
        assert company_bonuses(table, odo, {"disease", "ability:CON"})
        table.fire(Moment.TREATMENT)
    assert apart["Odo"].treated and not apart["Greta"].treated


@pytest.mark.parametrize(
    ("game", "death"),
    [
        ("black-death", partial(Verdict, dies=True, cause="a fall")),
        ("microlite", partial(Die, cause="a fall")),
        ("osr", partial(Fate, dies=True, cause="a fall")),
    ],
)
def test_a_private_death_reaches_the_chest_and_the_table_at_closing(game, death):
    session = Session(GAMES[game])
    session.quick("Greta", "")
    session.do(OpenScene("Greta", True, channel=5, name="cellar"))
    greta, before = session["Greta"], in_chest(session)
    in_scene(session, death(greta.id))
    assert session["Greta"].pack and in_chest(session) == before
    closed = session.play(CloseScene())
    (news,) = (event for event in closed.events if event.story)
    assert "Greta" in news.text and news.card in closed.common_news
    assert in_chest(session) != before and not session["Greta"].pack and not session["Greta"].purse


def test_the_news_of_a_death_follows_the_survivors_into_another_private_scene(apart):
    apart.do(OpenScene("Odo", channel=5))
    apart.change("Greta", purse=9)
    in_scene(apart, Verdict(apart["Greta"].id, True, "a fall"))
    apart.add("Jakob")
    moved = apart.do(OpenScene("Odo, Jakob", True, channel=6, name="crypt"))
    assert "Greta" not in repr(moved.events) and apart["Greta"].purse == 9
    closed = apart.do(CloseScene())
    assert any(e.story and "Greta" in e.text for e in closed.events) and not apart["Greta"].purse


def test_the_gm_is_told_which_servers_of_a_cause_are_elsewhere(apart):
    for name in ("Greta", "Odo"):
        apart.change(name, allegiances=["Poland"])
    paid = apart.play(Award(what="Poland"))
    assert [e.to for e in paid.events if "left out: Greta" in repr(e)] == [GM]
    assert apart["Odo"].half_ap and not apart["Greta"].half_ap
    paid = apart.play(Award(what="Poland", whom="Greta"))
    assert apart["Greta"].half_ap and "Greta gains 2" in repr(paid.events)


async def test_a_brief_catch_up_has_each_groups_share_and_no_bare_date(stage):
    await part(stage)
    await stage.play("""
        gm: /gm award what:Healing who:Odo, Greta amount:1
        gm: /gm time pass days:1
        gm: [Do it anyway]
    """)
    ann, bob = await catch_up(stage), await catch_up(stage, "bob")
    assert "Healing for Greta" in ann and "Healing for Odo" in bob and "for Greta" not in bob
    assert "2 March 1620: 1 day passed" in bob


def test_a_cure_by_the_gms_mercy_names_the_patient(apart):
    spared = apart.do(Verdict(apart["Odo"].id, False, "Plague", tags=("disease",)))
    assert [e.text.split()[0] for e in spared.events if e.story] == ["Odo"]


def test_a_new_name_reaches_another_groups_fight_and_offers(apart):
    in_scene(apart, StartFight("Wolf", ambush="party"))
    in_scene(apart, Award(what="Damage", whom="Greta", amount="1"))
    apart.play(Edit("Greta", "name", "Hilde"))
    table = apart.table()
    for held in (table.all(Fight), offers.waiting(table)):
        assert "Hilde" in repr(held) and "Greta" not in repr(held)
