"""A fight stays true through questions, erasures, imports and talk in its channel."""

import pytest

from bot.games.registry import GAMES
from tests.rules.core.fight.test_live_card import MOBS, fight_of, main_button, muster
from tests.support.invariants import decoded, documents, live_cards, public_messages


def live_title(stage):
    [card] = live_cards(stage)
    return card.embeds[0]["title"]


@pytest.fixture
async def asked(stage):
    """Automatic wolves have ambushed two who choose `ask`, and one of those owes an answer."""
    await stage.play(
        """gm: /setup campaign name:Prague
        ann: /char new name:Greta class:Magician quick:true
        bob: /char new name:Hans class:Fool quick:true
        ann: /char orders
        ann: [Luck against wounds > ask]
        bob: /char orders
        bob: [Luck against wounds > ask]
        gm: /campaign option name:foes value:automatic
        gm: /gm fight start foe:9 Wolves ambush:foes"""
    )
    name = live_title(stage).removeprefix("Round 1: ").removesuffix(" to answer")
    return (name, "ann", "bob") if name == "Greta" else (name, "bob", "ann")


async def test_the_card_names_who_must_answer_and_another_attack_asks_first(stage, asked):
    name, _, other = asked
    assert name in ("Greta", "Hans")
    before = await documents(stage)
    reply = await stage.say(f"{other}: /attack target:Wolf 1")
    assert reply.private and f"waiting for {name}" in reply and "Do it anyway" in reply.buttons
    assert await documents(stage) == before


async def test_someone_caught_unawares_is_asked_before_attacking(prague):
    await prague.say("gm: /gm fight start foe:Wolf ambush:foes")
    reply = await prague.say("ann: /attack target:Wolf 1")
    assert reply.private and "unawares" in reply and not (await fight_of(prague)).acted
    await prague.say("ann: [Do it anyway]")
    assert (await fight_of(prague)).acted == ["c~2"]


async def test_the_foes_go_on_once_whoever_owed_an_answer_is_erased(stage, asked):
    _, player, _ = asked
    before = await fight_of(stage)
    await stage.say(f"{player}: /char delete")
    reply = await stage.say(f"{player}: [Erase for good]")
    after = await fight_of(stage)
    assert (after.round, len(after.acted)) > (before.round, len(before.acted))
    assert any("attack" in post for post in reply.posts)
    assert live_cards(stage) == public_messages(stage)[:1]
    assert "hit: Wolf" not in await stage.say("gm: /gm log")


async def test_an_import_asks_the_fights_question_once(stage, asked):
    [file] = (await stage.say("gm: /campaign export")).files
    await stage.say(f"gm: /campaign import file:{file}")
    reply = await stage.say("gm: [Replace it]")
    assert sum(f"{asked[0]} faces" in seen.text for seen in reply.messages + reply.posted) == 1


@pytest.mark.parametrize("game", GAMES)
async def test_automatic_foes_act_once_whoever_was_up_is_erased(stage, game):
    await muster(stage, game)
    await stage.say(f"gm: /gm fight start foe:{MOBS[game]}")
    await stage.say(f"gm: /gm fight order first:Greta, {MOBS[game]}")
    await stage.say("gm: /campaign option name:foes value:automatic")
    await stage.say("ann: /char delete")
    reply = await stage.say("ann: [Erase for good]")
    assert any(f"{MOBS[game]} 1" in post.partition("\n")[0] for post in reply.posts)
    assert main_button(stage) != "Roll their attacks"


@pytest.mark.parametrize("game", GAMES)
async def test_any_public_reply_moves_the_card_down_and_pings_nobody_again(stage, game):
    await muster(stage, game)
    await stage.say(f"gm: /gm fight start foe:{MOBS[game]}")
    for line in ("ann: /roll dice:2d6", "gm: /gm loot what:dagger", "bob: /item buy item:dagger"):
        assert not (await stage.say(line)).pings
        assert live_cards(stage) == public_messages(stage)[:1]
    cards = live_cards(stage)
    await stage.say("ann: /roll dice:2d6 secret:secret")
    assert live_cards(stage) == cards


@pytest.mark.parametrize("game", GAMES)
async def test_a_mobs_line_counts_its_conditions(stage, game):
    await muster(stage, game)
    await stage.say(f"gm: /gm fight start foe:9 {MOBS[game]}s")
    await stage.say(f"gm: /gm effect who:{MOBS[game]} 1, {MOBS[game]} 2 name:Asleep")
    assert "Asleep ×2" in live_cards(stage)[0].embeds[0]["description"]


@pytest.mark.parametrize("game", GAMES)
async def test_no_run_is_offered_that_would_gain_no_ground(stage, game):
    await stage.say(f"gm: /setup campaign name:Prague game:{game}")
    calling = {"black-death": "Fool", "microlite": "Paladin", "osr": "Fighter"}[game]
    await stage.say(f"ann: /char new name:Greta class:{calling} quick:true")
    await stage.say(f"bob: /char new name:Ilse class:{calling} quick:true")
    await stage.say(f"gm: /gm fight start foe:{MOBS[game]} distance:900")
    await stage.say("gm: /gm fight order first:Greta, Ilse")
    await stage.say("ann: [Close in]")
    before = (await fight_of(stage)).distance
    if (label := main_button(stage)) == "Close in":  # only for someone faster
        await stage.say("bob: [Close in]")
        assert (await fight_of(stage)).distance < before
    else:
        assert label == "End turn" and "Close in" not in str(live_cards(stage)[0].components)


@pytest.mark.parametrize("answer", ["GM: roll loot", "GM: no loot"])
async def test_the_fallen_are_searched_among_standing_foes_only_if_the_gm_says(prague, answer):
    await prague.say("gm: /gm fight start foe:3 Brigands")
    await prague.say("gm: /gm edit who:Brigand 1 field:CON value:0")
    assert "Treasure" not in await prague.say("gm: /gm fight end")
    await prague.play("gm: /gm fight start foe:Wolf\ngm: /gm fight end")  # it outlasts another
    await prague.say(f"gm: [{answer}]")
    chest = decoded(await documents(prague))["chest:"]
    assert bool(chest.lying_after) == (answer == "GM: roll loot")


async def test_what_a_secret_check_imposes_ends_in_secret(prague):
    prague.load_dice(6, 6, 6)
    assert "Drunk" in await prague.say("ann: /check what:Carouse secret:secret")
    await prague.say("gm: /gm time pass days:1")
    assert "Drunk" not in prague.seen_by("bob") and "drinks" not in prague.seen_by("bob")
    assert not decoded(await documents(prague))["persona:c~2"].conditions


async def test_a_sum_of_blows_keeps_their_sources_and_drained_str_explains_its_hp(stage):
    await stage.say("gm: /setup campaign name:Keep game:microlite")
    await stage.say("ann: /char new name:Bo class:Paladin quick:true")
    await stage.say("gm: /gm fight start foe:Wight ambush:foes")
    stage.load_dice(19, 1, 1, 2)  # a hit, its damage, a failed save, and the STR drained
    reply = await stage.say("gm: [Roll their attacks]")
    [line] = [line for line in reply.answers[0].text.splitlines() if "Bo: HP" in line]
    assert "damage from Wight 1" in line and "STR lost to Wight 1's touch" in line
    bo = decoded(await documents(stage))["persona:c~2"]
    before, after = map(int, line.partition("HP ")[2].partition(" (")[0].split(" → "))
    assert before - after == bo.wounds + 2
