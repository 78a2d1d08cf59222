"""The party with no GM: rolling it up, keeping it on its feet, and the last word on each."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import islice

from rules.black_death.characters.advancement import ADVANCE_COST
from rules.black_death.characters.creation import make_npc
from rules.black_death.combat import aftermath
from rules.black_death.equipment import spoils
from rules.black_death.equipment.belongings import SplitSpoils
from rules.black_death.equipment.equipping import acquire
from rules.black_death.model import harm
from rules.black_death.model.ap_and_dp import gain_ap
from rules.black_death.model.chest import Chest
from rules.black_death.model.classes import SATAN
from rules.black_death.model.conditions import end_conditions
from rules.black_death.model.creature import LUCK, Creature
from rules.black_death.model.gear import MONEY
from rules.black_death.model.inventory import gear_of, is_jewel, receive
from rules.black_death.model.mutations import DAMNED, Mutation
from rules.black_death.model.scores import class_of, current_score
from rules.black_death.model.skills import Skill
from rules.black_death.model.traits import ConditionEntry
from rules.black_death.solo.verdicts import OF_THE_DEAD, OF_THE_LIVING
from rules.core.engine import Table, conduct, lift, offers, open_draft
from rules.core.engine.solo import Epitaph, Errand
from rules.core.inventory.belongings import inherit
from rules.core.model import MINUTES_A_DAY, Advance, AnyEvent, Button, Changed, Rolled
from rules.core.model.saga import Saga
from rules.core.solo.party import growth as party_growth
from rules.core.solo.quiet import quietly
from rules.core.solo.words import called
from rules.core.text import listed, written

CALLINGS = {
    "landsknecht": "a mercenary, for when talk fails",
    "cleric": "prays, heals, and drives off the dead",
    "picaro": "a rogue, with more luck than is decent",
    "witch_or_wysard": "has Hell's ear, at Hell's price",
}
CAUSES = {
    "Money": "somebody has to come out of this war ahead",
    "Love": "there are still people worth the trouble",
    "Chivalry": "the weak are owed a sword",
    "Freedom": "no lord, no bishop, no devil",
}
_SERVED = (*CAUSES, "Science", "Catholicism", "Protestantism")
# A party wants one of each kind, in this order.
_PARTS = (
    ("doctor", "cleric"),
    ("landsknecht", "barbarian", "knight", "musketeer"),
    ("hunter", "robber", "picaro", "archer"),
    ("courtier", "rakehell", "sea_dog", "hexenhammer"),
)
MOST_POINTS = 60  # of skills, short of the 69 at which nothing is left to buy
APPLICANTS = 3  # rolled for each place, which the hardiest takes (ruling solo)
MOST_ROLLED = 20
ABLE = 12  # a player's primary skill with its ability, which passes three checks in four


def _is_able(table: Table, one: Creature) -> bool:
    skill = table.book[Skill][class_of(table, one).primary]
    return one.skills[skill.id] + one.abilities[skill.ability] >= ABLE


def recruit(table: Table, calling: str) -> Creature:
    held = {one.class_id for one in table.party(Creature)}
    wanted = next((part for part in _PARTS if held.isdisjoint(part)), _PARTS[1])
    rolled = (make_npc(table, calling or table.dice.pick(wanted)) for _ in range(MOST_ROLLED))
    able = (one for one in rolled if not calling or _is_able(table, one))
    applicants = list(islice(able, APPLICANTS)) or [make_npc(table, calling)]
    one = max(applicants, key=lambda it: it.abilities["CON"] + sum(it.abilities.values()) / 4)
    one.luck = LUCK if calling else 0  # companions have none
    first = one.allegiances[0] if one.allegiances[0] in (*_SERVED, SATAN) else "Money"
    one.allegiances = [first, table.dice.pick([name for name in _SERVED if name != first])]
    return one


def swear(table: Table, who: Creature, cause: str) -> None:
    who.allegiances = [cause, next(name for name in who.allegiances if name != cause)]


def hand_over(table: Table, leaver: Creature, friend: Creature) -> None:
    """The friend takes the money and the valuables. The rest would weigh them down."""
    friend.purse, leaver.purse = friend.purse + leaver.purse, 0
    for item in leaver.pack[:]:
        item.slot, item.allowed = "", False
        if gear_of(table, item).is_magic or is_jewel(table, item):
            leaver.pack.remove(item)
            receive(table, friend, item)
    inherit(table.ensure(Chest), leaver)


def revive(table: Table, who: Creature) -> None:
    """Whoever lives through a fight is nursed back onto their feet (ruling solo)."""
    end_conditions(table, who, *aftermath.HURTING)
    for ability in harm.VITAL:
        if ability in who.lost and not current_score(table, who, ability):
            harm.restore(table, who, ability, 1, "tended")
    for condition in who.conditions[:]:
        entry = table.book[ConditionEntry][condition.trait] if condition.trait else None
        if entry and (entry.loses_turn or harm.is_down(table, who)):
            lift(table, who, condition, quietly=True)


def tidy(table: Table) -> None:
    """Tend the fallen, share out treasure and spend the companions' AP."""
    party, chest = table.party(Creature), table.ensure(Chest)
    if not party:
        return
    if chest.spoils:
        table.note(f"Shared out: {MONEY.show(chest.spoils)}.", "small")
    finds = [item for item in chest.pack if item.unclaimed]
    if finds:
        table.note(f"Found: {listed(gear_of(table, item).name for item in finds)}.")
    with quietly(table):
        for who in table.company(Creature):
            if not who.is_dying and (
                harm.is_down(table, who) or any(map(who.condition, aftermath.HURTING))
            ):
                revive(table, who)
        if not spoils.nothing_to_split(table):
            table.run(SplitSpoils())
        if finds := [item for item in chest.pack if item.unclaimed]:
            chest.pack = [item for item in chest.pack if not item.unclaimed]
            acquire(table, max(party, key=lambda one: bool(one.owner)), finds)
        for who in party:
            if not who.owner:
                who.luck = 0  # which a new game night gives to every character
                spend_ap(table, who)


