"""Play with no GM in a d20 game, put together from its hooks."""

from functools import partial

from rules.core.engine import Chapter, Moment, Table
from rules.core.engine.solo import Solo
from rules.core.model.documents import HouseRules
from rules.core.model.saga import Saga
from rules.core.solo import decks, play
from rules.core.solo.words import at_finale
from rules.core.text import percent
from rules.d20.solo import company, effects, town
from rules.d20.solo.descent import Descent, depth, funds, pay, region
from rules.d20.solo.entries import Depth
from rules.d20.solo.hooks import Hooks


def _beats(saga: Saga) -> list[str]:
    if at_finale(saga):
        return ["rooms", "draw:return:delve", "draw:temptation", "camp", "draw:finale", "lose"]
    past = len(saga.done) + len(saga.failed)
    between = "temptation:delve" if past % 2 else "delve"
    return [
        "draw:lead",
        *["draw:delve"] * (not past),  # newcomers take the long way down
        "rooms",
        "draw:return:delve",
        "draw:complication",
        "camp",
        f"draw:{between}",
        "draw:climax",
        "lose",
    ]


def _go_down(game: Hooks, table: Table, to: str, paid: bool) -> list[str]:
    game.provision(table)
    scout, saga = effects.attempt(game, table, game.scouting, 0), table.get(Saga, "")
    if scout.roll():
        saga.edge += 1
        table.note(f"{scout.who.name} finds a way down that nobody is watching. Edge +1.")
    else:
        table.note(f"{scout.who.name} finds the way down. So has everything else.")
    return []


def _journey(game: Hooks, table: Table, to: str) -> str:
    scout = effects.attempt(game, table, game.scouting, 0)
    where = table.book[Depth][to].name.replace("The", "the", 1)
    return f"down to {where}. {scout.who.name} scouts, for edge ({percent(scout.chance)})"


def _status(game: Hooks, table: Table) -> str:
    here, show = depth(table), table.game.npcs.coins.show
    haul = table.ensure(Descent).haul
    line = f"Depth {here.level} of {len(table.book[Depth])} · party's money: {show(funds(table))}"
    line += f" · {show(haul)} of treasure to bring home" * bool(haul)
    if table.get(Saga, "").screen == "town" and (ware := town.out_of_reach(game, table)):
        line += f" · too dear as yet: {ware.name}, {show(ware.price)}"
    return line


def solo(game: Hooks, quests: int) -> Solo:
    """`quests` is one for each depth but the last."""

    def begin(table: Table) -> None:
        rules = table.ensure(HouseRules)
        rules.chosen = {**game.house_rules, **rules.chosen}

    return Solo(
        episodes=game.episodes,
        plots=game.plots,
        pitch=game.pitch,
        prologue=game.prologue,
        primer=game.primer,
        begin=begin,
        callings=game.callings,
        recruit=partial(company.recruit, game),
        sexes=lambda one: ["woman"] if company.class_id(one) in game.women else decks.SEXES,
        kill=game.kill,
        epitaph=partial(company.epitaph, game),
        hand_over=partial(company.hand_over, game),
        ailments=lambda table, one: ", ".join(game.ailments(table, one)),
        earned=lambda one: one.xp,
        show_earned=lambda xp: f"{xp:,} XP",
        funds=funds,
        pay=pay,
        conditions=effects.conditions(game),
        outcomes=effects.effects(game),
        attempt=partial(effects.attempt, game),
        number=partial(effects.number, game),
        empower=partial(effects.empower, game),
        minions=4,
        beats=_beats,
        leaving=("threat", "skimp"),
        site_words=(
            "The farthest room has the way on, with loot and edge for whoever clears it.",
            "Here is the way on. It is guarded.",
            "You go the long way round, and lose time.",
        ),
        quests=quests,
        town=lambda table: game.town,
        status=partial(_status, game),
        regions=lambda table, evil, left: [region(table)],
        journey=partial(_journey, game),
        march=partial(_go_down, game),
        favour=60,
        come_to_town=partial(town.come_home, game),
        errands=partial(town.errands, game),
        remedies=partial(town.remedies, game),
        ruling=game.ruling,
        tidy=partial(company.tidy, game),
    )


def chapters(game: Hooks) -> tuple[Chapter, ...]:
    own = Chapter(
        entries=[Depth, game.episodes, game.plots],
        documents=[Descent],
        hooks={Moment.FIGHT: partial(company.brace, game)},
    )
    return own, play.CHAPTER
