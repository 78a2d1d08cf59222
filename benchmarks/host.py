"""Runs one bot against the loopback Discord: `python -m benchmarks.host bare|totentanz URL`.

It prints a line once connected. Then it answers each order on its standard input with a line of
JSON, and stops when that closes.
"""

import asyncio
import json
import logging
import sys
import time

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


class Bare(discord.Client):
    """The least that a discord.py bot can do with a slash command."""

    async def setup_hook(self) -> None:
        tree = discord.app_commands.CommandTree(self)

        @tree.command()
        async def ping(interaction: discord.Interaction) -> None:
            await interaction.response.send_message("pong")

        await tree.sync()


class Probe:
    """Each method is an order that the benchmark may give."""

    def __init__(self, bot: discord.Client) -> None:
        self.bot = bot

    async def settle(self) -> dict[str, float]:
        """Finish whatever follows the replies, and give the running totals."""
        return {"cpu": time.process_time()}


def _create(name: str) -> Probe:
    if name == "bare":
        return Probe(Bare(intents=discord.Intents(guilds=True)))
    # Imported here, so that the bare bot's memory and start-up are its own.
    from benchmarks.probe import RefereeProbe

    return RefereeProbe()


def point_at(url: str) -> None:
    """Send all of this process's Discord traffic to the loopback server."""
    Route.BASE = f"{url}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def _run(name: str, url: str) -> None:
    point_at(url)
    probe = _create(name)
    orders = asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(orders)
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, sys.stdin)
    async with probe.bot as bot:
        # discord.py would wait two seconds for more servers.
        bot._connection.guild_ready_timeout = 0.05
        await bot.login("loopback")
        connection = asyncio.create_task(bot.connect(reconnect=False))
        await asyncio.wait_for(bot.wait_until_ready(), 30)
        print("ready", flush=True)
        async for line in orders:
            order, *arguments = json.loads(line)
            print(json.dumps(await getattr(probe, order)(*arguments)), flush=True)
    await connection


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING)
    # On loopback a heartbeat can be answered before discord.py has noted it, which it calls lag.
    logging.getLogger("discord.gateway").setLevel(logging.ERROR)
    asyncio.run(_run(*sys.argv[1:]))
