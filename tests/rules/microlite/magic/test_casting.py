import re
from contextlib import suppress

import pytest

from bot.games.books import book_of
from rules.core.calendar.clock import PassTime
from rules.core.fight.actions import EndFight, NextTurn
from rules.core.fight.lifecycle import AddToFight
from rules.core.gm.edit import Edit
from rules.core.gm.effects import AddEffect
from rules.core.gm.house_rules import SetHouseRule
from rules.core.model import Attack, Award, Cast, Check, MakeFoe, Menu, Rolled, Use
from rules.core.model.actions import Infect
from rules.core.refusal import Refusal
from rules.microlite.game import MICROLITE
from rules.microlite.magic.casting import KeepUpWall
from rules.microlite.model.entries import Spell
from tests.support.rules_session import ANN, BOB, GM, text, told

SPELLS = book_of(MICROLITE)[Spell]


def caster(party, spell, level=7, gear=""):
    """Ada has INT +2, and knows the one spell."""
    calling = "Sorceress" if "arcane" in SPELLS.find(spell).lists else "Paladin"
    party.hero("Ada", calling, "STR 10, DEX 10, INT 14", gear, f"level {level}, {spell}")


def cast(party, spell, target="", dice=(), using=""):
    return party.do(Cast(spell, target=target, using=using), ANN, dice)


@pytest.mark.parametrize("spell", SPELLS, ids=lambda spell: spell.id)
def test_every_spell_costs_one_more_than_its_level(party, spell):
    caster(party, spell.name)
    party.hero("Bea", "Amazon", by=BOB)
    party.do(Award("Damage", "Bea", "3"))
    party.do(Award("Damage", "Bea", "10 STR" if spell.aim == "dead" else "2 DEX"))
    if spell.aim == "dead":
        party.press("GM: Bea dies")
    party.fight("Brigand", 2)
    target = {"ally": "Bea", "dead": "Bea", "foe": "Brigand 1", "self": "", "allies": ""}
    table = cast(party, spell.name, target.get(spell.aim, "Brigands"))
    assert f"Ada casts {spell.name}" in text(table, BOB)
    assert party["Ada"].fatigue == (0 if spell.name == "Detect Magic" else 1 + spell.level)


@pytest.mark.parametrize(
    ("spell", "level", "dice", "lost"),
    [
        ("Magic Missile", 1, [3], 4),
        ("Magic Missile", 4, [1, 1, 1], 4),
        ("Magic Missile", 13, [1] * 7, 10),
        ("Ray of Frost", 1, [13], 0),
        ("Ray of Frost", 1, [14, 2], 2),
        ("Ray of Frost", 1, [20], 3),
        ("Scorching Ray", 6, [19, 1, 1, 1, 1, 19], 4),
        ("Scorching Ray", 7, [19, 1, 1, 1, 1] * 2, 8),
        ("Fireball", 5, [3] * 5 + [15], 15),  # equalling DC 15 fails
        ("Fireball", 5, [3] * 5 + [16], 7),
        ("Lightning Bolt", 12, [2] * 10 + [1], 20),
        ("Ice Storm", 7, [2] * 5, 10),
        ("Wall of Fire", 7, [4, 4], 8),
        ("Inflict Critical", 7, [15, 2, 2, 2, 2, 1], 15),
        ("Spiritual Weapon", 6, [15, 5], 7),
        ("Disrupt Undead", 1, [19, 6], 0),
    ],
)
def test_damage(party, spell, level, dice, lost):
    caster(party, spell, level)
    party.fight("Ogre")
    cast(party, spell, "Ogre 1", dice)
    assert party.hp("Ogre 1") == 29 - lost


@pytest.mark.parametrize(
    ("spell", "rule", "healed"),
    [
        ("Cure Minor", "scaled", 1),
        ("Cure Light", "scaled", 9),
        ("Cure Moderate", "scaled", 11),
        ("Cure Critical", "scaled", 15),
        ("Cure Minor", "printed", 9),
        ("Cure Critical", "printed", 9),
    ],
)
def test_cures(party, spell, rule, healed):
    caster(party, spell)
    party.do(SetHouseRule("cures", rule))
    party.do(Edit("Ada", "wounds", "20"))
    cast(party, spell, dice=[2] * 4)
    assert party["Ada"].wounds == 20 - healed


