"""Runs one bot against the loopback Discord: `python -m benchmarks.host bare|totentanz URL`.

It prints a line once connected, and stops when its standard input closes.
"""

import asyncio
import logging
import sys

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


def _create(name: str) -> discord.Client:
    if name == "bare":
        return Bare(intents=discord.Intents(guilds=True))
    from bot.app import create_bot

    return create_bot()


def point_at(url: str) -> None:
    """Send all of this process's Discord traffic to the loopback server."""
    Route.BASE = f"{url}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def _run(name: str, url: str) -> None:
    point_at(url)
    async with _create(name) as bot:
        await bot.login("loopback")
        connection = asyncio.create_task(bot.connect(reconnect=False))
        await asyncio.wait_for(bot.wait_until_ready(), 30)
        print("ready", flush=True)
        await asyncio.to_thread(sys.stdin.read)
    await connection


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING)
    asyncio.run(_run(*sys.argv[1:]))
