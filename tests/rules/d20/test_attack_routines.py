"""Pasted routines of several attacks, and the poison or paralysis that some of them bring."""

import pytest

from rules.core.model import Attack, MakeFoe, Rolled
from rules.d20.stat_line import read_line
from rules.microlite.model.stat_blocks import StatBlock
from rules.osr.model.stat_blocks import Monster
from tests.support.rules_session import told

CHIMERA = "1d3 1d3 2d4 2d4 3d4"
WYVERN = "2d8 1d6/poison"
STINGER = "AC 3 [16], HD 7, Att 1 × sting (1d6 + poison), 1 × bite (2d8)"


@pytest.mark.parametrize(
    ("attacks", "usual", "doubt"),
    [
        ("#AT 2 claws/2 horns/1 bite + breath, D 1d3/1d3/2d4/2d4/3d4 + 3d6", CHIMERA, "(3d6)"),
        ("#AT 5 plus breath, D 1-3/1-3/2-8/2-8/3-12", CHIMERA, "breath"),
        ("#AT 2 claws/2 horns/1 bite/1 breath, D 1d3/1d3/2d4/2d4/3d4/3d6", CHIMERA, "(3d6)"),
        ("#AT 2 claws/2 horns/1 bite/1 breath, D 1d3/1d3/2d4/2d4/3d4", CHIMERA, "breath"),
        ("#At 2 claws, 3 heads, Dam 1d3 claw, 2d4 goat, 2d4 lion, 3d4 dragon", CHIMERA, ""),
        ("Att 2 × claw (1d3), 2 × goat: gore (2d4), 1 × dragon: bite (3d4)", CHIMERA, ""),
        ("Att 2 × claw (1d3), 2 × horn (2d4), 1 × bite (3d4), 1 × breath (3d6)", CHIMERA, "(3d6)"),
        ("#AT 2 claws + 1 bite, D 1d4/1d4 + 1d8", "1d4 1d4 1d8", ""),
        ("Att 1 × bite (2d8), 1 × sting (1d6 + poison)", WYVERN, ""),
        ("#AT 1 bite/1 sting + poison, D 2d8/1d6", WYVERN, ""),
        ("#AT bite and sting, D 2d8 and 1d6 and poison", WYVERN, ""),
        ("#AT 1 bite/1 stinger or 2 talons/1 stinger, D 2d8/1d6+poison", WYVERN, "talons"),
        ("#AT 1 bite/1 stinger or 2 talons/1 stinger, D 2d8/1d6 + poison/1d10", WYVERN, ""),
        (
            "#At 1 bite, 1 stinger or 2 talons, 1 stinger, "
            "Dam 2d8 bite, 1d6 stinger + poison, 1d10 talon",
            WYVERN,
            "",
        ),
        (
            "Bite +9 (2d8), sting +9 (1d6 plus poison) or 2 talons +7 (2d6), sting +9 (1d6)",
            WYVERN,
            "",
        ),
        ("#AT 1 bite/1 stinger or 2 talons/1 stinger", "0 0", "no damage"),
        ("Att bite (2d8) or claw (1d4), tail (1d6)", "2d8 1d6", "tail"),
        ("#AT 3, D 1d4/1d8", "1d4 1d8", "3 attacks"),
        ("#AT 2, D 1-3/1-4 + paralysis", "1d3 1d4/paralysis", "last attack"),
        ("#AT 2 tentacles, D paralysis", "0/paralysis 0/paralysis", ""),
        ("Att 1 × bite (1d6 + poison or disease)", "1d6", "poison or disease"),
        ("#AT 1 bite, D 1d6 + 1d4 fire", "1d6", "1d4 fire"),
    ],
)
def test_a_routine_is_read_and_any_guess_is_owned(attacks, usual, doubt):
    line = read_line(f"HD 7, AC 16, {attacks}", {"tag": "(undead)"})
    blows = [s for s in line.strikes if not s.instead for _ in range(s.count)]
    assert " ".join(f"{s.damage}/{s.rider}".rstrip("/") for s in blows) == usual
    assert doubt in " ".join(line.doubts) and bool(doubt) == bool(line.doubts)


