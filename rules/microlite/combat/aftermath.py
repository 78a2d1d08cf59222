"""The end of a fight: who was defeated, and the XP for them."""

from rules.core.engine import Chapter, Moment, Table, offers
from rules.core.fight.defeated import defeated
from rules.core.fight.moves import state_of
from rules.core.fight.turns import current
from rules.core.model import Action, Document, PersonaId, Who
from rules.core.model.actions import Loot
from rules.core.text import counted, listed
from rules.d20.hit_points import ask_again_about_deaths
from rules.d20.reach import is_routed
from rules.microlite.characters.experience import offer_xp
from rules.microlite.equipment import treasure
from rules.microlite.model.creature import Creature, encounter_level, is_down, why_helpless
from rules.microlite.model.harm import health_text, loses_turn

SPOILS = "spoils"


class Encounter(Document, kw_only=True):
    kind = "encounter"
    starters: int = 0  # the heroes who began the fight, and so divide its XP
    began: list[PersonaId] = []  # who they were


class RollSpoils(Action, frozen=True):
    who = Who.NOBODY
    levels: int
    highest: int


def roll_spoils(table: Table, action: RollSpoils) -> None:
    table.run(Loot(treasure.spoils(table, action.levels, action.highest)))


def _begin(table: Table) -> None:
    party = [hero.id for hero in table.party(Creature)]
    table.put(Encounter(id=table.group, starters=len(party), began=party))


def _ways(table: Table, encounter: Encounter, heroes: list[Creature]) -> int:
    """Those who began the fight, less any who were taken out of it alive and with no share."""
    sharing = {hero.id for hero in heroes}
    gone = (table.find(Creature, id) for id in encounter.began if id not in sharing)
    left = sum(1 for hero in gone if hero and hero.standing == "active")
    return encounter.starters - left or len(heroes)


def worth(table: Table, foe: Creature) -> int | None:
    """The Encounter Level of a foe that can no longer fight."""
    out = foe.standing != "active" or is_down(table, foe)
    beaten = out or why_helpless(table, foe) or loses_turn(table, foe) or is_routed(table, foe)
    return encounter_level(table, foe) if beaten else None


def _aftermath(table: Table) -> None:
    """Tell how the heroes stand, and offer the GM their XP (ML-EL, ML-XP)."""
    fight, encounter = current(table), table.ensure(Encounter, table.group)
    table.drop(encounter)
    found = (table.find(Creature, id) for id in fight.sharers())
    heroes = [hero for hero in found if hero and not hero.is_foe]
    for hero in heroes:
        state = state_of if table.game.combat.is_down(table, hero) else health_text
        table.note(f"{hero.name}: {state(table, hero)}")
    survivors = [hero.id for hero in heroes if hero.standing == "active"]
    worths = [foe.worth for foe in defeated(table, fight)] if survivors else []
    if worths:
        table.note(f"{counted(len(worths), 'foe')} defeated.")
        offer_xp(table, survivors, sum(worths), _ways(table, encounter, heroes))
        late = [h.name for h in heroes if h.is_character and h.id not in encounter.began]
        if late and encounter.began:
            rule = "By the book, latecomers earn the same XP but aren't counted in dividing it"
            table.note(f"{rule}: {listed(late)}.", "small")
    ask_again_about_deaths(table)
    if any(worths):
        choices = {"GM: roll loot": RollSpoils(sum(worths), max(worths)), "GM: no loot": None}
        kinds = listed(dict.fromkeys(foe.kind for foe in defeated(table, fight)))
        offers.offer(table, SPOILS, f"Loot is still to roll, from the fight with {kinds}.", choices)


CHAPTER = Chapter(
    documents=[Encounter],
    handlers={RollSpoils: roll_spoils},
    hooks={Moment.FIGHT: _begin, Moment.AFTERMATH: _aftermath},
)
