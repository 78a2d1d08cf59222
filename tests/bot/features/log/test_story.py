"""The chronicle and /journal recap tell the story, and leave the dice out."""

from bot.features.log import last_time
from tests.support import campaigns

EVENING = """
    gm: /journal add title:The lost bell text:Who took it? secret:The sexton. reward:5 AP
    gm: [Reveal to everyone]
    gm: /journal add title:Widow Anna kind:person text:She heard it ring.
    gm: [Reveal to everyone]
    gm: /journal add title:The Sexton kind:person text:Not yet met.
    gm: /gm ask what:Climb
    ann: [Roll]
    gm: /roll 1d6
    bob: [Roll]
    gm: /gm fight start foe:2 Wolves
    ann: /attack target:Wolf 1
    gm: /gm edit who:Wolf 1 field:CON value:0
    gm: /gm edit who:Wolf 2 field:CON value:0
    gm: /gm fight end
    ann: /item buy item:Candle
"""


async def test_the_chronicle_has_one_line_for_a_fight_or_a_group_check(prague):
    await prague.play(EVENING + "gm: /gm panel\ngm: [On to game night]\nann: /check what:Swim")
    text = (await campaigns.export(prague, "gm: /campaign chronicle")).decode()
    lines = text.splitlines()
    [climb], [fight] = ([line for line in lines if word in line] for word in ("Climb", "Wolf"))
    assert "Greta" in climb and "Odo" in climb and "beat Wolf ×2" in fight
    assert text.count("## Played on") == 2 and "Candle" not in text and "1d6" not in text
    assert text.index("Who took it?") < text.index("Game night 2") < text.index("## The journal")
    assert "exton" not in text
    assert b"The sexton. *(secret)*" in await campaigns.export(prague, "gm: [With secrets]")
    assert b"Candle" in await campaigns.export(prague, "gm: [Every roll]")


async def test_a_recap_has_the_place_quests_people_and_the_last_nights_news(prague):
    await prague.play(f"gm: /gm panel\ngm: [On to game night]\n{EVENING}")
    await prague.play("gm: /gm panel\ngm: [On to game night]")
    recap = await prague.say("gm: /journal recap")
    for part in ("1 March 1620", "Bohemia", "The lost bell: Who took it?", "Widow Anna", "Wolf ×2"):
        assert part in recap.public
    assert "exton" not in recap.raw and "joins the party" not in recap and "Climb" not in recap
    assert recap.menus["Read in the journal"] == ["The lost bell", "Widow Anna"]
    await prague.play("gm: /journal quest entry:bell\ngm: /gm undo")
    assert "Quest done" not in await prague.say("ann: /journal recap")


async def test_a_long_silence_ends_a_night_that_no_gm_opened(prague):
    await prague.wait(3 * 86400)
    await prague.play(EVENING)
    assert "joins the party" not in await prague.say("ann: /journal recap")
    assert (await campaigns.export(prague, "gm: /campaign chronicle")).count(b"## Played on") == 2


async def test_a_recap_finds_where_the_night_began_across_pages_of_the_log(prague, monkeypatch):
    await prague.say("gm: /gm loot what:77 Gr")
    await prague.wait(86400)
    await prague.play(EVENING)
    whole = (await prague.say("gm: /journal recap")).public
    assert "Wolf ×2" in whole and "77 Gr" not in whole
    monkeypatch.setattr(last_time, "PAGE", 1)
    assert (await prague.say("gm: /journal recap")).public == whole


async def test_people_who_have_spoken_are_met_by_name_alone(prague):
    await prague.play("""
        gm: /prep npc name:Hans text:Limps.
        gm: /journal add title:Marta kind:person text:Limps too.
        gm: /prep npc name:Sexton
        gm: /say text:Halt! as:Hans
        gm: /say text:Let them by. as:Marta
    """)
    recap = await prague.say("ann: /journal recap")
    text = (await campaigns.export(prague, "gm: /campaign chronicle")).decode()
    assert "Marta and Hans" in recap.public and "#### Hans" in text and "#### Marta" in text
    assert not any(word in recap.raw + text for word in ("Limps", "Sexton"))


