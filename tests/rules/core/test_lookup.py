import pytest

from rules.black_death.callings import Calling
from rules.black_death.game import BLACK_DEATH
from rules.core.events import Headline, Menu
from rules.core.lookup import LookUp
from rules.core.refusal import Refusal
from rules.core.verbs import MakeFoe
from tests.sitting import ANN, GM, Sitting, text, told


@pytest.fixture
def sitting():
    return Sitting(BLACK_DEATH)


def titles(sitting, topic, by=ANN):
    return [event.text for event in told(sitting.do(LookUp(topic), by), Headline)]


def offered(sitting, topic, by=ANN):
    return [c.label for menu in told(sitting.do(LookUp(topic), by), Menu) for c in menu.choices]


@pytest.mark.parametrize(
    ("topic", "title"),
    [
        ("gypsy", "Romani (class)"),
        ("hear noise", "Hear Noise (skill)"),
        ("ZWEIHANDER", "Zweihänder (item)"),
        ("unhorse", "Unhorse (trick)"),
        ("st vitus", "St. Vitus' Dance (disease)"),
        ("bat wings", "Bat wings (mutation)"),
        ("ile de france", "Île-de-France (region)"),
        ("basilisk", "Basilisk (monster)"),
        ("luck", "Luck (rule)"),
        ("healing-limit", "Tries at Healing (ruling)"),
        ("physic", "Doctor (class)"),
    ],
)
def test_every_kind_of_thing_is_found(sitting, topic, title):
    assert title in titles(sitting, topic)


def test_every_class_ability_leads_somewhere(sitting):
    for calling in sitting.table().book[Calling]:
        assert titles(sitting, calling.special)


def test_a_word_in_many_names_asks_which(sitting):
    assert titles(sitting, "sword") == ["Which one?"]
    assert {"Sword breaker", "Arming sword"} <= set(offered(sitting, "sword"))


def test_an_entry_leads_to_its_rulings(sitting):
    assert "One haggle a purchase" in offered(sitting, "Haggle")


def test_a_slip_gets_a_suggestion(sitting):
    with pytest.raises(Refusal, match="Did you mean Katzbalger"):
        sitting.do(LookUp("katsbalger"))


def test_the_gms_own_foes_cannot_be_searched_out(sitting):
    sitting.do(MakeFoe("Grey Abbot", like="Lich"))
    assert "Grey Abbot (monster)" in titles(sitting, "abbot", GM) + offered(sitting, "abbot", GM)
    with pytest.raises(Refusal) as refusal:
        sitting.do(LookUp("grey abbot"), ANN)
    assert "Grey Abbot" not in str(refusal.value)
    assert "CON" not in text(sitting.do(LookUp("Lich"), ANN)).partition("numbers")[2]
