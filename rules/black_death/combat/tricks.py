"""The twelve weapon tricks (p. 25), and whatever else follows a blow that lands."""

from collections.abc import Callable
from contextlib import nullcontext

from rules.black_death.combat import grapple, weapons
from rules.black_death.model import powers
from rules.black_death.model.conditions import start_condition
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import Item
from rules.black_death.model.harm import is_down, wound
from rules.black_death.model.ids import ClassId, ConditionId
from rules.black_death.model.inventory import gear_of, name_of
from rules.black_death.model.rolls import roll_die, save
from rules.black_death.model.scores import immunity_of
from rules.core.engine import Table, lift, offers, use
from rules.core.model import Action, Entry, Who
from rules.core.text import Names, listed

SWEPT = "sweep"  # the topic of its offers
TRICK = ("trick",)  # the tags of a save against one


class Trick(Entry, frozen=True, kw_only=True):
    file = "tricks"
    noun = "trick"
    passive: bool = False  # always on, so it never follows a hit (ruling trick-passive)
    mild: bool = False  # leaves only what Luck can lift on the victim's next turn


class FollowThrough(Action, frozen=True):
    """Everything that a hit does apart from its damage."""

    who = Who.NOBODY
    attacker: str
    target: str
    trick: str
    tags: list[str]
    piece: str = ""  # the armour that a Crush is aimed at


class Swept(Action, frozen=True):
    who = Who.NOBODY
    attacker: str
    targets: list[str]
    tags: list[str]
    leap: bool


_LABELS = {
    "crush": "Crush {}'s armour",
    "impose": "Put {} off guard",
    "snap": "Snap {}'s sword",
    "sweep": "Sweep at {} and two more",
}


def label(trick: str, target: Creature, *, lower: bool = False) -> str:
    """A trick as a button names it: "Trip Bear 1"."""
    words = _LABELS.get(trick, f"{trick.replace('_', ' ').capitalize()} {{}}")
    return (words.lower() if lower else words).replace("{}", target.name)


def _marks(target: Creature) -> tuple[object, ...]:
    """All that a trick can change about its target."""
    return [(c.name, c.rounds) for c in target.conditions], [item.ruined for item in target.pack]


def why_useless(table: Table, weapon: weapons.Weapon, target: Creature, trick: str) -> str:
    """Why the trick can do nothing to this target, if it can't."""
    if immunity_of(table, target, ("trick", f"trick:{trick}")):
        return f"{target.name} is proof against that trick."
    if immunity_of(table, target, ("harm", *weapon.tags)):
        return f"{weapon.name} can do nothing to {target.name}."
    return why_pointless(table, weapon, target, trick)


def why_pointless(table: Table, weapon: weapons.Weapon, target: Creature, trick: str) -> str:
    """Those of the reasons that anyone can see before trying."""
    if trick == "crush" and not _crushable(table, target):
        return f"{target.name} wears nothing that can be crushed."
    if trick == "unhorse" and not target.condition(ConditionId.MOUNTED):
        return f"{target.name} isn't mounted."
    if trick in ("trip", "stagger") and target.condition(ConditionId.PRONE):
        return f"{target.name} is on the ground already."
    if trick == "grapple" and target.condition(ConditionId.GRAPPLED):
        return f"{target.name} is already held."
    if trick in ("disarm", "snap"):
        theirs = weapons.in_hand(table, target)
        if theirs is None:
            return f"{target.name} holds no weapon."
        if trick == "snap" and "sword" not in theirs.gear.group:
            return f"{target.name} holds no sword."
        if trick == "disarm" and weapon.item and theirs.gear.pounds > 2 * weapon.gear.pounds:
            return f"{theirs.name} is more than twice the weight of {weapon.name}."
    return ""


def _crushable(table: Table, target: Creature) -> list[Item]:
    """The worn armour that can be crushed, which magic can't (ruling trick-crush)."""
    worn = [(item, gear_of(table, item)) for item in target.pack if item.slot and not item.ruined]
    return [item for item, gear in worn if (gear.armor or gear.soft) and not gear.is_magic]


