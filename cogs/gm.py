"""/gm. Its Actions are the GM's alone, which the referee enforces."""

from typing import Literal

from discord import Interaction, Member, User
from discord.app_commands import Group, Range, describe

from bot.app import Totentanz
from bot.features.alone.chair import ShowChair
from bot.features.undo.commands import RedoAsGM, UndoAsGM
from bot.pipeline.autocomplete import autocomplete, suggest
from cogs.base import Cog, Count, Mod, Name, Text
from rules.core.calendar.clock import PassTime, SetDate
from rules.core.calendar.reminders import Remind
from rules.core.fight.actions import EndFight, NextTurn, Reorder
from rules.core.fight.forecast import Forecast
from rules.core.fight.lifecycle import AddToFight, RemoveFromFight, StartFight
from rules.core.gm.edit import Edit
from rules.core.gm.effects import AddEffect
from rules.core.gm.group_check import Ask
from rules.core.gm.panel import ShowPanel
from rules.core.model import actions
from rules.core.model.actions import ShowLog

Span = Range[int, 0, 1_000_000]
Yards = Range[int, 0, 10_000]
WHO = "A name, several, or the party"


class GameMaster(Cog):
    gm = Group(name="gm", description="For the campaign's GM.")
    fight = Group(name="fight", description="Run a fight.", parent=gm)
    time = Group(name="time", description="Move the campaign's clock.", parent=gm)
    battle = Group(name="battle", description="Run a battle between armies.", parent=gm)

    @gm.command(description="See the party, and everything that waits on someone.")
    async def panel(self, interaction: Interaction) -> None:
        await self.play(interaction, ShowPanel())

    @gm.command(description="Ask everyone for the same check, on one card.")
    @describe(
        what="A skill, an ability or a save",
        who=WHO,
        difficulty="As for /check",
        mod="+1 helps, -1 hinders",
        using="As for /check, such as the danger",
        secret="secret: each sees their own. blind: for you alone",
    )
    @autocomplete(
        what=suggest("check"),
        who=suggest("party"),
        difficulty=suggest("difficulty"),
        using=suggest("using"),
    )
    async def ask(
        self,
        interaction: Interaction,
        what: Name,
        who: Text = "",
        difficulty: Name = "",
        mod: Mod = 0,
        using: Name = "",
        secret: Literal["secret", "blind"] | None = None,
    ) -> None:
        await self.play(interaction, Ask(what, who, difficulty, mod, using, secret or ""))

    @gm.command(name="log", description="Page through all that has happened, and undo from there.")
    @describe(who="Only what concerns them")
    @autocomplete(who=suggest("anyone"))
    async def show_log(self, interaction: Interaction, who: Name = "") -> None:
        await self.play(interaction, ShowLog(who))

    @gm.command(description="Take back the last change.")
    @describe(number="Another action, by its number in /gm log")
    async def undo(self, interaction: Interaction, number: Range[int, 1, 2**31 - 1] = 0) -> None:
        await self.play(interaction, UndoAsGM(number))

    @gm.command(description="Bring back what the last undo took.")
    async def redo(self, interaction: Interaction) -> None:
        await self.play(interaction, RedoAsGM())

    @gm.command(description="Hand the GM's chair to the bot, or take it from the bot.")
    @describe(leader="Who leads the party while the bot runs it. By default, you")
    async def chair(self, interaction: Interaction, leader: Member | User | None = None) -> None:
        if leader and leader.bot:
            leader = None
        await self.play(interaction, ShowChair(leader.id if leader else 0))

    @gm.command(description="Change any number on anyone's sheet.")
    @describe(
        who="Whose", field="What", value="5 sets it; +1 and -1 move it; =-3 sets it below zero"
    )
    @autocomplete(who=suggest("anyone"), field=suggest("field"))
    async def edit(self, interaction: Interaction, who: Name, field: Name, value: Name) -> None:
        await self.play(interaction, Edit(who, field, value))

    @gm.command(description="Give someone a condition or a named modifier, or lift one.")
    @describe(
        who=WHO,
        name="One of the game's conditions, or any name",
        value="+1 helps, -1 hinders",
        to="What it modifies; by default, every roll",
        rounds="How many rounds it lasts",
        minutes="How many minutes it lasts",
        hours="How many hours it lasts",
        days="How many days it lasts",
        remove="Lift it instead",
    )
    @autocomplete(who=suggest("anyone"), name=suggest("effect"), to=suggest("modifiable"))
    async def effect(
        self,
        interaction: Interaction,
        who: Text,
        name: Name,
        value: Mod = 0,
        to: Name = "",
        rounds: Count | None = None,
        minutes: Count = 0,
        hours: Count = 0,
        days: Count | None = None,
        remove: bool = False,
    ) -> None:
        effect = AddEffect(who, name, value, to, rounds, days, remove, minutes, hours)
        await self.play(interaction, effect)

    @gm.command(description="Award advancement points or experience.")
    @describe(what="What for, or just a number", who=WHO, amount="How much, or how many times")
    @autocomplete(what=suggest("award"), who=suggest("party"))
    async def award(
        self, interaction: Interaction, what: Name, who: Text = "", amount: Name = ""
    ) -> None:
        await self.play(interaction, actions.Award(what, who, amount))

    @gm.command(description="Roll treasure, or hand out an item or money.")
    @describe(
        what="A table, or a list of items and sums",
        count="How many, or how many rolls",
        who="For whom",
    )
    @autocomplete(what=suggest("loot"), who=suggest("party"))
    async def loot(
        self, interaction: Interaction, what: Text = "", count: Count = 1, who: Text = ""
    ) -> None:
        await self.play(interaction, actions.Loot(what, count, who))

    @gm.command(description="Record a sin, in secret.")
    @describe(who="The sinner", sin="Which sin", points="Damnation Points; by default 1")
    @autocomplete(who=suggest("party"), sin=suggest("sin"))
    async def sin(
        self, interaction: Interaction, who: Text, sin: Name, points: Range[int, 1, 1000] = 1
    ) -> None:
        await self.play(interaction, actions.Sin(who, sin, points))

    @gm.command(description="Grant absolution, in secret.")
    @describe(who="The penitent")
    @autocomplete(who=suggest("party"))
    async def absolve(self, interaction: Interaction, who: Text) -> None:
        await self.play(interaction, actions.Absolve(who))

    @gm.command(description="Make or adjust a kind of foe for this campaign.")
    @describe(name="Its name", stats="Its numbers on one line", like="A foe to start from")
    @autocomplete(name=suggest("foe"), like=suggest("foe"))
    async def foe(
        self, interaction: Interaction, name: Name, stats: Text = "", like: Name = ""
    ) -> None:
        await self.play(interaction, actions.MakeFoe(name, stats, like))

    @gm.command(description="Roll on one of your tables or the book's, privately.")
    @describe(table="Which", count="How many times")
    @autocomplete(table=suggest("table"))
    async def table(
        self, interaction: Interaction, table: Name, count: Range[int, 1, 100] = 1
    ) -> None:
        await self.play(interaction, actions.RollTable(table, count))

    @gm.command(description="Set what afflicts a region, or how the party is placed.")
    @describe(name="By default, where the party is", condition="Leave it out for a menu")
    @autocomplete(name=suggest("region"), condition=suggest("region_condition"))
    async def region(self, interaction: Interaction, name: Name = "", condition: Name = "") -> None:
        await self.play(interaction, actions.SetRegion(name, condition))

    @fight.command(description="Begin a fight between the party and some foes.")
    @describe(
        foe="A prepared fight, or foes such as: Bone Sexton, 6 Skeletons and 1d6 Wolves",
        count="How many",
        ambush="The side that springs one",
        distance="Yards between the sides; by default, everyone is in reach",
        sides="Take turns by side, which suits play by post",
    )
    @autocomplete(foe=suggest("prepared_fight", "foe", "people"))
    async def start(
        self,
        interaction: Interaction,
        foe: Text,
        count: Count = 1,
        ambush: Literal["party", "foes"] | None = None,
        sides: bool = False,
        distance: Yards = 0,
    ) -> None:
        await self.play(interaction, StartFight(foe, count, ambush or "", sides, distance))

    @fight.command(description="Bring in more foes, allies or a latecomer.")
    @describe(foe="A kind of creature, or a character", count="How many", side="Whose side")
    @autocomplete(foe=suggest("prepared_fight", "foe", "people"))
    async def add(
        self,
        interaction: Interaction,
        foe: Text,
        count: Count = 1,
        side: Literal["foes", "party"] = "foes",
    ) -> None:
        await self.play(interaction, AddToFight(foe, count, side))

    @fight.command(description="Take someone out of the fight.")
    @describe(who="A name, or several with commas between")
    @autocomplete(who=suggest("target"))
    async def remove(self, interaction: Interaction, who: Text) -> None:
        await self.play(interaction, RemoveFromFight(who))

    @fight.command(description="Change the order: put some first, from now on.")
    @describe(first="Who goes first, in order, with commas between")
    @autocomplete(first=suggest("anyone"))
    async def order(self, interaction: Interaction, first: Text) -> None:
        await self.play(interaction, Reorder(first))

    @fight.command(description="End the current turn.")
    async def next(self, interaction: Interaction) -> None:
        await self.play(interaction, NextTurn())

    @fight.command(description="Play the fight many times in private, and see the odds.")
    @describe(
        foe="Foes to try the party against, besides any in the fight",
        count="How many",
        distance="Yards between the sides",
    )
    @autocomplete(foe=suggest("prepared_fight", "foe", "people"))
    async def forecast(
        self, interaction: Interaction, foe: Text = "", count: Count = 1, distance: Yards = 0
    ) -> None:
        await self.play(interaction, Forecast(foe, count, distance))

    @fight.command(description="End the fight and settle its aftermath.")
    async def end(self, interaction: Interaction) -> None:
        await self.play(interaction, EndFight())

    @time.command(name="pass", description="Live through some time, day by day.")
    @describe(days="How many days", hours="How many hours", minutes="How many minutes")
    async def pass_time(
        self, interaction: Interaction, days: Span = 0, hours: Span = 0, minutes: Span = 0
    ) -> None:
        await self.play(interaction, PassTime(days, hours, minutes))

    @time.command(description="Rest: a night, some days or the whole season.")
    @describe(kind="Where or how", days="How long, if not the usual")
    @autocomplete(kind=suggest("rest"))
    async def rest(
        self, interaction: Interaction, kind: Name = "", days: Count | None = None
    ) -> None:
        await self.play(interaction, actions.Rest(kind, days))

    @time.command(name="set", description="Move the date without living through the days.")
    @describe(date="1620-03-01, 1 March 1620, 8 November or tomorrow 14:00")
    async def set_date(self, interaction: Interaction, date: Name) -> None:
        await self.play(interaction, SetDate(date))

    @time.command(description="Leave yourself a private note that stops the clock when it is due.")
    @describe(
        date="A date or a time, or how long from now: 8 November, 2 weeks, 1 hour",
        text="What to remind you of",
    )
    async def remind(self, interaction: Interaction, date: Name = "", text: Text = "") -> None:
        await self.play(interaction, Remind(date, text))

    @battle.command(description="Put a unit on the field.")
    @describe(
        side="Whose army",
        troops="Soldiers, a monster or a character",
        count="How many",
        name="What to call the unit",
        leader="Who commands it",
    )
    @autocomplete(side=suggest("army"), troops=suggest("troops"), leader=suggest("leader"))
    async def unit(
        self,
        interaction: Interaction,
        side: Name,
        troops: Name,
        count: Count = 1,
        name: Name = "",
        leader: Name = "",
    ) -> None:
        await self.play(interaction, actions.BattleUnit(side, troops, count, name, leader))

    @battle.command(description="Set one unit on another or, with none, begin the next turn.")
    @describe(
        unit="The attacker",
        target="The defender",
        move="Melee, a volley or a charge",
        cover="Who has cover",
    )
    @autocomplete(unit=suggest("unit"), target=suggest("unit"), move=suggest("battle_move"))
    async def clash(
        self,
        interaction: Interaction,
        unit: Name = "",
        target: Name = "",
        move: Name = "",
        cover: Literal["target", "unit", "both"] | None = None,
    ) -> None:
        await self.play(interaction, actions.BattleClash(unit, target, move, cover or ""))

    @battle.command(name="end", description="End the battle.")
    async def end_battle(self, interaction: Interaction) -> None:
        await self.play(interaction, actions.EndBattle())


async def setup(bot: Totentanz) -> None:
    await bot.add_cog(GameMaster(bot))
