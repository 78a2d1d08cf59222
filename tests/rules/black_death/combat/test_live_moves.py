"""What the fight's card offers a character, and what foes do by themselves."""

import random

import pytest

from rules.black_death.combat.trick_buttons import AddCondition
from rules.black_death.combat.tricks import FollowThrough, apply_trick
from rules.black_death.model.classes import CharacterClass
from rules.black_death.model.creature import Creature
from rules.black_death.model.mutations import Mutation
from rules.core.engine import User
from rules.core.fight.actions import EndFight, Flee, Reorder
from rules.core.fight.lifecycle import StartFight
from rules.core.model import Attack, Button, Menu, Modifier
from rules.core.refusal import Refusal
from tests.support.rules_session import ANN, BOB, GM

# With a katzbalger, Greta needs 12 or less, and a Bear has no Armor.
BY_TWO, BY_THREE, MISS = (3, 3, 4), (3, 3, 3), (6, 6, 6)


def begin(yard, foes, first="Greta", **options):
    yard.do(StartFight(foes, **options))
    yard.do(Reorder(first))


def choose(yard, label, *dice, by=ANN):
    return yard.play(yard.moves()[label], by, dice)


def fight(yard):
    return yard.table().fight


def hurt(yard, name, lost):
    yard.change(name, lambda who: who.lost.update(CON=lost))


def test_only_a_margin_of_three_holds_the_turn(yard):
    yard.hero("Greta", "katzbalger")
    begin(yard, "Bear")
    choose(yard, "Attack Bear 1", *BY_TWO)
    assert "Roll their attacks" in yard.moves()


def test_a_held_turn_gives_its_owner_one_trick(yard):
    yard.hero("Greta", "katzbalger")
    begin(yard, "Bear")
    attack = choose(yard, "Attack Bear 1", *BY_THREE)
    trip = yard.moves()["Trip Bear 1"]
    with pytest.raises(Refusal):
        yard.play(trip, BOB)
    yard.play(trip, ANN, [6, 6])
    assert "Getting up, in place of a move: Bear 1" in yard.card()
    assert "trip Bear 1, and succeeds" in yard.card() and fight(yard).slot.label == "Bear"
    with pytest.raises(Refusal, match="has passed"):
        yard.play(trip, ANN)
    with pytest.raises(Refusal, match="had its condition"):
        yard.play(AddCondition(attack.seq, yard["Greta"].id, yard["Bear 1"].id, "stun"))


def test_an_empty_gun_gives_way_to_a_blade_in_reach_and_to_reloading_at_range(yard):
    yard.hero("Greta", "musket", "dagger")
    yard.change("Greta", lambda who: setattr(who.pack[0], "reload", 2))
    begin(yard, "Bear")
    assert yard.moves()["Attack Bear 1"].weapon == "dagger"
    yard.do(EndFight())
    yard.change("Greta", lambda who: setattr(who.pack[0], "reload", 2))
    begin(yard, "Bear", distance=50)
    assert [e.label for e in yard.live_card() if isinstance(e, Button) and e.main] == ["Reload"]


def test_the_menu_has_each_spell_until_it_is_tried_and_the_wounded_to_treat(yard):
    yard.hero("Greta", "crucifix", class_id="cleric", prayer=8, healing=4)
    yard.hero("Ilse", by=BOB)
    hurt(yard, "Ilse", 2)
    begin(yard, "Skeleton")
    assert {"Treat Ilse", "Exorcise on 3D", "Cast Harm on Skeleton 1"} <= yard.moves().keys()
    choose(yard, "Cast Heal on Ilse", 1, 2, 3)
    assert yard.score("Ilse") == 5
    yard.do(EndFight())
    begin(yard, "Bear")
    assert yard.moves().keys().isdisjoint({"Cast Heal on Ilse", "Exorcise on 3D"})


def test_a_secret_mutation_stays_off_the_public_menu(yard):
    yard.hero("Greta")
    begin(yard, "Bear")
    plain = yard.moves()
    mutations = yard.table().book[Mutation]
    marks = [m.id for m in mutations if any(type(e) is not Modifier for e in m.effects)]
    yard.change("Greta", lambda who: who.mutations.extend(marks))
    yard.rule("moon_news", "omen")
    assert yard.moves() == plain


@pytest.mark.parametrize(
    ("yards", "main"), [(14, "Attack Bear 1"), (28, "Charge Bear 1"), (29, "Close in")]
)
def test_a_walk_of_43_feet_decides_who_strikes_charges_or_runs(yard, yards, main):
    yard.hero("Greta", "katzbalger")
    begin(yard, "Bear", distance=yards)
    assert next(e.label for e in yard.live_card() if isinstance(e, Button) and e.main) == main
    choose(yard, main, *MISS)
    assert fight(yard).distance == 0


def test_what_does_not_reach_is_refused(yard):
    yard.hero("Greta", "katzbalger", "light_crossbow", "greek_fire")
    begin(yard, "Bear", distance=251)
    for weapon in ("Katzbalger", "Light crossbow", "Greek fire"):
        with pytest.raises(Refusal, match="Close in"):
            yard.attack("Bear 1", weapon=weapon)
    yard.do(EndFight())
    begin(yard, "Bear", distance=250)
    choose(yard, "Attack Bear 1", *MISS)
    assert (yard.rolls[0].what, fight(yard).distance) == ("Light crossbow", 250)


def test_a_mob_runs_in_as_one_while_crossbows_and_boulders_fly(yard):
    yard.hero("Greta", CON=30)
    begin(yard, "Troll, 2 Brigands and 3 Wolves", "Troll, Brigand, Wolf", distance=50)
    choose(yard, "Roll their attacks", by=GM)
    used = [roll.what.rpartition(", ")[2] for roll in yard.rolls if "→" in roll.what]
    assert used == ["Boulder", "Light crossbow", "Light crossbow"] and fight(yard).distance == 0


