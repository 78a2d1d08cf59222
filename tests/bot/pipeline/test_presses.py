"""Which presses count: not a double tap, and not one from another history."""

import shutil

from tests.support import campaigns
from tests.support.invariants import decoded, documents


async def test_only_a_true_double_tap_counts_once(prague):
    panel = await prague.say("gm: /gm panel")
    await prague.together("gm: [On to game night]", "gm: [On to game night]")
    assert "counts once" in await prague.say("gm: [On to game night]", on=panel)
    await prague.wait(10)
    await prague.say("gm: [On to game night]", on=panel)
    assert decoded(await documents(prague))["calendar:"].night == 3


async def test_a_lost_question_can_be_asked_for_again(prague):
    await prague.say("gm: /gm award what:40 who:Greta")
    sheet = await prague.say("ann: /char sheet")
    first, again = [await prague.say("ann: [Advance]", on=sheet) for _ in range(2)]
    assert again.text == first.text and "counts once" not in again


async def test_a_button_from_before_a_restore_is_stale(prague, tmp_path):
    kept = await prague.say("ann: /roll dice:1d1+776")
    await prague.restart()
    shutil.copy(prague.database, tmp_path / "backup")
    await prague.say("gm: /gm time set date:1 June 1630")
    lost = await prague.say("gm: [More]")
    await prague.bot.close()
    shutil.copy(tmp_path / "backup", prague.database)
    await prague.restart()
    assert "restored" in await prague.say("gm: [Undo]", on=lost)
    await prague.say("gm: /gm effect who:Greta name:Hexed")
    before = await documents(prague)
    assert "restored" in await prague.say("gm: [Undo]", on=lost)
    assert await documents(prague) == before
    assert "777" in await prague.say("ann: [Roll again]", on=kept)


async def test_a_command_with_a_secret_in_its_options_is_answered_privately(stage):
    await campaigns.begin(stage, "osr")
    for line in ("gm: /gm loot what:chalice worth 50 gp", "ann: /roll label:50 lies secret:blind"):
        reply = await stage.say(line)
        assert reply.private and len(reply.posted) == 1 and "50" not in reply.public
