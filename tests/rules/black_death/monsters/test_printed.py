import pytest

from rules.black_death.model.stat_blocks import StatBlock
from rules.core.model import Attack, MakeFoe
from rules.core.refusal import Refusal

HEADINGS = "Lvl Str Agi Con Int Wil Per Cha F Mk MR Cou"
CELLS = ["III", "6", "2", "7", "4", "5", "8", "1", "6 (12)", "-", "9", "12"]
LISTS = (
    "Skills: Hear Noise 4, Stealth 5 Special: Armor +1 (+3 in fog), 2 attacks, see in darkness, "
    "flight (90’ per round), fiery, cha Equipment: Cuirass (+1), halberd (2/ +2)"
)
COLUMN = "\n".join(["Fen Widow (Demon) " + HEADINGS.replace(" ", "\n"), *CELLS])


def made(arena, name="Fen Widow"):
    return arena.table().book[StatBlock].find(name)


@pytest.mark.parametrize(
    "pasted",
    [
        f"{COLUMN}\n{LISTS}",
        f"{COLUMN}\n57\n" + LISTS.replace("see in ", "see in\n").replace("Noise ", "Noise\n"),
        f"Fen Widow (Demon)\r\n{HEADINGS}\r\n{' '.join(CELLS)}\r\n{LISTS}",
        "Fen Widow (Demon)\n" + HEADINGS.replace(" ", "\t") + "\n" + "\t".join([*CELLS, LISTS]),
        f"Fen Widow (Demon) {HEADINGS} {' '.join(CELLS)} {LISTS}",
    ],
    ids=["column", "wrapped", "rows", "tabs", "one line"],
)
def test_a_block_in_the_bestiarys_layout_is_read_with_its_name(arena, pasted):
    arena.do(MakeFoe("", pasted))
    foe = made(arena)
    assert (foe.name, foe.kind, foe.level, foe.flight) == ("Fen Widow", "demon", 3, 90)
    assert foe.abilities == {"STR": 6, "AGI": 2, "CON": 7, "INT": 4, "WIL": 5, "PER": 8, "CHA": 1}
    assert foe.skills == {"fighting": 6, "hear_noise": 4, "stealth": 5}
    assert (foe.specials, foe.gear) == (("demon", "dark_sight"), ("halberd", "cuirass"))
    assert {e.to: e.value for e in foe.effects if not e.when} == {"armor": 1, "attacks": 1}
    assert foe.notes == ("Armor +1 (+3 in fog)", "fiery", "cha")


def test_its_description_changes_no_number(empty_arena):
    arena = empty_arena()
    arena.hero(CON=9)
    prose = "Widows haunt the fens, moan, and\nhave STR 9 by night."
    arena.do(MakeFoe("Mab", f"{COLUMN}\nSkills: None Special: 2 damage\n{prose}"))
    foe = made(arena, "Mab")
    assert (foe.abilities["STR"], foe.specials) == (6, ("demon",))
    assert foe.notes == (prose.replace("\n", " "),)
    arena.face("Mab")
    arena.do(Attack("Greta", "Mab 1"), dice=[1] * 9)
    assert arena["Greta"].lost == {"CON": 2}


def test_a_dash_for_fighting_leaves_no_attack(arena):
    arena.do(MakeFoe("", f"Wisp\n{HEADINGS}\nI / II 0 9 2 3 4 5 3 - - 7 6"))
    wisp = made(arena, "Wisp")
    assert (wisp.level, wisp.skills, wisp.effects) == (1, {}, ())


@pytest.mark.parametrize("cells", [CELLS[:-1], CELLS[1:], [*CELLS, "3"], []])
def test_numbers_that_dont_match_the_headings_are_refused(arena, cells):
    with pytest.raises(Refusal, match="12 headings"):
        arena.do(MakeFoe("Mab", f"{HEADINGS}\n{' '.join(cells)}\n{LISTS}"))


@pytest.mark.parametrize("line", ["Mab: undead, CON 7", "Mab (Undead)\nCON 7", "Mab,undead,CON 7"])
def test_a_typed_line_may_begin_with_the_name(arena, line):
    arena.do(MakeFoe("", line))
    assert (made(arena, "Mab").kind, made(arena, "Mab").abilities["CON"]) == ("undead", 7)


@pytest.mark.parametrize("line", ["", "undead, CON 7", "CON: 7", f"{HEADINGS} {' '.join(CELLS)}"])
def test_a_score_is_not_taken_for_a_name(arena, line):
    with pytest.raises(Refusal, match="Give it a name"):
        arena.do(MakeFoe("", line))
