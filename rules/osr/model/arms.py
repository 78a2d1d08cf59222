"""What is worn and what is in hand, and the Armor Class that comes of it."""

from rules.core.engine import Table
from rules.core.inventory import pack
from rules.core.model import Term, total
from rules.core.refusal import Refusal
from rules.d20.reach import yards
from rules.d20.thrown import count_thrown
from rules.osr.model import load
from rules.osr.model.creature import Creature, class_of, condition_bonuses, stat_block_of
from rules.osr.model.entries import LIMITS, Armor, Ware, Weapon, ware
from rules.osr.model.ids import ConditionId

UNARMORED = 10
FULL_SPEED = 40
FISTS = Weapon(id="", name="Unarmed", price=0, damage="1d2", size="S", tags=("bruising",))


def in_hand(table: Table, creature: Creature) -> Weapon:
    return table.book[Weapon][creature.hand] if creature.hand else FISTS


def in_off_hand(table: Table, creature: Creature) -> Ware | None:
    """What the off hand holds. A shield stays slung while both hands are on a weapon."""
    if not creature.off_hand or in_hand(table, creature).two_handed:
        return None
    return ware(table.book, creature.off_hand)


def carried(table: Table, creature: Creature) -> list[Weapon]:
    """The weapons in a creature's pack, and last of all bare hands."""
    weapons = table.book[Weapon]
    ids = dict.fromkeys(item.id for item in creature.pack)
    return [*(weapons[id] for id in ids if id in weapons), FISTS]


def magic_plus(table: Table, creature: Creature, id: str, *, second: bool = False) -> int:
    """The magic in the best of a kind of arms at hand, or else in the next best (OSR-MAGIC)."""
    magic = [item for item in creature.pack if item.plus and item.id == id]
    if not magic:
        return 0
    passed = second + count_thrown(table, creature, id)
    for item in sorted(magic, key=lambda item: -item.plus):
        if (passed := passed - item.count) < 0:
            return item.plus
    return 0


def title(table: Table, creature: Creature, entry: Ware, *, second: bool = False) -> str:
    """What someone's weapon or armor is called, magic and all."""
    plus = magic_plus(table, creature, entry.id, second=second)
    return f"{entry.name} +{plus}" if plus else entry.name


def melee_damage(table: Table, creature: Creature, weapon: Weapon) -> str:
    """A weapon's dice. A spear does more in both hands, if they are free and the class allows."""
    if not weapon.in_two_hands or creature.off_hand:
        return weapon.damage
    barred = "two_handed" in class_of(table, creature).forbids
    return weapon.damage if barred else weapon.in_two_hands


def at_hand(table: Table, creature: Creature, id: str) -> int:
    """How many of a weapon a creature carries and hasn't thrown."""
    return pack.count_of(creature.pack, id) - count_thrown(table, creature, id)


def _light_pair(table: Table, creature: Creature) -> tuple[Weapon, Weapon] | None:
    """The weapons in both hands, if both are light melee weapons."""
    first, second = in_hand(table, creature), in_off_hand(table, creature)
    if (
        not creature.hand
        or not isinstance(second, Weapon)
        or creature.condition(ConditionId.DISARMED)
    ):
        return None
    pair, needed = (first, second), 1 + (first is second)
    if creature.uses and any(at_hand(table, creature, weapon.id) < needed for weapon in pair):
        return None
    return pair if all(weapon.light and not weapon.ammunition for weapon in pair) else None


def second_light_weapon(table: Table, creature: Creature) -> Weapon | None:
    """The off hand's weapon, if it may attack too: both are light, and one small (OSR-TWO)."""
    pair = _light_pair(table, creature)
    return pair[1] if pair and any(weapon.size == "S" for weapon in pair) else None


def strikes_first(table: Table, creature: Creature) -> bool:
    return "italian" in creature.styles and _light_pair(table, creature) is not None


def armor_terms(table: Table, creature: Creature, *, melee: bool = True) -> list[Term]:
    if creature.stat_block:
        terms = [("AC", stat_block_of(table, creature).ac)]
    else:
        terms = [("base", UNARMORED), *creature.term("dex")]
        for piece in (ware(table.book, creature.armor), in_off_hand(table, creature)):
            if isinstance(piece, Armor):
                plus = magic_plus(table, creature, piece.id)
                terms.append((title(table, creature, piece), piece.bonus + plus))
        if melee and "spanish" in creature.styles and _light_pair(table, creature):
            terms.append(("Spanish style", creature.styles.count("spanish")))
    if creature.conditions and creature.condition(ConditionId.SHIELD):
        terms = max(terms, [("Shield spell", 15 if melee else 17)], key=total)
    if creature.extra_ac:
        terms.append(("GM", creature.extra_ac))
    return terms + condition_bonuses(table, creature, "ac")


