"""Play with no GM, as the game's hooks and chapters."""

from rules.d20.solo import chapter, company
from rules.d20.solo.hooks import Hooks
from rules.microlite.characters.experience import REMAINDERS
from rules.microlite.equipment.trading import SALES
from rules.microlite.model import harm
from rules.microlite.model.creature import hp, max_hp
from rules.microlite.model.entries import SILVER, Spell
from rules.microlite.model.items import Chest, full_name
from rules.microlite.solo import heroes, loot
from rules.microlite.solo.entries import DescentEpisode, DescentPlot

HOOKS = Hooks(
    episodes=DescentEpisode,
    plots=DescentPlot,
    town="Candlewick",
    pitch="Quick heroics: five depths of dungeon, and a Diabolic Prince.",
    prologue=(
        "The gods have fled. Candlewick is the last town on its road, and its cathedral has begun "
        "to go down farther than it was built."
    ),
    primer="Finds are equipped as you go, and levels are taken in town.",
    house_rules={REMAINDERS.id: "carried", SALES.id: "open"},
    ruling=company.ruling,
    callings={
        "barbarian": "hits hardest, and is never surprised",
        "paladin": "armour, a hammer and healing",
        "sorceress": "spells, paid for in her own blood",
        "amazon": "kills from the far end of the room",
    },
    parts=[("barbarian",), ("paladin",), ("sorceress",), ("assassin", "amazon")],
    women=("sorceress", "amazon"),
    recruit=heroes.recruit,
    level=lambda hero: hero.level,
    can_rise=lambda table, hero: hero.xp >= hero.xp_needed,
    rise=heroes.rise,
    spells=lambda table, hero: [table.book[Spell][id].name for id in hero.spells],
    a_level=heroes.a_level,
    gain_xp=heroes.gain_xp,
    reward=heroes.reward,
    hp=lambda table, hero: (hp(table, hero), max_hp(table, hero)),
    set_hp=heroes.set_hp,
    tend=heroes.tend,
    drink=heroes.drink,
    ailments=heroes.ailments,
    cure=heroes.cure,
    unequip=heroes.unequip,
    kill=lambda table, hero, why: harm.die(table, harm.Die(hero.id, cause=why)),
    attempt=heroes.attempt,
    scouting="survival",
    weight=heroes.weight,
    toughen=heroes.toughen,
    toughness=(6.5, 3, 3, 3, 1.5),
    chest=Chest,
    unit=lambda level: level * SILVER,
    loot=loot.loot,
    loot_hint="loot",
    potion=loot.potion,
    provision=loot.provision,
    hand_out=loot.hand_out,
    item_name=full_name,
    resale=loot.resale,
    wares=loot.wares,
)
SOLO = chapter.solo(HOOKS, quests=4)
CHAPTERS = chapter.chapters(HOOKS)
