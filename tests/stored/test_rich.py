"""Fourteen campaigns that format 1 left in mid-play open whole, play on and undo.

In 1.rich.json, a fact is some `lines`, what the last one's card `shows` and, if they changed
anything, `then` the lines that put it back. `facts_once_undone` holds those that differ once the
campaign's last entry is taken back.
"""

import asyncio
import dataclasses
import json
import re
import shutil
import sqlite3
from contextlib import closing
from unittest import mock

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, NullPool
from sqlalchemy.ext.asyncio import create_async_engine

from bot.features.undo.dependents import is_undo
from bot.games.start_up import upgrade_campaigns
from bot.pipeline import referee
from bot.store import Repeated, Store, migrations
from bot.store.schema import TABLES
from tests.bot.store.samples import act
from tests.stored.old_server import DATABASE, INDEX, reopened
from tests.support.campaigns import EXPORTS

CAMPAIGNS = INDEX["campaigns"]
# The index is never edited. Where a card or a command now words a fact otherwise, say how here.
REWORDED = {
    "Greta over 99%, Jakob 24%": "Greta 84%, Jakob 16%",  # with Luck, by their standing order
    r"^(You|Greta): (.*[.?]) [^.?]* or [^.?]*\?$": r"\2",  # the panel no longer lists the answers
    r"^The GM has to agree the price\.$": "Jakob",
    r"Greta: (CON 3 → 1) is waiting \((Grendel 1)\)": r"Greta faces \1, from \2",
    r"\((\d)/([+-]\d)/(\d+ yd)": r"(damage \1, \2 to hit, range \3",
    r"\((\d)/([+-]\d)": r"(damage \1, \2 to hit",
    r"\(soft\)": "(stops 1 blow in 6)",
    "^armor: save$": "Armor: ",  # the panel names only the house rules that were changed
    "^disease: endure$": "Disease tests: Tests use CON + Endure",
    "^moon_news: omen$": "News of the moon: ",
    "^moon: real$": "Which new moons bring mutations: ",
    "^encounter_chance: 6$": "Encounters on entering a region: 6 in 6",
    "^ties: succeed$": "Ties with the DC or AC: It succeeds",
    "^surprise: always$": "When surprise is rolled: ",
    "Grendel 1, Grendel 2 and Brigand 1": "Grendel 1, 2, Brigand 1",
    "^Round 2: Odo$": "Round 2: ",  # he is dying, so nobody is up
    "^Round 1: The party$": "Round 1: ",  # “Greta to answer”, while her wound waits
    ": choices half made": " is half-way through advancing",
    r"\[Answer > You: The GM has to agree the price. GM: agree\]": "[Go to > Greta: The GM]",
    r"\[Answer > You: The GM has to agree the price. GM: pay\]": "[Go to > Greta: The GM]",
    r"#market: \[GM: agree\]": "#market: [GM: pay 7]",  # the two read alike, and the last is found
    r"#market: \[GM: pay\]": "#market: [GM: agree]",
    r"\[Answer > You\]": "[Go to > Hans]",
    r"\[Answer > You: (To buy)": r"[Go to > Renard: \1",
    r"\[Answer > You: (To sell|Longbow|Ruby)": r"[Go to > Greta: \1",
    r"\[Answer > (You: )?": "[Go to > ",
}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """Upgraded once, to keep the tests quick."""
    file = shutil.copy(DATABASE, tmp_path_factory.mktemp("rich"))

    async def start():
        store = await Store.open(f"sqlite:///{file}")
        await upgrade_campaigns(store)
        await store.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(start())
    return file


@pytest.fixture
async def stage(upgraded):
    async with reopened(upgraded) as stage:
        yield stage


def reworded(text):
    for old, new in REWORDED.items():
        text = re.sub(old, new, text)
    return text


async def accepted(stage, line, on=None):
    """Every refusal is drawn by `notice`."""
    with mock.patch.object(referee, "notice", wraps=referee.notice) as notice:
        reply = await stage.say(reworded(line), on=on)
    assert not notice.called, reply
    return reply


