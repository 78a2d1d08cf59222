"""What is left when the fighting stops: AP, dropped weapons, and poison or fire still at work."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from rules.black_death.combat import magic_bullets, tricks, weapons
from rules.black_death.model import harm, powers
from rules.black_death.model.ap_and_dp import gain_ap, show_ap
from rules.black_death.model.creature import Creature
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.inventory import gear_of
from rules.black_death.model.scores import current_score, full_score, skill_points, stat_block_of
from rules.black_death.model.stat_blocks import THREAT_SKILLS, threat_level
from rules.black_death.model.traits import ConditionEntry
from rules.core.engine import Chapter, Moment, Table, acting, lift, offers
from rules.core.engine.conditions import as_secret_as, run_out
from rules.core.engine.game import Waiting
from rules.core.fight.defeated import defeated
from rules.core.model import Action, Condition, Fight, Who
from rules.core.refusal import Refusal
from rules.core.text import listed, stacked

HALF_AP = {1: 1, 2: 2, 3: 6, 4: 10, 5: 14}  # by the monster's level (p. 37)
OUT_OF_THE_WAY = (ConditionId.FLEEING, ConditionId.ASLEEP, ConditionId.CHARMED)
HURTING = (ConditionId.BURNING, ConditionId.CORRODING, ConditionId.SCALDED, ConditionId.POISONED)


class Linger(Action, frozen=True):
    """One round of burning or poison, when there is no fight to count them."""

    victim: str


class CountAsBeaten(Action, frozen=True):
    """The GM has ruled that foes who were only driven off or lulled earn their AP."""

    who = Who.NOBODY
    heroes: tuple[str, ...]
    half_ap: int
    foes: str


def worth(table: Table, foe: Creature) -> int | None:
    """A defeated foe's reward, in half AP."""
    return HALF_AP[_level_of(table, foe)] if harm.is_down(table, foe) else None


def _award_ap(table: Table, fight: Fight) -> None:
    """Give everyone who took part the whole AP for each defeated foe (ruling ap-share)."""
    foes, heroes = defeated(table, fight), tuple(fight.sharers())
    if foes:
        half_ap = sum(foe.worth for foe in foes)
        # If that is all of them, the fight's outcome has named them.
        named = not fight.cleared and len(foes) == len(fight.combatants) - len(heroes)
        names = "" if named else f"Defeated: {_counted(foe.kind for foe in foes)}. "
        table.note(f"{names}{show_ap(half_ap)} AP each.", "bold")
        _give_ap(table, heroes, half_ap)
    if not _ask_about_the_rest(table, fight, heroes) and not foes:
        table.note("No foe was defeated, so there is no AP.")


def _counted(kinds: Iterable[str]) -> str:
    return listed(stacked(*pair) for pair in Counter(kinds).items())


def _give_ap(table: Table, heroes: Iterable[str], half_ap: int) -> None:
    for id in heroes:
        if (hero := table.find(Creature, id)) and hero.standing == "active":
            gain_ap(table, hero, half_ap, "")


def _ask_about_the_rest(table: Table, fight: Fight, heroes: tuple[str, ...]) -> bool:
    """Ask the GM about foes that are out of the way but not down, if there are any."""
    kinds, half_ap = [], 0
    for one in fight.combatants:
        foe = table.get(Creature, one.id)
        state = next((c.name.lower() for c in foe.conditions if c.trait in OUT_OF_THE_WAY), "")
        state = "fled" if one.id in (*fight.fled, *fight.routed) else state
        if state and one.side == "foes" and not harm.is_down(table, foe):
            kinds.append(f"{one.mob or one.name} ({state})")
            half_ap += HALF_AP[_level_of(table, foe)]
    if kinds:
        foes, ap = _counted(kinds), show_ap(half_ap)
        choices = {f"GM: give {ap} AP": CountAsBeaten(heroes, half_ap, foes), "GM: no AP": None}
        text = f"Not slain: {foes}. Is that a defeat, worth {ap} AP to each who fought?"
        offers.offer(table, "unslain", text, choices)
    return bool(kinds)


def count_as_beaten(table: Table, action: CountAsBeaten) -> None:
    table.headline(f"{show_ap(action.half_ap)} AP each: {action.foes}", "good")
    _give_ap(table, action.heroes, action.half_ap)


def _level_of(table: Table, foe: Creature) -> int:
    """A foe's threat level, by the book's formula if it has no stat block (p. 50)."""
    if block := stat_block_of(table, foe):
        return block.level
    skill = max(skill_points(table, foe, id) for id in THREAT_SKILLS)
    kit = sum(gear_of(table, item).is_arms for item in foe.pack)
    return threat_level(full_score(table, foe, "CON") + skill + kit)


