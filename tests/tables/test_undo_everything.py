"""Any action followed by undo restores the documents exactly.

Each game plays the scenes in undo/. Every line is played, undone, compared and played again. At
each `# Sweep`, the same is done with made-up Actions of every kind that hasn't yet been seen, which
reaches those that only buttons and offers carry. If a new Action is reported as never played, add
lines that play it, or that set the scene for it before a sweep.
"""


from pathlib import Path
from random import Random
from unittest import mock


import pytest
from discord.utils import utcnow

from bot.books import book_of
from bot.games import GAMES
from rules.core.action import Who
from rules.core.dice import Dice
from rules.core.roster import SetOrder
from rules.core.table import Person, Table
from tests.tables.forge import every_action, invent, submit
from tests.tables.watch import decoded, documents, impossibilities, shelf

# These take back, or can't be taken back, by design.
BEYOND_UNDO = {"Undo", "UndoAsGM", "Amend", "SetUpCampaign", "BindChannel", "NameGM"}
BEYOND_UNDO |= {"EraseCampaign"}
# A person's macros belong to no campaign, and a revealed card may have none.
BEYOND_UNDO |= {"SaveMacro", "DeleteMacro", "RevealCard"}
TRIES = 150


class Rehearsal:
    def __init__(self, stage, game):
        self.stage, self.game = stage, game
        self.rng = Random(1)
        self.ran = set()
        self.unplayed = {
            kind
            for kind in every_action(stage, game)
            if not (kind.view or kind.barrier or kind.__name__ in BEYOND_UNDO)
        }
        if not game.orders:
            self.unplayed.discard(SetOrder)

    async def and_undo(self, act):
        """Returns whether there was anything to undo."""
        seq, before = (await shelf(self.stage)).seq, await documents(self.stage)
        self.ran.clear()
        await act()
        if (await shelf(self.stage)).seq == seq:
            return False
        ran = set(self.ran)
        assert "Undone" in await self.stage.say("gm: /gm undo")
        assert await documents(self.stage) == before
        self.unplayed -= ran
        return True

    async def line(self, text):
        """`(6 6)` after a line loads the dice, and `[*]` is the first choice on the last card."""
        text, _, faces = text.removesuffix(")").partition(" (")
        shown = self.last if "[" in text else None
        if "[*]" in text:
            menus = [f"{name} > {options[0]}" for name, options in shown.menus.items()]
            text = text.replace("*", [*menus, *shown.buttons][0])

        async def say():
            self.stage.seed(1)
            self.stage.faces.clear()
            self.stage.load_dice(*map(int, faces.split()))
            self.last = await self.stage.say(text, on=shown)

        if await self.and_undo(say):
            await say()
        assert not list(impossibilities(await documents(self.stage)))

    async def sweep(self, hints):
        card = await self.stage.say("gm: /roll")
        stored = await documents(self.stage)
        found = decoded(stored)
        people = [doc.id for doc in found.values() if doc.kind in ("persona", "offer")]
        numbers = [0, 1, found["calendar:"].day.toordinal()]
        if fight := found.get("fight:"):
            numbers += [fight.began, fight.step]
        numbers += [int(hint) for hint in hints if hint.isdecimal()]
        ids = {doc.name: doc.id for doc in found.values() if doc.kind == "persona"}
        texts = [*people, *(hint.format_map(ids) for hint in hints)]
        if battle := found.get("battle:"):
            numbers.append(battle.step)
        for kind in sorted(self.unplayed & self.game.handlers.keys(), key=repr):
            for _ in range(TRIES if kind.__struct_fields__ else 1):
                if action := self.acceptable(kind, stored, texts, numbers):
                    # An offer would carry it past the referee's check in the same way.
                    with mock.patch.object(kind, "who", Who.GM), self.stage.tolerating():
                        await self.and_undo(lambda a=action: submit(self.stage, "gm", a, card))
                    break

    def acceptable(self, kind, stored, texts, numbers):
        """One made-up action, if the rules accept it. Most are nonsense that no card would offer."""
        gm = Person(self.stage.server.member("gm").id, True)
        now = utcnow()
        book = book_of(self.game)
        table = Table(self.game, book, stored, person=gm, seq=9999, now=now, dice=lambda: Dice(1))
        try:
            action = invent(kind, self.rng, texts, numbers)
            table.run(action)
        except Exception:
            return None
        return action


@pytest.mark.parametrize("game", GAMES)
async def test_every_action_is_undone_exactly(stage, game, monkeypatch):
    rehearsal = Rehearsal(stage, GAMES[game])
    run, perform = Table.run, stage.bot.referee.perform

    def watched_run(table, action):
        run(table, action)
        rehearsal.ran.add(type(action))

    async def watched_perform(visit, action):
        rehearsal.ran.add(type(action))
        return await perform(visit, action)

    monkeypatch.setattr(Table, "run", watched_run)
    monkeypatch.setattr(stage.bot.referee, "perform", watched_perform)
    await stage.say(f"gm: /setup campaign name:Prague game:{game}")
    scenes = Path(__file__).with_name("undo")
    for name in ("any-game", game):
        for text in (scenes / f"{name}.txt").read_text(encoding="utf-8").splitlines():
            if text.startswith("# Sweep"):
                await rehearsal.sweep([h.strip() for h in text.partition(":")[2].split(",") if h])
            elif text and not text.startswith("#"):
                await rehearsal.line(text)
    missed = ", ".join(sorted(kind.__name__ for kind in rehearsal.unplayed))
    assert not missed, f"Never played and undone: {missed}"
