import pytest

from rules.core.fight.actions import NextTurn
from rules.core.gm.effects import AddEffect
from rules.core.model import Attack, Cast, Fight, Rolled
from rules.core.refusal import Refusal
from tests.support.rules_session import ANN, text, told


def sorceress(party, spell, level, foe="Ogre", count=1):
    party.hero("Ada", "Sorceress", other=f"level {level}, {spell}")
    party.fight(foe, count)


@pytest.mark.parametrize(
    ("roll", "does", "acts"),
    [
        (10, "attacks Ada", False),
        (11, "acts freely", True),
        (20, "acts freely", True),
        (21, "babbles", False),
        (50, "babbles", False),
        (51, "flees", False),
        (70, "flees", False),
        (71, "attacks Bea", False),
    ],
)
def test_confusion(party, roll, does, acts):
    party.hero("Bea", "Amazon", "STR 10, DEX 12, INT 10")
    sorceress(party, "Confusion", 7, "Goblin")
    party.do(Cast("Confusion", "Ada", "Goblin 1"), ANN, [1])
    card = party.do(NextTurn(), dice=[roll, 1, 1])
    assert does in text(card) and card.sides[0] == 100
    assert (party.table().find(Fight).slot.label == "Goblin") is acts


@pytest.mark.parametrize(("level", "rays"), [(6, 1), (7, 2), (10, 2), (11, 3)])
def test_scorching_rays(party, level, rays):
    sorceress(party, "Scorching Ray", level)
    assert party.do(Cast("Scorching Ray", target="Ogre 1"), ANN, [1] * 3).sides == [20] * rays


@pytest.mark.parametrize(("level", "lost"), [(4, 6 + 2), (14, 6 + 5)])
def test_enfeeblement_takes_half_as_much_from_a_foes_rolls(party, level, lost):
    sorceress(party, "Ray of Enfeeblement", level)
    assert f"-{lost} STR" in text(party.do(Cast("Ray of Enf", target="Ogre 1"), ANN, [19, 6]))
    blow = party.do(Attack("Ada", "Ogre 1"), dice=[1])
    assert told(blow, Rolled)[-1].total == 1 + 8 - lost // 2


def test_a_curse_takes_four_from_rolls_or_every_other_turn(party):
    sorceress(party, "Bestow Curse", 7)
    assert "-4 attack" in text(party.do(Cast("Bestow Curse", target="Ogre 1"), ANN, [19, 1]))
    party.do(Cast("Bestow Curse", target="Ogre 1", using="turns"), ANN, [19, 1])
    assert party.do(NextTurn()).sides == [2]


def test_sleep_spends_its_last_hit_die(party):
    sorceress(party, "Sleep", 1)
    party.do(Cast("Sleep", target="Ogre 1"), ANN, [1])
    assert party.bears("Ogre 1") == ["Sleep"]


def test_a_charm_is_resisted_at_five_more_in_a_fight(party):
    sorceress(party, "Charm Person", 1, "Halfling")
    assert told(party.do(Cast("Charm", target="Halfling 1"), ANN, [3]), Rolled)[0].total == 8


def test_fog_and_omens_roll_a_d100(party):
    party.hero("Cid", "Paladin", other="level 25, Augury")
    omen = party.do(Cast("Augury"), ANN)
    assert omen.sides == [100] and "truly 90%" in text(omen)
    party.fight("Ogre")
    party.loot("Matrix Crystal of Fog Cloud", "Cid")
    party.do(Cast("Fog Cloud", target="Ogre 1"), ANN)
    assert party.do(Attack("Ogre 1", move="One attack"), ANN, [19, 20]).sides == [20, 100]


def test_a_foe_casts_up_to_its_highest_level(party):
    sorceress(party, "Light", 1, "Diabolic Shaman")
    assert "casts Web" in text(party.do(Cast("Web", "Diabolic Shaman 1", "Ada")))
    with pytest.raises(Refusal, match="beyond"):
        party.do(Cast("Fly", "Diabolic Shaman 1"))
    party.do(AddEffect("Ada", "Prone"))
    party.do(NextTurn())  # the shaman has cast early, so its next turn is in the second round
    party.do(NextTurn())
    assert ": miss" in text(party.press("Roll their attacks", dice=[1]))


@pytest.mark.parametrize(("level", "plus"), [(1, 1), (5, 1), (6, 2)])
def test_divine_favour_grows_every_third_level(party, level, plus):
    party.hero("Cid", "Paladin", other=f"level {level}, Divine Favour")
    assert f"+{plus} attack" in text(party.do(Cast("Divine Favour"), ANN))