def test_potions_reach_fatigue_and_cures_do_not(party):
    caster(party, "Cure Light", 1, "Healing Potion")
    party.do(Edit("Ada", "wounds", "1"))
    cast(party, "Cure Light", dice=[6])
    assert (party["Ada"].wounds, party["Ada"].fatigue) == (0, 2)
    party.do(Edit("Ada", "wounds", "3"))
    party.do(Use("Healing Potion"), ANN, [4])
    assert (party["Ada"].wounds, party["Ada"].fatigue) == (0, 1)


def test_what_stops_a_casting(party):
    caster(party, "Web", 2)
    party.do(Award("Light", "Ada"))
    for spell, said in [("Web", "needs level 3"), ("Sleep", "doesn't know")]:
        with pytest.raises(Refusal, match=said):
            cast(party, spell)
    party.do(Edit("Ada", "HP", "2"))
    cast(party, "Light")
    with pytest.raises(Refusal, match="must keep 1"):
        cast(party, "Light")
    party.do(AddEffect("Ada", "Silenced"))
    with pytest.raises(Refusal, match="needs a voice"):
        cast(party, "Detect Magic")


def test_a_missing_target_is_asked_for_before_anything_is_paid(party):
    caster(party, "Fireball")
    party.fight("Goblin", 2)
    (menu,) = told(cast(party, "Fireball"), Menu)
    assert [choice.label for choice in menu.choices] == ["All foes", "Goblin 1", "Goblin 2"]
    assert party["Ada"].fatigue == 0


def test_sleep_takes_four_hit_dice_weakest_first(party):
    caster(party, "Sleep", 1, "Dagger")
    party.fight("Fallen")
    party.do(AddToFight("Goblin", 2))
    party.do(AddToFight("Skeleton"))
    cast(party, "Sleep", "all foes", [1, 1, 1])
    names = ["Fallen 1", "Goblin 1", "Goblin 2", "Skeleton 1"]
    assert [party.bears(name) for name in names] == [[], ["Sleep"], ["Sleep"], []]
    party.do(Attack("Goblin 1"), ANN, [2, 1])
    assert party.bears("Goblin 1") == []


def test_sleep_names_all_whom_it_does_not_reach(party):
    caster(party, "Sleep", 1, "Dagger")
    party.fight("Fallen")
    party.do(AddToFight("Goblin", 6))
    said = text(cast(party, "Sleep", "all foes", [1] * 4))
    assert "reaches Goblin 5, 6, Fallen 1." in said and "on 4 targets" in said


def test_conjured_armour_replaces_weaker_and_runs_out(party):
    caster(party, "Mage Armour", 2, "Leather")
    party.do(Award("Shield", "Ada"))
    for spell in ("Mage Armour", "Mage Armour", "Shield"):
        cast(party, spell)
    assert party.ac("Ada") == 18
    for minutes, ac in [(2, 14), (117, 14), (1, 12)]:
        party.do(PassTime(minutes=minutes))
        assert party.ac("Ada") == ac


def test_a_minute_is_ten_rounds(party):
    caster(party, "Bless", 1, "Mace")
    party.fight("Ogre")
    cast(party, "Bless")
    assert told(party.do(Attack("Ogre 1"), ANN, [2]), Rolled)[0].total == 4
    for _ in range(19):
        party.do(NextTurn())
    assert party.bears("Ada") == ["Bless"]
    party.do(NextTurn())
    assert party.bears("Ada") == []


def test_the_held_save_again_each_round(party):
    caster(party, "Hold Person")
    party.fight("Brigand")
    cast(party, "Hold Person", "Brigand 1", [1])
    party.do(NextTurn(), dice=[16])
    assert party.table().fight.round == 2
    assert party.bears("Brigand 1") == ["Hold Person"]
    party.do(NextTurn(), dice=[17])
    assert party.bears("Brigand 1") == []


def test_a_spiritual_weapon_strikes_once_a_level(party):
    caster(party, "Spiritual Weapon", 3)
    party.fight("Ogre")
    cast(party, "Spiritual Weapon", "Ogre 1", [19, 1])
    for _ in range(8):
        party.do(NextTurn(), dice=[19, 1])
    assert party.hp("Ogre 1") == 29 - 3 * 2


def test_the_confused_may_turn_on_their_own(party):
    caster(party, "Confusion")
    party.fight("Ogre", 2)
    cast(party, "Confusion", "Ogre 1", [1])
    party.do(NextTurn(), dice=[71, 1, 19, 1, 1])
    assert party.hp("Ogre 2") == 20


