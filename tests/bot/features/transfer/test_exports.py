import json
import random
from datetime import UTC, datetime

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features import files
from bot.features.transfer import campaign_file
from bot.games.books import book_of
from bot.games.registry import GAMES
from bot.pipeline import quota
from rules.core.model import FORMAT
from rules.core.refusal import Refusal
from rules.osr.model.stat_blocks import Hireling
from tests.support import campaigns
from tests.support.random_play import Monkey

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def opened(data):
    """The documents in a file, as the server that wrote the fixtures would store them."""
    found = campaign_file.open_campaign(data, NOW, kept()["server"]).documents
    return {key: json.loads(body) for key, body in found.items()}


def kept(game="black-death", kind="campaign"):
    return json.loads((campaigns.EXPORTS / f"1.{game}.{kind}.json").read_bytes())


@pytest.mark.parametrize("game", campaigns.GAMES)
async def test_a_round_trip_is_exact(stage, game):
    await campaigns.play(stage, game)
    first = await campaigns.export(stage)
    assert b'"pin:' not in first and b'"gms"' not in first
    await stage.play("gm: /campaign delete\ngm: [Erase it for good]")
    assert "Prague is imported" in await stage.say("gm: /campaign import", file=first)
    log = await stage.say("gm: /gm log")
    assert "Prague is imported" in log and "is imported:" not in log
    before, after = json.loads(first), json.loads(await campaigns.export(stage))
    assert after["log"].pop()["action"] == 'ImportCampaign[""]'
    for entry in before["log"]:
        known = entry["action"].partition("[")[0] in GAMES[game].actions
        entry["action"] = entry["action"] if known else "Imported[]"
    assert after == before
    await stage.say("dan: /char new name:Latest quick:true")
    await stage.say("gm: /gm panel")
    panel = (await stage.say("gm: [In full]")).menus["See a sheet"]
    assert panel == ["Greta", "Jakob", "Latest"]


@pytest.mark.parametrize("game", campaigns.GAMES)
async def test_whatever_is_played_can_be_imported_again(stage, game):
    monkey = Monkey(stage, game, random.Random(1))
    for step in range(40):
        await monkey.sit_down()
        await monkey.command()
        await monkey.press()
        if step % 5 == 4:
            await monkey.sit_down()
            file = await campaigns.export(stage)
            save = json.loads(file)
            found = campaign_file.open_campaign(file, NOW, save["server"])
            assert {k: json.loads(v) for k, v in found.documents.items()} == save["documents"]
            log = [entry for page in found.log for entry in json.loads(page)]
            assert [e["events"] for e in log] == [e["events"] for e in save["log"]]


async def test_in_another_server_the_gm_assigns_the_owners(stage):
    save = kept() | {"server": 1}
    reply = await stage.say("gm: /campaign import", file=json.dumps(save).encode())
    assert "Without a player: Greta and Jakob" in reply
    assert "no character" in await stage.say("ann: /char note")
    await stage.say("gm: /campaign assign who:Greta player:dan")
    assert "Owes the miller" in await stage.say("dan: /char note")
    now = await campaigns.documents(stage)
    for key, document in opened(json.dumps(save).encode()).items():
        if not key.startswith(("seat:", "draft:")):
            assert now[key] | {"owner": 0} == document | {"owner": 0}


async def test_replacing_asks_first_and_survives_a_restart(stage):
    await campaigns.begin(stage, "osr")
    before, incoming = await campaigns.export(stage), json.dumps(kept()).encode()
    assert "Only this campaign's GM" in await stage.say("ann: /campaign import", file=incoming)
    assert "Manage Server" in await stage.say("ann in #free: /campaign import", file=incoming)
    asked = await stage.say("gm: /campaign import", file=incoming)
    assert asked.private and asked.files["prague-campaign.json"] == before
    assert await campaigns.export(stage) == before
    await stage.restart()
    assert "Black Death, 2 characters" in await stage.say("gm: [Replace it]")
    await stage.wait(10)
    assert "from before" in await stage.say("gm: [Replace it]")
    assert "nothing left to undo" in await stage.say("gm: /gm undo")


async def test_a_full_campaign_stops_growing_and_still_travels(stage, monkeypatch):
    await campaigns.play(stage)
    size = len(json.dumps(await campaigns.documents(stage), separators=(",", ":")))
    monkeypatch.setattr(quota, "MOST_BYTES", size + 1000)
    notes = [await stage.say("ann: /char note", text=str(n) * 400) for n in range(5)]
    assert "Make room" not in notes[0] and "Make room" in notes[-1]
    file = await campaigns.export(stage)
    assert b"4444" not in file
    assert "B is imported" in await stage.say("gm in #b: /campaign import name:B", file=file)
    await stage.say("ann: /char note erase:2")
    assert "Make room" not in await stage.say("ann: /char note text:Short")


