import pytest

from rules.core.calendar.clock import PassTime
from rules.core.fight.actions import EndFight
from rules.core.fight.lifecycle import StartFight
from rules.core.inventory.pack import count_of
from rules.core.model import Award, Check, Rolled
from rules.core.model.actions import Loot, RollTable
from rules.core.refusal import Refusal
from rules.osr.model.skills import ladder
from tests.support.rules_session import ANN, BOB, text, told


def succeeds(card):
    return card.events[0].tone == "good"


def test_the_ladder():
    assert [ladder(steps) for steps in (-1, 0, 1, 5, 6, 7, 8, 9, 30)] == [
        (0, 6), (0, 6), (1, 6), (5, 6), (7, 8), (9, 10), (11, 12), (19, 20), (19, 20),
    ]  # fmt: skip


def test_a_bonus_counts_only_once_the_skill_is_opened(evening):
    evening.enter("Odo", "Guerrier", str=18)
    assert not succeeds(evening.do(Check("Swim", mod=3), dice=[1]))
    assert succeeds(evening.do(Check("Climb"), dice=[4]))
    card = evening.do(Check("climb", mod=-2), dice=[3])
    assert not succeeds(card) and ("modifier", -2) in told(card, Rolled)[0].because
    assert told(evening.do(Check("climb", mod=2), dice=[8]), Rolled)[0].dice == "d8"


def test_only_the_gm_learns_how_a_search_went(evening):
    evening.quick("Fox", "Vagabond")
    for skill in ("Search", "Perception", "Stealth", "Disguise", "Navigation"):
        cards = [evening.do(Check(skill), ANN, [face]) for face in (1, 6)]
        assert text(cards[0], ANN) == text(cards[1], ANN)
        assert "failure" in text(cards[1])


def test_picks_break_on_failure_and_are_missed(evening):
    evening.enter("Fox", "Vagabond", skills="lockpicking 2", gear="2 lockpicks")
    for face, left in ((2, 2), (3, 1), (6, 0)):
        evening.do(Check("Lockpicking"), dice=[face])
        assert count_of(evening["Fox"].pack, "thieves_tools") == left
    assert not succeeds(evening.do(Check("Lockpicking"), dice=[2]))


@pytest.mark.parametrize(
    ("calling", "what", "needs"),
    [
        ("Guerrier", "Fortitude", 11),
        ("Courtier", "Save against charm", 7),
        ("Marin", "Save vs poison", 7),
        ("Marin", "Save against balance", 7),
        ("Forestier", "Save against weather", 7),
        ("Paladin", "Save against fear", 7),
        ("Paladin", "Save against charm", 11),
    ],
)
def test_saves_at_level_five(evening, calling, what, needs):
    evening.enter("Odo", calling, "level 5", con=18, wis=18, dex=18)
    assert succeeds(evening.do(Check(what), dice=[needs]))
    assert not succeeds(evening.do(Check(what), dice=[needs - 1]))
    assert succeeds(evening.do(Check(what, mod=-30), dice=[20]))
    assert not succeeds(evening.do(Check(what, mod=30), dice=[1]))


def test_first_aid_is_one_try_a_patient_within_a_turn(evening):
    evening.enter("Odo", "Guerrier", skills="first aid 1")
    evening.enter("Doc", "Ministre", skills="first aid 1, surgery 1", gear="bandages")
    evening.fight("Goblin")
    evening.edit("Odo", "HP", 1)
    with pytest.raises(Refusal, match="fighting is over"):
        evening.do(Check("First aid"))
    evening.do(EndFight())
    evening.do(Check("First aid"), dice=[1, 3])
    assert (evening["Odo"].hp, count_of(evening["Doc"].pack, "bandages")) == (4, 4)
    with pytest.raises(Refusal, match="one try"):
        evening.do(Check("First aid", "Odo"))
    evening.edit("Odo", "HP", -1)
    evening.do(PassTime(minutes=11))
    with pytest.raises(Refusal, match="one try"):
        evening.do(Check("First aid"))
    evening.do(Check("Surgery", mod=1), dice=[1, 6])
    assert evening["Odo"].hp == 9
    with pytest.raises(Refusal, match="tomorrow"):
        evening.do(Check("Surgery"))


