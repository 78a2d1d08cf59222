import pytest

from rules.core.gm.house_rules import SetHouseRule
from rules.core.model import Award, Check, Rolled
from rules.core.refusal import Refusal
from tests.support.rules_session import ANN, BOB, GM, text, told


def roll(party, face, *args, **options):
    return told(party.do(Check(*args, **options), ANN, [face]), Rolled)[-1]


def test_a_check_must_beat_the_dc(party):
    party.hero("Ada", "Barbarian", "STR 14, DEX 9, INT 10")
    tie = roll(party, 5, "Physical")
    assert (tie.total, tie.outcome, tie.chance) == (11, "failure", 0.75)
    assert roll(party, 6, "phys").outcome == "success"
    party.do(SetHouseRule("ties", "succeed"))
    assert roll(party, 5, "Physical").outcome == "success"


@pytest.mark.parametrize(
    ("options", "total", "dc"),
    [
        ({"what": "Dodge"}, 15, 13),
        ({"what": "Physical", "using": "intellect", "mod": -2}, 17, 13),
        ({"what": "Craft", "difficulty": "incredibly"}, 12, 20),
        ({"what": "Craft", "difficulty": "−3"}, 12, 10),
        ({"what": "Fortitude", "difficulty": "DC 15"}, 15, 15),
        ({"what": "Reflex"}, 12, 13),
        ({"what": "Will"}, 16, 13),
    ],
)
def test_what_goes_into_a_check(party, options, total, dc):
    party.hero("Ada", "Barbarian", "STR 14, DEX 9, INT 16, Level 3")
    rolled = roll(party, 10, **options)
    assert (rolled.total, rolled.needed) == (total, f"a total of {dc + 1}+, for DC {dc}")


def test_a_natural_20_is_nothing_special_outside_combat(party):
    party.hero("Ada", "Amazon")
    assert roll(party, 20, "Craft", difficulty="30").outcome == "failure"


def test_paladins_and_fear(party):
    party.hero("Ada", "Amazon")
    party.hero("Pat", "Paladin", by=BOB)
    party.hero("Pip", "Paladin", by=BOB)
    assert "immune to fear" in text(party.do(Check("fear"), BOB))
    assert (roll(party, 10, "fear").total, roll(party, 10, "Will").total) == (13, 11)
    party.do(Award("Damage", "Pat, Pip", "13"))
    assert roll(party, 10, "fear").total == 11


def test_only_assassins_deal_with_traps_unasked(party):
    party.hero("Ada", "Amazon")
    party.hero("Sly", "Assassin", by=BOB)
    assert told(party.do(Check("Disarm a trap"), BOB, [10]), Rolled)[0].total == 14
    assert not told(party.do(Check("Disarm a trap"), ANN), Rolled)
    with pytest.raises(Refusal, match="for the GM"):
        party.press("GM: allow it", ANN)
    assert told(party.press("GM: allow it", GM, [10]), Rolled)[0].total == 11


def test_a_foes_opposing_roll_is_hidden(party):
    party.hero("Sly", "Assassin")
    party.fight("Ogre")
    table = party.do(Check("Subterfuge", vs="Ogre 1"), ANN, [13, 14])
    (seen,) = told(table, Rolled, ANN)
    assert (seen.outcome, seen.needed, seen.chance) == ("success", "", None)
    assert "DC was 17" in text(table) and "17" not in text(table, ANN)
