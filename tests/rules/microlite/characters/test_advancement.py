import pytest

from rules.core.engine.interview import Reply
from rules.core.model import Advance, Award
from rules.core.refusal import Refusal
from rules.microlite.model import creature
from tests.support.rules_session import ANN, text


@pytest.mark.parametrize(
    ("package", "skills", "ranks"),
    [
        ("+1 to all", [], (5, 2, 2)),
        ("+2 to two", ["craft", "knowledge"], (6, 3, 1)),
        ("+3 to one", ["craft"], (4, 4, 1)),
    ],
)
def test_skill_packages(party, package, skills, ranks):
    ada = party.hero("Ada", "Sorceress", other="XP 14")
    party.do(Advance(), ANN)
    party.press(package, ANN)
    if skills:
        party.do(Reply(f"level.{ada.id}", "skills", skills), ANN)
    ada = party["Ada"]
    assert (ada.level, ada.xp, party.hp("Ada")) == (2, 0, 16)
    found = [creature.skill_rank(party.table(), ada, s) for s in ("knowledge", "craft", "physical")]
    assert tuple(found) == ranks


def test_every_third_level_raises_an_attribute(party):
    party.hero("Ada", "Paladin", other="level 2, XP 19")
    with pytest.raises(Refusal, match="needs 20"):
        party.do(Advance(), ANN)
    party.do(Award("xp", amount="1"))
    party.press("Level up: Ada", ANN)
    party.press("+1 to all", ANN)
    assert "Spells of level 2" in text(party.press("STR", ANN))
    assert party.hp("Ada") == 11 + 9


@pytest.mark.parametrize(("level", "gained"), [(3, False), (4, True)])
def test_the_card_names_the_second_attack_that_a_bonus_of_six_brings(party, level, gained):
    party.hero("Ada", "Barbarian", other=f"level {level}, XP 40")  # +1 in melee, for the class
    party.loot("Warhammer", "Ada")
    party.do(Advance(), ANN)
    assert ("attacks a turn" in text(party.press("Suggest the rest", ANN))) is gained
