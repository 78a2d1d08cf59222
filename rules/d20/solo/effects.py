"""What conditions, checks and outcomes mean in the d20 games."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.core.calendar.clock import PassTime
from rules.core.engine import Formula, Table, impose
from rules.core.engine.solo import Attempt, Effect, Values
from rules.core.model import Condition, Modifier, Persona
from rules.core.model.actions import Loot
from rules.core.model.saga import Saga
from rules.core.model.sites import Site
from rules.core.sites import finding, making
from rules.core.solo import outcomes, party
from rules.core.solo.quiet import run_quietly
from rules.core.solo.words import at_finale, bill
from rules.core.text import counted, fold
from rules.d20.solo import company
from rules.d20.solo.descent import Descent, depth, funds, pay
from rules.d20.solo.hooks import Hooks

POOR, HURT = 20, 0.75
MOST_FOES, ROOMS = 6, 14
STRENGTHS = {"easy": 0.5, "fair": 0.8, "hard": 1.2}  # of the party's levels
A_POINT_OF_MIGHT, FEEBLEST = 0.08, 0.5  # of a villain's HP
BLESSING, CURSE = "Good omen", "Ill omen"
CAMP = 0.5  # of its wounds, which a night below mends


def money(game: Hooks, table: Table, amount: int | str) -> int:
    return int(amount) * game.unit(depth(table).level)


def conditions(game: Hooks) -> Mapping[str, Callable[[Table, Values], bool]]:
    def is_hurt(table: Table, values: Values) -> bool:
        return any(table.game.combat.health(table, one) < HURT for one in table.party(Persona))

    return {
        "hurt": is_hurt,
        "poor": lambda table, _: funds(table) < money(game, table, POOR),
        "coin": lambda table, values: funds(table) >= money(game, table, values[0]),
        "depth": lambda table, values: depth(table).level >= int(values[0]),
        "class": lambda table, values: values[0] in map(company.class_id, table.party(Persona)),
    }


def attempt(game: Hooks, table: Table, check: str, edge: int) -> Attempt:
    what, _, difficulty = check.partition(":")
    tries = (game.attempt(table, one, what, difficulty, edge) for one in table.party(Persona))
    return max(tries, key=lambda one: (one.chance, bool(one.who.owner)))


def number(game: Hooks, table: Table, foe: str, strength: str) -> int:
    share = sum(map(game.level, table.party(Persona))) * STRENGTHS[strength]
    return min(max(round(share / game.weight(table, foe)), 1), MOST_FOES)


def empower(game: Hooks, table: Table, villain: Persona, might: int, great: bool) -> None:
    game.toughen(
        table,
        villain,
        game.toughness[depth(table).level - 1]
        * max(1 + A_POINT_OF_MIGHT * (1 + great) * might, FEEBLEST),
    )


def _gain(game: Hooks, table: Table, saga: Saga, values: Values) -> None:
    run_quietly(
        table, Loot(table.game.npcs.coins.show(money(game, table, values[0])), whom="party")
    )


def _robbed(table: Table, saga: Saga, values: Values) -> None:
    pay(table, funds(table) // 2)
    table.ensure(Descent).haul //= 2


def _robbery(table: Table, values: Values) -> str:
    descent = table.find(Descent)
    xp = " and half the XP that it would bring" if descent and descent.haul else ""
    return f"lose half your money ({table.game.npcs.coins.show(funds(table) // 2)}){xp}"


def _hurt(game: Hooks, table: Table, saga: Saga, values: Values) -> None:
    everyone = table.party(Persona)
    who = next((one for one in everyone if one.id == saga.actor), None) or table.dice.pick(everyone)
    dice = Formula((int(values[0]) if values else 1) + depth(table).level // 2, 6)
    now, _ = game.hp(table, who)
    if (left := max(now - table.dice.total(dice.dice, dice.sides), 1)) < now:
        game.set_hp(table, who, left)
        table.changed(who, "HP", now, left, "hurt")


def _omen(name: str, by: int, table: Table, saga: Saga, values: Values) -> None:
    effects = [Modifier(to=to, value=by) for to in ("attack", "save")]
    for one in table.party(Persona):
        impose(table, one, Condition(name=name, effects=list(effects)), quietly=True)


def _loot(game: Hooks, table: Table, saga: Saga, values: Values) -> None:
    game.loot(table, int(values[0]) if values else 1)


def _danger(game: Hooks, table: Table) -> int:
    return max(depth(table).level + game.danger, 1)


def _fight_locals(game: Hooks, table: Table, saga: Saga, values: Values) -> None:
    here, dungeon = depth(table), table.game.dungeon
    band = dungeon.wanderers(
        table, Site(name=here.name, style=here.kind, level=_danger(game, table))
    )
    foe = table.book[game.plots.foes].find(band.name)
    outcomes.carry_out(table, saga, ":".join(["fight", foe.id, *values]))


def _rooms(game: Hooks, table: Table, saga: Saga, values: Values) -> None:
    """Explore the depth, whose way on is always guarded."""
    here = depth(table)
    taken = {fold(one.name) for one in finding.known(table)}
    name = "" if fold(here.name) in taken else here.name
    site = making.new_site(table, name, here.kind, ROOMS, _danger(game, table))
    site.text, saga.pending = here.text, ["fight_locals", "edge", "loot"]
    outcomes.enter_site(table, saga, site)


def _camp(game: Hooks, table: Table, saga: Saga, values: Values) -> None:
    table.note("You spike a door shut, bind your wounds, and sleep in turns.")
    if at_finale(saga) and len(table.party(Persona)) < party.FULL and party.has_room(table):
        table.note("Someone knocks. Another company came this far, and this is what is left of it.")
        party.fill(table)
    company.heal(game, table, CAMP)
    run_quietly(table, PassTime(1))


def _says(hint: str) -> Callable[[Table, Values], str]:
    return lambda table, values: hint


def effects(game: Hooks) -> Mapping[str, Effect]:
    """Every outcome, with `rooms` and `camp`, which are beats of a quest."""

    def sum_of(table: Table, values: Values) -> str:
        return table.game.npcs.coins.show(money(game, table, values[0]))

    return {
        "pay": Effect(
            lambda table, _, values: pay(table, money(game, table, values[0])),
            lambda table, values: bill(table, money(game, table, values[0])),
        ),
        "gain": Effect(partial(_gain, game), lambda table, values: f"gain {sum_of(table, values)}"),
        "robbed": Effect(_robbed, _robbery),
        "hurt": Effect(partial(_hurt, game), _says("a wound")),
        "heal": Effect(lambda table, *_: company.heal(game, table), _says("wounds healed")),
        "days": Effect(
            lambda table, _, values: run_quietly(table, PassTime(max(int(values[0]), 1))),
            lambda _, values: counted(int(values[0]), "day"),
        ),
        "xp": Effect(
            lambda table, *_: company.give_xp(game, table, 1),
            lambda table, _: f"{game.a_level(table) // 10:,} XP",
        ),
        "loot": Effect(partial(_loot, game), _says(game.loot_hint)),
        "potion": Effect(lambda table, *_: game.potion(table), _says("a healing potion")),
        "bless": Effect(partial(_omen, BLESSING, 1), _says("a good omen (+1 to hit and saves)")),
        "curse": Effect(partial(_omen, CURSE, -1), _says("an ill omen (−1 to hit and saves)")),
        "fight_locals": Effect(
            partial(_fight_locals, game),
            lambda _, values: f"a {'hard ' * ('hard' in values)}fight",
        ),
        "rooms": Effect(partial(_rooms, game)),
        "camp": Effect(partial(_camp, game)),
    }
