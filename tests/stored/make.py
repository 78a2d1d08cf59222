"""Add this version's database and its format's exports, unless they are here already."""

import asyncio
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.games.registry import GAMES
from bot.store import sqlite
from rules.core.model import FORMAT
from tests.support import campaigns
from tests.support.stage import Stage

DATABASES = Path(__file__).with_name("databases")

EVENING = """
    gm in #{game}: /setup campaign name:{game} game:{game}
    ann in #{game}: /char new name:Greta quick:true
    bob in #{game}: /char new name:Odo quick:true
    gm in #{game}: /gm time remind date:90 text:The tax is due
    gm in #{game}: /gm time pass days:30
    gm in #{game}: /gm effect who:Odo name:Blessed value:1 days:3
    {story}
    gm in #{game}: /gm fight start foe:Skeleton count:2
    ann in #{game}: /attack target:Skeleton 1
    gm in #{game}: /gm fight next
"""
STORY = """
    cat in #{game}: /char new name:Ilse quick:true
    dan in #{game}: /char new name:Ulf quick:true
    dan in #{game}: /char away
    gm in #{game}: /campaign option name:pace value:slow
    gm in #{game}: /journal add title:The lost bell text:Who took it? secret:The sexton. reward:100
    gm in #{game}: /journal reveal entry:The lost bell
    gm in #{game}: /journal add title:Letter kind:handout picture:{picture}
    gm in #{game}: /journal reveal entry:Letter to:Greta
    gm in #{game}: /prep npc name:Widow Anna text:Keeps the mill.
    gm in #{game}: /prep fight name:Porch watch foes:2 Skeletons
    gm in #{game}: /prep table name:Omens rows:A crow; A bell; A black dog
    gm in #{game}: /scene open who:Ilse private:true
    gm in #{game}/private-ilse: /prep site name:Old Crypt
    gm in #{game}/private-ilse: [Lead the party in]
"""
ALONE = "gm in #alone-{game}: "


async def play_evening(stage, game, folder):
    Image.new("RGB", (8, 8), "red").save(picture := Path(folder) / "letter.png")
    story = STORY.format(game=game, picture=picture)
    for reply in await stage.play(EVENING.format(game=game, story=story)):
        print(reply, end="\n\n")


async def press_on(stage, who, reply, times):
    """Take the first button of the newest card."""
    for _ in range(times):
        card = next(seen for seen in reversed(reply.answers + reply.posted) if seen.buttons)
        reply = await stage.say(f"{who}[{card.buttons[0]}]")
    return reply


async def write_database(target):
    async with Stage(seed=1) as stage:
        await stage.say("ann: /macro save name:Stab dice:1d4+1")
        for game in GAMES:
            with TemporaryDirectory() as folder:
                await play_evening(stage, game, folder)
            who = ALONE.format(game=game)
            await press_on(stage, who, await stage.say(f"{who}/play game:{game}"), 4)
            for name, line in (
                (f"{game}-story.campaign.zip", f"gm in #{game}: /campaign export"),
                (f"{game}-alone.campaign.json", f"{who}/campaign export"),
            ):
                if not (file := campaigns.EXPORTS / f"{FORMAT}.{name}").exists():
                    file.write_bytes(await campaigns.export(stage, line))
        await press_on(stage, "eve in dm: ", await stage.say("eve in dm: /play"), 4)
        sqlite.copy_file(stage.database, target)


async def write_exports(game):
    async with Stage(seed=1) as stage:
        await campaigns.play(stage, game)
        for kind, line in (
            ("campaign", "gm: /campaign export"),
            ("character", "ann: /char export"),
        ):
            file = campaigns.EXPORTS / f"{FORMAT}.{game}.{kind}.json"
            if not file.exists():
                file.write_bytes(await campaigns.export(stage, line))


if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    if not (database := DATABASES / f"{project['version']}.sqlite").exists():
        asyncio.run(write_database(database))
    for game in GAMES:
        asyncio.run(write_exports(game))
