"""Finding the button or menu choice that a line such as `[Spend Luck]` means."""

import itertools
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.playground.screen import Seen, is_button, label
from bot.playground.script import Json, ScriptError, fold, pick


@dataclass(frozen=True)
class Press:
    message: Seen
    control: Json
    choice: str = ""


def find_control(text: str, newest_first: Iterable[Seen]) -> Press:
    """Search from the newest message back: for the exact label, then for a unique prefix."""
    once, again, for_hint = itertools.tee(newest_first, 3)
    for messages, fits in ((once, operator.eq), (again, str.startswith)):
        for seen in messages:
            found = _fitting(text, seen, fits)
            if len(found) > 1:
                names = ", ".join(f"[{press.choice or label(press.control)}]" for press in found)
                raise ScriptError(f"[{text}] fits more than one: {names}.")
            if found:
                return found[0]
    latest = next((seen for seen in for_hint if seen.controls), None)
    offered = [*latest.buttons, *(f"{menu} > …" for menu in latest.menus)] if latest else []
    hint = f" The latest on offer: [{'] ['.join(offered)}]." if offered else ""
    raise ScriptError(f"There is no [{text}] to press.{hint}")


def menu_values(menu: Json, choice: str) -> list[str]:
    """The values of `One` or `One, Two`. An option's own label may hold a comma."""
    options = {option["label"]: option["value"] for option in menu["options"]}
    whole = any(fold(name).startswith(fold(choice)) for name in options)
    names = [choice] if whole else choice.split(",")
    return [pick(name.strip(), options, "choice in that menu") for name in names if name.strip()]


def _fitting(text: str, seen: Seen, fits: Callable[[str, str], bool]) -> list[Press]:
    buttons = [control for control in seen.controls if is_button(control)]
    menus = [control for control in seen.controls if not is_button(control)]
    placeholder, arrow, choice = text.partition(">")
    return (
        [Press(seen, button) for button in buttons if fits(fold(label(button)), fold(text))]
        or [
            Press(seen, menu, option["label"])
            for menu in menus
            for option in menu.get("options", [])
            if fits(fold(option["label"]), fold(text))
        ]
        or [
            Press(seen, menu, choice.strip())
            for menu in menus
            if arrow and fits(fold(label(menu)), fold(placeholder))
        ]
    )
