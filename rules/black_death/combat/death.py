"""What follows a fall, the GM's word on a death, and the rising dead (pp. 30, 34-35)."""

from collections.abc import Container

from msgspec.structs import replace

from rules.black_death.combat import sustained
from rules.black_death.disease import exposure
from rules.black_death.model import harm, powers
from rules.black_death.model.conditions import end_conditions
from rules.black_death.model.creature import Creature
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.mutations import DAMNED
from rules.core.characters.welcome import NameCharacter, invite_successor
from rules.core.engine import Chapter, Table, offers, times_used, use
from rules.core.fight.lifecycle import AddToFight, StartFight
from rules.core.inventory import estates
from rules.core.model import Action, Rolled, Who
from rules.core.refusal import Refusal

REVENANT = "wiederganger"  # the book doesn't say which undead


class RaiseDead(Action, frozen=True):
    who = Who.GM
    dead: str


class Succeed(Action, frozen=True):
    """Open the form for a new character, from the button under a death."""

    view = True
    private = True


def stricken(table: Table, action: harm.Stricken) -> None:
    powers.trigger(table, table.get(Creature, action.victim), "felled")


def felled(table: Table, action: harm.Felled) -> None:
    victim = table.get(Creature, action.victim)
    sustained.end_sustained_by(table, victim)
    if not victim.is_foe and victim.standing != "dead":
        return
    killer = table.find(Creature, action.by)
    if killer:
        powers.trigger(table, killer, "kill", victim)
    powers.trigger(table, victim, "death", tags=action.tags)
    if victim.is_foe:
        return
    offers.lapse(table, about=victim)
    inherit(table, victim)
    roll_to_rise(table, victim, action.tags)
    if victim.is_character:
        invite_successor(table, victim)


def bled(table: Table, action: harm.Bled) -> None:
    exposure.propose(table, [table.get(Creature, action.victim)], "B", "a wound that bled")


def verdict(table: Table, action: harm.Verdict) -> None:
    """Carry out the GM's word on someone who lies dying (ruling zero-con)."""
    victim = table.get(Creature, action.victim)
    if action.dies:
        harm.die(table, victim, action.cause, action.tags, table.find(Creature, action.by))
        return
    table.headline(f"{victim.name} is spared", "good")
    if "disease" in action.tags:
        table.note(f"{victim.name} is past the crisis, and is rid of {action.cause}.", story=True)
    end_conditions(table, victim, ConditionId.DYING, ConditionId.POISONED, quietly=True)
    if harm.at_zero(table, victim):
        table.note("Still senseless, and in need of healing.")


def ask_for_successor(table: Table, action: Succeed) -> None:
    """Older death cards have this button."""
    table.run(NameCharacter())


def inherit(table: Table, dead: Creature) -> None:
    """Pass what a dead companion owned to the party chest."""
    dead.pack = [replace(i, slot="", allowed=False, issued=False) for i in dead.pack]
    if dead.pack or dead.purse:
        estates.tell_bequest(table, dead, f"{dead.name}'s gear and money")
    estates.bequeath(table, dead)


def roll_to_rise(table: Table, dead: Creature, tags: Container[str]) -> None:
    """Tell the GM alone if the dead rise, since that gives away DP (ruling undead-rise)."""
    with table.privately():
        if dead.dp >= DAMNED:
            rises = True
        elif "disease" in tags:
            faces = table.dice.faces(3)
            rises = sum(faces) <= dead.dp
            what, needed = f"{dead.name}, rising", f"{dead.dp} or less"
            table.tell(Rolled(what, "3D", faces, sum(faces), [], "", needed, [("DP", dead.dp)]))
        else:
            rises = False
        if rises:
            table.note(f"With {dead.dp} DP, {dead.name} will rise, and is yours to play.", "bold")
            table.button(f"GM: {dead.name} rises", RaiseDead(dead.id))
        else:
            table.note(f"{dead.name} will lie quiet.", "small")


def _cannot_rise(table: Table, action: RaiseDead) -> bool:
    dead = table.find(Creature, action.dead)
    if dead is None or dead.standing != "dead":
        return True
    return bool(times_used(table, dead, f"rose {dead.died}", "ever"))


def raise_dead(table: Table, action: RaiseDead) -> None:
    dead = table.get(Creature, action.dead)
    if _cannot_rise(table, action):
        raise Refusal(f"{dead.name} has risen already, or is not dead. /gm fight start adds a foe.")
    use(table, dead, f"rose {dead.died}", "ever")
    table.run(AddToFight(REVENANT) if table.fight else StartFight(REVENANT))
    table.lead(f"{dead.name} rises from the dead", "grim")


CHAPTER = Chapter(
    handlers={
        harm.Stricken: stricken,
        harm.Felled: felled,
        harm.Bled: bled,
        harm.Verdict: verdict,
        Succeed: ask_for_successor,
        RaiseDead: raise_dead,
    },
    spent={RaiseDead: _cannot_rise},
)
