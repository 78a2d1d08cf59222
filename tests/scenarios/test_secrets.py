"""Two campaigns that differ only in their secrets look exactly alike to a player.

In a script, `<this|that>` is what each campaign gets, and `!` after a line throws its dice low in
one and high in the other. Jakob is bob's, who rolls blind and may know none of it. The numbers that
differ lie beyond any roll, so that no blow or save tells them apart fairly.
"""

import re
from unittest import mock

import pytest

from rules.core.engine.dice import Dice
from tests.support import campaigns
from tests.support.invariants import snapshot
from tests.support.snoop import Snoop

EVERY_GAME = """
    gm: /journal add title:<Zyzzogeton|Aardvark> kind:<clue|quest> text:<Greta|Odo> did it.
    gm: /journal add title:Grendel text:A name. secret:<Zyzzogeton|Nothing> lies behind it.
    gm: /journal reveal entry:Grendel
    gm: /journal add title:The bell kind:quest text:It is lost. secret:<Sold|Sunk>.
    gm: /journal reveal entry:The bell
    gm: /journal quest entry:The bell status:done
    gm: /prep site name:<Zyzzogeton|Aardvark> rooms:<6|9>
    ann: /char note text:<Poisoned the margrave|Loves the cook>
    gm: /gm time remind date:1 text:<The cellarer is a spy|The well is dry>
    gm: /gm time remind date:<300|200> text:<The sexton returns|The rent is due>
    ann: /roll dice:1d6+<8|9> label:<eavesdrop|pilfer> secret:secret !
    ann: /roll dice:1d6+<3|4> label:<lie|bluff> secret:blind !
    bob: /roll dice:1d20 secret:blind !
    gm: /gm foe name:<Zyzzogeton|Quagga> like:Grendel
    cat: /char new name:<Ilse|Agnes>
    gm: /gm time pass days:2
"""
BLACK_DEATH = """
    ann: /char new name:Greta class:Landsknecht quick:true
    bob: /char new name:Jakob class:Magician quick:true
    gm: /gm edit who:Greta field:DP value:<2|11>
    gm: /gm sin who:Greta sin:<Theft|Murder> points:<1|3>
    gm: /gm absolve who:Greta !
    gm: /gm edit who:Greta field:primary allegiance value:<Rosicrucians|Alchemists>
    gm: /gm edit who:Greta field:religion value:<Lutheran|Catholic>
    gm: /gm edit who:Greta field:heretic value:<yes|no>
    ann: /check what:Magic Resistance
    ann: /cast spell:Detect
    gm: /gm table table:Encounter !
    gm: /gm edit who:Greta field:CON value:-1
    bob: /cast spell:Detect secret:blind !
    bob: /check what:Healing vs:Greta secret:blind !
    bob: /check what:Disarm Trap secret:blind !
    bob: /check what:Carouse secret:blind !
    bob: /check what:Stealth using:Luck secret:blind !
    gm: /gm fight start foe:Grendel count:2
    gm: /gm edit who:Grendel 1 field:max WIL value:<83|90>
    gm: /gm edit who:Grendel 1 field:max CON value:<80|95>
    bob: /cast spell:Fear target:Grendel 2 secret:blind !
"""
MICROLITE = """
    ann: /char new name:Greta class:Barbarian quick:true
    bob: /char new name:Jakob class:Paladin quick:true
    gm: /gm loot what:Scroll of Shield who:Jakob
    gm: /gm award what:Damage who:Greta amount:8
    bob: /cast spell:Shield secret:blind !
    bob: /cast spell:Cure Light secret:blind !
    gm: /gm foe name:Grendel stats:HD <2|3>, HP <6000|9000>, AC <60|70>, claw +<40|50> 1d2
    gm: /gm foe name:Grendel stats:saves <40/40/40|50/50/50>, EL <4|9>, undead
    gm: /gm fight start foe:Grendel count:2
    gm: /gm edit who:Grendel 2 field:max HP value:<5000|7000>
    bob: /cast spell:Disrupt Undead target:Grendel 2 secret:blind !
"""
OSR = """
    ann: /char new name:Greta class:Guerrier quick:true
    bob: /char new name:Jakob class:Ministre quick:true
    gm: /gm edit who:Jakob field:level value:2
    gm: /gm edit who:Jakob field:Lockpicking value:4
    gm: /gm loot what:chalice worth <4127|3> gp, lockpicks who:Jakob
    gm: /gm loot what:crown worth <9|800> gp
    gm: /gm loot what:unidentified Mace +<1|3>, unidentified Potion of <speed|poison> who:Jakob
    gm: /gm award what:Damage who:Greta amount:5
    bob: /check what:First aid secret:blind !
    bob: /cast spell:Cure Light Wounds secret:blind !
    bob: /check what:Search !
    bob: /check what:Reaction !
    gm: /gm ask what:Search
    bob: [Roll] !
    gm: /gm table table:Reaction !
    gm: /gm foe name:Grendel stats:HD 2<|**>, HP <6000|9000>, AC <38|39>, morale 12, undead
    gm: /gm fight start foe:Grendel count:2
    gm: /gm edit who:Grendel 2 field:morale value:<10|11>
    bob: /check what:Lockpicking secret:blind !
    bob: /check what:Turn undead secret:blind !
    bob: /check what:Turn undead secret:blind !
"""
IN_THE_FIGHT = """
    gm: /check what:{check} as:Grendel 1 secret:blind !
    gm: /gm ask what:{check} who:Greta, Grendel 1
    gm: [More] [Roll the rest]
    gm: /gm ask what:{check} secret:blind
    bob: [Roll] !
    gm: /gm ask what:{check} secret:secret
    ann: [Roll] !
    ann: /attack target:Grendel 1
    gm: /attack target:Greta as:Grendel 1
    gm: /gm fight next
    gm: /gm fight next
"""
SCRIPTS = {"black-death": BLACK_DEATH, "microlite": MICROLITE, "osr": OSR}
# Whom and what bob asks about. A near miss invites a "Did you mean".
PROBES = ("Greta", "Grendel 1", "Zyzzogetn")


