"""Pasted foes, the fallen and party treasure, as a GM meets them in the d20 games."""

import pytest

from tests.support.invariants import decoded, documents

CLAWS = "AC 6 [13], HD 2, Att 2 x claw (1d3 + paralysis)"
PARTY = """
    gm: /setup campaign name:Fen game:osr
    gm: /char enter name:Odo class:Ministre abilities:9 9 13 9 9 13 skills:First aid 2 gear:Torch money:5 other:HP 6
    gm: /char enter name:Ulf class:Guerrier abilities:13 9 9 9 9 3 other:HP 8
"""  # noqa: E501


async def stored(stage, kind):
    return [v for k, v in decoded(await documents(stage)).items() if k.startswith(kind)]


@pytest.mark.parametrize("game", ["osr", "microlite"])
async def test_a_name_or_a_line_shows_a_foe_to_be_undead(stage, game):
    await stage.say(f"gm: /setup campaign name:Fen game:{game}")
    for name, more, is_undead in [
        ("Vampire Bat", "", False),
        ("Ghoul Hunter", "; turns undead", False),
        ("Pale Wight", ", not undead", False),
        ("Skeleton Archer", "", True),
        ("Wraith of the Fen", "", True),
        ("Gaunt", "; Undead: makes no noise", True),
        ("Barrow Ghoul", "", True),
    ]:
        card = await stage.say(f"gm: /gm foe name:{name}", stats=CLAWS + more)
        assert ("Not undead" in card.buttons) == is_undead, name
    assert "It is undead" in (await stage.say("gm: [Not undead]")).buttons
    assert "It is undead" in (await stage.say("gm: /gm foe name:Barrow Ghoul stats:HP 9")).buttons


@pytest.mark.parametrize(("name", "outcome"), [("Barrow Ghoul", "success"), ("Gaunt", "no effect")])
async def test_a_turning_agrees_with_its_roll(stage, name, outcome):
    await stage.play(f"{PARTY}gm: /gm foe name:{name} stats:{CLAWS}")
    stage.load_dice(5, 6, 6, 1)
    await stage.say(f"gm: /gm fight start foe:{name}")
    stage.load_dice(15)
    card = (await stage.say("gm: /check what:Turn undead as:Odo")).public
    assert f"Turn undead: {outcome}" in card and "failure" not in card and "tagged" not in card
    assert ("success" in card) == (outcome == "success")


async def test_the_form_takes_a_foes_name_from_its_line(stage):
    await stage.play(f"{PARTY}gm: /prep list\ngm: [New foe]")
    assert "Give it a name" in await stage.say(f"gm: {{Its stat line: {CLAWS}}}")
    await stage.play("gm: /prep list\ngm: [New foe]")
    await stage.say(f"gm: {{Its stat line: Mire Kobold: {CLAWS}}}")
    assert (await stage.say("gm: /prep list")).menus["Open"] == ["Mire Kobold"]


async def test_valuables_are_listed_first_and_sold_for_the_party(stage):
    await stage.play(PARTY + "gm: /gm loot what:bell (1500 gp), ruby (100 gp), cup (7 gp) who:Ulf")
    purses = [one.purse for one in await stored(stage, "persona:c")]
    listing = await stage.say("gm: [Sell the valuables]")
    assert "bell" in listing and not listing.public
    await stage.play("gm: [Sell only > ruby]\ngm: /item sell item:cup as:Ulf")
    [chest], heroes = await stored(stage, "party"), await stored(stage, "persona:c")
    assert chest.purse == 107 * 100 and [one.purse for one in heroes] == purses
    assert [item.label for one in heroes for item in one.pack if item.worth] == ["bell"]


async def test_the_dying_come_last_after_a_fight_and_carry_no_torch(stage):
    await stage.play(PARTY + "gm: /char sheet who:Odo\ngm: [Hire]\ngm: [Hire > Torchbearer]")
    assert "Hire" not in (await stage.say("gm: /char sheet who:Ulf")).buttons
    await stage.say("gm: /prep site name:Barrow kind:crypt")
    assert "Torchbearer 1's torch" in await stage.say("gm: [Lead the party in]")
    stage.load_dice(4, 6, 6, 6, 1)
    await stage.say("gm: /gm fight start foe:Goblin")
    await stage.say("gm: /gm edit who:Torchbearer 1 field:hp value:=-2")
    await stage.say("gm: /gm edit who:Goblin 1 field:hp value:0")
    *_, room, aid = (await stage.say("gm: [End the fight]")).posted
    assert "Torchbearer 1 needs help" in aid.text and "The party's torch" in room.text
    assert "Torchbearer 1 is dying" in await stage.say("gm: /gm panel")
    offered = await stage.say("gm: [Go to > Torchbearer 1 is dying]")
    assert "Odo: First aid for Torchbearer 1" in offered.buttons
    await stage.say("gm: /gm edit who:Torchbearer 1 field:hp value:=-10")
    assert "Torchbearer 1: at death's door" in await stage.say("gm: /gm panel")
    await stage.say("gm: [GM: Torchbearer 1 dies]")
    assert "is dead, and past first aid" in await stage.say("gm: [Odo: First aid for Torch]")


async def test_what_a_hit_may_bring_is_spelt_out_once(stage):
    claws = CLAWS.replace("paralysis", "energy drain")
    await stage.play(f"{PARTY}gm: /gm foe name:Gaunt stats:{claws}, HP 9")
    stage.load_dice(1, 1, 6)
    await stage.say("gm: /gm fight start foe:Gaunt count:2")
    stage.load_dice(*[1, 19, 1, 19, 1, 2, 19, 1, 19, 1])
    card = await stage.say("gm: [Roll for foes]")
    assert card.text.count("Left to the GM") == 1 and "likewise" in card
