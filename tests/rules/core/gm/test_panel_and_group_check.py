import re

import pytest

from bot.delivery import responder
from tests.support import campaigns


@pytest.mark.parametrize("game", campaigns.GAMES)
async def test_the_panel_shows_the_party_and_what_waits(stage, game):
    await campaigns.play(stage, game)
    await stage.say(
        "dan: /char import name:Gretel", file=await campaigns.export(stage, "ann: /char export")
    )
    panel = await stage.say("gm: /gm panel")
    assert panel.private
    for line in ("Greta: ", "Jakob: ", "Jakob to roll", "Ilse is being made", "to act"):
        assert line in panel
    (question,) = [label for label in panel.menus["Go to"] if "Gretel" in label]
    await stage.say(f"gm: [Go to > {question[:12]}]")
    assert "Gretel joins the party" in await stage.say("gm: [Approve]")
    assert "Game night 2 begins" in (await stage.say("gm: [On to game night]", on=panel)).public
    assert "Only this campaign's GM" in await stage.say("ann: /gm panel")


async def test_an_open_ask_is_one_card_redrawn(stage):
    await campaigns.begin(stage)
    asked = await stage.say("gm: /gm ask what:endure")
    assert asked.pings == ["ann", "bob"]
    stage.load_dice(1, 1, 1, 6, 6, 6)
    first = await stage.say("ann: [Roll]")
    assert first.answers[0].id == asked.answers[0].id
    assert "1+1+1" in first and "Waiting for Jakob" in first
    assert "nobody left to roll" in await stage.say("ann: [Roll]")
    assert "Roll the rest" not in (await stage.say("bob: [More]")).buttons
    last = await stage.say("gm: [More] [Roll the rest]")
    assert "Greta: success" in last and "Jakob: failure" in last and "Roll" not in last.buttons


@pytest.mark.parametrize("game", campaigns.GAMES)
@pytest.mark.parametrize("secrecy", ["secret", "blind"])
async def test_a_hidden_ask_shows_each_only_their_share(stage, game, secrecy):
    await campaigns.begin(stage, game)
    await stage.say(f"gm: /gm ask what:{campaigns.GAMES[game][1]} secret:{secrecy}")
    rolled = await stage.say("ann: [Roll]")
    assert "Greta has rolled" in rolled.public and "Needed" not in rolled.public
    assert ("Needed" in rolled) == (secrecy == "secret")
    assert "Needed" not in await stage.say("bob: [More]")
    assert ("Needed" in await stage.say("ann: [More]")) == (secrecy == "secret")
    assert "Needed" in await stage.say("gm: [More]")


async def test_two_players_rolling_at_once_both_count(stage):
    await campaigns.begin(stage)
    await stage.say("gm: /gm ask what:Endure")
    await stage.together("ann: [Roll]", "bob: [Roll]")
    assert "2 of 2 rolled" in stage.seen_by("gm")


async def test_luck_can_be_spent_on_an_asked_check(stage):
    await campaigns.begin(stage)
    await stage.play("gm: /gm ask what:Endure\nann: [Roll using…]")
    assert "Luck 6 → 5" in await stage.say("ann: [Using > Luck]")


async def test_an_unknown_check_is_refused_before_anyone_is_asked(stage):
    await campaigns.begin(stage)
    reply = await stage.say("gm: /gm ask what:Endrue")
    assert reply.private and "Did you mean Endure" in reply


def cards_headed(stage, title):
    return re.findall(rf"^{title}.*", stage.seen_by("cat"), re.MULTILINE)


@pytest.mark.parametrize(
    "route",
    [
        "ann: [Roll using…]\nann: [Roll without]\nbob: [Roll]",
        "ann: [Roll]\ngm: /gm panel\ngm: [Roll the rest]",
    ],
)
async def test_an_ask_has_one_card_however_it_is_answered(stage, route):
    await campaigns.begin(stage)
    await stage.say("gm: /gm ask what:Endure")
    await stage.restart()
    await stage.play(route)
    assert cards_headed(stage, "Test Endure") == ["Test Endure: 2 of 2 rolled"]
    assert "[Roll]" not in stage.seen_by("cat")


async def test_a_slow_roll_still_redraws_the_one_card(stage, monkeypatch):
    await campaigns.begin(stage)
    await stage.say("gm: /gm ask what:Endure")
    monkeypatch.setattr(responder, "PATIENCE", 0)
    await stage.say("ann: [Roll]")
    assert cards_headed(stage, "Test Endure") == ["Test Endure: 1 of 2 rolled"]


async def test_an_undone_roll_is_waited_for_again(stage):
    await campaigns.begin(stage)
    await stage.play("gm: /gm ask what:Endure\nann: [Roll]\nbob: [Roll]\ngm: /gm undo")
    assert "Waiting for Jakob" in stage.seen_by("cat")
    assert "2 of 2 rolled" in await stage.say("bob: [Roll]")


@pytest.mark.parametrize("what", ["Search", "Reaction"])
async def test_the_gm_sees_each_result_of_a_check_that_is_rolled_in_secret(stage, what):
    await campaigns.begin(stage, "osr")
    await stage.play(f"gm: /gm ask what:{what}\nann: [Roll]\nbob: [Roll]")
    assert len(re.findall(r"d6 ", (await stage.say("gm: [Results]")).text)) == 2
    assert "d6" not in await stage.say("ann: [Results]")


async def test_an_answered_question_loses_its_buttons_and_undo_brings_them_back(stage):
    await campaigns.begin(stage)
    await stage.play("ann: /item buy item:Candle price:1 Gr\ngm: /gm panel\ngm: [Go to > Greta]")
    assert "[GM: agree]" in stage.seen_by("cat")
    await stage.say("gm: [GM: agree]")
    assert "[GM: agree]" not in stage.seen_by("cat")
    await stage.say("gm: /gm undo")
    assert "[GM: agree]" in stage.seen_by("cat")
