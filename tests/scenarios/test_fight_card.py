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
        ("microlite", "HD 3, AC 14, Claw +30 (1d2 plus energy drain)"),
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


async def test_sleep_leads_against_a_crowd_and_a_sleeping_crowd_is_beaten(stage):
    await begin(stage, "microlite", "Sorceress")
    await stage.say("gm: /gm fight start foe:6 Goblins")
    assert (await turn_of(stage, "Ada")).buttons[0].startswith("Sleep on 4 foes")  # 4 Hit Dice
    for number in (1, 2, 3):
        await stage.say(f"gm: /gm effect who:Goblin {number} name:Asleep")
    hers = await turn_of(stage, "Ada")
    assert hers.buttons[0].startswith("Sleep on 3 foes") and "Attack Goblin 4" in hers.buttons
    assert any(label.startswith("Magic Missile on Goblin 4") for label in hers.buttons)
    stage.load_dice(1, 1, 1)
    won = await stage.say(f"ann: [{hers.buttons[0]}]")
    assert "End the fight" in card(won).buttons


async def test_an_occultiste_is_offered_sleep_on_five_before_a_missile_on_one(stage):
    await begin(stage, "osr")
    sheet = "class:Occultiste abilities:9 15 10 10 12 11 other:level 3, Magic Missile, Sleep"
    await stage.play(f"cat: /char enter name:Luc {sheet}\ngm: [Approve]")
    await stage.say("gm: /gm fight start foe:5 Goblins")
    his = await turn_of(stage, "Luc")
    assert his.buttons[0] == "Sleep on 5 foes · drains 1 CHA"
    assert "Magic Missile on Goblin 1 · drains 1 CHA" in his.buttons


@pytest.mark.parametrize("game", GAMES)
async def test_a_character_made_in_a_fight_joins_it_unless_it_is_won(stage, game):
    await begin(stage, game)
    await stage.say(f"gm: /gm fight start foe:{FOE[game]}")
    await stage.say("cat: /char new name:Luc quick:true")
    assert "Luc" in await stage.say("gm: [Order]")
    await stage.say(f"gm: /gm fight remove who:{FOE[game]} 1")
    await stage.say("dan: /char new name:Maud quick:true")
    assert "Maud" not in await stage.say("gm: [Order]")


async def test_the_gm_aims_a_foe_at_the_fallen_and_rules_on_the_death_from_its_card(stage):
    await begin(stage, "osr")
    await stage.play("gm: /gm fight start foe:Ogre\ngm: /gm edit who:Odo field:hp value:0")
    await stage.say("gm: /gm edit who:Odo field:hp value:-9")
    await turn_of(stage, "Ogre")
    assert (await stage.say("ann: [GM: Ogre 1's move > Attack Odo]")).private
    stage.load_dice(19)
    blow = await stage.say("gm: [GM: Ogre 1's move > Attack Odo]")
    assert "GM: Odo dies" in blow.buttons
    dead = await stage.say("gm: [GM: Odo dies]")
    assert "Odo is dead: " in dead and "damage from Ogre 1" in dead


@pytest.mark.parametrize("game", GAMES)
async def test_a_foes_target_is_chosen_from_the_card(stage, game):
    await begin(stage, game)
    await stage.say(f"gm: /gm fight start foe:2 {FOE[game]}s")
    await turn_of(stage, FOE[game])
    stage.load_dice(*([6, 6, 6] if game == "black-death" else [1]))
    blow = await stage.say(f"gm: [GM: {FOE[game]} 1's move > Attack Odo]")
    assert "Odo" in blow.messages[0].text and f"GM: {FOE[game]} 2's move" in card(blow).menus


async def test_by_post_a_full_card_keeps_order_and_anothers_move_opens_act_now(stage):
    await begin(stage, "microlite", "Sorceress", "Barbarian")
    await stage.play("""
        gm: /campaign option name:pace value:daily
        gm: /gm fight start foe:3 Goblins
    """)
    hers = await turn_of(stage, "Ada")
    assert {"Order", "Catch me up"} <= set(hers.buttons) and len(hers.buttons) == 5
    assert "End turn" in hers.menus["Other moves"] and "Act now" not in hers.menus["Other moves"]
    early = await stage.say("bob: [Attack Goblin 1]")
    assert early.private and "spends Odo's turn" in early
    assert "Odo's turn for the round" in (await stage.say(f"bob: [{early.buttons[0]}]")).public
    assert "isn't yours" in await stage.say("cat: [Sleep on]")


async def test_the_slain_roll_no_initiative_and_a_web_doesnt_catch_its_caster(stage):
    await begin(stage, "osr")
    sheet = "class:Occultiste abilities:9 15 10 10 12 11 other:level 3, Web"
    await stage.play(f"""
        cat: /char enter name:Luc {sheet}
        gm: [Approve]
        gm: /gm fight start foe:Skeleton, Ogre and Goblin
        gm: /gm edit who:Skeleton 1 field:hp value:0
    """)
    assert "Luc: Has cast Web" in await stage.say("cat: /cast spell:Web target:Goblin 1")
    while "Round 1" in (order := await stage.say("gm: [Order]")):
        await stage.say("gm: [End turn]")
    assert "0 · Skeleton 1: slain" in order


async def test_a_sleeping_foe_wakes_when_the_spell_runs_out(stage):
    await begin(stage, "microlite", "Sorceress")
    await stage.say("gm: /gm fight start foe:Goblin and Ogre")
    stage.load_dice(1)
    await stage.say("ann: /cast spell:Sleep target:Goblin 1")
    while "Sleep" in (order := await stage.say("gm: [Order]")):
        assert "Round 13" not in order
        await stage.say("gm: [End turn]")
    assert "Round 10" in order or "Round 11" in order  # a minute at level 1


async def test_with_no_gm_the_weapon_keeps_its_odds_beside_a_spell(stage):
    await stage.play("""
        gm: /setup campaign name:Vyones game:microlite
        ann: /char new name:Ada class:Sorceress quick:true
        gm: /gm fight start foe:3 Goblins
        gm: /gm fight order first:Ada
        gm: /gm chair leader:@ann
        gm: [Hand it over]
    """)
    hers = card(await stage.say("ann: [Play]"))
    assert hers.buttons[0].startswith("Sleep on 3 foes") and hers.buttons[1].endswith("%)")
    assert hers.buttons[-1] == "Order"


async def test_a_second_blow_and_a_fights_end_say_nothing_twice(stage):
    await begin(stage, "black-death", "Landsknecht")
    await stage.say("gm: /gm fight start foe:Ogre")
    await turn_of(stage, "Ada")
    stage.load_dice(6, 6, 5)
    await stage.play("ann: /attack target:Ogre 1\nann: /attack target:Ogre 1")
    assert "already acted" not in await stage.say("ann: [Do it anyway]")
    await stage.say("gm: /gm edit who:Ogre 1 field:CON value:0")
    ended = await stage.say("gm: [End the fight]")
    assert "beat Ogre" in ended and "AP each" in ended and "Defeated" not in ended


async def test_act_now_keeps_its_button_whoever_is_up(stage):
    await begin(stage, "microlite", "Sorceress", "Barbarian")
    await stage.play("""
        gm: /campaign option name:pace value:daily
        gm: /gm fight start foe:3 Goblins
    """)
    for name in ("Ada", "Goblin"):
        shown = await turn_of(stage, name)
        assert not any("Act now" in menu for menu in shown.menus.values())
        assert "Act now" in shown.buttons
        assert "End turn" in [*shown.buttons, *next(iter(shown.menus.values()))]
