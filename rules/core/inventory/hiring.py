"""Hiring a person of the story, who stays the GM's to play and takes no share of anything."""

from collections.abc import Iterator, Mapping

from rules.core.engine import Chapter, Table, acting, offers
from rules.core.engine.options import refuse_unread
from rules.core.engine.resolve import faces, is_known, people, standing_of
from rules.core.inventory.purse import Bearer
from rules.core.model import Action, Buy, Who
from rules.core.refusal import Refusal
from rules.core.text import Names

HIRELING = ("hireling", "hirelings", "henchman", "henchmen", "retainer", "retainers")


class Hire(Action, frozen=True):
    who = Who.NOBODY
    master: str
    person: str
    wage: int


def _person_named(table: Table, typed: str) -> Bearer | None:
    """By whole name only, since a part of one might be meant for some gear."""
    found = Names(people(table).items(), "person").exactly(typed)
    return table.get(Bearer, found[0]) if found else None


def _check(table: Table, master: Bearer, person: Bearer, wage: int) -> None:
    if not master.is_character:
        raise Refusal(f"{master.name} can't employ anyone. Only characters hire.")
    for one in (master, person):
        if one.standing != "active":
            raise Refusal(f"{one.name} is {standing_of(one)}, so nobody is hired.")
    if employer := table.find(Bearer, person.master):
        raise Refusal(f"{person.name} already serves {employer.name}. /item drop ends that.")
    if table.fight and table.fight.side_of(person.id) == "foes":
        raise Refusal(f"{person.name} is fighting the party. Hire them once that is over.")
    table.game.npcs.require_room(table, master, 1)
    table.game.npcs.coins.require(master, wage)


def is_hiring(table: Table, action: Buy) -> bool:
    """If /item buy names a person, offer them a daily wage. The GM answers for them."""
    if not (person := _person_named(table, action.item)):
        return False
    refuse_unread(action, "item price actor", "Hiring someone")
    master, npcs = acting(table, Bearer, action.actor), table.game.npcs
    wage = npcs.coins.parse(action.price) if action.price else npcs.usual_wage
    terms = Hire(master.id, person.id, wage)
    if table.user.is_gm:
        table.run(terms)
        return True
    _check(table, master, person, wage)
    table.involved[person.id] = None
    text = f"{master.name} offers {person.name} {npcs.coins.show(wage)} a day."
    table.headline(f"{master.name} would hire {person.name}")
    offers.lapse(table, "hire", master)
    choices = {"GM: they agree": terms, "GM: they refuse": None}
    offers.offer(table, "hire", text, choices, about=master, for_gm=True)
    return True


def hire(table: Table, action: Hire) -> None:
    master, person = table.get(Bearer, action.master), table.get(Bearer, action.person)
    _check(table, master, person, action.wage)
    person.master, person.wage = master.id, action.wage
    table.involved[person.id] = None
    table.headline(f"{master.name} hires {person.name}", "good", story=True)
    table.note(
        f"For {table.game.npcs.coins.show(action.wage)} a day, they join the party's fights. "
        "The GM plays them, and /item drop dismisses them.",
        "small",
    )
    pay_wages(table, person, 1)


def pay_wages(table: Table, person: Bearer, days: int) -> None:
    """Pay for as many days as the employer can. Someone left unpaid goes."""
    master, coins = table.find(Bearer, person.master), table.game.npcs.coins
    if master is None or master.standing != "active":
        table.note(f"{person.name} has nobody left to serve, and goes.", "bold")
        person.master, person.wage = "", 0
        return
    paid = min(days, master.purse // person.wage) if person.wage else days
    coins.pay(table, master, -paid * person.wage, f"{person.name}'s wages")
    person.purse = coins.checked(person.purse + paid * person.wage)
    if paid < days:
        table.note(f"{master.name} can't pay {person.name}, who goes.", "bold")
        person.master, person.wage = "", 0


def is_dismissal(table: Table, master: Bearer, typed: str) -> bool:
    """If /item drop names a person whom they employ, let that person go."""
    person = _person_named(table, typed)
    if person is None or person.master != master.id:
        return False
    person.master, person.wage = "", 0
    table.headline(f"{master.name} dismisses {person.name}", story=True)
    return True


def suggest_for_hire(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    free = (face for face in faces(table) if is_known(table, face) and not face.master)
    return ((f"{face.name} · hire by the day", face.name) for face in free)


def suggest_hired(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    master = acting(table, Bearer, filled.get("as", ""))
    return (face.name for face in faces(table) if face.master == master.id)


CHAPTER = Chapter(
    handlers={Hire: hire}, suggestions={"for_hire": suggest_for_hire, "hired": suggest_hired}
)
