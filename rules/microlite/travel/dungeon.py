"""Dungeons, as the shared rules for sites play them (ML-DUNGEON)."""

from functools import partial

from rules.core.engine import Table, after, impose
from rules.core.engine.dungeon import Dungeon, Feat
from rules.core.model import Book, Cast, Condition, Modifier, Term, total
from rules.core.model.sites import Band, Reaction, Site, Trap
from rules.d20 import dungeon
from rules.microlite.equipment import delving, treasure
from rules.microlite.magic.casting import knows
from rules.microlite.magic.paying import can_pay
from rules.microlite.model import harm
from rules.microlite.model.creature import Creature, is_down, is_immune, party_level, stat_block_of
from rules.microlite.model.entries import Skill, Spell, Task
from rules.microlite.model.ids import SpellId, TaskId
from rules.microlite.model.rolls import beats, saves, skill_terms, standard_dc, tool_terms
from rules.microlite.model.stat_blocks import StatBlock

# Besides these, anyone may search or listen with Perception.
TASKS: dict[Feat, TaskId] = {
    "search": TaskId.FIND_A_TRAP,
    "spot": TaskId.FIND_A_TRAP,
    "force": TaskId.FORCE_A_DOOR,
    "break": TaskId.FORCE_A_DOOR,
    "pick": TaskId.PICK_A_LOCK,
    "disarm": TaskId.DISARM_A_TRAP,
    "flee": TaskId.DODGE,
}
NAMES: dict[Feat, str] = {
    "search": "Search",
    "spot": "Watch",
    "listen": "Listen",
    "flee": "Lead the escape",
}
SAVES = {"blow": "reflex", "poison": "fortitude", "curse": "will"}
LOCKED = -5


def band(table: Table, site: Site) -> Band:
    """Foes worth 1d4 times the site's level. One band in ten may be from a level deeper."""

    def among(book: Book) -> dict[str, int]:
        wicked = (foe for foe in book[StatBlock] if not foe.unique and {*foe.tags} - {"humanoid"})
        return {foe.name: foe.el or foe.hd for foe in wicked}

    foes, level = among(table.book) or among(table.base_book), site.level
    deepest = max(level + (table.dice.die(10) == 10), min(foes.values()))
    fitting = {name: own for name, own in foes.items() if own <= deepest}
    floor = min(level, max(fitting.values())) / 2
    name = table.dice.pick([name for name, own in fitting.items() if own >= floor])
    return Band(name, max(table.dice.die(4) * level // foes[name], 1))


def _terms(table: Table, who: Creature, feat: Feat) -> list[Term] | None:
    ways = []
    if feat in ("search", "spot", "listen"):
        ways.append(skill_terms(table, who, table.book[Skill]["perception"], "INT"))
    if feat in TASKS and (task := table.book[Task][TASKS[feat]]).only in ("", who.class_id):
        terms = skill_terms(table, who, table.book[Skill][task.rolls], task.attribute)
        ways.append(terms + tool_terms(table, who, task) + [("locked", LOCKED)] * (feat == "break"))
    return max(ways, key=total, default=None)


def knack(table: Table, who: Creature, feat: Feat) -> float | None:
    terms = _terms(table, who, feat)
    return None if terms is None else total(terms) - total(standard_dc(who))


def attempt(table: Table, who: Creature, feat: Feat) -> bool:
    name = NAMES.get(feat) or table.book[Task][TASKS[feat]].name
    return beats(table, who, name, _terms(table, who, feat) or [], standard_dc(who))


def spring(table: Table, who: Creature, trap: Trap, level: int) -> bool:
    if is_immune(table, who, "surprise"):
        table.note(f"{who.name} senses it coming, and is clear in time.")
        return False
    if is_immune(table, who, trap.harm):
        table.note(f"{who.name} is immune to {trap.harm}.")
        return False
    if saves(table, who, SAVES[trap.harm], 10 + level, (trap.harm,)):
        return False
    if trap.harm == "curse":
        curse = Condition(name="Cursed", trait=SpellId.BESTOW_CURSE, until=after(table, days=1))
        curse.effects = [Modifier(to="save", value=-2)]
        impose(table, who, curse)
        table.note("The curse is −2 on every save, until it ends or Remove Curse lifts it.")
    else:
        damage = dungeon.trap_damage(table, who, trap, level)
        harm.hurt(table, who, [("", damage)], trap.name.lower())
    return True


def alert(table: Table, narrowly: bool) -> bool:
    awake = [who for who in table.company(Creature) if not is_down(table, who)]
    lookout = max(awake, key=lambda who: knack(table, who, "listen") or 0, default=None)
    return lookout is not None and attempt(table, lookout, "listen")


def reaction(table: Table, foe: Creature) -> Reaction:
    undead = foe.stat_block and "undead" in stat_block_of(table, foe).tags
    return "hostile" if undead else dungeon.REACTIONS[delving.reaction(table)]


def light(table: Table, who: Creature) -> tuple[str, int] | None:
    struck = delving.strike_light(table, who)
    return (struck.name, struck.minutes) if struck else None


def light_spell(table: Table, who: Creature) -> Cast | None:
    light = table.book[Spell][SpellId.LIGHT]
    able = knows(table, who, light) and can_pay(table, who, light)
    return Cast(light.id, who.id) if able else None


def loot(table: Table, rolls: int, level: int) -> None:
    dungeon.loot(table, "; ".join(treasure.hoard(table, level) for _ in range(rolls)))


DUNGEON = Dungeon(
    kinds=dungeon.KINDS,
    level=party_level,
    stock=partial(dungeon.stock, band),
    wanderers=band,
    knack=knack,
    attempt=attempt,
    spring=spring,
    alert=alert,
    reaction=reaction,
    light=light,
    light_spell=light_spell,
    loot=loot,
)
