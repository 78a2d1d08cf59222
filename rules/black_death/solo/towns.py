"""What a town offers a party with no GM: inn, church, healer, market, hirelings and teachers."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from rules.black_death.characters.advancement import can_raise_skill, train
from rules.black_death.disease import illness, town_care
from rules.black_death.equipment import hirelings
from rules.black_death.model import inventory, load, rolls, shared_bills
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import GROSCHEN, GUILDER, MONEY, Gear, Hireling
from rules.black_death.model.prices import price_factor
from rules.black_death.model.proficiency import objection
from rules.black_death.model.scores import class_of
from rules.black_death.model.seasons import WINTER, season_of
from rules.black_death.solo import company, effects, roads
from rules.core.engine import Table
from rules.core.engine.solo import Errand
from rules.core.inventory import pack
from rules.core.model.actions import Rest
from rules.core.model.saga import Quest, Saga
from rules.core.solo import decks, market, quests
from rules.core.solo.market import Sale, Ware
from rules.core.solo.quiet import quietly, run_quietly
from rules.core.solo.words import filled, plot_of
from rules.core.text import listed

BETWEEN_QUESTS = 7  # days of rest
HEALERS_FEE = 6 * GROSCHEN  # a patient
WINTER_DAYS = 28
TORCHES = 3
MERCENARY, MERCENARY_DAYS = "halberdier", 30


def come_to_town(table: Table) -> None:
    roads.take_lodgings(table)
    if not table.get(Saga, "").quest:
        table.note(f"You lie up for a week in {roads.town(table)}.")
        run_quietly(table, Rest(days=BETWEEN_QUESTS))


def errands(table: Table, saga: Saga) -> Iterator[Errand]:
    party, funds = table.party(Creature), shared_bills.funds(table)
    yield from company.growth(table)
    fees = GUILDER * len(party)
    if (
        season_of(table.calendar.day).name == WINTER
        and "trained" not in saga.marks
        and funds >= fees
    ):
        hint = (
            f"{MONEY.show(fees)} and {WINTER_DAYS} days, for a roll to raise each one's best skill"
        )
        yield Errand("train", "Winter training", hint, partial(_train, table, saga, fees))
    yield from market.errands(table, saga, list(_wares(table, party, funds)), _sale(table, party))
    if "church" not in saga.visited and any(one.dp for one in party):
        yield Errand(
            "church", "The church", "absolution, for a penance", partial(_church, table, saga)
        )
    if "inn" not in saga.visited:
        hint = f"{'edge +1' if saga.quest else 'word of other work'}, and what the evening brings"
        yield Errand("inn", "The inn", hint, partial(_inn, table, saga))
    patients = [one for one in party if one.lost or one.illnesses]
    if patients and "healer" not in saga.visited and funds >= (fee := HEALERS_FEE * len(patients)):
        hint = f"{MONEY.show(fee)}, to mend wounds and try for a cure"
        yield Errand("healer", "The healer", hint, partial(_healer, table, saga, patients, fee))
    yield Errand(
        "rest", "Rest a week", "wounds may mend, and a threat may grow", partial(_rest, table)
    )
    yield from _hireling(table, party, funds)


def _inn(table: Table, saga: Saga) -> None:
    saga.visited.append("inn")
    table.headline(f"An inn in {roads.town(table)}")
    if quest := saga.quest:
        saga.edge += 1
        villain = plot_of(table, quest.plot).villain
        table.note(f"A carter has seen {villain}, and tells you what he noticed. Edge +1.")
    elif quest := quests.add_offer(table, saga):
        plot = plot_of(table, quest.plot)
        heard = filled(table, saga, plot.rumour, quest=quest)
        table.note(f"By the fire they are saying: “{heard}” There is work in that: {plot.name}.")
    past, evil = len(saga.done) + len(saga.failed), plot_of(table, saga.evil)
    if news := dict(zip((0, 2, 4), (evil.rumour, *evil.threats), strict=True)).get(past):
        table.note(f"From farther off: “{filled(table, saga, news, quest=Quest(plot=evil.id))}”")
    decks.draw(table, saga, ["town"])


def _church(table: Table, saga: Saga) -> None:
    saga.visited.append("church")
    table.headline(f"A church in {roads.town(table)}")
    table.note("You make your confession, and wait to hear the penance.")
    decks.draw(table, saga, ["penance"])
    if saga.screen == "town":
        table.note("The priest has heard it all before. He sets you a week's fast.")
        saga.screen, saga.pending = "", ["days:7", "absolve"]


def _healer(table: Table, saga: Saga, patients: list[Creature], fee: int) -> None:
    saga.visited.append("healer")
    table.headline(f"The healer sees to {listed(one.name for one in patients)}", "good")
    effects.pay(table, fee)
    effects.heal(table)
    doctor = town_care.professional(table, "doctor", "healing")
    for patient in patients:
        for disease in illness.diseases_of(table, patient):
            if doctor and rolls.check(table, doctor, "healing").passed:
                illness.cure(table, patient, disease, "the healer", earned=False)
    table.involved.pop("", None)  # the doctor is nobody that the log keeps


def _rest(table: Table) -> None:
    table.headline("A week's rest")
    run_quietly(table, Rest(days=7))


def _train(table: Table, saga: Saga, fees: int) -> None:
    saga.marks.append("trained")
    table.headline("Winter training")
    effects.pay(table, fees)
    for who in table.party(Creature):
        if skills := [id for id in class_of(table, who).skills if can_raise_skill(table, who, id)]:
            train(table, who, skills[0])
    run_quietly(table, Rest(days=WINTER_DAYS))


def _price(table: Table, gear: Gear) -> int:
    return ceil(gear.price * price_factor(table, gear.sold_as))


def _wares(table: Table, party: list[Creature], funds: int) -> Iterator[Ware]:
    torch = table.book[Gear]["torch"]
    if not pack.count_of(party[0].pack, torch.id):
        price, buy = _price(table, torch) * TORCHES, partial(_give, table, party[0], torch, TORCHES)
        yield Ware(torch.id, "torches", "light to see traps by", price, buy)
    for who in sorted(party, key=lambda one: not one.owner):
        room = load.capacity(table, who) - load.pounds(table, who)
        for sort in ("armor", "melee"):
            if gear := _upgrade(table, who, sort, funds, room):
                room -= gear.pounds  # so that both can be carried
                name, buy = f"{gear.name.lower()} for {who.name}", partial(_give, table, who, gear)
                hint = _improvement(table, who, gear)
                yield Ware(f"{sort}{who.id}", name, hint, _price(table, gear), buy)


def _improvement(table: Table, who: Creature, gear: Gear) -> str:
    held = (inventory.gear_of(table, item) for item in who.pack if item.slot)
    former = next((one for one in held if one.kind == gear.kind), None)
    if former is None:
        return gear.profile
    return f"{gear.profile}, in place of {former.name.lower()} ({former.profile})"


def _sale(table: Table, party: list[Creature]) -> Sale | None:
    jewels = [item for one in party for item in one.pack if inventory.is_jewel(table, item)]
    worth = sum(inventory.gear_of(table, item).price * item.count for item in jewels)
    return Sale("the jewels", worth, partial(_sell, table)) if jewels else None


def _hireling(table: Table, party: list[Creature], funds: int) -> Iterator[Errand]:
    kind = table.book[Hireling][MERCENARY]
    wages = MONEY.parse(kind.wage) * MERCENARY_DAYS
    if len(table.company(Creature)) == len(party) and wages <= funds:
        hint = f"{MONEY.show(wages)} for {MERCENARY_DAYS} days, then by the day"
        yield Errand(
            "hire", f"Hire a {kind.name.lower()}", hint, partial(_hire, table, kind, wages), True
        )


def _upgrade(table: Table, who: Creature, kind: str, funds: int, room: float) -> Gear | None:
    """The best armour or weapon that someone can use, carry and afford, if it beats their own."""

    def worth(gear: Gear) -> int:
        return gear.armor if kind == "armor" else 2 * gear.damage + gear.bonus

    held = [inventory.gear_of(table, item) for item in who.pack if item.slot]
    if kind == "melee" and any(gear.kind == "ballistic" for gear in held):
        return None
    own = [gear for gear in held if gear.kind == kind]
    least = max(map(worth, own), default=0) + (kind == "melee")
    wares = [
        gear
        for gear in table.book[Gear]
        if gear.kind == kind
        and gear.cost
        and worth(gear) > least
        and gear.id != "lance"
        and gear.pounds <= room
    ]
    wares.sort(key=lambda gear: (-worth(gear), gear.price))
    return next(
        (g for g in wares if _price(table, g) <= funds and not objection(table, who, g)), None
    )


def _give(table: Table, who: Creature, gear: Gear, count: int = 1) -> None:
    item = inventory.give_gear(table, who, gear.id, count)
    if gear.is_arms:
        inventory.put_in_slot(table, who, item, inventory.usual_slot(gear))


def _sell(table: Table) -> None:
    for who in table.party(Creature):
        for item in [item for item in who.pack if inventory.is_jewel(table, item)]:
            price = inventory.gear_of(table, item).price * item.count
            who.pack.remove(item)
            who.purse += price


def _hire(table: Table, kind: Hireling, wages: int) -> None:
    master = max(table.party(Creature), key=lambda one: (not one.owner, one.abilities["CHA"]))
    effects.pay(table, wages)
    master.purse += MONEY.parse(kind.wage)  # `hire` takes the first day's from them
    with quietly(table):
        hirelings.hire(table, master, kind, 1)
    table.company(Creature)[-1].paid_days = MERCENARY_DAYS
    table.headline(f"A {kind.name.lower()} takes your money, and falls in", "good")
