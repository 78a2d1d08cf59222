"""People, /say and narration, through their commands."""

from io import BytesIO

import pytest
from PIL import Image

from bot.games.books import book_of
from bot.games.registry import GAMES
from rules.black_death.model.atlas import Region
from rules.core.story.name_lists import NameList
from tests.support.invariants import decoded, documents

WIDOW = "gm: /prep npc name:Widow Anna like:brigand text:Keeps the mill. secret:A ghoul."
SOCIAL = {"black-death": "Influence", "microlite": "Communication", "osr": "Charisma"}
COIN = {"black-death": "Gr", "microlite": "silver", "osr": "gp"}
WOUND = {"black-death": "CON", "microlite": "HP", "osr": "HP"}


@pytest.fixture(params=GAMES)
async def game(stage, request):
    await stage.play(f"""
        gm: /setup campaign name:Prague game:{request.param}
        ann: /char new name:Greta quick:true
        gm: /gm edit who:Greta field:money value:10 {COIN[request.param]}
    """)
    if request.param == "osr":
        await stage.say("gm: /gm edit who:Greta field:CHA value:10")
    return request.param


@pytest.fixture
def picture(tmp_path):
    Image.new("RGB", (40, 40), "red").save(tmp_path / "face.png")
    return tmp_path / "face.png"


async def persona(stage, name="Widow Anna"):
    found = decoded(await documents(stage)).values()
    return next((one for one in found if one.kind == "persona" and one.name == name), None)


def harm(one):
    if hasattr(one, "lost"):
        return sum(one.lost.values())
    return one.wounds if hasattr(one, "wounds") else one.max_hp - one.hp


async def test_a_hidden_person_is_as_nobody_until_they_speak(stage, game):
    lines = [
        f"/check what:{SOCIAL[game]} vs:Widow Anna",
        "/char sheet who:Widow",
        "/item give item:1 to:Widow Anna",
        "/item buy item:Widow Anna",
        "/say text:Hello as:Widow Anna",
        "/journal show entry:Widow Anna",
    ]

    async def answers():
        stage.seed(1)
        said = [(await stage.say(f"ann: {line}")).text for line in lines]
        asked = ("/check what:x vs:", "/attack target:", "/item buy item:Wid", "/say text:x as:")
        return said, [await stage.suggest(f"ann: {line}") for line in asked]

    before = await answers()
    assert (await stage.say(WIDOW)).private
    assert not (await stage.say("gm: /gm effect who:Widow name:Cursed")).public
    assert await answers() == before
    assert "Widow Anna" in (await stage.say("gm: /say text:Who goes there? as:Widow")).public
    assert "Widow Anna" in await stage.suggest("ann: /check what:x vs:")
    sheet = await stage.say("ann: /char sheet who:Widow")
    assert "Widow Anna" in sheet and not any(map(str.isdigit, sheet.text))
    assert "mill" not in await stage.say("ann: /journal show entry:Widow Anna")


async def test_every_class_makes_a_person_who_can_fight(stage, game):
    rules = GAMES[game]
    callings = list(book_of(rules)[rules.npcs.classes])[:7]
    for number, calling in enumerate(callings):
        await stage.say(f"gm: /prep npc name:Hans {'ABCDEFG'[number]} like:{calling.name}")
    names = ", ".join(f"Hans {letter}" for letter in "ABCDEFG"[: len(callings)])
    await stage.say(f"gm: /gm fight start foe:{names}")
    fight = decoded(await documents(stage))["fight:"]
    assert [id[:2] for id in fight.ids("foes")] == ["p~"] * len(callings)


async def test_wounds_outlast_a_fight_and_mend_with_the_days(stage, game):
    await stage.play(f"""
        {WIDOW}
        gm: /gm fight start foe:Skeleton
        gm: /gm fight add foe:Widow Anna side:party
        gm: /gm edit who:Widow field:{WOUND[game]} value:-2
        gm: /gm effect who:Widow name:Shaken days:2
        gm: /gm fight end
    """)
    widow = await persona(stage)
    assert harm(widow) == 2 and [c.name for c in widow.conditions] == ["Shaken"]
    assert "Widow" not in (await stage.say("gm: /gm time pass days:1")).public
    assert harm(await persona(stage)) == 1
    await stage.say("gm: /gm time pass days:1")
    widow = await persona(stage)
    assert not harm(widow) and not widow.conditions


