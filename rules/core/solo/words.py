"""Reading an episode against the campaign: its conditions, and the names in its text."""

import re
from collections.abc import Iterable

from rules.core.engine import Table
from rules.core.engine.solo import Solo
from rules.core.model import CHARACTER, Persona
from rules.core.model.episodes import NOT, Plot, parts
from rules.core.model.saga import Acquaintance, Quest, Saga
from rules.core.refusal import Refusal

AWAY_FOR = 6  # episodes, before someone may return
_PRONOUNS = {"man": ("he", "him", "his"), "woman": ("she", "her", "her")}
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SENTENCE_START = re.compile(r"(^|[.!?] )$")


def solo_of(table: Table) -> Solo:
    if table.game.solo is None:
        raise Refusal(f"{table.game.title} can't be played without a GM yet.")
    return table.game.solo


def plot_of(table: Table, id: str) -> Plot:
    return table.book[solo_of(table).plots][id]


def region_name(table: Table, id: str) -> str:
    return table.book[solo_of(table).plots.places][id].name


def called(calling: str) -> str:
    """A class, as it follows a name. Of “Witch or Wysard”, the first will do."""
    return calling.lower().partition(" or ")[0]


def players(table: Table) -> list[Persona]:
    """The living characters whom people play."""
    return [one for one in table.party(Persona) if one.owner]


def hurts(table: Table, group: Iterable[Persona]) -> str:
    """How each of a group is, leaving out those who are well."""
    combat, lines = table.game.combat, []
    for one in group:
        wounds = combat.wounds(table, one) if combat.health(table, one) < 1 else ""
        ailments = solo_of(table).ailments(table, one) if one.standing == "active" else ""
        if state := ", ".join(filter(None, [wounds, ailments])):
            lines.append(f"{one.name}: {state}")
    return " · ".join(lines)


def why_absent(table: Table) -> str:
    """For someone who has no character to play."""
    own = [one for one in table.all(Persona, CHARACTER) if one.owner == table.user.id]
    dead = [one.name for one in own if one.standing == "dead"]
    return f"{dead[-1]} is dead." if dead else "You have no character here."


def at_finale(saga: Saga) -> bool:
    return saga.quest is not None and saga.quest.plot == saga.evil


def is_last_stretch(table: Table, saga: Saga) -> bool:
    """Whether only the great evil is left, against which threat means nothing."""
    past = len(saga.done) + len(saga.failed)
    return at_finale(saga) or (saga.quest is None and past >= solo_of(table).quests)


def is_decisive(saga: Saga) -> bool:
    """Whether this is a quest's last scene."""
    return saga.agenda == ["lose"]


def due_back(saga: Saga) -> list[Acquaintance]:
    return [one for one in saga.people if len(saga.seen) - one.met >= AWAY_FOR]


def holds(table: Table, saga: Saga, conditions: Iterable[str]) -> bool:
    return all(_is_so(table, saga, one) != one.startswith(NOT) for one in conditions)


def _is_so(table: Table, saga: Saga, written: str) -> bool:
    word, values = parts(written)
    match word:
        case "questing":
            return saga.quest is not None and not at_finale(saga)
        case "friend" | "enemy":
            return any(person.mood == word for person in due_back(saga))
        case "marked":
            return values[0] in saga.marks
        case "quest":
            return saga.quest is not None and saga.quest.plot == values[0]
        case "evil":
            return saga.evil == values[0]
        case "edge" | "threat" | "doom":
            return bool(getattr(saga, word) >= int(values[0]))
        case "done":
            return len(saga.done) >= int(values[0])
    return solo_of(table).conditions[word](table, values)


def filled(table: Table, saga: Saga, text: str, actor: str = "", quest: Quest | None = None) -> str:
    """A text with its placeholders named. With no quest, those of a quest are the great evil's."""
    quest = quest or saga.quest or Quest(plot=saga.evil)
    plot, party = plot_of(table, quest.plot), table.party(Persona) or table.all(Persona, CHARACTER)
    hero = next((one.name for one in party if one.owner), party[0].name if party else "someone")
    others = [one.name for one in party if one.name != hero] or ["a fellow traveller"]
    names = {
        "hero": hero,
        "actor": actor or hero,
        "companion": others[len(saga.seen) % len(others)],
        "town": solo_of(table).town(table),
        "region": region_name(table, table.game.npcs.region(table)),
        "evil": plot_of(table, saga.evil).villain,
        "giver": quest.giver or "a stranger",
        "place": plot.place,
        "villain": plot.villain,
        "prize": plot.prize,
    }
    if person := saga.person:
        names |= {"person": person.name, "role": person.role, "deed": person.deed}
        names |= dict(zip(_PRONOUNS["man"], _PRONOUNS[person.sex], strict=True))

    def named(found: re.Match[str]) -> str:
        name = names.get(found[1].lower(), "someone")
        leads = found[1][0].isupper() or _SENTENCE_START.search(text[: found.start()])
        return name[:1].upper() + name[1:] if leads else name

    return _PLACEHOLDER.sub(named, text)


def bill(table: Table, amount: int) -> str:
    """The hint for paying, which never takes more than the party has."""
    means, show = solo_of(table).funds(table), table.game.npcs.coins.show
    return f"pay {show(amount)}" if amount <= means else f"pay all that you have ({show(means)})"
