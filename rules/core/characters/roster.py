"""Making, showing, switching and retiring characters."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext

from rules.core import limits
from rules.core.characters import approval
from rules.core.engine import (
    Chapter,
    Interview,
    Table,
    acting,
    conduct,
    name_is_taken,
    named,
    offers,
    open_draft,
    own_character,
)
from rules.core.engine.name_tags import bare
from rules.core.engine.resolve import owns, standing_of
from rules.core.engine.seclusion import players_in
from rules.core.fight.lifecycle import draw_in
from rules.core.fight.turns import leave, victor
from rules.core.model import CHARACTER, HENCHMAN, Action, Choice, Fight, Persona, Who
from rules.core.model.actions import CATCH_UP, Recap
from rules.core.model.documents import Seat
from rules.core.model.events import Illustration
from rules.core.refusal import Refusal
from rules.core.text import clean, one_of

UNSEEN = "was not rolled here"


class NewCharacter(Action, frozen=True):
    private = True
    stores_text = True
    name: str
    calling: str = ""  # the class
    quick: bool = False


class EnterCharacter(Action, frozen=True):
    """A paper sheet, each part as it was typed: "STR 4, AGI 3"."""

    private = True
    stores_text = True
    name: str
    calling: str
    abilities: str
    skills: str = ""
    gear: str = ""
    money: str = ""
    other: str = ""


class Approve(Action, frozen=True):
    who = Who.NOBODY
    persona: str
    approved: bool = True


class ShowSheet(Action, frozen=True):
    view = True
    private = True
    whom: str = ""


class SwitchCharacter(Action, frozen=True):
    routine = True
    private = True
    whom: str = ""


class Retire(Action, frozen=True):
    whom: str = ""


class PrintSheet(Action, frozen=True):
    view = True
    private = True
    whom: str = ""


class SetOrder(Action, frozen=True):
    routine = True
    private = True
    repeatable = True
    actor: str = ""
    order: str = ""
    value: str = ""


def free_name(table: Table, typed: str, keeper: str = "") -> str:
    name = clean(typed)
    if name_is_taken(table, name, keeper):
        raise Refusal(f"Someone here is already called {name}. Choose another name.")
    return name


def rename(table: Table, persona: Persona, name: str) -> None:
    """Change a name, and the copies that any group's fight and open offers hold."""
    old = bare(persona.name)
    for fight in (fight for fight in table.all(Fight) if fight.side_of(persona.id)):
        for combatant in fight.combatants:
            if combatant.id == persona.id:
                combatant.name = name
                combatant.mob = name if persona.is_person else combatant.mob
        for slot in fight.order:
            if slot.label == old:
                slot.label = name
        for labels in (fight.first, fight.begun):
            labels[:] = [name if label == old else label for label in labels]
    offers.rename(table, persona, old, name)
    persona.name = name


def admit(table: Table, persona: Persona, *, waits: str = "") -> None:
    """Add a character for this person: in play at once or, for the reason given, once approved."""
    if len(table.all(Persona, CHARACTER)) >= limits.CHARACTERS:
        raise Refusal(f"A campaign holds {limits.CHARACTERS} characters. Delete one first.")
    if waits:
        approval.check_room_to_wait(table)
    persona.name = free_name(table, persona.name)
    persona.id = table.new_id(Persona, CHARACTER)
    persona.owner = table.user.id
    persona.standing = "pending" if waits else "active"
    table.put(persona)
    table.involved[persona.id] = None
    if not waits:
        _seat(table, persona)
        if welcome := table.game.roster.welcome:
            welcome(table, persona)
        else:
            table.game.roster.sheet(table, persona, True)
        with nullcontext() if table.is_here(persona) else table.everyone(), table.announcing():
            summary = table.game.roster.summary(table, persona)
            table.note(f"{persona.name} joins {_joined(table, persona)}: {summary}", story=True)
            _join_any_fight(table, persona)
        return
    table.headline(f"{persona.name} waits for the GM")
    table.note(f"{persona.name} {waits}, so I have asked the GM to look the sheet over.")
    table.button("Sheet", ShowSheet(persona.id))
    with table.announcing():
        table.headline(f"New character: {persona.name}")
        choices = {"Approve": Approve(persona.id), "Turn down": Approve(persona.id, False)}
        text = f"{persona.name} {waits}, and needs the GM's approval."
        offers.offer(table, "approval", text, choices, about=persona, for_gm=True)
        table.button("Sheet", ShowSheet(persona.id))


def _is_in_scene(table: Table, persona: Persona) -> bool:
    return bool(table.scene and persona.id in table.scene.characters)


def _joined(table: Table, newcomer: Persona) -> str:
    return "the scene" if _is_in_scene(table, newcomer) else "the party"


def _join_any_fight(table: Table, newcomer: Persona) -> None:
    if table.scene and not _is_in_scene(table, newcomer):
        return
    if (fight := table.fight) and not victor(table, fight):
        draw_in(table, [newcomer])


def _seat(table: Table, persona: Persona) -> None:
    table.ensure(Seat, str(persona.owner)).playing = persona.id
    approval.fill_vacancy(table, persona)
    # They start where they were made, unless that would bring a new player into a private scene.
    if (scene := table.scene) and (not scene.private or persona.owner in players_in(table, scene)):
        scene.characters.append(persona.id)


