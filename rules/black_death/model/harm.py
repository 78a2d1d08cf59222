"""Losing and regaining ability points, Luck against wounds, and dying (pp. 30, 33, 34)."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.black_death.model import picaro
from rules.black_death.model.conditions import end_conditions, keep_condition
from rules.black_death.model.creature import Creature
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.inventory import gear_of
from rules.black_death.model.rolls import roll_die
from rules.black_death.model.scores import active_effects, current_score, full_score
from rules.black_death.model.skills import Ability
from rules.core.engine import Table, hidden_if_foe, offers, use
from rules.core.model import Action, Changed, Who, decode_action, immunity
from rules.core.model.action import ActionCode
from rules.core.model.documents import seq_of
from rules.core.text import listed

VITAL: tuple[Ability, ...] = ("CON", "WIL")
BLOODLESS = frozenset(("cold", "fire", "magic", "poison", "recurring"))  # p. 33
# Topics of offers.
HELD_WOUND, TAKEN_WOUND, DEATH = "held wound", "wound", offers.DEATH


class Wound(Action, frozen=True):
    """One blow's harm, kept in an offer while its victim thinks about Luck."""

    who = Who.NOBODY
    victim: str
    damage: dict[Ability, int]
    why: str
    tags: list[str]
    by: str = ""
    rider: ActionCode = ""  # an action that follows if it lands
    mortal: bool = False  # struck when already at 0
    brings: str = ""  # the name of whatever comes with it that Luck couldn't lift afterwards


class SpendLuck(Action, frozen=True):
    who = Who.NOBODY
    wound: Wound
    taken: bool = False  # it has landed, so Luck takes it back
    left: tuple[str, ...] = ()  # the conditions that came with it


class Stricken(Action, frozen=True):
    """Someone is brought to 0, but has a power that may keep them up, as the Kraken has."""

    who = Who.NOBODY
    victim: str


class Felled(Action, frozen=True):
    """Someone is knocked out or dies, and the rules that follow from that are due."""

    who = Who.NOBODY
    victim: str
    by: str = ""
    tags: tuple[str, ...] = ()


class Bled(Action, frozen=True):
    """A wound calls for exposure B (p. 33), and there is no fight whose end would raise it."""

    who = Who.NOBODY
    victim: str


class Verdict(Action, frozen=True):
    who = Who.NOBODY
    victim: str
    dies: bool
    cause: str = ""
    by: str = ""
    tags: tuple[str, ...] = ()


def is_down(table: Table, creature: Creature) -> bool:
    if creature.standing != "active":
        return True
    lost = creature.lost
    if not lost and not creature.conditions:
        return False
    active = active_effects(table, creature)
    return (
        active.out_of_fight
        or ("CON" in lost and not current_score(table, creature, "CON", active))
        or ("WIL" in lost and not current_score(table, creature, "WIL", active))
    )


def at_zero(table: Table, creature: Creature) -> bool:
    """Whether someone is knocked out at 0 CON or WIL, where one more blow kills (p. 30)."""
    lost = creature.lost
    return bool(lost) and any(a in lost and not current_score(table, creature, a) for a in VITAL)


def wounds_in_words(table: Table, creature: Creature) -> str:
    if is_down(table, creature):
        return "dead" if creature.standing == "dead" else "down"
    if "CON" not in creature.lost:
        return "shaken" if "WIL" in creature.lost else "unhurt"
    return hurt_in_words(creature.lost["CON"], full_score(table, creature, "CON"))


def hurt_in_words(lost: int, whole: int) -> str:
    return "unhurt" if not lost else "hurt" if 2 * lost < whole else "bloodied"


def _change_score(
    table: Table, who: Creature, ability: Ability, by: int, floor: int, why: str
) -> None:
    whole = full_score(table, who, ability)
    before = max(whole - who.lost.get(ability, 0), 0)
    score = min(max(before + by, min(floor, before)), whole)
    who.lost[ability] = whole - score
    if score == whole:
        del who.lost[ability]
    if score != before and not table.silent:
        with hidden_if_foe(table, who):
            table.changed(who, ability, before, score, why)


