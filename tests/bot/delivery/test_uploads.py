"""A file never races Discord's three seconds."""

import pytest

from bot.features.help import HelpWithData
from rules.core.model import Check, People

PLAN = "ann: /travel to:Bavaria"


def last_callback(stage):
    sent = [one.json for one in stage.env.http_requests if one.path.endswith("/callback")]
    return sent[-1]


@pytest.mark.parametrize(
    ("lines", "private"),
    [
        ("gm: /prep site name:Crypt", True),
        ("ann: /odds dice:3d6", False),
        ("ann: /char export", True),
        ("ann: /help\nann: [Your data]\nann: [Export my character]", True),
    ],
)
async def test_a_card_with_a_file_is_acknowledged_first_and_keeps_its_audience(
    prague, lines, private
):
    *_, reply = await prague.play(lines)
    assert last_callback(prague)["type"] in (5, 6)
    carrying = [seen for seen in reply.answers if seen.files]
    assert {seen.private for seen in carrying} == {private}
    assert "Done." not in reply


async def test_a_card_comes_at_once_and_its_map_by_one_more_request(prague):
    before = len(prague.env.http_requests)
    reply = await prague.say(PLAN)
    answer, upload = prague.env.http_requests[before:]
    assert answer.json["type"] == 4 and answer.json["data"]["components"]
    assert "components" not in upload.json  # a quick press may have spent the buttons
    [card] = reply.answers
    assert list(card.files) == ["map.webp"] and card.buttons and not card.private


async def test_a_deferred_press_still_edits_its_own_card(prague, monkeypatch):
    async def redrawing(context, action):
        context.table.headline("Redrawn")
        context.files["sketch.png"] = b"picture"

    [asked] = (await prague.say("ann: /help")).answers
    monkeypatch.setitem(prague.bot.referee.handlers, HelpWithData, redrawing)
    [redrawn] = (await prague.say("ann: [Your data]")).answers
    assert last_callback(prague)["type"] == 6
    assert redrawn.id == asked.id and list(redrawn.files) == ["sketch.png"]


async def test_a_card_with_a_file_still_pings(prague, monkeypatch):
    async def calling(context, action):
        context.table.note("Look")
        context.table.tell(People("", [prague.server.member("bob").id], ping=True))
        context.files["sketch.png"] = b"picture"

    monkeypatch.setitem(prague.bot.referee.handlers, Check, calling)
    reply = await prague.say("ann: /check what:Climb")
    [card] = reply.result.followups
    assert reply.pings == ["bob"] and card.attachments and not card.ephemeral


async def test_a_journey_whose_map_is_refused_keeps_its_card(prague):
    await prague.say(PLAN)
    prague.env.inject_error("*", "/webhooks/*", status=413, code=40005)
    reply = await prague.say("gm: [Depart]")
    [card] = [seen for seen in reply.answers if "didn't reach Discord" in seen.text]
    assert "Bavaria" in card.text and not (card.private or card.files)


async def test_an_export_that_is_refused_offers_no_erasure(prague):
    prague.env.inject_error("*", "/webhooks/*", status=413, code=40005)
    reply = await prague.say("ann: /char delete")
    assert reply.private and "didn't reach Discord" in reply and not reply.buttons
