"""What spells do, once paid for. Most follow their entry; the odd ones have a function each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from rules.core.engine import Formula, Option, Table, after, formula, impose, lift, throw
from rules.core.fight.targeting import enemies_standing
from rules.core.inventory import pack
from rules.core.model import Condition, Modifier, Term
from rules.core.refusal import Refusal
from rules.core.text import counted
from rules.core.text.words import roll_call
from rules.d20.conditions import lift_any
from rules.microlite.magic import wall_of_fire
from rules.microlite.model.creature import (
    Creature,
    SpellState,
    bonus,
    is_down,
    is_from_foe,
    is_immune,
    max_hp,
    stat_block_of,
    tags_of,
    why_helpless,
)
from rules.microlite.model.entries import ATTRIBUTES, Spell, SpellEffect, effects_text
from rules.microlite.model.harm import Damage, heal, hurt, restore
from rules.microlite.model.ids import SpellId
from rules.microlite.model.items import Item
from rules.microlite.model.rolls import beats, saves
from rules.microlite.model.to_hit import Blow, Outcome, aimed_at, roll_to_hit

SLEEP_HIT_DICE = 4

CURES = Option(
    "cures",
    "What the Cure spells heal",
    {
        "printed": "All five heal 1d6 + caster level, as printed, so the cheapest is the best.",
        "scaled": "1d6 a spell level + caster level; Cure Minor heals 1.",
    },
)


def casting_bonus(table: Table, caster: Creature) -> int:
    return bonus(caster, "INT") + (stat_block_of(table, caster).int_bonus if caster.is_foe else 0)


@dataclass
class Casting:
    """One casting of a spell, and the steps that its effect is made of."""

    table: Table
    caster: Creature
    spell: Spell
    level: int
    option: str
    targets: list[Creature]

    @property
    def dc(self) -> int:
        return 10 + self.spell.level + casting_bonus(self.table, self.caster)  # ML-SPELLDC

    def roll(self, dice: Formula, *terms: Term, highest: bool = False) -> int:
        return throw(self.table, self.spell.name, dice, terms, highest=highest, by=self.caster)

    def affects(self, target: Creature) -> bool:
        wrong_kind = any(kind not in tags_of(self.table, target) for kind in self.spell.only)
        if wrong_kind or is_immune(self.table, target, self.spell.danger):
            self.table.note(f"{self.spell.name} has no hold on {target.name}.")
            return False
        return True

    def reaches(self, target: Creature) -> Outcome:
        """Roll to hit with a ray or a touch (ML-RAY). Any other spell simply arrives."""
        if not self.spell.attack:
            return "hit"
        if self.spell.attack == "ray":
            edge, tags = ("INT", casting_bonus(self.table, self.caster)), {"missile", "magic"}
        else:
            edge, tags = ("STR", bonus(self.caster, "STR")), {"melee", "magic"}
        return self.roll_attack(target, edge, tags)

    def roll_attack(self, target: Creature, edge: Term, tags: set[str]) -> Outcome:
        blow = Blow(self.spell.name, [("level", self.caster.level), edge], tags)
        blow = aimed_at(self.table, self.caster, target, blow)
        outcome = roll_to_hit(self.table, self.caster, target, blow)
        if not outcome:
            self.table.note(f"{self.spell.name} misses {target.name}.")
        return outcome

    def resisted(self, target: Creature, extra: Sequence[Term] = ()) -> bool:
        if not self.spell.save or (
            self.spell.save == "reflex" and why_helpless(self.table, target)
        ):
            return False
        tags, hidden = (self.spell.danger, *tags_of(self.table, self.caster)), self.caster.is_foe
        saved = saves(
            self.table, target, self.spell.save, self.dc, tags, hidden=hidden, extra=extra
        )
        if saved and not self.spell.half:
            self.table.note(f"{target.name} resists.")
        return saved

    def harm(self, target: Creature, *parts: Damage, note: str = "") -> None:
        hurt(self.table, target, parts, self.spell.name + note)

    def leave_on(
        self, target: Creature, effects: Sequence[Modifier] = (), value: int = 0
    ) -> Condition:
        """Leave the spell on someone for as long as it lasts."""
        spell, table = self.spell, self.table
        condition = Condition(name=spell.name, trait=spell.state or spell.id, value=value)
        condition.source, condition.effects = self.caster.id, list(effects or spell.effects)
        length = spell.lasts * (self.level if spell.per_level else 1)
        if length and spell.unit == "round":
            condition.rounds, condition.turn_of = length, self.caster.id
        elif length:
            condition.until = after(table, minutes=length * (60 if spell.unit == "hour" else 1))
        impose(table, target, condition)
        borne = {borne.name for borne in target.conditions}
        target.lasting = {name: cast for name, cast in target.lasting.items() if name in borne}
        target.lasting[spell.name] = SpellState(level=self.level, dc=self.dc, option=self.option)
        if effects and spell.aim != "allies":
            table.note(effects_text(effects), "small")
        return condition

    def affected_targets(self) -> Iterator[Creature]:
        for target in self.targets:
            if self.affects(target) and self.reaches(target) and not self.resisted(target):
                yield target

    def missile_targets(self, count: int) -> Iterator[Creature]:
        """The target of each missile in turn, passing over any that an earlier one felled."""
        for number, target in enumerate(islice(cycle(self.targets), count)):
            up = (t for t in (target, *self.targets) if not is_down(self.table, t))
            if chosen := next(up, None if number else target):
                yield chosen


def _damage(c: Casting, highest: bool = False) -> int:
    dice = formula(c.spell.damage)
    if c.spell.dice_a_level:
        dice = dice._replace(dice=min(c.level, c.spell.dice_a_level))
    return c.roll(dice, ("level", min(c.level, c.spell.plus_a_level)), highest=highest)


def _from_entry(c: Casting) -> None:
    spell = c.spell
    if spell.effects:
        c.table.note(effects_text(spell.effects))
    if not spell.damage:
        for target in c.affected_targets():
            c.leave_on(target)
        return
    blast = 0 if spell.attack else _damage(c)  # one roll serves everyone caught in it
    for target in c.targets:
        if c.affects(target) and (outcome := c.reaches(target)):
            amount = _damage(c, outcome == "critical") if spell.attack else blast
            if not c.resisted(target):
                c.harm(target, (spell.element, amount))
                if spell.lasts:
                    c.leave_on(target)
            elif spell.half:
                c.harm(target, (spell.element, amount // 2), note=" (saved for half)")


def missiles(spell: Spell, level: int) -> int:
    if spell.works == "rays":
        return 1 + (level >= 7) + (level >= 11)
    return min((level + 1) // 2, 5) if spell.works == "darts" else 1


def _darts(c: Casting) -> None:
    for target in c.missile_targets(missiles(c.spell, c.level)):
        if target.condition(SpellId.SHIELD):
            c.table.note(f"{target.name}'s Shield stops the dart.")
        else:
            c.harm(target, (c.spell.element, _damage(c)))


def _rays(c: Casting) -> None:
    for target in c.missile_targets(missiles(c.spell, c.level)):
        if outcome := c.reaches(target):
            c.harm(target, (c.spell.element, _damage(c, outcome == "critical")))


def _hail(c: Casting) -> None:
    blows, cold = c.roll(Formula(3, 6)), c.roll(Formula(2, 6))
    for target in c.targets:
        c.harm(target, ("", blows), ("cold", cold))


def _wall(c: Casting) -> None:
    standing = c.leave_on(c.caster, value=c.level)
    for target in c.targets:
        wall_of_fire.place(c.table, c.caster, standing, target, c.option)
    c.table.note(
        "While it stands, cast it again for nothing to say who is near, far, crossing or clear.",
        "small",
    )


def _charm(c: Casting) -> None:
    threatened = [("under attack", 5)] if c.table.fight else []
    for target in c.targets:
        if c.affects(target) and not c.resisted(target, threatened):
            c.leave_on(target)


def _sleep(c: Casting) -> None:
    left = SLEEP_HIT_DICE
    awake = [t for t in c.targets if not why_helpless(c.table, t) and c.affects(t)]
    awake.sort(key=lambda target: target.level)
    for place, target in enumerate(awake):
        left -= target.level
        if left < 0:
            spared = roll_call(one.name for one in awake[place:])
            c.table.note(f"The spell is spent before it reaches {spared}.")
            c.targets = awake[:place] or c.targets  # those whom the headline names
            return
        if not c.resisted(target):
            c.leave_on(target)


def _enfeeble(c: Casting) -> None:
    for target in c.affected_targets():
        lost = c.roll(Formula(1, 6), ("level", min(c.level // 2, 5)))
        c.leave_on(target, [Modifier(to="STR", value=-lost)])


def _curse(c: Casting) -> None:
    if c.option in ATTRIBUTES:
        effects = [Modifier(to=c.option, value=-6)]
    else:
        rolls = ("attack", "save", "skill") if c.option == "rolls" else ()
        effects = [Modifier(to=to, value=-4) for to in rolls]
    for target in c.affected_targets():
        c.leave_on(target, effects)


def _grant_points(c: Casting, points: int, noun: str) -> None:
    for target in c.targets:
        c.leave_on(target, value=points)
    c.table.note(f"{points} {noun}.")


def _favour(c: Casting) -> None:
    plus = max(c.level // 3, 1)
    c.leave_on(
        c.caster, [Modifier(to=to, value=plus, when=("weapon",)) for to in ("attack", "damage")]
    )


def _prayer(c: Casting) -> None:
    _from_entry(c)
    opposite = [Modifier(to=effect.to, value=-effect.value) for effect in c.spell.effects]
    for foe in enemies_standing(c.table, c.caster):
        c.leave_on(foe, opposite)


def spiritual_weapon_strikes(c: Casting, target: Creature) -> None:
    if outcome := c.roll_attack(target, ("INT", casting_bonus(c.table, c.caster)), {"magic"}):
        plus = ("level", min(c.level // 3, 5))
        c.harm(target, ("force", c.roll(Formula(1, 8), plus, highest=outcome == "critical")))


def _spiritual_weapon(c: Casting) -> None:
    weapon = c.leave_on(c.caster)
    for target in c.targets:
        c.caster.lasting[weapon.name].option = target.id
        spiritual_weapon_strikes(c, target)


def _dispel(c: Casting) -> None:
    terms = [("level", min(c.level, 10))]
    for target in c.targets:
        # Only Remove Curse lifts a curse.
        spells = [s for s in target.conditions if s.source and s.trait != SpellId.BESTOW_CURSE]
        if not spells:
            c.table.note(f"No spell on {target.name} gives way.")
        for spell in spells:
            level = target.lasting.get(spell.name, SpellState()).level
            hidden = is_from_foe(c.table, spell)
            dc = [("base", 11), ("its caster's level", level)]
            if beats(c.table, c.caster, f"dispelling {spell.name}", terms, dc, hidden=hidden):
                lift(c.table, target, spell)


def _cure(c: Casting) -> None:
    dice = 1 if c.table.house_rule(CURES.id) == "printed" else c.spell.level
    for target in c.targets:
        if not target.wounds and not target.is_foe:
            raise Refusal(f"{target.name} has no wounds, and no Cure lifts fatigue. Name a target.")
        amount = c.roll(Formula(dice, 6), ("level", c.level)) if dice else 1
        heal(c.table, target, amount, c.spell.name)
        if target.fatigue and not target.wounds and not target.is_foe:
            c.table.note("What is still missing is fatigue, which no Cure touches.", "small")


def _remove(c: Casting) -> None:
    for target in c.targets:
        found = lift_any(c.table, target, *c.spell.removes)
        if "disease" in c.spell.removes and target.diseases:
            target.diseases = []
            c.table.note(f"{target.name} is rid of disease.", story=True)
        elif not found:
            c.table.note(f"{target.name} had nothing for it to remove.")


def _drained_targets(c: Casting) -> list[Creature]:
    if found := [target for target in c.targets if target.drained]:
        return found
    raise Refusal(f"{c.spell.name} mends damaged attributes. Name a target who has one.")


def _restore_some(c: Casting) -> None:
    for target in _drained_targets(c):
        worst = max(target.drained, key=lambda attribute: target.drained[attribute])
        restore(c.table, target, worst, c.roll(Formula(1, 4)), c.spell.name)


def _restore_all(c: Casting) -> None:
    for target in _drained_targets(c):
        for attribute, lost in list(target.drained.items()):
            restore(c.table, target, attribute, lost, c.spell.name)


def _raise_dead(c: Casting) -> None:
    """Bring heroes back to life, with 1 HP a level and no XP (ML-RAISE)."""
    for hero in c.targets:
        hero.standing, hero.died, hero.xp, hero.fatigue = "active", 0, 0, 0
        for attribute in (attribute for attribute in ATTRIBUTES if not hero.natural(attribute)):
            restore(c.table, hero, attribute, 1, c.spell.name)
        hero.wounds = max_hp(c.table, hero) - hero.level
        c.table.note(f"{hero.name} lives, with {hero.level} HP and no XP.", "bold")
        c.table.ping(hero)


def _omen(c: Casting) -> None:
    chance, roll = min(70 + c.level, 90), c.table.dice.die(100)
    c.table.note(f"The GM answers, truly {chance}% of the time.")
    with c.table.privately():
        c.table.note(f"d100 {roll}: {'a true answer' if roll <= chance else 'no true answer'}.")


def _holy_water(c: Casting) -> None:
    pack.add(c.caster.pack, Item(id="holy_water"))
    c.table.note(f"{c.caster.name} has a flask of Holy Water.")


SPELL_EFFECTS: dict[SpellEffect, Callable[[Casting], None]] = {
    "": _from_entry,
    "animate": lambda c: c.table.note(
        f"Up to {2 * c.level} Hit Dice rise. The GM adds them with /gm fight add."
    ),
    "charm": _charm,
    "cure": _cure,
    "curse": _curse,
    "darts": _darts,
    "dispel": _dispel,
    "energy": lambda c: _grant_points(c, min(12 * c.level, 120), f"points against {c.option}"),
    "enfeeble": _enfeeble,
    "favour": _favour,
    "hail": _hail,
    "images": lambda c: _grant_points(
        c, min(c.roll(Formula(1, 4), ("level", c.level // 3)), 8), "images"
    ),
    "omen": _omen,
    "power": lambda c: _grant_points(c, c.level, "temporary HP, and +6 STR"),
    "prayer": _prayer,
    "questions": lambda c: c.table.note(f"It answers {counted(c.level // 2, 'question')}."),
    "raise_dead": _raise_dead,
    "rays": _rays,
    "remove": _remove,
    "restore_all": _restore_all,
    "restore_some": _restore_some,
    "sleep": _sleep,
    "spirit": _spiritual_weapon,
    "stone": lambda c: _grant_points(c, min(10 * c.level, 150), "points, 10 to a blow"),
    "wall": _wall,
    "water": _holy_water,
}
