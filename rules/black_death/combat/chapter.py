"""Fighting."""

from rules.black_death import harm
from rules.black_death.combat import (
    attack,
    choosing,
    death,
    defence,
    luck,
    moves,
    rounds,
    tactics,
    tricks,
)
from rules.black_death.monsters.muster import muster
from rules.core.game import Chapter, Combat
from rules.core.verbs import Attack

COMBAT = Combat(
    muster=muster,
    initiative=rounds.initiative,
    rolls_initiative=lambda table: True,
    is_down=harm.is_down,
    wounds=harm.in_words,
    start_turn=rounds.start_turn,
    act=tactics.act,
    tactics=tactics.TACTICS,
)
CHAPTERS = (
    Chapter(
        entries=[tricks.Trick],
        handlers={
            Attack: attack.attack,
            attack.Retarget: attack.retarget,
            attack.AllowAttack: attack.allow_attack,
            attack.StrayBullet: attack.stray_bullet,
            tricks.FollowThrough: tricks.follow_through,
            tricks.Swept: tricks.swept,
        },
        suggestions={
            "weapon": choosing.suggest_weapons,
            "move": moves.suggest_moves,
            "attack_using": choosing.suggest_using,
        },
        house_rules=[defence.MELEE, defence.ARMOR],
    ),
    # Held wounds are settled before anything else reads the end of a fight.
    luck.CHAPTER,
    death.CHAPTER,
    rounds.CHAPTER,
)
