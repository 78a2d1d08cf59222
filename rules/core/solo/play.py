"""What players do in a campaign with no GM: begin, join, choose, vote and skip."""

from contextlib import nullcontext

from rules.core.characters.roster import ShowSheet
from rules.core.engine import Chapter, Moment, Table, own_character
from rules.core.fight.turns import join as join_fight
from rules.core.model import Persona
from rules.core.model.episodes import THEMES
from rules.core.model.saga import Saga
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.sites.actions import Camp, Explore, SiteMove
from rules.core.solo import camping, card, fighting, ledger, party, quests, voting, waiting
from rules.core.solo.actions import BreakOff, Choose, FightItOut, Join, Play, PlayFor, Skip
from rules.core.solo.choices import choices, open_story
from rules.core.solo.director import as_gm, close_accounts, direct
from rules.core.solo.fight_card import offer_to_play_for
from rules.core.solo.quiet import run_openly
from rules.core.solo.words import at_finale, called, is_decisive, players, solo_of, why_absent

STALE = "The story has moved on since that card. /play brings back the present one."
HAS_GM = "This campaign has a GM, who runs the story. /help says what you can do."


def _saga(table: Table) -> Saga:
    if not table.bot_is_gm:
        raise Refusal(HAS_GM)
    if (saga := table.find(Saga)) is None:
        raise Refusal("The story hasn't begun. /play begins it.")
    return saga


def play(table: Table, action: Play) -> None:
    solo = solo_of(table)
    if not table.bot_is_gm:
        raise Refusal(HAS_GM)
    if (saga := table.find(Saga)) is None:
        finales = (one.when for one in table.book[solo.episodes] if one.deck == "finale")
        written = {word for when in finales for word in when}
        evils = [plot for plot in table.book[solo.plots] if f"evil:{plot.id}" in written]
        saga = table.put(
            Saga(evil=table.dice.pick(evils).id, began=table.calendar.day, step=table.seq * 100)
        )
        with as_gm(table):
            if players(table):  # a GM has handed over a campaign that is under way
                open_story(table, saga)
            else:
                solo.begin(table)
    elif _has_no_way_in(table, saga):
        table.audience = table.user.id
        table.headline("Who are you?")
        table.note(f"{why_absent(table)} A newcomer joins at once.")
        card.offer_callings(table)
        if not table.fight:
            return
    elif table.find(Visit, table.group) and not (table.fight or saga.peril):
        table.run(Explore())
        return
    else:
        table.audience = table.user.id
        table.note("The present card is below.")
    table.play_on(saga)


def _has_no_way_in(table: Table, saga: Saga) -> bool:
    """A fight's card and a room's have no place for Join."""
    if own_character(table, Persona) or not players(table):
        return False
    return bool(table.fight) or saga.screen == "site"


def join(table: Table, action: Join) -> None:
    saga = _saga(table)
    if own := own_character(table, Persona):
        table.audience = table.user.id
        table.run(ShowSheet(own.id))
    elif saga.ending:
        raise Refusal("This story is over. /play has its chronicle, and Play again.")
    elif not action.calling:
        table.audience = table.user.id
        table.headline("Who are you?")
        card.offer_callings(table)
    else:
        calling = table.book[table.game.npcs.classes].find(action.calling)
        owner, causes = table.user.id, solo_of(table).causes
        is_first = saga.screen == "cause" and not players(table)  # whom the live card asks
        if causes and action.cause not in causes and not is_first:
            table.audience = owner
            card.offer_causes(table, calling.id)
            return
        led = party.leader_of(table)
        with as_gm(table):
            one = party.recruit(table, calling.id, owner)
            if action.cause in causes:
                solo_of(table).swear(table, one, action.cause)
            party.make_room(table, one)
            if fight := table.fight:
                join_fight(table, fight, [one], "party")
            if saga.screen == "cause" and not causes:
                open_story(table, saga)
        table.lead(f"{one.name}, {called(calling.name)}", "good", calling.text)
        if party.leader_of(table) != led:
            table.note(f"{one.name} leads the party, and may decide for it.", "small")


def _current(table: Table, step: int) -> Saga:
    saga = _saga(table)
    if step != saga.step or table.fight or not players(table):
        raise Refusal(STALE)
    return saga


def _voter(table: Table) -> Persona | None:
    """The presser's character. Only the leader may act without one."""
    voter = own_character(table, Persona)
    if voter is None and not table.user.may("lead"):
        raise Refusal(f"{why_absent(table)} Press Join on the card first.")
    return voter


def choose(table: Table, action: Choose) -> None:
    saga, voter = _current(table, action.step), _voter(table)
    chosen = next((one for one in choices(table, saga) if one.key == action.key), None)
    if chosen is None:
        raise Refusal("The party can't do that now. /play shows what it can.")
    if chosen.personal:  # it needs no vote, and leaves any that is open as it stands
        with as_gm(table):
            chosen.run()
            close_accounts(table)
        if saga.screen == "site":
            run_openly(table, Explore())
        return
    if voter and not voting.carries(table, saga, voter, chosen.key):
        table.note(f"{voter.name} votes: {chosen.label}.")
        return
    saga.step, saga.votes = saga.step + 1, {}
    # The opening's companions bring purses, which it tells of itself.
    money = nullcontext() if saga.screen == "cause" else ledger.money(table)
    with as_gm(table), ledger.earnings(table), money:
        chosen.run()
        close_accounts(table)


def skip(table: Table, action: Skip) -> None:
    saga = _current(table, action.step)
    _voter(table)
    if saga.screen != "episode" or saga.peril:
        raise Refusal(STALE)
    saga.veiled += [theme for theme in THEMES if theme == action.theme and theme not in saga.veiled]
    saga.step, saga.votes, saga.screen = saga.step + 1, {}, ""
    table.headline(
        f"Veiled from now on: {action.theme}"
        if action.theme in saga.veiled
        else "The story moves on"
    )
    if not is_decisive(saga):
        return
    if not at_finale(saga):
        quests.set_aside(table, saga)
    elif action.theme:  # the ending is still the party's to choose, without the telling
        saga.screen = "episode"
    else:
        quests.end(table, saga, "untold")


def _is_stale(table: Table, action: Choose | Skip) -> bool:
    saga = table.find(Saga)
    return saga is None or saga.step != action.step


CHAPTER = Chapter(
    documents=[Saga, waiting.Awaited],
    handlers={
        Play: play,
        Join: join,
        Choose: choose,
        Skip: skip,
        Camp: camping.camp,
        FightItOut: fighting.fight_it_out,
        BreakOff: fighting.break_off,
        PlayFor: fighting.play_for,
    },
    claims={SiteMove: voting.vote_on_leaving},
    cards={Saga: card.draw},
    spent={Choose: _is_stale, Skip: _is_stale, FightItOut: fighting.is_stale},
    hooks={
        Moment.DIRECT: direct,
        Moment.OVERVIEW: offer_to_play_for,
        Moment.ROOM: camping.tell_hurts,
        Moment.MOVED_ON: waiting.keep_time,
    },
)
