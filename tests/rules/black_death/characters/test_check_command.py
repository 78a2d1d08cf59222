from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.lines import title_of
from bot.games.books import book_of
from rules.black_death.characters.class_abilities import CLASS_ABILITIES, class_abilities_of
from rules.black_death.disease.healing import treat
from rules.black_death.game import BLACK_DEATH
from rules.black_death.model.creature import Creature, Illness
from rules.black_death.model.skills import Skill
from rules.core.calendar.clock import PassTime
from rules.core.engine import named
from rules.core.fight.actions import EndFight
from rules.core.model import Button, Check, Headline, Menu, Rolled
from rules.core.refusal import Refusal
from rules.core.text import percent
from tests.support.rules_session import ANN, BOB, GM, text, told

# Chances of Success (p. 88), for target values 1 to 20. A 0 is the book's "under 1%".
PRINTED = {
    2: [3, 3, 8, 17, 28, 42, 58, 72, 83, 92, 97, *[100] * 9],
    3: [0, 0, 0, 2, 5, 9, 16, 26, 38, 50, 63, 74, 84, 91, 95, 98, *[100] * 4],
    4: [0, 0, 0, 0, 0, 1, 3, 5, 10, 16, 24, 34, 44, 56, 66, 76, 84, 90, 95, 97],
}


def test_cards_agree_with_the_books_table_of_chances(party):
    for target in range(1, 21):
        party.change("Greta", abilities=party["Greta"].abilities | {"STR": 1})
        party.change("Greta", skills={"swim": target - 1})
        for dice, column in PRINTED.items():
            roll = party.roll("Swim", difficulty=f"{dice}D")
            # All 6s always fail, so the book's 100% is never reached (ruling check-extremes).
            words = {0: "under 1%", 100: "97%" if dice == 2 else "over 99%"}
            printed = column[target - 1]
            assert roll.needed == f"{target} or less"
            assert percent(roll.chance) == words.get(printed, f"{printed}%"), (dice, target)


def test_every_skill_can_be_tried_untrained(party):
    party.change("Greta", skills={})
    for skill in book_of(BLACK_DEATH)[Skill]:
        roll = party.roll(skill.name.upper(), [1, 1, 1, 1])
        assert roll.because == [(skill.ability, 4), (skill.name, 0)]
        assert roll.dice == ("4D" if skill.id == "pick_lock" else "3D")


@pytest.mark.parametrize(
    ("typed", "name", "dice", "target"),
    [
        ("str", "STR", "2D", 4),
        ("Charisma", "CHA", "2D", 4),
        ("con", "CON", "2D", 4),
        ("courage", "Courage", "2D", 8),
        ("magic res", "Magic resistance", "3D", 8),
        ("MR", "Magic resistance", "3D", 8),
        ("sneak", "Stealth", "3D", 4),
        ("goss", "Gossip", "3D", 10),
    ],
)
def test_checks_by_name(party, typed, name, dice, target):
    roll = party.roll(typed)
    assert (roll.what, roll.dice, roll.needed) == (f"Greta, {name}", dice, f"{target} or less")


def test_the_ability_of_another_class_is_refused(party):
    with pytest.raises(Refusal, match="belongs to the Romani class"):
        party.check("evil")


def test_an_ambiguous_name_asks(party):
    with pytest.raises(Refusal, match="Healing or Hear Noise"):
        party.check("hea")


def test_a_bonus_adds_to_the_target_and_a_penalty_to_the_roll(party):
    helped = party.roll("Gossip", [4, 4, 4], mod=2)
    assert (helped.needed, helped.total, helped.outcome) == ("12 or less", 12, "success, just")
    hindered = party.roll("Gossip", [3, 3, 3], mod=-2)
    assert (hindered.needed, hindered.total, hindered.outcome) == ("10 or less", 11, "failure by 1")
    with pytest.raises(Refusal, match=r"-3 to \+3"):
        party.check("Gossip", mod=4)


@pytest.mark.parametrize(
    ("skill", "difficulty", "dice"),
    [
        ("Swim", "4", 4),
        ("Swim", " 2d6", 2),
        ("Swim", "5 D", 5),
        ("Animal Handling", "domestic", 2),
        ("Animal Handling", "Train", 4),
        ("Break Chains", "by hand", 2),
        ("Break Chains", "flex ropes", 3),
        ("Break Chains", "flex chains", 4),
        ("Flee", "faster", 2),
        ("Flee", "slower", 4),
        ("Hypnotize", "sugg", 4),
        ("Influence", "crime", 4),
        ("Influence", "danger", 4),
    ],
)
def test_difficulty_sets_the_dice(party, skill, difficulty, dice):
    assert len(party.roll(skill, difficulty=difficulty).faces) == dice


@pytest.mark.parametrize("difficulty", ["1", "15", "3d20", "fiendish"])
def test_an_unknown_difficulty_lists_the_real_ones(party, difficulty):
    with pytest.raises(Refusal, match=r"Faster \(2D\), Matched \(3D\) or Slower \(4D\)"):
        party.check("Flee", difficulty=difficulty)


