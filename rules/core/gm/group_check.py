"""/gm ask: one check for several characters, on one card that is redrawn as they roll."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Annotated

from msgspec.structs import replace

from rules.core.engine import Chapter, Table, several
from rules.core.engine.dice import Dice
from rules.core.engine.game import Waiting
from rules.core.engine.resolve import refuse_sitting_out
from rules.core.engine.seclusion import group_with
from rules.core.engine.suggestions import suggested
from rules.core.model import (
    EVERYONE,
    GM,
    Action,
    Bound,
    Check,
    Document,
    Headline,
    Note,
    Persona,
    PersonaId,
    Record,
    Rolled,
    Text,
    Upgrade,
    Who,
)
from rules.core.model.action import Secrecy
from rules.core.model.actions import CATCH_UP, Recap
from rules.core.model.bounds import Label
from rules.core.model.events import AnyEvent, Audience, may_see
from rules.core.model.upgrades import Documents
from rules.core.refusal import Refusal
from rules.core.text import clean, fold, listed

KEPT = 10
MOST_ASKED = 50
LONGEST = 100


class Result(Record, kw_only=True):
    persona: PersonaId
    text: Text
    roll: Rolled | None = None
    for_gm: bool = False


class Asked(Document, kw_only=True):
    kind = "asked"
    group: Text = ""
    what: Label
    difficulty: Text = ""
    mod: Annotated[int, Bound(-100, 100)] = 0
    using: Text = ""
    secrecy: Secrecy = ""
    personas: Annotated[list[PersonaId], Bound(most=50)]
    results: list[Result] = []

    @property
    def shown_to(self) -> str:
        return self.group


class Ask(Action, frozen=True):
    routine = True
    who = Who.GM
    what: str
    whom: str = ""
    difficulty: str = ""
    mod: int = 0
    using: str = ""
    secrecy: Secrecy = ""  # not `secret`, which would hide the card itself


class RollAsked(Action, frozen=True):
    in_place = True
    amendable = {"using": Who.ANYONE}
    asked: str
    using: str = ""


class RollTheRest(Action, frozen=True):
    who = Who.GM
    in_place = True
    asked: str


class ChooseAid(Action, frozen=True):
    view = True
    private = True
    asked: str


class ShowResults(Action, frozen=True):
    view = True
    private = True
    asked: str


def _of_this_group(table: Table) -> list[Asked]:
    return [asked for asked in table.all(Asked) if asked.group == table.group]


def yet_to_roll(table: Table, asked: Asked) -> list[Persona]:
    done = {result.persona for result in asked.results}
    found = (table.find(Persona, id) for id in asked.personas if id not in done)
    return [persona for persona in found if persona and table.takes_part(persona)]


def excuse(asked: Asked, personas: list[Persona]) -> None:
    """Stop waiting for some, so that the card no longer names them."""
    excused = {one.id for one in personas} - {result.persona for result in asked.results}
    asked.personas = [id for id in asked.personas if id not in excused]


def check_for(asked: Asked, persona: Persona, using: str = "") -> Check:
    aids = ",".join(filter(None, [asked.using, using]))
    return Check(asked.what, persona.id, asked.difficulty, asked.mod, aids, secret=asked.secrecy)


def _obstacles(table: Table, asked: Asked, personas: list[Persona]) -> dict[str, Refusal]:
    """Why some can't roll, found on copies so that a refusal leaves no changes behind."""
    found, copy = {}, table.copier()
    for persona in personas:
        trial = copy()
        trial.dice, trial.asked = Dice(0), True
        try:
            trial.run(check_for(asked, persona))
        except Refusal as refusal:
            found[persona.id] = refusal
    return found


def ask(table: Table, action: Ask) -> None:
    personas = several(table, Persona, action.whom or "party")
    refuse_sitting_out(table, personas)
    if len(personas) > MOST_ASKED:
        raise Refusal(f"One card asks up to {MOST_ASKED}. Name some of them with “who”.")
    groups: dict[str, list[Persona]] = {}
    for persona in personas:
        groups.setdefault(group_with(table, persona), []).append(persona)
    here = table.group
    for group, members in groups.items():
        if group != here:  # its card is posted in that group's own channel
            table.group = group
            with table.privately(table.user.id):
                _ask_group(table, action, members)
                table.note(f"Asked where they are: {listed(one.name for one in members)}.", "bold")
    table.group = here
    if here in groups:
        table.play_on(_ask_group(table, action, groups[here]))
    elif len(groups) == 1:
        [table.group] = groups