def piece_to_crush(table: Table, target: Creature, typed: str) -> Item:
    """The piece of armour named or, by default, the one whose ruin is worth the most."""
    pieces = _crushable(table, target)
    if typed:
        named = Names(((name_of(table, item), item) for item in pieces), "armour to crush")
        return named.find(typed)
    return max(pieces, key=lambda i: (value := gear_of(table, i).armor) * (6 - value))


def _roll_to_break(table: Table, target: Creature, item: Item, faces: range, needed: str) -> None:
    name = f"{target.name}'s {name_of(table, item).lower()}"
    if roll_die(table, name, faces, needed, ("", "it holds")):
        item.ruined, item.slot = True, ""
        table.note(f"{name} is ruined.", "bold")


def _crush(table: Table, attacker: Creature, target: Creature, blow: FollowThrough) -> None:
    if pieces := _crushable(table, target):
        still_worn = any(name_of(table, item) == blow.piece for item in pieces)
        item = piece_to_crush(table, target, blow.piece if still_worn else "")
        value = gear_of(table, item).armor
        _roll_to_break(table, target, item, range(value + 1, 7), f"over {value} to ruin it")


def _snap(table: Table, attacker: Creature, target: Creature, blow: FollowThrough) -> None:
    if item := weapons.item_in(target):
        pounds = gear_of(table, item).pounds
        most = 3 if pounds <= 2.5 else 2 if pounds <= 4 else 1  # ruling trick-numbers
        _roll_to_break(table, target, item, range(1, most + 1), f"{most} or less to snap it")


def _disarm(table: Table, attacker: Creature, target: Creature, blow: FollowThrough) -> None:
    item = weapons.item_in(target)
    if item and not save(table, target, "STR", TRICK).passed:
        weapons.drop(table, target, item)
        feet = table.dice.total(2)
        table.note(f"{target.name}'s {name_of(table, item).lower()} lands {feet} feet away.")


def _grapple(table: Table, attacker: Creature, target: Creature, blow: FollowThrough) -> None:
    grapple.seize(table, attacker, target)


def _impose(table: Table, attacker: Creature, target: Creature, blow: FollowThrough) -> None:
    if not save(table, target, "dodge", TRICK).passed:
        start_condition(table, target, ConditionId.IMPOSED_ON, by=attacker)
        use(table, target, "off guard", "round")


def _stagger(table: Table, attacker: Creature, target: Creature, blow: FollowThrough) -> None:
    with table.in_detail():
        table.note(f"{target.name} is driven back 6 feet.")
    if not save(table, target, "dodge", TRICK).passed:
        start_condition(table, target, ConditionId.PRONE, by=attacker)


def _stun(table: Table, attacker: Creature, target: Creature, blow: FollowThrough) -> None:
    """Stun a target. A Robber or Sea Dog changes the result, not the save (ruling class-misc)."""
    if save(table, target, "endure", TRICK).passed:
        return
    unseen = attacker.class_id if "concealed" in blow.tags else ""
    if unseen == ClassId.SEA_DOG:
        minutes = table.dice.die()
        rounds = minutes * powers.ROUNDS_A_MINUTE if table.fight else None
        condition = ConditionId.UNCONSCIOUS
        start_condition(table, target, condition, rounds=rounds, minutes=minutes, by=attacker)
    else:
        rounds = 1 + (unseen == ClassId.ROBBER)
        start_condition(table, target, ConditionId.STUNNED, rounds=rounds, by=attacker)


def _trip(table: Table, attacker: Creature, target: Creature, blow: FollowThrough) -> None:
    if not save(table, target, "STR", TRICK).passed:
        start_condition(table, target, ConditionId.PRONE, by=attacker)


