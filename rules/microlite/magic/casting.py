"""/cast: who may cast a spell, and on whom it falls."""

from collections.abc import Iterator, Mapping

from rules.core.engine import Chapter, Table, acting, described
from rules.core.engine.blind import held_if_blind
from rules.core.fight.targeting import ask_target, enemies_standing, group, side
from rules.core.fight.turns import note_turn
from rules.core.inventory import pack
from rules.core.model import CHARACTER, Action, Cast, Choice, Condition
from rules.core.refusal import Refusal
from rules.core.text import Names, counted
from rules.d20.moves import off_the_record
from rules.d20.reach import require_range
from rules.d20.spells import announce_spell
from rules.microlite.magic import paying, wall_of_fire
from rules.microlite.magic.effects import CURES, SPELL_EFFECTS, Casting
from rules.microlite.model.creature import (
    Creature,
    class_of,
    hp,
    is_down,
    require_able,
    stat_block_of,
    tags_of,
)
from rules.microlite.model.entries import Gear, Spell
from rules.microlite.model.ids import ConditionId, SpellId
from rules.microlite.model.items import Item, full_name, kind_of, power_in, short_name
from rules.microlite.model.to_hit import reveal

HOSTILE = ("foe", "foes", "area")


class KeepUpWall(Action, frozen=True):
    """Concentrate on a Wall of Fire. Unlike a Cast, it never raises a new one."""

    actor: str


def highest_spell(level: int) -> int:
    return (level + 1) // 2


def _why_uncastable(table: Table, caster: Creature, spell: Spell) -> str:
    """Why a caster can't cast a spell unaided, or empty text if they can."""
    if caster.is_foe:
        casts = stat_block_of(table, caster).casts
        able = casts and "arcane" in spell.lists and spell.level <= casts
        return "" if able else f"{spell.name} is beyond {caster.name}."
    rules = class_of(table, caster)
    if rules.magic is None:
        return f"{caster.name} casts only from a scroll or a matrix crystal."
    if spell.known_as not in (*caster.spells, *rules.at_will):
        return f"{caster.name} doesn't know {spell.name}. A scroll or a teacher can mend that."
    if spell.level > highest_spell(caster.level):
        return f"{spell.name} needs level {spell.least_caster}, or a wand or relic."
    return ""


def knows(table: Table, caster: Creature, spell: Spell) -> bool:
    return not _why_uncastable(table, caster, spell)


def castable(table: Table, caster: Creature) -> list[Spell]:
    casts = stat_block_of(table, caster).casts if caster.is_foe else class_of(table, caster).magic
    return [spell for spell in table.book[Spell] if knows(table, caster, spell)] if casts else []


def level_of(table: Table, caster: Creature, spell: Spell, holder: Item | None) -> int:
    """The level at which a spell is cast, which for a stored one is the least that it needs."""
    stored = holder is not None and kind_of(table.book, holder) in ("scroll", "matrix")
    return spell.least_caster if stored else caster.level


def needy(table: Table, caster: Creature, spell: Spell) -> list[Creature]:
    """Those whom a healing spell would help, the neediest first."""
    friends = [
        friend for friend in side(table, Creature, caster) if friend.stat_block == caster.stat_block
    ]
    if spell.works == "cure":
        return sorted((f for f in friends if f.wounds), key=lambda friend: hp(table, friend))
    if spell.works in ("restore_some", "restore_all"):
        return [friend for friend in friends if friend.drained]
    return [
        friend
        for friend in friends
        if any(map(friend.condition, spell.removes))
        or ("disease" in spell.removes and friend.diseases)
    ]


def usual_targets(table: Table, caster: Creature, spell: Spell) -> list[Creature]:
    """Those on whom a spell falls when nobody is named."""
    if spell.aim == "undead":
        everyone = [*side(table, Creature, caster), *enemies_standing(table, caster)]
        return [creature for creature in everyone if "undead" in tags_of(table, creature)]
    if spell.aim == "allies":
        return side(table, Creature, caster)
    if spell.aim == "ally":
        return needy(table, caster, spell)[:1] or [caster]
    return [caster] if spell.aim == "self" else []


