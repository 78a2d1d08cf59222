import asyncio
import re

import msgspec
import pytest

from bot.features.erasure import erase
from bot.features.erasure.redact import Redactor
from bot.games.books import book_of
from bot.games.registry import GAMES
from rules.core.gm.edit import Edit
from rules.core.gm.group_check import Ask
from rules.core.model.saga import Peril, Saga
from tests.support import campaigns
from tests.support.black_death import BlackDeathSession
from tests.support.invariants import documents, impossibilities


def on_disk(stage):
    files = stage.database.parent.glob(f"{stage.database.name}*")
    return b"".join(file.read_bytes() for file in files).lower()


@pytest.mark.parametrize("game", campaigns.GAMES)
async def test_an_erased_character_leaves_no_name_and_the_others_keep_their_log(stage, game):
    await campaigns.play(stage, game)
    await stage.play("""
        gm: /gm edit who:Greta field:name value:Walpurga
        gm: /gm battle unit side:Us troops:Walpurga
        gm: /gm battle unit side:Them troops:Grendel
        gm: /gm fight next
        gm: /gm fight next
    """)
    assert "isn't yours" in await stage.say("bob: /char delete who:Walpurga")
    asked = await stage.say("ann: /char delete")
    assert asked.private and b"Owes the miller" in asked.files["walpurga.json"]
    assert b"walpurga" in on_disk(stage)
    erased = await stage.say("ann: [Erase for good]")
    assert erased.answers[0].id != asked.answers[0].id  # the export stays
    for trace in (b"greta", b"walpurga", b"owes the miller"):
        assert not re.findall(rb"(?s).{80}%s.{40}" % trace, on_disk(stage))
    assert "Fight: Grendel" in await stage.say("gm: /gm log who:Jakob")
    assert "Walpurga" not in await stage.say("gm: /gm panel")
    assert "Round" in await stage.say("gm: [End turn]")
    await stage.play("gm: /gm battle clash\ngm: /gm battle end\ngm: /gm fight end")
    file = await campaigns.export(stage)
    assert "imported" in await stage.say("gm in #b: /campaign import name:B", file=file)


async def test_a_longer_name_is_spared(stage):
    await campaigns.begin(stage)
    await stage.play("""
        cat: /char new name:Greta Weiss quick:true
        cat: /check what:Endure
        ann: /char delete
        ann: [Erase for good]
    """)
    assert "Greta Weiss, Endure" in await stage.say("gm: /gm log")


async def test_a_name_chosen_to_deface_the_log_does_not(stage):
    await campaigns.begin(stage)
    await stage.play(
        "cat: /char new name:begins quick:true\ncat: /char delete\ncat: [Erase for good]"
    )
    assert "Prague begins" in await stage.say("gm: /gm log")


async def test_foes_of_the_same_name_fight_on(stage):
    await campaigns.begin(stage)
    await stage.play("""
        cat: /char new name:Wolf quick:true
        gm: /gm fight start foe:Wolf count:2
        cat: /char delete
        cat: [Erase for good]
    """)
    assert "Wolf: 2 of 2 up" in await stage.say("gm: [Order]")
    assert "Wolf 2" in (await stage.say("ann: /attack target:Wolf 2")).public


async def test_a_person_erases_their_own_macros_characters_and_drafts(stage):
    await campaigns.begin(stage)
    await stage.play("""
        ann: /char new name:Ottilie quick:true
        ann: /char new name:Regretted quick:true
        gm: /gm undo
        ann: /char new name:Halfmade
        ann: /macro save name:Zweihander dice:2d6
        ann: /help
        ann: [Your data]
    """)
    asked = await stage.say("ann: [Erase my characters here]")
    assert set(asked.files) == {"greta.json", "ottilie.json"}
    await stage.play("ann: [Erase for good]\nann: [Erase my macros]\nann: [Delete them]")
    stored = on_disk(stage)
    for trace in (b"greta", b"ottilie", b"regretted", b"halfmade", b"zweihander"):
        assert trace not in stored
    assert b"jakob" in stored


async def test_an_erased_campaign_is_gone_and_its_last_export_is_current(stage):
    await campaigns.play(stage)
    assert "Only this campaign's GM" in await stage.say("ann: /campaign delete")
    asked = await stage.say("gm: /campaign delete")
    assert set(asked.files) == {"prague-campaign.json", "prague-chronicle-secret.md"}
    await stage.say("ann: /char note text:One more thing")
    again = await stage.say("gm: [Erase it for good]")
    assert b"One more thing" in again.files["prague-campaign.json"]
    assert "Prague is erased" in (await stage.say("gm: [Erase it for good]")).public
    assert not any(trace in on_disk(stage) for trace in (b"prague", b"greta", b"grendel"))
    assert "no longer here" in await stage.say("gm: [Erase it for good]")
    assert "Prague begins" in await stage.say("gm: /setup campaign name:Prague")


async def test_one_press_erases_a_person_from_every_campaign_in_the_server(stage):
    await campaigns.begin(stage)
    await stage.play("""
        gm in #north: /setup campaign name:North game:osr
        ann in #north: /char new name:Ottilie quick:true
        ann in #tavern: /help
        ann: [Your data]
    """)
    asked = await stage.say("ann: [Erase all my characters in this server]")
    assert set(asked.files) == {"greta.json", "ottilie.json"}
    erased = await stage.say("ann: [Erase for good]")
    assert erased.private and sorted(post.channel for post in erased.posted) == ["#north", "#table"]
    stored = on_disk(stage)
    assert b"greta" not in stored and b"ottilie" not in stored and b"jakob" in stored
    assert "no characters" in await stage.say("ann: [Erase for good]")


