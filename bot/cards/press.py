"""What a button, menu or form carries in its custom id. Never state: only ids."""

from typing import NamedTuple

LIMIT = 100
MORE = "+"  # the `field` of a button that runs its view again, privately
AGAIN = "?"  # and of one that reopens a refused form, whose key is its `code`


class Stamp(NamedTuple):
    """A campaign, and its newest log entry when a card was drawn.

    After an import or a restore, that number has another mark, and the card's buttons are stale.
    """

    campaign: int = 0  # 0 outside any
    seq: int = 0
    mark: str = ""


class Press(NamedTuple):
    stamp: Stamp
    place: int  # on its card, since no two ids there may be the same
    field: str  # a menu's, marked * if it takes a list; a page number; MORE; or AGAIN
    code: str

    def custom_id(self) -> str:
        campaign, seq, mark = self.stamp
        return f"{campaign:x}:{seq:x}.{self.place:x}.{mark}:{self.field}:{self.code}"

    @classmethod
    def read(cls, custom_id: str) -> "Press":
        campaign, drawn, field, code = custom_id.split(":", 3)
        seq, _, rest = drawn.partition(".")
        place, _, mark = rest.partition(".")
        return cls(Stamp(int(campaign, 16), int(seq, 16), mark), int(place, 16), field, code)