@pytest.mark.parametrize("game", ["osr", "microlite"])
async def test_a_guess_is_told_when_a_line_is_pasted_or_imported(stage, game):
    await stage.say(f"gm: /setup campaign name:Fens game:{game}")
    assert "3 attacks" in await stage.say("gm: /gm foe name:Eel stats:HD 2 AC 14 #AT 3 D 1d4/1d8")
    sheet = b"Name,HD,AAC,Attacks,Damage\nPike,2,14,3,1d4/1d8\n"
    assert "Pike: It has 3" in await stage.say("gm: /prep import", file=("foes.csv", sheet))


def saves(table):
    return [roll for roll in told(table, Rolled) if "Fortitude" in roll.what]


def test_in_the_osr_game_only_the_sting_calls_for_a_save(evening):
    evening.enter("Odo", "Guerrier", "level 6")
    evening.do(MakeFoe("Drake", STINGER))
    evening.fight("Drake")
    before = evening["Odo"].hp
    # The sting hits for 1, the save fails by one, the poison does 3, and the bite hits for 2.
    table = evening.do(Attack("Odo", "Drake"), dice=[19, 1, 9, 1, 1, 1, 19, 1, 1])
    assert [roll.needed for roll in saves(table)] == ["10 or more"]
    assert evening["Odo"].hp == before - 6


@pytest.mark.parametrize(
    ("first", "then", "powers", "brought_by"),
    [
        (f"{STINGER}, Special: poison", "morale 9", ("poison",), {"poison": (1,)}),
        (f"{STINGER}, powers Venom", "morale 9", ("venom",), {"venom": (1,)}),
        (STINGER, "damage 1d8", (), {}),
    ],
)
def test_a_pasted_poison_is_one_power_and_goes_with_its_attack(
    evening, first, then, powers, brought_by
):
    evening.do(MakeFoe("Drake", first))
    evening.do(MakeFoe("Drake", then))
    drake = evening.table().book[Monster].find("Drake")
    assert (drake.powers, drake.brought_by) == (powers, brought_by)


@pytest.mark.parametrize(("poison", "dc"), [("poison", 17), ("poison DC 14", 14)])
def test_in_microlite_only_the_sting_calls_for_a_save(party, poison, dc):
    party.hero("Ada", "Amazon")
    party.do(MakeFoe("Drake", STINGER.replace("poison", poison)))
    assert party.table().book[StatBlock].find("Drake").rider_dc == dc
    party.fight("Drake")
    table = party.do(Attack("Ada", "Drake"), dice=[19, 1, dc - 1, 3, 19, 1, 1])  # a tie fails
    assert len(saves(table)) == 1 and party["Ada"].drained == {"DEX": 3}


def test_a_touch_that_does_no_damage_still_paralyses(evening, party):
    evening.enter("Odo", "Guerrier")
    party.hero("Odo", "Amazon")
    for game in (evening, party):
        game.do(MakeFoe("Polyp", "AC 7 [12], HD 3, Att 1 × tentacle (paralysis)"))
        game.fight("Polyp")
        game.do(Attack("Odo", "Polyp"), dice=[19, 2])
        assert game["Odo"].condition("paralysed")


@pytest.mark.parametrize("game", ["osr", "microlite"])
@pytest.mark.parametrize("danger", ["poison", "paralysis"])
async def test_a_save_that_only_the_notes_tell_of_takes_the_gm_one_press(stage, game, danger):
    await stage.play(f"""
        gm: /setup campaign name:Fens game:{game}
        ann: /char new name:Odo quick:true
        gm: /gm foe name:Asp stats:HD 1, AC 12, damage 1/1, its bite brings slow {danger}
    """)
    stage.load_dice(*[1, 20] if game == "microlite" else [6, 1, 1])
    await stage.say("gm: /gm fight start foe:Asp")
    stage.faces.clear()
    stage.load_dice(19, 19)
    hit = await stage.say("gm: /attack target:Odo as:Asp")
    assert danger not in hit.public
    assert hit.buttons.count(f"Odo: save against {danger}") == 1
    rolled = await stage.say(f"gm: [Odo: save against {danger}]")
    assert "Odo" in rolled.public and "d20" in rolled.public