def _unhorse(table: Table, attacker: Creature, target: Creature, blow: FollowThrough) -> None:
    saddle = target.condition(ConditionId.MOUNTED)
    if saddle and not save(table, target, "riding", TRICK).passed:
        lift(table, target, saddle, quietly=True)
        start_condition(table, target, ConditionId.PRONE, by=attacker)
        wound(table, target, {"CON": 1}, "a fall from the saddle", by=attacker)


_AFTER_A_HIT: dict[str, Callable[[Table, Creature, Creature, FollowThrough], None]] = {
    "crush": _crush,
    "disarm": _disarm,
    "grapple": _grapple,
    "impose": _impose,
    "snap": _snap,
    "stagger": _stagger,
    "stun": _stun,
    "trip": _trip,
    "unhorse": _unhorse,
}


def follows_a_hit(trick: str) -> bool:
    return trick in _AFTER_A_HIT


def apply_trick(table: Table, blow: FollowThrough) -> tuple[bool, str]:
    """Work a trick. Returns whether it told, and a sentence that says so."""
    attacker, target = table.get(Creature, blow.attacker), table.get(Creature, blow.target)
    before, borne = _marks(target), target.conditions[:]
    _AFTER_A_HIT[blow.trick](table, attacker, target, blow)
    # A second stun looks just like the one that it replaces.
    renewed = any(all(now is not was for was in borne) for now in target.conditions)
    worked = renewed or _marks(target) != before
    tried = f"{attacker.name} tries to {label(blow.trick, target, lower=True)}"
    return worked, f"{tried}, and {'succeeds' if worked else 'fails'}"


def follow_through(table: Table, blow: FollowThrough) -> None:
    attacker, target = table.get(Creature, blow.attacker), table.get(Creature, blow.target)
    if is_down(table, target):
        # Only what a hit does to its dealer still matters, such as an Ogre's bloodlust.
        tags = {*blow.tags, *(f"state:{condition.trait}" for condition in attacker.conditions)}
        for trait, power in powers.powers_of(table, attacker, "hit"):
            if power.reach == "self" and power.applies(tags):
                powers.set_off(table, attacker, trait, power)
        return
    if blow.trick:
        worked, said = apply_trick(table, blow)
        # A mob's card has no room for every trick that failed.
        with table.in_detail() if attacker.is_foe and not worked else nullcontext():
            table.note(f"{said}.")
    if "envenomed" in blow.tags and not is_down(table, target):
        # The Dragon fang (p. 85).
        warded = immunity_of(table, target, ("poison",))
        if not warded and not save(table, target, "endure", tags=("poison",)).passed:
            wound(table, target, {"CON": table.dice.die()}, "venom", by=attacker, luck=False)
    powers.trigger(table, attacker, "hit", target, blow.tags)


def offer_to_leap(table: Table, attacker: Creature, hit: list[Creature], tags: list[str]) -> None:
    """Ask each one caught by a Sweep to leap or be hit. The GM answers once for all theirs."""
    for owner in dict.fromkeys(target.owner for target in hit):
        theirs = [target for target in hit if target.owner == owner]
        ids, names = [target.id for target in theirs], listed(target.name for target in theirs)
        whose = theirs[0].name if owner else "GM"
        choices = {
            f"{whose}: {label}": Swept(attacker.id, ids, tags, leap)
            for label, leap in (("leap back", True), ("take 1", False))
        }
        text = f"{names} must leap out of reach or take 1 damage."
        with table.in_detail() if table.fight else nullcontext():  # whose own card asks
            offers.offer(table, SWEPT, text, choices, about=theirs[0], ping=not table.fight)


def swept(table: Table, action: Swept) -> None:
    attacker = table.get(Creature, action.attacker)
    targets = [target for id in action.targets if (target := table.find(Creature, id))]
    names = listed(target.name for target in targets)
    table.headline(f"{'Out of reach' if action.leap else 'Caught by the sweep'}: {names}")
    for target in () if action.leap else targets:
        if not is_down(table, target):
            wound(table, target, {"CON": 1}, attacker.name, tags=action.tags, by=attacker)
