"""People of a class and a level, in both d20 games."""

import pytest

from rules.core.story.people import MakePerson
from rules.core.story.prep import own_foes
from rules.microlite.model import creature as microlite
from rules.osr.model import creature as osr

OSR_TENS = [3, 3, 4] * 5 + [4, 4, 5]  # no bonus but Charisma's


@pytest.mark.parametrize("like", ["Fighter 3", "3rd-level fighter", "Guerrier, level 3"])
def test_an_osr_person_has_the_numbers_of_their_level(evening, like):
    evening.do(MakePerson("Hans", like), dice=[*OSR_TENS, 6, 6, 6, 4, 7])
    hans, table = evening["Hans"], evening.table()
    assert (hans.level, hans.max_hp, sum(hans.skills.values())) == (3, 10 + 4 + 7, 3)
    # +1 by the table, and both styles go to the sword.
    assert osr.attack_bonus(table, hans) == 1 + 2
    assert osr.stat_block_of(table, hans).damage == ("1d8+2",)
    assert osr.level_row(table, hans).fortitude == 12
    assert not list(own_foes(table))


def test_each_level_of_an_osr_class_has_its_own_spells(evening):
    for name, like in (("Paul", "Cleric 4"), ("Peter", "Cleric")):
        evening.do(MakePerson(name, like))
    assert [len(evening[name].prepared) for name in ("Paul", "Peter")] == [3, 0]


def test_a_microlite_person_has_the_numbers_of_their_level(party):
    party.do(MakePerson("Hans", "Paladin 6"), dice=[4] * 12)  # every score is 12, and STR gains 2
    block = microlite.stat_block_of(party.table(), party["Hans"])
    assert (block.hd, block.hp, block.saves) == (6, 14 + 3 * 6, (8, 7, 7))
    assert block.attacks[0].bonuses == (8, 3)
    assert not list(own_foes(party.table()))


@pytest.mark.parametrize(("game", "like"), [("osr", "Mage 6"), ("microlite", "Sorceress 20")])
async def test_a_caster_of_the_highest_level_can_fight(stage, game, like):
    await stage.play(f"""
        gm: /setup campaign name:Fens game:{game}
        ann: /char new name:Odo quick:true
        gm: /prep npc name:Hans like:{like}
    """)
    assert "Hans" in (await stage.say("gm: /gm fight start foe:Hans")).public
