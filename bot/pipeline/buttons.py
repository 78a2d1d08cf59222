"""Buttons, menus and forms. They submit the same Actions as commands, and outlive restarts."""

from collections.abc import Iterator
from typing import Any, cast

import discord

from bot.cards.press import AGAIN, MORE, Press, Stamp
from bot.delivery.responder import Responder
from bot.pipeline.referee import Referee, Request
from rules.core.model.events import APART

PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


async def pressed(referee: Referee, interaction: discord.Interaction) -> None:
    data = cast("dict[str, Any]", interaction.data)
    try:
        press = Press.read(data["custom_id"])
    except ValueError:
        press = Press(Stamp(), 0, "", "")  # refused as too old
    if press.field == AGAIN:
        reply = referee.forms.reopen(interaction.user.id, press.code)
        await reply.send(interaction, Responder(interaction))
        return

    fields: dict[str, Any] = dict(_blanks(data.get("components", [])))
    code, values = press.code, data.get("values")
    if values and not code:
        code = values[0]
    elif values:
        fields[press.field.rstrip("*")] = values if press.field.endswith("*") else values[0]

    async def locate() -> int | None:
        return press.stamp.campaign or None

    page = int(press.field) if press.field.isdecimal() else None
    privately, apart = press.field == MORE, press.field == APART
    await referee.play(
        interaction, Request(code, locate, fields, press.stamp, page, privately, apart)
    )


def _blanks(rows: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for row in rows:
        for blank in row.get("components") or [row["component"]]:
            yield blank["custom_id"], blank.get("value") or ""
