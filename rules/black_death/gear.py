"""Money, and the things that it buys (pp. 21-29)."""

from typing import Literal

from rules.black_death.traits import Bonus, Small, Trait
from rules.core import pack
from rules.core.purse import Coin, Coinage

GROSCHEN, THALER, GUILDER = 12, 288, 576

MONEY = Coinage(
    Coin("Gd", GUILDER, ("guilder", "gulden"), change=False),
    Coin("Th", THALER, ("thaler", "taler"), change=False),
    Coin("Gr", GROSCHEN, ("groschen",)),
    Coin("₰", 1, ("pf", "pfennig")),
    default="Gr",
)


class Gear(Trait, frozen=True, kw_only=True):
    """Anything that can be carried. Its effects work while it is; a weapon's, while wielded."""

    file = "gear"
    noun = "item"
    brewable = True
    kind: Literal["melee", "ballistic", "armor", "shield", "goods"] = "goods"
    damage: Small = 0
    bonus: Bonus = 0
    trick: str = ""
    armor: Small = 0


class Item(pack.Item, kw_only=True):
    slot: Literal["", "hand", "off_hand", "body"] = ""  # empty when only carried
    reload: int = 0  # turns until it can shoot again
    ruined: bool = False
