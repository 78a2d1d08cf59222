"""The commands that each game answers in its own way, or not at all.

Text fields hold what was typed, or an id from a button. `actor` is the `as` option.
"""

from typing import Literal

from rules.core.model.action import Action, Secrecy, Who


class Check(Action, frozen=True):
    repeatable = True
    amendable = {"using": Who.ANYONE}
    what: str
    actor: str = ""
    difficulty: str = ""
    mod: int = 0
    using: str = ""
    vs: str = ""
    secret: Secrecy = ""
    say: str = ""  # narration


class Attack(Action, frozen=True):
    # A player who could retarget would shop a failed roll round the weaker foes.
    amendable = {"move": Who.ANYONE, "using": Who.ANYONE, "target": Who.GM}
    target: str
    actor: str = ""
    weapon: str = ""
    move: str = ""
    mod: int = 0
    using: str = ""
    say: str = ""


class Cast(Action, frozen=True):
    amendable = {"using": Who.ANYONE, "difficulty": Who.GM}
    spell: str
    actor: str = ""
    target: str = ""
    difficulty: str = ""
    using: str = ""
    secret: Secrecy = ""
    say: str = ""


class SickList(Action, frozen=True):
    view = True
    whom: str = ""


class Expose(Action, frozen=True):
    exposure: str
    whom: str = ""


class Infect(Action, frozen=True):
    who = Who.GM
    disease: str
    whom: str = ""
    exposure: str = ""  # typed beside it, and refused, since there is no test


class ShowPlace(Action, frozen=True):
    whole_party = True
    view = True


class Travel(Action, frozen=True):
    """Propose a journey or, as the GM, set out on it."""

    routine = True
    whole_party = True
    slow = True
    to: str
    mode: str = ""
    forage: bool | None = None
    cost: int | None = None
    via: str = ""
    planned: bool = False  # its days and cost have been shown already


class Advance(Action, frozen=True):
    private = True
    repeatable = True
    actor: str = ""


class Buy(Action, frozen=True):
    routine = True
    item: str
    count: int = 1
    actor: str = ""
    price: str = ""
    haggle: bool = False
    luck: bool = False  # spent on the haggling
    singly: bool = False  # the count is of single things, even those that are sold by the lot


class Sell(Action, frozen=True):
    routine = True
    item: str
    count: int = 1
    actor: str = ""
    price: str = ""


class Equip(Action, frozen=True):
    routine = True
    item: str
    actor: str = ""
    slot: str = ""


class Use(Action, frozen=True):
    item: str
    actor: str = ""
    target: str = ""
    using: str = ""


class Give(Action, frozen=True):
    routine = True
    item: str
    to: str
    count: int = 1
    actor: str = ""


class Take(Action, frozen=True):
    """Take something from the party's chest or, with no item, look inside."""

    routine = True
    item: str = ""
    count: int = 1
    actor: str = ""


class Drop(Action, frozen=True):
    routine = True
    item: str
    count: int = 1
    actor: str = ""


class Award(Action, frozen=True):
    who = Who.GM
    what: str
    whom: str = ""
    amount: str = ""


class Loot(Action, frozen=True):
    who = Who.GM
    secret_options = True
    what: str = ""
    count: int = 1
    whom: str = ""


class Sin(Action, frozen=True):
    who = Who.GM
    whom: str
    sin: str
    points: int = 1


class Absolve(Action, frozen=True):
    who = Who.GM
    whom: str


# Which way a printed Armor Class runs. Basic Fantasy's ascends from 11.
AcRuns = Literal["", "ascending", "descending", "basic_fantasy"]


class MakeFoe(Action, frozen=True):
    routine = True
    who = Who.GM
    private = True
    name: str
    stats: str = ""
    like: str = ""
    ac_runs: AcRuns = ""  # the GM's answer, where the line doesn't show


class AskFoe(Action, frozen=True):
    """Open the form that changes a foe."""

    who = Who.GM
    view = True
    private = True
    name: str


class ListPrep(Action, frozen=True):
    who = Who.GM
    view = True
    private = True
    kind: str = ""
    start: int = 0


class RollTable(Action, frozen=True):
    who = Who.GM
    private = True
    repeatable = True
    table: str
    count: int = 1


class SetRegion(Action, frozen=True):
    who = Who.GM
    region: str = ""
    condition: str = ""


class Rest(Action, frozen=True):
    whole_party = True
    who = Who.GM
    slow = True
    kind: str = ""
    days: int | None = None


class BattleUnit(Action, frozen=True):
    who = Who.GM
    secret_options = True  # a unit's name may hide what its troops and leader are
    side: str
    troops: str
    count: int = 1
    name: str = ""
    leader: str = ""


class BattleClash(Action, frozen=True):
    who = Who.GM
    unit: str = ""
    target: str = ""
    move: str = ""
    cover: str = ""
    step: int = 0  # from a menu of orders: the move for which they were given


class EndBattle(Action, frozen=True):
    who = Who.GM
    step: int | None = None  # from a button: the move in which the battle was decided


class Undo(Action, frozen=True):
    """Take back an action, by default the latest change."""

    seq: int = 0
    through: int = 0  # the last of the later actions that the GM agreed to rewind with it


class Redo(Action, frozen=True):
    """Bring back what an undo took, by default the latest."""

    routine = True
    seq: int = 0  # the undo's


class Amend(Action, frozen=True):
    """Undo an action and run it again from the same seed, with one field changed."""

    seq: int
    field: str
    value: str = ""


class Reveal(Action, frozen=True):
    """Show the table a secret roll."""

    seq: int


class ShowLog(Action, frozen=True):
    who = Who.GM
    view = True
    private = True
    whom: str = ""
    before: int = 0  # 0 starts from the newest entry


class LeftOff(Action, frozen=True):
    """The last game night and where things stand, for the whole table."""

    view = True


CATCH_UP = "Catch me up"  # on every button that leads to a Recap


class Recap(Action, frozen=True):
    """What has happened since the asker last acted, as far as they may know."""

    view = True
    private = True
    after: int = 0  # or else since they last did before this entry of the log
    earlier: bool = False  # they have asked to go further back, and were never away
    whole: bool = False  # every action, over as many pages as that takes


class CloseScene(Action, frozen=True):
    routine = True
    who = Who.GM
    scene: str = ""  # by default, this channel's
    whom: str = ""  # only these go back