def test_flattery_allows_a_save_and_one_try_a_day(evening):
    evening.enter("Fop", "Courtier", skills="flatter 2")
    assert succeeds(evening.do(Check("Flatter", vs="the Abbess"), dice=[2, 14]))
    with pytest.raises(Refusal, match="heard enough"):
        evening.do(Check("Flatter", vs="The abbess"))
    evening.fight("Brigand", 2)
    evening.do(Check("Flatter", vs="Brigand 1"), dice=[2, 15])
    evening.do(Check("Flatter", vs="Brigand 2"), dice=[2, 14])
    assert (evening.traits("Brigand 1"), evening.traits("Brigand 2")) == ([], ["charmed"])


def test_turning_takes_the_weakest_first_until_it_fails(evening):
    evening.enter("Abbot", "Ministre")
    evening.fight("Wight HD 2 HP 9 AC 12 dmg 1d6 undead", 3)
    assert "Abbot's Turn undead" in text(evening.do(Check("Turn undead"), dice=[15, 2, 3, 1, 1]))
    assert [evening.traits(f"Wight {n}") for n in (1, 2, 3)] == [["turned"], ["turned"], []]
    assert not succeeds(evening.do(Check("Turn undead"), dice=[14]))
    with pytest.raises(Refusal, match="this encounter"):
        evening.do(Check("Turn undead"))


def test_a_high_ministre_destroys_and_a_paladin_lags_four_levels(evening):
    evening.enter("Sir", "Paladin", "level 5")
    evening.enter("Abbot", "Ministre", "level 5")
    evening.fight("Bones HD 1 HP 5 AC 12 dmg 1d6 undead", 3)
    assert not succeeds(evening.do(Check("Turn undead", "Sir"), dice=[9]))
    evening.do(Check("Turn undead"), dice=[1, 1, 1])
    assert [evening[f"Bones {n}"].hp for n in (1, 2, 3)] == [0, 0, 5]


@pytest.mark.parametrize(
    ("tags", "needs"), [("animal", 13), ("domestic", 9), ("animal monstrous", 17)]
)
def test_animal_affinity(evening, tags, needs):
    evening.enter("Wood", "Forestier", "level 3")
    evening.fight(f"Beast HD 2 HP 9 AC 12 dmg 1d6 {tags}", 2)
    evening.do(Check("Animal affinity"), dice=[needs, 1, 1])
    assert evening.traits("Beast 1") == ["calmed"]
    assert succeeds(evening.do(Check("Animal affinity"), dice=[needs - 1])) is (tags == "domestic")


@pytest.mark.parametrize(
    ("faces", "result"),
    [((1, 1), "unfavourable"), ((3, 3), "unfavourable"), ((3, 4), "'favourable"), ((5, 6), "very")],
)
def test_reactions_add_charisma(evening, faces, result):
    evening.enter("Fop", "Courtier", cha=13)
    assert result in text(evening.do(RollTable("reaction"), dice=faces))


def test_only_a_vagabond_knows_what_treasure_is_worth(evening):
    evening.quick("Fox", "Vagabond")
    evening.quick("Odo", "Guerrier", BOB)
    for card in (evening.do(Loot("chalice worth 77 gp")), evening.do(Check("Appraise"), ANN)):
        assert "chalice: worth 77 gp" in text(card, ANN) and "77" not in text(card, BOB)
    with pytest.raises(Refusal, match="Vagabond"):
        evening.do(Check("Appraise"), BOB)


def test_turning_rolls_a_d20_then_its_hit_dice_and_turns(evening):
    evening.enter("Abbot", "Ministre")
    evening.do(StartFight("Skeleton"))
    assert evening.do(Check("Turn undead"), dice=[20]).sides == [20, 6, 6, 4, 4]


def test_a_domestic_animal_counts_half_its_hit_dice(evening):
    evening.enter("Wood", "Forestier", "level 3")
    evening.fight("Ox HD 4 HP 9 AC 10 dmg 1 domestic")
    assert "no effect" in text(evening.do(Check("Animal affinity"), dice=[12]))


def test_first_aid_is_still_in_time_at_ten_minutes(evening):
    evening.enter("Odo", "Guerrier", skills="first aid 2", gear="bandages")
    evening.do(Award("Damage", "Odo", "5"))
    evening.do(PassTime(minutes=10))
    evening.do(Check("First aid"), dice=[1, 3])
    assert evening["Odo"].hp == 8
