import re

import pytest

from rules.core.limits import UNDO_DEPTH
from rules.core.model import Amend
from rules.core.model.action import GM_ONLY
from rules.core.model.actions import Undo
from tests.support.forged_presses import submit
from tests.support.invariants import decoded, documents, snapshot


async def test_undo_takes_back_the_last_action_and_strikes_its_card(prague):
    await prague.say("gm: /gm time set date:1 June 1630")
    await prague.restart()
    reply = await prague.say("gm: /gm undo")
    assert "Undone: 1 June 1630" in reply and "~~1 June 1630~~" in prague.seen_by("ann")
    assert "2 March 1620" in await prague.say("gm: /gm time pass days:1")


async def test_later_actions_on_the_same_documents_are_listed_and_rewound_together(prague):
    first = await prague.say("gm: /gm edit who:Greta field:name value:Gretchen")
    await prague.play("""
        gm: /gm effect who:Gretchen name:Hexed value:-1
        gm: /gm effect who:Odo name:Blessed value:1
    """)
    asked = await prague.say("gm: [More] [Undo]", on=first)
    assert asked.private and "Hexed" in asked and "Blessed" not in asked
    await prague.say("gm: [Undo all 2]")
    greta = await prague.say("ann: /check what:Climb")
    assert "Greta" in greta and "Hexed" not in greta
    assert "Blessed" in await prague.say("bob: /check what:Climb")


async def test_unmaking_a_character_rewinds_what_they_did(prague):
    await prague.say("gm: /gm fight start foe:Wolf")
    assert "Wolf" in await prague.say("gm: /gm undo number:2")


async def test_players_undo_only_their_own_diceless_actions(prague):
    before = await documents(prague)
    dropped = await prague.say("ann: /item drop item:1 Gr")
    assert "Undone" in await prague.say("ann: [More] [Undo]", on=dropped)
    assert await documents(prague) == before
    moved = await prague.say("gm: /gm time set date:1 June 1630")
    rolled = await prague.say("ann: /check what:Dodge using:Luck")
    last = (await snapshot(prague)).seq
    for card, seq in ((moved, last - 1), (rolled, last)):
        assert "Undo" not in (await prague.say("ann: [More]", on=card)).buttons
        assert "Ask the GM" in await submit(prague, "ann", Undo(seq), card)


async def test_an_action_is_undone_once(prague):
    await prague.say("gm: /gm time set date:1 June 1630")
    more = await prague.say("gm: [More]")
    await prague.say("gm: /gm undo")
    assert "already" in await prague.say("gm: [Undo]", on=more)


async def test_set_up_is_beyond_undo(stage):
    await stage.say("gm: /setup campaign name:Prague")
    assert "nothing left to undo" in await stage.say("gm: /gm undo")


async def test_an_older_action_is_undone_and_unrelated_later_ones_stand(prague):
    before = await documents(prague)
    hexed = await prague.say("gm: /gm effect who:Greta name:Hexed value:-1")
    await prague.play("gm: /gm effect who:Odo name:Blessed value:1\nbob: /char note text:mine")
    later = await documents(prague)
    assert "Undone" in await prague.say("gm: [More] [Undo]", on=hexed)
    assert await documents(prague) == later | {"persona:c~2": before["persona:c~2"]}


@pytest.mark.parametrize(
    "later",
    [
        "gm: /gm fight start foe:Wolf",
        "cat: /char new name:Greta quick:true",
        "gm: /gm edit who:Odo field:name value:Greta",
    ],
)
async def test_undoing_a_renaming_takes_with_it_whatever_used_either_name(prague, later):
    before = await documents(prague)
    renamed = await prague.say("gm: /gm edit who:Greta field:name value:Gretchen")
    await prague.say(later)
    await prague.say("gm: [More] [Undo]", on=renamed)
    await prague.say("gm: [Undo all 2]")
    assert await documents(prague) == before


