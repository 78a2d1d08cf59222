"""Gear, money, hirelings, potions and treasure."""

from collections.abc import Iterator

from rules.black_death.equipment import (
    alchemy,
    beds,
    buying,
    equipping,
    hirelings,
    item_powers,
    selling,
    spoils,
    using,
    wares,
)
from rules.black_death.equipment.belongings import PACKS, SplitChest, SplitSpoils, TakeOne
from rules.black_death.model import clothes
from rules.black_death.model.chest import Chest
from rules.black_death.model.creature import Creature
from rules.black_death.model.gear import MONEY, Hireling
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.proficiency import GEAR_GATE
from rules.core.engine import Chapter, Field, Moment, Table
from rules.core.model import actions


def _fields(table: Table, who: Creature) -> Iterator[Field]:
    def set_clothes(typed: str) -> None:
        worth = clothes.RANKS.get(typed.strip().capitalize())
        worth = MONEY.adjusted(typed, who.clothes) if worth is None else worth
        clothes.wear(table, who, worth, "set by the GM")

    yield MONEY.field(table, who, "money")
    yield Field("clothes", set_clothes)


CHAPTERS = (
    PACKS.chapter(),
    Chapter(
        entries=[Hireling],
        documents=[beds.BedRates],
        handlers={
            actions.Buy: buying.buy,
            wares.Shop: wares.shop,
            actions.Sell: selling.sell,
            actions.Equip: equipping.equip,
            equipping.WaveThrough: equipping.wave_through,
            hirelings.SettleWages: hirelings.settle_wages,
            hirelings.LetGo: hirelings.let_go,
            actions.Use: using.use,
        },
        suggestions={
            "wares": wares.suggest,
            "carried": hirelings.suggest_followers,
            "slot": lambda table, filled: equipping.SLOTS,
            "use_using": using.suggest_ways,
        },
        hooks={
            Moment.BILLS: hirelings.pay_wages,
            Moment.STATUS: hirelings.status,
            Moment.AFTERMATH: item_powers.calm_winds,
        },
        questions={hirelings.WAGES: hirelings.wages_question},
        careful={hirelings.WAGES: lambda table, offer: 0},  # pay, if anyone can
        house_rules=[GEAR_GATE],
        endings={
            ConditionId.BREWING: alchemy.finish,
            ConditionId.STUDYING: item_powers.finish_study,
        },
        fields=_fields,
    ),
    Chapter(
        handlers={
            actions.Loot: spoils.loot,
            SplitSpoils: spoils.split_spoils,
            spoils.StripFallen: spoils.strip_fallen,
            spoils.SearchFallen: spoils.search_fallen,
        },
        waiting=spoils.waiting,
        spent={
            SplitSpoils: spoils.is_split,
            TakeOne: PACKS.is_taken,
            SplitChest: PACKS.is_shared,
            spoils.StripFallen: lambda table, strip: table.ensure(Chest).lying_after != strip.fight,
        },
        suggestions={"loot": spoils.suggest_loot},
        hooks={Moment.AFTERMATH: spoils.aftermath},
    ),
)
