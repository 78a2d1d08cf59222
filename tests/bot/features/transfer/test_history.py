"""The log in an export, and what an import does to the cards of the history that it replaces."""

import json
import random
from datetime import UTC, datetime
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.compose import Origin, compose
from bot.cards.press import Stamp
from bot.features.transfer import campaign_file, log_file
from bot.games.tables import read_events
from rules.core.engine import User
from rules.core.refusal import Refusal
from tests.support import campaigns

NOW = datetime(2026, 1, 1, tzinfo=UTC)


async def edited(stage, **fields):
    return json.dumps(json.loads(await campaigns.export(stage)) | fields).encode()


def zip_of(members, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


async def test_the_log_travels_without_seeds_images_or_controls(prague):
    await prague.play("ann: /check what:Climb\nann: /travel to:Bavaria\ngm: /gm ask what:Courage")
    file = await campaigns.export(prague)
    log = json.loads(file)["log"]
    assert [entry["seq"] for entry in log] == [1, 2, 3, 4, 5, 6]
    assert not {"seed", "before", "mark"} & {field for entry in log for field in entry}
    assert not {"Button", "Menu", "Picture"} & {e["type"] for one in log for e in one["events"]}
    await prague.say("gm in #b: /campaign import name:B", file=file)
    assert "Greta, Climb" in await prague.say("gm in #b: /gm log who:Greta")
    await prague.say("bob in #b: /char sheet")
    assert "Greta, Climb" in await prague.say("bob in #b: [Catch me up]")
    assert "nothing left to undo" in await prague.say("gm in #b: /gm undo")
    await prague.play("ann in #b: /char delete\nann in #b: [Erase for good]")
    assert "Greta" not in json.dumps(await campaigns.log(prague, "gm in #b: /campaign export"))


async def test_an_old_agree_cannot_act_on_the_imported_campaigns_question(stage):
    """Both campaigns ask their GM about a price in their fourth action."""
    asked = {}
    for channel, trade in (("north", "sell item:Torch"), ("table", "buy item:Torch")):
        await stage.play(f"""
            gm in #{channel}: /setup campaign name:{channel} game:osr
            ann in #{channel}: /char new name:Greta quick:true
            gm in #{channel}: /gm loot what:Torch who:Greta
        """)
        line = f"ann in #{channel}: /item {trade} price:1 gp"
        asked[channel] = await stage.say(line)
    await campaigns.replace(stage, await campaigns.export(stage, "gm in #north: /campaign export"))
    before = await campaigns.documents(stage)
    assert "offer:4" in before
    for _ in range(2):
        assert "from before" in await stage.say("gm: [GM: agree]", on=asked["table"])
        assert await campaigns.documents(stage) == before
        await stage.restart()
    assert "sells" in await stage.say("gm: [GM: agree]")


async def test_replacing_replaces_the_log(prague):
    await prague.play("""
        ann: /check what:Endure
        gm in #north: /setup campaign name:North
        cat in #north: /char new name:Ottilie quick:true
        cat in #north: /check what:Climb
    """)
    await campaigns.replace(
        prague, await campaigns.export(prague, "gm in #north: /campaign export")
    )
    assert [entry["seq"] for entry in await campaigns.log(prague)] == [1, 2, 3, 5]
    assert "Greta" not in await prague.say("gm: /gm log")
    assert "Ottilie, Climb" in await prague.say("gm: /gm log who:Ottilie")
    await prague.restart()
    assert b"Greta" not in prague.database.read_bytes()


@pytest.mark.parametrize("channel", ["table", "free"])
async def test_open_cards_are_posted_again(prague, channel):
    await prague.play("""
        gm: /gm ask what:Climb who:Greta
        ann: [Roll]
        gm: /gm ask what:Courage
        ann: /char new name:Ilse quick:true
        gm: /gm fight start foe:Wolf ambush:party
    """)
    file = await campaigns.export(prague)
    if channel == "table":
        imported = await campaigns.replace(prague, file)
    else:
        imported = await prague.say("gm in #free: /campaign import name:B", file=file)
    assert "Courage" in imported.public and "Wolf" in imported.public
    assert "Climb" not in imported.public  # everyone has rolled on that card
    assert "Ilse joins" in await prague.say("gm: [Approve]", on=imported)
    assert "Odo" in (await prague.say("bob: [Roll]", on=imported)).public


async def test_in_another_server_secrets_are_the_gms_and_nobody_is_named(prague):
    await prague.play("ann: /char note text:The miller lies\nann: /check what:Climb secret:secret")
    ann = str(prague.server.member("ann").id)
    await prague.say("gm in #b: /campaign import name:B", file=await edited(prague, server=1))
    again = await campaigns.export(prague, "gm in #b: /campaign export")
    assert b"The miller lies" in json.dumps(json.loads(again)["log"]).encode()
    assert ann.encode() not in again
    told = await campaigns.export(prague, "gm in #b: /campaign chronicle")
    assert b"Greta joins" in told and b"miller" not in told and b"Climb" not in told


async def test_a_forged_log_brings_no_controls_forms_or_pings(prague):
    events = [
        {"type": "Headline", "text": "@everyone look"},
        {"type": "Button", "label": "Free gold", "action": "Answer[]"},
        {"type": "Menu", "label": "Pick", "action": "X[]", "field": "f", "choices": []},
        {"type": "Form", "title": "Password", "action": "X[]", "blanks": []},
        {"type": "People", "text": "", "users": [prague.server.member("ann").id], "ping": True},
        {"type": "People", "text": "Crowd", "users": list(range(5000))},
    ]
    entry = {"seq": 9, "at": "2026-01-01T00:00:00Z", "action": "Undone[[1]]", "events": events}
    await campaigns.replace(prague, await edited(prague, log=[entry]))
    await prague.say("gm: /gm log")
    shown = await prague.say("gm: [Open an entry > 9]")
    assert "@everyone look" in shown and shown.buttons == ["Back"] and not shown.pings
    stored = (await campaigns.log(prague))[0]
    assert [event["type"] for event in stored["events"]] == ["Headline", "Note"]


ENTRY = {
    "seq": 2,
    "at": "2026-01-01T00:00:00Z",
    "user": 5,
    "action": "Erased[]",
    "characters": ["c~2"],
    "events": [
        {"type": "Note", "text": "abc", "struck": [[0, 1]], "card": 1, "to": 5},
        {"type": "Rolled", "what": "a", "dice": "1D", "faces": [1], "total": 1, "outcome": "hit"}
        | {"needed": "3", "chance": 0.5, "terms": [["a", 1]], "day": "1620-03-01"},
    ],
}


def file_with(log):
    save = json.loads((campaigns.EXPORTS / "1.osr.campaign.json").read_bytes())
    return json.dumps(save | {"log": log}).encode()


@given(
    st.integers(0, 10**6),
    st.sampled_from([None, "", "x" * 9000, -1, 0, 10**30, 1e300, [], {}, True, "0001-01-01"]),
)
def test_any_edit_to_the_log_is_refused_or_can_be_shown(seed, wild):
    entry = json.loads(json.dumps(ENTRY))
    holder, key = random.Random(seed).choice(list(campaigns.places(entry)))
    holder[key] = wild
    try:
        (logged,) = log_file.vetted(campaign_file.GAMES["osr"], [entry], abroad=False)
    except Refusal as refusal:
        assert "entry 1 of the log" in str(refusal) and "`" not in str(refusal)
        return
    card = compose(read_events(logged.events), Origin(Stamp(), 2), User(1, is_gm=True))
    assert len("".join(card.page.lines)) <= 4096 and logged.user < 2**63


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: file_with([ENTRY, ENTRY]), "entry 2 of the log, field seq"),
        (lambda: file_with([ENTRY | {"characters": ["\0"]}]), "field characters"),
        (lambda: zip_of({"a.json": b" " * (2**25 + 1)}), "unpacks to over 32 MB"),
        (lambda: zip_of({"a.json": b"{}"}, ZIP_BZIP2), "unusual way"),
        (lambda: zip_of({"a.json": b"{}", "b.json": b"{}"}), "one export"),
        (lambda: zip_of({f"{n}": b"" for n in range(10_000)} | {"a.json": b"{}"}), "one export"),
        (lambda: zip_of({"a.json": zip_of({"b.json": b"{}"})}), "an archive"),
        (lambda: zip_of({"a.json": file_with([])})[:-40], "damaged"),
    ],
)
def test_a_bad_log_or_zip_is_refused_by_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        campaign_file.open_campaign(make(), NOW, 1)


