"""/journal."""

from discord import Attachment, Interaction
from discord.app_commands import Group, describe

from bot.app import Totentanz
from bot.features.pictures import ATTACHED
from bot.pipeline.autocomplete import autocomplete, suggest
from cogs.base import Cog, Name, Prose, Text
from rules.core.model.actions import LeftOff
from rules.core.model.journal import Category, Status
from rules.core.story import actions

ENTRY = "Its title"
SECRET = "GM: what stays yours, even once it is revealed"
REWARD = "GM: what a quest pays, in money, gear or experience"


class Journal(Cog):
    journal = Group(name="journal", description="People, places, quests, clues and handouts.")

    @journal.command(description="Write an entry. A player's is shared; the GM's starts hidden.")
    @describe(
        title="What to call it",
        text="What it says. Leave it out for a form",
        kind="By default, a note",
        secret=SECRET,
        picture="A portrait, a map or a handout",
        reward=REWARD,
    )
    async def add(
        self,
        interaction: Interaction,
        title: Name,
        text: Prose = "",
        kind: Category = "note",
        secret: Prose = "",
        picture: Attachment | None = None,
        reward: Text = "",
    ) -> None:
        if text or picture:
            shown = ATTACHED if picture else ""
            await self.play(
                interaction, actions.WriteEntry(title, kind, text, secret, reward, shown)
            )
        else:
            await self.play(interaction, actions.AskEntry(title, kind, secret, reward))

    @journal.command(description="List the journal, search it, or read an entry.")
    @describe(entry="A title, a kind of entry, or words to look for")
    @autocomplete(entry=suggest("entry"))
    async def show(self, interaction: Interaction, entry: Name = "") -> None:
        await self.play(interaction, actions.ShowJournal(entry))

    @journal.command(description="GM: let the table, or some characters, read an entry.")
    @describe(entry=ENTRY, to="Some characters, or nobody to hide it again. By default, everyone")
    @autocomplete(entry=suggest("hidden_entry", gm=True), to=suggest("party"))
    async def reveal(self, interaction: Interaction, entry: Name, to: Text = "") -> None:
        await self.play(interaction, actions.RevealEntry(entry, to))

    @journal.command(description="Change an entry. With only its title, a form opens.")
    @describe(
        entry=ENTRY,
        title="A new title",
        text="New text, or - for none",
        kind="Another kind",
        secret=SECRET,
        picture="A new picture",
        reward=REWARD,
    )
    @autocomplete(entry=suggest("entry"))
    async def edit(
        self,
        interaction: Interaction,
        entry: Name,
        title: Name | None = None,
        text: Prose | None = None,
        kind: Category | None = None,
        secret: Prose | None = None,
        picture: Attachment | None = None,
        reward: Text | None = None,
    ) -> None:
        shown = ATTACHED if picture else ""
        edit = actions.EditEntry(entry, title, text, secret, reward, kind, shown)
        unchanged = edit == actions.EditEntry(entry)
        await self.play(interaction, actions.AskEdit(entry) if unchanged else edit)

    @journal.command(description="Mark a quest done, failed, or open again.")
    @describe(entry=ENTRY, status="How it stands. Done offers its reward")
    @autocomplete(entry=suggest("quest"))
    async def quest(self, interaction: Interaction, entry: Name, status: Status = "done") -> None:
        await self.play(interaction, actions.SetStatus(entry, status))

    @journal.command(description="Post where the story was left: place, quests, people and news.")
    async def recap(self, interaction: Interaction) -> None:
        await self.play(interaction, LeftOff())

    @journal.command(description="Take an entry out of the journal.")
    @describe(entry=ENTRY)
    @autocomplete(entry=suggest("entry"))
    async def remove(self, interaction: Interaction, entry: Name) -> None:
        await self.play(interaction, actions.RemoveEntry(entry))


async def setup(bot: Totentanz) -> None:
    await bot.add_cog(Journal(bot))
