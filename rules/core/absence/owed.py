"""The turns and answers that people owe, and the careful moves that the bot makes for them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rules.core.engine import Chapter, Moment, Table, offers
from rules.core.engine.offers import Offer
from rules.core.fight.actions import EndFight, MobAttack, PlayAbsent
from rules.core.fight.careful import take_careful_turn
from rules.core.fight.turns import question_waiting, ready, still_up, victor
from rules.core.gm.group_check import Asked, roll_for, tell_results, yet_to_roll
from rules.core.model import Fight, Persona
from rules.core.model.scenes import MAIN, WHOLE
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.sites.explore import MOVES
from rules.core.sites.meetings import whereabouts
from rules.core.text import listed

HELD = ":held"  # ends the key of a turn that is only open for a follow-up
END = ":end"  # and that of a fight with no turns left


class Owed(NamedTuple):
    key: str  # the same for as long as it is the same turn or question
    group: str
    what: str  # as everyone in the group may hear it: "a turn in round 2"
    by: list[Persona]  # with none, it is the GM's
    # Does it for some of those. What takes the GM's judgement has no such thing.
    settle: Callable[[Table, list[Persona]], None] | None = None

    @property
    def kind(self) -> str:
        """That of the document which holds it: a fight, an asked test, an offer or a visit."""
        return self.key.partition(":")[0]

    @property
    def brief(self) -> bool:
        """Whether it is a chance that soon lapses, since its player has only just acted."""
        return self.key.endswith(HELD)

    @property
    def id(self) -> str:
        """That document's."""
        return self.key.split(":")[1]


def _turn(table: Table, fight: Fight) -> Iterator[Owed]:
    if not fight.round or question_waiting(table):
        return
    key, up = f"fight:{fight.id}:{fight.step}", ready(table, fight)
    if (left := victor(table, fight)) or not up:
        end = _end_fight if left == "party" else None  # what a defeat means is for the GM
        yield Owed(key + END, fight.id, "the end of the fight", [], end)
    elif players := [persona for persona in up if persona.owner]:
        holder = [one for one in players if fight.held and one.id == fight.held.persona]
        if holder:
            what = "a follow-up to the attack"
            yield Owed(key + HELD, fight.id, what, holder, _take_turns)
        if others := [one for one in players if one not in holder]:
            yield Owed(key, fight.id, f"a turn in round {fight.round}", others, _take_turns)
    else:
        yield Owed(f"{key}:foes", fight.id, "the foes' turn", [], _roll_attacks)


def _take_turns(table: Table, personas: list[Persona]) -> None:
    for persona in personas:
        take_careful_turn(table, table.get(Fight, table.group), persona)


def _roll_attacks(table: Table, personas: list[Persona]) -> None:
    table.run(MobAttack(table.get(Fight, table.group).step))


def _end_fight(table: Table, personas: list[Persona]) -> None:
    table.run(EndFight(table.get(Fight, table.group).began, settle=True))
    table.ping(*table.party(Persona))


def _roll(table: Table, asked: Asked) -> Iterator[Owed]:
    if late := yet_to_roll(table, asked):
        settle = partial(_roll_for, asked=asked)
        yield Owed(f"asked:{asked.id}", asked.group, f"a test of {asked.what}", late, settle)


def _roll_for(table: Table, personas: list[Persona], asked: Asked) -> None:
    roll_for(table, personas, asked)
    # By the time that a timer runs out, the test's own card is far up the channel.
    tell_results(table, asked, [one.id for one in personas if not table.bot_plays(one)])


def _answer(table: Table, offer: Offer) -> Iterator[Owed]:
    # A reminder would give a secret one away, and a lone choice is a chance, not a question.
    holds_up = offer.topic in table.game.combat.pauses
    if not holds_up and (offer.secret or not offer.choices[1:]):
        return
    about = None if offer.for_gm else table.find(Persona, offer.about)
    key, group = f"offer:{offer.id}", offers.group_of(table, offer)
    if about is None or not about.owner:
        yield Owed(key, group, "an answer", [])
    elif table.takes_part(about):
        yield Owed(key, group, "an answer", [about], partial(_choose, offer=offer))


def _choose(table: Table, personas: list[Persona], offer: Offer) -> None:
    offers.answer_carefully(table, offer)


def next_move(table: Table) -> Iterator[Owed]:
    """Where to go in a site, or whether to fight, has no careful answer: it is only reminded of."""
    if (visit := table.find(Visit, table.group)) and not table.fight:
        party = [] if table.house_rule(MOVES.id) == "gm" else table.party(Persona)
        movers = still_up(table, [one.id for one in party if table.player_of(one)])
        what = f"the next move {whereabouts(visit)}"
        yield Owed(f"visit:{visit.id}:{visit.step}", visit.id, what, movers)


def owed_here(table: Table) -> Iterator[Owed]:
    """What is owed in the table's own group."""
    for offer in table.all(Offer):
        if offer.group == WHOLE or offers.group_of(table, offer) == table.group:
            yield from _answer(table, offer)
    if fight := table.fight:
        yield from _turn(table, fight)
    for asked in table.all(Asked):
        if asked.group == table.group:
            yield from _roll(table, asked)


def all_owed(table: Table) -> dict[str, Owed]:
    """What is owed in every group, by key."""
    here, found = table.group, dict[str, Owed]()
    # After an import, a scene has no channel in which to remind anyone.
    scenes = [scene.id for scene in table.scenes.open if scene.channel] if table.scenes else []
    for group in (MAIN, *scenes):
        table.group = group
        found |= {owed.key: owed for owed in [*owed_here(table)] or next_move(table)}
    table.group = here
    return found


def settle(table: Table, owed: Owed, personas: list[Persona]) -> None:
    """Make the careful move for some of those who owe something."""
    assert owed.settle
    table.guarded, table.amended = False, True  # nobody is there to confirm or amend it
    owed.settle(table, personas)


def _owed_by_bot(table: Table) -> tuple[Owed, list[Persona]] | None:
    for owed in owed_here(table):
        if personas := [persona for persona in owed.by if table.bot_plays(persona)]:
            return owed, personas
    return None


def play_absent(table: Table, action: PlayAbsent) -> None:
    if (found := _owed_by_bot(table)) is None:
        raise Refusal("Nobody whom I play has anything to do now.")
    settle(table, *found)
    with table.in_detail():
        table.note(f"I played for {listed(one.name for one in found[1])}.", "small")


def _play_next(table: Table) -> None:
    if not table.then and _owed_by_bot(table):
        table.then = PlayAbsent()


CHAPTER = Chapter(handlers={PlayAbsent: play_absent}, hooks={Moment.MOVED_ON: _play_next})