def _floor(ability: Ability) -> int:
    """The lowest that an ability can fall. Only CON and WIL reach 0 (ruling zero-other)."""
    return 0 if ability in VITAL else 1


def lose(
    table: Table, who: Creature, ability: Ability, amount: int, why: str, floor: int | None = None
) -> None:
    """Take points from an ability at once, with no Luck."""
    _change_score(table, who, ability, -amount, _floor(ability) if floor is None else floor, why)


def restore(table: Table, who: Creature, ability: Ability, amount: int, why: str) -> None:
    was_out = at_zero(table, who)
    _change_score(table, who, ability, amount, 0, why)
    if was_out and not is_down(table, who):
        table.note(f"{who.name} comes round.")


def wound(
    table: Table,
    victim: Creature,
    damage: Mapping[Ability, int],
    why: str,
    *,
    tags: Iterable[str] = (),
    by: Creature | None = None,
    then: Action | None = None,
    luck: bool = True,
    brings: str = "",
) -> None:
    """Deal the harm of a blow, a blast or a spell, unless it is warded off or Luck avoids it.

    `then` follows only if it lands. Unless Luck could lift all of that on the victim's next turn,
    name it in `brings`: the wound is then a dire one.
    """
    if victim.is_character and not table.unattended:  # no wound waits past the next blow
        settle_held_wounds(table, victim, but=table.seq)
    if victim.standing == "dead":
        return
    tags = {*tags, "harm"}
    if "magic" in tags and "WIL" in damage:
        tags.add("will_magic")  # which reaches the incorporeal (p. 49)
    active = active_effects(table, victim)
    if ward := immunity(active.wards, tags):
        table.note(f"{victim.name} is unharmed: {ward}.")
        return
    damage = {ability: amount for ability, amount in damage.items() if amount > 0}
    if "CON" in damage:
        for label, extra in active.bonuses("damage_taken", tags):
            damage["CON"] = max(damage["CON"] + extra, 0)
            table.note(f"{extra:+} damage: {label}.", "small")
        if not tags.isdisjoint(("melee", "missile")) and _soft_armor_stops(table, victim):
            return
    rider, mortal = then.code() if then else "", bool(victim.lost) and at_zero(table, victim)
    brings = brings or ("poison" if "poison" in tags else "")
    blow = Wound(victim.id, damage, why, sorted(tags), by.id if by else "", rider, mortal, brings)
    # Luck 1 can't be rolled under, and it is no help against what lingers (ruling luck-wound).
    if damage and luck and victim.luck > 1 and tags.isdisjoint(("recurring", "disease")):
        _follow_luck_order(table, victim, blow)
    else:
        apply_wound(table, blow)


def _soft_armor_stops(table: Table, victim: Creature) -> bool:
    """Whether soft armour stops a blow, as it does on a 1 (ruling armor-soft)."""
    for item in victim.pack:
        if item.slot == "body" and not item.ruined and (gear := gear_of(table, item)).soft:
            with table.in_detail():
                stops = roll_die(table, f"{victim.name}, {gear.name}", range(1, 2), "a 1")
            if stops:
                table.note(f"{victim.name}'s {gear.name.lower()} stops the blow (rolled 1).")
            return stops
    return False


def _follow_luck_order(table: Table, victim: Creature, blow: Wound) -> None:
    order = table.order(victim, "luck")
    if order == "ask" and not table.unattended:
        _keep_open(table, HELD_WOUND, victim, {"Spend Luck": SpendLuck(blow), "Take it": blow})
    elif order == "always" or (order != "never" and why_dire(table, victim, blow)):
        spend_luck(table, SpendLuck(blow))
    elif order == "never" or table.unattended:
        apply_wound(table, blow)
    else:
        _land_for_now(table, victim, blow)


