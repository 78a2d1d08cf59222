"""Playing the turns of those who have no player: whom they go for, and when they run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import cycle

from rules.core.engine import Chapter, Moment, Option, Table, Tally, offers, use
from rules.core.fight import distance
from rules.core.fight.actions import AutomateFoes, MobAttack
from rules.core.fight.turns import (
    current,
    next_turn,
    question_waiting,
    ready,
    still_up,
    this_turn,
    victor,
)
from rules.core.model import Fight, Persona, Rolled
from rules.core.model.fight import other
from rules.core.refusal import Refusal
from rules.core.text import counted, listed, stacked
from rules.core.text.words import roll_call

FOES = Option(
    "foes",
    "Foes' turns",
    {
        "gm": "The GM presses once for all the foes that come up together.",
        "automatic": "They act as soon as they are up, with no press.",
    },
)
MOST_LINES = 12

# Someone, whom they went for, and what came of it.
Deed = tuple[Persona, Persona, Tally]


def foes_up(table: Table, fight: Fight) -> list[Persona]:
    """Those who may act now, if none of them has a player."""
    up = ready(table, fight)
    return [] if any(persona.owner for persona in up) else up


def act_together(table: Table, fight: Fight, mob: list[Persona]) -> list[Deed]:
    """Play each one's turn, stopping early if someone must be asked something."""
    combat, deeds = table.game.combat, list[Deed]()
    side = fight.side_of(mob[0].id)
    enemies = still_up(table, fight.ids(other(side)))
    first = table.dice.die(len(enemies)) - 1 if len(enemies) > 1 else 0
    in_turn = cycle(enemies[first:] + enemies[:first])
    shaken = side == "foes" and not combat.times_morale and _is_shaken(table, fight)
    for who in mob:
        target = _target(table, fight, who, enemies, in_turn)
        if target is None:
            break
        if not combat.is_down(table, who) and not runs(table, fight, who, shaken=shaken):
            tally = combat.act(table, who, target)
            for part in (tally, *tally.others):
                deeds.append((who, table.find(Persona, part.target) or target, part))
            if tally.unfinished:
                break
        fight.acted.append(who.id)
        if not table.unattended and question_waiting(table):
            break
    return deeds


def _target(
    table: Table, fight: Fight, who: Persona, enemies: list[Persona], in_turn: Iterator[Persona]
) -> Persona | None:
    combat = table.game.combat
    match combat.motive(table, who):
        case "weakest":
            standing = [enemy for enemy in enemies if not combat.is_down(table, enemy)]
            weakest = min(standing, key=lambda enemy: combat.health(table, enemy), default=None)
            if weakest and combat.health(table, weakest) < 1:
                return weakest
        case "guard" if fight.leader:
            threats = [id for id, aim in reversed(fight.aims.items()) if aim == fight.leader]
            if standing := still_up(table, [id for id in threats if id not in fight.fled]):
                return standing[0]
    return next((t for _ in enemies if not combat.is_down(table, t := next(in_turn))), None)


def _is_shaken(table: Table, fight: Fight) -> bool:
    """Whether the foes have lost their leader, or half their number."""
    if fight.leader and (fight.leader in fight.fled or not still_up(table, [fight.leader])):
        return True
    mustered = len(fight.cleared) + sum(one.side == "foes" for one in fight.combatants)
    return 2 * len(still_up(table, fight.ids("foes"))) <= mustered


def rout(fight: Fight, broken: Iterable[Persona]) -> None:
    """Have these spend their turns fleeing, from now on."""
    fight.routed += [who.id for who in broken if who.id not in fight.routed]


def all_broken(table: Table, fight: Fight) -> bool:
    """Whether the only foes on their feet are trying to get away."""
    broken = False
    for id in reversed(fight.ids("foes")):  # one at a time, so that most go unread
        for foe in still_up(table, [id]):
            if id not in fight.routed and not table.game.combat.is_fleeing(table, foe):
                return False
            broken = True
    return broken


def runs(table: Table, fight: Fight, foe: Persona, *, shaken: bool = False) -> bool:
    """Whether someone spends this turn fleeing. Being shaken tests their nerve only once."""
    combat = table.game.combat
    if foe.id not in fight.routed:
        tested = combat.times_morale or (shaken and use(table, foe, "nerve", "fight"))
        if not (tested and combat.breaks(table, foe)):
            return False
        rout(fight, [foe])
    if not distance.run_length(table, foe):
        return False
    away = distance.try_to_flee(table, fight, foe)
    table.note_grouped(
        "Lost heart, and got away" if away else "Lost heart, but can't get away", foe
    )
    return True


