"""The playground's stage, with loaded dice, races, restarts and ways to look at replies."""

import asyncio
from collections import deque
from typing import Any
from unittest import mock

import discord

from bot.playground import limits, screen, stage
from bot.playground.screen import look
from bot.playground.script import parse_line
from bot.playground.stage import refusing, silence
from tests.support.dice import ScriptedDice


def _join(texts):
    return "\n\n".join(filter(None, texts))


class Reply(screen.Reply):
    @property
    def text(self):
        return _join([*(seen.text for seen in self.messages), self._form()])

    @property
    def raw(self):
        return _join(seen.raw for seen in self.messages)

    @property
    def private(self):
        """Whether the response and every follow-up were for this person alone."""
        return all(seen.private for seen in self.answers)

    @property
    def public(self):
        """What everyone else in the channel saw, posts included."""
        everything = self.messages + self.posted
        return _join(s.text for s in everything if not s.private and s.channel == self.channel)

    @property
    def buttons(self):
        return [button for seen in self.messages for button in seen.buttons]

    @property
    def menus(self):
        return {name: options for seen in self.messages for name, options in seen.menus.items()}

    @property
    def files(self):
        return {name: data for seen in self.messages for name, data in seen.files.items()}

    @property
    def pings(self):
        """Who was notified. An edit notifies nobody."""
        sent = [seen for seen in self.answers + self.posted if not seen.edited]
        return list(dict.fromkeys(name for seen in sent for name in seen.pings))

    @property
    def posts(self):
        return [seen.text for seen in self.posted]

    def __contains__(self, text: str):
        return text in self.text


class Stage(stage.Stage):
    """Prints its conversation, which pytest shows when a test fails."""

    reply_type = Reply

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.faces = deque()
        self.delivered = {}  # the last interaction, as the gateway sent it
        emit = self._backend.emit

        def watched(event, payload):
            if event == "INTERACTION_CREATE":
                self.delivered = dict(payload)
            emit(event, payload)

        self._backend.emit = watched

    def load_dice(self, *faces):
        """Queue the faces that the next dice show. After them the seed takes over."""
        self.faces.extend(faces)

    def create_bot(self):
        bot = super().create_bot()
        bot.services.dice = lambda seed: ScriptedDice(seed, self.faces)
        return bot

    async def say(self, text, /, *, on=None, **options):
        """`ann: [More] [Undo]` is two presses, the second on what the first one showed."""
        first, found, rest = text.partition("[More] [")
        if found:
            on, text = await super().say(f"{first}[More]", on=on), f"{first}[{rest}"
        return await super().say(text, on=on, **options)

    def heard(self, reply):
        print(reply, end="\n\n")

    async def private_thread(self, name, *players):
        """The GM makes a private thread of #table, and lets in the bot and these players."""
        backend, kind = self.env.backend, discord.ChannelType.private_thread.value
        home, gm = self.server.channel("table").id, self.server.member("gm").id
        thread = backend.create_thread(home, name, gm, type=kind)
        for user in (backend.bot_user, *map(self.server.member, players)):
            backend.add_thread_member(thread.id, user.id)
        await self.env.settle()

    def seed(self, seed: int):
        """Start the dice afresh: the same seed and the same lines give the same rolls."""
        self._seeds.seed(seed)

    async def together(self, *texts: str):
        """Deliver every line before the bot has answered any."""
        lines = [parse_line(text) for text in texts]
        with mock.patch.multiple(
            self.env, _begin_operation=mock.Mock(), _end_operation=mock.Mock()
        ):
            acts = [refusing(self.server.perform(line, None, {})) for line in lines]
            results = await asyncio.gather(*acts)
        return self._replies(lines, results)

    async def redeliver(self):
        """Send that interaction again, as a resumed gateway may."""
        self._backend.emit("INTERACTION_CREATE", self.delivered)
        await self.env.settle()
        self._posts("Redelivering")

    async def choices(self, text: str, /, **options: Any):
        """The names and values suggested for the last option on the line."""
        result = await refusing(self.server.complete(parse_line(text), options))
        choices = result.autocomplete_choices or []
        self._faults.found += [*silence(result), *limits.choice_breaches(choices)]
        self._check(text)
        return {choice["name"]: choice["value"] for choice in choices}

    async def suggest(self, text: str):
        return list(await self.choices(text))

    async def restart(self, **settings: str):
        """Start a fresh bot on the same database, and return what it posted on waking."""
        await self._close_bot()
        self._settings |= settings
        self._build_bot()
        await self.env.restart_bot(self.bot)
        return self._posts("Restarting")

    def seen_by(self, name: str):
        """Every message that this person can see now, with its buttons and menus."""
        visible = reversed(list(self.server.visible_to(name)))
        return "\n\n".join(look(self.env.backend, message).show() for message in visible)
