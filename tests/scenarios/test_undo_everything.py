"""Any action followed by undo restores the documents exactly.

Each game plays the scenes in undo/, and every Action that it has must come up in them. A script
line is played, undone, compared and played again. `(6 6)` after it loads the dice, and `[*]` is the
first choice on the last card. `= Code[...]` is an Action as a button or an offer would carry it,
with `<Name>` for someone's id; it is played, undone and compared.

test_any_play.py makes the same comparison after random play.
"""

import re
from pathlib import Path
from unittest import mock

import pytest

from bot.games.registry import GAMES
from rules.core.engine import Table
from rules.core.engine.leave import WithLeave
from rules.core.fight.actions import PlayAbsent
from rules.core.model import Who, decode_action
from rules.core.sites.actions import Camp
from rules.core.solo.actions import BreakOff, Choose, FightItOut, Join, Play, PlayFor, Skip
from tests.support.forged_presses import every_action, submit
from tests.support.invariants import decoded, documents, impossibilities, snapshot

# These take back, or by design can't be taken back. Macros and revealed cards need no campaign.
BEYOND_UNDO = {
    *(
        "Undo",
        "UndoAsGM",
        "Redo",
        "RedoAsGM",
        "Amend",
        "SetUpCampaign",
        "BeginOrGoOn",
        "BeginAnother",
        "PlayAgain",
        "BindChannel",
        "NameGM",
        "EraseCampaign",
    ),
    *("SaveMacro", "PostFight", "DeleteMacro", "RevealCard"),
}


class Rehearsal:
    def __init__(self, stage, game, opening):
        self.stage, self.game = stage, game
        self.opening = self.last = opening
        self.ran = set()
        self.unplayed = {
            kind
            for kind in every_action(stage, game)
            if not (kind.view or kind.barrier or not kind.undoable or kind.__name__ in BEYOND_UNDO)
        }
        # It follows another action at once, so test_by_post.py undoes it.
        self.unplayed.discard(PlayAbsent)
        self.unplayed.discard(WithLeave)  # test_absences_and_scenes.py does
        self.unplayed.discard(Camp)  # test_sites.py does
        # They need no GM, so test_solo.py does.
        self.unplayed -= {Play, Join, Choose, Skip, FightItOut, PlayFor, BreakOff}

    async def and_undo(self, act):
        """Returns whether there was anything to undo."""
        seq, before = (await snapshot(self.stage)).seq, await documents(self.stage)
        self.ran.clear()
        await act()
        entry = await self.stage.bot.services.store.entry((await snapshot(self.stage)).id, seq + 1)
        if entry is None or entry.before is None:
            return False
        ran, after = set(self.ran), await documents(self.stage)
        assert "Undone" in await self.stage.say(f"gm: /gm undo number:{seq + 1}")
        assert await documents(self.stage) == before
        if after != before:
            assert "Redone" in await self.stage.say("gm: /gm redo")
            assert await documents(self.stage) == after
            await self.stage.say(f"gm: /gm undo number:{seq + 3}")
        self.unplayed -= ran
        return True

    async def line(self, text):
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

    async def code(self, text):
        found = decoded(await documents(self.stage))
        known = {doc.name: doc.id for doc in found.values() if doc.kind == "persona"}
        known |= {doc.kind: doc.id for doc in found.values() if doc.kind in ("offer", "asked")}
        known["day"] = found["calendar:"].day.toordinal()
        if fight := found.get("fight:"):
            known |= {"step": fight.step, "began": fight.began}
        if battle := found.get("battle:"):
            known["battle"] = battle.step
        code = re.sub("<(.+?)>", lambda name: str(known[name[1]]), text)
        action = decode_action(code, self.game.actions)
        # An offer would carry it past the referee's check in the same way.
        with mock.patch.object(type(action), "who", Who.GM):
            await self.and_undo(lambda: submit(self.stage, "gm", action, self.opening))


@pytest.mark.parametrize("game", GAMES)
async def test_every_action_is_undone_exactly(stage, game, monkeypatch):
    opening = await stage.say(f"gm: /setup campaign name:Prague game:{game}")
    rehearsal = Rehearsal(stage, GAMES[game], opening)
    run, perform = Table.run, stage.bot.referee.run_handler

    def watched_run(table, action):
        run(table, action)
        rehearsal.ran.add(type(action))

    async def watched_perform(context, action):
        rehearsal.ran.add(type(action))
        return await perform(context, action)

    monkeypatch.setattr(Table, "run", watched_run)
    monkeypatch.setattr(stage.bot.referee, "run_handler", watched_perform)
    scenes = Path(__file__).with_name("undo")
    for name in ("any-game", game):
        for text in (scenes / f"{name}.txt").read_text(encoding="utf-8").splitlines():
            if text.startswith("= "):
                await rehearsal.code(text[2:])
            elif text and not text.startswith("#"):
                await rehearsal.line(text)
    missed = ", ".join(sorted(kind.__name__ for kind in rehearsal.unplayed))
    assert not missed, f"Never played and undone: {missed}"
