"""What waits on someone in the Microlite and OSR games, and what /gm ask brings the GM."""

import pytest

from rules.core.characters.roster import EnterCharacter
from rules.core.engine.suggestions import suggestions
from rules.core.fight.lifecycle import StartFight
from rules.core.gm.edit import Edit
from rules.core.gm.group_check import Ask, Asked, RollAsked, RollTheRest, ShowResults
from rules.core.gm.panel import everything_waiting
from rules.core.inventory.belongings import ShareMoney
from rules.core.model import Advance, Award, Cast, Check, Equip, Expose, Note, Rolled, Travel, Who
from rules.core.model.actions import Loot
from rules.core.refusal import Refusal
from rules.microlite.game import MICROLITE
from rules.osr.combat.rounds import RollSurprise
from rules.osr.equipment.lore import CRAFTS
from rules.osr.game import OSR
from rules.osr.model.entries import Skill
from tests.support.rules_session import ANN, BOB, GM, Session, text, told

FIGHTERS = [(MICROLITE, "Barbarian", "10"), (OSR, "Guerrier", "2000")]


def waiting(session):
    return [item.text for item in everything_waiting(session.table())]


def ask(session, what, whom=""):
    session.do(Ask(what, whom))
    return session.table().all(Asked)[-1].id


@pytest.mark.parametrize(("game", "calling", "xp"), FIGHTERS)
def test_a_level_waits_until_it_is_taken_and_is_then_told_in_a_line(game, calling, xp):
    session = Session(game)
    odo = session.quick("Odo", calling)
    session.do(Award(xp))
    assert waiting(session) == ["Odo has the XP for level 2, and has yet to take it."]
    session.press("Level up: Odo", ANN)
    assert len(waiting(session)) == 1 and not session.table().is_spent(Advance(odo.id))
    [line] = told(session.press("Suggest the rest", ANN), to=BOB)
    assert isinstance(line, Note) and line.card and "Odo reaches level 2" in line.text
    assert not waiting(session) and session.table().is_spent(Advance(odo.id))
    with pytest.raises(Refusal, match="XP"):
        session.press("Level up: Odo", ANN)


@pytest.mark.parametrize(("game", "calling", "xp"), FIGHTERS)
async def test_level_up_brings_its_question_back(stage, game, calling, xp):
    await stage.say(f"gm: /setup campaign name:Prague game:{game.id}")
    await stage.say(f"ann: /char new name:Greta class:{calling} quick:true")
    card = await stage.say(f"gm: /gm award what:{xp} who:Greta")
    first = await stage.say("ann: [Level up: Greta]", on=card)
    again = await stage.say("ann: [Level up: Greta]", on=card)
    assert "Suggest the rest" in again.buttons and again.answers[0].text == first.answers[0].text


@pytest.mark.parametrize(
    ("game", "calling", "steps", "named"),
    [
        (OSR, "Occultiste", [Award("2500"), Advance()], ["level 2", "initiated"]),
        (OSR, "Ministre", [Edit("Mab", "level", "2"), Cast("Prepare")], ["choosing spells"]),
        (OSR, "Occultiste", [Loot("shield", whom="Mab"), Equip("shield")], ["Shield"]),
        (OSR, "Occultiste", [Travel("Vyones", cost=48)], ["Vyones", "2 days"]),
        (MICROLITE, "Sorceress", [Loot("Mace", whom="Mab"), Equip("Mace")], ["Mace"]),
        (MICROLITE, "Sorceress", [Check("Disarm a trap")], ["disarm a trap"]),
        (MICROLITE, "Sorceress", [Expose("Pox, DC 40, 1d4 DEX")], ["Pox", "DC 40", "1d4 DEX"]),
    ],
)
def test_a_question_says_who_what_and_how_much(game, calling, steps, named):
    session = Session(game)
    session.quick("Mab", calling)
    for step in steps:
        session.do(step, GM if step.who is Who.GM else ANN)
    [question] = waiting(session)
    assert [word for word in ("Mab", *named) if word not in question] == []


