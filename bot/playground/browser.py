"""`totentanz playground`: SimCord's browser preview, with a party already at the table."""

import asyncio
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from simcord import SetupError

from bot.playground.script import ScriptError
from bot.playground.stage import Stage

PLAYERS = ("ann", "bob", "cat")
OPENING = """
gm: /setup campaign name:Prague game:{game}
ann: /char new name:Greta quick:true
bob: /char new name:Matthias quick:true
cat: /char new name:Ilse quick:true
gm: /gm panel
"""
GUIDE = """The playground is at {url}

Type / in the message box, or paste a whole line such as: /check what:Hear Noise
"Viewing as" switches between gm and the players. Nothing is kept. Ctrl-C stops it.
Start with --game to choose another game, or with --empty to set a campaign up yourself."""
_TICK_SECONDS = 1


class Playground:
    """Adds what the preview lacks: a running clock, and commands pasted as whole lines."""

    def __init__(self, stage: Stage, port: int | None) -> None:
        self._stage = stage
        self._table = stage.server.channel("table")
        viewers = list(stage.server.members.values())
        self.preview = stage.env.preview(self._table, viewers=viewers, layout="channel", port=port)
        # SimCord refuses overlapping operations, so the clock and the browser take turns.
        self._turn = asyncio.Lock()
        self._act = self.preview._action
        self.preview._action = self._act_in_turn  # type: ignore[method-assign]

    async def tick(self) -> None:
        async with self._turn:
            with self._stage.tolerating() as faults:
                if await self._stage.wait(_TICK_SECONDS):
                    await self.preview.refresh()
            _report(faults)

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            with self._stage.tolerating() as faults:
                result = await self._act(context_id, body)
                await self._play_pasted_command()
                await self._stage.wait(0)  # The page has these posts; spare the next tick.
            _report(faults)
            return result

    async def _play_pasted_command(self) -> None:
        backend = self._stage.env.backend
        last = next(reversed(backend.messages[self._table.id].values()), None)
        if not last or last.author_id == backend.bot_user.id or not last.content.startswith("/"):
            return
        backend.delete_message(self._table.id, last.id)
        try:
            reply = await self._stage.say(f"{backend.users[last.author_id].name}: {last.content}")
            if reply.fields:
                raise ScriptError("That command opens a form. Type / and choose it from the list.")
        except ScriptError as error:
            backend.create_message(self._table.id, backend.bot_user.id, str(error))
        await self.preview.refresh()


async def serve_until_stopped(port: int | None, game: str | None) -> int:
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    async with Stage() as stage:
        for name in PLAYERS:
            stage.server.member(name)
        await stage.play(OPENING.format(game=game) if game else "gm: /help")
        try:
            playground = Playground(stage, port)
            preview = await playground.preview.__aenter__()  # The stage closes it on its way out.
        except SetupError as error:
            print(f"The playground cannot start: {error}. Try another --port.", file=sys.stderr)
            return 1
        print(GUIDE.format(url=preview.url), flush=True)
        while not stopped.is_set() and not preview._closed:
            await playground.tick()
            with suppress(TimeoutError):
                await asyncio.wait_for(stopped.wait(), _TICK_SECONDS)
    return 0


def _report(faults: list[str]) -> None:
    for fault in faults:
        print(fault, file=sys.stderr)
