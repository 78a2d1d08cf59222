"""Wounds, healing, dying and waking."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.characters.welcome import invite_successor
from rules.core.engine import Chapter, Moment, Table, after, given, hidden_if_foe, impose, offers
from rules.core.fight.targeting import enemies_standing
from rules.core.fight.turns import leave
from rules.core.inventory.estates import bequeath, tell_bequest
from rules.core.model import MINUTES_A_DAY, Action, Drew, Term, Who
from rules.core.refusal import Refusal
from rules.core.text import counted
from rules.d20.conditions import book_condition, lift_any
from rules.d20.hit_points import announce_death, ask_about_death, in_words, why_spared
from rules.d20.reach import has_fled
from rules.osr.model import arms
from rules.osr.model.creature import LOWEST_SCORE, Creature, condition_entries
from rules.osr.model.entries import ABILITIES, TURN, ConditionEntry
from rules.osr.model.ids import ConditionId
from rules.osr.model.rolls import roll_save

DEAD = -10


class Fate(Action, frozen=True):
    """The GM's word on whether someone at −10 HP dies."""

    who = Who.NOBODY
    persona: str
    dies: bool
    cause: str = ""


def disabling_condition(table: Table, creature: Creature) -> ConditionEntry | None:
    """The condition, if any, that keeps someone out of the fight."""
    if creature.conditions:
        for _, status in condition_entries(table, creature):
            if status.leaves != "able" and (creature.is_foe or status.leaves != "won_over"):
                return status
    return None


def is_down(table: Table, creature: Creature) -> bool:
    if creature.hp <= 0 and not creature.condition(ConditionId.LAST_BLOW):
        return True
    return bool(creature.conditions) and disabling_condition(table, creature) is not None


def is_fighting(table: Table, creature: Creature) -> bool:
    return (
        creature.hp > 0
        and creature.standing == "active"
        and not disabling_condition(table, creature)
    )


def is_present(table: Table, creature: Creature) -> bool:
    status = disabling_condition(table, creature)
    stays = status is None or status.leaves in ("helpless", "stuck")
    return creature.hp > 0 and stays and not has_fled(table, creature)


def is_helpless(table: Table, creature: Creature) -> bool:
    if creature.hp <= 0:
        return not creature.condition(ConditionId.LAST_BLOW)
    if not creature.conditions:
        return False
    return any(status.leaves == "helpless" for _, status in condition_entries(table, creature))


def is_dead(creature: Creature) -> bool:
    return creature.standing == "dead" or creature.hp <= (0 if creature.is_foe else DEAD)


def is_freshly_hurt(table: Table, patient: Creature) -> bool:
    """Whether first aid may still be tried (OSR-HEAL)."""
    return patient.hurt is not None and table.calendar.minute - patient.hurt <= TURN


def require_able(table: Table, creature: Creature) -> None:
    if is_down(table, creature):
        status = disabling_condition(table, creature)
        state = status.name.lower() if status and creature.hp > 0 else health_text(table, creature)
        raise Refusal(f"{creature.name} can't act ({state}). The GM can overrule that.")


def enemies(table: Table, creature: Creature) -> Iterator[Creature]:
    """The enemies worth attacking, which leaves out any who have fallen but are owed a blow."""
    return (enemy for enemy in enemies_standing(table, creature) if enemy.hp > 0)


def health_text(table: Table, creature: Creature) -> str:
    if is_dead(creature):
        if creature.is_foe:
            return "slain"
        return "at death's door" if creature.standing == "active" else "dead"
    most = creature.max_hp
    if creature.is_foe:
        return in_words(creature.hp, most)
    state = ", dying" if creature.hp < 0 else ", unconscious" if creature.hp == 0 else ""
    return f"HP {creature.hp}/{most}{state}"


def health(table: Table, creature: Creature) -> float:
    return max(creature.hp, 0) / creature.max_hp


def hurt(table: Table, victim: Creature, damage: int, cause: str) -> None:
    set_hp(table, victim, victim.hp - damage, f"{damage} damage from {cause}", wounded=True)


