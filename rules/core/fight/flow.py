"""What happens round every action: asking first about a slip, then passing any fight's turn."""

from contextlib import nullcontext, suppress

from msgspec.structs import replace

from rules.core import limits
from rules.core.engine import (
    Chapter,
    Moment,
    Table,
    leave,
    name_tags,
    named,
    offers,
    seclusion,
    several,
)
from rules.core.engine.resolve import controls, own_character, refuse_sitting_out
from rules.core.fight.actions import (
    Anyway,
    AnywaySlowly,
    AutomateFoes,
    EndFight,
    EndTurn,
    MobAttack,
    NextTurn,
    Reorder,
    TakeTurn,
)
from rules.core.fight.choosing import as_meant
from rules.core.fight.foe_turns import are_automatic, foes_up
from rules.core.fight.lifecycle import draw_in
from rules.core.fight.live_card import mine
from rules.core.fight.moves import moves_of, take_aim
from rules.core.fight.turns import (
    AskFirst,
    FightInTheWay,
    current,
    next_turn,
    open_turn,
    put_first,
    question_waiting,
    ready,
    this_turn,
    victor,
)
from rules.core.model import EVERYONE, Action, Attack, Cast, Check, Fight, Headline, Persona, Who
from rules.core.model.action import GM_ONLY, decode_action
from rules.core.model.actions import Advance, Buy, Drop, Give, Sell, Use
from rules.core.refusal import Refusal
from rules.core.text import Names, clean, listed
from rules.core.text.lists import parts

SLIP = "slip"
NAMED = 12


def play(table: Table, action: Action) -> None:
    """Run a submitted action, with what follows. Rules call one another by `Table.run`."""
    with name_tags.allowed(table) if table.scenes else nullcontext():
        _play(table, action)


def _play(table: Table, action: Action) -> None:
    table.guarded = True
    action, began_in = as_meant(table, action), table.group
    try:
        _run(table, action)
    except AskFirst as slip:
        table.start_over()
        _ask_first(table, action, str(slip))
        return
    except leave.NeedsLeave as needed:
        leave.ask_leave(table, action, needed)
        return
    except FightInTheWay as fight:
        if not table.user.is_gm:
            raise
        _offer_to_end(table, fight)
        return
    if action.view:
        seclusion.keep_to_asker(table)
    if action.view or not action.undoable:
        return
    table.fire(Moment.ACTED)
    # An answer may be what the fight was waiting for.
    if (table.has_read(Fight, table.group) or isinstance(action, offers.Answer)) and table.fight:
        table.audience = EVERYONE
        move_on(table, table.fight, action)
        if isinstance(table.then, MobAttack) and _foes_were_waiting(table, table.fight):
            table.then = None
    table.fire(Moment.DIRECT)
    table.fire(Moment.MOVED_ON)
    _tell_each_group(table, action, began_in)


def _tell_each_group(table: Table, action: Action, began_in: str) -> None:
    if table.spans_scenes or table.tagged:
        seclusion.tell_scenes(table)
    elif table.user.is_gm and not action.whole_party and table.group == began_in:
        seclusion.follow_concerned(table)


def _foes_were_waiting(table: Table, fight: Fight) -> bool:
    """Whether their turn was waiting for the GM's press before this action, as after an undo."""
    before = table.copier(as_found=True)()
    then = before.fight
    if then is None or (then.began, then.step) != (fight.began, fight.step):
        return False
    return bool(foes_up(before, then)) and not (question_waiting(before) or victor(before, then))


def _run(table: Table, action: Action) -> None:
    if isinstance(action, Attack | Cast | Use) and table.fight and not table.amendment:
        _enrol_outsider(table, table.fight, action)
    attack = action if isinstance(action, Attack) else None
    # What an amended attack is aimed at isn't known until it runs.
    target = _target_of(table, attack) if attack and not table.amendment else None
    if isinstance(action, Attack | Cast) and action.target and not (target or table.amendment):
        refuse_sitting_out(table, _aimed_at(table, action.target))
    _run_narrated(table, action)
    if isinstance(action, Give | Drop | Sell | Buy | Advance) and action.actor:
        _mind_the_owner(table, action)
    if attack and target and (fight := table.fight) and (attacker := _actor(table, attack)):
        take_aim(fight, attacker, target)


