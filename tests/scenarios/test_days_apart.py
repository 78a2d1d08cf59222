"""One calendar, and a private scene: each group is told of its own, wherever the GM types."""

import pytest

CELLAR = "in #table/cellar"
ANYWHERE = pytest.mark.parametrize("where", ["gm", f"gm {CELLAR}"])


@pytest.fixture
async def split(prague):
    """Ann's Greta is in a private scene, and Bob's Odo in none."""
    await prague.private_thread("cellar", "ann")
    await prague.say(f"gm {CELLAR}: /scene open who:Greta private:true")
    return prague


def told(reply):
    """What was newly shown in the campaign's channel, and what in the thread."""
    new = [seen for seen in reply.answers + reply.posted if not (seen.private or seen.edited)]
    home = "\n".join(seen.text for seen in new if seen.channel == "#table")
    return home, "\n".join(seen.text for seen in new if seen.channel != "#table")


def mentioned_in_thread(reply):
    everything = reply.answers + reply.posted
    return {name for seen in everything if seen.channel != "#table" for name in seen.pings}


async def plague_to_the_eve(stage, who, where):
    await stage.play(f"""
        gm: /gm edit who:{who} field:Luck value:0
        gm: /gm edit who:{who} field:CON value:1
        {where}: /disease who:{who} infect:Plague
        gm: /gm time pass days:1
        gm: [Do it anyway]
    """)
    stage.load_dice(*[6] * 20)


async def test_a_recap_keeps_a_private_death_to_its_scene(split):
    await plague_to_the_eve(split, "Greta", f"gm {CELLAR}")
    home, thread = told(await split.say("gm: [Pass one day]"))
    assert "Greta lies dying" in thread and "Greta" not in home
    assert "Greta" not in await split.say("bob: /journal recap")
    assert "Greta lies dying" in await split.say(f"ann {CELLAR}: /journal recap")


async def test_an_outsider_sickens_and_dies_at_home_whatever_is_pressed_in_the_thread(split):
    await plague_to_the_eve(split, "Odo", "gm")
    await split.say(f"gm {CELLAR}: /gm time pass days:1")
    for press, news in (("[Do it anyway]", "Odo lies dying"), ("[GM: Odo dies]", "Odo dies")):
        reply = await split.say(f"gm {CELLAR}: {press}")
        home, thread = told(reply)
        assert news in home and "Odo" not in thread
        assert "bob" in reply.pings and "bob" not in mentioned_in_thread(reply)
    assert "Odo dies" in await split.say("bob: /journal recap")


@pytest.mark.parametrize(("where", "who", "side"), [(f"gm {CELLAR}", "Odo", 0), ("gm", "Greta", 1)])
async def test_the_gms_blow_is_told_where_its_victim_is(split, where, who, side):
    await split.say(f"gm: /gm edit who:{who} field:Luck value:0")
    blow = f"/gm award what:Damage who:{who} amount:40"
    for line in (blow, blow, f"[GM: {who} dies]"):
        cards = told(await split.say(f"{where}: {line}"))
        assert who in cards[side] and not cards[1 - side]


async def test_a_card_about_both_groups_mentions_no_outsider_in_the_thread(split):
    blow = f"gm {CELLAR}: /gm award what:Damage who:Greta, Odo amount:40"
    await split.play(f"""
        gm: /gm edit who:Odo field:Luck value:0
        gm: /gm edit who:Greta field:Luck value:0
        {blow}
    """)
    reply = await split.say(blow)
    assert mentioned_in_thread(reply) == {"ann"}


async def test_hours_in_the_thread_tell_an_outsiders_news_at_home(split):
    await split.play(f"""
        gm: /gm effect who:Odo name:Hexed value:1 minutes:10
        gm {CELLAR}: /gm time pass hours:1
    """)
    home, thread = told(await split.say(f"gm {CELLAR}: [Do it anyway]"))
    assert "Hexed" in home and "Odo" not in thread and "passed" in thread


@ANYWHERE
async def test_a_seasons_rest_is_told_to_each_group_and_so_is_its_redo(split, where):
    await split.say(f"{where}: /gm time rest")
    split.load_dice(1, 1)
    home, thread = told(await split.say(f"{where}: [Do it anyway]"))
    assert "Summer rains" in home and "Lodging" in home and "Greta" not in home
    assert "Lodging" in thread and "Odo" not in thread
    assert "Undone: 1 June 1620" in told(await split.say(f"{where}: /gm undo"))[0]
    home, again = told(await split.say(f"{where}: /gm redo"))
    assert "New moon" in home and "days passed" in home and "Greta" not in home and again == thread
    assert "New moon" in await split.say("bob: /journal recap")


async def test_a_line_that_lists_both_groups_is_told_to_each(split):
    for player in (f"ann {CELLAR}", "bob"):
        await split.play(f"""
            {player}: /char orders
            {player}: [Next page]
            {player}: [Rations on the road: full > half]
        """)
    await split.play("gm: /travel to:Saxony\ngm: [Depart]")
    home, thread = told(await split.say("gm: [Do it anyway]"))
    assert "Underfed: Odo." in home and "Underfed: Greta." in thread and "Odo" not in thread
    assert "Condition of Saxony" in home and "forages" in thread and "forages" not in home


async def test_a_closed_thread_refuses_before_it_asks(split):
    await split.play("gm: /scene close\ngm in #table/loft: /scene open who:Odo")
    refused = await split.say(f"gm {CELLAR}: /gm time pass days:1")
    assert "scene is over" in refused and not refused.buttons


async def test_a_scenes_own_card_sums_up_a_long_rest(stage):
    await stage.play("""
        gm: /setup campaign name:Keep game:osr
        ann: /char new name:Ada quick:true
        bob: /char new name:Bors quick:true
        gm: /gm edit who:Ada field:max hp value:20
        gm: /gm edit who:Ada field:hp value:2
        gm: /scene open who:Ada private:true
        gm: /gm time rest days:5
    """)
    home, thread = told(await stage.say("gm: [Do it anyway]"))
    assert "HP 2 → 7" in thread and thread.count("→") == 1 and "Ada" not in home
