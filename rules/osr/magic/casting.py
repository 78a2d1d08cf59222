"""/cast: who may cast what, and what it costs them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from rules.core.engine import Chapter, Option, Table, acting, times_used, use
from rules.core.engine.blind import held_if_blind
from rules.core.fight.targeting import ask_target
from rules.core.fight.turns import note_turn
from rules.core.model import Amend, Cast, Choice, Use
from rules.core.refusal import Refusal
from rules.core.text import Names, counted, fold, one_of
from rules.d20.moves import off_the_record
from rules.d20.reach import require_range
from rules.d20.spells import announce_spell
from rules.osr.magic.effects import SPELL_EFFECTS, Casting, save_against_charm_again
from rules.osr.magic.preparation import PREPARE, Prepare, prayers_left
from rules.osr.magic.targets import targets_of
from rules.osr.model import harm
from rules.osr.model.creature import LOWEST_SCORE, Creature, bonus_for, class_of, hd_of
from rules.osr.model.entries import ABILITIES, ABILITY_NAMES, Ability
from rules.osr.model.ids import ConditionId
from rules.osr.model.spells import Spell, with_reversals
from rules.osr.model.to_hit import reveal

CURSES = {"Attacks": ConditionId.CURSED_ARM, "Saves": ConditionId.CURSED_LUCK}
_SPEECHLESS = (ConditionId.GRAPPLED, ConditionId.SILENCED)
# What an Occultiste misses least comes first.
_SPARE_FIRST: tuple[Ability, ...] = ("cha", "str", "wis", "int", "dex", "con")


def _possible_spells(table: Table, caster: Creature) -> list[Spell]:
    """Every spell of a caster's kind of magic. The GM's creatures may cast anything."""
    magic = class_of(table, caster).magic
    if not magic and not caster.is_foe:
        raise Refusal(f"{caster.name} casts no spells. That takes a Ministre or an Occultiste.")
    return [spell for spell in table.book[Spell] if magic in (None, spell.magic)]


def _ready_spells(table: Table, caster: Creature) -> list[Spell]:
    if caster.is_foe:
        return _possible_spells(table, caster)
    if class_of(table, caster).magic == "divine":
        return with_reversals(table.book, prayers_left(caster))
    return [table.book[Spell][id] for id in caster.prepared]


def _find(table: Table, caster: Creature, typed: str) -> Spell:
    def names(spells: Iterable[Spell]) -> Names[Spell]:
        by_name = {name: spell for spell in spells for name in (spell.name, *spell.aliases)}
        return Names(by_name.items(), "spell")

    ready = _ready_spells(table, caster)
    if exact := names(ready).exactly(typed):
        return exact[0]
    every = names(_possible_spells(table, caster))
    # A few letters mean a spell that is ready, though they begin others too.
    among_ready = names(ready).matches(typed) and not every.exactly(typed)
    spell = (names(ready) if among_ready else every).find(typed)
    if spell in ready:
        return spell
    if spell.magic == "arcane":
        reason = f"{spell.name} isn't in {caster.name}'s repertoire."
    elif not caster.prepared:
        reason = "A Ministre's first spell comes at level 2."
    else:
        reason = f"{caster.name} has no prayer of {spell.name} left today."
    raise Refusal(f"{reason} /cast {PREPARE} chooses each day's spells.")


def _drainable(caster: Creature, spell: Spell) -> Iterator[Ability]:
    return (a for a in _SPARE_FIRST if caster.score(a) - spell.level >= LOWEST_SCORE)


def _loss(caster: Creature, spell: Spell, ability: Ability) -> int:
    return caster.bonus(ability) - bonus_for(caster.score(ability) - spell.level)


def spare_ability(caster: Creature, spell: Spell) -> Ability:
    """What a spell drains unless its caster chooses: one whose bonus can stand it, if any."""
    return min(_drainable(caster, spell), key=partial(_loss, caster, spell), default="cha")


def _daily_spells(table: Table, caster: Creature, spell: Spell) -> int:
    return class_of(table, caster).spell_slots(caster.level)[spell.level - 1]


def _can_pay(table: Table, caster: Creature, spell: Spell) -> bool:
    if spell.magic == "divine":
        return True
    if table.house_rule("slots") == "daily":
        used = times_used(table, caster, f"spells {spell.level}", "day")
        if used >= _daily_spells(table, caster, spell):
            return False
    return any(_drainable(caster, spell))


def castable(table: Table, caster: Creature) -> list[Spell]:
    """What someone can cast just now: a character's highest spells first, a foe's as listed."""
    if not caster.prepared or not can_speak(caster):
        return []
    if caster.is_foe:
        return [table.book[Spell][id] for id in prayers_left(caster)]
    able = (spell for spell in _ready_spells(table, caster) if _can_pay(table, caster, spell))
    return sorted(able, key=lambda spell: -spell.level)


def _drain(table: Table, caster: Creature, spell: Spell, typed: str) -> None:
    """Drain a spell's level from one ability, never to below 3 (OSR-DRAIN)."""
    able = list(_drainable(caster, spell))
    if not able:
        raise Refusal(f"{caster.name} is too drained to cast {spell.name}. Only rest will help.")
    loss = partial(_loss, caster, spell)
    ability = ABILITY_NAMES.find(typed) if typed else spare_ability(caster, spell)
    if ability not in able:
        raise Refusal(f"No ability may be drained below {LOWEST_SCORE}. Choose another in “using”.")
    others = (
        Choice(a, f"{ABILITIES[a]} {caster.score(a)}", "its bonus falls" if loss(a) else "")
        for a in able
        if a != ability
    )
    before = caster.score(ability)
    with harm.adjusting_hp(table, caster):
        caster.drained[ability] = caster.drained.get(ability, 0) + spell.level
        why = "drained, until rest restores it"
        table.changed(caster, ABILITIES[ability], before, caster.score(ability), why)
    if not (typed or table.amended or table.silent):
        with off_the_record(table):
            table.menu("Drain another ability instead", Amend(table.seq, "using"), "value", others)


