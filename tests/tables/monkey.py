"""Someone who types any command and presses any button, and checks the bot after each.

Commands come from the registered tree, so a new one is played without a word here.
"""

from contextlib import suppress
from string import ascii_lowercase
from unittest import mock

from discord import AppCommandOptionType as Kind

from bot import referee
from bot.playground.screen import form_fields, is_button, label
from bot.playground.script import ScriptError
from tests.tables.watch import commands, documents, impossibilities, shelf

PARTY = {"ann": "Greta", "bob": "Odo", "cat": "Ilse"}
AWKWARD = [
    *("0", "-1", "+0", "1e9", "9" * 30, "-" + "9" * 18, "999999", "1.5", "1/0", "²", "٣", "NaN"),
    *(",", ", ,", "(", "[", "'", '"', "\\", "%s", "{0}", ":", "~", "=", "+", "-", ".", "\u200b"),
    *("@everyone", "<@&1>", "`x`", "**", "# Ulf", "[x](http://y)", "||", "a\nb", "\u202eodo"),
    *("ÖDO", "ß", "İ", "💀", "ﷺ" * 30, "*" * 32, "_~" * 50, "💀" * 100, "word " * 200, "x" * 6000),
    *("c~2", "f~9", "h~", "Greta, Greta", "Greta, Odo", "9999-12-31", "0001-01-01", "31 February"),
    *("1000000d6", "d0", "1d6/0", "STR 999999999999", "level 0", "99999999999 torch", "0 gp"),
]
PLAUSIBLE = [
    *("1", "2", "3", "5", "12", "40", "+1", "+3", "-1", "-2", "+500", "2d6", "3d6<=9", "1d20+2"),
    *("party", "Greta", "Odo", "Ilse", "Agnes", "Wolf", "1 June 1630", "dead", "active", "retired"),
    *("STR 4, AGI 4, CON 5, INT 3, WIL 3, PER 3", "STR 12, DEX 14, MIND 9", "level 3", "2 torch"),
]
# How often each is tried, beside 2 for the rest: play should get somewhere before it is wiped.
WEIGHTS = {
    **{"attack": 14, "check": 8, "cast": 8, "item use": 6, "gm fight next": 6, "gm loot": 5},
    **{"gm fight start": 5, "gm edit": 5, "travel": 4, "gm time pass": 4, "item equip": 4},
    **{"gm fight forecast": 0.1, "setup channel": 0.3, "setup gm": 0.3, "odds": 0.3},
    **{"campaign delete": 0.3, "campaign import": 0.5},
}


