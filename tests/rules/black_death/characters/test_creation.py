from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.books import book_of
from rules.black_death.characters.creation import make_npc
from rules.black_death.game import BLACK_DEATH
from rules.black_death.model import load
from rules.black_death.model.classes import Allegiance, CharacterClass
from rules.black_death.model.gear import GROSCHEN, Gear
from rules.black_death.model.proficiency import objection
from rules.black_death.model.skills import Skill
from rules.core.characters.roster import EnterCharacter, NewCharacter
from rules.core.engine.interview import Reply, Revise
from rules.core.model import Button, Note
from rules.core.refusal import Refusal
from tests.support.rules_session import ANN, GM, Session, text, told

BOOK = book_of(BLACK_DEATH)
DRAFT = f"new.{ANN.id:x}"
SCORES = "STR 4, AGI 3, CON 5, INT 2, WIL 4, PER 2, CHA 1"


def answer(session, dice=(), **answers):
    for question, values in answers.items():
        table = session.do(Reply(DRAFT, question, values), ANN, dice)
    return table


def test_the_book_has_its_counts():
    assert len(BOOK[CharacterClass]) == 28
    by_ability = {"STR": 5, "AGI": 12, "CON": 2, "INT": 6, "WIL": 3, "PER": 7, "CHA": 10}
    assert Counter(skill.ability for skill in BOOK[Skill]) == by_ability
    sides = Counter(entry.alliance for entry in BOOK[Allegiance])
    assert (sides["anti-Hapsburg"], sides["Hapsburg"]) == (14, 6)


@settings(max_examples=4)
@given(st.integers(0, 10**6))
def test_quick_characters_of_every_class_are_legal(seed):
    for place, hero_class in enumerate(BOOK[CharacterClass]):
        session = Session(BLACK_DEATH, seed + place)
        hero, table = session.quick("Greta", hero_class.name), session.table()
        assert hero.class_id == hero_class.id and hero.luck == 6
        assert all(1 <= score <= 6 for score in hero.abilities.values())
        assert len(hero.skills) == 7 and all(2 <= hero.skills[id] <= 12 for id in hero_class.skills)
        assert len(set(hero.allegiances)) == 2 and hero.religion
        assert set(hero_class.kit) <= {item.id for item in hero.pack}
        bought = [BOOK[Gear][item.id] for item in hero.pack if item.id not in hero_class.kit]
        assert not any(objection(table, hero, gear) for gear in bought)
        assert hero.purse >= 0
        assert hero_class.kit or not load.encumbered(table, hero)


def test_quick_without_a_class_chooses_one():
    classes = {Session(BLACK_DEATH, seed).quick("Greta", "").class_id for seed in range(12)}
    assert len(classes) > 4


def test_each_score_is_rolled_as_the_book_says():
    session = Session(BLACK_DEATH)
    abilities = [1, 2, 6, 3, 4, 4, 5, 1, 1, 1, 2, 3, 6, 6]
    session.do(NewCharacter("Greta", "Knight"), ANN, abilities)
    answer(session, first="Love")
    answer(session, second="Islam", dice=[2, 6, 5, 1, 1, 2, 3, 6, 6])
    answer(session, skills=["swim", "dodge", "wit"], dice=[1, 4, 6, 2, 3, 4])
    answer(session, kit="keep")
    hero = session["Greta"]
    assert list(hero.abilities.values()) == [2, 6, 4, 5, 1, 3, 6]
    assert hero.skills == {
        "fighting": 11,
        "endure": 2,
        "etiquette": 5,
        "riding": 12,
        "swim": 1,
        "dodge": 4,
        "wit": 6,
    }
    assert (hero.purse, hero.clothes) == (9 * 20 * GROSCHEN, 150 * GROSCHEN)
    assert (hero.allegiances, hero.religion) == (["Love", "Islam"], "Islam")


