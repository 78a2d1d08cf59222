"""The bot's own pulse: real-sky moons, and announcements that didn't get through."""

import logging

import discord
from discord.ext import tasks

from bot.referee import Referee
from bot.store import StoreError
from rules.core.clock import Wake

log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    @tasks.loop(minutes=1)
    async def pulse(self) -> None:
        # Anything uncaught would end the loop for good.
        store = self._referee.store
        try:
            for campaign in await store.due(discord.utils.utcnow()):
                await self._wake(campaign)
            for campaign in {post.campaign for post in await store.unsent()}:
                self._referee.outbox.errands.ask(campaign)
        except StoreError as error:
            log.warning("The scheduler will try again in a minute: %s", error)

    async def _wake(self, campaign: int) -> None:
        try:
            await self._referee.wake(campaign, Wake())
        except StoreError:
            raise
        except Exception:
            log.exception("Campaign %s could not be woken", campaign)
