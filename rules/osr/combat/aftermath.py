"""The end of a fight: XP, the time that it took, and first aid."""

from collections.abc import Container, Iterator
from contextlib import nullcontext
from itertools import islice

from rules.core.calendar import clock
from rules.core.calendar.lying_up import offer_time
from rules.core.engine import Chapter, Moment, Table, lift
from rules.core.engine.conditions import skip_minutes
from rules.core.engine.game import Waiting
from rules.core.fight.aid import left_to_the_foes, tell_aid
from rules.core.fight.defeated import defeated
from rules.core.fight.moves import state_of
from rules.core.fight.turns import current
from rules.core.model import Check, Choice, Fight
from rules.d20.hit_points import ask_again_about_deaths
from rules.osr.characters.awards import share_xp
from rules.osr.combat.rounds import Encounter
from rules.osr.model import harm
from rules.osr.model.creature import Creature, condition_entries, stat_block_of
from rules.osr.monsters.morale import is_steady

HEALERS = 3  # menus on one card


def _aftermath(table: Table) -> None:
    fight = current(table)
    everyone = (table.get(Creature, combatant.id) for combatant in fight.combatants)
    company = [c for c in everyone if not c.is_foe and c.standing == "active"]
    for member in company:
        for condition, status in condition_entries(table, member):
            if status.brawl:
                lift(table, member, condition, quietly=True)
    abandoned = () if table.saga else left_to_the_foes(table, fight)  # a story carries them off
    _award_xp(table, fight)
    table.drop(table.ensure(Encounter, table.group))
    if minutes := fight.round // table.game.rounds_a_minute:
        skip_minutes(company, minutes)
        clock.pass_minutes(table, minutes)
    _offer_first_aid(table, company, abandoned)
    ask_again_about_deaths(table)


def worth(table: Table, foe: Creature) -> int | None:
    """The XP for a foe that is slain, routed or otherwise overcome."""
    return None if is_steady(table, foe) else stat_block_of(table, foe).xp


def _award_xp(table: Table, fight: Fight) -> None:
    beaten = defeated(table, fight)
    found = (table.find(Creature, id) for id in fight.sharers())
    active = (c for c in found if c and c.standing == "active")
    earners = [c for c in active if c.is_character and not harm.is_dead(c)]
    if beaten and earners:
        xp = sum(foe.worth for foe in beaten)
        foes = sum(combatant.side == "foes" for combatant in fight.combatants) + len(fight.cleared)
        table.note(f"{len(beaten)} of {foes} foes overcome: {xp:,} XP, split evenly.", "bold")
        share_xp(table, earners, xp)


def _offer_first_aid(table: Table, company: list[Creature], abandoned: Container[str]) -> None:
    patients = [c for c in company if c.hp < c.max_hp and not harm.is_dead(c)]
    for patient in patients:
        patient.hurt = table.calendar.minute
    for one in company:
        if harm.is_down(table, one) and not harm.is_dead(one):
            table.note(f"{one.name}: {state_of(table, one)}")
        elif one in patients:
            table.note(f"{one.name}: {harm.health_text(table, one)}")
    able = (c for c in company if c.skills.get("first_aid") and not harm.is_down(table, c))
    patients = [one for one in patients if one.id not in abandoned]
    # The fallen have a card of their own, which follows.
    unserved = [one for one in patients if table.saga or not harm.is_down(table, one)]
    choices = [Choice(patient.id, patient.name) for patient in unserved or patients]
    with nullcontext() if unserved else table.in_detail():
        for healer in islice(able, HEALERS):
            aid = Check("first_aid", healer.id)
            table.menu(f"First aid from {healer.name}", aid, "vs", choices)


def _help(table: Table) -> None:
    if not tell_aid(table):
        table.headline("Nobody can give aid", "bad")
        offer_time(table)


def _waiting(table: Table) -> Iterator[Waiting]:
    for one in () if table.fight or table.saga else table.company(Creature):
        if harm.DEAD < one.hp < 0:
            yield Waiting(f"dying:{one.id}", f"{one.name} is dying, and needs healing.", _help)


CHAPTER = Chapter(hooks={Moment.AFTERMATH: _aftermath}, waiting=_waiting)
