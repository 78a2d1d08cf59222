"""Making up an Action of any kind from its field types, and handing it to the real bot."""

import dataclasses

import msgspec
from msgspec import inspect

from bot.cards.press import Press
from tests.tables.watch import shelf


def invent(kind, rng, texts=("1",), numbers=(1,)):
    """Its text and numbers are drawn from those given. Optional fields are often left alone."""

    def value(shape):
        match shape:
            case inspect.StrType():
                return rng.choice(texts)
            case inspect.IntType():
                return rng.choice(numbers)
            case inspect.BoolType():
                return rng.random() < 0.5
            case inspect.LiteralType():
                return rng.choice(shape.values)
            case inspect.UnionType():
                return value(rng.choice(shape.types))
            case inspect.CollectionType():
                return [value(shape.item_type)][: rng.randint(0, 1)]
            case inspect.DictType():
                return {value(shape.key_type): value(shape.value_type)}
            case inspect.StructType():
                wanted = [field for field in shape.fields if field.required or rng.random() < 0.4]
                return shape.cls(**{field.name: value(field.type) for field in wanted})
        return None

    return msgspec.convert(msgspec.to_builtins(value(inspect.type_info(kind))), kind)


async def submit(stage, who, action, card):
    """Press a button for this action, as if that earlier, public reply had shown one."""
    campaign = await shelf(stage)
    custom_id = Press(campaign.id, f"{campaign.seq:x}.0", "", action.code()).custom_id()
    button = {"type": 2, "label": action.code(), "custom_id": custom_id}
    shown = dataclasses.replace(card.answers[0], controls=[button])
    on = dataclasses.replace(card, answers=[shown], edits=[], posted=[])
    return await stage.say(f"{who}: [{action.code()}]", on=on)


def every_action(stage, game):
    """The game's own, and those that the bot's clerks answer."""
    return [*{**game.handlers, **stage.bot.referee._clerks}]
