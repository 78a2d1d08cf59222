import pytest

from rules.core.fight.actions import EndFight, NextTurn
from rules.core.fight.forecast import Forecast
from rules.core.fight.lifecycle import RemoveFromFight, StartFight
from rules.core.gm.effects import AddEffect
from rules.core.model import Attack, Check, Fight, Menu, Note, Rolled
from rules.core.model.actions import RollTable
from rules.core.refusal import Refusal
from tests.support.rules_session import ANN, text, told

POST = "Post HD 1 HP 100 AC 14 dmg 1d6 ML 12"
FRAIL_POST = "Post HD 1 HP 10 AC 10 dmg 1 ML 12"


FENCER = "rapier, dagger"


def order(evening):
    return [slot.label for slot in evening.table().find(Fight).order]


RAT = "Rat HD 1 HP 1 AC 10 dmg 1d2"


def damage(evening, dice, target="Post 1", **options):
    before = evening[target].hp
    evening.do(Attack(target, **options), dice=dice)
    return before - evening[target].hp


def foes_turn(evening, *dice):
    evening.do(NextTurn())
    return evening.press("Roll their attacks", dice=dice)


def test_initiative_adds_wisdom_and_italian_style_goes_first(evening):
    evening.enter("Sage", "Ministre", wis=18)
    evening.enter("Fop", "Guerrier", "italian", gear=FENCER, wis=3)
    evening.do(StartFight(evening.foe(POST), 2), dice=[4, 1, 6])
    assert order(evening) == ["Fop", "Sage", "Post"]
    evening.do(NextTurn())
    evening.do(NextTurn())
    evening.do(NextTurn(), dice=[1, 1, 6])
    assert order(evening) == ["Fop", "Post", "Sage"]


def test_one_felled_on_a_tie_still_strikes(evening):
    evening.quick("Odo", "Guerrier")
    evening.edit("Odo", "wisdom", 10)
    hp = evening["Odo"].hp
    evening.do(StartFight(evening.foe(RAT)), dice=[3, 3])
    evening.do(Attack("Rat 1"), ANN, [20])
    evening.do(NextTurn())
    evening.press("Roll their attacks", dice=[20, 1, 2])
    assert evening["Odo"].hp == hp - 3 and evening.live_card()[0].text == "The foes are beaten"


@pytest.mark.parametrize(("yards", "reaches"), [(10, True), (11, False)])  # it moves 30 ft
def test_one_shot_down_on_a_tie_has_its_move_but_no_run(evening, yards, reaches):
    evening.enter("Odo", "Guerrier", gear="short bow, 20 arrows")
    evening.do(StartFight("Spitting cobra", distance=yards), dice=[1, 3, 3])  # its HP come first
    evening.do(Attack("Spitting cobra 1", weapon="short bow"), dice=[19])
    turn = foes_turn(evening, *[19, 2, 20] * reaches)
    assert evening["Odo"].max_hp - evening["Odo"].hp == 2 * reaches
    assert evening.table().fight.distance == (0 if reaches else yards)
    assert any("Spitting cobra 1" in note.text for note in told(turn, Note))


def test_surprise_spares_the_alert_and_the_aware(evening):
    evening.enter("Odo", "Guerrier")
    evening.enter("Wood", "Forestier", "level 3")
    evening.enter("Fox", "Vagabond", skills="awareness 2")
    evening.fight(POST)
    evening.press("GM: roll surprise", dice=[2, 3, 2])
    assert sorted(order(evening)) == ["Fox", "Post", "Wood"]
    with pytest.raises(Refusal, match="has passed"):
        evening.press("GM: roll surprise")
    evening.do(EndFight())
    evening.do(RollTable("surprise"), dice=[1, 3, 3])
    evening.fight(POST)
    assert order(evening) == ["Post"]
    evening.do(NextTurn())
    assert len(order(evening)) == 4


def test_morale_is_tested_at_first_blood_and_at_half_strength(evening):
    evening.enter("Odo", "Guerrier", gear="club")
    evening.fight(RAT + " ML 7", 4, morale="automatic")
    evening.do(Attack("Rat 1"), dice=[15])
    assert "holds" in text(foes_turn(evening, 3, 4, 1, 1, 1, 6, 1))
    assert "morale" not in text(foes_turn(evening, 1, 1, 1, 6, 1))
    evening.do(Attack("Rat 2"), dice=[15])
    foes_turn(evening, 4, 4)
    assert evening.table().fight.fled == [evening["Rat 3"].id, evening["Rat 4"].id]
    evening.do(EndFight())
    assert evening["Odo"].xp == 4 * 25


def test_a_forecast_tells_rats_from_dragons(evening):
    evening.enter("Odo", "Guerrier", "level 6, HP 40, cleave", gear="longsword, plate")
    assert "Victory in 100%" in text(evening.do(Forecast(evening.foe(RAT), 3)))
    assert "Victory in 0%" in text(
        evening.do(Forecast(evening.foe("Dragon HD 20 AC 22 dmg 3x3d10 ML 12")))
    )
    assert "fight:" not in evening.documents