async def check(stage, facts):
    for name, fact in facts.items():
        for line in fact["lines"]:
            reply = await accepted(stage, line)
        if name == "panel":
            reply = await accepted(stage, "gm: [In full]", on=reply)
        assert [text for text in fact["shows"] if reworded(text) not in reply] == [], name
        for line in fact.get("then", ()):
            await accepted(stage, line)


def times_posted(stage, wanted):
    messages = stage.env.backend.messages[INDEX["channels"][wanted["channel"]]].values()
    return sum(reworded(wanted["shows"]) in json.dumps(message.embeds) for message in messages)


def rows(file, query):
    with closing(sqlite3.connect(f"file:{file}?immutable=1", uri=True)) as database:
        return set(database.execute(query))


@pytest.mark.parametrize(
    "query",
    [
        "SELECT id, guild, seq, due FROM campaign",
        "SELECT campaign, key FROM document WHERE key LIKE 'persona:%' OR key LIKE 'offer:%'",
        "SELECT campaign, seq, user, at, seed, interaction, undone, message FROM {log}",
        # Undo never reached back past a barrier, so the images behind one are dropped.
        "SELECT campaign, seq FROM image WHERE campaign NOT IN ({barred})",
        "SELECT campaign, seq, channel, failure FROM outbox",
    ],
)
def test_no_row_is_lost(upgraded, query):
    barred = ", ".join(
        str(id) for (id,) in rows(DATABASE, "SELECT campaign FROM journal WHERE barrier")
    )
    now, then = (query.format(log=log, barred=barred) for log in ("log", "journal"))
    assert rows(upgraded, now) == rows(DATABASE, then)


def test_the_index_of_players_is_filled_from_the_characters_and_gms(upgraded):
    owners = (
        "SELECT DISTINCT json_extract(CAST(body AS TEXT), '$.owner') AS owner, campaign "
        "FROM document WHERE key LIKE 'persona:c~%' AND owner "
        "UNION SELECT gm.value, campaign FROM document, json_each(CAST(body AS TEXT), '$.gms') gm "
        "WHERE document.key = 'campaign:'"
    )
    indexed = sorted(rows(upgraded, "SELECT user, campaign FROM player"))
    assert indexed and indexed == sorted(rows(DATABASE, owners))


async def test_postgres_is_migrated_and_upgraded_alike(postgres_url, upgraded):
    def fill(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(migrations.FOLDER))
        command.upgrade(config, "0001")
        (old := MetaData()).reflect(connection)
        for table in old.tables.values():
            if table.name != "alembic_version":
                found = rows(DATABASE, f"SELECT * FROM {table.name}")
                connection.execute(table.insert().values(list(found)))

    engine = create_async_engine(postgres_url.replace("://", "+asyncpg://"), poolclass=NullPool)
    async with engine.begin() as connection:
        await connection.run_sync(fill)
    store = await Store.open(postgres_url)
    await upgrade_campaigns(store)
    for name, table in TABLES.items():
        found = await store._database.read(table.select())
        columns = ", ".join(f'"{column.name}"' for column in table.c)
        assert set(map(tuple, found)) == rows(upgraded, f"SELECT {columns} FROM {name}")
    # The renamed index still tells a repeat from a fault.
    id = CAMPAIGNS["wound"]["id"]
    with pytest.raises(Repeated):
        await act(store, campaign=id, interaction=(await store.entry(id, 1)).interaction)
    await store.close()


