"""Hit points as people see and type them, and the GM's last word on a death."""

from collections.abc import Callable, Sequence

from rules.core.engine import Field, Table, formula, offers, throw
from rules.core.model import Action, Persona
from rules.core.refusal import Refusal
from rules.core.text import adjusted, listed
from rules.core.text.numbers import moves

MOST_HP = 9999
NAMED = 5  # the most names in a headline


def in_words(left: int, most: int) -> str:
    """All that players may know of a standing foe's hit points."""
    return "unhurt" if left >= most else "hurt" if 2 * left > most else "bloodied"


def hp_field(
    who: Persona,
    now: int,
    most: int,
    set_hp: Callable[[int], None],
    set_most: Callable[[int], None],
    raised_by: str,
) -> Field:
    """The HP field of /gm edit. Healing stops at the maximum, and a higher number moves it.

    A character's maximum is refused instead, naming the fields that it is `raised_by`.
    """

    def change(typed: str) -> None:
        value = adjusted(typed, now, -MOST_HP, MOST_HP, "HP")
        if moves(typed) and value > now:
            value = min(value, most)
        if value > most:
            if who.is_character:
                raise Refusal(f"{who.name} has {most} HP at most. Raise {raised_by}.")
            set_most(value)
        set_hp(value)

    return Field("HP", change)


def ask_about_death(table: Table, who: Persona, text: str, dies: Action, spared: Action) -> None:
    choices = {f"GM: {who.name} dies": dies, f"GM: spare {who.name}": spared}
    offers.offer(table, "death", text, choices, about=who, for_gm=True, ping=True)


def announce_death(table: Table, who: Persona, cause: str) -> None:
    table.headline(f"{who.name} is dead" + f": {cause}" * bool(cause), "grim", story=True)


def why_spared(who: Persona) -> str:
    return "spared while their player is away" if who.away else "spared by the GM"


def ask_again_about_deaths(table: Table) -> None:
    """As a fight ends, bring any death that still waits for the GM down to its last card."""
    for offer in offers.waiting_here(table, "death"):
        offers.show_offer(table, offer)


def announce_amount(table: Table, whom: Sequence[Persona], amount: str, *, healing: bool) -> None:
    """Head a card on which the GM deals damage or healing."""
    names = listed(who.name for who in whom) if len(whom) <= NAMED else f"{len(whom)} of them"
    title = f"Healing for {names}: {amount}" if healing else f"Damage to {names}: {amount}"
    table.headline(title, "good" if healing else "bad")


def roll_amount(table: Table, who: Persona, typed: str) -> int:
    """The points of damage or healing that the GM typed, as a number or as dice."""
    dice = formula(typed)
    if not dice.dice and dice.plus < 1:
        raise Refusal("Give an amount of 1 or more, or dice such as 2d6.")
    return max(throw(table, f"Rolled for {who.name}", dice, by=who), 0)