def heal(table: Table, patient: Creature, points: int, cause: str) -> None:
    if is_dead(patient):
        table.note(f"{patient.name} is past healing.")
    elif patient.hp >= patient.max_hp:
        table.note(f"{patient.name} has no wounds to heal.")
    else:
        set_hp(table, patient, min(patient.hp + points, patient.max_hp), cause)


def set_hp(table: Table, creature: Creature, hp: int, cause: str, *, wounded: bool = False) -> None:
    before, creature.hp = creature.hp, hp
    if not table.silent:
        if creature.is_foe:
            state = health_text(table, creature)
            told = f"takes {cause}: {state}" if wounded else f"is {state}: {cause}"
            table.note(f"{creature.name} {told}.")
        with hidden_if_foe(table, creature):
            table.changed(creature, "HP", before, hp, cause)
    if before <= DEAD < hp:
        offers.lapse(table, "death", creature)
    if hp < before:
        creature.hurt = table.calendar.minute
        if creature.conditions:
            lift_any(table, creature, ConditionId.ASLEEP, ConditionId.CONCENTRATING)
        if hp <= 0:
            _drop_to_zero(table, creature, before, cause)
    elif before < 0 <= hp and not creature.is_foe:
        _wake(table, creature)
    elif before == 0 < hp and not is_down(table, creature):
        table.note(f"{creature.name} comes round.", "bold")


def _drop_to_zero(table: Table, creature: Creature, before: int, cause: str) -> None:
    if before > 0:
        end_grapple(table, creature)
        if _is_owed_a_blow(table, creature) and not disabling_condition(table, creature):
            blow = book_condition(table, ConditionId.LAST_BLOW, rounds=1, through_turn=True)
            impose(table, creature, blow, quietly=True)
            table.note(f"The blows cross: {creature.name} still acts this round.")
    if creature.is_foe:
        return
    if creature.hp < 0 <= before:
        creature.fell = table.calendar.minute
    if creature.hp <= DEAD < before and not table.unattended:
        text, dies = _at_deaths_door(creature), Fate(creature.id, True, cause)
        ask_about_death(table, creature, text, dies, Fate(creature.id, False))
    elif creature.hp > DEAD and before >= 0:
        state = f"dying. Death comes at {DEAD} HP" if creature.hp else "unconscious"
        table.note(f"{creature.name} is {state}.", "bold", story=True)
        table.ping(creature)


def _at_deaths_door(creature: Creature) -> str:
    return f"{creature.name} is at {creature.hp} HP, which is death. The GM has the last word."


def _is_owed_a_blow(table: Table, creature: Creature) -> bool:
    """Whether the fallen still act this round, as tied initiative is simultaneous (OSR-INIT)."""
    fight = table.fight
    if fight is None or fight.slot is None:
        return False
    theirs = next((slot for slot in fight.order[fight.at + 1 :] if creature.id in slot.ids), None)
    # Turns by side can't put one fencer first, so this stands in for it (OSR-ITALIAN).
    return theirs is not None and (
        theirs.rank == fight.slot.rank or (fight.by_sides and arms.strikes_first(table, creature))
    )


def end_grapple(table: Table, creature: Creature) -> None:
    """End a grapple, on both sides of it."""
    for hold in [
        c for c in creature.conditions if c.trait in (ConditionId.GRAPPLED, ConditionId.GRAPPLING)
    ]:
        lift_any(table, creature, hold.trait, quietly=True)
        if partner := table.find(Creature, hold.source):
            theirs = (
                ConditionId.GRAPPLING
                if hold.trait == ConditionId.GRAPPLED
                else ConditionId.GRAPPLED
            )
            if (held := partner.condition(theirs)) and held.source == creature.id:
                lift_any(table, partner, theirs, quietly=True)


def waking_modifier(minutes: int) -> list[Term]:
    """The bonus to the save to wake, by the time spent dying. One band counts (OSR-WAKEMOD)."""
    if minutes <= TURN:
        return [("within a turn", 2)]
    if minutes <= 60:
        return [("within an hour", 1)]
    days = minutes // MINUTES_A_DAY
    return [(f"for {counted(days, 'day')} dying", -days)] if days else []


