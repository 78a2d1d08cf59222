from types import SimpleNamespace

from bot.cards.compose import notice
from bot.cards.press import Stamp
from bot.pipeline import forms

QUEST = "gm: {Title: The Bell | What: Fetch it.\\nSoon. | For you: It is cursed | Reward: a xyzzy}"


async def test_a_refused_form_reopens_as_it_was_typed(prague):
    await prague.say("gm: /prep list")
    await prague.say("gm: [New quest]")
    refusal = await prague.say(QUEST)
    assert refusal.buttons == ["Try again"] and not refusal.public
    await prague.say("gm: [Try again]")
    await prague.say("gm: {Reward: a plugh}")
    await prague.say("gm: [Try again]")
    await prague.say("gm: {Reward: 100 Gr}")
    entry = await prague.say("gm: /journal show entry:The Bell")
    assert all(part in entry for part in ("Fetch it.", "Soon.", "It is cursed", "100 Gr"))


async def test_a_restart_loses_only_what_was_refused_before_it(prague):
    await prague.say("gm: /prep list")
    await prague.say("gm: [New quest]")
    await prague.say(QUEST)
    await prague.restart()
    assert "no longer have" in await prague.say("gm: [Try again]")
    await prague.say("gm: [New quest]")
    await prague.restart()
    await prague.say(QUEST)
    await prague.say("gm: [Try again]")
    assert "It is cursed" in await prague.say("gm: {Reward: 100 Gr}")


async def test_refused_text_is_bounded_and_its_authors_alone():
    kept, count = forms.Forms(), forms.LETTERS // 4000 + 1
    for id in range(count):
        interaction = SimpleNamespace(id=id, user=SimpleNamespace(id=1))
        kept.offer_again(notice("No."), interaction, "Say[]", {"text": "x" * 4000}, Stamp())
    newest = f"{count - 1:x}"
    assert kept.reopen(1, newest).modal
    assert not (kept.reopen(1, "0").modal or kept.reopen(2, newest).modal)
