"""Answering one interaction within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace as altered

import aiohttp
import discord

from bot.cards.compose import notice
from bot.cards.message import PICTURES, Card

logger = logging.getLogger(__name__)

PATIENCE = 2.0
# What talking to Discord can raise, once discord.py has done its own retrying.
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)


class Responder:
    """Answers an interaction in one request, deferring only for slow work or an upload."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._pressed = interaction.message is not None
        self._deferral: asyncio.Task[object] | None = None
        self._private = True  # whether a command's placeholder is
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._defer)

    def _defer(self, *, private: bool = True) -> None:
        # A slow command defers privately: whether its answer is a secret isn't known yet, and can't
        # be changed later. A press defers unseen, and so can still redraw its own card.
        self._private = private
        deferring = self._interaction.response.defer(ephemeral=private, thinking=not self._pressed)
        self._deferral = asyncio.create_task(deferring)

    async def send(self, cards: Sequence[Card], *, replace: bool = False) -> list[int]:
        """Send the cards, and return the ids of the messages that arrived."""
        sent = []
        try:
            sent.append(await self._answer(cards[0], replace))
            for card in cards[1:]:
                sent.append(await self._follow(card))
        except UNREACHABLE as error:
            # The action is saved and in the log whether or not its card arrives.
            logger.warning("Interaction %s got no reply: %s", self._interaction.id, error)
        finally:
            self._timer.cancel()
        return sent

    async def follow_up(self, cards: Sequence[Card]) -> None:
        """Send more cards, some time after the answer."""
        try:
            for card in cards:
                await self._follow(card)
        except UNREACHABLE as error:
            logger.warning("Interaction %s got no follow-up: %s", self._interaction.id, error)

    async def ask(self, modal: discord.ui.Modal) -> None:
        self._timer.cancel()
        if self._deferral:
            await self.send([notice("That took too long to open. Try it again.")])
            return
        try:
            await self._interaction.response.send_modal(modal)
        except UNREACHABLE as error:
            logger.warning("Interaction %s got no form: %s", self._interaction.id, error)

    async def _answer(self, card: Card, replace: bool) -> int:
        interaction = self._interaction
        self._timer.cancel()
        uploads = bool(card.files or card.page.chart)
        # A private card, or one redrawn in place, may be replaced before a late map could land.
        if card.page.chart and not (self._deferral or card.private or replace):
            return await self._answer_before_map(card)
        if uploads and not self._deferral:
            # The three seconds include the upload. A placeholder's edit would ping nobody.
            self._defer(private=card.private or bool(card.page.pings))
        if self._deferral:
            await self._deferral
            try:
                return await self._answer_late(card, replace)
            except UNREACHABLE as error:
                if not uploads:
                    raise
                logger.warning("Interaction %s's upload failed: %s", interaction.id, error)
                return await self._answer_late(_without_files(card), replace)
        arguments = await card.arguments(editing=replace)
        if replace and interaction.message:
            await interaction.response.edit_message(**arguments)
            return interaction.message.id
        sent = await interaction.response.send_message(**arguments, ephemeral=card.private)
        return sent.message_id or 0

    async def _answer_before_map(self, card: Card) -> int:
        """The words and buttons don't wait for a map to be drawn and uploaded."""
        id = await self._answer(altered(card, page=altered(card.page, chart=None), files={}), False)
        edit = self._interaction.edit_original_response
        try:
            whole = await card.arguments(editing=True)
            del whole["view"]  # a quick press may have spent its buttons
            await edit(**whole)
        except UNREACHABLE as error:
            logger.warning("Interaction %s's upload failed: %s", self._interaction.id, error)
            with suppress(*UNREACHABLE):
                await edit(embed=(await _without_files(card).arguments())["embed"])
        return id

    async def _answer_late(self, card: Card, replace: bool) -> int:
        edit = self._interaction.edit_original_response
        if replace or (card.private == self._private and not self._pressed):
            return (await edit(**await card.arguments(editing=True))).id
        if not self._pressed:
            await edit(**await notice("Done.").arguments(editing=True))
        return await self._follow(card)

    async def _follow(self, card: Card) -> int:
        arguments = await card.arguments()
        sent = await self._interaction.followup.send(**arguments, ephemeral=card.private, wait=True)
        return sent.id


def _without_files(card: Card) -> Card:
    if all(name.endswith(PICTURES) for name in card.files):
        footer = "The picture didn't reach Discord."
        return altered(card, page=altered(card.page, chart=None), files={}, footer=footer)
    # Its buttons may count on the file having been handed over.
    return altered(notice("The file didn't reach Discord. Try again."), private=card.private)