def test_a_campaign_at_its_limits_fits_one_upload():
    longest_key = len('"persona:c~999999999.999999":,')
    assert quota.MOST_BYTES + quota.MOST_DOCUMENTS * longest_key + 1000 < campaign_file.UPLOAD


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_files_read_the_same(encoding):
    text = json.dumps(kept(), indent=1, ensure_ascii=False)
    windows = text.replace("\n", "\r\n").encode(encoding)
    assert opened(windows) == opened(text.encode())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"\x89PNG\r\n\x1a\n\xff", "is a picture"),
        (lambda: '{\n"name": "Jörg"}'.encode("cp1252"), "Line 2.*UTF-8"),
        (lambda: b"\n" * 9000 + "Jörg".encode("cp1252"), "Line 9,001.*UTF-8"),
        (lambda: b'{"name": "x"}', "isn't a Totentanz export"),
        (lambda: b'{\n"a": 1\n"b": 2}', "near line 3"),
        (lambda: b'{\r"a": 1,\r"b": NaN}', "near line 3, at “NaN}”"),
        (lambda: b'{"a": [1,\n]}', "line 2.*Take out the comma"),
        (lambda: b"```json\n%s\n```" % json.dumps(kept()).encode(), "before its first {"),
        (lambda: json.dumps(kept() | {"format": "n/a"}).encode(), "field format.*whole number"),
        (lambda: json.dumps(kept() | {"totentanz": ""}).encode(), "Choose campaign or character"),
        (lambda: json.dumps(kept() | {"totentanz": "Character"}).encode(), "/char import"),
        (lambda: json.dumps(kept()).encode()[:900], "cut short"),
        (lambda: json.dumps(kept() | {"format": FORMAT + 1, "new": 1}).encode(), "newer"),
        (lambda: json.dumps(kept() | {"name": 1}).encode(), "field name.*text in quotes"),
        (lambda: json.dumps(kept() | {"game": "chess"}).encode(), "chess"),
        (lambda: json.dumps(kept(kind="character")).encode(), "/char import"),
        (lambda: b'{"a":' * 100_000, "nested"),
        (lambda: b'{"a":[' + b"0," * 3_000_000, "values"),
    ],
)
def test_a_wrong_file_is_refused_by_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        opened(make())


@pytest.mark.parametrize(
    ("key", "edit", "cause"),
    [
        ("persona:c~2", {"calling": "astronaut"}, "field class_id.*astronaut"),
        ("persona:c~2", {"items": [{"id": "laser"}]}, "laser"),
        ("persona:c~2", {"skills": {"hacking": 1}}, "hacking"),
        ("persona:c~2", {"luck": 10**9}, "field luck.*out of range"),
        ("persona:c~2", {"lukc": 1}, "no such field"),
        ("persona:c~2", {"name": "jakob"}, "two characters"),
        ("persona:c~2", {"block": "wolf"}, "field stat_block"),
        ("persona:c~2", {"id": "c~9"}, "field id"),
        ("fight:", {"combatants": [["c~77", "Ghost", "party"]]}, "no c~77"),
        ("fight:", {"combatants": [["c~2", " ", "party"]]}, "In fight, field name.*empty"),
        ("calendar:", {"day": "9999-12-31"}, "field day"),
        ("calendar:", {"day": "1/3/1620"}, "field day.*year first as in 1620-03-01"),
        ("house_rules:", {"chosen": {"disease": "never"}}, "never"),
        ("persona:c~2", {"standing": "alive"}, "“alive” isn't a choice.*active, dead, pending or"),
        ("persona:c~2", {"luck": "1.000"}, "field luck: it needs a whole number, not “1.000”"),
        ("persona:c~2", {"conditions": [{}]}, "field conditions.1.name: it is missing"),
        ("campaign:", {"gms": [1]}, "no such document"),
        ("offer:1", {"id": "1", "topic": "", "text": "", "choices": [["A", "No[]"]]}, "no action"),
    ],
)
def test_a_hand_edit_that_would_break_play_is_refused(key, edit, cause):
    save = kept()
    save["documents"].setdefault(key, {}).update(edit)
    with pytest.raises(Refusal, match=cause):
        opened(json.dumps(save).encode())