async def test_a_bite_wounds_infects_and_kills_and_undo_reverses_all_three(prague):
    await prague.play("gm: /gm edit who:Greta field:luck value:0\ngm: /gm fight start foe:Wolf")
    await prague.say("gm: /gm edit who:Greta field:CON value:1")
    before = await documents(prague)
    prague.load_dice(1, 1, 1)
    bite = await prague.say("gm: /attack as:Wolf 1 target:Greta")
    await prague.play("gm: /disease who:Greta infect:Typhus")
    await prague.say("gm: /attack as:Wolf 1 target:Greta")
    prague.faces.clear()
    prague.load_dice(6)  # her doublet doesn't stop it
    await prague.play("gm: [Do it anyway]\ngm: [GM: Greta dies]")
    assert "Camp Fever" in prague.seen_by("ann")
    greta = decoded(await documents(prague))["persona:c~2"]
    assert greta.lost["CON"] and greta.standing == "dead"
    await prague.say("gm: [More] [Undo]", on=bite)
    await prague.say("gm: [Undo all 4]")
    assert await documents(prague) == before


@pytest.mark.parametrize("swing", ["/attack target:Wolf 1", "/item use item:Club target:Wolf 1"])
async def test_an_amendment_replaces_its_roll_and_one_undo_takes_back_both(prague, swing):
    await prague.play("gm: /gm loot what:Club who:Greta\ngm: /gm fight start foe:Wolf count:2")
    before = await documents(prague)
    first = await prague.say(f"ann: {swing}")
    choice = await prague.say("gm: [More] [GM: retarget]")
    amended = await prague.say("gm: [Wolf 2]")
    assert "Greta → Wolf 2" in amended.public and "same dice" in amended
    assert re.search(r"\dD [\d+]+", first.text)[0] in amended
    assert (await prague.say("gm: [Wolf 2]", on=choice)).private
    await prague.say("gm: /gm undo")
    assert await documents(prague) == before


async def test_a_player_cannot_move_a_roll_to_another_target(prague):
    await prague.say("gm: /gm fight start foe:Wolf count:2")
    card = await prague.say("ann: /attack target:Wolf 1")
    before = await snapshot(prague)
    assert GM_ONLY in await submit(prague, "ann", Amend(before.seq, "target", "Wolf 2"), card)
    assert await snapshot(prague) == before


@pytest.mark.parametrize(
    "later", ["ann: /item drop item:Lancer 1", "gm: /gm edit who:Odo field:name value:Ulf"]
)
async def test_a_fight_comes_back_only_with_everyone_who_was_in_it(prague, later):
    await prague.play("""
        gm: /gm loot what:500 Gr who:Greta
        ann: /item buy item:Lancer
        gm: /gm fight start foe:Wolf
    """)
    before = await documents(prague)
    ended = await prague.say("gm: /gm fight end")
    await prague.say(later)
    await prague.say("gm: [More] [Undo]", on=ended)
    await prague.say("gm: [Undo all 2]")
    assert await documents(prague) == before


async def test_a_secret_roll_that_the_gm_amended_can_still_be_revealed(prague):
    card = await prague.say("ann: /roll")
    await prague.say("ann: /check what:Climb secret:secret")
    amended = await submit(prague, "gm", Amend((await snapshot(prague)).seq, "using", "Luck"), card)
    assert amended.private and "same dice" in amended
    assert "Needed" in (await prague.say("gm: [Reveal]", on=amended)).public


async def test_undo_strikes_announcements_through_and_redo_posts_them_again(prague):
    await prague.say("gm: /gm time pass days:5")
    await prague.restart()
    await prague.say("gm: /gm undo")
    assert "~~New moon, 4 March 1620~~" in prague.seen_by("ann")
    assert "New moon, 4 March 1620" in (await prague.say("gm: [Redo]")).posts[0]


async def test_a_bare_undo_leaves_a_players_notes_and_orders_alone(prague):
    await prague.play("""
        gm: /gm effect who:Greta name:Hexed value:-1
        ann: /char note text:the miller lies
        bob: /char new name:Halfmade
        bob: /roll
    """)
    assert "Undone: Hexed" in await prague.say("gm: /gm undo")
    greta = decoded(await documents(prague))["persona:c~2"]
    assert (greta.notes, greta.conditions) == (["the miller lies"], [])


async def test_plain_rolls_and_readings_push_nothing_out_of_reach(prague):
    before = await documents(prague)
    await prague.say("gm: /gm effect who:Greta name:Hexed value:-1")
    await prague.play("ann: /roll\n" * (UNDO_DEPTH + 1))
    seq = (await snapshot(prague)).seq
    await prague.play("ann: /char note\nann: /item take\nann: /char orders\ngm: /gm time remind")
    assert (await snapshot(prague)).seq == seq
    await prague.say("gm: /gm undo")
    assert await documents(prague) == before


