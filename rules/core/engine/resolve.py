"""Who is acting, and who is meant."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TypeVar

from msgspec import Struct

from rules.core.engine.documents import STALE
from rules.core.engine.name_tags import bare
from rules.core.engine.seclusion import hideout, players_in, tag_if_apart
from rules.core.engine.table import Table
from rules.core.model import CHARACTER, EVERYONE, FOE, HENCHMAN, PERSON, Fight, Persona
from rules.core.model.documents import Seat
from rules.core.refusal import Refusal
from rules.core.text import Names, fold, lists
from rules.core.text.names import ambiguous, numbered_names

P = TypeVar("P", bound=Persona)

_WHAT = "character or foe"
_PARTY = ("party", "theparty", "wholeparty", "thewholeparty", "everyone", "everybody", "all")


class Face(Struct, gc=False):
    """A person without their scores, which is far quicker to read by the hundred."""

    id: str
    name: str
    hidden: bool = False
    known_to: tuple[str, ...] = ()
    master: str = ""


def faces(table: Table) -> list[Face]:
    return table.skim(Persona, Face, PERSON)


def is_known(table: Table, person: Persona | Face) -> bool:
    if not person.hidden or table.user.is_gm:
        return True
    told = (table.find(Persona, id) for id in person.known_to)
    return any(character and character.owner == table.user.id for character in told)


def make_known(table: Table, person: Persona) -> None:
    """Let the table know a person's name and face: in a private scene, only those present."""
    if person.hidden and (witnesses := table.witnesses) is not None:
        person.known_to = list(dict.fromkeys([*person.known_to, *witnesses]))
    else:
        person.hidden, person.known_to = False, []


def people(table: Table) -> dict[str, str]:
    """The ids of the people whom the asker knows of, by name."""
    return {face.name: face.id for face in faces(table) if is_known(table, face)}


def people_hired(table: Table, master: Persona) -> int:
    return sum(face.master == master.id for face in faces(table))


def owns(table: Table, persona: Persona) -> bool:
    """Whether the user may read someone's secrets or dispose of them, as a stand-in may not."""
    return table.user.is_gm or persona.owner == table.user.id


def controls(table: Table, persona: Persona) -> bool:
    return owns(table, persona) or table.player_of(persona) == table.user.id


def refuse_sitting_out(table: Table, personas: Iterable[Persona]) -> None:
    for one in personas:
        if one.standing == "active" and not table.takes_part(one):
            raise Refusal(f"{one.name} is sitting out until /char back. Name someone else.")


def own_character(table: Table, kind: type[P]) -> P | None:
    """The character this person is playing, if any."""
    seat = table.find(Seat, str(table.user.id))
    persona = table.find(kind, seat.playing) if seat else None
    if persona and (persona.owner != table.user.id or persona.standing != "active"):
        persona = None
    if persona and table.is_here(persona):
        return persona
    mine = [
        p for p in table.all(kind, CHARACTER) if p.owner == table.user.id and p.standing == "active"
    ]
    return next(filter(table.is_here, mine), persona or next(iter(mine), None))


def acting(table: Table, kind: type[P], name: str = "") -> P:
    """The person's own character or, by name, anyone in play that they control."""
    persona = named(table, kind, name) if name else own_character(table, kind)
    if persona is None:
        if table.user.is_gm:
            raise Refusal("You have no character here. Name who acts, or make one with /char new.")
        raise Refusal("You have no character in play here. Make one with /char new.")
    if not controls(table, persona):
        raise Refusal(f"{persona.name} isn't yours to play. Ask their player or the GM.")
    if persona.standing != "active":
        raise Refusal(f"{persona.name} is {standing_of(persona)}. The GM can change that.")
    if (
        table.audience is EVERYONE
        and (persona.is_character or persona.master)
        and not table.is_here(persona)
    ):
        raise Refusal(
            f"{persona.name} isn't in this scene. The GM can bring them with /scene open."
            if table.scene
            else f"{persona.name} is in a scene elsewhere. Act there, until the GM closes it."
        )
    table.involved[persona.id] = None
    return persona


def standing_of(persona: Persona) -> str:
    return "waiting for the GM's approval" if persona.standing == "pending" else persona.standing


