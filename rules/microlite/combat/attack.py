"""/attack: choosing the weapon, and making every attack that a turn allows."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from rules.core.engine import Chapter, Option, Table, Tally, acting, formula, several, use
from rules.core.fight import distance
from rules.core.fight.arms import Arm, best_weapon
from rules.core.fight.targeting import enemies_standing, offer_retarget
from rules.core.fight.turns import note_turn
from rules.core.inventory import pack
from rules.core.model import Attack, total
from rules.core.refusal import Refusal
from rules.core.text import Names, a_or_an, fold, listed, lists, one_of
from rules.d20 import reach
from rules.d20.moves import hit_chance, off_the_record, tally
from rules.d20.thrown import count_thrown, throw_weapons
from rules.microlite.combat.blow import strike
from rules.microlite.equipment.equipping import is_permitted, put_on
from rules.microlite.model.creature import (
    Creature,
    bonuses,
    class_allows,
    is_down,
    movement,
    require_able,
    stat_block_of,
)
from rules.microlite.model.entries import Gear, Situation, Weapon
from rules.microlite.model.ids import ConditionId
from rules.microlite.model.items import Item, find_item, gems_in, short_name, weapon_of
from rules.microlite.model.stat_blocks import FoeAttack
from rules.microlite.model.to_hit import (
    EXTRA_ATTACKS,
    Aim,
    Blow,
    Outcome,
    aimed_at,
    foe_blows,
    hero_blows,
    reveal,
)

LATER_ATTACKS = ("Second attack", "Third attack")
MOVES = ("Charge", "Throw", "One attack", *LATER_ATTACKS)

AMMUNITION = Option(
    "ammunition",
    "Arrows and bolts",
    {"counted": "Each shot spends one.", "ignored": "Nobody runs out."},
)


def _has_ammunition(table: Table, hero: Creature, item: Item | None) -> bool:
    needs = weapon_of(table.book, item).ammunition if item else ""
    if not needs or table.house_rule(AMMUNITION.id) == "ignored":
        return True
    return pack.count_of(hero.pack, needs) > 0


def _spend_ammunition(table: Table, hero: Creature, item: Item) -> None:
    needs = table.book[Weapon][item.id].ammunition
    if needs and table.house_rule(AMMUNITION.id) == "counted":
        before = pack.count_of(hero.pack, needs)
        quiver = next(held for held in hero.pack if held.id == needs)
        quiver.count -= 1  # `pack.take` would copy the arrow, which a forecast has no time for
        if not quiver.count:
            hero.pack.remove(quiver)
        table.changed(hero, f"{table.book[Gear][needs].name}s", before, before - 1)


def _left_to_throw(table: Table, hero: Creature, item: Item) -> int:
    name = short_name(table.book, item)
    held = sum(t.count for t in hero.pack if short_name(table.book, t) == name)
    return held - count_thrown(table, hero, name)


def _weapons_at_hand(table: Table, hero: Creature) -> list[Item]:
    """The weapons that a hero hasn't thrown, the one in hand first."""
    weapons = sorted(_weapons(table, hero), key=lambda item: not item.worn)
    if not hero.uses:
        return weapons
    entries = table.book[Weapon]
    return [w for w in weapons if not entries[w.id].range or _left_to_throw(table, hero, w) > 0]


def _strike_all(
    table: Table,
    attacker: Creature,
    targets: Sequence[Creature],
    blows: Iterable[Blow],
    situations: Collection[str] = (),
) -> list[tuple[Creature, Outcome]]:
    """Strike each blow at the first target still up. Only the first may fall on the fallen."""
    results: list[tuple[Creature, Outcome]] = []
    for blow in blows:
        target: Creature | None = targets[0]
        if results or targets[1:]:
            target = next(
                (t for t in targets if not is_down(table, t)), None if results else target
            )
        if target is None or not _has_ammunition(table, attacker, blow.item):
            break
        aimed = aimed_at(table, attacker, target, blow, situations)
        results.append((target, strike(table, attacker, target, aimed)))
        if blow.item:
            _spend_ammunition(table, attacker, blow.item)
    reveal(table, attacker)
    return results


def usable_weapons(table: Table, hero: Creature) -> Iterator[Item]:
    """The weapons that a hero can use unasked just now, the one in hand first."""
    for item in _weapons_at_hand(table, hero):
        allowed = item.worn or item.allowed or class_allows(table, hero, item)
        if allowed and _has_ammunition(table, hero, item):
            yield item


def _carries_to(table: Table, hero: Creature, item: Item | None, target: Creature) -> bool:
    weapon = weapon_of(table.book, item)
    if weapon.missile:
        return reach.in_range(table, hero, target, weapon.range)
    return reach.can_reach(table, hero, target)