@pytest.mark.parametrize(
    ("foe", "mounted", "dice"),
    [("Brigand", False, "3D"), ("Horse", False, "4D"), ("Brigand", True, "2D")],
)
def test_fleeing_is_a_check_whose_dice_follow_speed(yard, foe, mounted, dice):
    yard.hero("Greta", "war_horse", flee=4)
    begin(yard, foe)
    if mounted:
        choose(yard, "Mount")
    choose(yard, "Flee", 1, 2, 1, 2)
    assert yard.rolls[0].dice == dice and fight(yard).fled == [yard["Greta"].id]


def test_a_long_lead_needs_no_check(yard):
    yard.hero("Greta")
    begin(yard, "Brigand", distance=100)
    yard.play(Flee(), ANN)
    assert fight(yard).fled and not yard.rolls


def victims(yard):
    return {
        roll.what.partition("→ ")[2].partition(",")[0] for roll in yard.rolls if "→" in roll.what
    }


def test_wolves_go_for_the_wounded(yard):
    yard.duel()
    hurt(yard, "Ilse", 1)
    begin(yard, "3 Wolves", "Wolf")
    choose(yard, "Roll their attacks", 1, *MISS * 3, by=GM)
    assert victims(yard) == {"Ilse"}


def test_three_followers_go_for_whoever_struck_their_leader(yard):
    yard.duel()
    begin(yard, "Ogre and 4 Skeletons", "Ilse, Skeleton, Greta")
    yard.play(Attack("Ogre 1"), BOB, MISS)
    choose(yard, "Roll their attacks", 1, *MISS * 4, by=GM)
    assert "→ Ilse: 3 attacks" in yard.card() and "→ Greta: miss" in yard.card()


def test_brigands_break_at_half_strength_and_the_gm_rules_on_their_ap(yard):
    yard.hero("Greta")
    begin(yard, "4 Brigands", "Brigand")
    hurt(yard, "Brigand 1", 4)
    hurt(yard, "Brigand 2", 4)
    # Courage is CON 4 + WIL 3. The first then passes its Flee check, and the second fails it.
    choose(yard, "Roll their attacks", 6, 6, 1, 1, 1, 6, 6, *MISS, by=GM)
    assert fight(yard).fled == [yard["Brigand 3"].id] and not victims(yard)
    choose(yard, "End turn")
    choose(yard, "Let them go", by=GM)
    yard.press("GM: give 2 AP")
    assert yard["Greta"].half_ap == 4 * 2  # four of level II, at 1 AP each


def test_the_undead_never_break(yard):
    yard.hero("Greta")
    begin(yard, "2 Skeletons", "Skeleton")
    hurt(yard, "Skeleton 1", 99)
    choose(yard, "Roll their attacks", *MISS, by=GM)
    assert victims(yard) == {"Greta"} and not fight(yard).routed


@pytest.mark.parametrize(
    ("fighting", "lost", "tried"), [(0, 6, "heal"), (0, 0, "fear"), (12, 0, "")]
)
def test_in_a_forecast_a_caster_raises_the_fallen_or_casts_if_it_beats_a_blow(
    yard, fighting, lost, tried
):
    yard.duel("katzbalger", fighting=fighting, prayer=6)
    hurt(yard, "Ilse", lost)
    begin(yard, "2 Brigands")
    trial = yard.table().copier()()
    greta, foe = (trial.get(Creature, yard[name].id) for name in ("Greta", "Brigand 1"))
    tally = trial.game.combat.act(trial, greta, foe)
    assert [key[5:] for key in greta.uses if key.startswith("cast ")] == [tried] * bool(tried)
    assert tally.attacks == (not tried)


@pytest.mark.parametrize("seed", range(3))
def test_every_move_offered_works_and_leaves_no_button_on_its_record(yard, seed):
    rng, yard.seed = random.Random(seed), seed
    callings = [one.name for one in yard.table().book[CharacterClass]][seed::3]
    for number, calling in enumerate(callings):
        yard.quick(f"Hero {'ABCDEFGHIJKL'[number]}", calling, User(10 + number, False, "player"))
    yard.play(StartFight("Ogre, 3 Ghūls and 3 Brigands", distance=20 * seed))
    for _ in range(60):
        moves = yard.moves()
        if "End the fight" in moves:
            break
        label = rng.choice([k for k, move in moves.items() if not move.view and k != "Let them go"])
        controls = [e for e in yard.play(moves[label]).events if isinstance(e, Button | Menu)]
        assert [c.label for c in controls if not c.detail and "GM: " not in c.label] == [], label
    assert fight(yard).round > 1


def test_a_dagger_used_once_leaves_the_sword_on_the_main_button(yard):
    yard.hero("Greta", "dagger", "saber")
    yard.hold("Greta", "saber", "")
    yard.hold("Greta", "dagger", "hand")
    begin(yard, "Ogre")
    assert yard.moves()["Attack Ogre 1"].weapon == "saber"


def test_a_second_stun_is_told_as_a_success(yard):
    yard.duel("club")
    for _ in range(2):
        blow = FollowThrough(yard["Greta"].id, yard["Ilse"].id, "stun", [])
        with yard.editing(dice=[6, 6, 5]) as table:
            assert apply_trick(table, blow)[0]


def test_the_best_healer_is_offered_the_fallen_after_a_fight(yard):
    yard.duel(healing=6)
    begin(yard, "Wolf")
    hurt(yard, "Ilse", 6)
    yard.do(EndFight())
    yard.press("Greta: Treat Ilse", ANN, [1, 2, 2, 1, 1])
    assert yard.score("Ilse") > 0
