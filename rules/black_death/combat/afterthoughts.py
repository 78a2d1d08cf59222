"""The buttons under an attack that keep its dice: trick, reroll, condition and retarget."""

from contextlib import nullcontext

from rules.black_death.combat import blow, choosing, tricks
from rules.black_death.combat.arms import Arm
from rules.black_death.combat.blow import Result
from rules.black_death.creature import Creature
from rules.black_death.harm import in_words, is_down
from rules.core.action import Action, Who
from rules.core.conditions import use
from rules.core.events import Choice
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.core.tracker import TARGET_BUTTONS
from rules.core.turns import on_their_feet
from rules.core.verbs import Amend

# The tricks that any telling blow might do, by what they leave behind.
CONDITIONS = {
    "trip": "Knocked down",
    "stun": "Stunned",
    "impose": "Imposed on",
    "disarm": "Disarmed",
    "grapple": "Grappled",
    "unhorse": "Unhorsed",
}


class AddCondition(Action, frozen=True):
    who = Who.GM
    seq: int
    attacker: str
    target: str
    trick: str = ""


class Retarget(Action, frozen=True):
    who = Who.GM
    view = True
    private = True
    seq: int
    attacker: str
    target: str


def offer_trick(
    table: Table, who: Creature, arm: Arm, target: Creature, result: Result, asked: list[str]
) -> None:
    """In place of the damage or, on a margin of 3, as well (ruling trick-or-margin)."""
    telling = result.margin >= blow.TELLING
    trick = choosing.active_trick(table, arm)
    if trick and not tricks.hindrance(table, arm, target, trick):
        # The label would give a hidden margin away.
        how = "" if result.secret else " as well" if telling else " instead"
        table.amend_button(trick.title() + how, "move", ",".join([*asked, "trick"]))
    if telling:
        choices = (
            Choice(id, name, table.book[tricks.Trick][id].text)
            for id, name in CONDITIONS.items()
            if not (id == "grapple" and arm.missile)
            and not tricks.hindrance(table, arm, target, id)
        )
        label = f"GM: a condition for the margin of {result.margin}"
        with table.privately() if result.secret else nullcontext():
            table.menu(label, AddCondition(table.seq, who.id, target.id), "trick", choices)


def add_condition(table: Table, action: AddCondition) -> None:
    who, target = table.get(Creature, action.attacker), table.get(Creature, action.target)
    if action.trick not in CONDITIONS:
        raise Refusal("Choose a condition from the menu. /gm effect adds any other.")
    if is_down(table, target):
        raise Refusal(f"{target.name} is down already.")
    if not use(table, who, f"margin {action.seq}", "fight"):
        raise Refusal("That blow has had its condition. Undo it to choose another.")
    table.headline(f"A telling blow: {who.name} → {target.name}")
    tricks.perform(table, tricks.FollowThrough(who.id, target.id, action.trick, []))


def offer_retarget(table: Table, who: Creature, target: Creature) -> None:
    # From the back, and one at a time: the first fall first, and most go unread.
    others = reversed(choosing.beside(table, who, target))
    if not table.amended and any(on_their_feet(table, [id]) for id in others):
        table.button("GM: retarget", Retarget(table.seq, who.id, target.id))


def retarget(table: Table, action: Retarget) -> None:
    who, target = table.get(Creature, action.attacker), table.get(Creature, action.target)
    table.headline(f"{who.name}'s attack was meant for whom?")
    table.note("The dice stay as they fell.")
    for other in on_their_feet(table, choosing.beside(table, who, target))[:TARGET_BUTTONS]:
        state = in_words(table, table.get(Creature, other.id))
        table.button(f"{other.name}: {state}", Amend(action.seq, "target", other.id))
