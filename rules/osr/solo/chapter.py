"""Play with no GM, as the game's hooks and chapters."""

from rules.d20.solo import chapter
from rules.d20.solo.hooks import Hooks
from rules.osr.characters import awards
from rules.osr.model import harm
from rules.osr.model.creature import Chest
from rules.osr.solo import characters, loot
from rules.osr.solo.entries import ClimbEpisode, ClimbPlot

HOOKS = Hooks(
    episodes=ClimbEpisode,
    plots=ClimbPlot,
    town="Saint-Gall",
    pitch="A deadlier dungeon, where treasure brought home is experience.",
    prologue=(
        "Saint-Gall, May 1600. The wars are over, and have left you a trade that nobody wants. "
        "The hill behind the town is hollow, and people come out of it rich, or not at all."
    ),
    primer="Each gp of treasure is 1 XP, once you bring it home.",
    house_rules={},
    ruling=loot.ruling,
    callings={
        "guerrier": "a soldier, in all the steel that money buys",
        "ministre": "a priest, who turns the dead and learns to heal",
        "vagabond": "locks, traps and a knife from behind",
        "occultiste": "frail, with spells that eat their caster",
    },
    parts=[("guerrier",), ("ministre",), ("paladin", "forestier"), ("vagabond", "occultiste")],
    recruit=characters.recruit,
    level=lambda one: one.level,
    can_rise=characters.can_rise,
    rise=characters.rise,
    spells=characters.spells,
    a_level=loot.stride,
    gain_xp=awards.gain_xp,
    reward=loot.bring_home,
    hp=lambda table, one: (one.hp, one.max_hp),
    set_hp=characters.set_hp,
    tend=characters.tend,
    drink=characters.drink,
    ailments=characters.ailments,
    cure=characters.cure,
    unequip=characters.unequip,
    kill=lambda table, one, why: harm.settle_fate(table, harm.Fate(one.id, True, why)),
    attempt=characters.attempt,
    scouting="wis",
    danger=-2,
    weight=characters.weight,
    toughen=characters.toughen,
    toughness=(5.2, 1.8, 1.5, 1.2, 1.2, 7),
    chest=Chest,
    unit=loot.unit,
    loot=loot.loot,
    loot_hint="treasure",
    potion=loot.potion,
    provision=loot.provision,
    hand_out=loot.hand_out,
    item_name=loot.item_name,
    resale=loot.resale,
    wares=loot.wares,
)
SOLO = chapter.solo(HOOKS, quests=5)
CHAPTERS = chapter.chapters(HOOKS)
