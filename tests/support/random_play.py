"""Someone who types any command and presses any button, and checks the bot after each.

Commands come from the registered tree, so a new one is played without a word here.
"""

from contextlib import suppress
from string import ascii_lowercase
from unittest import mock

from discord import AppCommandOptionType as Kind

from bot.cards.press import Press
from bot.pipeline import referee
from bot.playground.screen import form_fields, is_button, label
from bot.playground.script import ScriptError
from tests.support.invariants import (
    commands,
    crowded_cards,
    documents,
    impossibilities,
    live_cards,
    snapshot,
)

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
    **{"gm fight start": 5, "gm fight add": 4, "gm edit": 5, "travel": 4, "gm time pass": 4},
    **{"gm fight forecast": 0.1, "setup channel": 0.3, "setup gm": 0.3, "odds": 0.3},
    **{"campaign delete": 0.3, "campaign import": 0.5},
}


def _campaign_of(card):
    return Press.read(card.components[-1]["components"][0]["custom_id"]).stamp.campaign


class Monkey:
    def __init__(self, stage, game, rng):
        self.stage, self.game, self.rng = stage, game, rng
        self.commands = commands(stage)
        stage.server.channel("table/cellar")
        self.cards = []  # (reply, message), oldest first
        self.files = [b"", b"{}", b"\xff\xfe[", b"[[" * 500, b"name = 1"]
        self.script = []
        self.campaigns = 0
        self.refused = False
        self.last_change = None  # its number in the log, and the documents before it

    async def sit_down(self):
        """Begin a campaign with a party of any classes, unless there is one."""
        if await snapshot(self.stage):
            return
        self.campaigns += 1
        await self.say(f"gm: /setup campaign name:Prague {self.campaigns} game:{self.game}")
        for who, name in PARTY.items():
            calling = await self._suggested(who, "char new", "class", {})
            await self.say(f"{who}: /char new name:{name} quick:true", **{"class": calling})
            await self.say(f"gm: /gm loot what:5000 who:{name}")
            await self.say(f"gm: /gm award what:{self.rng.choice([1, 30, 9000])} who:{name}")

    async def command(self):
        rng, names = self.rng, list(self.commands)
        [name] = rng.choices(names, [WEIGHTS.get(name, 2) for name in names])
        # Most made-up commands are refused, and it is the others that lead somewhere.
        for _ in range(3):
            await self._type(name)
            if not self.refused:
                return

    async def _type(self, name):
        rng = self.rng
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

    async def press(self):
        await self._press(self.cards[-self.rng.choice([1, 1, 2, 5]) :])

    async def press_stale(self):
        await self._press(self.cards)

    async def undo(self):
        """The last action, which must leave every byte as it was; or else an older one."""
        seq = (await snapshot(self.stage)).seq
        if self.rng.random() < 0.5:
            reply = await self.say(f"gm: /gm undo number:{max(seq - self.rng.randint(1, 12), 1)}")
            if any(button.startswith("Undo all") for button in reply.buttons):
                await self.say("gm: [Undo all]", on=reply)
        elif self.last_change and self.last_change[0] == seq:
            expected = self.last_change[1]
            if "Undone" in await self.say(f"gm: /gm undo number:{seq}"):
                assert await documents(self.stage) == expected

    async def _press(self, cards):
        rng = self.rng
        offered = [
            (reply, card, control)
            for reply, card in rng.sample(cards, min(len(cards), 1))
            for control in card.controls
            if label(control) != "Undo" or rng.random() < 0.1
        ]
        if not offered:
            return
        reply, card, control = rng.choice(offered)
        text = label(control)
        if not is_button(control):
            picks = rng.sample(control["options"], rng.randint(1, control["max_values"]))
            text += " > " + ", ".join(option["label"] for option in picks)
        # If it isn't theirs to press, someone else has a go.
        for who in [reply.who] if card.private else rng.sample([reply.who, "gm", *PARTY], 3):
            with suppress(ScriptError):
                await self.say(f"{who}: [{text}]", on=reply)
                if not self.refused:
                    return

    async def say(self, line, on=None, **options):
        self.script.append(f"{line} {options}")
        before, stored = await snapshot(self.stage), await documents(self.stage)
        with mock.patch.object(referee, "notice", wraps=referee.notice) as refused:
            reply = await self.stage.say(line, on=on, **options)
        after = await snapshot(self.stage)
        self.refused = refused.called
        if self.refused:
            assert reply.private and not reply.public, "A refusal was made public"
            assert after == before, "A refusal changed something"
        assert "everyone" not in reply.pings
        assert "too old to work" not in reply, "The bot drew a button that it can't read"
        assert not (crowded := list(crowded_cards(reply))), crowded
        places = [(card.channel_id, _campaign_of(card)) for card in live_cards(self.stage)]
        assert len(set(places)) == len(places), "A fight has two live cards"
        if after and after != before:
            # An amendment stands in for the roll that it undid, so undoing it takes back both.
            amended = "Amend[" in self.stage.delivered["data"].get("custom_id", "")
            # What the bot plays in answer has entries of its own, each undone by itself.
            followed = before and after.id == before.id and after.seq > before.seq + 1
            self.last_change = None if amended or followed else (after.seq, stored)
            wrong = list(impossibilities(await documents(self.stage)))
            assert not wrong, f"An impossible campaign: {wrong}"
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
