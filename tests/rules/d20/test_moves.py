"""What the fight's card offers in the two d20 games."""

from random import Random

import pytest

from rules.core.engine import User, named
from rules.core.fight.actions import EndFight, MobAttack, NextTurn, Reorder, ShowTracker
from rules.core.fight.careful import careful_move
from rules.core.fight.foe_turns import foes_up
from rules.core.fight.forecast import Forecast
from rules.core.fight.lifecycle import StartFight
from rules.core.fight.turns import victor
from rules.core.gm.edit import Edit
from rules.core.gm.effects import AddEffect
from rules.core.model import (
    Attack,
    Award,
    Button,
    Cast,
    MakeFoe,
    Menu,
    Note,
    Persona,
    decode_action,
)
from rules.core.model.actions import Equip, Loot
from rules.microlite.game import MICROLITE
from rules.osr.game import OSR
from tests.support.rules_session import ANN, BOB, GM, Session, text, told

CASTS = {
    "microlite": (
        ["Barbarian", "Sorceress", "Paladin", "Amazon", "Assassin"],
        "Necromancer, 2 Goblins, a Ghoul and 2 Wild Hunt Riders",
        "Holy Water, Scroll of Web, Wand of Fireball, Amethyst, Longbow, 2 arrows, Spear",
        ["Entangled", "Silenced", "Prone"],
    ),
    "osr": (
        ["Guerrier", "Occultiste", "Ministre", "Paladin", "Vagabond", "Forestier", "Marin"],
        "Witch, 3 Goblins, 2 Skeletons and a Wolf",
        "Light crossbow, 2 daggers, Sling",
        ["Grappled", "Disarmed", "Prone", "Silenced"],
    ),
}


def offered(events):
    """The code of each move among some events, by its label."""
    buttons = {e.label: e.action for e in events if isinstance(e, Button)}
    return buttons | {c.label: c.value for e in events if isinstance(e, Menu) for c in e.choices}


def choose(session, label, by=GM, dice=()):
    code = offered(session.live_card())[label]
    return session.play(decode_action(code, session.game.actions), by, dice)


def main(session):
    return next(e.label for e in session.live_card() if isinstance(e, Button) and e.main)


@pytest.mark.parametrize("game", [MICROLITE, OSR], ids=lambda game: game.id)
@pytest.mark.parametrize("seed", range(3))
def test_every_move_on_offer_works_and_its_record_has_no_buttons(game, seed):
    session, rng = Session(game, seed), Random(seed)
    classes, foes, gear, troubles = CASTS[game.id]
    for number, name in enumerate(classes):
        session.quick(name, name, User(10 + number))
        session.do(Edit(name, "level", str(1 + 2 * seed)))
        session.do(Loot(gear, 1, name))
    if game is OSR:
        session.do(MakeFoe("Witch", "HD 5, AC 12, damage 1d4, range 60, casts Web/Cause Fear"))
    session.do(StartFight(foes, distance=15 * seed))
    for name in rng.sample(classes, 3):
        session.do(AddEffect(name, rng.choice(troubles)))
    tried = set()
    for _ in range(25):
        table = session.table()
        if victor(table, table.fight):
            break
        events = session.live_card()
        if foes_up(table, table.fight):
            events += told(session.do(ShowTracker()), Menu)
        moves = [decode_action(code, game.actions) for code in offered(events).values()]
        moves = [move for move in moves if not move.view]
        before = session.documents
        for move in moves:
            record = session.play(move)
            assert not [e for e in record.events if type(e) in (Button, Menu) and not e.detail]
            session.documents = before
            tried.add(type(move))
        session.play(rng.choice(moves))
    assert {Attack, Cast, MobAttack} <= tried


def test_a_paladin_is_offered_a_cure_and_a_potion_for_the_fallen(party):
    party.hero("Ada", "Paladin", gear="Mace, Sling, Healing Potion", other="Cure Light")
    party.hero("Bea", "Amazon", by=BOB)
    party.fight("Ogre")
    assert not [label for label in offered(party.live_card()) if "Bea" in label]
    party.do(Award("Damage", "Bea", "13"))
    party.do(Reorder("Ada"))
    wanted = {"Healing Potion 1d6 for Bea", "Shoot Ogre 1: Sling", "Flee"}
    assert main(party) == "Attack Ogre 1" and wanted <= offered(party.live_card()).keys()
    choose(party, "Cure Light on Bea · 2 HP", ANN, [4])
    assert (party.hp("Bea"), party.hp("Ada")) == (4 + 1, 13 - 2)


def test_a_spell_that_would_take_the_last_hit_point_is_left_out(party):
    party.hero("Ada", "Sorceress", gear="Staff of Magic Missiles", other="HP 2, Sleep, Light")
    party.fight("Goblin", 2)
    labels = offered(party.live_card())
    assert "Light on Ada · 1 HP" in labels and not [label for label in labels if "Sleep" in label]
    choose(party, "Magic Missile on Goblin 1, by staff", ANN, [4])
    assert (party.hp("Goblin 1"), party.hp("Ada")) == (0, 2)


def test_a_move_too_long_for_a_button_is_still_in_the_menu(evening):
    evening.seq = 10_000
    evening.enter("Luc", "Occultiste", "level 5, Protection from Normal Missiles")
    evening.fight("Ogre")
    choose(evening, "Protection from Normal Missiles on Luc · drains 3 CHA")
    assert evening.traits("Luc") == ["missile_ward"]


