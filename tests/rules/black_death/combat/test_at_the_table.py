"""Fights through the real bot."""

from dataclasses import replace

import pytest

ABILITIES = "STR 4, AGI 4, CON 4, INT 4, WIL 4, PER 4, CHA 4"
SKILLS = "Fighting 6, Carouse 2, Endure 2, Marksmanship 2, Swim 1, Climb 1, Gamble 1"
SHEET = f"class:Landsknecht abilities:{ABILITIES} skills:{SKILLS} gear:Katzbalger"


async def muster(stage, *names):
    """Each has STR 4, AGI 4, CON 4, Fighting 6, a katzbalger and no armour."""
    await stage.say("gm: /setup campaign name:Prague")
    for player, name in zip(("ann", "bob", "cy", "di", "ed"), names, strict=False):
        await stage.play(f"""
            {player}: /char enter name:{name} {SHEET}
            gm: [Approve]
        """)


async def start(stage, foes, *initiative):
    stage.load_dice(*initiative)
    return await stage.say(f"gm: /gm fight start {foes}")


async def test_buttons_alone_play_a_turn(stage):
    await muster(stage, "Greta")
    await start(stage, "foe:Brigands count:2", 6, 1)
    stage.load_dice(2, 3, 3)
    reply = await stage.say("ann: [Other moves > Attack Brigand 2]")
    assert "HIT: Greta → Brigand 2" in reply.public
    assert "2+3+3, +1 Armor = 9" in reply and "12 or less (STR 4, Fighting 6, weapon 2)" in reply
    assert "Greta hit Brigand 2 by 3" in reply and reply.answers[0].buttons == ["More"]
    stage.load_dice(6, 6, 6)
    assert "off guard, and succeeds" in await stage.say("ann: [Put Brigand 2 off guard]")
    assert "→ Greta: miss" in await stage.say("gm: [Roll their attacks]")


def dice_of(reply):
    return reply.text.partition("Katzbalger · 3D ")[2][:5]


async def test_trick_and_retarget_keep_the_dice_and_work_once(stage):
    await muster(stage, "Greta")
    await stage.say("gm: /gm edit who:Greta field:Fighting value:12")
    await start(stage, "foe:Bear count:2", 6, 1)
    stage.seed(2)
    first = await stage.say("ann: /attack target:Bear 1")
    assert "as well" not in await stage.say("bob: [More]")
    again = await stage.say("ann: [More] [Put Bear 1 off guard as well]")
    assert dice_of(again) == dice_of(first) != "" and "Bear 1, Dodge" in again
    assert "GM: retarget" not in (await stage.say("gm: [More]")).buttons
    await stage.say("gm: /gm undo")

    first = await stage.say("ann: /attack target:Bear 1")
    await stage.say("gm: [More] [GM: retarget]")
    again = await stage.say("gm: [Bear 2]")
    assert dice_of(again) == dice_of(first) and "HIT: Greta → Bear 2" in again.public
    assert "unhurt: 1" in await stage.say("ann: [Order]")


async def test_a_mob_waits_for_an_answer_through_hours_and_a_restart(stage):
    await muster(stage, "Greta", "Ilse")
    await stage.play("bob: /char orders\nbob: [Luck against wounds > ask]")
    await start(stage, "foe:Wolf count:2", 2, 1, 6)
    stage.load_dice(2, 2, 3, 3)
    card = await stage.say("gm: [Roll their attacks]")
    assert "1 attack, 1 hit" in card and "Ilse faces CON 4 → 3" in card and card.pings == ["bob"]
    await stage.wait(3600)
    await stage.restart()
    assert (await stage.say("ann: [Spend Luck: Ilse]")).private
    stage.load_dice(5, 1, 2, 3, 3)
    card = await stage.say("bob: [Spend Luck: Ilse]")
    assert "Ilse: wound avoided" in card and "Wolf 2 → Greta: 1 attack, 1 hit" in card
    stage.load_dice(5)
    card = await stage.say("ann: [Spend Luck]")
    assert "CON 3 → 4" in card and "Greta to act" in card and "Spend Luck" not in card.buttons