def test_a_lock_pick_takes_a_die_off(party):
    party.give("Greta", "lock_pick")
    assert party.roll("Pick Lock").dice == "3D"


def test_famine_puts_survival_on_four_dice(party):
    for plight, dice in (("None", "3D"), ("Famine", "4D")):
        party.afflict(plight)
        assert party.roll("Survival").dice == dice


def test_failed_courage_offers_flight(party):
    assert "Flee" not in text(party.check("Courage", [4, 4]))
    party.check("Courage", [4, 5])
    assert told(party.press("Flee", ANN), Rolled)[0].what == "Greta, Flee"
    party.fight("Wolf")
    party.check("Courage", [4, 5])
    with pytest.raises(Refusal, match="isn't yours"):
        party.press("Flee for 6 rounds", BOB)
    party.press("Flee for 6 rounds", ANN)
    assert [(c.trait, c.rounds) for c in party["Greta"].conditions] == [("fleeing", 6)]


def test_a_power_of_a_mutation_is_used_like_a_class_ability(party):
    party.change("Greta", mutations=["hypnotic_eyes"])
    assert "Odo, Magic resistance" in party.roll("hypnotic eyes", [6, 6, 5], vs="Odo").what
    assert party.roll("hypnot").what == "Greta, Hypnotize"


def test_a_failure_with_a_set_price_says_so(party):
    assert "The trap goes off" in text(party.check("Disarm Trap", [6, 6, 5]))
    assert "reprisal" not in text(party.check("Intimidate", [1, 1, 2]))


def test_luck_stands_in_for_one_score_and_drops(party):
    assert party.roll("Swim", using="luck").needed == "10 or less"  # STR 4 + Luck 6
    assert party.roll("Gossip", using="Luck").needed == "11 or less"  # Luck 5 + Gossip 6
    assert party.roll("Gossip", using="luck for the skill").needed == "8 or less"
    assert party.roll("STR", using="Luck").needed == "3 or less"
    assert party["Greta"].luck == 2
    party.change("Greta", luck=0)
    with pytest.raises(Refusal, match="no Luck left"):
        party.check("Swim", using="Luck")


@pytest.mark.parametrize(
    ("theirs", "ours", "result"),
    [
        ([1, 1, 2], [3, 3, 3], "Greta beats Odo"),  # Odo needs 4, and Greta 10
        ([1, 1, 2], [4, 3, 3], "Greta and Odo tie"),
        ([1, 1, 2], [4, 4, 3], "Odo beats Greta"),
        ([1, 2, 2], [4, 4, 3], "Greta and Odo both fail"),
    ],
)
def test_the_greater_margin_wins_a_contest(party, theirs, ours, result):
    assert party.check("Gossip", theirs + ours, vs="odo").events[0].text == result


def test_a_rival_may_roll_something_else_or_be_just_a_number(party):
    def rival(what, vs):
        roll = told(party.check(what, vs=vs), Rolled)[-1]
        return roll.what, roll.needed

    assert rival("Stealth", "Odo") == ("Odo, Detection", "4 or less")
    assert rival("Wit", "Odo: haggle") == ("Odo, Haggle", "10 or less")
    assert rival("Gamble", "9") == ("The rival, Gamble", "9 or less")


def test_a_contest_keeps_a_foes_numbers(party):
    party.fight("Wolf")
    table = party.check("STR", vs="Wolf")
    theirs = [roll for roll in told(table, Rolled, ANN) if roll.what.startswith("Wolf")]
    assert [(roll.needed, roll.chance) for roll in theirs] == [("", None)]
    assert theirs[0].outcome in ("success", "failure")


@pytest.mark.parametrize(("tier", "dice", "left"), [("light", 2, 2), ("3D", 3, 1), ("crit", 4, 0)])
def test_healing_restores_by_its_tier(company, tier, dice, left):
    party = company("Doctor")
    party.change("Odo", lost={"CON": 3})
    assert len(party.roll("Healing", [2] * 4, vs="Odo", difficulty=tier).faces) == dice
    assert party["Odo"].lost.get("CON", 0) == left


def test_a_patient_has_one_try_a_day_and_another_after_a_fight(company):
    party = company("Doctor")
    party.change("Odo", lost={"CON": 3}, orders={"treatment": "none"})
    for renew in (
        lambda: party.do(PassTime(1)),
        lambda: (party.fight("Wolf"), party.do(EndFight())),
    ):
        party.check("Healing", [6] * 4, vs="Odo")
        with pytest.raises(Refusal, match="has been treated"):
            party.check("Healing", by=BOB, vs="Odo")
        renew()
    party.press("Greta: tend Odo", ANN, [2] * 4)
    assert party["Odo"].lost == {"CON": 1}


def test_the_night_s_treatment_leaves_the_new_day_s_try(company):
    party = company("Doctor")
    party.change("Odo", lost={"CON": 3})
    assert len(told(party.days(1, [6] * 4), Rolled)) == 1
    party.check("Healing", [6] * 4, vs="Odo")
    # That was this day's try, so the night brings no other.
    assert not told(party.days(1), Rolled)
    party.check("Healing", [1] * 4, vs="Odo", difficulty="Light")
    assert party["Odo"].lost == {"CON": 2}