class Monkey:
    def __init__(self, stage, game, rng):
        self.stage, self.game, self.rng = stage, game, rng
        self.commands = commands(stage)
        self.cards = []  # (reply, message), oldest first
        self.files = [b"", b"{}", b"\xff\xfe[", b"[[" * 500, b"name = 1"]
        self.script = []
        self.campaigns = 0

    async def sit_down(self):
        """Begin a campaign with a party of any classes, unless there is one."""
        if await shelf(self.stage):
            return
        self.campaigns += 1
        await self.say(f"gm: /setup campaign name:Prague {self.campaigns} game:{self.game}")
        for who, name in PARTY.items():
            calling = await self._suggested(who, "char new", "class", {})
            await self.say(f"{who}: /char new name:{name} quick:true", **{"class": calling})

    async def command(self):
        rng, names = self.rng, list(self.commands)
        [name] = rng.choices(names, [WEIGHTS.get(name, 2) for name in names])
        for_gm = name.startswith(("gm", "setup", "campaign"))
        who = "gm" if rng.random() < (0.95 if for_gm else 0.3) else rng.choice(list(PARTY))
        where = rng.choices(["", " in #table/cellar", " in #other", " in dm"], [96, 2, 1, 1])[0]
        wild = rng.random() < 0.25
        options = {}
        with suppress(ScriptError):
            # Who acts comes first, since the other suggestions depend on it.
            for option in sorted(self.commands[name], key=lambda option: option["name"] != "as"):
                needed = option.get("required") or (option["name"] == "as" and who == "gm")
                if needed or rng.random() < (0.4 if wild else 0.25):
                    odd = wild and rng.random() < 0.5
                    options[option["name"]] = await self._value(who, name, option, options, odd)
            await self.say(f"{who}{where}: /{name}", **options)

    async def press(self, *, stale=False):
        rng = self.rng
        if not self.cards:
            return
        reply, card = rng.choice(self.cards if stale else self.cards[-rng.choice([1, 1, 2, 5]) :])
        control = rng.choice(card.controls)
        text = label(control)
        if text == "Undo" and rng.random() < 0.8:
            return
        if not is_button(control):
            picks = rng.sample(control["options"], rng.randint(1, control["max_values"]))
            text += " > " + ", ".join(option["label"] for option in picks)
        who = reply.who if card.private else rng.choice([reply.who, "gm", "gm", *PARTY])
        with suppress(ScriptError):
            await self.say(f"{who}: [{text}]", on=reply)

    async def say(self, line, on=None, **options):
        self.script.append(f"{line} {options}")
        before = await shelf(self.stage)
        with mock.patch.object(referee, "notice", wraps=referee.notice) as refused:
            reply = await self.stage.say(line, on=on, **options)
        after = await shelf(self.stage)
        if refused.called:
            assert reply.private and not reply.posted, "A refusal was made public"
            assert after == before, "A refusal changed something"
        assert "everyone" not in reply.pings
        if after and after != before:
            assert not list(impossibilities(await documents(self.stage)))
        self.cards += [(reply, seen) for seen in reply.messages + reply.posted if seen.controls]
        self.files += reply.files.values()
        if reply.fields:
            await self._fill_in(reply)
        return reply

    async def _fill_in(self, reply):
        blanks = [
            f"{name.partition(':')[0]}: " + self._text(field, self.rng.random() < 0.3)
            for name, field in form_fields(reply.result.modal).items()
            if not field.get("value") or self.rng.random() < 0.5
        ]
        typed = " | ".join(blank.replace("|", r"\|") for blank in blanks)
        await self.say(f"{reply.who}: {{{typed}}}")

    async def _value(self, who, command, option, filled, odd):
        rng, server = self.rng, self.stage.server
        if choices := option.get("choices"):
            return rng.choice(choices)["value"]
        match Kind(option["type"]):
            case Kind.boolean:
                return rng.random() < 0.5
            case Kind.integer | Kind.number:
                least, most = option.get("min_value", 1 - 2**53), option.get("max_value", 2**53 - 1)
                usual = min(max(rng.choice([-2, 0, 1, 2, 3, 4, 9, 30]), least), most)
                return rng.choice([least, most]) if odd else usual
            case Kind.attachment:
                return rng.choice(["a.json", "a.toml"]), rng.choice(self.files)
            case Kind.channel:
                return server.channel(rng.choice(["table", "other", "table/cellar"]))
            case Kind.role:
                return server.role("Keepers")
            case Kind.user | Kind.mentionable:
                return server.member(rng.choice(["gm", "dan", *PARTY]))
        suggested = option.get("autocomplete") and await self._suggested(
            who, command, option["name"], filled
        )
        return suggested if suggested and not odd else self._text(option, odd)

    async def _suggested(self, who, command, option, filled):
        """Only 25 are shown, so a long list is narrowed by a letter or two."""
        line = f"{who}: /{command} {option}:"
        filled = {name: value for name, value in filled.items() if isinstance(value, str | int)}
        found = await self.stage.choices(line, **filled)
        if len(found) == 25:
            typed = "".join(self.rng.choices(ascii_lowercase, k=self.rng.choice([1, 1, 2])))
            found = await self.stage.choices(line + typed, **filled) or found
        return self.rng.choice(list(found.values())) if found else ""

    def _text(self, option, odd):
        return self.rng.choice(AWKWARD if odd else PLAUSIBLE)[: option.get("max_length") or 4000]
