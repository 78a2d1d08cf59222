"""Initiative, the start of each turn, and what is left when a fight ends (pp. 30, 37)."""

from collections import Counter

from rules.black_death import harm, powers
from rules.black_death.combat import arms, feats, grapple, readiness, tricks
from rules.black_death.combat.roll_call import mention
from rules.black_death.creature import Creature
from rules.black_death.equipment.outfit import gear_of
from rules.black_death.equipment.using import Linger
from rules.black_death.monsters.making import level_for
from rules.black_death.scores import bearing, current, full, points
from rules.black_death.tallies import gain_ap, halves
from rules.core import offers
from rules.core.conditions import lift
from rules.core.effects import immunity, total
from rules.core.events import Rolled
from rules.core.fight import Fight
from rules.core.game import Chapter, Moment
from rules.core.pack import stacked
from rules.core.table import Table
from rules.core.words import listed

HALF_AP = {1: 1, 2: 2, 3: 6, 4: 10, 5: 14}  # by the monster's level (p. 37)
LINGERING = ("burning", "corroding", "poisoned")
# States that mean nothing once the fighting has stopped.
OF_THE_MOMENT = (
    "prone", "grappled", "imposed_on", "demoralized", "enraged", "aiming", "open_guard",
    "eyes_shut", "nauseous", "mounted",
)  # fmt: skip


def initiative(table: Table, who: Creature) -> tuple[int, ...] | None:
    """1D + AGI; ties go to AGI, and then to a coin."""
    fight, borne = table.get(Fight, ""), bearing(table, who)
    ambushed = fight.round == 1 and fight.ambush not in ("", fight.side_of(who.id))
    if ambushed and not immunity(borne.wards, ("surprise",)):
        return None
    agility = current(table, who, "AGI", borne)
    terms = [("AGI", agility), *borne.bonuses("initiative")]
    if (item := arms.held(who)) and gear_of(table, item).trick == "surprise":
        terms.append(("Surprise", 1))
    face = table.dice.die()
    score = face + total(terms)
    if not table.silent:
        rolled = Rolled(f"{who.name}, initiative", "1D", [face], score, terms)
        if who.is_foe:
            with table.privately():
                table.tell(rolled)
        else:
            table.tell(rolled)
    return score, agility, table.dice.rng.getrandbits(10)


def start_turn(table: Table, who: Creature) -> bool:
    if (who.conditions or bearing(table, who).triggers) and not _turn_begins(table, who):
        return False
    readiness.offer_moves(table, who)
    return True


def _turn_begins(table: Table, who: Creature) -> bool:
    grapple.loosen(table, who)
    with table.tersely():
        powers.trigger(table, who, "sight")
        powers.trigger(table, who, "turn")
    if harm.is_down(table, who):
        return False
    if lost := next((state for state in bearing(table, who).states if state.loses_turn), None):
        mention(table, f"{lost.name}, and losing the turn", who)
        return False
    if (prone := who.condition("prone")) and not who.condition("grappled"):
        lift(table, who, prone, quietly=True)
        mention(table, "Getting up, in place of a move", who)
    if who.condition("berserk"):
        feats.terrify(table, who)
    return True


def new_round(table: Table) -> None:
    """The fallen have no turn, but poison and fire go on (ruling potion-poison)."""
    for combatant in table.get(Fight, "").combatants:
        who = table.get(Creature, combatant.id)
        if who.conditions and harm.at_zero(table, who):
            for trait, power in list(powers.powers_of(table, who, "turn")):
                if trait.id in LINGERING:
                    powers.unleash(table, who, trait, power)


def _award(table: Table, fight: Fight) -> None:
    """Any defeat counts, and everyone who took part has it all (ruling ap-share)."""
    beaten: Counter[str] = Counter()
    half_ap = 0
    for combatant in fight.combatants:
        foe = table.get(Creature, combatant.id)
        if combatant.side == "foes" and (harm.is_down(table, foe) or foe.condition("fleeing")):
            beaten[combatant.mob or foe.name] += 1
            half_ap += HALF_AP[level_of(table, foe)]
    if not beaten:
        table.note("No foe was defeated, so there is no AP.")
        return
    names = listed(stacked(*pair) for pair in beaten.items())
    table.note(f"Defeated: {names}. {halves(half_ap)} AP each.", "bold")
    for id in fight.ids("party"):
        hero = table.get(Creature, id)
        if hero.standing == "active":
            gain_ap(table, hero, half_ap, "")


def level_of(table: Table, foe: Creature) -> int:
    """Someone rolled up like a character is rated by the book's formula (p. 50)."""
    if block := bearing(table, foe).block:
        return block.level
    skill = max(
        points(table, foe, id) for id in ("fighting", "marksmanship", "prayer", "invocation")
    )
    kit = sum(gear_of(table, item).is_arms for item in foe.items)
    return level_for(full(table, foe, "CON") + skill + kit)


def calm_down(table: Table) -> None:
    """People get up, pick up their weapons and reload."""
    for offer in offers.waiting(table):
        if offer.topic in (tricks.SWEPT, arms.FORBIDDEN, arms.STRAY):
            table.drop(offer)
    for who in table.company(Creature):
        while arms.pick_up(table, who):
            pass
        for condition in [c for c in who.conditions if c.trait in OF_THE_MOMENT]:
            lift(table, who, condition, quietly=True)
        for item in who.items:
            item.reload = 0


def aftermath(table: Table) -> None:
    fight = table.get(Fight, "")
    _award(table, fight)
    calm_down(table)
    for who in table.company(Creature):
        if harm.at_zero(table, who):
            table.note(f"{who.name} is senseless until healed.")
    for who in _poisoned(table):
        table.note(f"{who.name} is still poisoned, and will die of it.", "bold")
        table.button(f"Next round: {who.name}", Linger(who.id))
    for offer in offers.waiting(table, harm.DEATH):
        offers.show_offer(table, offer)


def _poisoned(table: Table) -> list[Creature]:
    company = table.company(Creature)
    return [who for who in company if who.condition("poisoned") and not who.condition("dying")]


def warn_of_poison(table: Table) -> None:
    for who in _poisoned(table):
        table.halt(f"{who.name} is poisoned, and will die without an antidote.")


def time_passes(table: Table) -> None:
    if table.find(Fight):
        return
    calm_down(table)
    for who in _poisoned(table):
        harm.lose(table, who, "CON", current(table, who, "CON"), "poison")
        harm.slay(table, who, "poison", ("poison",))
        table.halt(f"{who.name} is dying of poison.")


CHAPTER = Chapter(
    hooks={
        Moment.ROUND: new_round,
        Moment.AFTERMATH: aftermath,
        Moment.EVE: warn_of_poison,
        Moment.HOURS: time_passes,
        Moment.JOURNEY: time_passes,
    },
    endings={"berserk": feats.exhaust, "stung": feats.recover_composure},
)