def _actor(table: Table, action: Attack | Cast | Use) -> Persona | None:
    if not action.actor:
        return own_character(table, Persona)
    return table.find(Persona, action.actor) or next(iter(_aimed_at(table, action.actor)), None)


def _enrol_outsider(table: Table, fight: Fight, action: Attack | Cast | Use) -> None:
    """Whoever meddles in a fight is in it, before the dice, so that all its rules apply."""
    who = _actor(table, action)
    if who is None or fight.side_of(who.id):
        return
    targets = _aimed_at(table, action.target) if action.target else []
    # A spell may name no one foe, as when it falls on them all.
    if any(fight.side_of(one.id) for one in targets) or (isinstance(action, Cast) and not targets):
        draw_in(table, [who])


def _aimed_at(table: Table, typed: str) -> list[Persona]:
    with suppress(Refusal):  # whatever is wrong with the names, the game will say
        return several(table, Persona, typed)
    return []


def _mind_the_owner(table: Table, action: Give | Drop | Sell | Buy | Advance) -> None:
    """Stop a stand-in's dealings. They have been played by now, so the GM is asked no nonsense."""
    actor = table.find(Persona, action.actor) or next(iter(_aimed_at(table, action.actor)), None)
    if actor is None or not leave.stands_in(table, actor):
        return
    if isinstance(action, Advance):
        raise Refusal(f"How {actor.name} advances is for their own player, or the GM.")
    told = (e.text for e in table.events if isinstance(e, Headline) and e.to == table.audience)
    leave.require_leave(table, actor, next(told, action.item))


def _offer_to_end(table: Table, fight: FightInTheWay) -> None:
    table.start_over()
    table.audience = table.user.id
    table.headline(str(fight))
    table.note("Play it out or end it, and then ask again.")
    table.button("End that fight", EndFight(fight.began))


def _run_unless_claimed(table: Table, action: Action) -> None:
    claim = table.game.claims.get(type(action))
    if not (claim and claim(table, action)):
        table.run(action)


def _run_narrated(table: Table, action: Action) -> None:
    """Put the action's line of narration under its outcome. The game's rule never sees it."""
    if not (isinstance(action, Attack | Cast | Check) and action.say.strip()):
        _run_unless_claimed(table, action)
        return
    line, first = clean(action.say, "narration", limits.TEXT), len(table.events)
    _run_unless_claimed(table, replace(action, say=""))
    table.note(f"“{line}”")
    told = enumerate(table.events[first:], first)
    after = next((at + 1 for at, event in told if isinstance(event, Headline)), first)
    if not table.silent:
        table.events.insert(after, table.events.pop())


def _target_of(table: Table, attack: Attack) -> Persona | None:
    """The one foe that an attack names. Whatever is wrong with the name, the game will say."""
    target = None
    with suppress(Refusal):
        target = named(table, Persona, attack.target) if table.fight and attack.target else None
    if target and table.fight and target.id in table.fight.fled:
        raise Refusal(f"{target.name} has fled. Choose another target.")
    if target is None or not target.is_foe:
        return None
    if table.guarded and target.standing == "active" and table.game.combat.is_down(table, target):
        raise AskFirst(f"{target.name} is already down.")
    return target


def _ask_first(table: Table, action: Action, why: str) -> None:
    table.audience = table.user.id
    table.headline(why)
    anyway = (AnywaySlowly if action.slow else Anyway)(action.code())
    if anyway.fits_a_button:
        table.button("Do it anyway", anyway)
        return
    about = own_character(table, Persona)
    offers.lapse(table, SLIP, about)
    offers.offer(
        table, SLIP, "Go ahead?", {"Do it anyway": anyway, "Never mind": None}, about=about
    )


def anyway(table: Table, action: Anyway) -> None:
    meant = decode_action(action.action, table.game.actions)
    if meant.who is not Who.ANYONE and not (meant.who is Who.GM and table.user.is_gm):
        raise Refusal(GM_ONLY)
    table.guarded, table.audience = False, EVERYONE
    table.set_audience(meant)
    _run(table, meant)