async def test_gifts_go_both_ways_and_shares_pass_a_person_by(stage, game):
    await stage.play(f"""
        {WIDOW}
        gm: /journal reveal entry:Widow
        gm: /gm loot what:1 "Brass key" who:Greta
    """)
    if game == "black-death":
        await stage.say("ann: /item take item:Brass key")
    coin, before = (await persona(stage, "Greta")).purse // 10, await persona(stage)
    await stage.say(f"ann: /item give item:3 {COIN[game]} to:Widow")
    await stage.say("ann: /item give item:Brass key to:Widow")
    widow = await persona(stage)
    assert widow.purse == before.purse + 3 * coin and widow.pack[-1].label == "Brass key"
    await stage.say("gm: /item give item:Brass key to:Greta as:Widow")
    await stage.say(f"gm: /item give item:5 {COIN[game]} to:Greta as:Widow")
    assert (await persona(stage, "Greta")).purse == 12 * coin
    widow = await persona(stage)
    assert widow.pack == before.pack
    await stage.say(f"gm: /gm loot what:10 {COIN[game]} who:party")
    assert "Widow" not in await stage.say(f"gm: /gm ask what:{SOCIAL[game]}")
    assert await persona(stage) == widow


async def test_a_hired_person_fights_for_the_party_while_paid(stage, game):
    await stage.play(f"""
        {WIDOW}
        gm: /journal reveal entry:Widow
        ann: /item buy item:Widow Anna price:4 {COIN[game]}
    """)
    purse = (await persona(stage, "Greta")).purse
    assert not (await persona(stage)).master
    await stage.say("gm: [GM: they agree]")
    await stage.say("gm: /gm fight start foe:Skeleton")
    assert decoded(await documents(stage))["fight:"].side_of((await persona(stage)).id) == "party"
    await stage.say("gm: /gm fight end")
    assert (await persona(stage, "Greta")).purse == purse * 6 // 10
    assert "can't pay Widow Anna" in (await stage.say("gm: /gm time pass days:2")).public
    widow = await persona(stage)
    assert not widow.master and widow.purse == purse * 8 // 10


async def test_the_entry_and_the_scores_keep_in_step(prague):
    await prague.say("ann: /journal add title:Widow Anna kind:person text:Keeps the mill.")
    made = await prague.say("gm: /prep npc name:widow anna secret:A ghoul.")
    assert "Keeps the mill." in made and not (await persona(prague)).hidden
    assert "already" in await prague.say("gm: /prep npc name:Widow Anna")
    assert "only the GM" in await prague.say("ann: /journal remove entry:Widow")
    assert "only the GM" in await prague.say("ann: /journal edit entry:Widow title:Hag")
    assert "already called" in await prague.say("gm: /journal edit entry:Widow title:Odo")
    await prague.say("gm: /journal edit entry:Widow title:Anna Roth")
    await prague.say("gm: /gm edit who:Anna Roth field:name value:Old Anna")
    assert await prague.suggest("ann: /journal show entry:") == ["Old Anna · person"]
    await prague.say("gm: /journal reveal entry:Old Anna to:nobody")
    await prague.say("gm: /journal reveal entry:Old Anna to:Odo")
    assert "Old Anna" in await prague.suggest("bob: /check what:x vs:")
    assert "Old Anna" not in await prague.suggest("ann: /check what:x vs:")
    await prague.say("gm: /journal remove entry:Old Anna")
    assert not await persona(prague, "Old Anna")


async def test_a_player_may_take_a_hidden_persons_name(prague):
    await prague.say("gm: /prep npc name:Hans")
    await prague.say("cat: /char new name:Hans quick:true")
    assert "Hans (2)" in await prague.suggest("gm: /check what:x as:")
    assert "Villager" in await prague.say("gm: /char sheet who:Hans (2)")


async def test_an_unnamed_person_fits_the_region(prague):
    book = book_of(GAMES["black-death"])
    assert all(id in book[Region] for names in book[NameList] for id in names.regions)
    await prague.say("gm: /prep npc")
    found = decoded(await documents(prague)).values()
    given, family = next(one.name for one in found if one.id.startswith("p~")).split()
    czech = book[NameList]["czech"]
    assert given in czech.men + czech.women and family in czech.families + czech.womens_families


async def test_someone_kept_from_an_encounter_is_the_one_who_fights(prague):
    rolled = await prague.say("gm: /gm table table:Hermit")
    await prague.say("gm: [Keep as a person > Hermit]", on=rolled)
    assert "already" in await prague.say("gm: [Keep as a person > Hermit]", on=rolled)
    await prague.say("gm: [Start the fight]", on=rolled)
    assert [id[:2] for id in decoded(await documents(prague))["fight:"].ids("foes")] == ["p~"]


async def test_people_outlast_an_export_and_their_employers_erasure(prague):
    await prague.play(f"""
        {WIDOW}
        gm: /item buy item:Widow Anna as:Greta
    """)
    assert (await persona(prague)).master
    asked = await prague.say("ann: /char delete who:Greta")
    await prague.say(f"ann: [{asked.buttons[0]}]")
    widow = await persona(prague)
    assert not await persona(prague, "Greta") and not widow.master
    (name,) = (await prague.say("gm: /campaign export")).files
    await prague.say("gm: /journal remove entry:Widow")
    asked = await prague.say(f"gm: /campaign import file:{name}")
    await prague.say(f"gm: [{asked.buttons[0]}]")
    assert await persona(prague) == widow
    assert "Scores" in await prague.say("gm: /journal show entry:Widow")