def _ends_with_fight(table: Table, condition: Condition) -> bool:
    untimed = condition.trait and condition.until is None and condition.counted_to is None
    lasts = untimed and table.book[ConditionEntry][condition.trait].lasts
    return lasts == "fight" or (lasts == "presence" and bool(condition.source))


def _tidy_up(table: Table) -> None:
    """Have the company get up, pick up their weapons and reload."""
    offers.lapse_here(table, tricks.SWEPT, weapons.FORBIDDEN, magic_bullets.STRAY)
    for who in table.company(Creature):
        stand_down(table, who)


def stand_down(table: Table, who: Creature) -> None:
    while weapons.pick_up(table, who):
        pass
    for condition in [c for c in who.conditions if _ends_with_fight(table, c)]:
        lift(table, who, condition, quietly=True)
    for item in who.pack:
        item.reload = 0


def _needs_lifting(table: Table, condition: Condition) -> bool:
    timed = condition.rounds is not None or condition.until is not None
    waiting = not condition.trait or condition.trait == ConditionId.DYING
    return not (timed or waiting) and table.book[ConditionEntry][condition.trait].loses_turn


def aftermath(table: Table) -> None:
    fight = table.get(Fight, table.group)
    _award_ap(table, fight)
    _tidy_up(table)
    for who in table.company(Creature):
        if harm.at_zero(table, who):
            table.note(f"{who.name} is senseless until healed.")
        for condition in who.conditions:
            if _needs_lifting(table, condition):
                with as_secret_as(table, who, condition):
                    table.note(f"{who.name}: {condition.name}. /gm effect lifts it.", "bold")
    for who in _poisoned(table):
        table.note(f"{who.name} is still poisoned, and will die of it.", "bold")
        table.button(f"Next round: {who.name}", Linger(who.id))
    for offer in offers.waiting_here(table, harm.DEATH):
        offers.show_offer(table, offer)


def _poisoned(table: Table) -> list[Creature]:
    company = table.company(Creature)
    return [who for who in company if who.condition(ConditionId.POISONED) and not who.is_dying]


def warn_of_poison(table: Table) -> None:
    for who in _poisoned(table):
        if not who.away:
            table.warn_of_death(who, f"{who.name} is poisoned, and will die without an antidote.")


def time_passes(table: Table) -> None:
    if table.fight:
        return
    _tidy_up(table)
    for who in _poisoned(table):
        harm.lose(table, who, "CON", current_score(table, who, "CON"), "poison")
        harm.slay(table, who, "poison", ("poison",))
        if not who.away:
            table.halt(f"{who.name} is dying of poison.")


def _is_lingering(table: Table, victim: Creature) -> bool:
    hurting = any(map(victim.condition, HURTING))
    return hurting and not victim.is_dying and table.fight is None


def offer_round(table: Table, victim: Creature) -> None:
    if _is_lingering(table, victim):
        table.button(f"Next round: {victim.name}", Linger(victim.id))


def linger(table: Table, action: Linger) -> None:
    victim = acting(table, Creature, action.victim)
    if not _is_lingering(table, victim):
        raise Refusal(f"That has run its course for {victim.name}, or a fight is counting it.")
    table.headline(f"Another round for {victim.name}", "bad")
    powers.trigger(table, victim, "turn")
    for condition in victim.conditions[:]:
        if condition.rounds is not None:
            condition.rounds -= 1
            if condition.rounds <= 0:
                run_out(table, victim, condition)
    offer_round(table, victim)


def _has_run_its_course(table: Table, action: Linger) -> bool:
    victim = table.find(Creature, action.victim)
    return not (victim and _is_lingering(table, victim))


def _waiting(table: Table) -> Iterator[Waiting]:
    for who in table.company(Creature):
        if _is_lingering(table, who):
            hurts = listed(c.name.lower() for c in who.conditions if c.trait in HURTING)
            text = f"{who.name} is {hurts}, and the next round is still to roll."
            yield Waiting(f"linger:{who.id}", text, partial(offer_round, victim=who))


CHAPTER = Chapter(
    handlers={Linger: linger, CountAsBeaten: count_as_beaten},
    waiting=_waiting,
    spent={Linger: _has_run_its_course},
    hooks={
        Moment.AFTERMATH: aftermath,
        Moment.EVE: warn_of_poison,
        Moment.HOURS: time_passes,
        Moment.JOURNEY: time_passes,
    },
)
