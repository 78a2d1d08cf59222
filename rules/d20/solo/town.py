"""The town above the dungeon: coming home, the inn, healer, market and hirelings, and levels."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from rules.core.calendar.clock import PassTime
from rules.core.engine import Table
from rules.core.engine.solo import Errand
from rules.core.inventory.purse import Bearer
from rules.core.model import Persona
from rules.core.model.saga import Quest, Saga
from rules.core.solo import decks, market, party
from rules.core.solo.market import Sale, Ware
from rules.core.solo.quiet import quietly, run_quietly
from rules.core.solo.words import bill, filled, plot_of
from rules.core.text import listed
from rules.d20.solo import company
from rules.d20.solo.descent import Descent, depth, funds, pay
from rules.d20.solo.effects import BLESSING, CURSE, money
from rules.d20.solo.hooks import Hooks

NIGHTS = 2  # of rest, on coming home
DRILL_DAYS, DRILL_XP, DRILL_DOOM = 7, 2, 1
HEALERS_FEE, HIRE = 5, 40  # in an episode's money
CALLED_OUT = 4  # times the fee, for a healer who has to come to the patient


def come_home(game: Hooks, table: Table) -> None:
    saga, descent = table.get(Saga, ""), table.ensure(Descent)
    table.note(f"You climb back to {game.town}, and sleep for two days.")
    hired = table.find(Bearer, descent.hired)
    if hired and hired.standing == "active" and len(table.party(Persona)) > party.FULL:
        hired.standing = "retired"
        share = table.game.npcs.coins.show(hired.purse)
        table.note(f"{hired.name} has had enough, and leaves with {share}.", story=True)
    if (past := len(saga.done) + len(saga.failed)) > descent.past and table.party(Persona):
        game.reward(table, len(saga.done) > descent.won and not saga.skimped)
    descent.past, descent.won, descent.hired = past, len(saga.done), ""
    for one in table.party(Persona):
        one.conditions = [c for c in one.conditions if c.name not in (BLESSING, CURSE)]
    _rise(game, table, [one for one in table.party(Persona) if not one.owner])
    run_quietly(table, PassTime(NIGHTS))


def _rise(game: Hooks, table: Table, some: list[Persona]) -> None:
    """Take the suggested choices. Each level's own card would bury the story."""
    for id in [one.id for one in some if game.can_rise(table, one)]:
        knew = game.spells(table, table.get(Persona, id))
        with table.apart():
            while game.can_rise(table, one := table.get(Persona, id)):
                game.rise(table, one)
        most = game.hp(table, one)[1]
        new = [name for name in game.spells(table, one) if name not in knew]
        learns = f", and learns {listed(new)}" if new else ""
        level = f"{one.name} reaches level {game.level(one)}, with {most} HP"
        table.note(f"{level}{learns}.", story=True)


def errands(game: Hooks, table: Table, saga: Saga) -> Iterator[Errand]:
    everyone, means, show = table.party(Persona), funds(table), table.game.npcs.coins.show
    ready = [one for one in everyone if game.can_rise(table, one)]
    yield from party.growth(table, "level", "Level up", ready, partial(_rise, game, table))
    yield from market.errands(table, saga, _wares(game, table), _sale(game, table, saga))
    health = partial(table.game.combat.health, table)
    patients = [one for one in everyone if health(one) < 1 or game.ailments(table, one)]
    if patients:
        fee = money(game, table, HEALERS_FEE * len(patients))
        hint = f"{bill(table, fee)}, to mend every wound and sickness"
        yield Errand("healer", "The healer", hint, partial(_healer, game, table, patients, fee))
    if "inn" not in saga.visited:
        hint = "rumours, and whatever else the evening brings"
        yield Errand("inn", "The inn", hint, partial(_inn, game, table, saga))
    hint = f"{game.a_level(table) * DRILL_XP // 10:,} XP, doom +{DRILL_DOOM}"
    yield Errand("drill", "Drill for a week", hint, partial(_drill, game, table, saga))
    fee = money(game, table, HIRE)
    if len(everyone) <= party.FULL and party.has_room(table) and fee <= means:
        label = f"Hire a fighter ({show(fee)})"
        hint = "a companion for one descent, who takes a share"
        yield Errand("hire", label, hint, partial(_hire, game, table, fee), menu=True)