def test_a_zip_that_lies_about_its_size_is_not_unpacked():
    bomb = zip_of({"a.json": b" " * 2**26})
    lying = bomb.replace((2**26).to_bytes(4, "little"), (100).to_bytes(4, "little"))
    with pytest.raises(Refusal, match="damaged"):
        campaign_file.open_campaign(lying, NOW, 1)


def test_an_export_zipped_on_a_mac_opens():
    file = zip_of({"Prague.json": file_with([]), "__MACOSX/._Prague.json": b"\0"})
    assert campaign_file.open_campaign(file, NOW, 1).characters == 2


async def test_a_long_log_makes_a_zip_and_a_longer_one_keeps_its_newest(prague, monkeypatch):
    for _ in range(30):
        await prague.say("ann: /roll dice:40d100")
    whole = await campaigns.export(prague)
    monkeypatch.setattr(campaign_file, "UPLOAD", len(whole) // 2)
    zipped = await prague.say("gm: /campaign export")
    assert "too long" not in zipped
    assert len(zipped.files["prague-campaign.zip"]) <= campaign_file.UPLOAD
    await campaigns.replace(prague, zipped.files["prague-campaign.zip"])

    monkeypatch.setattr(campaign_file, "UPLOAD", len(zipped.files["prague-campaign.zip"]) // 2)
    cut = await prague.say("gm: /campaign export")
    (data,) = cut.files.values()
    seqs = [e["seq"] for e in json.loads(ZipFile(BytesIO(data)).read("campaign.json"))["log"]]
    assert len(data) <= campaign_file.UPLOAD and f"its newest {len(seqs)} entries" in cut
    assert 0 < len(seqs) < 34 and seqs == list(range(35 - len(seqs), 35))


async def test_an_export_holds_no_more_rows_than_an_import_takes(prague, monkeypatch):
    monkeypatch.setattr(log_file, "MOST_ROWS", 4)
    cut = await prague.say("gm: /campaign export")
    assert "its newest 2 entries" in cut
    await campaigns.replace(prague, cut.files["prague-campaign.json"])