async def test_redo_brings_back_each_undo_in_turn_with_the_same_dice(prague):
    states = [await documents(prague)]
    for line in (
        "gm: /gm time pass days:2",
        "gm: /gm loot what:3d6 Gr who:Greta",
        "gm: /gm fight start foe:Wolf",
    ):
        await prague.say(line)
        states.append(await documents(prague))
    await prague.play("gm: /gm undo\n" * 3)
    assert await documents(prague) == states[0]
    await prague.restart()
    for state in states[1:]:
        assert "Redone" in await prague.say("gm: /gm redo")
        assert await documents(prague) == state
    assert "nothing left to redo" in await prague.say("gm: /gm redo")
    await prague.say("gm: /gm undo")
    assert await documents(prague) == states[2]


@pytest.mark.parametrize(
    "later", ["cat: /char new name:Gretchen quick:true", "gm: /gm effect who:Greta name:Hexed"]
)
async def test_redo_is_refused_once_play_has_moved_on(prague, later):
    await prague.play(f"gm: /gm edit who:Greta field:name value:Gretchen\ngm: /gm undo\n{later}")
    before = await documents(prague)
    assert "moved on" in await prague.say("gm: [Redo]")
    assert await documents(prague) == before


async def test_what_read_the_clock_depends_on_it(stage):
    await stage.play("""
        gm: /setup campaign name:Keep game:microlite
        gm: /char enter name:Ysolde class:Sorceress abilities:STR 12, DEX 12, INT 16
        gm: /gm award what:Spell amount:Mage Armour who:Ysolde
        gm: /gm time set date:24 March 1200
        gm: /cast spell:Mage Armour
    """)
    assert decoded(await documents(stage))["persona:c~2"].conditions
    assert "1 later action built on that" in await stage.say("gm: /gm undo number:4")


async def test_redoing_the_way_into_a_site_shows_a_room_that_can_be_played(prague):
    cellar = "in #table/cellar"
    await prague.private_thread("cellar", "ann")
    await prague.play(f"""
        gm {cellar}: /scene open who:Greta private:true
        gm {cellar}: /prep site name:Ossuary kind:crypt
        gm {cellar}: [Lead the party in]
    """)
    assert "Ways:" not in await prague.say(f"gm {cellar}: /gm undo")
    assert "Ways:" in (await prague.say(f"gm {cellar}: /gm redo")).public
    await prague.say(f"ann {cellar}: [Search]")
    assert "Ways:" in (await prague.say(f"gm {cellar}: /gm undo")).public
    assert "Redone" in await prague.say(f"gm {cellar}: [Redo]")


async def test_a_bare_undo_takes_back_words_before_any_earlier_move(prague):
    await prague.play("gm: /gm time set date:1 June 1630\ngm: /say text:The bell tolls")
    before = await documents(prague)
    for command in ("undo", "redo", "undo"):
        await prague.say(f"gm: /gm {command}")
        assert await documents(prague) == before
    assert "Undone: 1 June 1630" in await prague.say("gm: /gm undo")


async def test_redo_brings_back_the_buttons_that_still_work(prague):
    given = await prague.say("gm: /gm loot what:Pistol, 100 Gr")
    assert given.menus
    redone = (await prague.play("gm: /gm undo\ngm: /gm redo"))[-1]
    assert "Split" in redone.buttons and redone.menus == given.menus and not redone.private
    before = await documents(prague)
    await prague.say("ann: [Pistol]", on=redone)
    assert await documents(prague) != before


async def test_redo_announces_a_character_once(prague):
    await prague.play("cat: /char new name:Ilse quick:true\ngm: /gm undo")
    redone = await prague.say("gm: /gm redo")
    public = [seen.text for seen in redone.messages + redone.posted if not seen.private]
    assert "".join(public).count("Ilse joins") == 1


async def test_a_redone_death_still_offers_a_successor(stage):
    await stage.play("""
        gm: /setup campaign name:Prague game:microlite
        ann: /char new name:Greta quick:true
        gm: /gm award what:Damage who:Greta amount:90
        gm: /gm award what:Damage who:Greta amount:90
        gm: [GM: Greta dies]
        gm: /gm undo
    """)
    redone = await stage.say("gm: /gm redo")
    assert "Amazon" in (await stage.say("ann: [Quick character]", on=redone)).buttons