def _wares(game: Hooks, table: Table) -> list[Ware]:
    """Strangers are sold potions, and no more."""
    level = depth(table).level
    return list(islice(game.wares(table, level), None if level > 1 else 1))


def out_of_reach(game: Hooks, table: Table) -> Ware | None:
    """The cheapest thing that the party wants and can't pay for, even by selling its loot."""
    saga = table.get(Saga, "")
    sale, bought = _sale(game, table, saga), saga.visited
    means = funds(table) + (sale.takings if sale else 0)
    dear = (one for one in _wares(game, table) if one.price > means and one.key not in bought)
    return min(dear, key=lambda one: one.price, default=None)


def _sale(game: Hooks, table: Table, saga: Saga) -> Sale | None:
    spare = [item for item in table.ensure(game.chest).pack if game.resale(table, item)]
    if not spare or "sell" in saga.visited:
        return None
    spare.sort(key=lambda item: -game.resale(table, item))
    names = [game.item_name(table, item) for item in spare]
    takings = sum(game.resale(table, item) for item in spare)
    return Sale(market.some_of(names), takings, partial(_sell, game, table, takings))


def remedies(game: Hooks, table: Table, saga: Saga, who: Persona) -> Iterator[Errand]:
    fee = money(game, table, CALLED_OUT * HEALERS_FEE)
    hint = f"{bill(table, fee)}, for a sure cure"
    yield Errand("healer", "Send for the healer", hint, partial(_healer, game, table, [who], fee))


def _drill(game: Hooks, table: Table, saga: Saga) -> None:
    table.headline("A week in the inn yard")
    table.note("You get better. So does what is waiting for you.")
    saga.doom += DRILL_DOOM
    table.note(f"Doom +{DRILL_DOOM}", "bold")
    company.give_xp(game, table, DRILL_XP)
    _rise(game, table, [one for one in table.party(Persona) if not one.owner])
    run_quietly(table, PassTime(DRILL_DAYS))


def _healer(game: Hooks, table: Table, patients: list[Persona], fee: int) -> None:
    table.headline(f"The healer sees to {listed(one.name for one in patients)}", "good")
    pay(table, fee)
    with quietly(table):
        for one in patients:
            omens = [it for it in one.conditions if it.name == BLESSING]
            game.cure(table, one)
            one.conditions += [it for it in omens if it not in one.conditions]
    company.heal(game, table)


def _inn(game: Hooks, table: Table, saga: Saga) -> None:
    saga.visited.append("inn")
    table.headline(f"The inn at {game.town}")
    evil = plot_of(table, saga.evil)
    if not (past := table.ensure(Descent).past) % 2:
        heard = filled(
            table, saga, [evil.rumour, *evil.threats][min(past // 2, 2)], quest=Quest(plot=evil.id)
        )
        table.note(f"By the fire they are saying: “{heard}”")
    decks.draw(table, saga, ["town"])
    if saga.screen == "town":
        table.note("A quiet night. People leave a bench empty on either side of you.")


def _sell(game: Hooks, table: Table, takings: int) -> None:
    chest, coins = table.ensure(game.chest), table.game.npcs.coins
    chest.pack = [item for item in chest.pack if not game.resale(table, item)]
    with quietly(table):
        coins.share(table, table.party(Bearer), takings)


def _hire(game: Hooks, table: Table, fee: int) -> None:
    table.headline("A sword for hire", "good")
    pay(table, fee)
    table.ensure(Descent).hired = hired = party.recruit(table, next(iter(game.parts))[0]).id
    table.get(Bearer, hired).purse = 0  # or a newcomer's savings would pay back part of the fee