def test_a_character_whom_the_gm_could_not_edit_is_refused():
    save = kept("osr")
    del save["documents"]["persona:c~2"]["scores"]["wis"]
    with pytest.raises(Refusal, match=r"Greta.*wis"):
        opened(json.dumps(save).encode())


@given(
    st.sampled_from(list(campaigns.GAMES)),
    st.integers(0, 10**6),
    st.sampled_from([None, "", "zz", -1, 0, 10**12, 10**30, 1.5, [], {}, True]),
)
def test_any_edit_is_refused_or_opens_as_a_file_that_opens_again(game, seed, wild):
    save = kept(game)
    holder, key = random.Random(seed).choice(list(campaigns.places(save)))
    holder[key] = wild
    try:
        documents = opened(json.dumps(save).encode())
    except Refusal as refusal:
        assert len(str(refusal)) < 600 and "`" not in str(refusal)
        return
    again = save | {"format": FORMAT, "documents": documents}
    assert opened(json.dumps(again).encode()) == documents


async def test_a_players_import_waits_and_never_overwrites(stage):
    await campaigns.play(stage)
    file = await campaigns.export(stage, "ann: /char export")
    assert "isn't yours" in await stage.say("bob: /char export who:Greta")
    assert "never overwrites" in await stage.say("ann: /char import", file=file)
    assert "Only the GM" in await stage.say("ann: /char import name:A player:bob", file=file)
    await stage.say("gm: /gm time set date:1630-01-01")
    await stage.say("dan: /char import name:Gretel", file=file)
    assert "approval" in await stage.say("dan: /check what:Endure as:Gretel")
    await stage.say("gm: [Approve]")
    assert "Blessed (3 days)" in await stage.say("dan: /char sheet")
    await stage.say("gm in #osr: /setup campaign name:Other game:osr")
    assert "is for Black Death" in await stage.say("ann in #osr: /char import", file=file)


@pytest.mark.parametrize("game", campaigns.GAMES)
async def test_a_character_comes_back_as_they_left(stage, game):
    await campaigns.play(stage, game)
    file = await campaigns.export(stage, "gm: /char export who:Greta")
    await stage.play("ann: /char delete\nann: [Erase for good]")
    await stage.say("gm: /char import player:ann", file=file)
    (after,) = (await campaigns.documents(stage, "ann: /char export")).values()
    (before,) = json.loads(file)["documents"].values()
    assert after | {"id": ""} == before | {"id": ""}


async def test_henchmen_travel_only_with_the_gms_import(stage):
    await campaigns.begin(stage, "osr")
    save = await campaigns.documents(stage, "ann: /char export")
    file = json.loads(await campaigns.export(stage, "ann: /char export"))
    hireling = next(iter(book_of(GAMES["osr"])[Hireling])).id
    follower = {
        "id": "h~9",
        "name": "Hob",
        "master": "c~2",
        "stat_block": hireling,
        "hit_dice": [4],
    }
    data = json.dumps(file | {"documents": save | {"persona:h~9": follower}}).encode()
    await stage.say("dan: /char import name:Second", file=data)
    assert "Hob" not in await stage.suggest("gm: /char sheet who:")
    assert "With Hob" in await stage.say("gm: /char import name:Third player:dan", file=data)
    assert "Hob" in await stage.suggest("dan: /check what:Strength as:")


async def test_an_oversized_character_is_refused_unread(prague, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    crafted = b'{"a":[' + b"[]," * 9_400_000
    assert "limit is 4 MB" in await prague.say("ann: /char import", file=crafted)


async def test_files_go_through_real_workers(prague, processes, monkeypatch):
    monkeypatch.setattr(files, "SMALL_LOG", 0)
    assert "Added: Grendel" in await prague.say(
        "gm: /campaign homebrew", file=campaigns.homebrew("black-death")
    )
    sheet = await campaigns.export(prague, "ann: /char export")
    assert "waits for the GM" in await prague.say("cat: /char import name:Copy", file=sheet)
    assert "cut short" in await prague.say("cat: /char import", file=sheet[:200])
    await campaigns.replace(prague, await campaigns.export(prague))
    assert b"Greta" in await campaigns.export(prague, "gm: /campaign chronicle")


async def test_a_table_plays_on_while_a_file_downloads(prague, monkeypatch):
    sheet = await campaigns.export(prague, "ann: /char export")
    store = prague.bot.services.store
    id = await store.campaign_at(prague.server.channel("table").id)

    async def read(_):
        assert not store.lock(id).locked()
        return sheet

    monkeypatch.setattr(discord.Attachment, "read", read)
    assert "waits for the GM" in await prague.say("cat: /char import name:Copy", file=sheet)
