"""Cards that a newcomer can read, in an order that leaves the question at the bottom."""

from unittest import mock

import pytest

from bot.games.registry import GAMES
from rules.core.engine import offers
from rules.core.model import Check
from tests.support.invariants import live_cards, public_messages, snapshot


async def test_moons_passed_in_one_jump_share_one_announcement(prague):
    [post] = (await prague.say("gm: /gm time pass days:70")).posted
    # The new moons of spring 1620.
    assert all(day in post.text for day in ("4 March", "2 April", "2 May"))


async def test_the_gms_question_comes_after_the_news(prague):
    await prague.play("""
        gm: /gm loot what:900 Gr who:Greta
        gm: /campaign option name:encounter_chance value:6
    """)
    await prague.say("gm: /travel to:Saxony")
    reply = await prague.say("gm: [Depart]")
    moon, question = reply.posted[0], reply.answers[-1]
    assert "New moon" in moon.text and "Reroll" in question.buttons and question.id > moon.id


async def test_a_public_question_comes_after_the_news_and_is_answered_there(prague):
    def ask_amid_news(table, action):
        table.headline("A day passes")
        with table.announcing():
            table.headline("News")
        offers.offer(table, "toll", "Pay the toll?", {"Pay": None, "Refuse": None})

    with mock.patch.dict(GAMES["black-death"].handlers, {Check: ask_amid_news}):
        reply = await prague.say("gm: /check what:Dodge")
    news, question = reply.posted
    assert (reply.answers[0].buttons, news.text) == (["More"], "News")
    assert "Pay the toll?" in question.text and question.buttons == ["Pay", "Refuse"]
    [spent] = (await prague.say("gm: [Pay]")).edits
    assert (spent.id, spent.buttons) == (question.id, [])


async def test_the_fights_card_moves_below_an_announcement(prague):
    await prague.say("gm: /gm fight start foe:Wolf")
    await prague.say("cat: /char new name:Ilse quick:true")
    assert live_cards(prague) == public_messages(prague)[:1]


async def test_people_are_shown_by_name_and_stored_by_id(prague):
    prague.server.role("Keepers", "bob")
    await prague.env.settle()
    await prague.say("gm: /setup gm", gm=prague.server.role("Keepers"))
    for line in ("gm: /gm log", "gm: /help", "gm in #other: /setup gm gm:@ann"):
        reply = await prague.say(line)
        assert "gm" in reply
        assert not any("<@" in str(m.embeds) for m in prague.server.visible_to("gm"))
    assert "the role Keepers" in reply.posted[0].text
    campaign = await snapshot(prague)
    entry = await prague.bot.services.store.entry(campaign.id, campaign.seq)
    assert b"Keepers" not in entry.events


async def test_the_log_says_whom_damage_was_dealt_to(stage):
    await stage.play("""
        gm: /setup campaign name:Prague game:microlite
        ann: /char new name:Greta quick:true
        gm: /gm award what:Damage amount:3 who:Greta
    """)
    assert "Greta" in (await stage.say("gm: /gm log")).answers[0].text.splitlines()[1]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_house_rules_go_by_their_titles(stage, game):
    await stage.say(f"gm: /setup campaign name:Prague game:{game.id}")
    for rule in game.house_rules.values():
        value = list(rule.values)[-1]
        by_title = await stage.say("gm: /campaign option", name=rule.title, value=value)
        assert rule.values[value] in by_title
        assert rule.title in await stage.say("gm: /campaign option", name=rule.id)
    for line in ("gm: /campaign option", "gm: /gm panel"):
        assert "_" not in (await stage.say(line)).answers[0].text
