import pytest

from rules.core.characters.roster import ShowSheet
from rules.core.engine.interview import npc_interview
from rules.core.model import Advance, Award, Button, Menu
from rules.core.refusal import Refusal
from rules.osr.characters.advancement import spend_points
from rules.osr.model.creature import Creature
from tests.support.rules_session import ANN, text, told


def suggest_the_rest(evening, by=ANN, dice=()):
    return evening.press("Suggest the rest", by, dice)


def test_treasure_is_split_and_one_award_brings_one_level(evening):
    evening.enter("Odo", "Guerrier", money="0")
    evening.enter("Fox", "Vagabond", money="0")
    evening.do(Award("Treasure", amount="6,001 gp"))
    assert [evening[name].purse for name in ("Odo", "Fox")] == [300_050, 300_050]
    assert [evening[name].xp for name in ("Odo", "Fox")] == [3001, 2499]


def test_a_level_adds_a_die_of_at_least_one_and_the_die_is_kept(evening):
    evening.enter("Odo", "Guerrier", "cleave", con=5)
    evening.edit("Odo", "skill points", 0)
    with pytest.raises(Refusal, match="2,000 more XP"):
        evening.do(Advance())
    evening.do(Award("XP", amount="2000"))
    evening.do(Advance(), dice=[1])
    evening.do(Advance(), dice=[10])
    assert evening["Odo"].level == 1
    evening.press("Suggest the rest")
    odo = evening["Odo"]
    assert (odo.level, odo.hit_dice, odo.max_hp, odo.hp) == (2, [10, 1], 9, 9)


def test_an_occultiste_waits_for_initiation_and_is_taught(evening):
    evening.quick("Luc", "Occultiste")
    evening.edit("Luc", "XP", 5000)
    for level, known in ((2, 3), (3, 4)):
        evening.do(Advance(), ANN)
        with pytest.raises(Refusal, match="GM"):
            evening.press("GM: initiate", ANN)
        evening.press("GM: initiate")  # which opens the choices, for the player
        suggest_the_rest(evening)
        assert (evening["Luc"].level, len(set(evening["Luc"].known))) == (level, known)


@pytest.mark.parametrize(("level", "award", "xp"), [(4, 99_000, 31_999), (5, 99_000, 115_000)])
def test_one_award_brings_one_level(evening, level, award, xp):
    evening.enter("Odo", "Guerrier", f"level {level}")
    card = evening.do(Award("XP", amount=str(award)))
    assert evening["Odo"].xp == xp and ("one level" in text(card)) is (level == 4)


def test_a_point_that_a_low_ability_cancels_says_how_many_are_needed(evening):
    evening.enter("Luc", "Occultiste", wis=8)
    evening.edit("Luc", "skill points", 1)
    labels = [one.label for menu in told(evening.do(Advance()), Menu) for one in menu.choices]
    assert "First aid: 2 points to reach 1 in 6" in labels
    assert not any("→ 0 in 6" in label for label in labels)


def test_the_suggested_point_is_one_that_raises_a_skill(evening):
    evening.enter("Odo", "Guerrier", str=8, wis=8)
    evening.edit("Odo", "skill points", 1)
    table = evening.table()
    odo = table.get(Creature, evening["Odo"].id)
    odo.skills = {}
    spend_points(table, npc_interview(table, odo.class_id), odo)
    assert odo.skills == {"climb": 1}  # its free point has already met the -1


def test_the_sheet_shows_a_point_that_raises_nothing_yet(evening):
    evening.enter("Odo", "Guerrier", wis=8)
    with evening.editing() as table:
        table.get(Creature, evening["Odo"].id).skills = {"perception": 1}
    assert "Perception 0 in 6 (1 point)" in text(evening.do(ShowSheet("Odo")))


def test_a_level_is_offered_only_once_earned(evening):
    evening.enter("Odo", "Guerrier")
    assert not told(evening.do(Award("XP", amount="1999")), Button)
    assert told(evening.do(Award("XP", amount="1")), Button)


def test_the_dying_gain_no_hit_points_with_a_level(evening):
    evening.enter("Odo", "Guerrier")
    evening.edit("Odo", "HP", 0)
    evening.edit("Odo", "level", 2)
    evening.edit("Odo", "constitution", 18)
    assert evening["Odo"].hp == 0


@pytest.mark.parametrize(
    ("calling", "level", "xp", "gains", "unchanged"),
    [
        (
            "Ministre", 3, 6000,
            ["Will save: 12 → 11", "level 2: 0 → 1", "2 HD T, 3 HD 5", "2 skill points"],
            ["Attack", "Fortitude", "level 1"],
        ),
        ("Paladin", 2, 5000, ["Reflex save: 15 → 14", "combat style"], ["Smite", "Will"]),
        ("Paladin", 4, 20_000, ["Smite evil improves", "Turn undead:", "1 skill point"], ["save:"]),
        ("Paladin", 5, 40_000, ["Attack: +2 → +3", "1 HD 5, 2 HD 10"], ["Smite"]),
    ],
)  # fmt: skip
def test_the_card_names_what_a_level_changes(evening, calling, level, xp, gains, unchanged):
    evening.enter("Odo", calling, f"level {level}", int=10)
    evening.edit("Odo", "XP", xp)
    evening.do(Advance())
    card = text(evening.press("Suggest the rest"))
    assert [gain for gain in gains if gain not in card] == []
    assert [word for word in unchanged if word in card] == []