@pytest.mark.parametrize(("game", "calling", "xp"), FIGHTERS)
def test_buttons_are_spent_with_what_they_were_for(game, calling, xp):
    session = Session(game)
    odo = session.quick("Odo", calling)
    session.do(Loot("10"))
    session.do(Loot("Spear", whom="Odo"))
    for action in (ShareMoney(), Equip("Spear", odo.id)):
        assert not session.table().is_spent(action)
        session.do(action, ANN)
        assert session.table().is_spent(action)


def test_surprise_is_spent_once_it_is_rolled():
    session = Session(OSR)
    session.quick("Odo", "Guerrier")
    surprise = RollSurprise(session.do(StartFight("Goblin")).seq)
    assert not session.table().is_spent(surprise)
    session.do(surprise)
    assert session.table().is_spent(surprise)


# These need a hireling, a treasure or a plight, and refuse the ask without one.
NO_ROLL = {"Morale", "Appraise", "Break free", "Stand up", "Pick up weapon"}
NO_ROLL |= set(CRAFTS)  # which need to be told what to make


@pytest.mark.parametrize(
    ("game", "calling", "abilities", "skills"),
    [
        (MICROLITE, "Barbarian", "STR 12, DEX 12, INT 12", ""),
        (OSR, "Ministre", "12 12 12 12 12 12", "every"),
    ],
)
def test_the_gm_can_ask_for_any_check_and_sees_how_it_went(game, calling, abilities, skills):
    session = Session(game)
    if skills:
        skills = ", ".join(f"{skill.name} 2" for skill in session.table().book[Skill])
    session.do(EnterCharacter("Odo", calling, abilities, skills), ANN)
    session.press("Approve")
    checks = {value for _, value in suggestions(session.table(ANN), "check", {})} - NO_ROLL
    assert len(checks) > 20
    for what in sorted(checks):
        session.do(Edit("Odo", "HP", "3"))
        session.do(Award("Damage", "Odo", "1"))
        asked = ask(session, what)
        session.do(RollAsked(asked), ANN)
        [roll] = told(session.do(ShowResults(asked)), Rolled)
        assert roll.outcome.endswith(("success", "failure", "favourable", "attack")), what
        assert not waiting(session), what


@pytest.mark.parametrize(("what", "result"), [("Search", "success"), ("Reaction", "they attack")])
def test_a_result_that_is_the_gms_alone_stays_so_when_asked_for(what, result):
    session = Session(OSR)
    session.do(EnterCharacter("Odo", "Guerrier", "13 10 10 10 10 10"), ANN)
    session.press("Approve")
    asked = ask(session, what)
    assert result not in text(session.do(RollAsked(asked), ANN, [1, 1]), ANN)
    assert result in text(session.do(ShowResults(asked)))
    assert result not in text(session.do(ShowResults(asked), ANN), ANN)


def test_an_asked_test_of_first_aid_heals_nobody():
    session = Session(OSR)
    for name in ("Odo", "Ulf"):
        session.do(EnterCharacter(name, "Guerrier", "13 10 10 10 10 10", "First aid 4"))
    session.do(Award("Damage", "Odo", "1"))
    session.do(RollTheRest(ask(session, "First aid")), dice=[1, 3])
    assert session["Odo"].hp == 9 and not waiting(session)


@pytest.mark.parametrize(
    ("game", "calling", "abilities"),
    [
        (MICROLITE, "Sorceress", "STR 12, DEX 12, INT 12"),
        (OSR, "Occultiste", "12 12 12 12 12 12"),
    ],
)
def test_a_spell_that_shows_what_a_foe_is_cannot_be_undone(game, calling, abilities):
    session = Session(game)
    session.do(EnterCharacter("Mab", calling, abilities, other="Charm Person"))
    session.do(StartFight("Skeleton"))
    card = session.do(Cast("Charm Person", target="Skeleton 1"))
    assert card.final and not card.rolled