def _ask_group(table: Table, action: Ask, personas: list[Persona]) -> Asked:
    what = clean(action.what, "check", LONGEST)
    asked = Asked(
        id=table.new_id(Asked),
        group=table.group,
        what=what[0].upper() + what[1:],
        difficulty=action.difficulty,
        mod=action.mod,
        using=action.using,
        secrecy=action.secrecy,
        personas=[persona.id for persona in personas],
    )
    obstacles = _obstacles(table, asked, personas)
    if len(obstacles) == len(personas):
        raise obstacles[personas[0].id]
    earlier = sorted(_of_this_group(table), key=lambda old: bool(yet_to_roll(table, old)))
    for old in earlier[: max(len(earlier) + 1 - KEPT, 0)]:
        table.drop(old)
    table.involved.update(dict.fromkeys(asked.personas))
    with table.in_detail():
        table.headline(f"Test {asked.what}: {listed(persona.name for persona in personas)}")
    return table.put(asked)


def mine(table: Table, asked: Asked) -> Persona:
    """The presser's next, characters before henchmen."""
    late = yet_to_roll(table, asked)
    mine = [p for p in late if table.user.id in (p.owner, table.player_of(p))]
    if not mine:
        rest = " To roll for the others, press More." if table.user.is_gm else ""
        raise Refusal(f"You have nobody left to roll for on that card.{rest}")
    return max(mine, key=lambda persona: (persona.owner == table.user.id, persona.is_character))


def roll_asked(table: Table, action: RollAsked) -> None:
    asked = table.get(Asked, action.asked)
    persona = mine(table, asked)
    roll(table, asked, persona, check_for(asked, persona, action.using))
    table.play_on(asked)
    tell_if_complete(table, asked)


def tell_if_complete(table: Table, asked: Asked) -> None:
    """Call the GM back once the last roll is in, unless they made it."""
    by_gm = table.user.is_gm and table.user.id
    if asked.results and not by_gm and not yet_to_roll(table, asked):
        with table.announcing():
            table.note(f"Everyone has rolled {asked.what}.")
            if asked.secrecy:  # the test's own card has no results
                table.button(CATCH_UP, Recap())
            table.ping_gms()


def roll_the_rest(table: Table, action: RollTheRest) -> None:
    asked = table.get(Asked, action.asked)
    table.group, personas = asked.group, yet_to_roll(table, asked)
    if not personas:
        raise Refusal("Everyone has rolled. /gm ask makes a new card.")
    roll_for(table, personas, asked)


def roll_for(table: Table, personas: list[Persona], asked: Asked) -> None:
    table.amended = True  # several rolls can't be amended as one
    for persona in personas:
        if obstacles := _obstacles(table, asked, [persona]):
            asked.results.append(Result(persona=persona.id, text="no roll"))
            with table.privately(), table.in_detail():
                table.note(str(obstacles[persona.id]))
        else:
            roll(table, asked, persona, check_for(asked, persona))
    table.play_on(asked)
    tell_if_complete(table, asked)


def _audience(secrecy: Secrecy, persona: Persona) -> Audience:
    return {"": EVERYONE, "secret": persona.owner, "blind": GM}[secrecy]


def roll(
    table: Table, asked: Asked, persona: Persona, check: Check, *, on_card: bool = True
) -> None:
    """`on_card` leaves it to the test's own card to show the roll."""
    audience, table.asked = _audience(check.secret, persona), True
    terse = on_card and not check.secret
    with table.apart(audience) as told, table.tersely() if terse else nullcontext():
        table.run(check)
        if check.secret and not any(isinstance(event, Headline) for event in table.events):
            table.lead(f"{persona.name}, in secret")  # a headline sends it to whoever may see it
    table.events += told
    asked.results.append(result := _result(persona, told, audience))
    result.for_gm |= check.secret != asked.secrecy
    for note in (e for e in told if on_card and isinstance(e, Note) and e.to is EVERYONE):
        note.detail |= note.style == "small" or result.for_gm  # not worth a message of its own


def _result(persona: Persona, told: list[AnyEvent], audience: Audience) -> Result:
    rolls = [event for event in told if isinstance(event, Rolled)]
    roll = next((roll for roll in rolls if roll.to == audience), None)
    # Some checks, such as searching, are rolled where only the GM can see.
    hidden = None if roll else next(iter(rolls), None)
    if roll := roll or hidden:
        roll = replace(roll, what="", to=EVERYONE, sealed=False, stand_in=False, detail=False)
    said = (event.text for event in told if isinstance(event, Headline) and event.to == audience)
    text = (roll and roll.outcome) or next(said, "done")
    return Result(persona=persona.id, text=text, roll=roll, for_gm=bool(hidden))


