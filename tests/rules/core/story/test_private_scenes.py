"""What the table is shown in a private scene is known only to those present."""

import pytest

from tests.support import campaigns

CRYPT = "in #table/crypt"


@pytest.fixture
async def split(prague):
    await prague.private_thread("crypt", "bob")
    await prague.say(f"gm {CRYPT}: /scene open who:Odo private:true")
    return prague


async def outside(stage):
    """All that Greta's player can read of the story."""
    cards = [await stage.say(f"ann: /journal {verb}") for verb in ("show", "recap")]
    chronicle = await campaigns.export(stage, "gm: /campaign chronicle")
    return "".join(card.raw for card in cards) + chronicle.decode()


@pytest.mark.parametrize(
    "script",
    [
        f"bob {CRYPT}: /journal add title:Quail text:Anselm did it",
        f"gm: /journal add title:Quail text:Anselm did it\ngm {CRYPT}: /journal reveal entry:Quail",
        f"gm {CRYPT}: /journal add title:Quail text:Anselm\ngm {CRYPT}: [Reveal to those here]",
    ],
)
async def test_an_entry_stays_in_the_scene_until_someone_tells_everyone(split, script):
    await split.play(script)
    assert "Quail" not in await outside(split)
    assert "New note: Quail" in (await split.say(f"bob {CRYPT}: /journal recap")).public
    assert "Quail" not in await split.say("bob: /journal recap")
    told = await split.say(f"bob {CRYPT}: [Tell everyone]")
    assert any("Anselm" in seen.text and seen.channel != told.channel for seen in told.posted)
    assert "Anselm" in await split.say("ann: /journal show entry:Quail")


async def test_a_handout_found_there_can_be_shared_after_the_scene(split):
    await split.play("""
        gm: /journal add title:Quail kind:handout text:Anselm did it
        gm: /prep site name:Old Abbey rooms:6
        gm: [Read or change a room > 1]
    """)
    await split.play(f"""
        gm: [Put in a person or a handout > Quail]
        gm {CRYPT}: /explore site:Old Abbey
        gm {CRYPT}: /scene close
    """)
    assert "Quail" not in await outside(split)
    await split.play("bob: /journal show entry:Quail\nbob: [Reveal to everyone]")
    assert "Anselm" in await outside(split)


async def test_a_common_quest_ends_for_everyone_only_when_they_are_told(split):
    await split.play("gm: /journal add title:Bell text:Lost. reward:3 AP\ngm: [Reveal to everyone]")
    await split.say(f"gm {CRYPT}: /journal quest entry:Bell status:done")
    assert "done" not in await outside(split)
    await split.say(f"gm {CRYPT}: [Tell everyone]")
    assert "Bell (done)" in await outside(split)


@pytest.mark.parametrize("deed", ["/say text:Hush as:Sexton", "/gm fight start foe:Sexton"])
async def test_a_hidden_person_is_met_only_by_those_present(split, deed):
    await split.play(f"gm: /prep npc name:Sexton text:Limps.\ngm {CRYPT}: {deed}")
    await split.say("gm: /journal edit entry:Sexton text:Limps badly.")
    assert "Sexton" not in await outside(split)
    assert "Sexton" not in str(await split.suggest("ann: /check what:Influence vs:Sex"))
    assert "Sexton" in str(await split.suggest(f"bob {CRYPT}: /check what:Influence vs:Sex"))
    assert "Sexton" in (await split.say(f"bob {CRYPT}: /journal recap")).public


async def test_wages_do_not_give_away_someone_hired_there(split):
    await split.play(f"""
        gm: /prep npc name:Sexton
        gm: /gm edit who:Odo field:money value:50 Gr
        gm {CRYPT}: /item buy item:Sexton as:Odo
        gm {CRYPT}: /scene close
    """)
    assert "Sexton" not in (await split.say("gm: /gm time pass days:1")).public
    assert "Sexton's wages" in await split.say("bob: [More]")
