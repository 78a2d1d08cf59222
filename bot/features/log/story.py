"""What of a log entry belongs in the story, and where one game night gives way to the next."""

import re
from collections.abc import Sequence

from bot.cards.lines import plain, title_of
from bot.features.citations import fields_in
from bot.store import LogEntry
from rules.core.gm.last_word import QUESTION_TITLES
from rules.core.model import Action, AnyEvent, Drew, Headline, Note, Rolled

# With no night opened by the GM, a silence this long ends one.
NIGHT_ENDS = 8 * 3600  # seconds
NEW_NIGHT = "NewNight"
# Entries from before the log noted what each had read.
_BLOWS = ("StartFight", "Attack", "MobAttack", "EndTurn", "NextTurn")
_ASKED = ("RollAsked", "RollTheRest")
JOINS = " joins the party"
SPEECH = "Say"
TIMED_OUT = "TimeUp"
TREASURE = "Treasure: "
_SHOWN_AGAIN = ("Play", "BeginOrGoOn", "Explore")  # a room or an episode that was told already
_HOUSEKEEPING = re.compile(
    r"Answered: |Time is up for |I had to (roll|answer|play) |I played (for |\d)"
    r"|GM: that is twice running |[^.]*( has kept the others waiting |: no longer played by me)"
    r"|Everyone has rolled |[^.]* has rolled\.$|A fight (won|lost|broken off)$"
)
_FIGHT = re.compile(r"[^.]* (beat|fought|fled from|fell to) [^.]*\.$|The fight with ")
_DIES = r" (?:dies|is dead)(?:: |$)"
_DEATH = re.compile(f"(.+?){_DIES}")
_FALL = re.compile(r"(.+?) (?:is (?:dying|unconscious|knocked out)|falls unconscious|collapses)\.")
_FATE = re.compile(f"{_DIES}|{JOINS}|^Quest ")
_CURE = re.compile(r" (is|are) rid of | shakes off ")
_SUMMARY = re.compile(rf"({JOINS}| reaches level \d+)[:,] .*")
_AFTERWORD = re.compile(r"\. (?<=[a-z]{3}\. ).*")


def is_housekeeping(event: AnyEvent) -> bool:
    """Whether it tells how play was run, and not what happened."""
    words = plain(event)
    return words in QUESTION_TITLES or bool(_HOUSEKEEPING.match(words))


def weight(event: AnyEvent) -> int:
    """How much lasting news matters. A cure equals its disease, so is never cut before it."""
    words = words_of(event)
    if _FATE.search(words):
        return 4
    if isinstance(event, Headline) or _is_fight(event) or _CURE.search(words):
        return 3
    return 2 if isinstance(event, Note) and event.style == "bold" else 1


def _is_fight(event: AnyEvent) -> bool:
    return isinstance(event, Note) and bool(_FIGHT.match(event.text))


def without_fatal_falls(lines: Sequence[str]) -> list[str]:
    """A death replaces the fall that led to it."""
    dead = {death[1] for line in lines if (death := _DEATH.match(line))}
    return [line for line in lines if not ((fall := _FALL.match(line)) and fall[1] in dead)]


def with_one_treasure(news: Sequence[AnyEvent]) -> list[AnyEvent]:
    """All the treasure in one line, where the last of it was found."""
    finds = [e for e in news if isinstance(e, Note) and e.text.startswith(TREASURE)]
    if not finds:
        return list(news)
    haul = Note(TREASURE + "; ".join(e.text.removeprefix(TREASURE) for e in finds), "bold")
    earlier = set(map(id, finds[:-1]))
    return [haul if event is finds[-1] else event for event in news if id(event) not in earlier]


def group_check(entry: LogEntry) -> str:
    """The id of the group check that an entry rolls for, if it does."""
    return str(fields_in(entry.action.decode())[0]) if entry.action_name in _ASKED else ""


def routine_actions(kind: type[Action] = Action) -> frozenset[str]:
    """The names that the log has for bookkeeping, whether a game or the bot handles it."""
    own = frozenset([kind.__name__] * kind.routine)
    return own.union(*map(routine_actions, kind.__subclasses__()))


def _is_routine(entry: LogEntry, routine: frozenset[str]) -> bool:
    name = entry.action_name
    if name == "RollDice":
        return not any(fields_in(entry.action.decode())[1:2])  # only a label says what it was for
    if name in routine or name in _SHOWN_AGAIN:
        return True
    if entry.reads is None:
        return name in _BLOWS
    return any(key.startswith("fight:") for key in entry.reads)


def story_of(entry: LogEntry, seen: Sequence[AnyEvent], routine: frozenset[str]) -> list[AnyEvent]:
    """What matters among the events that a reader may see: an outcome, and a line about it."""
    spoken = entry.action_name == SPEECH
    seen = [event for event in seen if spoken or event.story or not is_housekeeping(event)]
    lasting = [event for event in seen if event.story]
    if group_check(entry):
        return [event for event in seen if isinstance(event, Rolled) and event.outcome]
    if _is_routine(entry, routine) or any(map(_is_fight, lasting)):
        return lasting
    front = [e for e in seen if not (e.detail or e.card or e.stand_in) and plain(e)]
    about = (
        e for e in front[1:] if isinstance(e, Drew) or (isinstance(e, Note) and e.style == "plain")
    )
    bought = (e for e in front if isinstance(e, Note) and e.bold_to)
    rolled = (e for e in front if entry.action_name == TIMED_OUT and title_of(e))
    kept = {id(event) for event in (*front[:1], next(about, None), *bought, *rolled, *lasting)}
    return [event for event in seen if id(event) in kept]


def words_of(event: AnyEvent) -> str:
    """An event as the story has it: a roll's outcome, without its dice."""
    return title_of(event) or plain(event)


def news_of(event: AnyEvent) -> str:
    """A lasting event as a recap has it, without the scores and warnings that have gone stale."""
    words = _SUMMARY.sub(r"\1", words_of(event))
    grave = isinstance(event, Note) and event.style == "bold"
    return _AFTERWORD.sub(".", words) if grave else words


def begins_a_night(opens: bool, silence: float, counts_nights: bool) -> bool:
    """Whether an action, so many seconds after the one before it, is a game night's first."""
    return opens or (not counts_nights and silence >= NIGHT_ENDS)