def test_starting_over_as_another_class_is_no_reroll():
    made = []
    for change_of_heart in (False, True):
        session = Session(BLACK_DEATH)
        session.do(NewCharacter("Greta", "Knight"), ANN)
        answer(session, first="Love", second="Islam", skills=["swim", "dodge", "wit"])
        if change_of_heart:
            session.do(NewCharacter("Greta", "Courtier"), ANN)
            answer(session, first="Death", second="Islam", skills=["climb", "flee", "mimic"])
        answer(session, kit="keep")
        hero = session["Greta"]
        made.append((hero.abilities, list(hero.skills.values()), hero.purse))
    assert made[0] == made[1]


def test_a_class_skill_is_no_tertiary_and_back_unasks():
    session = Session(BLACK_DEATH)
    session.do(NewCharacter("Greta"), ANN)
    answer(session, first="Love", second="Islam", rank="Aristocrat", **{"class": "knight"})
    assert "2 to go" in text(answer(session, skills=["fighting", "swim"]))
    session.do(Revise(DRAFT), ANN)
    assert "Which class?" in text(session.do(Revise(DRAFT), ANN))


def test_a_dragoon_rolls_a_tertiary_dodge_on_two_dice():
    session = Session(BLACK_DEATH)
    session.do(NewCharacter("Greta", "Dragoon"), ANN)
    answer(session, first="Love", second="Islam")
    answer(session, skills=["dodge", "swim", "wit"], dice=[5, 6, 3, 2])
    session.do(Revise(DRAFT, finish=True), ANN)
    assert list(session["Greta"].skills.items())[4:] == [("dodge", 11), ("swim", 3), ("wit", 2)]


@pytest.mark.parametrize(
    ("hero_class", "kind", "per"), [("Flagellant", "", 2), ("Fool", "natural", 1), ("Fool", "", 6)]
)
def test_classes_that_limit_perception(hero_class, kind, per):
    session = Session(BLACK_DEATH)
    session.do(NewCharacter("Greta", hero_class), ANN, [6] * 14)
    answer(session, fool=kind or "licensed")
    session.do(Revise(DRAFT, finish=True), ANN)
    assert session["Greta"].abilities["PER"] == per


def test_an_inquisitor_is_catholic_whatever_they_serve():
    session = Session(BLACK_DEATH)
    session.do(NewCharacter("Greta", "Inquisitor"), ANN)
    answer(session, first="satan")
    session.do(Revise(DRAFT, finish=True), ANN)
    assert (session["Greta"].allegiances[0], session["Greta"].religion) == ("Satan", "Catholicism")


def test_the_books_name_for_the_romani_is_accepted_and_a_wrong_one_is_not():
    session = Session(BLACK_DEATH)
    assert session.quick("Greta", "gypsy").class_id == "romani"
    with pytest.raises(Refusal, match="no class called"):
        session.quick("Odo", "Paladin")


def test_an_npc_is_rolled_like_a_character_but_has_no_luck():
    table = Session(BLACK_DEATH).table(dice=[6] * 14)
    npc = make_npc(table, "Musketeer")
    assert (npc.name, npc.luck, set(npc.abilities.values())) == ("Musketeer", 0, {6})
    assert "arquebus" in [item.id for item in npc.pack]
    assert make_npc(table).class_id and not table.changes()


