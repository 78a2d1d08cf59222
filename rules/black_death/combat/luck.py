"""Luck against wounds as players meet it: its orders, its questions and its return (p. 33).

An offer's `text` is its terms as they were last shown, and is empty until they have been.
"""

from collections.abc import Iterator
from contextlib import nullcontext

from msgspec.structs import replace

from rules.black_death.model import harm
from rules.black_death.model.creature import LUCK, Creature
from rules.black_death.model.harm import HELD_WOUND, TAKEN_WOUND, luck_in
from rules.black_death.model.scores import bonuses, current_score
from rules.core.engine import Chapter, Moment, Move, Option, Table, offers
from rules.core.engine.offers import Answer, Offer
from rules.core.model import EVERYONE, Button, Upgrade, total
from rules.core.refusal import Refusal
from rules.core.text import listed, percent

BUTTONS_A_CARD = 4  # besides More
ROOM_BUTTONS = 2  # kept for a room's own moves

ON_WOUNDS = Option(
    "luck",
    "Luck against wounds",
    {
        "dire": "Spend it at once on a dire wound. Let me take back any other on my next turn.",
        "ask": "Stop the fight and ask me, before each wound lands.",
        "always": "Spend it unasked on every wound.",
        "never": "Keep it for checks.",
    },
)
ON_SAVES = Option(
    "luck_on_saves",
    "Luck on saves",
    {
        "dire": "Spend it on a save against death or stone, where it betters the odds.",
        "always": "Spend it on every save in a fight, where it betters the odds.",
        "never": "Keep it for wounds and my own checks.",
    },
)


def _odds(who: Creature) -> str:
    best = min(who.luck - 1, 6)
    return f"on {'1' if best == 1 else f'1–{best}'} ({percent(best / 6)})"


def held_question(table: Table, offer: Offer) -> str:
    blow = luck_in(table, offer).wound
    who = table.get(Creature, blow.victim)
    after = harm.scores_after(table, who, blow)
    fall = listed(f"{a} {current_score(table, who, a)} → {n}" for a, n in after.items())
    luck = f"Luck {who.luck} avoids it {_odds(who)}." if who.luck > 1 else "Luck has run out."
    stakes = harm.why_dire(table, who, blow)
    return " ".join(filter(None, (f"{who.name} faces {fall}, from {blow.why}.", stakes, luck)))


def careful_choice(table: Table, offer: Offer) -> int:
    """Spend Luck on a dire wound, and take any other."""
    blow = luck_in(table, offer).wound
    return 0 if harm.why_dire(table, table.get(Creature, blow.victim), blow) else 1


def _regained(table: Table, who: Creature, luck: harm.SpendLuck) -> list[str]:
    """What taking back a wound would still restore or lift, if there is Luck to try."""
    back = {a: min(n, who.lost.get(a, 0)) for a, n in luck.wound.damage.items()}
    scores = {a: current_score(table, who, a) for a, n in back.items() if n}
    gains = [f"{a} {now} → {now + back[a]}" for a, now in scores.items()]
    gains += [f"no longer {c.name.lower()}" for c in who.conditions if c.trait in luck.left]
    return gains if who.luck > 1 else []


def taken_question(table: Table, offer: Offer) -> str:
    who, luck = table.get(Creature, offer.about), luck_in(table, offer)
    if not (gains := _regained(table, who, luck)):
        return f"Luck can do no more for {who.name}'s wound."
    undoes = f"undoes the wound from {luck.wound.why} {_odds(who)}"
    return f"{who.name}'s Luck {who.luck} {undoes}: {listed(gains)}."


def _worst_taken(table: Table, who: Creature) -> Offer | None:
    """The wound that Luck would do most good on, of those that it can still take back."""
    worth = {}
    for offer in offers.waiting(table, TAKEN_WOUND, who):
        if _regained(table, who, luck := luck_in(table, offer)):
            worth[offer.id] = sum(luck.wound.damage.values()) + len(luck.left)
    return table.get(Offer, max(worth, key=worth.__getitem__)) if worth else None


def moves(table: Table, who: Creature) -> Iterator[Move]:
    if offer := _worst_taken(table, who):
        hint = f"{taken_question(table, offer)} It takes no turn."
        yield Move("Spend Luck", Answer(offer.id, 0), hint, "button")


def start_turn(table: Table, who: Creature) -> None:
    """Put fresh wounds on this turn's card. Those that an earlier card offered now stand."""
    for offer in offers.waiting(table, TAKEN_WOUND, who):
        if offer.text:
            table.drop(offer)
        else:
            offer.text = taken_question(table, offer)