def likely_weapon(table: Table, hero: Creature, target: Creature) -> Item | None:
    """The best weapon that can get at a target without being thrown, or None for bare hands."""
    fit = [w for w in usable_weapons(table, hero) if _carries_to(table, hero, w, target)]
    if not fit[1:]:
        return next(iter(fit), None)
    shielded, rated = hero.wearing("shield") is not None, []
    for item in fit:
        weapon, harm = weapon_of(table.book, item), expected_harm(table, hero, item)
        clumsy = shielded and weapon.needs_both_hands
        rated.append((item, Arm(harm, weapon.missile, bool(item.worn), clumsy)))
    return best_weapon(rated, apart=reach.gap(table, hero, target) > 0)


def expected_harm(table: Table, hero: Creature, item: Item | None) -> float:
    gems = sum(formula(gem.dice).mean for gem in gems_in(table.book, item) if gem.adds)
    return sum(
        hit_chance(total([*blow.to_hit, *bonuses(table, hero, ("attack",), blow.tags)]))
        * max(blow.dice.mean + total(blow.damage) + gems, 1)
        for blow in hero_blows(table, hero, item, False)
    )


def likely_strike(table: Table, foe: Creature, target: Creature) -> FoeAttack | None:
    """A foe's first attack that can get at a target, by a charge if need be."""
    for attack in stat_block_of(table, foe).attacks:
        if attack.missile and reach.in_range(table, foe, target, attack.range):
            return attack
        if not attack.missile and reach.can_reach(table, foe, target):
            return attack
    return None


def _next_in_line(table: Table, hero: Creature, target: Creature) -> list[Creature]:
    """Whom a hero's extra attacks move on to, if the target falls."""
    if not target.is_foe:
        return []
    foes = (f for f in enemies_standing(table, hero) if not f.condition(ConditionId.CHARMED))
    return list(islice((foe for foe in foes if foe is not target), len(LATER_ATTACKS)))


def plain_attacks(table: Table, attacker: Creature, target: Creature) -> Tally:
    """Make every attack of a turn with the likely weapon, or else charge, or else close in."""
    targets = [target]
    if attacker.is_foe:
        if (chosen := likely_strike(table, attacker, target)) is None:
            return reach.advance(table, attacker)
        blows = foe_blows(table, attacker, chosen, whole_turn=True)
    else:
        item = likely_weapon(table, attacker, target)
        if item is None and not reach.can_reach(table, attacker, target):
            return reach.advance(table, attacker)
        blows = hero_blows(table, attacker, item, False, Aim(target))
        if len(blows) > 1:
            targets += _next_in_line(table, attacker, target)
    if "melee" in blows[0].tags and reach.step_in(table, attacker, target):
        table.note_grouped("Charging", attacker)
        blows = blows[:1]
    return tally(_strike_all(table, attacker, targets, blows))


def _weapons(table: Table, hero: Creature) -> list[Item]:
    return [item for item in hero.pack if item.id in table.book[Weapon]]


def _chosen_weapon(table: Table, hero: Creature, typed: str, move: str) -> Item | None:
    if fold(typed) in ("unarmed", "fist", "fists"):
        return None
    ready = _weapons_at_hand(table, hero)
    if typed:
        item = find_item(table, _weapons(table, hero), typed, hero.name, spare=False)
        if item not in ready:
            name = short_name(table.book, item)
            raise Refusal(f"{hero.name} has thrown the {name}. /item equip takes it up again.")
        return item
    if move == "Throw":
        for item in ready:
            weapon = table.book[Weapon][item.id]
            if weapon.range and not weapon.missile:
                return item
        raise Refusal(f"{hero.name} has nothing to throw. It takes a dagger, an axe or a spear.")
    return next(iter(ready), None) if hero.wearing("hand") else None


def _declared_hero_blows(
    table: Table, hero: Creature, action: Attack, move: str, aim: Aim
) -> list[Blow]:
    """Ready a hero's weapon and return its blows, or none if it must wait for the GM's leave."""
    item = _chosen_weapon(table, hero, action.weapon, move)
    weapon = weapon_of(table.book, item)
    if move == "Throw" and (weapon.missile or not weapon.range):
        raise Refusal(f"{weapon.name} isn't made for throwing. A dagger, axe or spear is.")
    if move == "Charge" and weapon.missile:
        raise Refusal(
            f"A charge ends in melee, and {a_or_an(weapon.name)} shoots. Name another weapon."
        )
    if not _has_ammunition(table, hero, item):
        missing = table.book[Gear][weapon.ammunition].name.lower()
        raise Refusal(f"{hero.name} has no {missing}s. Name another weapon, or /item buy some.")
    if item and not is_permitted(table, hero, item, replace(action, actor=hero.id)):
        return []
    if item and not item.worn and move != "Throw":
        item = put_on(table, hero, item)
        table.note(f"{hero.name} takes up the {short_name(table.book, item)}.", "small")
    return hero_blows(table, hero, item, move == "Throw", aim)


def _declared_foe_blows(
    table: Table, foe: Creature, target: Creature, typed: str, move: str
) -> list[Blow]:
    strikes = stat_block_of(table, foe).attacks
    chosen: FoeAttack | None = None
    if typed:
        chosen = Names(((s.name, s) for s in strikes), f"attack of {foe.name}'s").find(typed)
    elif move == "Throw":
        chosen = next((strike for strike in strikes if strike.missile), None)
        if chosen is None:
            raise Refusal(f"{foe.name} has nothing to throw or shoot. Leave the move out.")
    first = chosen or likely_strike(table, foe, target) or strikes[0]
    return foe_blows(table, foe, first, whole_turn=chosen is None)


