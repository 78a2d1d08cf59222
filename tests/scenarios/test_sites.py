"""A site through the real bot, from the GM's key to the party's return."""

import pytest

from bot.games.registry import GAMES
from tests.scenarios.test_solo import documents, newest_buttons


@pytest.mark.parametrize("game", GAMES)
async def test_a_site_is_played_by_buttons_and_survives_an_export(stage, game):
    await stage.play(f"""
        gm: /setup campaign name:Prague game:{game}
        ann: /char new name:Greta quick:true
        gm: /prep site name:Old Abbey rooms:6
        gm: [Read or change a room > 1]
        gm: [Rewrite]
        gm: {{Name: Porch | Your own note: Zyzzogeton | Foes: Skeleton | Rolls: 1}}
    """)
    assert not await stage.suggest("ann: /explore site:Old")
    hidden, missing = [await stage.say(f"ann: /explore site:{n}") for n in ("Old Abbey", "Nowhere")]
    assert hidden.private and hidden.text == missing.text
    entered = await stage.say("gm: /explore site:Old Abbey")
    assert "Skeleton" in entered.public and list(entered.files) == ["map.webp"]
    await stage.play("ann: [Fight]\ngm: /gm fight remove who:Skeleton 1\ngm: /gm fight end")
    assert "Porch" in (await stage.say("ann: [Back to the room]")).public
    assert "Zyzzogeton" not in await stage.say("ann: [More]")
    searched = await stage.say("ann: [Search]")
    assert "finds treasure" in searched.public and not searched.posts
    await stage.play("""
        gm: /campaign export
        gm in #copy: /campaign import file:prague-campaign.json name:Linz
    """)
    again = await stage.say("gm in #copy: /explore")
    assert "Turn 2" in again and "Search" not in again.buttons


async def test_the_largest_key_turns_its_pages(stage):
    await stage.play("gm: /setup campaign name:Prague\ngm: /prep site name:Deep Mine rooms:200")
    later = await stage.say("gm: [Later rooms]")
    assert later.private and later.menus["Read or change a room"][0].startswith("26 · ")
    assert "Deep Mine" in await stage.say("gm: /prep list")
    assert "5 to 200 rooms" in await stage.say("gm: /prep site name:Deeper rooms:201")


PREPARED = """
    gm: /setup campaign name:Prague game:{game}
    ann: /char new name:Greta quick:true
    gm: /prep site name:Old Crypt rooms:6
    gm: [Read or change a room > 1]
"""


async def test_a_note_reaches_the_gm_and_looks_to_a_player_like_no_note(new_stage):
    views = []
    for note in ("Zyzzogeton", ""):
        async with new_stage() as stage:
            await stage.play(PREPARED.format(game="osr"))
            for at in range(2, 7):
                await stage.play("gm: [Next room]\ngm: [Empty it]\ngm: [Rewrite]")
                await stage.say(f"gm: {{Name: Cell {at} | Your own note: {note}}}")
            await stage.say("gm: /explore site:Old Crypt")
            assert "Your note on" not in stage.seen_by("gm")
            await stage.play("ann: [Explore on]\nann: [More]")
            assert ("Your note on Cell" in stage.seen_by("gm")) == bool(note)
            assert ("Zyzzogeton" in await stage.say("gm: /gm panel")) == bool(note)
            views.append(stage.seen_by("ann"))
    assert views[0] == views[1]


async def test_prep_warns_and_a_person_met_leaves_no_empty_card(stage):
    await stage.play(PREPARED.format(game="microlite"))
    await stage.play("""
        gm: /prep fight name:Watch foes:2 Goblins
        gm: /prep npc name:Odo
        gm: /prep site name:Old Crypt
        gm: [Read or change a room > 1]
        gm: [Rewrite]
        gm: {Name: Porch | Foes: Skeleton}
    """)
    assert "Replaced: Skeleton" in await stage.say("gm: [Put in a prepared fight > Watch]")
    await stage.say("gm: [Empty it]")
    assert "will be shown Odo" in await stage.say("gm: [Put in a person or a handout > Odo]")
    await stage.say("gm: [Put the party here]")
    assert "What next?" in stage.seen_by("ann")
    await stage.say("ann: [Search]")
    assert "What next?" not in stage.seen_by("ann")


