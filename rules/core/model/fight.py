"""The fight as stored: who is in it, in what order, and whose turn it is."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.core.model.bounds import Bound, Label, PersonaId, Text
from rules.core.model.documents import Document, Record

Side = Literal["party", "foes"]


class Combatant(Struct, array_like=True):
    id: PersonaId
    name: Label
    side: Side
    mob: Text = ""  # like foes share initiative and a turn


class Slot(Struct, array_like=True):
    """One turn of the round: a character, a mob, or a whole side."""

    label: Label
    ids: list[PersonaId]
    rank: list[int]


class Defeated(Struct, array_like=True):
    """A beaten foe, as far as the reward for the fight goes."""

    kind: Label
    worth: Annotated[int, Bound(0, 1_000_000)]


class Held(Record, kw_only=True):
    """A turn that stays open for one more press, since its attack has earned a choice."""

    persona: PersonaId
    seq: int  # the attack's number in the log
    text: Text
    choices: list[tuple[Text, Text]]  # each a label and an Action's code


class Handover(Record, kw_only=True):
    """How things stood when a player left a character's turns to the bot. Health is in percent."""

    standing: list[PersonaId]
    health: Annotated[int, Bound(0, 100)]
    party_health: Annotated[int, Bound(0, 100)]
    quiet: bool = False  # they didn't ask for it, and nothing is stopped for them


class Fight(Document, kw_only=True):
    """A fight, whose id is that of the group of characters who are in it."""

    kind = "fight"
    is_live = True
    # Its number in the log, which tells one fight from the next.
    began: Annotated[int, Bound(0, 999_999_999)]
    combatants: Annotated[list[Combatant], Bound(most=500)] = []
    order: list[Slot] = []
    round: Annotated[int, Bound(0, 1_000_000)] = 0
    at: Annotated[int, Bound(0, 5000)] = 0  # the slot whose turn it is
    step: int = 0  # turns so far; a button carries it, so that two presses make one step
    ambush: Side | Literal[""] = ""  # the side that sprang one
    by_sides: bool = False
    cleared: list[Defeated] = []  # beaten foes that the GM has taken out of the fight
    first: list[Text] = []  # the labels of the slots that the GM has put first, in order
    # These three start afresh each round.
    begun: list[Text] = []  # the slots whose turn has started
    acted: list[PersonaId] = []
    done: list[PersonaId] = []  # who has ended their turn, or lost it
    held: Held | None = None
    moved_on: bool = False  # the last turn ended by itself, and nobody has acted since
    paused: bool = False  # foes were acting when someone was asked a question
    aims: dict[PersonaId, PersonaId] = {}  # whom each character last attacked, the latest last
    leader: PersonaId = ""  # of the foes
    routed: list[PersonaId] = []  # foes whose morale has broken
    fled: list[PersonaId] = []
    distance: Annotated[int, Bound(0, 100_000)] = 0  # yards between the sides; 0 is in reach
    closed: dict[Side, Annotated[int, Bound(-100_000, 100_000)]] = {}  # yards, this round
    foes_automatic: bool = False  # the GM has left this fight's foes to the bot
    handed: dict[PersonaId, Handover] = {}
    pressed_on: Annotated[int, Bound(0, 1_000_000)] = 0  # the round of the last "Fight on"
    spells: dict[PersonaId, Text] = {}  # what each character last cast at a foe
    excused: list[PersonaId] = []  # who fought until their player went away

    @property
    def slot(self) -> Slot | None:
        return self.order[self.at] if self.at < len(self.order) else None

    def side_of(self, id: str) -> Side | None:
        for combatant in self.combatants:
            if combatant.id == id:
                return combatant.side
        return None

    def ids(self, side: Side | None = None) -> list[str]:
        """Everyone on a side or on both, standing or not, but for those who have fled."""
        ids = [c.id for c in self.combatants if side in (None, c.side)]
        return [id for id in ids if id not in self.fled] if self.fled else ids

    def sharers(self) -> list[str]:
        """Those of the party who have a share in the reward, if they live."""
        party = (c.id for c in self.combatants if c.side == "party")
        return list(dict.fromkeys([*party, *self.excused]))


def other(side: Side | None) -> Side:
    return "party" if side == "foes" else "foes"
