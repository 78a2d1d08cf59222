"""A character by buttons alone: a player's first, or one to follow the dead."""

from rules.core.characters.roster import NewCharacter
from rules.core.engine import Chapter, Table
from rules.core.limits import MENU
from rules.core.model import Action, Choice, Form, Persona
from rules.core.model.events import Blank

BY_LOT = "*"
BUTTONS = 5  # more classes than this go in menus


class NameCharacter(Action, frozen=True):
    """Ask for a name. A quick character's class comes first, so that only the name is typed."""

    view = True
    quick: bool = False
    calling: str = ""


def invite(table: Table) -> None:
    table.button("Quick character", NameCharacter(quick=True), main=True)
    table.button("Step by step", NameCharacter())


def invite_successor(table: Table, dead: Persona) -> None:
    if not table.bot_is_gm:  # or else the story's card has the way back in
        table.button("Quick character", NameCharacter(quick=True))
        table.button("Step by step", NameCharacter())
    table.ping(dead)


def name_character(table: Table, action: NameCharacter) -> None:
    if action.quick and not action.calling:
        _offer_classes(table)
        return
    calling = "" if action.calling == BY_LOT else action.calling
    making = NewCharacter("", calling, action.quick)
    table.tell(Form("A new character", making.code(), [Blank("name", "Name")]))


def _offer_classes(table: Table) -> None:
    table.audience = table.user.id
    table.headline("Which class?")
    table.note("Then give a name, and I roll the rest.")
    classes = sorted(table.book[table.game.npcs.classes], key=lambda one: one.name)
    if len(classes) <= BUTTONS:
        for one in classes:
            table.note(f"▸ {one.name}: {one.text}")
            table.button(one.name, NameCharacter(True, one.id))
    else:
        for start in range(0, len(classes), MENU):
            part = classes[start : start + MENU]
            choices = (Choice(one.id, one.name, one.text) for one in part)
            label = f"{part[0].name} to {part[-1].name}" if classes[MENU:] else "Choose"
            table.menu(label, NameCharacter(True), "calling", choices)
    table.button("Let the dice choose", NameCharacter(True, BY_LOT), main=True)


CHAPTER = Chapter(handlers={NameCharacter: name_character})