def _bleeds(blow: Wound) -> bool:
    return "CON" in blow.damage and BLOODLESS.isdisjoint(blow.tags)


def scores_after(table: Table, victim: Creature, blow: Wound) -> dict[Ability, int]:
    return {a: max(current_score(table, victim, a) - n, _floor(a)) for a, n in blow.damage.items()}


def why_dire(table: Table, victim: Creature, blow: Wound) -> str:
    """What makes a wound dire as things stand, if anything does (ruling luck-held)."""
    after = scores_after(table, victim, blow)
    if blow.mortal and at_zero(table, victim):
        return "It would kill."
    if 0 in after.values():
        return "That is a knock-out."
    if after.get("CON") == 1:
        return "CON 1 means a disease test." if _bleeds(blow) else "One more would knock out."
    return f"It brings {blow.brings} too." if blow.brings else ""


def _keep_open(table: Table, topic: str, victim: Creature, choices: Mapping[str, Action]) -> None:
    """Store a question about Luck. It is worded and asked once the action's blows are all in."""
    table.involved[victim.id] = None
    labelled = {f"{label}: {victim.name}": action for label, action in choices.items()}
    with table.apart(table.audience):
        offers.offer(table, topic, "", labelled, about=victim)


def _land_for_now(table: Table, victim: Creature, blow: Wound) -> None:
    """Deal a wound that Luck may still take back."""
    # Luck gives back only what was lost, which a floor may have made less than the damage.
    after = scores_after(table, victim, blow)
    blow = replace(blow, damage={a: current_score(table, victim, a) - n for a, n in after.items()})
    before = {condition.trait for condition in victim.conditions}
    apply_wound(table, blow)
    left = tuple(c.trait for c in victim.conditions if c.trait not in before)
    _keep_open(table, TAKEN_WOUND, victim, {"Spend Luck": SpendLuck(blow, True, left)})


def luck_in(table: Table, offer: offers.Offer) -> SpendLuck:
    """The try at Luck that an offer about a wound holds."""
    action = offers.choice_of(table, offer)
    assert isinstance(action, SpendLuck)
    return action


def held_wounds(table: Table, victim: Creature | None) -> list[offers.Offer]:
    if victim:
        return offers.waiting(table, HELD_WOUND, victim)
    return offers.waiting_here(table, HELD_WOUND)


def settle_held_wounds(table: Table, victim: Creature | None = None, but: int = 0) -> None:
    """Answer for whoever hasn't: Luck is tried on a wound that is dire or has a rider.

    Those dealt by the action numbered `but` are left, to be asked about in turn.
    """
    for offer in held_wounds(table, victim):
        # An earlier one may have been a knock-out, which ends the rest.
        if seq_of(offer.id) != but and table.find(offers.Offer, offer.id):
            table.drop(offer)
            blow = luck_in(table, offer).wound
            if blow.rider or why_dire(table, table.get(Creature, blow.victim), blow):
                spend_luck(table, SpendLuck(blow))
            else:
                apply_wound(table, blow)


def spend_luck(table: Table, action: SpendLuck) -> bool:
    """Roll strictly under Luck to avoid a wound, and say if that worked. Luck then drops by 1."""
    blow = action.wound
    hero = table.get(Creature, blow.victim)
    luck = hero.luck
    avoided = False
    if luck > 1:
        [face] = picaro.roll(table, hero, 1, lambda faces: luck - 1 - faces[0], save=True)
        avoided = face < luck
        hero.luck -= 1
        result = "avoids" if avoided else "fails against"
        told = (e for e in table.events if isinstance(e, Changed))
        again = not action.taken and any(e.who == hero.name and e.because == blow.why for e in told)
        which = "another" if again else "the"
        table.note(f"{hero.name}'s Luck {result} {which} wound from {blow.why}.")
        table.changed(hero, "Luck", luck, hero.luck, f"rolled {face}, needing under {luck}")
    if avoided and action.taken:
        for ability, amount in blow.damage.items():
            restore(table, hero, ability, amount, "Luck")
        end_conditions(table, hero, *action.left)
    elif not avoided and not action.taken:
        apply_wound(table, blow)
    return avoided


