"""The fight's card through the real bot: who is in it, what it offers, and how it ends."""

import pytest

from bot.games.registry import GAMES

FIGHTER = {"black-death": "Landsknecht", "microlite": "Barbarian", "osr": "Guerrier"}
FOE = {"black-death": "Brigand", "microlite": "Goblin", "osr": "Goblin"}


async def begin(stage, game, first="", second=""):
    ann, bob = (f"class:{calling}" * bool(calling) for calling in (first, second))
    await stage.play(f"""
        gm: /setup campaign name:Vyones game:{game}
        ann: /char new name:Ada {ann} quick:true
        bob: /char new name:Odo {bob} quick:true
    """)


def card(reply):
    return (reply.messages + reply.posted)[-1]


async def turn_of(stage, name):
    return card(await stage.say(f"gm: /gm fight order first:{name}"))


@pytest.mark.parametrize("game", GAMES)
async def test_an_outsider_who_attacks_joins_the_fight_and_has_one_turn(stage, game):
    await begin(stage, game)
    await stage.play(f"gm: /gm fight start foe:3 {FOE[game]}s\ngm: /gm fight remove who:Ada")
    assert "Joining the fight: Ada" in await stage.say(f"ann: /attack target:{FOE[game]} 1 mod:-3")
    again = await stage.say(f"ann: /attack target:{FOE[game]} 2")
    assert again.private and "already acted" in again


async def test_a_scene_that_closes_into_a_fight_joins_it(stage):
    await begin(stage, "black-death")
    await stage.play("gm in #table/cellar: /scene open who:Ada\ngm: /gm fight start foe:Brigand")
    assert "Ada" not in await stage.say("gm: [Order]")
    await stage.say("gm in #table/cellar: /scene close")
    assert "Ada" in await stage.say("gm: [Order]")


async def test_unrolled_loot_outlasts_the_next_fight_and_its_menu_loses_what_is_taken(stage):
    await begin(stage, "microlite")
    await stage.play("""
        gm: /gm fight start foe:Ogre
        gm: /gm edit who:Ogre 1 field:hp value:0
        gm: /gm fight end
        gm: /gm fight start foe:Goblin
    """)
    assert "Loot is still to roll, from the fight with Ogre" in await stage.say("gm: /gm panel")
    assert "finds loot" in await stage.say("gm: [GM: roll loot]")
    await stage.say("gm: /gm loot what:Mace, Rapier")
    await stage.say("ann: [Take > Rapier]")
    assert "[Take > Mace]" in stage.seen_by("bob")


async def test_a_sorceress_casts_by_button_at_a_foe_of_her_choice(stage):
    await begin(stage, "microlite", "Sorceress")
    await stage.say("gm: /gm fight start foe:2 Skeletons")
    await stage.say("gm: /gm edit who:Skeleton 2 field:hp value:50")
    hers = await turn_of(stage, "Ada")
    assert hers.buttons[:2] == ["Magic Missile on Skeleton 1, by staff", "Attack Skeleton 1"]
    moves = hers.menus["Other moves"]
    assert moves[0].endswith(" HP") and not [move for move in moves if "Sleep" in move]
    await stage.say("ann: [Other moves > Cast at another foe…]")
    stage.load_dice(3)
    await stage.say("ann: [Magic Missile, by staff > Magic Missile on Skeleton 2, by staff]")
    assert "HP 46/50" in await stage.say("gm: /char sheet who:Skeleton 2")  # 1d4+1


async def test_a_fight_ends_in_one_press_with_rewards_aid_and_the_room(stage):
    await begin(stage, "microlite", "Barbarian", "Amazon")
    await stage.play("""
        gm: /prep site name:Old Abbey rooms:6
        gm: [Read or change a room > 1]
        gm: [Rewrite]
        gm: {Name: Porch | Foes: Ogre}
        gm: /explore site:Old Abbey
        ann: [Fight]
        gm: /gm edit who:Odo field:hp value:0
        gm: /gm edit who:Ogre 1 field:hp value:0
    """)
    ended = await stage.say("gm: [End the fight]")
    assert "Ada: XP 0 → 2" in ended and "finds loot" in ended  # Encounter Level 5, between two
    assert "Porch" in ended.posted[-2].text and "Back to the room" not in ended.buttons
    assert "Odo: HP 0 →" in await stage.say("ann: [Ada: Healing Potion 1d6 for Odo]")


@pytest.mark.parametrize(
    ("game", "stats"),
    [
        ("microlite", "HD 3, AC 14, Claw +30 (1d2 plus poison)"),
        ("osr", "HD 3, AC 14, damage 1d2, SA swallows whole"),
    ],
)
async def test_only_the_gm_is_reminded_of_what_a_hit_brings(stage, game, stats):
    await begin(stage, game)
    await stage.play(f"gm: /gm foe name:Hag stats:{stats}\ngm: /gm fight start foe:Hag")
    stage.load_dice(20)
    hit = await stage.say("gm: /attack as:Hag target:Ada")
    assert "Hag hit Ada. Left to the GM" in hit and stats[-6:-1] in hit
    await stage.say("ann: [More]")
    assert "Left to the GM" not in stage.seen_by("ann")


@pytest.mark.parametrize("game", GAMES)
async def test_by_post_a_player_may_spend_their_turn_early(stage, game):
    await begin(stage, game, FIGHTER[game])
    await stage.say(f"gm: /gm fight start foe:3 {FOE[game]}s")
    assert "Act now" not in (await turn_of(stage, "Ada")).buttons
    await stage.say("gm: /campaign option name:pace value:daily")
    assert "no turn to take early" in await stage.say("cat: [Act now]")
    assert "Act now" in (await stage.say("bob: [Order]")).buttons
    early = await stage.say("bob: [Act now]")
    assert early.private and "spends Odo's turn" in early and "End turn" not in early.buttons
    assert "Odo's turn for the round" in (await stage.say(f"bob: [{early.buttons[0]}]")).public
    assert "Act now" not in (await stage.say("bob: [Order]")).buttons


async def test_someone_who_walks_into_the_fight_is_one_press_from_joining_it(stage):
    await begin(stage, "black-death")
    await stage.play("""
        gm: /prep site name:Old Abbey rooms:6
        gm: [Read or change a room > 1]
        gm: [Rewrite]
        gm: {Name: Porch | Foes: Skeleton}
        gm: /explore site:Old Abbey
        gm in #table/cellar: /scene open who:Ada
        bob: [Fight]
        gm in #table/cellar: /explore
        gm in #table/cellar: [GM: join the fight]
    """)
    assert "Ada" in await stage.say("gm: [Order]")


async def test_a_ministre_is_offered_the_fallen_and_undo_brings_the_fight_back(stage):
    await begin(stage, "osr")
    sheet = "class:Ministre abilities:9 10 15 10 12 13 other:level 3, Cure Light Wounds"
    await stage.play(f"""
        cat: /char enter name:Luc {sheet}
        gm: [Approve]
        gm: /gm fight start foe:Goblin
        gm: /gm edit who:Odo field:hp value:0
        gm: /gm edit who:Goblin 1 field:hp value:0
        gm: [End the fight]
    """)
    assert "Odo: HP 0 →" in await stage.say("cat: [Luc: Cure Light Wounds on Odo · a prayer]")
    await stage.play("gm: /gm undo\ngm: /gm undo")
    assert "Goblin" in await stage.say("gm: [Order]")