def ask_in_the_room(table: Table) -> None:
    """Ask before the room's moves are laid out, so that they make way and a trap is one card."""
    if not table.settling:
        ask_about_wounds(table, to_come=ROOM_BUTTONS)


def ask_about_wounds(table: Table, to_come: int = 0) -> None:
    """Ask each victim of this action about one wound, unless the fight's card will."""
    about = dict.fromkeys(o.about for o in _open(table) if o.about in table.involved)
    victims = [who for id in about if (who := table.find(Creature, id))]
    due = [offer for who in victims if (offer := _next_question(table, who))]
    if not due:
        return
    told = to_come + sum(isinstance(e, Button) and not (e.detail or e.card) for e in table.events)
    crowded = told + sum(len(offer.choices) for offer in due) > BUTTONS_A_CARD
    apart = bool(told) and crowded and table.audience is EVERYONE
    with table.announcing("luck") if apart else nullcontext():
        if apart:
            table.headline("Luck against wounds")
        for offer in due:
            offers.show_offer(table, offer)
            if offer.topic == HELD_WOUND:
                table.ping(table.get(Creature, offer.about))


def _open(table: Table, who: Creature | None = None) -> list[Offer]:
    return [o for o in offers.waiting(table, about=who) if o.topic in (HELD_WOUND, TAKEN_WOUND)]


def _next_question(table: Table, who: Creature) -> Offer | None:
    """The offer to show now, if its terms are news. Buttons on older terms then stop working."""
    if who.luck < 2:
        harm.settle_held_wounds(table, who)
    held = offers.waiting(table, HELD_WOUND, who)
    if table.fight and (held or who.id in table.fight.ids()):
        return None
    first = held[0] if held else _worst_taken(table, who)
    if first is None:
        offers.lapse(table, TAKEN_WOUND, who)
        return None
    terms, asked = offers.question(table, first), None
    for offer in _open(table, who) if terms != first.text else ():
        table.drop(offer)
        anew = table.put(replace(offer, id=table.new_id(Offer), text=""))
        if offer is first:
            anew.text, asked = terms, anew
    return asked


def asks_first(table: Table, who: Creature | None = None) -> bool:
    """Ask again about a held wound, theirs or anyone's here, and return whether there is one."""
    held = next(iter(harm.held_wounds(table, who)), None)
    if held is None:
        return False
    if table.fight:  # whose own card, with the question, is in plain sight
        table.audience = table.user.id
    table.headline(f"{table.get(Creature, held.about).name} has a wound to answer first", "bad")
    offers.show_offer(table, held)
    return True


def let_wounds_stand(table: Table, who: Creature) -> None:
    offers.lapse(table, TAKEN_WOUND, who)


def take_wound(table: Table, blow: harm.Wound) -> None:
    table.headline(f"{table.get(Creature, blow.victim).name} takes the wound", "bad")
    table.involved[blow.victim] = None
    harm.apply_wound(table, blow)


def try_luck(table: Table, action: harm.SpendLuck) -> None:
    who = table.get(Creature, action.wound.victim)
    if action.taken and not _regained(table, who, action):
        raise Refusal(f"Luck can do no more for {who.name}'s wound.")
    if harm.spend_luck(table, action):
        table.lead(f"{who.name}: wound avoided", "good")
    else:
        table.lead(f"{who.name}: the wound stands", "bad")


def after_fight(table: Table) -> None:
    """Have the last round's wounds offered now, since their victims get no next turn."""
    harm.settle_held_wounds(table)
    for offer in offers.waiting_here(table, TAKEN_WOUND):
        offer.text = ""
        table.involved[offer.about] = None


def close_offers(table: Table) -> None:
    harm.settle_held_wounds(table)
    offers.lapse(table, TAKEN_WOUND)


def new_night(table: Table) -> None:
    close_offers(table)
    for hero in table.party(Creature):
        if hero.luck != (luck := LUCK + total(bonuses(table, hero, "luck"))):
            table.changed(hero, "Luck", hero.luck, luck)
            hero.luck = luck


CHAPTER = Chapter(
    handlers={harm.Wound: take_wound, harm.SpendLuck: try_luck},
    questions={HELD_WOUND: held_question, TAKEN_WOUND: taken_question},
    careful={HELD_WOUND: careful_choice},
    # Only those who chose `ask` have it stored, and they keep it.
    upgrades=[Upgrade(to=2, replaces=["order luck"])],
    hooks={
        Moment.ROOM: ask_in_the_room,
        Moment.ACTED: ask_about_wounds,
        Moment.NEW_NIGHT: new_night,
        Moment.AFTERMATH: after_fight,
        Moment.HOURS: close_offers,
        Moment.JOURNEY: close_offers,
    },
    orders=[ON_WOUNDS, ON_SAVES],
)
