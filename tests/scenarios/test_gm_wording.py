"""The GM's commands say what they did, and what they left undone."""

from unittest import mock

import pytest

from bot.features import printing
from tests.support.invariants import decoded, documents


async def begin(stage, game):
    await stage.say(f"gm: /setup campaign name:Here game:{game}")
    kind = " class:Guerrier" * (game == "osr")  # who can't appraise
    await stage.say(f"ann: /char new name:Greta quick:true{kind}")


async def greta(stage):
    return next(v for k, v in decoded(await documents(stage)).items() if k.startswith("persona:c"))


async def test_valuables_show_the_gm_their_worth_and_earn_xp_once_sold(stage):
    await begin(stage, "osr")
    purse = (await greta(stage)).purse
    found = await stage.say("gm: /gm loot what:gold crown (500 gp)")
    assert "worth 500 gp" in found and "500" not in found.public and "XP" in found.public
    assert "500" not in str(await stage.say("ann: /item take"))
    await stage.play("gm: /gm loot what:ring (20 gp) who:Greta\ngm: /gm panel")
    assert "520 gp" in await stage.say("gm: [Go to > Valuables]")
    await stage.play("gm: [Sell them all]\ngm: [GM: award the XP]")
    assert ((await greta(stage)).xp, (await greta(stage)).purse) == (520, purse)
    assert "Nothing is waiting" in await stage.say("gm: /gm panel")


async def test_an_edit_that_moves_a_number_says_so_and_how_to_set_a_negative(stage):
    await begin(stage, "osr")
    moved = await stage.say("gm: /gm edit who:Greta field:hp value:-1")
    assert "lowered by 1" in moved and "=-1" in moved
    assert "raised by 1" in await stage.say("gm: /gm edit who:Greta field:hp value:+50")
    assert "set by the GM" in await stage.say("gm: /gm edit who:Greta field:hp value:=-3")
    assert (await greta(stage)).hp == -3


@pytest.mark.parametrize(
    ("game", "effect", "is_label"),
    [
        ("microlite", "Poisoned", True),
        ("microlite", "Poisoned value:-2", False),
        ("microlite", "Blinded", False),
        ("black-death", "Gloomy", True),
        ("black-death", "Poisoned", False),
    ],
)
async def test_an_effect_that_is_only_a_label_says_so(stage, game, effect, is_label):
    await begin(stage, game)
    assert (
        "only a label" in await stage.say(f"gm: /gm effect who:Greta name:{effect}")
    ) == is_label


async def test_a_printed_sheet_leaves_out_wounds(prague):
    with mock.patch.object(printing, "Paper", wraps=printing.Paper) as paper:
        await prague.play("""
            ann: /char print
            gm: /gm edit who:Greta field:CON value:-2
            ann: /char print
        """)
    whole, wounded = paper.call_args_list
    assert whole == wounded and (await greta(prague)).lost == {"CON": 2}


async def test_a_person_made_unasked_can_be_discarded(prague):
    assert "press Remove" in await prague.say("gm: /prep npc")
    await prague.say("gm: [Remove]")
    assert "Nothing yet" in await prague.say("gm: /prep list")
