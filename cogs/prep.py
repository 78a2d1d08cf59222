"""/prep. Its Actions are the GM's alone, which the referee enforces."""

from discord import Attachment, Interaction
from discord.app_commands import Group, describe

from bot.app import Totentanz
from bot.features.pictures import ATTACHED
from bot.features.prep.commands import PreviewImport
from bot.features.prep.importing import Kind
from bot.pipeline.autocomplete import autocomplete, suggest
from cogs.base import Cog, Count, Name, Prose, Text
from rules.core.model.actions import ListPrep
from rules.core.sites.actions import MakeSite
from rules.core.story.fights import PrepareFight
from rules.core.story.people import MakePerson
from rules.core.story.prep import RemovePrep
from rules.core.story.tables.commands import AskTable, SaveTable


class Prep(Cog):
    prep = Group(name="prep", description="GM: get fights, people and tables ready, in private.")

    @prep.command(description="Save a group of foes under a name, and see the party's odds.")
    @describe(
        name="What to start it by, in /gm fight start",
        foes="Such as: Bone Sexton, 6 Skeletons and 1d6 Wolves",
    )
    @autocomplete(name=suggest("prepared_fight"), foes=suggest("foe"))
    async def fight(self, interaction: Interaction, name: Name, foes: Text) -> None:
        await self.play(interaction, PrepareFight(name, foes))

    @prep.command(description="Paste in a table of your own to roll with /gm table, or edit one.")
    @describe(
        name="What to call it",
        rows="A short one, with ; between its rows. Leave it out for a form",
        repeats="False: no row comes up again until all have",
    )
    @autocomplete(name=suggest("own_table"))
    async def table(
        self, interaction: Interaction, name: Name, rows: Prose = "", repeats: bool | None = None
    ) -> None:
        once = None if repeats is None else not repeats
        await self.play(interaction, SaveTable(name, rows, once) if rows else AskTable(name, once))

    @prep.command(name="list", description="See all that you have ready, and open any of it.")
    async def list_all(self, interaction: Interaction) -> None:
        await self.play(interaction, ListPrep())

    @prep.command(description="Remove something that you had ready.")
    @describe(name="A fight, table, person or foe")
    @autocomplete(name=suggest("prep"))
    async def remove(self, interaction: Interaction, name: Name) -> None:
        await self.play(interaction, RemovePrep(name))

    @prep.command(name="import", description="Bring in your own files, after a private preview.")
    @describe(
        file="Text, Markdown, CSV, XLSX, JSON, or a ZIP of notes",
        kind="What it holds; by default, I work that out",
    )
    async def import_file(
        self, interaction: Interaction, file: Attachment, kind: Kind | None = None
    ) -> None:
        await self.play(interaction, PreviewImport(kind))

    @prep.command(description="GM: make a person, with scores. They start hidden.")
    @describe(
        name="By default, one that fits the region. A person of the journal's is given scores",
        like="Any creature or class, with a level if the game has them. By default, a commoner",
        text="What the players may read, once you reveal it",
        secret="What stays yours, even then",
        picture="A portrait",
    )
    @autocomplete(name=suggest("scoreless"), like=suggest("npc_like"))
    async def npc(
        self,
        interaction: Interaction,
        name: Name = "",
        like: Name = "",
        text: Prose = "",
        secret: Prose = "",
        picture: Attachment | None = None,
    ) -> None:
        shown = ATTACHED if picture else ""
        await self.play(interaction, MakePerson(name, like, text, secret, shown))

    @prep.command(description="GM: make a ruin or a dungeon to explore. It starts hidden.")
    @describe(
        name="By default, one is made up. That of an old site shows its key",
        kind="Such as an abbey or a crypt. By default, what the name suggests",
        rooms="By default, 6 to 12",
        level="Microlite and OSR: how deadly and how rich. By default, the party's level",
    )
    @autocomplete(name=suggest("site", gm=True), kind=suggest("site_kind", gm=True))
    async def site(
        self,
        interaction: Interaction,
        name: Name = "",
        kind: Name = "",
        rooms: Count | None = None,
        level: Count | None = None,
    ) -> None:
        await self.play(interaction, MakeSite(name, kind, rooms or 0, level or 0))


async def setup(bot: Totentanz) -> None:
    await bot.add_cog(Prep(bot))