def test_a_hero_made_helpless_in_their_own_turn_can_only_end_it(party):
    party.hero("Ada", "Paladin", gear="Mace")
    party.fight("Ogre")
    party.do(AddEffect("Ada", "Paralysed"))
    assert offered(party.live_card()).keys() == {"End turn", "Order"}


def test_extra_attacks_spare_a_charmed_foe(party):
    party.hero("Ada", "Paladin", gear="Mace", other="level 6")
    party.fight("Goblin", 3)
    party.do(AddEffect("Goblin 2", "Charmed"))
    choose(party, "Attack Goblin 1", ANN, [20, 20])
    assert [party.hp(f"Goblin {n}") for n in (1, 2, 3)] == [0, 5, 0]


@pytest.mark.parametrize(("foe", "is_offered"), [("Goblin", False), ("Zombie", True)])
def test_turning_is_not_offered_against_the_plainly_living(evening, foe, is_offered):
    evening.enter("Guy", "Paladin", "level 5", gear="mace")
    evening.fight(foe)
    assert ("Turn undead" in offered(evening.live_card())) == is_offered


def test_turning_and_smiting_leave_the_menu_once_spent(evening):
    evening.enter("Guy", "Paladin", "level 5", gear="mace")
    evening.fight("Zombie")
    choose(evening, "Turn undead", dice=[1])
    for _ in range(2):
        evening.do(NextTurn(), dice=[6, 1])
        assert "Turn undead" not in offered(evening.live_card())
        choose(evening, "Smite: Zombie 1", dice=[1])
    evening.do(NextTurn(), dice=[6, 1])
    assert "Smite: Zombie 1" not in offered(evening.live_card())


@pytest.mark.parametrize(
    ("state", "gear", "label"),
    [("Grappled", "mace", "Break free"), ("Reloading", "heavy crossbow", "Reload")],
)
def test_the_main_move_deals_with_what_prevents_an_attack(evening, state, gear, label):
    evening.enter("Odo", "Guerrier", gear=gear)
    evening.fight("Ogre")
    evening.do(AddEffect("Odo", state))
    assert main(evening) == label


def test_a_fallen_foe_is_struck_only_after_asking(party, evening):
    party.hero("Ada", "Amazon", by=GM)
    evening.enter("Odo", "Guerrier")
    for session in (party, evening):
        session.fight("Goblin", 2)
        session.do(Edit("Goblin 1", "HP", "0"))
        assert "already down" in text(session.play(Attack("Goblin 1")))
        assert not session.table().fight.acted
        session.press("Do it anyway")
        assert session.table().fight.acted


def test_a_death_in_a_fight_is_asked_about_again_at_its_end(evening):
    evening.enter("Odo", "Guerrier")
    evening.fight("Ogre")
    blow = evening.do(Award("Damage", "Odo", "20"))
    assert "GM: Odo dies" in [b.label for b in told(blow, Button) if not b.detail]
    assert "GM: Odo dies" in [b.label for b in told(evening.do(EndFight()), Button) if not b.detail]


def test_a_forecast_counts_the_partys_spells(party, evening):
    """Alone and in melee, neither caster could hope to beat four."""
    party.hero("Ada", "Sorceress", "STR 10, DEX 18, INT 18", other="level 9, Fireball")
    assert "Victory in 100%" in text(party.do(Forecast("Goblin", 4, distance=100)))
    evening.enter("Luc", "Occultiste", "Sleep")
    assert "Victory in 100%" in text(evening.do(Forecast("Goblin", 4, distance=80)))


def test_a_forecast_stops_at_victory_though_the_last_in_the_order_has_fallen(party):
    party.hero("Ada", "Sorceress", other="level 9, Magic Missile")
    party.hero("Bea", "Amazon", by=BOB)
    party.do(Award("Damage", "Bea", "13"))
    party.fight("Goblin", dice=[20, 1, 10])
    assert "about 1 round." in text(party.do(Forecast()))


def test_the_main_button_goes_back_to_the_better_weapon(evening):
    evening.enter("Guy", "Guerrier", "level 1", gear="longsword, dagger, sling")
    evening.fight("Ogre")
    for weapon in ("Dagger", "Sling"):
        evening.do(Equip(weapon, "Guy"))
        assert evening.moves()[main(evening)].weapon == "Longsword"


def test_the_spell_last_cast_keeps_its_button_and_the_bot_spares_the_caster(evening):
    evening.enter("Luc", "Occultiste", "level 3, Magic Missile, Charm Person", gear="dagger")
    evening.fight("Brigand", 2)
    assert main(evening) == "Magic Missile on Brigand 1 · drains 1 CHA"  # 1d6+1, and it can't miss
    table = evening.table()
    assert isinstance(careful_move(table, table.fight, named(table, Persona, "Luc")), Attack)
    evening.do(Cast("Charm Person", "Luc", "Brigand 2"), dice=[20])
    with evening.editing() as table:
        table.fight.acted = []
    buttons = [e.label for e in evening.live_card() if isinstance(e, Button)]
    assert [label.partition(" · ")[0] for label in buttons[:3]] == [
        "Magic Missile on Brigand 2",
        "Attack Brigand 2",
        "Charm Person on Brigand 2",
    ]


def test_the_ambushed_keep_their_row_and_the_slain_are_not_unawares(evening):
    evening.enter("Guy", "Guerrier", "level 1", gear="mace")
    evening.do(StartFight("Goblin", 2, ambush="party"))
    evening.do(Edit("Goblin 1", "HP", "0"))
    lines = [e.text for e in evening.live_card() if isinstance(e, Note)]
    assert {"Foe · Goblin ×2: 1 slain, 1 unhurt", "Caught unawares: Goblin 2"} <= set(lines)