@pytest.mark.parametrize("game", GAMES)
async def test_a_party_with_no_light_buys_some_at_the_door(stage, game):
    await stage.play(PREPARED.format(game=game))
    for light in ("Torch", "Lantern", "Lamp", "Candle"):
        while not (await stage.say(f"ann: /item drop item:{light}")).private:
            pass
    await stage.say("gm: /explore site:Old Crypt")
    assert "Greta's torch" in await stage.say("ann: [Buy 6 torches]")


async def test_leaving_offers_the_xp_and_names_the_dying(stage):
    await stage.play(PREPARED.format(game="osr"))
    await stage.play("""
        bob: /char new name:Odo class:Guerrier quick:true
        gm: [Rewrite]
        gm: {Name: Porch | Rolls: 1}
        gm: [Put the party here]
    """)
    assert "GM: award the XP" not in (await stage.say("ann: [Search]")).buttons
    await stage.play("gm: /gm edit who:Odo field:hp value:0\ngm: /prep site name:Old Crypt")
    left = await stage.say("gm: [Take the party out]")
    assert "Carried out: Odo" in left.public
    assert "XP" in await stage.say("gm: [GM: award the XP]")


async def test_a_rest_with_no_gm_is_taken_back_whole(stage):
    stage.seed(1)
    await stage.play("ann in dm: /play game:Microlite20\nann in dm: [Barbarian]")
    await stage.say("ann in dm: [Set out]")
    for _ in range(40):
        await stage.wait(10)
        reply = await stage.say(f"ann in dm: [{newest_buttons(stage)[0]}]")
        if rest := next((one for one in reply.buttons if one.startswith("Rest and heal")), None):
            break
    before = await documents(stage)
    assert rest and "rest" in await stage.say(f"ann in dm: [{rest}]")
    assert await documents(stage) != before
    await stage.say("ann in dm: /gm undo")
    assert await documents(stage) == before


async def test_treasure_leaves_the_room_its_menu(stage):
    stage.seed(1)
    await stage.play(PREPARED.format(game="microlite"))
    await stage.play("gm: [Rewrite]\ngm: {Rolls: 10}\ngm: /explore site:Old Crypt")
    found = await stage.say("ann: [Search]")
    assert list(found.menus) == ["Something else"]
    assert (await stage.say("ann: [Take from the chest]")).menus["Take"]


async def test_a_caster_in_the_dark_is_offered_light_and_the_fallen_are_named(stage):
    await stage.play("""
        gm: /setup campaign name:Prague game:microlite
        ann: /char new name:Alys class:Sorceress quick:true
        bob: /char new name:Odo quick:true
        gm: /prep site name:Old Crypt rooms:6
    """)
    for who in ("ann", "bob"):
        await stage.say(f"{who}: /item drop item:all torches")
    await stage.say("gm: /gm edit who:Alys field:hp value:=1")  # too weak to pay for it
    assert "Alys: cast Light" not in (await stage.say("gm: /explore site:Old Crypt")).buttons
    await stage.play("gm: /gm edit who:Alys field:hp value:=9\nann: /explore")
    assert "Alys's light spell" in await stage.say("ann: [Alys: cast Light]")
    await stage.say("gm: /gm edit who:Alys field:hp value:=0")
    room = await stage.say("bob: /explore")
    assert "must be carried: Alys" in room and "Alys's" not in room


async def test_a_rewards_menu_and_lines_are_its_own(stage):
    await stage.play(PREPARED.format(game="microlite"))
    await stage.play("""
        gm: /gm loot what:2 Healing Potion 1d6
        gm: /journal add kind:quest title:Bell text:Find it.
        gm: /journal edit entry:Bell reward:60 silver, 10 xp, Healing Potion 1d6
        gm: /journal reveal entry:Bell
        gm: /journal quest entry:Bell
    """)
    paid = await stage.say("gm: [GM: give the reward]")
    assert paid.menus["Take"] == ["Healing Potion 1d6"]
    assert paid.public.index("finds loot") > paid.public.index("XP 0") > 0


async def test_an_arrival_gives_its_date_route_and_food_once(stage):
    stage.seed(1)
    await stage.play("""
        gm: /setup campaign name:Prague game:black-death
        ann: /char new name:Greta quick:true
        gm: /travel to:Leipzig
    """)
    card = (await stage.say("gm: [Depart]")).public.partition("Proposed")[0]
    assert [card.count(words) for words in ("April 1620", "Food", "To Leipzig")] == [1, 1, 0]
