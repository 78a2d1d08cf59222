"""A town with no GM charges what its card says."""

from benchmarks.player import Run
from rules.core.characters.roster import ShowSheet
from rules.core.model import Advance, Changed, Menu, Persona
from rules.core.solo.actions import Choose, Join
from rules.d20.solo.descent import funds, pay
from rules.microlite.game import MICROLITE
from rules.microlite.model.items import Chest, Item
from rules.osr.game import OSR
from tests.rules.core.test_handing_over import edit, said
from tests.rules.d20.test_solo import begun, both, choose
from tests.rules.d20.test_solo_ledger import come_home, hero, offered, then, told


@both
def test_what_is_bought_from_the_menu_costs_what_the_menu_says(game):
    run = begun(game)
    come_home(run, 2)
    then(run, doom=2, pending=["gain:400"])
    for key in ("spy", "candles", "hire"):
        [menu] = [event for event in run.card() if isinstance(event, Menu)]
        [shown] = [one for one in menu.choices if one.value == Choose(run.saga.step, key).code()]
        before = funds(run.table())
        paid = game.npcs.coins.show(before - funds(choose(run, key)))
        assert f"({paid})" in shown.label or f"pay {paid}," in shown.hint


def test_the_healer_says_when_the_fee_is_all_that_is_left():
    run = begun(OSR)
    edit(run, lambda table: pay(table, funds(table) - 1))
    edit(run, lambda table: setattr(table.party(Persona)[0], "hp", 1))
    assert "all that you have" in offered(run)["healer"].hint
    assert funds(choose(run, "healer")) == 0 and "healer" not in offered(run)


def test_nothing_is_too_dear_that_the_loot_would_pay_for():
    run = begun(MICROLITE)
    edit(run, lambda table: pay(table, funds(table)))
    assert "too dear" in said(run.card())
    edit(run, lambda table: table.ensure(Chest).put([Item(id="emerald"), Item(id="sapphire")]))
    assert "kit" in offered(run) and "too dear" not in said(run.card())


def test_a_skills_missing_tool_is_named_and_then_sold():
    run = Run(1, game=OSR)
    run.do(Join("occultiste"))
    come_home(run)
    edit(run, lambda table: setattr(table.party(Persona)[0], "points", 1))
    [menu] = [event for event in run.do(Advance()).events if isinstance(event, Menu)]
    assert any(one.label.endswith("with surgeon's kit") for one in menu.choices)
    edit(run, lambda table: table.party(Persona)[0].skills.update(surgery=3))
    assert "(no surgeon's kit)" in told(run.do(ShowSheet(hero(run).id)))
    choose(run, f"surgeons_kit{hero(run).id}")
    assert [item.count for item in hero(run).pack if item.id == "surgeons_kit"] == [5]


@both
def test_each_purses_share_of_a_bill_is_logged_behind_more(game):
    table = begun(game).table()
    paying = [one.name for one in table.party(Persona) if one.purse]
    pay(table, funds(table))
    shares = [(e.who, e.after, e.detail) for e in table.events if isinstance(e, Changed)]
    assert shares == [(name, game.npcs.coins.show(0), True) for name in paying]
