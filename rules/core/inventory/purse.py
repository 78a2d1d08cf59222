"""Money. An amount is a whole number of the smallest coin, so nothing is lost to rounding."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from rules.core.engine import Field, Table, formula, throw
from rules.core.engine.rolls import hidden_if_foe
from rules.core.model import CHARACTER, Money, Persona
from rules.core.refusal import Refusal
from rules.core.text import fold, listed, numbers, shortened

P = TypeVar("P", bound=Persona)

MOST = 10**12

_NUMBER = re.compile(f"({numbers.NUMBER})")
_IDLE_WORDS = {"and", "of", "piece", "pieces", "coin", "coins"}


class Bearer(Persona, kw_only=True):
    """Anyone with a pack and a purse. A game's subclass types the pack."""

    pack: list[Any] = []
    purse: Money = 0


class Coin(NamedTuple):
    name: str  # as cards show it
    worth: int  # in the smallest coin
    aliases: tuple[str, ...] = ()
    change: bool = True  # False for a coin that people may type, but that sums aren't shown in
    singular: str = ""  # if it isn't the name


class Coinage:
    """A game's coins, for reading, showing and paying sums. A bare number is in `default`."""

    def __init__(self, *coins: Coin, default: str) -> None:
        self._change = sorted((c for c in coins if c.change), key=lambda coin: -coin.worth)
        self._worth = {fold(n): coin.worth for coin in coins for n in (coin.name, *coin.aliases)}
        self._default = default
        self.parse = lru_cache(1024)(self._parse)  # the books' prices are read again and again

    def show(self, amount: int) -> str:
        parts, left = [], abs(amount)
        for coin in self._change:
            count, left = divmod(left, coin.worth)
            if count:
                parts.append(
                    f"{count:,} {coin.singular if count == 1 and coin.singular else coin.name}"
                )
        return "-" * (amount < 0) + (" ".join(parts) or f"0 {self._default}")

    def _read(self, text: str) -> Fraction | None:
        before, *pieces = _NUMBER.split(numbers.tidy(text).lower())
        figures, coins = pieces[::2], [coin.strip(" ,;+&.") for coin in pieces[1::2]]
        worths = [self._worth_of(coin or self._default) for coin in coins]
        # "3 gp 2" could mean silver as well as gold.
        bare = not all(coins) and (len(coins) > 1 or figures[0][0].isalpha())
        if before or not coins or bare or not all(worths):
            return None
        sums = (numbers.value_of(n) * worth for n, worth in zip(figures, worths, strict=True))
        return sum(sums, Fraction())

    def _parse(self, text: str) -> int:
        """Read a sum such as "3 gp 2sp", "1,200 gold", "2.5 gp" or "12". It is never negative."""
        amount = self._read(text)
        if amount is None:
            coins = listed((coin.name for coin in self._change), "or")
            raise Refusal(
                f"I can't read “{shortened(text.strip(), 40)}” as money. "
                f"Give a number and a coin ({coins}), such as 3 {self._default}."
            )
        if amount.denominator != 1:
            raise Refusal(f"The smallest coin is 1 {self._change[-1].name}. Round to that.")
        return self.checked(int(amount))

    def sum_in(self, typed: str, count: int = 1) -> int | None:
        """The money typed in place of an item, as "5 gp" or as "gold" with a count, if any."""
        text = f"1 {typed}" if typed.strip()[1:] and self._worth_of(typed) else typed
        return None if self._read(text) is None else self.checked(self.parse(text) * count)

    def hoard(self, table: Table, typed: str, count: int = 1) -> int | None:
        """The money that loot names: a sum, or dice such as "3d6 silver" or "2d6 x 100 gp"."""
        found = numbers.rolled_amount(typed)
        worth = self.sum_in(f"{found.times} {found.unit}", count) if found else None
        if found is None or worth is None:
            return self.sum_in(typed, count)
        dice = formula(found.dice, table.game.bare_sides)
        return self.checked(max(throw(table, "Coins", dice), 0) * worth)

    def pay(self, table: Table, who: Bearer, amount: int, why: str = "") -> None:
        """Put money into a purse or, if the amount is negative, take it out."""
        self.require(who, -amount)
        if amount:
            self._set(table, who, who.purse + amount, why)

    def require(self, who: Bearer, amount: int) -> None:
        """Refuse unless they can afford the amount."""
        if amount > who.purse:
            cost, has = self.show(amount), self.show(who.purse)
            raise Refusal(f"That comes to {cost}, and {who.name} has {has}.")

    def _set(self, table: Table, who: Bearer, amount: int, why: str) -> None:
        before, who.purse = who.purse, self.checked(amount)
        with hidden_if_foe(table, who):
            table.changed(who, "money", self.show(before), self.show(who.purse), why)

    def share(self, table: Table, among: Sequence[Bearer], amount: int) -> None:
        for who, share in zip(among, split(amount, len(among)), strict=True):
            self.pay(table, who, share)

    def field(self, table: Table, who: Bearer, name: str) -> Field:
        def change(typed: str) -> None:
            self._set(table, who, self.adjusted(typed, who.purse), "set by the GM")

        return Field(name, change)

    def adjusted(self, text: str, current: int) -> int:
        """A purse after /gm edit: "5 gp" sets it, and "+5 gp" or "-5 gp" moves it."""
        typed = numbers.tidy(text)
        if not numbers.moves(typed):
            return self.parse(typed.removeprefix("="))
        return self.checked(current + self.parse(typed[1:]) * (-1 if typed[0] == "-" else 1))

    def checked(self, amount: int) -> int:
        if amount < 0:
            raise Refusal(f"That is {self.show(-amount)} more than the purse holds.")
        if amount > MOST:
            raise Refusal(f"A purse holds {self.show(MOST)} at most. Try a smaller sum.")
        return amount

    def _worth_of(self, typed: str) -> int:
        """What a coin is worth, or 0 for any other text. "Gold marks" names one coin twice."""
        words = [word for word in typed.lower().split() if word not in _IDLE_WORDS]
        names = [fold(word) if word.isalpha() else word for word in words]
        worths = {self._worth.get(n) or self._worth.get(n.removesuffix("s"), 0) for n in names}
        return worths.pop() if len(worths) == 1 else 0


def with_absent_fighters(table: Table, kind: type[P], party: list[P]) -> list[P]:
    """Who shares the party's money. Whoever fought before leaving is counted in, once."""
    sharers = list(party)
    for one in table.all(kind, CHARACTER):
        if one.away and one.away.has_share and one.standing == "active" and table.is_here(one):
            one.away.has_share = False
            if not table.takes_part(one):
                sharers.append(one)
    return sharers


def split(amount: int, ways: int) -> list[int]:
    """Shares that differ by one at most and add up to the whole. The first get the odd ones."""
    share, odd = divmod(amount, ways)
    return [share + (place < odd) for place in range(ways)]