def apply_wound(table: Table, blow: Wound) -> None:
    victim = table.get(Creature, blow.victim)
    if victim.standing == "dead":
        return
    if blow.damage and blow.mortal and at_zero(table, victim):
        if "merciful" in blow.tags:
            table.note(f"{victim.name} is spared: that weapon never kills.")
        else:
            struck = "melee" in blow.tags or "missile" in blow.tags
            cause = f"struck down by {blow.why}" if struck else blow.why
            slay(table, victim, cause, tags=blow.tags, by=table.find(Creature, blow.by))
        return
    if blow.damage:
        _take_damage(table, victim, blow)
    if blow.rider and table.find(Creature, blow.by or blow.victim):
        table.run(decode_action(blow.rider, table.game.actions))


def _take_damage(table: Table, victim: Creature, blow: Wound) -> None:
    was_out = bool(victim.lost) and at_zero(table, victim)
    for ability, amount in blow.damage.items():
        lose(table, victim, ability, amount, blow.why)
    out = at_zero(table, victim)
    may_rally = out and "felled" in active_effects(table, victim).triggers
    if victim.is_foe and not table.silent:
        harm = listed(f"{n} {'damage' if a == 'CON' else a}" for a, n in blow.damage.items())
        state = "" if may_rally else f": {wounds_in_words(table, victim)}"
        table.note(f"{victim.name} takes {harm}{state}.", "bold")
    if may_rally:
        table.run(Stricken(victim.id))
        out = at_zero(table, victim)
    if victim.conditions:
        end_conditions(table, victim, ConditionId.AIMING, ConditionId.ASLEEP)
    if not victim.is_foe and (out or current_score(table, victim, "CON") == 1):
        _after_dire_wound(table, victim, blow, out)
    if out and not was_out:
        if not victim.is_foe:
            table.note(f"{victim.name} is knocked out. One more blow kills.", "bold", story=True)
        table.run(Felled(victim.id, blow.by))


def _after_dire_wound(table: Table, victim: Creature, blow: Wound, out: bool) -> None:
    if _bleeds(blow) and use(table, victim, "bled", "fight") and not table.fight:
        table.run(Bled(victim.id))
    if out:  # earlier wounds now stand, and those still held can do no more than this
        offers.lapse(table, HELD_WOUND, victim)
        offers.lapse(table, TAKEN_WOUND, victim)


def slay(
    table: Table, who: Creature, cause: str, tags: Iterable[str] = (), by: Creature | None = None
) -> None:
    """Kill a foe at once, or leave anyone else dying until the GM has ruled."""
    if who.is_foe:
        die(table, who, cause, tags, by)
    elif not who.is_dying and who.standing != "dead":
        keep_condition(table, who, ConditionId.DYING)
        choices = {
            f"GM: {who.name} dies": Verdict(who.id, True, cause, by.id if by else "", (*tags,)),
            f"GM: spare {who.name}": Verdict(who.id, False, cause, tags=(*tags,)),
        }
        text = f"{who.name} lies dying: {cause}. The GM has the last word."
        if not table.unattended:
            offers.offer(table, DEATH, text, choices, about=who, for_gm=True, ping=True)


def die(
    table: Table, who: Creature, cause: str, tags: Iterable[str] = (), by: Creature | None = None
) -> None:
    counted = who.is_foe and at_zero(table, who)  # its defeat has had its consequences
    who.standing, who.died = "dead", table.calendar.now
    who.conditions = []
    table.involved[who.id] = None
    if who.is_foe:
        table.note(f"{who.name} is slain: {cause}.", "bold")
    else:
        table.headline(f"{who.name} dies: {cause}", "grim", story=True)
    if not counted:
        table.run(Felled(who.id, by.id if by else "", (*tags,)))
