"""The party with no GM: recruiting it, keeping it on its feet, and the last word on each."""

from rules.core.engine import Table, offers
from rules.core.engine.solo import Epitaph
from rules.core.inventory.belongings import inherit
from rules.core.inventory.purse import Bearer, with_absent_fighters
from rules.core.model import CHARACTER, Persona
from rules.core.model.saga import Saga
from rules.core.solo.party import FULL
from rules.core.solo.quiet import quietly
from rules.core.text import counted
from rules.d20.solo.descent import Descent, depth
from rules.d20.solo.hooks import Hooks

THIRSTY = 0.4  # of their HP, below which someone drinks a potion as a fight begins
_GRAVES = (
    "The others did not stop long.",
    "Went first, as usual.",
    "Still owes the innkeeper.",
    "Had said that it looked safe.",
    "Was carrying the rope.",
    "Is a landmark now.",
)
_FATES = {
    "victory": (
        "Never pays for a drink again.",
        "Bought a house with no cellar.",
        "Sleeps with a candle lit, but sleeps.",
        "Tells it differently every time.",
    ),
    "damnation": (
        "Has a position below, with prospects.",
        "Signed, and is kept busy.",
        "Did not read the second page.",
        "No longer feels the cold.",
    ),
    "defeat": (
        "Got out, and does not say from where.",
        "Is still walking away.",
        "Goes by another name, two valleys over.",
        "Keeps a bag packed.",
    ),
}


def class_id(one: Persona) -> str:
    return str(getattr(one, "class_id", ""))


def recruit(game: Hooks, table: Table, calling: str) -> Persona:
    """A newcomer is a level short of the depth, so that a death costs something.

    One who joins a full party is the equal of its least.
    """
    party, level = table.party(Persona), max(depth(table).level - 1, 1)
    if len(party) >= FULL:
        level = max(level, min(map(game.level, party)))
    held, parts = set(map(class_id, party)), list(game.parts)
    wanted = next((part for part in parts if held.isdisjoint(part)), parts[0])
    return game.recruit(table, calling or table.dice.pick(wanted), level)


def hand_over(game: Hooks, table: Table, leaver: Bearer, friend: Bearer) -> None:
    """The gear goes by way of the chest, to whoever gains most by it."""
    friend.purse, leaver.purse = friend.purse + leaver.purse, 0
    game.unequip(leaver)
    inherit(table.ensure(game.chest), leaver)


def give_xp(game: Hooks, table: Table, tenths: int) -> None:
    """So many tenths of a level, for everyone."""
    with quietly(table):
        for one in table.party(Persona):
            game.gain_xp(table, one, game.a_level(table) * tenths // 10)


def tidy(game: Hooks, table: Table) -> None:
    """Mark the graves, tend the fallen, and share out what has been found."""
    descent, party = table.ensure(Descent), table.party(Bearer)
    for one in table.all(Persona, CHARACTER):
        if one.standing == "dead":
            descent.graves.setdefault(one.id, depth(table).name)
    if not party:
        return
    for one in party:
        game.tend(table, one)
    chest, coins = table.ensure(game.chest), table.game.npcs.coins
    if chest.purse:
        table.note(f"Shared out: {coins.show(chest.purse)}.", "small")
        with quietly(table):
            coins.share(table, with_absent_fighters(table, Bearer, party), chest.purse)
        chest.purse = 0
    if chest.pack:
        game.hand_out(table)


def brace(game: Hooks, table: Table) -> None:
    """Potions wait until another fight comes, since a rest before then would spare them."""
    for one in table.party(Bearer) if table.saga else ():
        now, most = game.hp(table, one)
        left, drunk = now, 0
        while 0 < left < THIRSTY * most and (healed := game.drink(table, one)):
            left, drunk = min(left + healed, most), drunk + 1
        if drunk:
            game.set_hp(table, one, left)
            potions = counted(drunk, "potion")
            table.note(f"{one.name} drinks {potions} first: HP {now} → {left}.", "small")


def heal(game: Hooks, table: Table, share: float = 1) -> None:
    """Mend so much of everyone's wounds."""
    for one in table.party(Persona):
        now, most = game.hp(table, one)
        if now < most:
            game.set_hp(table, one, most - int((most - now) * (1 - share)))


def ruling(table: Table, offer: offers.Offer) -> int:
    """Go by the book, but agree to no price of a player's own and to nothing forbidden."""
    return -1 if offer.topic.startswith(("buying", "selling", "hire", "gear", "journey")) else 0


def epitaph(game: Hooks, table: Table, who: Persona) -> Epitaph:
    name = table.book[table.game.npcs.classes][class_id(who)].name.lower()
    calling = f"{name} of level {game.level(who)}"
    if who.standing == "dead":
        grave = table.ensure(Descent).graves.get(who.id, depth(table).name)
        return Epitaph(calling, f"Lies in {grave.replace('The', 'the', 1)}.", _GRAVES)
    return Epitaph(calling, "", _FATES.get(table.get(Saga, "").ending or "", ()))