@pytest.fixture
def meanwhile(stage, monkeypatch):
    """Actions that the GM takes once an erasure has read the log, and before it locks."""
    actions, read = [], erase.batches

    async def read_then_play(context, **only):
        async for batch in read(context, **only):
            yield batch
        while "before" in only and actions:
            await asyncio.wait_for(stage.bot.referee.wake(context.id, actions.pop()), 5)

    monkeypatch.setattr(erase, "batches", read_then_play)
    return actions


async def test_play_goes_on_while_an_erasure_reads_the_log(stage, meanwhile):
    await campaigns.begin(stage)
    meanwhile += [Edit("Jakob", "Luck", "17"), Ask("Endure")]
    await stage.play("ann: /char delete\nann: [Erase for good]")
    assert not meanwhile and b"greta" not in on_disk(stage)
    await stage.say("gm: /gm panel")
    assert "Luck 17" in await stage.say("gm: [In full]")


async def test_a_character_renamed_during_their_erasure_loses_both_names(stage, meanwhile):
    await campaigns.begin(stage)
    meanwhile.append(Edit("Greta", "name", "Walpurga"))
    await stage.say("ann: /char delete")
    assert "Press the button again" in await stage.say("ann: [Erase for good]")
    assert "Erased" in await stage.say("ann: [Erase for good]")
    assert b"greta" not in on_disk(stage) and b"walpurga" not in on_disk(stage)


async def test_a_spell_of_the_same_name_stays_on_whoever_has_it(stage):
    await campaigns.begin(stage, "microlite")
    await stage.play("""
        cat: /char new name:Bless quick:true
        dan: /char new name:Aldric class:Paladin quick:true
        dan: /cast spell:Bless
    """)
    before = (await stage.say("dan: /char sheet")).text
    await stage.play("cat: /char delete\ncat: [Erase for good]")
    assert "Bless" in before and (await stage.say("dan: /char sheet")).text == before


async def test_erasing_a_draft_takes_only_the_draft(stage):
    await campaigns.begin(stage)
    await stage.say("gm: /gm edit who:Jakob field:name value:Golden chalice")
    before = await documents(stage)
    await stage.play("""
        cat: /char new name:chalice
        cat: /help
        cat: [Your data]
        cat: [Erase my characters here]
        cat: [Erase for good]
    """)
    assert await documents(stage) == before
    assert "Undone: Jakob: name Jakob → Golden chalice" in await stage.say("gm: /gm undo")


async def test_other_peoples_words_and_undo_outlive_an_erasure(stage):
    await campaigns.begin(stage, "microlite")
    await stage.play("""
        cat: /char new name:Will quick:true
        gm: /gm fight start foe:Goblin
        ann: /check what:Will
        bob: /roll dice:1d6 label:Will and last will
        gm: /gm effect who:party name:Iron Will value:1
        cat: /item give item:1 silver to:Party chest
        cat: /char delete
        cat: [Erase for good]
    """)
    log = await stage.say("gm: /gm log")
    assert all(kept in log for kept in ("Greta, Will", "Will and last will", "Iron Will"))
    fight = re.search(r"(\d+) · Fight", log.text)[1]
    assert "Undone: Fight" in await stage.say(f"gm: /gm undo number:{fight}")
    stored = await documents(stage)
    assert not list(impossibilities(stored))
    assert [key for key in stored if key.startswith(("persona", "fight"))] == [
        "persona:c~2",
        "persona:c~3",
    ]


async def test_undo_never_brings_the_erased_back(stage):
    await campaigns.begin(stage)
    await stage.play("""
        gm: /gm fight start foe:Wolf
        gm: /gm ask what:Endure
        gm: /gm fight end
        ann: /char delete
        ann: [Erase for good]
        gm: /gm undo
    """)
    assert not list(impossibilities(await documents(stage)))
    assert b"greta" not in on_disk(stage) and "fight:" in await documents(stage)
    await stage.say("gm: /gm redo")
    assert "fight:" not in await documents(stage)


async def test_a_forecast_made_in_a_worker_keeps_no_name(stage):
    await campaigns.begin(stage)
    assert "Greta falls" in await stage.say("gm: /prep fight name:Den foes:2 Wolves")
    await stage.play("ann: /char delete\nann: [Erase for good]")
    assert b"greta" not in on_disk(stage) and b"jakob falls" in on_disk(stage)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_what_a_quest_writes_in_the_journal_names_no_character(game):
    """Such an entry cites nobody, so erasure would pass it by."""
    lines = [line for p in book_of(game)[game.solo.plots] for line in (p.text, p.won, p.lost)]
    assert lines and not re.findall(r"(?i)\{(?:hero|actor|companion)\}", " ".join(lines))


def test_the_story_stops_waiting_on_the_peril_of_someone_erased():
    game = BlackDeathSession().add("Greta")
    id = game["Greta"].id
    saga = Saga(evil="any", actor=id, braved=[id], peril=Peril(who=id, warning="Greta may die"))
    with game.editing() as table:
        redactor = Redactor(table, {id}, {"Greta"}, set(), set())
    left = redactor.document("saga:", msgspec.json.encode(saga))
    assert msgspec.json.decode(left, type=Saga) == Saga(evil="any")