@pytest.mark.parametrize("channel", CAMPAIGNS)
async def test_a_campaign_plays_on_and_undoes(stage, channel):
    campaign, store = CAMPAIGNS[channel], stage.bot.services.store
    id, last, facts = campaign["id"], campaign["last_entry"], campaign["facts"]
    assert (await store.snapshot(id)).seq == last
    await check(stage, facts)
    chronicle = await accepted(stage, f"gm in #{channel}: /campaign chronicle secrets:true")
    (story,) = chronicle.files.values()
    if channel == INDEX["erased"]["channel"]:
        assert not [text for text in INDEX["erased"]["gone"] if text in story.decode()]

    for line in campaign["next"]:
        await accepted(stage, line)
    since = await store.entries(id, after=last, images=True)
    changes = [entry for entry in since if entry.before and not (entry.undone or is_undo(entry))]
    assert changes
    for entry in changes:  # newest first
        assert "Undone" in await accepted(stage, f"gm in #{channel}: /gm undo number:{entry.seq}")
    assert not (await store.entry(id, last)).undone
    await check(stage, facts)

    await accepted(stage, f"gm in #{channel}: /gm undo number:{last}")
    assert (await store.entry(id, last)).undone
    await check(stage, facts | campaign["facts_once_undone"])


@pytest.mark.parametrize(
    ("channel", "label", "shown"),
    [
        ("road", "Start the fight", "Demon Pig"),
        ("wound", "Take it: Greta", "CON 3 → 1"),
        ("ask", "GM: roll the rest", "Jakob, Endure: success"),
        ("market", "GM: pay 7 Gr", "Glöckchen"),
        ("ask", "Finish Ilse", "Serves Catholicism"),
        ("micro-road", "Finish Ilse", "Barbarian"),
        ("osr-road", "Finish Ilse", "Spanish style"),
    ],
)
async def test_a_button_still_in_the_channel_works(stage, channel, label, shown):
    who = "cat" if "Ilse" in label else "gm"
    card = await stage.say(f"{who} in #{channel}: /help")
    button = {"type": 2, "label": "Old", "custom_id": CAMPAIGNS[channel]["old_buttons"][label]}
    old = dataclasses.replace(card.answers[0], controls=[button])
    on = dataclasses.replace(card, answers=[old], edits=[], posted=[])
    assert shown in await accepted(stage, f"{who}: [Old]", on)


async def test_a_wound_that_was_waiting_is_asked_about_played_on_and_undone(stage):
    await accepted(stage, "gm in #wound: /gm panel")
    await accepted(stage, "gm: [The fight]")
    asked = await accepted(stage, "gm: [Post the card again]")
    assert "Greta faces CON 3 → 1" in asked
    stage.load_dice(1)
    assert "wound avoided" in await accepted(stage, "gm: [Spend Luck: Greta]")
    assert "Undone" in await accepted(stage, "gm in #wound: /gm undo")
    assert "Greta: CON 3 → 1" in await accepted(stage, "gm: [Take it: Greta]")


async def test_the_bot_upgrades_as_it_starts_and_sends_what_was_waiting():
    async with reopened(DATABASE) as stage:
        store = stage.bot.services.store
        await stage.wait(120)
        assert [times_posted(stage, post) for post in INDEX["unsent"]] == [1, 1]
        # One that Discord refused, rather than missed, waits for the GM's next command.
        await accepted(stage, "gm in #moon: /gm panel")
        await stage.wait(120)
        waiting = (*INDEX["unsent"], INDEX["stuck"], INDEX["alarm"])
        assert [times_posted(stage, post) for post in waiting] == [1, 1, 1, 0]
        assert not [post for one in CAMPAIGNS.values() for post in await store.unsent(one["id"])]
        await stage.wait(30 * 86400)
        assert times_posted(stage, INDEX["alarm"]) == 1


async def test_macros_and_rights_are_kept(stage):
    for who, macros in INDEX["macros"].items():
        for name, dice in macros.items():
            assert dice in await accepted(stage, f"{who}: /roll dice:{name}")
    with pytest.raises(AssertionError, match="Only this campaign's GM"):
        await accepted(stage, "ann in #wound: /gm panel")


@pytest.mark.parametrize("channel", ["market", "wound", "micro-fight", "osr-fight"])
async def test_an_export_holds_the_same_facts(stage, channel):
    file = EXPORTS / f"1.{channel}.campaign.json"
    await accepted(stage, f"gm in #copy: /campaign import file:{file} name:Copy")
    facts = json.dumps(CAMPAIGNS[channel]["facts"]).replace(f"#{channel}:", "#copy:")
    await check(stage, json.loads(facts))