def _targets(
    table: Table, caster: Creature, spell: Spell, typed: str, level: int
) -> list[Creature]:
    if spell.aim == "dead":
        return [_corpse(table, typed, level)]
    if not typed or not spell.aim:
        return usual_targets(table, caster, spell)
    targets = group(table, caster, typed, lambda target: not is_down(table, target))
    if spell.aim == "self" and [target.id for target in targets] != [caster.id]:
        raise Refusal(f"{spell.name} falls only on its caster. Leave the target out.")
    if spell.aim in ("ally", "foe") and len(targets) > 1:
        raise Refusal(f"{spell.name} takes one target. Name one, such as {targets[0].name}.")
    for target in targets:
        slain = target.is_foe and not hp(table, target)
        if target.standing != "active" or (slain and spell.aim in HOSTILE):
            raise Refusal(f"{target.name} is beyond the reach of {spell.name}. Name another.")
    return [t for t in targets if spell.aim != "undead" or "undead" in tags_of(table, t)]


def _corpse(table: Table, typed: str, level: int) -> Creature:
    dead = [(hero.name, hero) for hero in table.all(Creature, CHARACTER) if hero.standing == "dead"]
    if not typed:
        raise Refusal("Name the dead character as the target.")
    hero = Names(dead, "dead character").find(typed)
    if hero.died and table.calendar.day.toordinal() - hero.died > level:
        raise Refusal(f"{hero.name} has been dead over {counted(level, 'day')}. It is too late.")
    return hero


def _tend_wall(
    table: Table, caster: Creature, standing: Condition, where: str, victims: list[Creature]
) -> None:
    """Place victims about a standing Wall of Fire or, with none, keep it up. Both are free."""
    if victims:
        table.headline(f"{caster.name}'s Wall of Fire: {where}")
        for victim in victims:
            wall_of_fire.place(table, caster, standing, victim, where)
        return
    wall_of_fire.concentrate(table, caster, standing)
    table.headline(f"{caster.name} concentrates")
    table.note(described(table, standing))
    note_turn(table, caster)


def cast(table: Table, action: Cast) -> None:
    caster = acting(table, Creature, action.actor)
    require_able(table, caster)
    spell = table.book[Spell].find(action.spell)
    if caster.condition(ConditionId.SILENCED):
        raise Refusal(f"{caster.name} is silenced, and every spell needs a voice.")
    option, holder, stores = paying.read_using(table, caster, spell, action.using)
    if spell.works == "wall" and (standing := caster.condition(SpellId.WALL_OF_FIRE)):
        victims = _targets(table, caster, spell, action.target, 0)
        _tend_wall(table, caster, standing, option, victims)
        return
    if holder is None and (obstacle := _why_uncastable(table, caster, spell)):
        holder = next(iter(paying.items_holding(table, caster, spell)), None)
        if holder is None:
            raise Refusal(obstacle)
    level = level_of(table, caster, spell, holder)
    if (
        spell.aim in HOSTILE
        and not action.target
        and (foes := list(enemies_standing(table, caster)))
    ):
        ready = Cast(spell.id, caster.id, using=action.using, secret=action.secret)
        ask_target(table, spell.name, ready, foes, many=spell.aim != "foe")
        return
    targets = _targets(table, caster, spell, action.target, level)
    if spell.aim != "undead":  # that is cast on the ground where the caster stands
        require_range(table, caster, targets, spell.feet(level), spell.name)

    if paying.pay(table, caster, spell, holder, stores):
        _take_effect(Casting(table, caster, spell, level, option, targets), action.target)
        if holder is None:
            _mention_aids(table, caster, spell, action)
    else:
        table.lead(f"{caster.name} fails to cast {spell.name} from the scroll", "bad")
    note_turn(table, caster)


def _wall_is_gone(table: Table, action: KeepUpWall) -> bool:
    caster = table.find(Creature, action.actor)
    return caster is None or not caster.condition(SpellId.WALL_OF_FIRE)


