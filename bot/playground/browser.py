"""`totentanz playground`: SimCord's browser preview, with a party already at the table."""

import asyncio
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord
from simcord import SetupError

from bot.cards.press import Press, Stamp
from bot.features.alone.playing import PLAYABLE, BeginOrGoOn
from bot.playground.script import ScriptError
from bot.playground.server import MANAGERS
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
OFFER = "A party is ready above, with you as its GM. Or clear the table, and let me be the GM."
_TICK_SECONDS = 1


class Playground:
    """Adds what the preview lacks: a running clock, pasted commands, and new replies in view."""

    def __init__(self, stage: Stage, port: int | None) -> None:
        self._stage = stage
        self._table = stage.server.channel("table")
        viewers = list(stage.server.members.values())
        self.preview = stage.env.preview(self._table, viewers=viewers, layout="channel", port=port)
        # SimCord refuses overlapping operations, so the clock and the browser take turns.
        self._turn = asyncio.Lock()
        self._act = self.preview._action
        self.preview._action = self._act_in_turn  # type: ignore[method-assign]
        self._offer = 0
        self._scroll_later: tuple[Any, int] | None = None  # a page, and its next target

    def offer_game(self, game: str) -> None:
        """Post a card whose one button begins a campaign with no GM, in the only channel shown."""
        press = Press(Stamp(), 0, "", BeginOrGoOn(game).code())
        view = discord.ui.View().add_item(
            discord.ui.Button(
                label="Play with no GM",
                style=discord.ButtonStyle.primary,
                custom_id=press.custom_id(),
            )
        )
        backend = self._stage.env.backend
        self._offer = backend.create_message(
            self._table.id, backend.bot_user.id, OFFER, components=view.to_components()
        ).id

    async def tick(self) -> None:
        async with self._turn:
            with self._stage.tolerating() as faults:
                scroll, self._scroll_later = self._scroll_later, None
                if scroll:
                    scroll[0].target_id = scroll[1]
                if await self._stage.wait(_TICK_SECONDS) or scroll:
                    await self.preview.refresh()
            _report(faults)

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            with self._stage.tolerating() as faults:
                page = self.preview._get_page(context_id)
                before = self._seen_by(page.viewer)
                takes_offer = self._offer and str(self._offer) in str(body.get("control_key"))
                if takes_offer:
                    self._stage.server.role(MANAGERS, page.viewer.name)
                    await self._stage.say("gm: /setup channel use:nothing")
                    older = list(self._stage.env.backend.messages[self._table.id])
                if "published_revision" in body:
                    # SimCord would drop a press that crossed a redrawing, as Discord doesn't.
                    body = {**body, "published_revision": page.revision}
                result = await self._act(context_id, body)
                if takes_offer and not result.get("rejected"):
                    for id in older:
                        self._stage.env.backend.delete_message(self._table.id, id)
                pasted = await self._play_pasted_command()
                scrolled = body.get("kind") != "viewer" and self._scroll(page, before, body)
                if pasted or scrolled:
                    await self.preview.refresh()
                await self._stage.wait(0)  # The page has these posts; spare the next tick.
            _report(faults)
            return result

    def _seen_by(self, viewer: Any) -> dict[int, str]:
        """The words of each message that a viewer has, oldest first."""
        messages = self._stage.env.backend.messages[self._table.id].values()
        return {
            one.id: f"{one.content}{one.embeds}" for one in messages if one.visible_to(viewer.id)
        }

    def _scroll(self, page: Any, before: dict[int, str], body: Mapping[str, Any]) -> bool:
        """Bring into view the pressed card if it has changed, or else the first new one."""
        now, pressed = self._seen_by(page.viewer), str(body.get("control_key"))
        answers = (id for id in now if id not in before or str(id) in pressed)
        first = next((id for id in answers if now[id] != before.get(id)), None)
        if first is None:
            return False
        # The page scrolls only when its target changes, so it must first see another.
        again = first == page.target_id and first != max(now)
        self._scroll_later = (page, first) if again else None
        page.target_id, page.window_end_id = None if again else first, None
        return True

    async def _play_pasted_command(self) -> bool:
        backend = self._stage.env.backend
        last = next(reversed(backend.messages[self._table.id].values()), None)
        if not last or last.author_id == backend.bot_user.id or not last.content.startswith("/"):
            return False
        backend.delete_message(self._table.id, last.id)
        try:
            reply = await self._stage.say(f"{backend.users[last.author_id].name}: {last.content}")
            if reply.fields:
                raise ScriptError("That command opens a form. Type / and choose it from the list.")
        except ScriptError as error:
            backend.create_message(self._table.id, backend.bot_user.id, str(error))
        return True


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
            if game and any(one.id == game for one in PLAYABLE):
                playground.offer_game(game)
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
