"""The spell that a caster learns with each level, where no GM hands out scrolls (ML-SOLO)."""

from rules.core.engine import Table
from rules.microlite.model.creature import Creature, class_of
from rules.microlite.model.entries import Spell

# What a dungeon calls for, most useful first.
FAVOURITES = (
    "fireball", "scorching_ray", "mirror_image", "lightning_bolt", "web", "shield",
    "cure_serious", "cure_medium", "spiritual_weapon", "prayer", "magic_weapon",
)  # fmt: skip


def open_to(table: Table, hero: Creature, level: int) -> list[Spell]:
    """The spells that a hero could learn and cast at a level, the suggested one first."""
    rules = class_of(table, hero)
    spells = [
        spell
        for spell in table.book[Spell]
        if rules.magic in spell.lists
        and spell.least_caster <= level
        and spell.known_as == spell.id
        and spell.id not in (*hero.spells, *rules.at_will)
    ]
    rank = {id: at for at, id in enumerate(FAVOURITES)}
    return sorted(spells, key=lambda spell: (rank.get(spell.id, len(rank)), -spell.level))