def mob_attack(table: Table, action: MobAttack) -> None:
    fight = this_turn(table, action.step)
    if offer := question_waiting(table):
        raise Refusal(f"The foes are waiting for an answer. {offers.question(table, offer)}")
    if not foes_up(table, fight):
        raise Refusal("No foe has a move left this turn. Use the fight's newest card.")
    last_round = fight.round + 1  # those who end one round may begin the next
    deeds, acted = list[Deed](), list[Persona]()
    while fight.round <= last_round and not question_waiting(table):
        if not (mob := foes_up(table, fight)):
            break
        first = len(table.events)
        with table.tersely():
            theirs = act_together(table, fight, mob)
        _tell_attacks(table, first, theirs)
        deeds += theirs
        moved = {*fight.acted, *(who.id for who, _, _ in deeds)}
        # A question may have stopped the mob partway.
        acted += [who for who in [w for w in mob if w.id in moved] or mob if who not in acted]
        if question_waiting(table) or victor(table, fight):
            break
        next_turn(table, fight)
        if table.saga:  # the bot as GM looks at how the fight stands after every turn
            break
    fight.paused, fight.moved_on = question_waiting(table) is not None, False
    table.sum_up_changes()
    _tell(table, fight, acted, deeds)


def are_automatic(table: Table, fight: Fight) -> bool:
    return fight.foes_automatic or table.house_rule(FOES.id) == "automatic"


def automate_foes(table: Table, action: AutomateFoes) -> None:
    fight = current(table)
    if fight.began != action.began:
        raise Refusal("That fight is already over. Use this one's newest card.")
    fight.foes_automatic = action.on
    if not action.on:
        table.headline("The foes wait for the GM again")
        return
    if foes_up(table, fight) and not (question_waiting(table) or victor(table, fight)):
        table.run(MobAttack(fight.step))
    table.note("I will play the foes until this fight ends. Order can stop that.", "small")


def _offer_to_stop(table: Table) -> None:
    if table.user.is_gm and (fight := table.fight) and fight.foes_automatic:
        table.button("Stop rolling for the foes", AutomateFoes(fight.began, on=False))


def _tell_attacks(table: Table, first: int, deeds: list[Deed]) -> None:
    """Put one group's tallies where its dice begin: after its moves, and before the harm done."""
    by_target: dict[str, list[Deed]] = defaultdict(list)
    for deed in deeds:
        if deed[2].attacks:
            by_target[deed[1].name].append(deed)
    lines = [
        f"{roll_call([who.name for who, _, _ in theirs])} → {name}: {_score(theirs)}"
        for name, theirs in by_target.items()
    ]
    with table.apart(table.audience) as told:
        for line in lines[:MOST_LINES]:
            table.note(line)
        if lines[MOST_LINES:]:
            with table.in_detail():
                table.note("; ".join(lines[MOST_LINES:]))
    since = enumerate(table.events[first:], first)
    at = next((at for at, event in since if isinstance(event, Rolled)), first)
    table.events[at:at] = told


def _tell(table: Table, fight: Fight, acted: list[Persona], deeds: list[Deed]) -> None:
    attacked = any(tally.attacks for _, _, tally in deeds)
    title = called(fight, acted)
    title += f": {_score(deeds)}" if attacked else " act" if acted[1:] else " acts"
    hurt = any(tally.hits and who.is_foe for who, _, tally in deeds)
    table.lead(title, "bad" if hurt else "plain")


def _score(deeds: list[Deed]) -> str:
    attacks, hits = sum(deed[2].attacks for deed in deeds), sum(deed[2].hits for deed in deeds)
    if (attacks, hits) == (1, 0):
        return "miss"
    return f"{counted(attacks, 'attack')}, {counted(hits, 'hit')}"


def called(fight: Fight, group: list[Persona]) -> str:
    """A group as a card names it: "Bone Sexton and Skeleton ×6"."""
    mobs = {combatant.id: combatant.mob for combatant in fight.combatants}
    kinds: dict[str, list[str]] = defaultdict(list)
    for persona in group:
        kinds[mobs.get(persona.id) or persona.name].append(persona.name)
    return listed(stacked(kind, len(n)) if n[1:] else n[0] for kind, n in kinds.items())


CHAPTER = Chapter(
    handlers={MobAttack: mob_attack, AutomateFoes: automate_foes},
    hooks={Moment.OVERVIEW: _offer_to_stop},
    house_rules=[FOES],
)
