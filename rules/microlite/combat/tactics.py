"""How the bot plays a foe's turn, and in a forecast a hero's too (ML-TACTICS)."""

from collections.abc import Iterator
from itertools import islice

from rules.core.engine import Option, Table, Tally
from rules.core.fight.targeting import enemies_standing, side
from rules.core.model import Action, Cast, Use
from rules.d20 import reach
from rules.d20.moves import tally
from rules.d20.spells import note_spell
from rules.microlite.combat.attack import plain_attacks
from rules.microlite.magic import casting, paying
from rules.microlite.magic.effects import SLEEP_HIT_DICE, SPELL_EFFECTS, Casting
from rules.microlite.model.creature import (
    Creature,
    hp,
    is_immune,
    max_hp,
    stat_block_of,
    why_helpless,
)
from rules.microlite.model.entries import Spell
from rules.microlite.model.ids import ConditionId, SpellId
from rules.microlite.model.items import Item, kind_of, short_name
from rules.microlite.model.rolls import saves
from rules.microlite.model.to_hit import reveal

# The strongest first.
FOE_SPELLS = (SpellId.LIGHTNING_BOLT, SpellId.SCORCHING_RAY, SpellId.MAGIC_MISSILE)
HERO_SPELLS = (SpellId.FIREBALL, *FOE_SPELLS[:2], SpellId.SLEEP, SpellId.MAGIC_MISSILE)
IN_AN_AREA = 4  # the foes whom a hero's spell is taken to catch
MORALE_DC = 10

MORALE = Option(
    "morale",
    "When foes flee",
    {
        "automatic": "On a failed Will save, once their leader or half of them have fallen.",
        "never": "They fight on until the GM says otherwise.",
    },
)

Plan = tuple[Spell, list[Creature], Item | None]  # with the staff that pays for it, if any


def breaks(table: Table, foe: Creature) -> bool:
    """Whether a shaken foe's nerve fails (ML-MORALE)."""
    fearless = is_immune(table, foe, "fear") or "devil" in stat_block_of(table, foe).tags
    if fearless or table.house_rule(MORALE.id) == "never":
        return False
    return not saves(table, foe, "will", MORALE_DC, ("fear",), hidden=True)


def _cure(table: Table, hero: Creature) -> Plan | None:
    """The cheapest Cure that a hero knows, for a comrade who has fallen."""
    known = table.book[Spell].by_id
    if cures := [known[id] for id in hero.spells if known[id].works == "cure"]:
        spell = min(cures, key=lambda cure: cure.level)
        for friend in side(table, Creature, hero):
            fallen = friend.wounds and not (friend.is_foe or hp(table, friend) or friend.is_dying)
            if fallen and spell.cost < hp(table, hero) and casting.knows(table, hero, spell):
                return spell, [friend], None
    return None


def _victims(table: Table, caster: Creature, spell: Spell, target: Creature) -> list[Creature]:
    """Those at whom a spell is worth casting."""
    if not reach.in_range(table, caster, target, spell.feet(caster.level)):
        return []
    if spell.works == "sleep":
        if 2 * target.level > SLEEP_HIT_DICE or is_immune(table, target, spell.danger):
            return []
        awake = (foe for foe in enemies_standing(table, caster) if not why_helpless(table, foe))
        sleepers = list(islice(awake, IN_AN_AREA))
        return sleepers if sleepers[1:] else []
    if spell.aim == "area" and not caster.is_foe:
        return list(islice(enemies_standing(table, caster), IN_AN_AREA))
    return [] if spell.works == "darts" and target.condition(SpellId.SHIELD) else [target]


def _battle_spell(table: Table, caster: Creature, target: Creature) -> Plan | None:
    """The strongest spell that a staff pays for, or that leaves its caster over half their HP."""
    staves = {t.spell: t for t in caster.pack if t.spell and t.power and not kind_of(table.book, t)}
    for id in FOE_SPELLS if caster.is_foe else HERO_SPELLS:
        if not (caster.is_foe or id in caster.spells or id in staves):
            continue
        spell = table.book[Spell][id]
        able = id in staves or (
            2 * (hp(table, caster) - spell.cost) > max_hp(table, caster)
            and casting.knows(table, caster, spell)
        )
        if able and (victims := _victims(table, caster, spell, target)):
            return spell, victims, staves.get(id)
    return None


def bold_moves(table: Table, who: Creature, target: Creature, is_hurt: bool) -> Iterator[Action]:
    for item in who.pack if is_hurt else ():
        if kind_of(table.book, item) == "potion":
            yield Use(short_name(table.book, item), who.id)
    if who.spells and (plan := _cure(table, who) or _battle_spell(table, who, target)):
        spell, targets, staff = plan
        aim = ",".join(one.id for one in targets)
        yield (
            Use(short_name(table.book, staff), who.id, aim)
            if staff
            else Cast(spell.id, who.id, aim)
        )


def act(table: Table, who: Creature, target: Creature) -> Tally:
    casts = stat_block_of(table, who).casts if who.stat_block else who.spells
    if not casts or who.condition(ConditionId.SILENCED):
        return plain_attacks(table, who, target)
    plan = _cure(table, who) or _battle_spell(table, who, target)
    if plan is None:
        return plain_attacks(table, who, target)
    spell, targets, staff = plan
    note_spell(table, who, spell.name, targets)
    paying.pay(table, who, spell, staff)
    if spell.aim in casting.HOSTILE:
        reveal(table, who)
    before = [each.wounds for each in targets]
    SPELL_EFFECTS[spell.works](Casting(table, who, spell, who.level, "", targets))
    if spell.works in ("sleep", "cure"):  # no attack, and its own lines say what it did
        return Tally()
    return tally([(each, each.wounds > was) for each, was in zip(targets, before, strict=True)])