def keep_up_wall(table: Table, action: KeepUpWall) -> None:
    if _wall_is_gone(table, action):
        raise Refusal("That Wall of Fire has burnt out. /cast raises another.")
    cast(table, Cast(SpellId.WALL_OF_FIRE, action.actor))


def _take_effect(casting: Casting, typed: str) -> None:
    table, caster, spell, targets = casting.table, casting.caster, casting.spell, casting.targets
    if not targets or not (spell.damage or spell.effects or spell.works):
        table.note(spell.text)
    if spell.save and not caster.is_foe:
        table.note(f"{spell.save.title()} save against DC {casting.dc}.", "small")
    if spell.lasts and not (targets or caster.is_foe or spell.works == "wall"):
        length = spell.lasts * (casting.level if spell.per_level else 1)
        table.note(f"It lasts {counted(length, spell.unit)}.", "small")
    if spell.aim in HOSTILE:
        reveal(table, caster)
    if spell.aim == "undead":
        table.make_final()  # it shows who isn't undead, too
    SPELL_EFFECTS[spell.works](casting)
    announce_spell(table, caster, spell.name, casting.targets, "" if spell.aim else typed.strip())


def _mention_aids(table: Table, caster: Creature, spell: Spell, action: Cast) -> None:
    if caster.is_foe or spell.id in class_of(table, caster).at_will:
        return
    focus = class_of(table, caster).focus
    if not pack.count_of(caster.pack, focus):
        name = table.book[Gear][focus].name
        table.note(f"{caster.name} has no {name}. The GM may rule that the spell fails.", "small")
    if not action.using:
        aids = [aid for aid in paying.aids_to(table, caster, spell) if power_in(table, aid)]
        for name in list(dict.fromkeys(short_name(table.book, aid) for aid in aids))[:2]:
            with off_the_record(table):
                table.amend_button(f"Use the {name} instead", "using", name)


def offer_spells(table: Table, caster: Creature) -> None:
    choices = [Choice(spell.id, spell.name, spell.text) for spell in castable(table, caster)]
    table.menu("Cast", Cast("", caster.id), "spell", choices)


def suggest_spells(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    caster = acting(table, Creature, filled.get("as", ""))
    own = castable(table, caster)
    free = () if caster.is_foe else class_of(table, caster).at_will
    for spell in own:
        yield f"{spell.name}: {'free' if spell.id in free else f'{spell.cost} HP'}", spell.name
    for item in caster.pack:
        if item.spell and (spell := table.book[Spell][item.spell]) not in own:
            yield short_name(table.book, item), spell.name


def suggest_aids(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    caster = acting(table, Creature, filled.get("as", ""))
    spell = table.book[Spell].find(filled.get("spell", ""))
    yield from spell.options
    yield from (full_name(table, aid) for aid in paying.aids_to(table, caster, spell))


def learn(table: Table, hero: Creature, spell: Spell) -> None:
    magic = class_of(table, hero).magic
    if magic not in spell.lists:
        whose = f"the {magic} list" if magic else "any list"
        raise Refusal(f"{hero.name} can't learn {spell.name}: it isn't on {whose} of theirs.")
    if spell.known_as in (*hero.spells, *class_of(table, hero).at_will):
        raise Refusal(f"{hero.name} already knows {spell.name}.")
    hero.spells.append(spell.known_as)
    table.headline(f"{hero.name} learns {spell.name}", "good")
    if hero.level < spell.least_caster:
        table.note(f"It can be cast from level {spell.least_caster}.")


CHAPTER = Chapter(
    entries=[Spell],
    ids={Spell: SpellId},
    handlers={Cast: held_if_blind(cast), KeepUpWall: keep_up_wall},
    spent={KeepUpWall: _wall_is_gone},
    reads={Cast: "spell target using actor secret"},
    house_rules=[CURES],
    suggestions={"spell": suggest_spells, "spell_using": suggest_aids},
)