def _tell(table: Table, persona: Persona, result: Result) -> None:
    if result.roll:
        table.tell(replace(result.roll, what=persona.name, outcome=result.text))
    else:
        named = persona.name in result.text
        table.note(result.text if named else f"{persona.name}: {result.text}", "bold")


def _results(table: Table, asked: Asked) -> list[tuple[Persona, Result]]:
    found = ((table.find(Persona, result.persona), result) for result in asked.results)
    return [(persona, result) for persona, result in found if persona]


def tell_results(table: Table, asked: Asked, whose: list[str]) -> None:
    """As everyone may see them."""
    for persona, result in (pair for pair in _results(table, asked) if pair[0].id in whose):
        if asked.secrecy or result.for_gm:
            table.note(f"{persona.name} has rolled.")
        else:
            _tell(table, persona, result)


def terms(asked: Asked) -> str:
    manner = {"": "", "secret": "In secret", "blind": "Blind: only the GM sees the dice"}
    given = {"Difficulty": asked.difficulty, "Modifier": asked.mod and f"{asked.mod:+}"}
    said = [f"{name} {value}" for name, value in (given | {"Using": asked.using}).items() if value]
    return " · ".join(filter(None, [*said, manner[asked.secrecy]]))


def _draw(table: Table, asked: Asked) -> None:
    results, waiting = _results(table, asked), yet_to_roll(table, asked)
    count = f": {len(results)} of {len(results) + len(waiting)} rolled" if results else ""
    table.headline(f"Test {asked.what}{count}")
    if said := terms(asked):
        table.note(said, "small")
    tell_results(table, asked, asked.personas)
    if not (results or waiting):
        table.note("Nobody is left to roll.")
    if waiting:
        table.note(f"Waiting for {listed(persona.name for persona in waiting)}.")
        table.ping(*waiting)
        table.button("Roll", RollAsked(asked.id), main=True)
        table.button("Roll using…", ChooseAid(asked.id))
    table.button("More" if waiting else "Results", ShowResults(asked.id))


def choose_aid(table: Table, action: ChooseAid) -> None:
    asked = table.get(Asked, action.asked)
    persona = mine(table, asked)
    aids = suggested(table, "using", {"what": asked.what, "as": persona.id})
    aids = [aid for aid in aids if fold(aid.value) != fold(asked.using)]
    table.headline(f"{persona.name} tests {asked.what}")
    if not aids:
        table.note("They have nothing more to call on.")
    table.menu("Using", RollAsked(asked.id), "using", aids)
    table.button("Roll without", RollAsked(asked.id))


def show_results(table: Table, action: ShowResults) -> None:
    asked, user = table.get(Asked, action.asked), table.user
    table.headline(f"Test {asked.what}")
    for persona, result in _results(table, asked):
        if may_see(GM if result.for_gm else _audience(asked.secrecy, persona), user.id, user.is_gm):
            _tell(table, persona, result)
        else:
            table.note(f"{persona.name} has rolled.")
    if late := yet_to_roll(table, asked):
        table.note(f"Waiting for {listed(persona.name for persona in late)}.")
        table.button("Roll the rest", RollTheRest(asked.id), main=True)


def _waiting(table: Table) -> Iterator[Waiting]:
    for asked in table.all(Asked):
        if late := yet_to_roll(table, asked):
            text = f"{asked.what}: {listed(persona.name for persona in late)} to roll"
            rest = f"Roll the rest: {asked.what}", RollTheRest(asked.id)
            yield Waiting(f"asked:{asked.id}", text, button=rest)


def _without_offers(documents: Documents) -> None:
    for key, fields in documents.items():
        if fields and key.startswith("asked:"):
            fields.pop("offers", None)


CHAPTER = Chapter(
    documents=[Asked],
    upgrades=[Upgrade(to=2, documents=_without_offers, replaces=["document asked.offers*"])],
    handlers={
        Ask: ask,
        RollAsked: roll_asked,
        RollTheRest: roll_the_rest,
        ChooseAid: choose_aid,
        ShowResults: show_results,
    },
    cards={Asked: _draw},
    waiting=_waiting,
)
