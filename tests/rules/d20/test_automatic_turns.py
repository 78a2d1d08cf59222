"""Turns that the bot plays under a GM: the foes', a servant's, and by bold orders."""

from rules.core.characters.roster import SetOrder
from rules.core.fight.actions import AutomateFoes, EndFight, EndTurn, MobAttack, Reorder
from rules.core.fight.careful import careful_move
from rules.core.fight.lifecycle import StartFight
from rules.core.fight.turns import ready
from rules.core.model import Buy, Cast, Changed, Persona, Use
from tests.support.rules_session import ANN, text


def test_one_press_leaves_the_foes_to_the_bot_for_one_fight(party):
    party.hero("Ada", "Amazon")
    party.fight("Skeleton")
    party.do(Reorder("Skeleton"))
    party.press("Roll for foes from now on", dice=[1])
    table = party.play(EndTurn(party.table().fight.step), ANN)
    assert isinstance(table.then, MobAttack)
    party.do(AutomateFoes(table.fight.began, on=False))
    assert "Roll for foes from now on" in party.moves()
    party.do(AutomateFoes(table.fight.began), dice=[1])
    party.do(EndFight())
    party.fight("Skeleton")
    assert not party.table().fight.foes_automatic


def test_each_groups_tally_comes_before_its_own_damage(party):
    party.hero("Ada", "Amazon")
    party.fight("Skeleton and Goblin")
    party.do(Reorder("Skeleton, Goblin"))
    card = text(party.press("Roll their attacks", dice=[19, 1, 19, 1]))
    assert card.index("Skeleton 1 → Ada:") < card.index("HP") < card.index("Goblin 1 → Ada:")


def test_a_cure_is_not_summed_with_the_wounds_before_it(party):
    party.hero("Ada", "Amazon")
    table, ada = party.table(), party["Ada"]
    for before, after in (9, 5), (5, 1), (1, 10):
        table.changed(ada, "HP", before, after)
    table.sum_up_changes()
    shown = [(e.before, e.after) for e in table.events if isinstance(e, Changed) and not e.detail]
    assert shown == [("9", "1"), ("1", "10")]


def test_a_torchbearer_takes_no_turn_but_a_man_at_arms_does(evening):
    evening.enter("Odo", "Guerrier")
    evening.edit("Odo", "money", "100 gp")
    evening.edit("Odo", "CHA", 16)
    for kind in ("Torchbearer", "Man-at-arms"):
        evening.do(Buy(kind, actor="Odo"))
    evening.do(StartFight("Skeleton"))
    acted = set()
    while (table := evening.table()).fight.round < 3:
        acted |= {one.name for one in ready(table, table.fight)}
        evening.do(EndTurn(table.fight.step))
    assert acted == {"Odo", "Man-at-arms 1", "Skeleton 1"}


def bold_move(session, name):
    session.do(SetOrder(name, "tactics", "bold"))
    table = session.table()
    return careful_move(table, table.fight, table.get(Persona, session[name].id))


def test_a_bold_sorceress_casts_and_drinks_when_badly_hurt(party):
    party.quick("Ada", "Sorceress")
    party.fight("Skeleton")
    move = bold_move(party, "Ada")
    assert isinstance(move, Cast | Use) and party["Skeleton 1"].id == move.target
    with party.editing() as table:
        ada = table.get(Persona, party["Ada"].id)
        table.game.solo.outcomes["potion"].apply(table, None, [])
        while table.game.combat.health(table, ada) > 1 / 3:
            ada.wounds += 1
    assert "Potion" in bold_move(party, "Ada").item