def pay(table: Table, caster: Creature, spell: Spell, using: str = "") -> None:
    if caster.is_foe:  # the GM's creatures pay nothing, but the bot casts each of theirs once
        caster.cast += [spell.id] * (spell.id in prayers_left(caster))
        return
    use(table, caster, "prepare", "day")  # the morning's choice is made by casting from it
    if spell.magic == "divine":
        caster.cast.append(spell.reverses or spell.id)
        table.note(f"{counted(len(prayers_left(caster)), 'prayer')} left today.", "small")
        return
    if table.house_rule("slots") == "daily":
        allowed = _daily_spells(table, caster, spell)
        if not use(table, caster, f"spells {spell.level}", "day", allowed):
            raise Refusal(f"{caster.name} has cast all of today's level {spell.level} spells.")
    _drain(table, caster, spell, using)


def _offer_scroll(table: Table, caster: Creature, action: Cast) -> bool:
    """Reading one spends it, so ask. Returns whether they hold one of that spell."""
    held = ((table.book[Spell][item.scroll].name, item) for item in caster.pack if item.scroll)
    found = Names(held, "scroll").matches(action.spell)
    if found:
        name, scroll = found[0]
        table.audience = table.user.id
        table.headline(f"{caster.name} hasn't got {name} ready, but holds its scroll")
        table.button("Read the scroll", Use(scroll.label, caster.id, action.target), main=True)
    return bool(found)


def cast(table: Table, action: Cast) -> None:
    caster = acting(table, Creature, action.actor)
    if fold(action.spell) in (fold(PREPARE), "prepare", "pray"):
        table.audience = table.user.id
        table.run(Prepare(caster.id))
        return
    try:
        spell = _find(table, caster, action.spell)
    except Refusal:
        if _offer_scroll(table, caster, action):
            return
        raise
    if work_spell(table, caster, spell, replace(action, spell=spell.name, actor=caster.id)):
        pay(table, caster, spell, action.using)


def can_speak(caster: Creature) -> bool:
    return not any(map(caster.condition, _SPEECHLESS))


def work_spell(table: Table, caster: Creature, spell: Spell, action: Cast | Use) -> bool:
    """Cast from memory or a scroll, unpaid. Returns False if it had to ask for a target."""
    harm.require_able(table, caster)
    for trait in _SPEECHLESS:
        if caster.condition(trait):
            raise Refusal(f"{caster.name} can't cast while {trait}.")
    status = spell.status
    if status in CURSES.values() and action.using:
        status = CURSES[one_of(action.using, CURSES, "curse")]
    one_foe = spell.aim == "foes" and (spell.most == 1 or spell.working == "missile")
    if one_foe and not action.target and (foes := list(harm.enemies(table, caster)))[1:]:
        ask_target(table, spell.name, action, foes)
        return False
    targets = targets_of(table, caster, spell, action.target)
    require_range(table, caster, targets, spell.range, spell.name)

    announce_spell(table, caster, spell.name, targets)
    table.note(spell.text, "small")
    note_turn(table, caster)
    take_effect(table, caster, spell, targets, status)
    if not targets and spell.aim == "foes":
        table.note("No foe is on the tracker, so the GM says what comes of it.")
    return True


def take_effect(
    table: Table, caster: Creature, spell: Spell, targets: list[Creature], status: str
) -> None:
    reveal(table, caster)
    level = max(hd_of(table, caster), 1)
    SPELL_EFFECTS[spell.working](table, Casting(spell, caster, level, targets, status))


def offer_spells(table: Table, caster: Creature) -> None:
    if caster.prepared:
        choices = {s.name: Choice(s.name, s.name, s.text) for s in _ready_spells(table, caster)}
        table.menu("Cast", Cast("", caster.id), "spell", choices.values())


def suggest_spells(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    caster = acting(table, Creature, filled.get("as", ""))
    yield from dict.fromkeys(spell.name for spell in _ready_spells(table, caster))
    if caster.prepared:
        yield PREPARE


def suggest_using(table: Table, filled: Mapping[str, str]) -> Iterable[str | tuple[str, str]]:
    caster = acting(table, Creature, filled.get("as", ""))
    if class_of(table, caster).magic == "arcane":
        return [
            (f"{name}: drain it, from {caster.score(id)}", name) for id, name in ABILITIES.items()
        ]
    return CURSES if fold(filled.get("spell", "")) == "curse" else ()


CHAPTER = Chapter(
    entries=[Spell],
    handlers={Cast: held_if_blind(cast)},
    reads={Cast: "spell target using actor secret"},
    endings={ConditionId.CHARMED: save_against_charm_again},
    house_rules=[
        Option(
            "slots",
            "What limits an Occultiste's casting",
            {
                "drain": "Ability drain alone. The class table sizes the repertoire.",
                "daily": "Drain, and the class table is also the most spells a day.",
            },
        )
    ],
    suggestions={"spell": suggest_spells, "spell_using": suggest_using},
)
