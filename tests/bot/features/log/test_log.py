from bot.features.log import chronicle
from tests.support import campaigns


async def test_the_log_pages_filters_and_undoes(stage):
    await campaigns.begin(stage)
    await stage.play("gm: /gm edit who:Greta field:Luck value:2\n" + "bob: /roll 1d6\n" * 14)
    newest = await stage.say("gm: /gm log")
    assert newest.private and "New character" not in newest
    older = await stage.say("gm: [Older]")
    assert "New character: Greta" in older and "New character: Jakob" in older
    greta = await stage.say("gm: [Only one character > Greta]")
    assert [label.split()[0] for label in greta.menus["Open an entry"]] == ["4", "2"]
    assert "Luck 6 → 2" in await stage.say("gm: [Open an entry > 4 ·]")
    assert "Undone" in await stage.say("gm: [Undo]")
    assert "~~4 · Greta: Luck 6 → 2" in await stage.say("gm: /gm log who:greta")


async def test_the_recap_begins_after_ones_own_last_public_action(stage):
    await campaigns.begin(stage)
    await stage.play("""
        bob: /roll dice:1d6 label:before
        ann: /roll dice:1d6 label:mine
        bob: /roll dice:1d6 label:after
        bob: /roll dice:1d6 label:hidden secret:secret
        gm: /gm edit who:Jakob field:Luck value:2
        gm: /gm undo
        ann: /char note text:Not an action
        ann: /char sheet
    """)
    recap = await stage.say("ann: [Catch me up]")
    assert recap.private and "after" in recap
    assert not any(word in recap for word in ("before", "mine", "hidden", "· Jakob: Luck"))


async def test_the_chronicle_keeps_secrets_unless_asked_and_text_stays_text(stage):
    await campaigns.begin(stage)
    await stage.say("ann: /roll dice:1d6", label="<b>[x](http://e.com)")
    await stage.say("ann: /roll dice:1d6 label:whisper secret:secret")
    shared = (await campaigns.export(stage, "gm: /campaign chronicle")).decode()
    assert shared.startswith("# The chronicle of Prague\n\n## Played on ")
    assert r"\<b>[x]\(http\://e.com)" in shared and "whisper" not in shared
    whole = (await campaigns.export(stage, "gm: [With secrets]")).decode()
    assert whole.index("Prague begins") < whole.index("Greta") < whole.index("whisper")


async def test_a_long_chronicle_comes_in_volumes_that_miss_nothing(stage, monkeypatch):
    monkeypatch.setattr(chronicle, "VOLUME_ENTRIES", 4)
    await stage.say("gm: /setup campaign name:Prague")
    await stage.play("".join(f"ann: /roll dice:1d6 label:tale{n}\n" for n in range(6)))
    later = await stage.say("gm: /campaign chronicle")
    earlier = await stage.say("gm: [Earlier chronicle]")
    assert "Earlier chronicle" not in earlier.buttons
    text = b"".join([*earlier.files.values(), *later.files.values()])
    assert [text.count(b"tale%d" % n) for n in range(6)] == [1] * 6


async def test_a_recap_tells_what_was_gained_and_the_log_what_was_rolled(stage):
    await campaigns.begin(stage)
    await stage.say("gm: /gm loot what:Rapier who:Greta")
    await stage.play("ann: /roll dice:2d1+7\nbob: /help")
    assert "Rapier" in await stage.say("bob: [Catch me up]")
    assert "9: 2d1 (1, 1) + 7 = 9" in await stage.say("gm: /gm log")