def named(table: Table, kind: type[P], name: str) -> P:
    """Anyone at all, by typed name or id, whether or not they are still in play."""
    persona = table.find(kind, name)
    if persona is None or not is_known(table, persona):
        if name.startswith((CHARACTER, HENCHMAN, FOE, PERSON)):
            raise Refusal(STALE)
        persona = table.get(kind, _id_of(table, name))
    scene = None if table.user.is_gm or table.whole_party else hideout(table, persona)
    if scene and table.user.id not in players_in(table, scene):
        raise Refusal(f"{persona.name} is in a private scene. Try again once the GM closes it.")
    table.involved[persona.id] = None
    tag_if_apart(table, ())
    return persona


def several(table: Table, kind: type[P], names: str) -> list[P]:
    """A list of names; "party" or "everyone" is every character in play, and "wolves" a mob."""
    known = cache(lambda: set(map(fold, _everyone(table))))
    found: list[P] = []
    for name in lists.entries(names, lambda text: fold(text) in known()) or [names]:
        if fold(name) in _PARTY:
            found += _party(table, kind)
        elif (mob := _mob(table, name, plural=True)) and fold(name) not in known():
            found += [named(table, kind, member.id) for member in mob]
        else:
            found.append(named(table, kind, name))
    tag_if_apart(table, found)
    return list({persona.id: persona for persona in found}.values())


def _party(table: Table, kind: type[P]) -> list[P]:
    if party := table.party(kind):
        return party
    raise Refusal("There is nobody in the party yet. Players join with /char new.")


def name_is_taken(table: Table, name: str, by_other_than: str = "") -> bool:
    return any(fold(n) == fold(name) and i != by_other_than for n, i in _everyone(table).items())


def numbered_name(table: Table, name: str, first: int = 1) -> str:
    """The name with the lowest number after it that nobody in the campaign has."""
    return next(numbered_names(name, _everyone(table), first))


def _id_of(table: Table, name: str) -> str:
    fight = table.fight
    typed = fold(name)
    # The usual case, settled without reading anyone's document.
    if fight and (id := _in_fight(fight, typed)):
        return id
    if id := table.names(CHARACTER).get(name):
        return id
    everyone = Names(_everyone(table).items(), _WHAT)
    if exact := everyone.exactly(name):
        return exact[0]
    if typed in ("me", "myself"):
        return acting(table, Persona).id
    if mob := _mob(table, name):
        if mob[1:]:
            raise ambiguous(name, [member.name for member in mob])
        return mob[0].id
    try:
        return everyone.find(name)
    except Refusal as refusal:
        if fight or everyone.matches(name):
            raise
        if table.bot_is_gm:
            raise Refusal(f"{refusal} No fight is on. /play shows your choices.") from None
        raise Refusal(f"{refusal} Foes appear once the GM uses /gm fight start.") from None


def _in_fight(fight: Fight, typed: str) -> str | None:
    for combatant in fight.combatants:
        if fold(combatant.name) == typed:
            return combatant.id
    for combatant in fight.combatants:
        if combatant.name == combatant.mob and typed == fold(f"{combatant.name} 1"):
            return combatant.id  # one with a name of its own is still the first of its kind
    return None


def _mob(table: Table, name: str, *, plural: bool = False) -> list[Persona]:
    """Those still standing in the mob of that name or, if all have fallen, those."""
    combatants = table.fight.combatants if table.fight else []
    mob = Names({c.mob: c.mob for c in combatants if c.mob}.items(), "foe").recognised(name)
    if mob is None or (plural and fold(name).endswith(fold(mob))):
        return []
    members = [table.get(Persona, c.id) for c in combatants if c.mob == mob]
    is_down = table.game.combat.is_down
    standing = [one for one in members if one.standing == "active" and not is_down(table, one)]
    return standing or members


def _everyone(table: Table) -> dict[str, str]:
    fight = table.fight
    known = table.names(CHARACTER) | table.names(HENCHMAN)
    if table.tagged:  # or the fight's name for someone would seem to be another's
        known = {bare(name): id for name, id in known.items()}
    known |= {c.name: c.id for c in (fight.combatants if fight else ())}
    taken = {fold(name): id for name, id in known.items()}
    for name, id in people(table).items():
        # A player may have taken the name of someone hidden from them.
        known[name if taken.get(fold(name), id) == id else f"{name} (2)"] = id
    return known


def suggest_anyone(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    return iter(_everyone(table))


def suggest_party(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    yield "Party"
    yield from (persona.name for persona in table.company(Persona))


def suggest_controlled(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    if table.user.is_gm:
        return suggest_anyone(table, filled)
    return (persona.name for persona in table.company(Persona) if controls(table, persona))
