"""/char away and /char back."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext

from msgspec.structs import replace

from rules.core.engine import Chapter, Moment, Table, acting, named, offers
from rules.core.engine.resolve import owns, standing_of
from rules.core.fight.lifecycle import draw_in
from rules.core.fight.turns import leave, victor
from rules.core.gm.group_check import Asked, excuse, tell_if_complete, yet_to_roll
from rules.core.model import CHARACTER, HENCHMAN, Action, Fight, People, Persona
from rules.core.model.actions import CATCH_UP, Recap
from rules.core.model.documents import Absence
from rules.core.model.scenes import MAIN
from rules.core.refusal import Refusal
from rules.core.text import fold, listed
from rules.core.text.names import mentioned

OFFERED = 3  # characters with a button of their own


class GoAway(Action, frozen=True):
    routine = True
    whom: str = ""
    played_by: str = ""  # "the bot", a mention, or the name of that player's character


class ComeBack(Action, frozen=True):
    routine = True
    whom: str = ""


def _may_excuse(table: Table, persona: Persona) -> bool:
    return owns(table, persona) or table.user.may("lead")


def _characters(table: Table, whom: str) -> list[Persona]:
    """The one named, or else all of the user's own."""
    everyone = () if whom else table.all(Persona, CHARACTER)
    own = [one for one in everyone if one.owner == table.user.id and one.standing == "active"]
    if own:
        return own
    persona = named(table, Persona, whom) if whom else acting(table, Persona)
    if not _may_excuse(table, persona):
        raise Refusal(f"{persona.name} isn't yours. Ask their player or the GM.")
    if persona.standing != "active":
        raise Refusal(f"{persona.name} is {standing_of(persona)}, so there is nothing to miss.")
    if not persona.is_character:
        raise Refusal(f"{persona.name} isn't a player's character. Henchmen go with their master.")
    return [persona]


def _households(table: Table, characters: list[Persona]) -> list[Persona]:
    ids = {character.id for character in characters}
    return characters + [one for one in table.all(Persona, HENCHMAN) if one.master in ids]


def _go_to(table: Table, character: Persona) -> None:
    """Play on in their own scene, wherever this was typed, since that is who waits for them."""
    table.group = scenes.group_of(character) if (scenes := table.scenes) else MAIN


def _absence(table: Table, typed: str) -> Absence:
    if fold(typed) in ("", "nobody"):
        return Absence()
    if fold(typed) in ("bot", "thebot"):
        return Absence(bot=True)
    if user := mentioned(typed):
        return Absence(stand_in=user)
    for character in table.all(Persona, CHARACTER):
        if fold(character.name) == fold(typed) and character.owner:
            return Absence(stand_in=character.owner)
    raise Refusal(
        "For “played_by”, type “the bot” or the name of that player's character, as the "
        "suggestions do. A player's own name works only as a mention: type @ and pick them."
    )


def _is_away(table: Table, user: int) -> bool:
    everyone = table.all(Persona, CHARACTER)
    own = [one for one in everyone if one.owner == user and one.standing == "active"]
    return bool(own) and all(one.away for one in own)


def _lose_stand_in(table: Table, user: int) -> list[Persona]:
    """Have those whom someone was playing sit out, if that person is now away too."""
    if not _is_away(table, user):
        return []
    left = []
    for character in table.all(Persona, CHARACTER):
        if character.away and character.away.stand_in == user and character.standing == "active":
            character.away.stand_in = 0
            table.involved[character.id] = None
            left.append(character)
    if left:
        names = listed(one.name for one in left)
        table.note(f"Left with no stand-in, and now sitting out: {names}.", "bold")
        table.note("Their player or the GM can name another with /char away.", "small")
        table.ping_gms()
    return left


