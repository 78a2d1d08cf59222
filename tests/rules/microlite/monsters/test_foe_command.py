import pytest

from rules.core.model import Button, MakeFoe
from rules.core.refusal import Refusal
from rules.microlite.model.stat_blocks import StatBlock
from tests.support.rules_session import told


def test_the_gms_own_foes(party):
    stats = "hd 3 hp 20 ac 13, 2 claws +4, 1d4+1; Spit +2 1d6 acid range 30 ft, "
    stats += "Fort +5, DR 5/magic, devil"
    table = party.do(MakeFoe("Gräuel", stats))
    assert [button.label for button in told(table, Button)] == [
        "Forecast one",
        "Fight one",
        "Edit",
        "Prep",
    ]
    party.do(MakeFoe("Old Ogre", "HP 50, speed 20, motive guard", like="ogre"))
    horror, ogre = (party.table().book[StatBlock].find(name) for name in ("grauel", "old"))
    assert (horror.hp, horror.saves, horror.dr, horror.tags) == (20, (5, 3, 3), 5, ("devil",))
    assert list(map(str, horror.attacks)) == [
        "Claws +4/+4, 1d4+1",
        "Spit +2, 1d6 acid (missile, 30 ft)",
    ]
    assert (ogre.hp, ogre.ac, ogre.speed, ogre.motive) == (50, 16, 20, "guard")


@pytest.mark.parametrize("stats", ["", "HP 5", "HD 0+1", "HD 2, HP 99999"])
def test_a_faulty_foe(party, stats):
    with pytest.raises(Refusal):
        party.do(MakeFoe("Thing", stats))
