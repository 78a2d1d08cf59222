"""A player who tries every command, suggestion and button, and notes all that they see."""

import itertools
import re

from discord import AppCommandOptionType as Kind
from discord.app_commands import Command

from bot.cards.press import Press
from bot.playground.script import ScriptError

# Tried last, since the player has no character afterwards.
FINAL = ("Erase", "char retire")
SNOWFLAKE = re.compile(rb"\d{15,}")


def _whole(seen):
    """A message with all that a client is sent, less the ids that differ by chance."""
    presses = (Press.read(control["custom_id"]) for control in seen.controls)
    codes = [(press.stamp.seq, press.field, press.code) for press in presses]
    options = [control.get("options") for control in seen.controls]
    files = [SNOWFLAKE.sub(b"", data) for data in seen.files.values()]
    return f"{seen.show()}\n{codes} {options} {seen.pings} {files}"


class Snoop:
    """`seen` is the record. `probes` are the names that they type into each option."""

    def __init__(self, stage, name, check, probes):
        self.stage, self.name, self.check, self.probes = stage, name, check, probes
        self.seen, self.pressed = [], set()
        self.channel = ""  # the only one that they can read, if not all
        self._replies, self._put_off = [], []

    async def watch(self, line, on=None, **options):
        """Play anyone's line. Its dice don't depend on how many earlier lines rolled any."""
        self.stage.seed(len(self.seen))
        reply = await self.stage.say(line, on=on, **options)
        mine = reply.who == self.name
        # Anyone can open the command that a public reply answers.
        public = any(not answer.private for answer in reply.answers)
        texts = {name: value for name, value in options.items() if isinstance(value, str)}
        typed = f"{line} {texts}" if mine or public else ""
        shown = [_whole(seen) for seen in self._readable(reply)]
        self.seen.append("\n".join([typed, *shown, *(reply.fields if mine else ())]))
        self._replies.append(reply)
        return reply

    def _readable(self, reply):
        here = (
            seen for seen in reply.messages + reply.posted if self.channel in ("", seen.channel)
        )
        return [seen for seen in here if reply.who == self.name or not seen.private]

    async def press_everything(self):
        while self._replies:
            reply = self._replies.pop()
            for seen in self._readable(reply):
                for control in seen.controls:
                    await self._press(control, reply)

    async def _press(self, control, reply):
        # Each card's More is new. Any other action would teach nothing new on a second card.
        code = Press.read(control["custom_id"]).code
        key = code if code.startswith("Recall") else code.partition("[")[0]
        label = control.get("label") or control["placeholder"]
        choices = [f"{label} > {option['label']}" for option in control.get("options", [])]
        for choice in choices[:1] + choices[1:][-1:] or [label]:
            if (key, choice) not in self.pressed:
                self.pressed.add((key, choice))
                if choice.startswith(FINAL):
                    self._put_off.append((choice, reply))
                else:
                    await self._try(choice, reply)

    async def _try(self, choice, reply):
        try:
            await self.watch(f"{self.name}: [{choice}]", on=reply)
        except ScriptError:
            self.seen.append(f"[{choice}] has gone")

    async def try_every_command(self):
        [file] = (await self.watch(f"{self.name}: /char export")).files.values()
        commands = [c for c in self.stage.bot.tree.walk_commands() if isinstance(c, Command)]
        # Discord itself keeps /setup from players.
        commands = [c for c in commands if not (c.root_parent or c).default_permissions]
        for command in commands:
            await self._complete(command)
        for command in sorted(commands, key=lambda command: command.qualified_name in FINAL):
            await self._type(command, file)
            await self.press_everything()
        for choice, reply in self._put_off:
            await self._try(choice, reply)

    async def _complete(self, command):
        line = f"{self.name}: /{command.qualified_name}"
        whose = [o.display_name for o in command.parameters if o.display_name in ("as", "who")]
        for option in (option for option in command.parameters if option.autocomplete):
            others = [f"{name}:{self.probes[0]}" for name in whose if name != option.display_name]
            # Only 25 are shown, so the last probe's start is typed too.
            asked = [("", ""), ("", self.probes[-1][:3]), *itertools.product(others, [""])]
            for context, typed in asked[: 1 if _for_gm(command) else None]:
                asking = f"{line} {context} {option.display_name}:{typed}"
                self.seen.append(f"{asking}\n{await self.stage.choices(asking)}")

    async def _type(self, command, file):
        line = f"{self.name}: /{command.qualified_name}"
        texts = [o for o in command.parameters if o.type is Kind.string and not o.choices]
        optional = [] if _for_gm(command) else [o.display_name for o in texts if not o.required]
        tried = []
        for probe in self.probes[: 1 if _for_gm(command) else None]:
            required = (option for option in command.parameters if option.required)
            needed = {option.display_name: self._value(option, probe, file) for option in required}
            for options in [needed, *(needed | {name: probe} for name in optional)]:
                if options not in tried:
                    tried.append(options)
                    await self.watch(line, **options)

    def _value(self, option, probe, file):
        if option.choices:
            return option.choices[0].value
        return {
            Kind.string: self.check if option.display_name == "what" else probe,
            Kind.integer: 1,
            Kind.boolean: True,
            Kind.attachment: file,
        }.get(option.type) or self.stage.server.member(self.name)


def _for_gm(command):
    return command.qualified_name.startswith(("gm", "campaign"))
