"""Who is in the party: the players' characters, and companions to make up the number."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rules.core import limits
from rules.core.engine import Table
from rules.core.engine.solo import Errand
from rules.core.fight.turns import AskFirst
from rules.core.model import CHARACTER, Campaign, Persona
from rules.core.model.documents import Seat
from rules.core.model.saga import Saga
from rules.core.refusal import Refusal
from rules.core.solo import decks
from rules.core.solo.waiting import is_quiet
from rules.core.solo.words import solo_of
from rules.core.text import listed

FULL = 4
P = TypeVar("P", bound=Persona)


def leader_of(table: Table) -> int:
    """Whoever began or, until they have a character, the first to join. A GM's choice stands.

    It is derived, since the Campaign must stay out of undo.
    """
    campaign = table.get(Campaign, "")
    if campaign.is_lent:
        return campaign.leader
    owners = [one.owner for one in table.all(Persona, CHARACTER) if one.owner]
    return owners[0] if owners and campaign.leader not in owners else campaign.leader


def has_room(table: Table) -> bool:
    return len(table.names(CHARACTER)) < limits.CHARACTERS


def _cast(table: Table) -> list[str]:
    """The names of the people who still have a part in the story."""
    saga = table.get(Saga, "")
    people = [one.name for one in (saga.person, *saga.people) if one]
    return people + [quest.giver for quest in (saga.quest, *saga.offered) if quest]


def recruit(table: Table, calling: str = "", owner: int = 0) -> Persona:
    """Add a character. One with no owner is a companion, whom the GM plays."""
    if not has_room(table):
        raise Refusal(f"A campaign holds {limits.CHARACTERS} characters. Delete one first.")
    one = solo_of(table).recruit(table, calling)
    sexes = solo_of(table).sexes(one)
    # Given names alone keep a fight's lines short, so each must be new, and easily told apart.
    names = (decks.new_name(table, table.dice.pick(sexes)) for _ in range(30))
    taken = {name.split()[0] for name in (*table.names(CHARACTER), *_cast(table)) if name}
    initials = {other.name[0] for other in table.party(Persona)}
    fresh = (name.split()[0] for name in names if name[0] not in initials)
    given = next((name for name in fresh if name not in taken), "")
    one.name = given or decks.new_name(table, sexes[0])
    one.id, one.owner = table.new_id(Persona, CHARACTER), owner
    table.put(one)
    table.involved[one.id] = None
    if owner:
        table.ensure(Seat, str(owner)).playing = one.id
    summary = table.game.roster.summary(table, one)
    table.note(f"{one.name} joins the party: {summary}", story=True)
    return one


def growth(
    table: Table, key: str, label: str, ready: Sequence[P], grow: Callable[[list[P]], None]
) -> Iterator[Errand]:
    """One button for all who have earned something, which improves the presser's own.

    With nothing of their own to spend, they may do it for absent players, as with Play for.
    """
    ready = [one for one in ready if one.owner]
    user, guarded, names = table.user, table.guarded, listed(one.name for one in ready)
    own = [one for one in ready if one.owner == user.id]
    absent = [one for one in ready if one.away or is_quiet(table, one)]

    def run() -> None:
        if not (own or absent or user.may("lead")):
            raise Refusal(
                f"That is for whoever plays {names}, or the leader. "
                "Anyone may, once they have kept the party waiting for a day."
            )
        if guarded and not (own or absent):
            raise AskFirst(f"This chooses the gains for {names}, in their player's place.")
        table.headline("Lessons learnt", "good")
        grow(own or absent or [*ready])

    if ready:
        yield Errand(key, label, f"the suggested gains, for {names}", run, personal=True)


def fill(table: Table) -> None:
    while len(table.party(Persona)) < FULL and has_room(table):
        recruit(table)


def make_room(table: Table, friend: Persona) -> None:
    """A companion gives up their place to a friend who has joined."""
    party = table.party(Persona)
    companions = [one for one in party if not one.owner]
    if len(party) > FULL and companions and not table.fight:
        leaver = companions[-1]
        solo_of(table).hand_over(table, leaver, friend)
        leaver.standing = "retired"
        table.note(f"{leaver.name} takes another road, leaving you money and gear.", story=True)