def _targets(table: Table, attacker: Creature, typed: str) -> list[Creature]:
    targets = several(table, Creature, typed)
    for target in targets:
        if target is attacker:
            raise Refusal(f"{attacker.name} can't be their own target. Name someone else.")
        if target.standing != "active":
            raise Refusal(f"{target.name} is already out of the fight. Choose another target.")
    return targets


def attack(table: Table, action: Attack) -> None:
    attacker = acting(table, Creature, action.actor)
    require_able(table, attacker)
    targets = _targets(table, attacker, action.target)
    move = one_of(action.move, MOVES, "move") if action.move else ""
    situations = {table.book[Situation].find(part).id for part in lists.entries(action.using)}
    aim = Aim(targets[0], situations, action.mod)
    if attacker.is_foe:
        blows = _declared_foe_blows(table, attacker, targets[0], action.weapon, move)
    elif not (blows := _declared_hero_blows(table, attacker, action, move, aim)):
        return
    first = LATER_ATTACKS.index(move) + 1 if move in LATER_ATTACKS else 0
    if first >= len(blows):
        raise Refusal(f"{attacker.name} has no {move.lower()} with that. Leave the move out.")
    turn = [b._replace(to_hit=[*b.to_hit, ("modifier", action.mod)]) for b in blows[first:]]
    move = _cross_distance(table, attacker, targets, blows[0], move)
    alone, further = not targets[1:], []
    if alone and turn[1:] and not (attacker.is_foe or is_down(table, targets[0])):
        further = _next_in_line(table, attacker, targets[0])
    _make_move(table, attacker, targets + further, turn, move, situations)
    if "melee" in blows[0].tags and not (situations or attacker.is_foe):
        with off_the_record(table):
            table.amend_button("Count flanking", "using", "Flanked")
    if alone:
        offer_retarget(table, attacker, targets[0])


def _cross_distance(
    table: Table, attacker: Creature, targets: list[Creature], blow: Blow, move: str
) -> str:
    """Check the range, and return the move: a melee blow from a distance is a charge."""
    measured = any(distance.between(table, attacker, target) for target in targets)
    if "missile" in blow.tags:
        reach.require_range(table, attacker, targets, blow.range, f"the {blow.name}")
        if not (measured or attacker.is_foe):
            table.note(f"Range {blow.range} ft.", "small")
        return move
    reach.require_reach(table, attacker, targets)
    if measured:
        table.note(f"{attacker.name} charges, for a single attack.")
        for target in targets:
            reach.step_in(table, attacker, target)
        return "Charge"
    if move == "Charge" and not attacker.is_foe:
        squares = movement(table, attacker)
        table.note(f"A charge: up to {squares} squares in a straight line.", "small")
    return move


def _make_move(
    table: Table,
    attacker: Creature,
    targets: list[Creature],
    blows: list[Blow],
    move: str,
    situations: Collection[str],
) -> None:
    """Strike as many of the blows as the move allows."""
    thrown = blows[0].item if move == "Throw" else None
    most = 1 if move in ("Charge", "One attack") else len(blows)
    if thrown:
        most = _left_to_throw(table, attacker, thrown)
    results = _strike_all(table, attacker, targets, blows[:most], situations)
    _lead_card(table, attacker, results)
    if thrown:
        name = short_name(table.book, thrown)
        throw_weapons(table, attacker, name, name, most, len(results))
    if move not in LATER_ATTACKS:
        note_turn(table, attacker)
    elif not use(table, attacker, move, "round"):
        table.note(f"{attacker.name} has already made a {move.lower()} this round.", "small")


def _lead_card(table: Table, attacker: Creature, results: list[tuple[Creature, Outcome]]) -> None:
    hits = [outcome for _, outcome in results if outcome]
    if len(results) > 1:
        outcome = f"{len(hits)} of {len(results)} HIT"
    else:
        outcome = hits[0].upper() if hits else "MISS"
    names = listed(dict.fromkeys(target.name for target, _ in results))
    good = bool(hits) != attacker.is_foe
    table.lead(f"{outcome}: {attacker.name} → {names}", "good" if good else "bad")


def suggest_weapons(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    who = acting(table, Creature, filled.get("as", ""))
    if who.is_foe:
        yield from (strike.name for strike in stat_block_of(table, who).attacks)
    else:
        yield from dict.fromkeys(short_name(table.book, item) for item in _weapons(table, who))
        yield "Unarmed"


def suggest_situations(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for name, situation in table.book[Situation].named:
        yield f"{name} ({situation.bonus:+})", name


CHAPTER = Chapter(
    entries=[Situation],
    handlers={Attack: attack},
    house_rules=[AMMUNITION, EXTRA_ATTACKS],
    suggestions={
        "weapon": suggest_weapons,
        "move": lambda table, filled: MOVES,
        "attack_using": suggest_situations,
    },
)