async def test_a_death_is_confirmed_undone_and_succeeded(stage):
    await muster(stage, "Greta", "Ilse")
    await stage.say("bob: /char orders")
    await stage.say("bob: [Luck against wounds > never]")
    stage.load_dice(3, 3, 4, 3, 3, 4)
    await stage.play("ann: /attack target:ilse\n" * 3)
    assert "Ilse dies" in await stage.say("gm: [GM: Ilse dies]")
    await stage.say("gm: /gm undo")
    assert "Katzbalger" in await stage.say("bob: /char sheet")
    await stage.play(
        "gm: /gm undo\nann: /attack target:ilse\ngm: [GM: Ilse dies]\nbob: [Step by step]"
    )
    assert "Odo" in await stage.say("bob: {Name: Odo}")


async def test_suggestions_show_what_this_character_can_do(stage):
    await muster(stage, "Greta")
    assert (await stage.suggest("ann: /attack weapon:"))[
        0
    ] == "Katzbalger · 2/+2 · Impose · in hand"
    moves = (await stage.choices("ann: /attack move:")).values()
    assert set(moves) == {
        "Impose",
        "Grapple",
        "Charge",
        "Sneak attack",
    }
    assert "Luck" in (await stage.choices("ann: /attack using:")).values()
    await start(stage, "foe:Dragon", 6, 1)
    assert await stage.suggest("ann: /attack as:Dragon 1 move:") == []
    assert "Dragon fire · power" in await stage.suggest("gm: /attack as:Dragon 1 move:")
    assert "uses Dragon fire" in await stage.say(
        "gm: /attack target:Greta as:Dragon 1 move:Dragon fire"
    )


@pytest.fixture
async def three(stage):
    """The order is Agnes, Berta, Wolf 1."""
    await muster(stage, "Agnes", "Berta")
    await start(stage, "foe:Wolf", 6, 4, 2)
    return stage


async def test_removing_the_last_on_its_turn_starts_one_new_round(three):
    await three.play("ann: [End turn]\nbob: [End turn]")
    three.load_dice(1)
    await three.say("gm: /gm fight add foe:Boar")
    await three.say("gm: /gm fight next")
    three.load_dice(6, 4, 2)
    assert "Round 2: Agnes to act" in await three.say("gm: /gm fight remove who:Boar 1")


async def test_removing_others_leaves_the_turn_where_it_is(three):
    await three.play("""
        ann: [End turn]
        gm: /gm fight remove who:Agnes
        gm: /gm fight remove who:Wolf 1
    """)
    assert "Round 1: Berta" in await three.say("bob: [Order]")


async def test_the_dead_are_passed_over_and_an_empty_field_ends(three):
    await three.play("""
        gm: /gm edit who:Agnes field:standing value:dead
        gm: /gm fight next
        bob: [End turn]
    """)
    three.load_dice(6, 4, 2)
    assert "Round 2: Berta to act" in await three.say("gm: /gm fight next")
    await three.play("""
        gm: /gm edit who:Berta field:standing value:dead
        gm: /gm edit who:Wolf 1 field:standing value:dead
    """)
    assert "Nobody is left standing" in await three.say("gm: /gm fight next")


async def test_a_tie_is_settled_for_the_round_and_an_effect_ends_on_its_bearers_turn(stage):
    await muster(stage, "Agnes", "Berta")
    opening = await start(stage, "foe:Wolf", 5, 5, 1)
    first, second = ("Agnes", "Berta") if "Agnes to act" in opening else ("Berta", "Agnes")
    assert f"{second} to act" in await stage.say("gm: /gm fight next")
    await stage.say(f"gm: /gm effect who:{second} name:Blessed rounds:1")
    assert "Blessed ends" not in await stage.say("gm: /gm fight next")
    stage.load_dice(*((6, 5) if first == "Agnes" else (5, 6)), 1)
    assert "Blessed ends" not in await stage.say("gm: /gm fight next")
    last = await stage.say("gm: /gm fight next")
    assert "Blessed ends" in last and f"Round 2: {second} to act" in last


async def test_two_presses_of_one_button_are_one_step(three):
    card = await three.say("ann: [End turn]")
    card = replace(card, answers=card.answers[1:])
    assert not (await three.say("bob: [End turn]", on=card)).private
    late = await three.say("gm: [End turn]", on=card)
    assert late.private and "already over" in late
