"""Prepared fights and the GM's own tables, through their commands."""

import pytest

from bot.games.registry import GAMES
from rules.core import limits
from tests.support.invariants import decoded, documents

OMENS = "gm: /prep table name:Omens rows:Crow; Bell; Dog"


async def foes(stage):
    found = decoded(await documents(stage)).values()
    return sorted(one.name for one in found if one.kind == "persona" and one.is_foe)


@pytest.mark.parametrize("game", GAMES)
async def test_each_game_prepares_lists_and_removes(stage, game):
    await stage.play(f"""
        gm: /setup campaign name:Prague game:{game}
        ann: /char new name:Greta quick:true
        {OMENS}
        gm: /gm foe name:Warg like:Skeleton
        gm: /journal add title:Odo kind:person text:A carter.
    """)
    saved = await stage.say("gm: /prep fight name:Mill ambush foes:Warg and 2 Skeletons")
    assert "Victory in" in saved and not saved.public
    stage.load_dice(2)
    assert "Bell" in (await stage.say("gm: /gm table table:omens"))
    names = ("Mill ambush", "Omens", "Warg", "Odo")
    assert set(names) == {*(await stage.say("gm: /prep list")).menus["Open"]}
    await stage.say("gm: /gm fight start foe:mill ambush")
    assert await foes(stage) == ["Skeleton 1", "Skeleton 2", "Warg"]
    for name in names:
        assert "Removed" in await stage.say(f"gm: /prep remove name:{name}")
    assert "Nothing yet" in await stage.say("gm: /prep list")


async def test_a_fight_prepared_during_another_stays_private_and_can_join_it(prague):
    await prague.say("gm: /gm fight start foe:30 Skeletons")
    saved = await prague.say("gm: /prep fight name:Rats foes:Wolf")
    assert not saved.public and "Victory in 0%" not in saved
    await prague.say("gm: [Add to the fight]")
    assert "Wolf 1" in await foes(prague)


async def test_a_fights_dice_are_rolled_when_it_starts(prague):
    await prague.say("gm: /prep fight name:Pack foes:1d4 Wolves")
    prague.load_dice(3)
    await prague.say("gm: [Start the fight]")
    assert len(await foes(prague)) == 3


async def test_slips_and_players_change_nothing(prague):
    await prague.say(OMENS)
    before = await documents(prague)
    assert "Skeleton" in await prague.say("gm: /prep fight name:Crypt foes:2 Skelletons")
    assert "kind of foe" in await prague.say("gm: /prep fight name:Wolf foes:2 Wolves")
    assert "The book has" in await prague.say("gm: /prep table name:Encounter rows:A; B")
    for line in ("/prep list", "/prep remove name:Omens", "/gm table table:Omens"):
        assert "Only this campaign's GM" in await prague.say(f"ann: {line}")
    assert not await prague.suggest("ann: /prep remove name:")
    assert await documents(prague) == before


async def test_rows_roll_dice_and_tables_and_the_result_is_told_or_kept(prague):
    await prague.say(OMENS)
    await prague.say("gm: /prep table name:Lies rows:[1d6 x 10] men, 2d4 carts, a [omens]; No")
    prague.load_dice(1, 3, 2, 4, 3)
    rolled, result = await prague.say("gm: /gm table table:Lies"), "30 men, 6 (2d4) carts, a Dog"
    assert result in rolled and not rolled.public
    told = await prague.say("gm: [Tell the table]", on=rolled)
    assert result in told.public and "Lies" not in told.public
    assert not (await prague.say("gm: [Keep in the journal]", on=rolled)).public
    assert result in await prague.say("gm: /journal show entry:carts")
    assert "no journal entry" in await prague.say("ann: /journal show entry:carts")