def speed(table: Table, creature: Creature, baggage: int = 0) -> int:
    """Feet a round, by armor and load. Magic armor hinders one step less (OSR-LOAD)."""
    feet = FULL_SPEED
    if creature.armor:
        magic = magic_plus(table, creature, creature.armor)
        feet = min(table.book[Armor][creature.armor].speed + 10 * bool(magic), FULL_SPEED)
    return load.slowed(table, creature, feet, baggage)


def combat_speed(table: Table, creature: Creature) -> int:
    """The yards in a move. Neither party to a grapple can make one (OSR-SPECIAL)."""
    held = creature.condition(ConditionId.GRAPPLED) or creature.condition(ConditionId.GRAPPLING)
    if held or (creature.hp <= 0 and not creature.condition(ConditionId.LAST_BLOW)):
        return 0
    feet = stat_block_of(table, creature).move if creature.stat_block else speed(table, creature)
    return yards(feet * 2 if creature.condition(ConditionId.HASTED) else feet)


def why_forbidden(table: Table, creature: Creature, entry: Ware) -> str:
    """Why a creature's class forbids some gear, or empty text if it doesn't."""
    character_class = class_of(table, creature)
    for limit in entry.limits:
        if limit in character_class.forbids and entry.id not in creature.allowed:
            return f"The {character_class.name} class may not use {LIMITS[limit]}."
    return ""


def put_on(creature: Creature, entry: Ware, *, off_hand: bool = False) -> None:
    if isinstance(entry, Armor):
        if entry.is_shield:
            creature.off_hand = entry.id
        else:
            creature.armor = entry.id
        return
    if not isinstance(entry, Weapon):
        raise Refusal(f"{entry.name} is neither worn nor wielded. Carrying it is enough.")
    if off_hand and (entry.two_handed or entry.ammunition):
        raise Refusal(f"{entry.name} is no weapon for the off hand. Choose the main hand.")
    only_one = pack.count_of(creature.pack, entry.id) < 2
    if off_hand:
        creature.off_hand = entry.id
        creature.hand = "" if only_one and creature.hand == entry.id else creature.hand
    else:
        creature.hand = entry.id
        creature.off_hand = "" if only_one and creature.off_hand == entry.id else creature.off_hand


def put_on_if_free(table: Table, creature: Creature, entry: Ware) -> bool:
    """Put new gear straight in an empty hand or on a bare back. Returns whether it went on."""
    if creature.stat_block or why_forbidden(table, creature, entry):
        return False
    if isinstance(entry, Armor):
        free = not (creature.off_hand if entry.is_shield else creature.armor)
    else:
        free = isinstance(entry, Weapon) and not creature.hand
    if free:
        put_on(creature, entry)
    return free


def unequip_missing(creature: Creature) -> None:
    """Stop wearing or wielding whatever has left the pack."""
    needed = 1 + (creature.off_hand == creature.hand)
    if pack.count_of(creature.pack, creature.off_hand) < needed:
        creature.off_hand = ""
    if not pack.count_of(creature.pack, creature.hand):
        creature.hand = ""
    if not pack.count_of(creature.pack, creature.armor):
        creature.armor = ""


def armor_class_text(table: Table, creature: Creature) -> str:
    melee, missile = (total(armor_terms(table, creature, melee=m)) for m in (True, False))
    return f"AC {melee}" + (f" ({missile} against missiles)" if missile != melee else "")


def worn_text(table: Table, creature: Creature) -> str:
    names = [title(table, creature, in_hand(table, creature))]
    if other := in_off_hand(table, creature):
        names.append(title(table, creature, other, second=other.id == creature.hand))
    if body := ware(table.book, creature.armor):
        names.append(title(table, creature, body))
    return ", ".join(names)


def equipment_text(table: Table, creature: Creature) -> str:
    return f"{armor_class_text(table, creature)} · {worn_text(table, creature)}"