class Extreme(Dice):
    """The first few dice show their lowest face, or their highest."""

    def __init__(self, seed, high):
        super().__init__(seed)
        self.high, self.left = high, 6

    def die(self, sides=6):
        self.left -= 1
        return super().die(sides) if self.left < 0 else sides if self.high else 1


async def play(snoop, script, twin):
    for line in filter(None, map(str.strip, script.splitlines())):
        line = re.sub(r"<(.*?)\|(.*?)>", rf"\{twin + 1}", line)
        services = snoop.stage.bot.services
        dice = (lambda seed: Extreme(seed, twin)) if line.endswith("!") else services.dice
        with mock.patch.object(services, "dice", dice):
            seq = (await snapshot(snoop.stage)).seq
            reply = await snoop.watch(line.removesuffix(" !"))
            assert (await snapshot(snoop.stage)).seq > seq, f"It did nothing: {reply}"


async def seen_by_bob(stage, game, twin):
    check = "Endure" if game == "black-death" else "Fortitude"
    snoop = Snoop(stage, "bob", check, PROBES)
    await snoop.watch(f"gm: /setup campaign name:Prague game:{game}")
    await stage.say("gm: /campaign homebrew", file=campaigns.homebrew(game))
    party, fight, rest = SCRIPTS[game].partition("gm: /gm fight start")
    await play(snoop, party + EVERY_GAME + fight + rest + IN_THE_FIGHT.format(check=check), twin)
    shareable = await campaigns.export(stage, "gm: /campaign chronicle")
    await snoop.press_everything()
    await snoop.try_every_command()
    assert len(snoop.pressed) > 30
    return [*snoop.seen, shareable.decode(), stage.seen_by("bob")]


@pytest.mark.parametrize("game", SCRIPTS)
async def test_a_player_sees_the_same_whatever_the_secrets(new_stage, game):
    views = []
    for twin in (0, 1):
        async with new_stage() as stage:
            views.append(await seen_by_bob(stage, game, twin))
    for one, other in zip(*views, strict=True):
        assert one == other


CELLAR = "in #table/cellar"
IN_PRIVATE = {
    "black-death": f"""
        gm {CELLAR}: /disease who:Greta infect:<Great Pox|Camp Fever>
        gm {CELLAR}: /gm edit who:Greta field:DP value:<0|40>
        gm {CELLAR}: /gm edit who:Greta field:STR value:-<1|2>
    """,
    "microlite": f"gm {CELLAR}: /gm award what:Damage who:Greta amount:<1|5>",
    "osr": f"gm {CELLAR}: /gm award what:Damage who:Greta amount:<1|2>",
}
MEANWHILE = f"""
    gm {CELLAR}: /gm effect who:Greta name:<Hexed|Blessed> value:1 days:1
    gm {CELLAR}: /gm fight start foe:Skeleton count:<1|2> ambush:party
    gm {CELLAR}: /gm fight end
"""


async def seen_outside(stage, game, twin):
    """All that bob finds in the campaign's own channel, while Greta is in a private scene."""
    check, life = ("Endure", "CON") if game == "black-death" else ("Fortitude", "HP")
    snoop = Snoop(stage, "bob", check, ["Greta"])
    await stage.private_thread("cellar", "ann")
    await stage.play(f"""
        gm: /setup campaign name:Prague game:{game}
        ann: /char new name:Greta quick:true
        bob: /char new name:Jakob quick:true
        gm {CELLAR}: /scene open who:Greta private:true
        gm {CELLAR}: /gm edit who:Greta field:max {life} value:30
    """)
    await play(Snoop(stage, "ann", "", ()), IN_PRIVATE[game] + MEANWHILE, twin)
    snoop.channel = "#table"
    for line in (
        "/gm time pass days:4",
        "[Do it anyway]",
        "/gm time rest days:1",
        "[Do it anyway]",
    ):
        await snoop.watch(f"gm: {line}")
    for look in ("/disease", "/char sheet", "/char print"):
        await snoop.watch(f"bob: {look} who:Greta")
    await snoop.press_everything()
    if game == "black-death":  # once, since it is slow and the refusal is core's
        await snoop.try_every_command()
    return snoop.seen


@pytest.mark.parametrize("game", SCRIPTS)
async def test_a_player_sees_the_same_whatever_befalls_a_private_scene(new_stage, game):
    views = []
    for twin in (0, 1):
        async with new_stage() as stage:
            views.append(await seen_outside(stage, game, twin))
    for one, other in zip(*views, strict=True):
        assert one == other