async def test_a_line_is_one_message_with_a_portrait(prague, picture):
    await prague.say(f"ann: /char portrait picture:{picture}")
    seen = prague.seen_by("ann")
    said = await prague.say("ann: /say text:Stand **back**, @everyone!")
    (post,) = said.posted
    assert "Greta" in post.text and "Stand **back**" in post.text and not said.pings
    assert Image.open(BytesIO(post.files["picture.webp"])).size == (40, 40)
    assert prague.seen_by("ann") == f"{seen}\n\n{post.show()}"
    assert "isn't yours" in await prague.say("bob: /say text:I yield as:Greta")


async def test_narration_survives_a_question_about_acting_twice(prague):
    await prague.say("gm: /gm fight start foe:3 Skeletons")
    await prague.say("gm: /gm fight order first:Odo")
    await prague.say("ann: /attack target:Skeleton 1")
    line = "I swing again, " + "and again, " * 8 + "to no end."
    assert (await prague.say(f"ann: /attack target:Skeleton 2 say:{line}")).private
    assert line in (await prague.say("ann: [Do it anyway]")).public


async def test_the_gm_speaks_as_anyone(prague, picture):
    await prague.say(f"gm: /journal add title:The Miller kind:person text:Dead picture:{picture}")
    (post,) = (await prague.say("gm: /say text:Boo as:Miller")).posted
    assert "The Miller" in post.text and post.files and "Dead" not in post.text
    assert "A beggar" in (await prague.say("gm: /say text:Alms! as:A beggar")).public


async def test_narration_goes_with_its_roll(stage, game):
    checked = await stage.say(f"ann: /check what:{SOCIAL[game]} say:I bow low.")
    assert "I bow low." in checked.public
    hidden = await stage.say(f"ann: /check what:{SOCIAL[game]} say:I lie. secret:secret")
    assert "I lie." in hidden and not hidden.public
    await stage.say("gm: /gm fight start foe:Skeleton")
    assert (
        "Back to the grave!"
        in (await stage.say("ann: /attack target:Skeleton say:Back to the grave!")).public
    )


async def test_like_takes_creatures_and_classes_and_says_how_to_raise_one(stage, game):
    too_high = {"black-death": "Cleric 3", "microlite": "Paladin 21", "osr": "Fighter 7"}[game]
    assert "/gm foe" in await stage.say(f"gm: /prep npc name:Hans like:{too_high}")
    assert await persona(stage, "Hans") is None
    assert "Fiery" not in str(await stage.suggest("gm: /prep npc like:Fiery"))


async def test_healing_a_person_says_how_they_look(prague):
    assert "Cleric" in await prague.say("gm: /prep npc name:Hans like:priest")
    await prague.play("""
        gm: /journal reveal entry:Hans
        gm: /gm edit who:Hans field:CON value:6
        gm: /gm edit who:Hans field:CON value:-1
        gm: /gm edit who:Greta field:Healing value:15
    """)
    healed = await prague.say("ann: /check what:Healing vs:Hans")
    assert "Hans was hurt, and is unhurt" in healed.public


async def test_a_persons_disease_runs_its_course_and_only_the_gm_hears(prague):
    await prague.play("""
        gm: /prep npc name:Hans
        gm: /gm edit who:Hans field:CON value:2
        gm: /disease who:Hans infect:Black Death
    """)
    assert (await persona(prague, "Hans")).illnesses
    passed = await prague.say("gm: /gm time pass days:5")
    assert (await persona(prague, "Hans")).standing == "dead"  # no roll is under 2
    assert "Hans" not in passed.public


async def test_a_prepared_fight_is_read_back_with_its_counts(prague):
    saved = await prague.say("gm: /prep fight name:Mill foes:4 Wolves and 2 Skeletons")
    assert "Read as: Wolf ×4 and Skeleton ×2." in saved


async def test_entries_with_one_title_are_told_apart(prague):
    await prague.play("gm: /journal add title:Vial text:a\nann: /journal add title:Vial text:b")
    listed = await prague.say("gm: /journal show")
    assert listed.menus["Open an entry"] == ["Vial (by Greta)", "Vial (by the GM)"]


async def test_nobody_is_removed_from_the_journal_in_the_middle_of_a_fight(prague):
    await prague.play(f"{WIDOW}\ngm: /gm fight start foe:Widow Anna ambush:party")
    assert "is in the fight" in await prague.say("gm: /journal remove entry:Widow Anna")
    assert await persona(prague)
