"""/campaign."""

from discord import Interaction
from discord.app_commands import Group, autocomplete, describe

from bot.app import Totentanz
from bot.suggest import suggest
from cogs.base import Cog, Name
from rules.core.overrule import SetHouseRule, ShowHouseRules


class Campaigns(Cog):
    campaign = Group(name="campaign", description="House rules, homebrew and your data.")

    @campaign.command(description="See or change the house rules.")
    @describe(name="Which rule", value="Its new value")
    @autocomplete(name=suggest("house_rule"), value=suggest("house_rule_value"))
    async def option(self, interaction: Interaction, name: Name = "", value: Name = "") -> None:
        await self.play(interaction, SetHouseRule(name, value) if value else ShowHouseRules(name))


async def setup(bot: Totentanz) -> None:
    await bot.add_cog(Campaigns(bot))
