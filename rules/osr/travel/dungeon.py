"""Dungeons, as the shared rules for sites play them (OSR-DUNGEON)."""

from contextlib import nullcontext
from functools import partial

from rules.core.engine import Table, after, impose, offers
from rules.core.engine.dungeon import Dungeon, Feat
from rules.core.model import MINUTES_A_DAY, total
from rules.core.model.sites import Band, Reaction, Site, Trap
from rules.d20 import dungeon
from rules.d20.conditions import book_condition
from rules.osr.equipment import dungeon_gear, hoards, treasure
from rules.osr.model import harm
from rules.osr.model.creature import Creature, feature_rank
from rules.osr.model.entries import TURN, Save, Skill
from rules.osr.model.ids import ConditionId
from rules.osr.model.rolls import roll_save, roll_under
from rules.osr.model.skills import roll_skill, skill_terms
from rules.osr.monsters import morale
from rules.osr.monsters.wandering import roll_band

SKILLS: dict[Feat, str] = {
    "search": "search",
    "spot": "search",
    "listen": "perception",
    "pick": "lockpicking",
    "disarm": "traps",
}
SHINING = ("Light", "Continual Light")  # spells, as they stay on their caster
SPELL = "light"  # what either is called while it lights the way
TORCHBEARER = "torchbearer"
SAVES: dict[str, Save] = {"blow": "reflex", "poison": "fortitude", "curse": "will"}


def band(table: Table, site: Site) -> Band:
    foe, count = roll_band(table, site.level, site.style)
    return Band(foe.name, count)


def knack(table: Table, who: Creature, feat: Feat) -> float | None:
    if feat not in SKILLS:
        return who.bonus("dex" if feat == "flee" else "str")
    steps = total(skill_terms(table, who, table.book[Skill][SKILLS[feat]]))
    return steps if steps > 0 else None


def attempt(table: Table, who: Creature, feat: Feat) -> bool:
    if feat == "flee":
        because = [("base", 3), *who.term("dex")]
        return roll_under(table, f"{who.name}, leading the escape", 6, total(because), because)
    if feat not in SKILLS:
        return dungeon_gear.force_door(table, who, locked=feat == "break")
    skill = table.book[Skill][SKILLS[feat]]
    with table.privately() if skill.secret_roll else nullcontext():
        return roll_skill(table, who, skill)


def spring(table: Table, who: Creature, trap: Trap, level: int) -> bool:
    danger = "traps" if trap.harm == "blow" else trap.harm
    if roll_save(table, who, SAVES[trap.harm], danger).passed:
        return False
    if trap.harm == "curse":
        until = after(table, days=1)
        impose(table, who, book_condition(table, ConditionId.CURSED_LUCK, until=until))
    else:
        harm.hurt(table, who, dungeon.trap_damage(table, who, trap, level), trap.name.lower())
    return True


def alert(table: Table, narrowly: bool) -> bool:
    """Alertness takes 1 from the chance. Awareness is rolled as the fight begins."""
    awake = (who for who in table.company(Creature) if not harm.is_down(table, who))
    lookout = next((who for who in awake if feature_rank(table, who, "alertness")), None)
    if lookout and narrowly:
        table.note(f"{lookout.name} is too alert to be caught, and gives the alarm.")
    return bool(lookout and narrowly)


def reaction(table: Table, foe: Creature) -> Reaction:
    return "hostile" if "undead" in foe.tags else dungeon.REACTIONS[morale.party_reaction(table)]


def light(table: Table, who: Creature) -> tuple[str, int] | None:
    for lit in who.conditions:
        if lit.trait == ConditionId.LIT or lit.name in SHINING:
            if lit.rounds is not None:
                return SPELL, lit.rounds // table.game.rounds_a_minute
            return SPELL, lit.until - table.calendar.now if lit.until else MINUTES_A_DAY
    gear = dungeon_gear.light_carried(table, who)
    return (gear.name, TURN * dungeon_gear.burn_light(table, who, gear)) if gear else None


def loot(table: Table, rolls: int, level: int) -> None:
    dungeon.loot(table, ", ".join(hoards.roll_hoard(table, level) for _ in range(rolls)))


def bearer(table: Table, who: Creature, light: str) -> Creature:
    """A torchbearer takes any flame, but a spell stays on its caster."""
    hired = (one for one in table.company(Creature) if one.stat_block == TORCHBEARER)
    able = (one for one in hired if not harm.is_down(table, one))
    return who if light == SPELL else next(able, who)


def homecoming(table: Table) -> None:
    for offer in offers.waiting_here(table, treasure.TOPIC):
        offers.show_offer(table, offer)


DUNGEON = Dungeon(
    kinds=dungeon.KINDS,
    level=lambda table: max((hero.level for hero in table.party(Creature)), default=1),
    stock=partial(dungeon.stock, band),
    wanderers=band,
    knack=knack,
    attempt=attempt,
    spring=spring,
    alert=alert,
    reaction=reaction,
    light=light,
    loot=loot,
    bearer=bearer,
    homecoming=homecoming,
    turn_minutes=TURN,
)
