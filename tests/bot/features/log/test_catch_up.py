"""The catch-up: what is owed, one's own character, speech, and then the rest."""

import pytest

from bot.features.log.recap import COLUMNS
from bot.games.tables import table_of
from bot.store import Commit
from rules.core.model import Persona
from tests.support import campaigns
from tests.support.invariants import snapshot

HOUR = 3600


async def catch_up(stage, who="ann"):
    await stage.say(f"{who}: /char sheet")
    return await stage.say(f"{who}: [Catch me up]")


def rows(reply):
    return sum(-(-len(line) // COLUMNS) for line in reply.text.splitlines())


async def test_it_opens_with_a_roll_that_is_owed_and_its_button_settles_it(prague):
    await prague.play("gm: /campaign option name:pace value:daily\ngm: /gm ask what:Climb")
    (asked,) = await prague.bot.services.store.entries((await snapshot(prague)).id, limit=1)
    await prague.wait(5 * HOUR)
    card = await catch_up(prague)
    assert "Climb" in card.text.splitlines()[1]
    assert f"<t:{int(asked.at.timestamp()) + 24 * HOUR}:R>" in card.raw
    await prague.say("ann: [Roll Climb]")
    assert "You owe nothing" in await catch_up(prague)
    assert "You owe a test" in await catch_up(prague, "bob")


async def test_what_the_bot_played_for_someone_is_told_with_its_outcome(prague):
    await prague.play(
        "gm: /campaign option name:pace value:daily\ngm: /gm ask what:Climb who:Greta"
    )
    prague.load_dice(1, 1, 1)
    for _ in range(2):
        await prague.wait(13 * HOUR)
    card = await catch_up(prague)
    assert "I played for you once" in card and "You owe nothing" in card
    assert "Greta, Climb: success" in card and card.text.count("success") == 1
    assert (await prague.say("ann: [Everything]")).text.count("success") == 1


async def test_a_turn_that_is_owed_leads_to_its_moves(prague):
    await prague.play("bob: /char away\ngm: /gm fight start foe:Wolf ambush:party")
    assert "You owe a turn" in await catch_up(prague)
    assert any("Wolf" in label for label in (await prague.say("ann: [Your turn]")).buttons)
    assert "You owe nothing" in await catch_up(prague, "bob")


async def test_a_waiting_level_is_only_its_owners_to_see(stage):
    await campaigns.begin(stage, "microlite")
    await stage.say("gm: /gm award what:XP amount:10 who:Greta")
    assert "Level up: Greta" in (await catch_up(stage)).buttons
    assert not any("Level up" in label for label in (await catch_up(stage, "bob")).buttons)
    await stage.say("gm: /char away who:Greta played_by:bot")
    assert "Level up: Greta" in (await catch_up(stage)).buttons
    assert "level 2" in (await stage.say("ann: [Level up: Greta]")).text.lower()


async def test_money_ends_at_what_the_purse_holds_now(stage):
    await campaigns.begin(stage, "microlite")
    await stage.say("gm: /gm edit who:Greta field:money value:999")
    table = table_of(stored := await snapshot(stage))
    table.party(Persona)[0].purse = 0  # as by a bill that names no purse
    await stage.bot.services.store.commit(stored, Commit(documents=table.changes()))
    assert "→ 0 silver" in await catch_up(stage)


async def test_what_is_owed_in_a_scene_says_where_and_stays_from_the_others(prague):
    await prague.private_thread("cellar", "ann")
    await prague.play("""
        gm in #table/cellar: /scene open who:Greta private:true
        gm in #table/cellar: /gm ask what:Climb
        gm in #table/cellar: /say text:The abbot offers gold
    """)
    mine = await catch_up(prague)
    assert "Climb, in cellar" in mine and "abbot" in mine and "Roll Climb" not in mine.buttons
    theirs = await catch_up(prague, "bob"), await prague.say("bob: [Earlier]")
    assert not any(word in card for card in theirs for word in ("Climb", "abbot"))
    await prague.say("ann in #table/cellar: [Roll]")
    assert "abbot" not in await catch_up(prague)


async def test_speaking_leaves_the_marker_and_earlier_goes_behind_it(prague):
    await prague.play("""
        gm: /say text:A carter begs for an escort
        ann: /say text:Sorry, was at work
    """)
    assert "carter" in await catch_up(prague)
    await prague.play("ann: /check what:Climb\nann: /check what:Swim")
    assert "Nothing has happened" in await catch_up(prague)
    assert "carter" in await prague.say("ann: [Earlier]")


async def test_coming_back_starts_from_the_last_act_and_not_from_going_away(prague):
    await prague.play("""
        gm: /say text:Old news
        ann: /check what:Climb
        gm: /say text:A carter begs for an escort
        gm: /char away who:Greta
    """)
    card = next(seen for seen in (await prague.say("ann: /char back")).answers if seen.private)
    assert "carter" in card.text and "Old news" not in card.text


async def test_a_long_absence_fits_a_screen_and_keeps_ones_own_lines(prague):
    await prague.play("gm: /gm edit who:Greta field:Luck value:2\ngm: /gm fight start foe:Wolf")
    await prague.play("bob: /attack target:Wolf\ngm: /gm fight end")
    await prague.play("".join(f"bob: /roll dice:1d6 label:tale{n}\n" for n in range(20)))
    await prague.say("gm: /say text:A carter begs for an escort")
    card = await catch_up(prague)
    assert rows(card) <= 25 and "Next page" not in card.buttons
    places = [card.text.index(part) for part in ("→ 2", "carter", "Wolf", "tale19")]
    assert places == sorted(places) and card.text.count("Wolf") == 1
    assert "tale0" not in card
    assert "Fight: Wolf" in await prague.say("ann: [Everything]")


@pytest.mark.parametrize(
    ("game", "blow", "fall"),
    [
        ("microlite", "/gm award what:Damage amount:60 who:Greta", "Greta falls unconscious."),
        ("osr", "/gm edit who:Greta field:HP value:=-1", "Greta is dying."),
    ],
)
async def test_the_tables_recap_keeps_falls_and_treasure(stage, game, blow, fall):
    await campaigns.begin(stage, game)
    await stage.play(f"gm: {blow}\ngm: /gm loot what:120 {'gp' if game == 'osr' else 'silver'}")
    recap = await stage.say("gm: /journal recap")
    assert fall in recap and "Treasure: 120" in recap
    assert "joins" not in recap and "HP" not in recap


async def test_undoing_a_redo_names_the_action_once(prague):
    await prague.play("gm: /gm loot what:40 Gr\ngm: /gm undo\ngm: /gm redo\ngm: /gm undo")
    redone = await prague.say("gm: /gm redo")
    assert "Redone: Loot for" in redone and redone.text.count("done:") == 1
    assert "Treasure: 40 Gr" in await prague.say("gm: /journal recap")


BY_POST = "gm: /campaign option name:pace value:daily\n"


async def time_out(stage):
    for _ in range(2):
        await stage.wait(13 * HOUR)


async def test_a_timed_out_blow_says_who_felled_whom(prague):
    await prague.play(f"""{BY_POST}
        bob: /char away
        gm: /gm fight start foe:2 Wolves ambush:party
        gm: /gm edit who:Wolf 1 field:CON value:1
    """)
    prague.load_dice(2, 2, 2)
    await time_out(prague)
    [blow] = [line for line in (await catch_up(prague, "bob")).text.splitlines() if "→" in line]
    assert "Greta → Wolf 1" in blow and "Wolf 1 takes" in blow and blow.endswith("down")
    await prague.say("gm: /gm fight end")
    assert "Greta → Wolf 1" in await catch_up(prague)
    assert "Greta → Wolf 1" not in await catch_up(prague, "bob")


@pytest.mark.parametrize("secrecy", ["secret", "blind"])
async def test_the_gm_alone_catches_up_on_secret_results(prague, secrecy):
    await prague.say(f"gm: /gm ask what:Climb who:Greta secret:{secrecy}")
    prague.load_dice(1, 1, 1)
    await prague.say("ann: [Roll]")
    assert "Greta, Climb: success" in await prague.say("gm: [Catch me up]")
    assert "success" not in await catch_up(prague, "bob")


async def test_a_new_moon_is_kept_with_only_the_readers_roll(prague):
    await prague.play("gm: /gm edit who:Greta field:DP value:14\ngm: /gm time pass days:5")
    mine, theirs = await catch_up(prague), await catch_up(prague, "bob")
    assert "New moon, 4 March 1620" in mine and "14 DP" in mine
    assert "New moon, 4 March 1620" in theirs and "DP" not in theirs


async def test_with_nothing_owed_it_says_whom_play_awaits_and_offers_to_act(prague):
    prague.load_dice(1)
    await prague.play(f"{BY_POST}gm: /gm fight start foe:Wolf")
    cards = {who: await catch_up(prague, who) for who in ("ann", "bob")}
    who = next(who for who, card in cards.items() if "You owe nothing" in card)
    card = await catch_up(prague, who)
    assert "1 March 1620" in card and "Waiting for" in card and "<t:" in card.raw
    assert any("Wolf" in label for label in (await prague.say(f"{who}: [Act now]")).buttons)


async def test_who_is_awaited_in_a_private_scene_is_not_told_outside_it(prague):
    before = (await catch_up(prague, "bob")).text.splitlines()[1:3]
    await prague.private_thread("cellar", "ann")
    await prague.play("""
        gm in #table/cellar: /scene open who:Greta private:true
        gm in #table/cellar: /gm ask what:Climb
    """)
    assert (await catch_up(prague, "bob")).text.splitlines()[1:3] == before


async def test_by_post_it_leads_to_orders_and_absence_which_starts_from_leaving(prague):
    assert "Standing orders" not in (await catch_up(prague)).buttons
    await prague.play(f"{BY_POST}gm: /say text:Old news")
    await catch_up(prague)
    assert (await prague.say("ann: [Standing orders]")).menus
    await catch_up(prague)
    assert "Away: Greta" in (await prague.say("ann: [I'll be away]")).public
    await prague.say("gm: /say text:A carter begs for an escort")
    await catch_up(prague)
    back = (await prague.say("ann: [I'm back]")).text
    assert "While you were away" in back and "carter" in back and "Old news" not in back
    assert "carter" not in await catch_up(prague)


async def test_a_fights_start_and_a_felling_blow_outlast_later_misses(prague):
    await prague.play("""
        gm: /gm fight start foe:Wolf and 2 Skeletons ambush:party
        gm: /gm edit who:Wolf 1 field:CON value:=1
    """)
    prague.load_dice(1, 1, 2)
    await prague.say("gm: /attack as:Greta target:Wolf 1")
    for _ in range(10):
        await prague.say("gm: /attack as:Greta target:Skeleton 1")
        prague.load_dice(6, 6, 5)
        await prague.say("gm: [Do it anyway]")
    await prague.say(f"gm: /say text:{'The wind howls. ' * 12}")
    card = await catch_up(prague)
    assert " of " in next(line for line in card.text.splitlines() if "What happened" in line)
    assert "Ambush: Wolf" in card and "Greta → Wolf 1" in card