def move_on(table: Table, fight: Fight, action: Action) -> None:
    """End a turn in which nobody has anything left to do, and set automatic foes going."""
    held = fight.held
    if held and held.seq != table.seq and _is_chosen(table, held.persona, held.choices, action):
        fight.held = None
    if question_waiting(table) or not fight.round or victor(table, fight):
        return
    if fight.slot and not ready(table, fight) and not isinstance(action, EndTurn | MobAttack):
        offers.lapse_here(table, SLIP)
        next_turn(table, fight)
        fight.moved_on = True
        if question_waiting(table):  # which the new turn has raised
            return
    goes_on = fight.paused or are_automatic(table, fight)
    if goes_on and foes_up(table, fight) and not isinstance(action, MobAttack | AutomateFoes):
        table.then = MobAttack(fight.step)
    elif fight.paused:
        fight.paused = False


def _is_chosen(table: Table, holder: str, choices: list[tuple[str, str]], action: Action) -> bool:
    """Whether an action takes up a held turn's choice, by its button or by typing."""
    typed = isinstance(action, Attack | Anyway) and holder in table.involved
    return typed or action.code() in (code for _, code in choices)


def take_turn(table: Table, action: TakeTurn) -> None:
    fight = this_turn(table, action.step)
    if victor(table, fight):
        raise Refusal("Nobody is left to fight. The GM ends the fight from its newest card.")
    main, buttons, _ = moves_of(table, fight, mine(table, fight))
    # The button says Attack, so it never casts.
    unspelled = (move.action for move in (main, *buttons) if not move.spell)
    _run(table, next(unspelled, EndTurn(fight.step, passing=True)))


def end_turn(table: Table, action: EndTurn) -> None:
    fight = this_turn(table, action.step)
    if offer := question_waiting(table):
        raise Refusal(f"The fight is waiting for an answer. {offers.question(table, offer)}")
    up = ready(table, fight)
    holder = [persona for persona in up if fight.held and persona.id == fight.held.persona]
    ending = [persona for persona in holder or up if controls(table, persona)]
    if action.passing:  # a GM who also plays passes for their own
        ending = [one for one in ending if table.player_of(one) == table.user.id] or ending
    if not ending and not table.user.may("lead"):
        chair = "party's leader" if table.saga else "GM"
        raise Refusal(f"It isn't your turn. The {chair} can end a turn for an absent player.")
    _end(table, fight, ending or holder or up)


def _end(table: Table, fight: Fight, ending: list[Persona]) -> None:
    names = listed(persona.name for persona in ending[:NAMED])
    passed = not any(persona.id in fight.acted for persona in ending)
    if names:
        table.headline(f"{names}: {'no action' if passed else 'turn ended'}")
    else:
        table.headline("The turn passes")
    fight.done += [persona.id for persona in ending]
    fight.held, fight.paused = None, False
    if not ready(table, fight):
        next_turn(table, fight)


def next_by_gm(table: Table, action: NextTurn) -> None:
    fight = current(table)
    if fight.moved_on and fight.slot and table.guarded:
        table.audience = table.user.id
        table.headline(f"The turn has already moved on, to {fight.slot.label}")
        table.note("An attack ends its turn by itself.")
        table.button(f"Skip {fight.slot.label}", EndTurn(fight.step))
    elif offer := question_waiting(table):
        asked = offers.question(table, offer)
        raise Refusal(f"The fight is waiting for an answer, which you may give. {asked}")
    else:
        _end(table, fight, ready(table, fight))


def reorder(table: Table, action: Reorder) -> None:
    """Put some first: next in this round if they have yet to act, and first in later ones."""
    fight = current(table)
    slots = {slot.label: slot.label for slot in fight.order}
    members = {c.name: s.label for s in fight.order for c in fight.combatants if c.id in s.ids}
    known = Names([*slots.items(), *members.items()], "turn in the order")
    labels = list(dict.fromkeys(known.find(name) for name in parts(action.first)))
    if not labels:
        raise Refusal("Name whoever should go first, with commas between.")
    fight.first = labels
    # A turn that is under way is finished first.
    busy = fight.slot and not {*fight.acted, *fight.done}.isdisjoint(fight.slot.ids)
    start = fight.at + bool(busy)
    up, fight.order[start:] = fight.slot, put_first(fight.order[start:], labels)
    table.headline(f"First in the order: {listed(labels)}")
    if fight.slot is not up:
        open_turn(table, fight)


CHAPTER = Chapter(
    handlers={
        Anyway: anyway,
        AnywaySlowly: anyway,
        TakeTurn: take_turn,
        EndTurn: end_turn,
        NextTurn: next_by_gm,
        Reorder: reorder,
    }
)