def test_the_sick_are_treated_every_morning_and_it_is_said(company):
    party = company("Doctor")
    party.change("Odo", lost={"CON": 1}, illnesses=[Illness(disease="flux", since=party.today)])
    party.check("Healing", [6] * 4, vs="Odo")
    assert "fails to heal Odo, with today's one try" in text(party.days(1, [6] * 6))
    with pytest.raises(Refusal, match="has been treated"):
        party.check("Healing", vs="Odo")


def test_healing_asks_whom_only_when_it_must(company):
    party = company("Doctor")
    party.change("Odo", lost={"CON": 1})
    party.change("Greta", lost={"CON": 1})
    asked = party.check("Healing")
    assert [c.label for c in told(asked, Menu)[0].choices] == ["Greta", "Odo"] and not asked.rolled
    party.check("Healing", [2, 2], vs="Greta")
    assert party.roll("Healing", [2, 2]).what == "Greta, light Healing on Odo"
    with pytest.raises(Refusal, match="lost no CON"):
        party.check("Healing", vs="Odo")


def test_the_unconscious_heal_nobody(party):
    party.change("Greta", lost={"CON": 4})
    with pytest.raises(Refusal, match="is down"):
        party.check("Healing", vs="Greta")
    with party.editing(dice=[1, 1, 1, 1]) as table:
        greta, odo = (named(table, Creature, name) for name in ("Greta", "Odo"))
        assert not treat(table, greta, greta)
        assert treat(table, odo, greta) and not treat(table, odo, greta)
    assert party["Greta"].lost == {"CON": 3}


def test_carousing_has_two_stages_of_failure(company):
    party = company("Landsknecht")
    assert "3 drinks" in party.roll("Carouse", [3, 3, 4]).what
    assert "4 drinks" in text(party.press("Another drink", ANN, [5, 5, 5]))
    assert "drunk" in party.states("Greta")
    with pytest.raises(Refusal, match="for the GM"):
        party.press("GM: Gluttony, 1 DP", ANN)
    party.press("GM: Gluttony, 1 DP", GM)
    assert party["Greta"].dp == 1
    last = party.press("Another drink", ANN, [5, 5, 5])
    assert party.states("Greta") == ["dead_drunk"] and not told(last, Button)
    party.do(PassTime(hours=8))
    assert "3 drinks" in party.roll("Carouse").what


def test_wit_wears_down_will_and_the_hours_restore_it(party):
    for _ in range(4):
        party.change("Odo", luck=0)
        party.check("Wit", [3, 3, 3], vs="Odo")
    assert party["Odo"].lost == {"WIL": 3}
    party.do(PassTime(hours=2))
    assert party["Odo"].lost == {"WIL": 1}


@pytest.mark.parametrize(("points", "said"), [(3, "add 1"), (4, "no harder"), (12, "gain +1")])
def test_riding_tells_what_its_total_is_worth(party, points, said):
    party.change("Greta", skills={"riding": points})
    assert said in text(party.check("Riding"))


def test_haggling_over_something_buys_it_at_half_price(party):
    def paid(dice):
        party.change("Odo", purse=100_000)
        party.check("Haggle", dice, BOB, using="crowbar")
        return 100_000 - party["Odo"].purse

    assert 2 * paid([2, 2, 2]) == paid([6, 6, 5])


def test_a_blind_check_shows_its_roller_nothing(party):
    table = party.check("Gossip", vs="Odo", secret="blind")
    assert not told(table, Rolled, ANN)
    assert [line.text for line in told(table, Headline, ANN)] == ["ann rolls blind"]


WHAT = [gift.name for gift in CLASS_ABILITIES] + [
    "Healing",
    "Carouse",
    "Wit",
    "Alchemy",
    "Haggle",
    "STR",
    "",
]
VS = ["", "Odo", "Greta", "Skeleton", "Skeleton 1: WIL", "9", "party", "Odo,", ":", "@everyone"]
USING = ["", "", "Luck", "luck for the skill", "reroll", "poison", "acid, luck", ",", "²"]


@settings(max_examples=25)
@given(data=st.data())
def test_any_mix_of_options_gives_a_card_or_a_refusal(company, data):
    party = company(
        data.draw(st.sampled_from([gift.class_id for gift in CLASS_ABILITIES] + ["picaro"]))
    )
    party.give("Greta", "bible")
    party.change("Odo", lost={"CON": 2})
    if data.draw(st.booleans()):
        party.fight("Skeleton", 2)
    own = [gift.name for gift in class_abilities_of(party["Greta"])]
    checks = st.builds(
        Check,
        st.sampled_from(own * 10 + WHAT),
        st.sampled_from(["Greta", "Greta", "Skeleton 1"]),
        st.sampled_from(["", "", "4", "light", "²"]),
        st.integers(-3, 3),
        st.sampled_from(USING),
        st.sampled_from(VS),
    )
    for action in data.draw(st.lists(checks, min_size=8, max_size=8)):
        with suppress(Refusal):
            assert title_of(party.do(action, GM).events[0]), action
