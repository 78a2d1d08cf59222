"""/scene."""

from discord import Interaction
from discord.app_commands import Group, describe

from bot.app import Totentanz
from bot.pipeline.autocomplete import autocomplete, suggest
from cogs.base import SERVERS_ONLY, Cog, Name, Text
from rules.core.gm.scenes import OpenScene
from rules.core.model.actions import CloseScene


class Scenes(Cog):
    scene = Group(
        name="scene",
        description="For the GM, when the party splits.",
        allowed_contexts=SERVERS_ONLY,
    )

    @scene.command(name="open", description="Move some characters to a new thread, or to this one.")
    @describe(
        who="A name, or several",
        private="Keep it from the others' recaps. By default, if they can't read this channel",
    )
    @autocomplete(who=suggest("anywhere", gm=True))
    async def begin(self, interaction: Interaction, who: Text, private: bool | None = None) -> None:
        await self.play(interaction, OpenScene(who, private))

    @scene.command(description="Bring a scene's characters back to the party.")
    @describe(scene="By default, this channel's", who="Only these, while the scene goes on")
    @autocomplete(scene=suggest("scene", gm=True), who=suggest("anywhere", gm=True))
    async def close(self, interaction: Interaction, scene: Name = "", who: Text = "") -> None:
        await self.play(interaction, CloseScene(scene, who))


async def setup(bot: Totentanz) -> None:
    await bot.add_cog(Scenes(bot))