async def test_the_chronicle_says_who_did_what_and_leaves_out_the_controls(prague):
    await prague.play("""
        gm: /gm edit who:Greta field:money value:50 Gr
        gm: /prep npc name:Hans
        gm: /journal reveal entry:Hans to:Greta
        ann: /item give item:1 Gr to:Hans
        ann: /item give item:2 Gr to:Odo
        gm: /item buy item:Hans as:Greta
        gm in #table/crypt: /scene open who:Odo
        gm in #table/crypt: /gm fight start foe:Wolf ambush:party
        gm in #table/crypt: /gm fight end
        gm in #table/crypt: /scene close
        gm: /prep site name:Old Abbey rooms:6
        gm: [Lead the party in]
        ann: [Search]
        ann: /travel to:Moravia
        bob: /char away
    """)
    text = (await campaigns.export(prague, "gm: /campaign chronicle")).decode()
    for told in ("gives 1 Gr to Hans", "Greta hires Hans", "Odo fought Wolf", "enters Old Abbey"):
        assert told in text
    for noise in ("/", "to Odo", "to read", "cene", "Ways:", "Proposed", "Away"):
        assert noise not in text


async def test_a_recap_keeps_fights_cures_and_successors_and_has_one_line_of_treasure(prague):
    await prague.play("""
        gm: /gm fight start foe:Wolf
        gm: /gm edit who:Wolf 1 field:CON value:0
        gm: /gm fight end
        cat: /char new name:Kaspar quick:true
    """)
    await prague.play("".join(f"gm: /gm loot what:{n} Gr\n" for n in range(1, 14)))
    recap = await prague.say("gm: /journal recap")
    assert "beat Wolf" in recap and "Kaspar joins" in recap and "Greta joins" not in recap
    assert recap.text.count("Treasure") == 1 and "1 Gr; 2 Gr" in recap


async def test_a_cure_follows_its_disease_in_the_recap_and_the_chronicle(prague):
    await prague.play(
        "gm: /disease who:Greta infect:Cholera\ngm: /gm edit who:Greta field:cure value:Cholera"
    )
    recap = (await prague.say("gm: /journal recap")).text
    for text in (recap, (await campaigns.export(prague, "gm: /campaign chronicle")).decode()):
        assert text.index("Greta has Cholera") < text.index("Greta is rid of Cholera")


async def test_the_chronicle_drops_the_bots_housekeeping_but_not_a_players_words(prague):
    await prague.play("""
        gm: /campaign option name:pace value:daily
        ann: /say text:I had to answer him
        gm: /gm ask what:Climb
    """)
    for _ in range(2):
        await prague.wait(13 * 3600)
    text = (await campaigns.export(prague, "gm: /campaign chronicle")).decode()
    assert text.count("I had to") == 1 and "answer him" in text and "Time is up" not in text
    assert any("Greta:" in line and "Odo:" in line for line in text.splitlines())


async def test_the_chronicle_lists_every_purchase_and_is_unchanged_by_looking_again(stage):
    stage.seed(1)
    await stage.play("""
        ann in dm: /play game:black
        ann in dm: [Landsknecht]
        ann in dm: [Money]
        ann in dm: [Skip]
        ann in dm: /gm chair
        ann in dm: [Take the chair]
        ann in dm: /gm loot what:5000 Gr
        ann in dm: /gm chair
        ann in dm: [Hand it over]
        ann in dm: /play
    """)
    card = await stage.say("ann in dm: [Buy the suggested kit]")
    text = await campaigns.export(stage, "ann in dm: /campaign chronicle")
    [market] = [line for line in text.decode().splitlines() if "At the market" in line]
    assert market.count("▸") == card.answers[0].text.count("▸") > 1
    await stage.say("ann in dm: /play")
    assert await campaigns.export(stage, "ann in dm: /campaign chronicle") == text


async def test_a_death_replaces_its_fall_in_the_recap(stage):
    await campaigns.begin(stage, "osr")
    await stage.play("""
        gm: /gm edit who:Greta field:HP value:=-1
        gm: /gm edit who:Jakob field:HP value:=-1
        gm: /gm edit who:Greta field:HP value:=-20
        gm: [GM: Greta dies]
    """)
    news = (await stage.say("gm: /journal recap")).text.partition("Last time")[2]
    assert "Greta is dead" in news and "Greta is dying" not in news and "Jakob is dying" in news