async def test_a_cycle_is_refused_and_depth_is_bounded(prague, monkeypatch):
    await prague.say("gm: /prep table name:One rows:[Two]; [Two]")
    await prague.say("gm: /prep table name:Two rows:[Three]; [Three]")
    assert "through One and Two" in await prague.say("gm: /prep table name:Three rows:[One]; End")
    await prague.say("gm: /prep table name:Three rows:End; End")
    assert "End" in await prague.say("gm: /gm table table:One")
    monkeypatch.setattr(limits, "TABLE_DEPTH", 2)
    assert "2 deep" in await prague.say("gm: /gm table table:One")


async def test_a_deck_repeats_nothing_until_it_is_used_up_and_undo_restores_it(prague):
    await prague.say(f"{OMENS} repeats:false")

    async def top():
        prague.load_dice(1)
        return await prague.say("gm: /gm table table:Omens")

    assert "Crow" in await top() and "Bell" in await top()
    await prague.say("gm: /gm undo")
    assert "Bell" in await top() and "Dog" in await top()
    again = await top()
    assert "Crow" in again and "shuffled" in again


async def test_columns_are_rolled_together_or_apart(prague):
    await prague.say("gm: /prep table name:Folk")
    rows = r"d2	Who	Mood\n1	Friar	Glum\n2	Smith	Merry"
    card = await prague.say(f"gm: {{Name: Folk | Rows: {rows}}}")
    prague.load_dice(1, 2)
    assert "Who: Friar · Mood: Merry" in await prague.say("gm: /gm table table:Folk")
    await prague.say("gm: [One roll for the row]", on=card)
    prague.load_dice(1)
    assert "Who: Friar · Mood: Glum" in await prague.say("gm: [Roll]")


async def test_prep_survives_an_export(prague):
    await prague.play(f"""
        {OMENS} repeats:false
        gm: /prep fight name:Crypt foes:2 Skeletons
        gm: /gm table table:Omens count:2
        gm: /campaign export
        gm in #copy: /campaign import file:prague-campaign.json name:Linz
    """)
    assert "0 of 3 rows left" in await prague.say("gm in #copy: /gm table table:Omens")
    assert "Skeleton ×2" in await prague.say("gm in #copy: /gm fight start foe:Crypt")


async def test_a_decks_rows_keep_their_odds_and_their_dice_add_up(prague):
    await prague.say("gm: /prep table name:Road rows:1-5 [1d6+10] crows; 6 A dog repeats:false")
    prague.load_dice(2, 3)
    assert "13 crows" in await prague.say("gm: /gm table table:Road")


@pytest.mark.parametrize("game", ["black-death", "microlite", "osr"])
@pytest.mark.parametrize("name", ["Quest", "Person", "Rumour"])
async def test_a_gm_rolls_the_generators_of_play_with_no_gm(stage, game, name):
    await stage.play(f"gm: /setup campaign name:A game:{game}\nann: /char new name:Al quick:true")
    rolled = await stage.say(f"gm: /gm table table:{name} count:9")
    assert rolled.private and len(rolled.text.splitlines()) > 18 and "{" not in rolled


async def test_editing_a_fight_renames_it_and_changes_its_foes(prague):
    await prague.say("gm: /prep fight name:Yard foes:Wolf")
    await prague.say("gm: /prep fight name:Mill foes:1d4 Wolves")
    await prague.say("gm: [Edit]")
    assert "1d4 Wolves" in await prague.say("gm: {Name: Mill}")  # the form opens filled in
    await prague.say("gm: [Edit]")
    edited = await prague.say("gm: {Name: Old mill | Foes: 2 Skeletons}")
    assert edited.private and "Victory in" in edited
    await prague.say("gm: [Edit]")
    assert "Another fight" in await prague.say("gm: {Name: yard | Foes: Skeleton}")
    assert {*(await prague.say("gm: /prep list")).menus["Open"]} == {"Yard", "Old mill"}
    await prague.say("gm: /gm fight start foe:Old mill")
    assert await foes(prague) == ["Skeleton 1", "Skeleton 2"]
