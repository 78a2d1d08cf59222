"""Putting the days that have passed in order for the clock's card."""

from collections import Counter, defaultdict
from itertools import pairwise, takewhile

from rules.core.model import EVERYONE, AnyEvent, Changed, Rolled

FEW_CHANGES = 3  # to one score; a digest tells any more in one line


def _on_the_card(event: AnyEvent) -> bool:
    return event.to is EVERYONE and not (event.detail or event.card)


def _changes(chronicle: list[AnyEvent]) -> list[tuple[int, Changed]]:
    """Those on the front of the clock's card, or of a private scene's."""
    changes = ((n, e) for n, e in enumerate(chronicle) if type(e) is Changed)
    return [(n, e) for n, e in changes if e.to is EVERYONE and not e.detail and e.card <= 0]


def _failed_roll(chronicle: list[AnyEvent], place: int, change: Changed) -> int | None:
    """Where the roll is that led to a change, if its victim had just failed one."""
    for earlier in range(place - 1, -1, -1):
        event = chronicle[earlier]
        if event.day != change.day or isinstance(event, Changed):
            break
        if isinstance(event, Rolled) and event.outcome:
            theirs = event.what.startswith(f"{change.who},") and event.to is EVERYONE
            return earlier if theirs and event.tone == "bad" else None
    return None


def _lift_lasting_harm(chronicle: list[AnyEvent]) -> list[AnyEvent]:
    """Take out each failed roll whose cost to a score is lasting news, such as a scar."""
    lifted: list[AnyEvent] = []
    for place, (change, news) in enumerate(pairwise(chronicle)):
        if not (isinstance(change, Changed) and news.story and _on_the_card(news)):
            continue
        if change.detail and (roll := _failed_roll(chronicle, place, change)) is not None:
            lifted += [news, chronicle[roll], *filter(_on_the_card, chronicle[roll + 1 : place])]
            lifted += takewhile(_is_a_maximum, chronicle[place + 2 :])
    taken = set(map(id, lifted))
    chronicle[:] = [event for event in chronicle if id(event) not in taken]
    for event in lifted:
        event.day, event.detail = None, False
    return lifted


def _is_a_maximum(event: AnyEvent) -> bool:
    return isinstance(event, Changed) and event.what.startswith("maximum")


def _net_changes(chronicle: list[AnyEvent]) -> list[Changed]:
    """A line for each score that changed day after day. Its steps go behind the More button."""
    runs = defaultdict(list)
    for _, change in _changes(chronicle):
        runs[change.who, change.what].append(change)
    net = []
    for (who, what), steps in runs.items():
        if len(steps) > FEW_CHANGES:
            reasons = Counter(step.because for step in steps if step.because)
            why = ", ".join(reason + f" ×{n}" * (n > 1) for reason, n in reasons.most_common(4))
            net.append(
                Changed(who, what, steps[0].before, steps[-1].after, why, card=steps[0].card)
            )
            for step in steps:
                step.detail = True
    return net


def in_order(chronicle: list[AnyEvent], *, one_day: bool) -> tuple[list[AnyEvent], list[AnyEvent]]:
    """The lasting harm, and then the rest: the totals, and each day in turn.

    A single day has room for the rolls that did harm, and needs no heading.
    """
    harm = _lift_lasting_harm(chronicle)
    if one_day:
        for place, change in _changes(chronicle):
            if (roll := _failed_roll(chronicle, place, change)) is not None:
                chronicle[roll].detail = False
    rest = [*_net_changes(chronicle), *chronicle]
    for event in rest if one_day else ():
        event.day = None
    return harm, rest