@pytest.mark.parametrize(("theirs", "strikes"), [(3, True), (2, False)])
def test_ties_are_simultaneous_with_turns_by_side(evening, theirs, strikes):
    evening.enter("Odo", "Guerrier")
    evening.do(StartFight(evening.foe(RAT), by_sides=True), dice=[3, theirs])
    evening.do(Attack("Rat 1"), dice=[20])
    evening.do(NextTurn(), dice=[6, 1])
    assert ("Roll their attacks" in str(evening.live_card())) is strikes


def test_italian_style_does_not_carry_a_whole_side(evening):
    evening.enter("Odo", "Guerrier", "italian", gear=FENCER)
    evening.do(
        StartFight(evening.foe("Brute HD 4 HP 20 AC 14 dmg 2d6 ML 12"), by_sides=True), dice=[1, 6]
    )
    assert order(evening) == ["The foes", "The party"]
    evening.do(Attack("Odo", "Brute 1"), dice=[19, 6, 6])
    assert damage(evening, [19, 3], "Brute 1") == 3


@pytest.mark.parametrize(
    ("ours", "theirs", "acting"),
    [(2, 3, ["Post"]), (3, 2, ["Odo"]), (3, 3, ["Odo", "Post"]), (2, 2, ["Odo", "Post"])],
)
def test_surprise_is_one_or_two(evening, ours, theirs, acting):
    evening.enter("Odo", "Guerrier")
    evening.fight(FRAIL_POST)
    card = evening.press("GM: roll surprise", dice=[ours, theirs])
    assert sorted(slot.label for slot in evening.table().find(Fight).order) == acting
    assert text(card).count("result='surprised'") == [ours, theirs].count(2)


@pytest.mark.parametrize(
    ("faces", "mood"),
    [
        ([1, 1], "They attack"),
        ([1, 2], "Unfavourable"),
        ([3, 4], "Unfavourable"),
        ([4, 4], "Favourable"),
        ([5, 6], "Favourable"),
        ([6, 6], "Very favourable"),
    ],
)
def test_reactions(evening, faces, mood):
    assert told(evening.do(RollTable("Reaction"), dice=faces), Rolled)[0].outcome == mood.lower()


def test_morale_outside_a_fight_is_two_dice(evening):
    assert evening.do(RollTable("Morale")).sides == [6, 6]


@pytest.mark.parametrize(("left", "why"), [(6, "at first blood"), (5, "at half strength")])
def test_a_lone_foe_is_at_half_strength_by_its_hit_points(evening, left, why):
    evening.enter("Odo", "Guerrier")
    evening.fight("Thug HD 2 HP 10 AC 10 dmg 1 ML 11", morale="automatic")
    evening.edit("Thug 1", "HP", left)
    assert f"morale {why}" in text(foes_turn(evening, 1, 1))


def test_morale_twelve_is_never_rolled(evening):
    evening.enter("Odo", "Guerrier")
    evening.fight(FRAIL_POST)
    assert not evening.do(Check("Morale", "Post 1", mod=-5)).sides


def test_the_slowed_act_in_even_rounds(evening):
    evening.enter("Odo", "Guerrier")
    evening.fight(FRAIL_POST)
    evening.do(AddEffect("Post 1", "Slowed"))
    turns = []
    for _ in range(5):
        evening.do(NextTurn(), dice=[6, 1])
        fight = evening.table().find(Fight)
        turns.append((fight.round, fight.slot.label))
    assert [number for number, label in turns if label == "Post"] == [2, 4]


def test_six_rounds_are_a_minute_and_only_the_hurt_get_first_aid(evening):
    evening.enter("Odo", "Guerrier", skills="first aid 1")
    evening.fight(FRAIL_POST)
    for _ in range(10):
        evening.do(NextTurn(), dice=[6, 1])
    assert not told(evening.do(EndFight()), Menu)
    assert evening.table().calendar.minute == 8 * 60 + 1
    with pytest.raises(Refusal, match="in no need"):
        evening.do(Check("First aid", vs="Odo"))


def test_the_slain_who_are_taken_out_still_count_for_morale_and_xp(evening):
    evening.enter("Odo", "Guerrier")
    evening.fight(RAT + " ML 7", 4, morale="automatic")
    for name in ("Rat 1", "Rat 2"):
        evening.edit(name, "HP", 0)
    evening.do(RemoveFromFight("Rat 1, Rat 2"))
    assert "at half strength" in text(foes_turn(evening, 1, 1))
    evening.do(RemoveFromFight("Rat 3"))
    evening.do(EndFight())
    assert evening["Odo"].xp == 2 * 25