@pytest.mark.parametrize(
    ("spell", "casting", "attack", "lost"),
    [
        ("Stone-skin", [], [15, 4, 4], 5),
        ("Divine Power", [], [15, 4, 4], 8),
        ("Mirror Image", [1], [15, 2], 0),
        ("Mirror Image", [1], [15, 1, 4, 4], 15),
        ("Sanctuary", [], [12], 0),
        ("Sanctuary", [], [13, 15, 4, 4], 15),
        ("Invisibility", [], [4], 0),
        ("Protection/Alignment", [], [4], 0),
        ("Darkness", [], [15, 20], 0),
        ("Darkness", [], [15, 21, 4, 4], 15),
        ("Prayer", [], [15, 4, 4], 14),
    ],
)
def test_wards_against_an_ogres_club(party, spell, casting, attack, lost):
    caster(party, spell)
    party.fight("Ogre")
    cast(party, spell, "Ada", casting)
    party.do(Attack("Ada", "Ogre 1"), GM, attack)
    assert party["Ada"].wounds == lost


def test_protection_from_one_energy(party):
    caster(party, "Protection from Energy", 5)
    cast(party, "Protection vs. Energy", using="cold")
    for amount in ("4 fire", "58 ice", "5 cold"):
        party.do(Award("Damage", "Ada", amount))
    assert party["Ada"].wounds == 4 + 3


def test_enfeeblement_weakens_but_leaves_hp(party):
    party.hero("Ada", "Amazon", "STR 4, DEX 10, INT 10")
    party.fight("Necromancer")
    party.do(Cast("Ray of Enfeeblement", "Necromancer 1", "Ada"), GM, [15, 6])
    assert told(party.do(Check("STR"), ANN, [10]), Rolled)[0].total == 5
    assert (party.hp("Ada"), party.hp("Necromancer 1")) == (7, 23)
    with pytest.raises(Refusal, match="beyond"):
        party.do(Cast("Ice Storm", "Necromancer 1", "Ada"))


def test_dispelling(party):
    caster(party, "Dispel Magic", 5)
    party.fight("Necromancer")
    party.do(Cast("Mage Armour", "Necromancer 1"))
    cast(party, "Dispel Magic", "Necromancer 1", [11])
    assert party.ac("Necromancer 1") == 17
    cast(party, "Dispel Magic", "Necromancer 1", [12])
    assert party.ac("Necromancer 1") == 13


def test_a_curse_outlasts_the_fight_until_removed(party):
    caster(party, "Remove Curse", gear="Scroll of Bestow Curse")
    party.hero("Bea", "Amazon", by=BOB)
    party.fight("Goblin")
    cast(party, "Bestow Curse", "Bea", [20, 15, 1], using="DEX")
    party.do(EndFight())
    assert party.ac("Bea") == 7
    cast(party, "Remove Curse", "Bea")
    assert party.ac("Bea") == 10


def test_remove_disease(party):
    caster(party, "Remove Disease")
    party.do(Infect("Ague", "Ada"))
    cast(party, "Remove Disease")
    assert party["Ada"].diseases == []


def test_augury_is_rolled_for_the_gm_alone(party):
    caster(party, "Augury")
    table = cast(party, "Augury", dice=[78])
    assert "d100 78: no true answer" in text(table) and "d100" not in text(table, ANN)


def test_raise_dead(party):
    caster(party, "Raise Dead")
    for name in ("Bea", "Cat"):
        party.hero(name, "Amazon", other="level 3, XP 20", by=BOB)
        party.do(Award("Damage", name, "10 STR"))
        party.press(f"GM: {name} dies")
    party.do(PassTime(7))
    cast(party, "Raise Dead", "Bea")
    bea = party["Bea"]
    assert (bea.standing, bea.level, bea.xp, bea.natural("STR")) == ("active", 3, 0, 1)
    assert party.hp("Bea") == 3
    party.do(PassTime(1))
    with pytest.raises(Refusal, match="too late"):
        cast(party, "Raise Dead", "Cat")


def test_a_foe_casts_from_the_mob_button_while_it_keeps_over_half_its_hp(party):
    party.hero("Ada", "Barbarian", "STR 90, DEX 10, INT 10")
    party.fight("Diabolic Shaman", dice=[1, 20])
    cast_so_far = []
    for _ in range(4):
        card = party.press("Roll their attacks")
        cast_so_far += re.findall(r"casts (.*) on Ada", text(card, ANN))
        assert "fatigue" not in text(card, ANN)
        party.do(NextTurn())
    assert cast_so_far == ["Scorching Ray", "Scorching Ray", "Magic Missile"]
    assert party.hp("Diabolic Shaman 1") == 17 - 3 - 3 - 2


