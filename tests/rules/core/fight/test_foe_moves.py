"""The GM playing a foe by hand, from its turn's card."""

import pytest

from rules.core.fight.actions import AimSpell, ChooseFoeMove
from rules.core.fight.lifecycle import StartFight
from rules.core.model import Cast, MakeFoe, Menu, decode_action
from rules.core.refusal import Refusal
from tests.support.black_death import BlackDeathSession
from tests.support.rules_session import ANN, BOB, told


def ambushed_by(stats):
    game = BlackDeathSession().add("Greta").add("Odo", by=BOB)
    game.do(MakeFoe("Abbot", stats))
    game.play(StartFight("Abbot", ambush="foes"))
    return game


def offered(game, action):
    choices = (choice for menu in told(game.play(action), Menu) for choice in menu.choices)
    return [decode_action(choice.value, game.game.actions) for choice in choices]


def test_the_gm_casts_a_foes_spell_at_anyone_from_its_card():
    game = ambushed_by("STR 5, CON 5, Fighting 4, Invocation 8")
    assert ChooseFoeMove() in game.moves().values()
    [aim] = [move for move in offered(game, ChooseFoeMove()) if isinstance(move, AimSpell)]
    casts = [move for move in offered(game, aim) if isinstance(move, Cast)]
    [harm] = [cast for cast in casts if (cast.spell, cast.target) == ("Harm", game["Odo"].id)]
    game.play(harm, dice=[1, 1, 1, 1, 1, 6, 6, 6])  # the demon's DP, 4D, and Odo's resistance
    assert game.score("Odo", "CON") == 3
    with pytest.raises(Refusal):
        game.play(aim, ANN)


def test_a_casters_card_looks_like_any_other_foes():
    plain = "STR 5, CON 5, Fighting 4"
    assert ambushed_by(plain).live_card() == ambushed_by(f"{plain}, Invocation 8").live_card()