def can_advance(who: Creature) -> bool:
    return who.half_ap >= ADVANCE_COST and sum(who.skills.values()) < MOST_POINTS


def spend_ap(table: Table, who: Creature) -> None:
    """Take the likeliest advances. Their announcements would bury the story."""
    had = who.half_ap
    while can_advance(who):
        draft = open_draft(table, "advance", who.id)
        draft.quick = True
        with table.apart() as told:
            conduct(table, draft)
        table.events += [event for event in told if not (event.card or _is_of_ap(event))]
    spent, who.half_ap = had - who.half_ap, had
    gain_ap(table, who, -spent, "spent")


def _is_of_ap(event: AnyEvent) -> bool:
    """One advance's cost, or its offer of another, which the next would make untrue."""
    if isinstance(event, Button):
        return event.action.startswith(Advance.__name__)
    return event.stand_in or (isinstance(event, Changed) and event.what == "AP")


def growth(table: Table) -> Iterator[Errand]:
    ready = [one for one in table.party(Creature) if can_advance(one)]
    return party_growth(table, "advance", "Spend your AP", ready, partial(_learn, table))


def _learn(table: Table, own: list[Creature]) -> None:
    for who in own:
        with table.apart() as told, table.tersely():
            spend_ap(table, who)
        # A gain has a line of its own, but a failure has only its roll. Beside a failure at the
        # same thing, a gain needs its roll too.
        rolls = [event for event in told if isinstance(event, Rolled)]
        failed = {roll.what for roll in rolls if roll.tone == "bad"}
        for roll in rolls:
            roll.detail &= roll.what not in failed
        table.events += told


def ruling(table: Table, offer: offers.Offer) -> int:
    """Go by the book, but agree to no price of a player's own and to nothing forbidden."""
    if offer.topic.startswith("selling"):
        return 0 if offer.choices[2:] else -1  # half the list price
    if offer.topic == "journey":
        return 0 if table.saga and table.saga.screen == "town" else -1
    # Episodes stand in for a town's plague and guns, and for patrols (ruling solo).
    declined = ("buying", "hire", "gear", "pestilence", "blast", "patrols", "forbidden")
    return -1 if offer.topic.startswith(declined) else 0


def is_damned(table: Table) -> bool:
    return all(one.dp >= DAMNED for one in table.party(Creature))


def epitaph(table: Table, who: Creature) -> Epitaph:
    facts = [f"Lived for {cause}." for cause in who.allegiances[:1]]
    if dead := who.standing == "dead":
        facts.append(f"Died {written(date.fromordinal(max(who.died // MINUTES_A_DAY, 1)))}.")
    if marks := listed(table.book[Mutation][id].name.lower() for id in who.mutations):
        facts.append(f"Marked by the moon: {marks}.")
    # Those who lived to see the party give itself to Hell are Hell's, whatever went before.
    dp = DAMNED if table.get(Saga, "").ending == "damnation" and not dead else who.dp
    verdicts = OF_THE_DEAD if dead else OF_THE_LIVING
    sayings = next(verdicts[least] for least in verdicts if dp >= least)
    return Epitaph(called(class_of(table, who).name), " ".join(facts), sayings)