@pytest.mark.parametrize(("state", "lost"), [("Prone", 10), ("Silenced", 0)])
def test_a_necromancer_throws_lightning_unless_silenced(party, state, lost):
    party.hero("Ada", "Barbarian")
    party.fight("Necromancer", dice=[1, 20])
    party.do(AddEffect("Necromancer 1", state))
    party.press("Roll their attacks", dice=[2] * 6)
    assert party["Ada"].wounds == lost


def next_round(party, dice=()):
    party.do(NextTurn())
    return party.do(NextTurn(), dice=dice)


def test_a_wall_of_fire_burns_each_round_and_is_tended_for_nothing(party):
    caster(party, "Wall of Fire")
    party.fight("Ogre")
    party.do(Edit("Ogre 1", "hp", "99"))
    cast(party, "Wall of Fire", "Ogre 1", [1, 2])
    next_round(party, [3, 4])
    assert party.hp("Ogre 1") == 99 - 3 - 7
    cast(party, "Wall of Fire", "Ogre 1", [2], "far")
    next_round(party, [4])
    cast(party, "Wall of Fire", "Ogre 1", [5, 5], "crossing")
    next_round(party)
    assert party.hp("Ogre 1") == 89 - 2 - 4 - 17
    assert party["Ada"].fatigue == 5


def test_a_wall_of_fire_outlasts_concentration_by_a_round_a_level(party):
    caster(party, "Wall of Fire")
    party.fight("Bearded Devil")
    cast(party, "Wall of Fire", "Bearded Devil 1")
    next_round(party)
    party.press("Keep up the wall", ANN)
    for _ in range(6):
        next_round(party)
    assert (party.bears("Ada"), party.bears("Bearded Devil 1")) == (["Wall of Fire"], ["Scorched"])
    next_round(party)
    assert party.bears("Ada") == party.bears("Bearded Devil 1") == []


def test_fire_burns_a_web_off_its_victim(party):
    caster(party, "Web")
    party.fight("Ogre")
    cast(party, "Web", "Ogre 1", [1])
    party.do(Award("Damage", "Ogre 1", "1 fire"), dice=[2, 4])
    assert (party.hp("Ogre 1"), party.bears("Ogre 1")) == (22, [])


def test_a_cure_with_no_target_finds_the_worst_hurt(party):
    caster(party, "Cure Light", 1)
    party.hero("Bea", "Amazon", other="HP 9", by=BOB)
    party.hero("Cid", "Amazon", other="HP 2", by=BOB)
    cast(party, "Cure Light", dice=[3])
    assert (party.hp("Bea"), party.hp("Cid")) == (9, 6)


def test_no_spell_shows_players_a_foes_numbers(party):
    party.hero("Ada", "Sorceress", "STR 90, DEX 10, INT 60", other="level 9")
    party.do(MakeFoe("Lord", "HD 4, HP 7351, AC 37, humanoid"))
    party.fight("Lord")
    start, seen = party.documents, text(party.do(Attack("Lord 1"), ANN, [20]), ANN)
    for spell in SPELLS:
        party.documents = start
        party.loot(f"Matrix Crystal of {spell.name}", "Ada")
        with suppress(Refusal):
            seen += text(cast(party, spell.name, "Lord 1"), ANN)
    assert "Lord takes" in seen
    assert not re.search(r"\b7[23]\d\d\b|AC 37|38\+", seen)


def test_cure_serious_heals_one_die_and_the_level_as_printed(party):
    caster(party, "Cure Serious", 5)
    party.do(Edit("Ada", "wounds", "20"))
    assert cast(party, "Cure Serious", dice=[4]).sides == [6]
    assert party["Ada"].wounds == 20 - (4 + 5)


def test_an_old_button_to_keep_up_a_wall_raises_no_new_one(party):
    caster(party, "Wall of Fire", 7)
    party.fight("Ogre")
    cast(party, "Wall of Fire")
    keep_up = KeepUpWall(party["Ada"].id)
    party.do(keep_up, ANN)
    party.do(EndFight())
    with pytest.raises(Refusal, match="burnt out"):
        party.do(keep_up, ANN)
    assert party["Ada"].fatigue == 1 + 4 and party.table().is_spent(keep_up)