def go_away(table: Table, action: GoAway) -> None:
    characters, plan = _characters(table, action.whom), _absence(table, action.played_by)
    if not all(character.owner for character in characters):
        raise Refusal(f"{characters[0].name} has no player. Give them one with /campaign assign.")
    if plan.stand_in == characters[0].owner:
        raise Refusal(f"That is {characters[0].name}'s own player. Name another, or “the bot”.")
    if plan.stand_in and _is_away(table, plan.stand_in):
        raise Refusal("That player is away too. Name another, or “the bot”.")
    household = _households(table, characters)
    sitting_out = [one for one in household if not table.takes_part(one)]
    _go_to(table, characters[0])
    open_asks = [a for a in table.all(Asked) if a.group == table.group and yet_to_roll(table, a)]
    for character in characters:
        so_far = character.away or Absence(since=table.seq)
        character.away = replace(so_far, stand_in=plan.stand_in, bot=plan.bot)
        table.involved[character.id] = None

    table.headline(f"Away: {listed(character.name for character in characters)}")
    if plan.stand_in:
        table.tell(People("Played meanwhile by", [plan.stand_in]))
        table.ping(*characters)
    elif plan.bot:
        table.note("I will play them meanwhile, by their standing orders.")
    else:
        table.note("They sit out fights, tests, dangers, shares and bills.")
    table.note("They can't die before their player is back, with /char back.", "small")
    table.button("I'm back", ComeBack("" if characters[1:] else characters[0].id))
    leaving = _households(table, _lose_stand_in(table, characters[0].owner))
    if plan.stand_in or plan.bot:
        draw_in(table, sitting_out)
    else:
        leaving += household
        _offer_the_bot(table, characters)
    if leaving:
        _withdraw(table, leaving)
        for asked in open_asks:
            tell_if_complete(table, asked)


def _offer_the_bot(table: Table, characters: list[Persona]) -> None:
    for one in characters[:OFFERED]:
        whom = one.name if characters[1:] or one.owner != table.user.id else "me"
        table.button(f"Let the bot play {whom}", GoAway(one.id, "bot"))


def _withdraw(table: Table, household: list[Persona]) -> None:
    for asked in table.all(Asked):
        excuse(asked, household)
    here = table.group
    for fight in table.all(Fight):
        table.group = fight.id
        with nullcontext() if fight.id == here else table.privately():
            _leave(table, fight, [one for one in household if one.id in fight.ids()])
    table.group = here


def _leave(table: Table, fight: Fight, fighting: list[Persona]) -> None:
    for one in fighting:  # a wound that is held for an answer can't be left behind
        for offer in offers.waiting(table, about=one):
            if offer.topic in table.game.combat.pauses and table.find(offers.Offer, offer.id):
                offers.answer_carefully(table, offer)
    has_played = fight.round > 1 or victor(table, fight)
    if fought := [one for one in fighting if has_played or one.id in (*fight.acted, *fight.done)]:
        fight.excused += [one.id for one in fought if one.id not in fight.excused]
        table.note(f"Keeping a share in this fight's reward: {listed(one.name for one in fought)}.")
    # Whoever is up goes last, so that the turn passes to none of the others.
    for one in sorted(fighting, key=lambda one: bool(fight.slot and one.id in fight.slot.ids)):
        leave(table, fight, one)


def returning(table: Table, action: ComeBack) -> tuple[list[Persona], Recap]:
    """Those who would come back, and the recap of what they have missed."""
    characters = _characters(table, action.whom)
    if not (since := [one.away.since for one in characters if one.away]):
        raise Refusal(f"{characters[0].name} isn't away.")
    return [one for one in characters if one.away], Recap(min(since))


def come_back(table: Table, action: ComeBack) -> None:
    characters, recap = returning(table, action)
    _go_to(table, characters[0])
    sitting_out = [one for one in _households(table, characters) if not table.takes_part(one)]
    for character in characters:
        character.away = None
        table.involved[character.id] = None
    table.headline(f"Back: {listed(character.name for character in characters)}", "good")
    if characters[0].owner != table.user.id:
        table.ping(*characters)
        table.button(CATCH_UP, recap)
    draw_in(table, sitting_out)


def _is_back(table: Table, action: ComeBack) -> bool:
    persona = table.find(Persona, action.whom)
    return persona is not None and persona.away is None


def _is_arranged(table: Table, action: GoAway) -> bool:
    persona = table.find(Persona, action.whom)
    return bool(persona and persona.away and persona.away.bot and action.played_by)


def _status(table: Table) -> None:
    if away := [p.name for p in table.all(Persona, CHARACTER) if p.away and p.standing == "active"]:
        table.note(f"Away: {listed(away)}", "small")


def _suggest_players(table: Table, filled: Mapping[str, str]) -> Iterator[str | tuple[str, str]]:
    yield "The bot"
    for character in table.party(Persona):
        if character.owner and not character.away:
            yield f"{character.name}: their player", character.name


def _suggest_absentees(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    for one in table.all(Persona, CHARACTER):
        if one.owner and one.standing == "active" and _may_excuse(table, one):
            yield one.name


CHAPTER = Chapter(
    handlers={GoAway: go_away, ComeBack: come_back},
    spent={ComeBack: _is_back, GoAway: _is_arranged},
    hooks={Moment.STATUS: _status},
    suggestions={"played_by": _suggest_players, "absentees": _suggest_absentees},
)
