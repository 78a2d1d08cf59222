"""What /help lists. Each line fits across a phone, and each topic on one of its screens."""

from typing import NamedTuple

from rules.core.engine import Game
from rules.core.model import Action, actions
from rules.core.solo.actions import Play

# A line is shown in every game, in those with a rule for an Action, or in those named.
Lines = list[tuple[type[Action] | tuple[str, ...] | None, str]]
BLACK_DEATH, D20, HIRING = ("black-death",), ("microlite", "osr"), ("black-death", "osr")


class Topic(NamedTuple):
    title: str
    hint: str
    for_gm: Lines
    for_all: Lines


ANYWHERE: Lines = [
    (None, "/roll: any dice"),
    (None, "/odds: their exact chances"),
    (None, "/oracle: yes or no"),
    (None, "/macro: save a roll under a name"),
    (None, "/rules: look up anything"),
]
PLAYERS: Lines = [
    (actions.Check, "/check: a skill, ability or save"),
    (actions.Attack, "/attack: strike or shoot"),
    (actions.Cast, "/cast: work a spell"),
    (None, "/explore: the room you are in"),
    (actions.Travel, "/travel: propose a rest or a journey"),
    (actions.Buy, "/item: buy, sell, equip, use, give"),
    (None, "/say: speak as your character"),
    (None, "/journal: people, quests and clues"),
    (None, "/char: sheet, notes, advance, print"),
    (None, "/roll: any dice"),
]
GMS: Lines = [
    (None, "/gm panel: the party, and what waits"),
    (None, "/say: speak as anyone"),
    (None, "/gm ask: one check for everyone"),
    (None, "/gm fight: start, forecast, end"),
    (None, "/explore: take the party into a site"),
    (None, "/gm time: pass, rest, remind"),
    (None, "/gm undo: take it back"),
]
TOPICS = {
    "story": Topic(
        "Quests and the story",
        "The journal, handouts, the recap",
        [
            (None, "/journal add kind:quest sets one"),
            (None, "/journal quest: mark it done or failed"),
            (None, "/journal reveal: show a handout"),
            (None, "/scene: split the party, even in private"),
            (None, "/campaign chronicle: the whole story"),
        ],
        [
            (None, "/journal show: quests, people, clues"),
            (None, "/journal add: write an entry"),
            (None, "/journal recap: where we left off"),
        ],
    ),
    "foes": Topic(
        "Foes and prep",
        "Stat lines, sites, people, tables, your own files",
        [
            (actions.MakeFoe, "/gm foe: a foe of your own"),
            (D20, "/gm foe stats: paste in a stat line"),
            (None, "/prep fight: save one, and see the odds"),
            (None, "/prep site: a ruin, for /explore"),
            (None, "/prep npc: a person, with scores"),
            (None, "/prep table: paste in a table"),
            (None, "/gm table: roll on one"),
            (None, "/prep import: bring in your files"),
            (None, "/prep list: all that you have ready"),
            (actions.BattleUnit, "/gm battle: armies in the field"),
        ],
        [],
    ),
    "sickness": Topic(
        "Disease and poison",
        "Who is sick, infecting, saves",
        [
            (None, "/disease exposure:… tests for it"),
            (None, "/disease who:Anna infect:… gives it"),
            (BLACK_DEATH, "/gm ask what:Endure using:Against poison"),
            (BLACK_DEATH, "/gm effect name:Poisoned if they fail"),
            (D20, "/gm ask what:poison calls for the save"),
            (D20, "/gm edit field:HP value:-3 wounds"),
            (("microlite",), "/gm edit field:STR damage value:+3 weakens, until rest heals it"),
        ],
        [
            (actions.SickList, "/disease: who is sick"),
            (None, "/item use: a potion or a cure"),
            (None, "/rules topic:poison says how it works"),
        ],
    ),
    "rewards": Topic(
        "Rewards and hirelings",
        "Experience, treasure, shopping, hiring",
        [
            (actions.Award, "/gm award: experience"),
            (actions.Award, "/gm loot: treasure"),
            (actions.Sin, "/gm sin, /gm absolve: damnation"),
        ],
        [
            (None, "/char advance: spend what you earned"),
            (None, "/item take: from the party's chest"),
            (HIRING, "/item buy item:hireling lists them"),
            (None, "/item buy, and a name: hire that person"),
            (None, "/item drop: dismiss a hireling"),
        ],
    ),
    "travel": Topic(
        "Travel and time",
        "Journeys, rest, reminders",
        [
            (None, "/gm time rest: a night, or longer"),
            (None, "/gm time pass: live through some days"),
            (None, "/gm time remind: a note for a date"),
        ],
        [
            (actions.Travel, "/travel: propose a journey or a rest"),
            (None, "/explore: the room you are in"),
        ],
    ),
    "post": Topic(
        "Play by post, and absence",
        "Timers, standing orders, missing a night",
        [
            (None, "/campaign option name:pace sets timers"),
            (Play, "/gm chair: let me be GM for a night"),
        ],
        [
            (None, "By post, you have a day to move, or three at the slow pace."),
            (None, "Half-way I remind you. Then I move for you, by your standing orders."),
            (None, "/char orders: what I do in your place"),
            (None, "/char away, back: miss some play"),
        ],
    ),
    "fix": Topic(
        "Putting things right",
        "Undo, the log, overruling",
        [
            (None, "/gm undo, redo: take it back"),
            (None, "/gm log: all that has happened"),
            (None, "/gm edit: change any number"),
            (None, "/gm effect: a condition or a modifier"),
        ],
        [],
    ),
    "files": Topic(
        "House rules, files and dice",
        "Printed sheets, exports, odds, macros",
        [
            (None, "/campaign: house rules and files"),
            (None, "/setup channel: one for secrets"),
        ],
        [(None, "/char print: a sheet, as a PDF"), *ANYWHERE],
    ),
}


def lines_in(game: Game, lines: Lines) -> list[str]:
    return [
        line
        for where, line in lines
        if where is None
        or (game.id in where if isinstance(where, tuple) else where in game.handlers)
    ]
