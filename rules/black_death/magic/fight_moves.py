"""The spells that suit a fight: for its card's menu, and for the party in a forecast."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from rules.black_death.characters.fight_moves import wounded_friends
from rules.black_death.combat.tactics import ARTS
from rules.black_death.magic import aids, casting, effects
from rules.black_death.magic.entries import HOSTILE, TIERS, Art, DemonRank, Spell
from rules.black_death.model import rolls
from rules.black_death.model.creature import Creature
from rules.black_death.model.harm import is_down
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.scores import active_effects, current_score, immunity_of, skill_points
from rules.black_death.model.stat_blocks import StatBlock
from rules.core.engine import Move, Table, times_used, use
from rules.core.fight.homebrew_foes import is_well_known
from rules.core.fight.targeting import side
from rules.core.model import Book, Cast, Fight

UNRESISTED = 0.8  # of spells at a middling foe, whose own resistance is the GM's secret
MOST_GAIN = 3  # the damage that putting a foe out of action, or a friend back in it, is worth


@lru_cache(64)
def _fighting_spells(book: Book) -> list[tuple[Spell, str]]:
    """Those that heal, harm or hinder, each with the name under which it counts as tried."""
    useful = (spell for spell in book[Spell] if spell.heals or spell.harms or spell.condition)
    return [(spell, effects.effect_key(spell.name)) for spell in useful]


def _untried(table: Table, who: Creature, art: Art) -> Iterator[Spell]:
    """The spells that a caster can still try. Only a foe is offered those with a demon's price."""
    invokes = art == "invocation"
    if invokes and who.condition(ConditionId.MUTE):
        return
    for spell, key in _fighting_spells(table.book):
        tried = key in who.uses and times_used(table, who, key, "adventure")
        if not tried and (who.is_foe or not _needs_a_demon(spell, art)):
            yield spell


def _needs_a_demon(spell: Spell, art: Art) -> bool:
    return art == "invocation" and spell.dice == HOSTILE.dice  # ruling spell-demonic


def _patient(table: Table, who: Creature, spell: Spell) -> Creature | None:
    if spell.heals == "CON":
        return next(iter(wounded_friends(table, who)), None)
    return next((one for one in side(table, Creature, who) if "WIL" in one.lost), None)


def moves(table: Table, who: Creature, target: Creature) -> Iterator[Move]:
    if not any(skill_points(table, who, art) for art in ARTS):
        return
    art = aids.usual_art(table, who)
    score = rolls.make_task(table, who, art).target
    for spell in _untried(table, who, art):
        whom = _patient(table, who, spell) if spell.heals else target
        if whom is None or (not spell.heals and _is_plainly_proof(table, whom, spell, art)):
            continue
        demon = _least_demon(table) if _needs_a_demon(spell, art) else ""
        yield Move(
            f"Cast {spell.name} on {whom.name}",
            Cast(spell.name, who.id, whom.id, using=demon),
            f"{spell.dice}D, once an adventure. {spell.text}",
            spell=spell.name,
            hostile=not spell.heals,
            cost=demon and f"by {demon}",
            harm=rolls.chance(spell.dice, score) * UNRESISTED if spell.harms else 0,
        )


def _least_demon(table: Table) -> str:
    return min(table.book[DemonRank], key=lambda rank: rank.bonus).demons[-1]


def _is_plainly_proof(table: Table, foe: Creature, spell: Spell, art: Art) -> bool:
    fear = ["fear"] * (spell.condition == ConditionId.FLEEING)
    known = is_well_known(table, foe, StatBlock, foe.stat_block)
    return known and immunity_of(table, foe, {"magic", art, *fear}) is not None


def cast_if_better(
    table: Table, who: Creature, target: Creature, blows: Callable[[], float]
) -> bool:
    """Cast the best spell, if on average it does more than an attack's damage."""
    # Having once preferred a blow, a caster thinks again only when a friend falls.
    fallen = sum(is_down(table, one) for one in table.company(Creature) if one.lost)
    decided = f"fights on with {fallen} down"
    if decided in who.uses:
        return False
    art = aids.usual_art(table, who)
    target_value = rolls.make_task(table, who, art).target
    best, damage, weighed = None, blows(), set[object]()
    for spell in _untried(table, who, art):
        if (sort := (spell.dice, spell.heals, spell.harms)) in weighed:
            continue
        weighed.add(sort)
        odds = rolls.chance(spell.dice, target_value)
        if odds * (1 if spell.harms else MOST_GAIN) > damage:
            whom, gain = _best_use(table, who, spell, target)
            if odds * gain > damage:
                best, damage = (spell, whom), odds * gain
    if best is None:
        use(table, who, decided, "fight")
        return False
    spell, whom = best
    chosen = effects.Casting(spell.name, spell, art, TIERS[spell.dice], who, [whom], spell.harms)
    casting.roll_spell(table, chosen, aids.Aids(art))
    return True


def _best_use(
    table: Table, who: Creature, spell: Spell, target: Creature
) -> tuple[Creature, float]:
    """Whom to cast a spell on, and the damage that it is worth if it is answered."""
    if spell.heals:
        hurt = (one for one in table.company(Creature) if spell.heals in one.lost)
        fallen = next((one for one in hurt if not current_score(table, one, spell.heals)), None)
        return fallen or who, MOST_GAIN if fallen and not fallen.is_dying else 0
    gain = 1
    if spell.condition:
        # The party strikes from the front, and a blow would wake a sleeper.
        ids = reversed(table.get(Fight, table.group).ids("foes"))
        foes = (table.get(Creature, id) for id in ids)
        free = (one for one in foes if not is_down(table, one) and not _is_hindered(table, one))
        other = next(free, None)
        if other is None:
            return target, 0
        target, gain = other, min(current_score(table, other, "CON"), MOST_GAIN)
    resistance = current_score(table, target, "INT") + current_score(table, target, "WIL")
    return target, gain * (1 - rolls.chance(3, resistance))


def _is_hindered(table: Table, foe: Creature) -> bool:
    return active_effects(table, foe).loses_turn or bool(foe.condition(ConditionId.CHARMED))
