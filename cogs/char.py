"""/char."""

from discord import Attachment, Interaction, Member, User
from discord.app_commands import Group, Range, describe, rename

from bot.app import Totentanz
from bot.features.erasure.erase import DeleteCharacter
from bot.features.pictures import ATTACHED
from bot.features.transfer import characters
from bot.pipeline.autocomplete import autocomplete, suggest
from cogs.base import AS, Cog, Name, Text
from rules.core.absence.away import ComeBack, GoAway
from rules.core.characters.notes import WriteNote
from rules.core.characters.roster import (
    EnterCharacter,
    NewCharacter,
    PrintSheet,
    Retire,
    SetOrder,
    ShowSheet,
    SwitchCharacter,
)
from rules.core.model import Advance
from rules.core.story.speech import SetPortrait


class Characters(Cog):
    char = Group(name="char", description="Your characters.")

    @char.command(description="Make a character, by buttons or in one step.")
    @rename(calling="class")
    @describe(
        name="Their name",
        calling="Leave it out to choose after seeing the dice",
        quick="Take every suggestion and start playing",
    )
    @autocomplete(calling=suggest("class"))
    async def new(
        self, interaction: Interaction, name: Name, calling: Name = "", quick: bool = False
    ) -> None:
        await self.play(interaction, NewCharacter(name, calling, quick))

    @char.command(description="Enter a character made on paper, for the GM to approve.")
    @rename(calling="class")
    @describe(
        name="Their name",
        calling="Their class",
        abilities="Such as: STR 4, AGI 3, CON 5",
        skills="Such as: Fighting 8, Endure 6",
        gear="Such as: rapier, 2 torch",
        money="Such as: 40",
        other="Anything else, such as: level 2, or allegiance Sweden",
    )
    @autocomplete(calling=suggest("class"))
    async def enter(
        self,
        interaction: Interaction,
        name: Name,
        calling: Name,
        abilities: Text,
        skills: Text = "",
        gear: Text = "",
        money: Name = "",
        other: Text = "",
    ) -> None:
        paper = EnterCharacter(name, calling, abilities, skills, gear, money, other)
        await self.play(interaction, paper)

    @char.command(description="See a character's sheet, privately.")
    @describe(who="By default, your own")
    @autocomplete(who=suggest("anyone"))
    async def sheet(self, interaction: Interaction, who: Name = "") -> None:
        await self.play(interaction, ShowSheet(who))

    @char.command(description="Play another of your characters.")
    @describe(who="Which one")
    @autocomplete(who=suggest("own"))
    async def switch(self, interaction: Interaction, who: Name = "") -> None:
        await self.play(interaction, SwitchCharacter(who))

    @char.command(description="Spend what you have earned on improving.")
    @rename(actor="as")
    @describe(actor=AS)
    @autocomplete(actor=suggest("as"))
    async def advance(self, interaction: Interaction, actor: Name = "") -> None:
        await self.play(interaction, Advance(actor))

    @char.command(description="Say what your character does when you are away.")
    @rename(actor="as")
    @describe(actor=AS)
    @autocomplete(actor=suggest("as"))
    async def orders(self, interaction: Interaction, actor: Name = "") -> None:
        await self.play(interaction, SetOrder(actor))

    @char.command(description="Sit out until you are back, or have your character played for you.")
    @describe(
        who="By default, all of yours. The GM can name anyone",
        played_by="The bot, or another player. By default they sit out",
    )
    @autocomplete(who=suggest("absentees"), played_by=suggest("played_by"))
    async def away(self, interaction: Interaction, who: Name = "", played_by: Name = "") -> None:
        await self.play(interaction, GoAway(who, played_by))

    @char.command(description="Come back to the table, and see what you missed.")
    @describe(who="By default, all of yours. The GM can name anyone")
    @autocomplete(who=suggest("absentees"))
    async def back(self, interaction: Interaction, who: Name = "") -> None:
        await self.play(interaction, ComeBack(who))

    @char.command(description="Keep a note on your character, or read them.")
    @describe(text="A new note", erase="The number of a note to erase")
    async def note(
        self, interaction: Interaction, text: Text = "", erase: Range[int, 1, 1000] = 0
    ) -> None:
        await self.play(interaction, WriteNote(text, erase))

    @char.command(description="Take a character out of play, and keep the sheet.")
    @describe(who="By default, the one you are playing")
    @autocomplete(who=suggest("as"))
    async def retire(self, interaction: Interaction, who: Name = "") -> None:
        await self.play(interaction, Retire(who))

    @char.command(description="Download a character as a file.")
    @describe(who="By default, the one you are playing")
    @autocomplete(who=suggest("characters"))
    async def export(self, interaction: Interaction, who: Name = "") -> None:
        await self.play(interaction, characters.ExportCharacter(who))

    @char.command(name="print", description="Download a sheet as a one-page PDF.")
    @describe(who="By default, the one you are playing")
    @autocomplete(who=suggest("anyone"))
    async def on_paper(self, interaction: Interaction, who: Name = "") -> None:
        await self.play(interaction, PrintSheet(who))

    @char.command(name="import", description="Bring in an exported character, if the GM approves.")
    @describe(
        file="The file that /char export gave",
        name="Another name for them",
        player="For the GM: who will play them",
    )
    async def bring_in(
        self,
        interaction: Interaction,
        file: Attachment,
        name: Name = "",
        player: Member | User | None = None,
    ) -> None:
        await self.play(interaction, characters.ImportCharacter(name, player.id if player else 0))

    @char.command(description="Erase a character for good. Asks first, and hands you an export.")
    @describe(who="By default, the one you are playing")
    @autocomplete(who=suggest("characters"))
    async def delete(self, interaction: Interaction, who: Name = "") -> None:
        await self.play(interaction, DeleteCharacter(who))

    @char.command(description="Give a character a portrait, for their sheet and for /say.")
    @rename(actor="as")
    @describe(picture="Leave it out to take the portrait away", actor=AS)
    @autocomplete(actor=suggest("as"))
    async def portrait(
        self, interaction: Interaction, picture: Attachment | None = None, actor: Name = ""
    ) -> None:
        await self.play(interaction, SetPortrait(ATTACHED if picture else "", actor))


async def setup(bot: Totentanz) -> None:
    await bot.add_cog(Characters(bot))