def test_a_paper_sheet_is_read_as_people_write_it():
    session = Session(BLACK_DEATH)
    sheet = EnterCharacter(
        "Greta",
        "landsknecht",
        "Strength: 4; dex 3\r\ncon=5, Int 2, will 4, PER 2, CHA 1\n",
        "FIGHTING 9, archery 7, Sneak 3",
        "Katzbalger, 3 torches, a lucky tooth",
        "2 Th 5 Gr",
        "Allegiances: sweden, catholic; AP 2½; dp 5, Luck 4, mutation: claws; note owes Odo",
    )
    session.do(sheet, GM)
    hero = session["Greta"]
    assert list(hero.abilities.values()) == [4, 3, 5, 2, 4, 2, 1]
    assert hero.skills == {
        "fighting": 9,
        "carouse": 0,
        "endure": 0,
        "marksmanship": 7,
        "stealth": 3,
    }
    assert [(i.id or i.label, i.count) for i in hero.pack][:2] == [("katzbalger", 1), ("torch", 3)]
    assert (hero.purse, hero.half_ap, hero.dp, hero.luck) == (53 * GROSCHEN, 5, 5, 4)
    assert (hero.allegiances, hero.religion) == (["Sweden", "Catholicism"], "Catholicism")
    assert (hero.mutations, hero.notes) == (["claws"], ["owes Odo"])


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"abilities": "STR 4, AGI 3"}, "lack CON, INT, WIL, PER and CHA"),
        ({"abilities": SCORES.replace("STR 4", "STR 14")}, "STR must be from 1 to 6"),
        ({"calling": "Flagellant", "abilities": SCORES.replace("PER 2", "PER 3")}, "1 to 2"),
        ({"skills": "Fighting 13"}, "0 to 12"),
        ({"skills": "Swim 1 Wit 1 Flee 1 Climb 1 Mimic 1 Juggle 1"}, "Keep 5"),
        ({"other": "level 2"}, "can't place “level 2”"),
        ({"other": "allegiance Love, Death, Money"}, "two allegiances"),
        ({"calling": "Inquisitor", "other": "religion Islam"}, "follows Catholicism"),
    ],
)
def test_a_faulty_paper_sheet_is_refused(fields, why):
    sheet = EnterCharacter(**{"name": "Greta", "calling": "Knight", "abilities": SCORES} | fields)
    with pytest.raises(Refusal, match=why):
        Session(BLACK_DEATH).do(sheet, ANN)


def test_each_suggestion_can_be_taken_and_taken_back():
    session = Session(BLACK_DEATH)

    def suggestion(card):
        return next(b.label for b in told(card, Button) if b.label.startswith("Suggested"))

    first = suggestion(session.do(NewCharacter("Greta", "Knight"), ANN))
    second = suggestion(session.press(first, ANN))
    assert suggestion(session.press("Back", ANN)) == first
    session.press(first, ANN)
    assert suggestion(session.press(second, ANN)) == "Suggested: Command, Dodge, Healing"
    session.press("Suggested: Command, Dodge, Healing", ANN)
    card = session.press("Keep the money", ANN)
    assert [f"Suggested: {name}" for name in session["Greta"].allegiances] == [first, second]
    assert len(told(card, Note)) <= 10


def test_a_paper_sheet_may_hold_five_tertiaries_and_silver_of_any_kind():
    session = Session(BLACK_DEATH)
    scores = "STR 6 AGI 1 CON 4 INT 4 WIL 4 PER 4 CHA 4"
    skills = "Fighting 12, Climb 1, Swim 1, Flee 1, Mimic 1, Juggle 1"
    session.do(EnterCharacter("Greta", "Knight", scores, skills, "silver dagger, silver spoon"))
    held = [(item.id, item.silver, item.label) for item in session["Greta"].pack]
    assert held == [("dagger", True, ""), ("", False, "silver spoon")]
    with pytest.raises(Refusal, match="6 skills"):
        session.do(EnterCharacter("Odo", "Knight", scores, f"{skills}, Wit 1"))


@pytest.mark.parametrize(("quick", "strength", "agility"), [(True, 4, 6), (False, 1, 6)])
def test_only_a_quick_character_rolls_a_score_again_to_suit_their_class(quick, strength, agility):
    session = Session(BLACK_DEATH)
    again = [2, 1, 4, 3] if quick else []
    dice = [1, 1, 6, 6, *[2] * 10, *again]
    session.do(NewCharacter("Greta", "Landsknecht", quick), ANN, dice=dice)
    if not quick:
        session.do(Reply(DRAFT, "first", "Money"), ANN)
        session.do(Revise(DRAFT, finish=True), ANN)
    abilities = session["Greta"].abilities
    assert (abilities["STR"], abilities["AGI"]) == (strength, agility)
