"""Stat lines in the manner of each book, in both d20 games."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.model import Attack, MakeFoe, Rolled
from rules.core.refusal import Refusal
from rules.microlite.model.stat_blocks import StatBlock
from rules.microlite.monsters import foe_command as microlite
from rules.osr.model.stat_blocks import Monster
from rules.osr.monsters import foe_command as osr
from tests.support.rules_session import text, told

BASIC_FANTASY = "AC 15, HD 2+1, #At 2 claws, Dam 1d4/1d4, Mv 30', Sv F2, Ml 8"
ESSENTIALS = (
    "AC 4 [15], HD 3+1** (14hp), Att [2 × claw (1d3), 1 × beak (1d8 + rot)] or 1 × shriek, "
    "THAC0 16 [+3], MV 150’ (50’), SV D12 W13 P14 B15 S16 (3), ML 9, AL Chaotic, XP 100, TT C"
)
WIZARDRY = (
    "Fen Hag: HD 5; AC 3[16]; Atk 2 talons (1d6), bite (1d4); Move 9 (swim 12); Save 12; AL C; "
    "CL/XP 6/400; Special: drain 1 level, half damage from fire."
)
EXPERT = "Mud Men (3): AC 7; HD 1-1; hp 4; MV 90' (30'); #AT 2; D 2-7 each; Save F1; ML 10; AL N"
MICROLITE = "**Aurochs:** HD 3d8+6 (19 HP), AC 14, Gore +4 (1d8+3) or kick +1 (1d4)"


@pytest.mark.parametrize(
    ("line", "read"),
    [
        (BASIC_FANTASY, "HD 2+1, AC 14, damage 1d4/1d4, morale 8, move 30"),
        (ESSENTIALS, "HD 3+1**, HP 14, AC 15, damage 1d3/1d3/1d8, morale 9, move 50"),
        (WIZARDRY, "HD 5, AC 16, damage 1d6/1d6/1d4, morale 7, move 30"),
        (EXPERT, "HD 1-1, HP 4, AC 12, damage 1d6+1/1d6+1, morale 10, move 30"),
        (MICROLITE, "HD 3+6, HP 19, AC 14, damage 1d8+3, morale 7"),
        (
            "AC 12, HD 1 HP, #At 2 claws, 1 bite, Dam 1d2 claw, 1d4 bite, Mv 60' (20'), Ml 5",
            "HD 1d4, HP 1, AC 11, damage 1d2/1d2/1d4, morale 5, move 60",
        ),
        (
            "Reeve (Ftr3): HP 15; AC 10[9]; Atk +1 mace (1d6+1); Move 12",
            "HD 3, HP 15, AC 9, damage 1d6+1, morale 7",
        ),
        (
            "AC 19, HD 9 (+8), #At 2 claws, 1 bite or breath, 1 tail + trip, "
            "Dam 1d4 claw, 3d6 bite, 9d8 breath, 1d8 tail, Mv Fly 80' (20')",
            "HD 9, AC 18, damage 1d4/1d4/3d6/1d8, morale 7, move 80",
        ),
        ("AC -1, HD ½*, #AT 1, D 2-8 + poison", "HD 1d4*, AC 20, damage 2d4, morale 7"),
        ("HD 4d10 (22 HP), AC 3, Slam –1 (1d6)", "HD 4d10, HP 22, AC 3, damage 1d6, morale 7"),
    ],
)
def test_the_osr_game_reads_a_printed_line(evening, line, read):
    evening.do(MakeFoe("Thing", line))
    assert evening.table().book[Monster].find("Thing").line == read


@pytest.mark.parametrize(
    ("line", "hd", "hp", "ac", "attacks"),
    [
        (BASIC_FANTASY, 2, 10, 14, ["Claws +2/+2, 1d4"]),
        (ESSENTIALS, 3, 14, 15, ["Claw +3/+3, 1d3", "Beak +3, 1d8"]),
        (WIZARDRY, 5, 22, 16, ["Talons +5/+5, 1d6", "Bite +5, 1d4"]),
        (EXPERT, 1, 4, 12, ["Attack +1/+1, 1d6+1"]),
        (MICROLITE, 3, 19, 14, ["Gore +4, 1d8+3", "Or: Kick +1, 1d4"]),
    ],
)
def test_microlite_reads_a_printed_line(party, line, hd, hp, ac, attacks):
    party.do(MakeFoe("Thing", line))
    foe = party.table().book[StatBlock].find("Thing")
    assert (foe.hd, foe.hp, foe.ac, list(map(str, foe.attacks))) == (hd, hp, ac, attacks)
    assert not foe.rider


@pytest.mark.parametrize(
    ("rest", "attack", "xp", "powers", "notes"),
    [
        ("THAC0 14, XP 50, Special: paralysis", 5, 50, ["paralysis"], []),
        ("CL/XP 6/1,400; SA poison", 2, 1400, ["poison"], []),
        ("Special: immune to sleep and poison", 2, 75, [], ["Special: immune to sleep and poison"]),
        ("Special: paralyzes, swims", 2, 75, ["paralysis"], ["Special: paralyzes, swims"]),
    ],
)
def test_the_osr_game_uses_what_a_line_states(evening, rest, attack, xp, powers, notes):
    evening.enter("Odo", "Guerrier")
    evening.do(MakeFoe("Thing", f"AC 6 [13], HD 2, Att 1 × bite (1d4), {rest}"))
    foe = evening.table().book[Monster].find("Thing")
    assert (foe.xp, list(foe.powers), list(foe.notes)) == (xp, powers, notes)
    evening.fight("Thing")
    _, roll = told(evening.do(Attack("Odo", "Thing"), dice=[2]), Rolled)
    assert roll.total == 2 + attack


def test_an_attack_after_or_is_not_made_with_the_first(party):
    party.hero("Ada", "Amazon")
    party.do(MakeFoe("Aurochs", MICROLITE))
    party.fight("Aurochs")
    rolls = told(party.do(Attack("Ada", "Aurochs"), dice=[2, 2]), Rolled)
    assert {roll.what for roll in rolls} == {"Aurochs's Gore at Ada"}


def test_an_attack_with_no_damage_does_none(evening):
    evening.enter("Odo", "Guerrier")
    evening.do(MakeFoe("Wisp", "AC 7 [12], HD 1, Att 1 × touch (sleep)"))
    evening.fight("Wisp")
    before = evening["Odo"].hp
    assert "no damage" in text(evening.do(Attack("Odo", "Wisp"), dice=[19]))
    assert evening["Odo"].hp == before


@pytest.mark.parametrize("game", ["osr", "microlite"])
async def test_what_is_left_over_reaches_the_gm_and_nobody_else(stage, game):
    await stage.play(f"""
        gm: /setup campaign name:Fens game:{game}
        ann: /char new name:Odo quick:true
    """)
    power = "Special: drain 1 level, half damage from fire"
    assert power in await stage.say(f"gm: /gm foe name:Hag stats:{WIZARDRY}")
    fight = await stage.say("gm: [Fight one]")
    assert "drain" not in fight.public
    assert power in await stage.say("gm: [More]")
    assert power in await stage.say("gm: [Order]")
    assert "drain" not in await stage.say("ann: [Order]")
    assert "drain" not in await stage.say("ann: /rules topic:Hag")


@pytest.mark.parametrize(("press", "ac"), [("Descending", 13), ("Ascending", 6)])
async def test_an_ac_that_could_run_either_way_is_asked_about(stage, press, ac):
    await stage.say("gm: /setup campaign name:Fens game:osr")
    asked = await stage.say("gm: /gm foe name:Eel stats:HD 2, AC 6, damage 1d6")
    assert asked.private and "Eel" not in str(await stage.suggest("gm: /gm foe name:"))
    kept = await stage.say(f"gm: [{press}: AC {ac} here]")
    assert kept.private and f"HD 2, AC {ac}, damage 1d6" in kept


PIECES = (
    "HD AC hp #At Dam Att Mv Ml or x 0 2 1d6 8-2 1/2 +3 -1 ( ) [ ] , ; / bite range undead * "
    "+ plus and poison breath"
)


@given(st.lists(st.sampled_from(PIECES.split())), st.sampled_from([osr, microlite]))
def test_any_line_is_read_or_refused(words, game):
    lines = game.LINES
    try:
        line = lines.read(f"HD 1, AC 12, {' '.join(words)}")
        assert "notes" in lines.block(None, line)
    except Refusal as refusal:
        assert str(refusal)