def _wake(table: Table, creature: Creature) -> None:
    """Roll the save on rising from below 0 HP. Failure leaves a scar (OSR-WAKE, OSR-SCAR)."""
    minutes = 0 if creature.fell is None else table.calendar.minute - creature.fell
    creature.fell = None
    saved = roll_save(table, creature, "fortitude", extra=waking_modifier(minutes))
    if saved.passed:
        creature.hp = max(creature.hp, 1)
        table.note(f"{creature.name} wakes with {creature.hp} HP, and can act.", "bold")
        return
    if creature.scores:
        face = table.dice.die()
        ability, name = list(ABILITIES.items())[face - 1]
        table.tell(Drew("Scar", f"d6 = {face}", name))
        before = creature.scores[ability]
        with adjusting_hp(table, creature):
            creature.scores[ability] = max(before - saved.short_by, LOWEST_SCORE)
            why = f"a lasting scar: failed by {saved.short_by}"
            with table.in_detail():
                table.changed(creature, name, before, creature.scores[ability], why)
            if (now := creature.scores[ability]) < before:
                creature.scars[ability] = creature.scars.get(ability, 0) + before - now
                save = f"failed the Fortitude save to wake by {saved.short_by}"
                scar = f"{name} {before} → {now}"
                scar += ", which surgery in town can mend" * bool(table.saga)
                table.note(f"{creature.name} {save}, and is scarred: {scar}.", "bold", story=True)
    until = after(table, minutes=TURN)
    impose(table, creature, book_condition(table, ConditionId.SENSELESS, until=until))


@contextmanager
def adjusting_hp(table: Table, creature: Creature) -> Iterator[None]:
    """While an ability changes, move hit points with their maximum, but not to 0 (OSR-DRAIN)."""
    before = creature.max_hp
    yield
    if change := creature.max_hp - before:
        if creature.hp > 0:
            creature.hp = max(creature.hp + change, 1)
        table.changed(creature, "maximum HP", before, creature.max_hp, f"HP now {creature.hp}")


def settle_fate(table: Table, action: Fate) -> None:
    creature = table.get(Creature, action.persona)
    if not action.dies:
        table.headline(f"{creature.name} clings to life")
        set_hp(table, creature, max(creature.hp, DEAD + 1), why_spared(creature))
        return
    announce_death(table, creature, action.cause)
    leave_play(table, creature)
    creature.standing = "dead"
    for hireling in table.company(Creature):
        if hireling.master == creature.id:
            table.note(f"{hireling.name} has no master now, and leaves.")
            leave_play(table, hireling)
    if creature.is_character:
        tell_bequest(table, creature, "Their gear and coin")
        invite_successor(table, creature)


def leave_play(table: Table, creature: Creature) -> None:
    """Take a creature out of play, leaving its belongings to the party."""
    bequeath(table, creature)
    creature.hand = creature.off_hand = creature.armor = ""
    creature.standing = "retired"
    offers.lapse(table, about=creature)
    if (fight := table.fight) and fight.side_of(creature.id):
        leave(table, fight, creature)


def _shift_wound_times(table: Table) -> None:
    for creature in table.company(Creature):
        if creature.fell is not None:
            creature.fell -= MINUTES_A_DAY
        if creature.hurt is not None:
            creature.hurt = creature.hurt - MINUTES_A_DAY if creature.hurt >= 0 else None


def break_free(table: Table, creature: Creature, mod: int = 0) -> bool:
    freed = roll_save(table, creature, "fortitude", extra=given(mod)).passed
    if freed:
        end_grapple(table, creature)
    table.note(f"{creature.name} {'breaks free' if freed else 'is still held'}.")
    return freed


CHAPTER = Chapter(
    handlers={Fate: settle_fate},
    hooks={Moment.JOURNEY: _shift_wound_times},
    questions={"death": lambda table, offer: _at_deaths_door(table.get(Creature, offer.about))},
)