def new_character(table: Table, action: NewCharacter) -> None:
    draft = open_draft(table, "new", free_name(table, action.name), shared=True)
    draft.quick = action.quick
    if action.calling:
        draft.answers["class"] = [action.calling]
    conduct(table, draft)


def create(table: Table, interview: Interview) -> None:
    admit(table, table.game.roster.create(table, interview), waits=approval.reason_to_wait(table))


def enter_character(table: Table, action: EnterCharacter) -> None:
    admit(table, table.game.roster.enter(table, action), waits="" if table.user.is_gm else UNSEEN)


def approve(table: Table, action: Approve) -> None:
    persona = named(table, Persona, action.persona)
    if action.approved:
        persona.standing = "active"
        _seat(table, persona)
        table.headline(f"{persona.name} joins {_joined(table, persona)}", "good", story=True)
        table.note(table.game.roster.summary(table, persona))
        if not table.is_here(persona):
            with table.everyone(), table.announcing():
                table.note(f"{persona.name} joins the party.")
        _join_any_fight(table, persona)
    else:
        table.drop(persona)
        table.headline(f"{persona.name} is turned down", "bad")
    table.ping(persona)


def sheet_owner(table: Table, name: str) -> Persona:
    return named(table, Persona, name) if name else _own(table)


def show_sheet(table: Table, action: ShowSheet) -> None:
    persona = sheet_owner(table, action.whom)
    whole = owns(table, persona)
    if whole or persona.id.startswith((CHARACTER, HENCHMAN)):
        table.game.roster.sheet(table, persona, whole)
    else:
        table.headline(persona.name)
        table.note(table.game.combat.wounds(table, persona))
    if persona.portrait:
        table.tell(Illustration(persona.portrait, small=True))
    if persona.standing != "active":
        table.note(f"{persona.name} is {standing_of(persona)}.", "bold")
    elif persona.away:
        table.note(f"{persona.name}'s player is away, until /char back.", "bold")
    if persona.owner == table.user.id:
        table.button(CATCH_UP, Recap())
    if whole and persona.is_character:
        table.button("Print", PrintSheet(persona.id))


def _own(table: Table) -> Persona:
    """The user's character in play or else their latest, since the dead have sheets too."""
    mine = [p for p in table.all(Persona, CHARACTER) if p.owner == table.user.id]
    return own_character(table, Persona) or (mine[-1] if mine else acting(table, Persona))


def switch(table: Table, action: SwitchCharacter) -> None:
    persona = acting(table, Persona, action.whom)
    if persona.owner != table.user.id:
        raise Refusal(f"{persona.name} isn't your own. Act for them with the “as” option.")
    table.ensure(Seat, str(persona.owner)).playing = persona.id
    table.headline(f"You are playing {persona.name}")
    table.note(table.game.roster.summary(table, persona))
    others = [p for p in table.party(Persona) if p.owner == persona.owner and p is not persona]
    table.menu("Switch to", SwitchCharacter(), "whom", (Choice(p.id, p.name) for p in others))


def retire(table: Table, action: Retire) -> None:
    persona = acting(table, Persona, action.whom)
    if not owns(table, persona):
        raise Refusal(f"You only stand in for {persona.name}. Ask their player or the GM.")
    if persona.is_person:
        raise Refusal(f"{persona.name} isn't in the party. /journal remove takes a person out.")
    if persona.is_foe:
        raise Refusal(f"{persona.name} is a foe. Take it out with /gm fight remove.")
    approval.vacate(table, persona, "retired")
    persona.standing = "retired"
    table.headline(f"{persona.name} retires")
    table.note("The sheet is kept. The GM can bring them back with /gm edit, field: standing.")
    offers.lapse(table, about=persona)
    if (fight := table.fight) and fight.side_of(persona.id):
        leave(table, fight, persona)


def set_order(table: Table, action: SetOrder) -> None:
    persona = acting(table, Persona, action.actor)
    orders = table.game.orders
    table.headline(f"{persona.name}'s standing orders")
    if action.order:
        order = orders[one_of(action.order, orders, "standing order")]
        persona.orders[order.id] = one_of(action.value, order.values, "choice")
        table.note(f"Changed. {order.title}: {persona.orders[order.id]}.", "small")
    for order in orders.values():
        value = table.order(persona, order.id)
        choices = (Choice(value, value, hint) for value, hint in order.values.items())
        # The menu comes first, so that a page never turns between it and its words.
        table.menu(f"{order.title}: {value}", SetOrder(persona.id, order.id), "value", choices)
        table.note(f"{order.title}: {value}", "bold")
        table.note(order.values[value])


def suggest_own(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    with table.everyone():
        return iter([p.name for p in table.party(Persona) if p.owner == table.user.id])


CHAPTER = Chapter(
    documents=[Seat, approval.Vacancy],
    handlers={
        NewCharacter: new_character,
        EnterCharacter: enter_character,
        Approve: approve,
        ShowSheet: show_sheet,
        SwitchCharacter: switch,
        Retire: retire,
        SetOrder: set_order,
    },
    interviews={"new": create},
    suggestions={"own": suggest_own},
)
