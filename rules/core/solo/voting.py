"""How the party decides with no GM: by a majority, or by its leader."""

from collections import Counter

from rules.core.engine import Table
from rules.core.model import Persona
from rules.core.model.saga import Saga
from rules.core.model.sites import OUTSIDE
from rules.core.sites import card, explore
from rules.core.sites.actions import SiteMove
from rules.core.sites.delve import Delve
from rules.core.solo.waiting import is_quiet
from rules.core.solo.words import players
from rules.core.text import listed

LEAVE = "leave"
AFTER_A_DAY = "After a day, press again and your vote carries."


def carries(table: Table, saga: Saga, voter: Persona, key: str) -> bool:
    """Cast the presser's vote. Returns whether that decides it."""
    if table.user.may("lead"):
        return True
    saga.votes[voter.id] = key
    present = [one for one in players(table) if not one.away or one is voter]
    present = [one for one in present if not is_quiet(table, one)]
    backers = {one.owner for one in present if saga.votes.get(one.id) == key}
    return 2 * len(backers) > len({one.owner for one in present})


def tell_vote(table: Table, saga: Saga) -> None:
    if not saga.votes:
        return
    if LEAVE in saga.votes.values():
        table.note("To agree to leave, choose it too. Any other move ends the vote.")
    missing = [one for one in players(table) if not (one.away or one.id in saga.votes)]
    counts = sorted(Counter(saga.votes.values()).values(), reverse=True)
    if counts[1:] and all(is_quiet(table, one) for one in missing):
        state = "tied" if counts[0] == counts[1] else "split"
        how = "Someone must change their vote, or the leader decide."
        table.note(f"The vote is {state}. {how} {AFTER_A_DAY}", "bold")
    elif missing:
        table.note(f"Waiting for {listed(one.name for one in missing)}. {AFTER_A_DAY}", "bold")


def _leads_out(delve: Delve, action: SiteMove) -> bool:
    if action not in [option.action for option in card.options(delve)]:
        return False  # for the move's own handler to refuse
    return action.deed == "leave" or OUTSIDE in delve.ways()[action.at].ends


def vote_on_leaving(table: Table, action: SiteMove) -> bool:
    """Leaving a site early costs everyone, so it takes a vote. Any other move ends that vote.

    Returns whether the party stays for now.
    """
    saga = table.saga
    if saga is None or saga.screen != "site" or saga.peril:
        return False
    voter = next((one for one in players(table) if table.player_of(one) == table.user.id), None)
    if voter and action.deed in ("go", "break", "leave"):
        delve = explore.take_up(table, action)
        if _leads_out(delve, action) and not carries(table, saga, voter, LEAVE):
            card.tell_room(delve, f"{voter.name} votes to leave")
            return True
    saga.votes = {}
    return False
