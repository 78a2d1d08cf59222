import re
from itertools import chain

import pytest

from bot.features import help_topics as help
from bot.games.registry import GAMES

PHONE_LINES = 16


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_buttons_lead_from_nothing_to_a_first_check(stage, game):
    lost = await stage.say("ann: /help")
    assert lost.private and "Manage Server" in lost and not any("Begin" in b for b in lost.buttons)
    await stage.play(f"""
        gm: /help
        gm: [Begin {game.title}]
        gm: {{Name: Prague}}
        ann: [Quick character]
        ann: [Let the dice choose]
        ann: {{Name: Greta}}
    """)
    player = await stage.say("ann: /help")
    assert game.title in player and "/gm" not in player
    check = await stage.say(f"ann: [Make a check > {player.menus['Make a check'][-1]}]")
    assert "Greta" in check.public
    gm = await every_page(stage, "gm")
    assert "/gm panel" in gm and ("/gm sin" in gm) == (game.id == "black-death")


async def every_page(stage, who):
    front = await stage.say(f"{who}: /help")
    pages = [front.text]
    for topic in front.menus["Help with…"]:
        pages.append((await stage.say(f"{who}: [Help with… > {topic}]")).text)
    assert max(len(page.splitlines()) for page in pages) <= PHONE_LINES
    return "\n".join(pages)


async def test_help_leads_gms_and_players_to_all_that_is_theirs(stage):
    assert "/help" in await stage.say("gm: /setup campaign name:Prague game:osr")
    gm, player = await every_page(stage, "gm"), await every_page(stage, "ann")
    shared = ["/journal recap", "/explore", "/say", "/oracle", "/char away", "/char print"]
    shared += ["/disease", "poison", "item:hireling", "/char orders", "remind you"]
    running = ["/gm chair", "/prep site", "/prep npc", "/scene", "name:pace", "infect"]
    running += ["/journal quest", "stat line"]
    assert [command for command in shared + running if command not in gm] == []
    assert [command for command in [*shared, "/play"] if command not in player] == []
    assert [command for command in [*running, "/gm"] if command in player] == []


async def test_the_opening_card_sets_a_pace(stage):
    await stage.say("gm: /setup campaign name:Prague")
    assert "Only this campaign's GM" in await stage.say("ann: [Play by post > A day a move]")
    await stage.say("gm: [Play by post > A day a move]")
    assert "daily (in force)" in await stage.say("gm: /campaign option name:pace")


async def test_help_begins_any_game_with_no_gm(stage):
    await stage.say("gm: /help")
    assert "Guerrier" in (await stage.say("gm: [Choose a game > Six-level OSR]")).buttons


async def test_the_word_hireling_lists_those_for_hire(stage):
    await stage.play("gm: /setup campaign name:Prague game:osr\nann: /char new name:Al quick:true")
    await stage.say("gm: /gm edit who:Al field:charisma value:13")
    await stage.play("gm: /gm loot what:50 gp who:Al\nann: /item buy item:hireling")
    assert "Torchbearer" in (await stage.say("ann: [Hire > Torchbearer]")).public


async def test_an_old_begin_button_cannot_take_a_bound_channel(stage):
    await stage.play("gm: /help\ngm: /setup campaign name:Prague\ngm: [Begin Black Death]")
    assert "already played here" in await stage.say("gm: {Name: Other}")


async def test_help_works_in_a_dm_and_names_only_real_commands(stage):
    assert "/roll" in await stage.say("ann in dm: /help")
    real = {command.qualified_name for command in stage.bot.tree.walk_commands()}
    topics = (topic.for_gm + topic.for_all for topic in help.TOPICS.values())
    for _, line in chain(help.ANYWHERE, help.PLAYERS, help.GMS, *topics):
        for named in re.findall(r"/((?:gm|setup|prep|char|item|journal|campaign) \w+|\w+)", line):
            assert named in real


async def test_a_new_server_is_told_where_to_start(stage):
    guild = stage.bot.get_guild(stage.server.guild.id)
    guild._system_channel_id = stage.server.channel("table").id
    stage.bot.dispatch("guild_join", guild)
    assert "Type /help" in (await stage.wait(1))[0]


async def test_a_quick_character_picks_a_class_from_those_offered(stage):
    await stage.say("gm: /setup campaign name:Prague")
    assert (await stage.say("ann: [Quick character]")).private
    await stage.say("ann: [Doctor]")
    assert "Ilse, Doctor" in await stage.say("ann: {Name: Ilse}")


async def test_a_death_card_offers_a_quick_successor(stage):
    await stage.play("gm: /setup campaign name:Prague game:osr\nann: /char new name:Al quick:true")
    await stage.say("gm: /gm edit who:Al field:hp value:-99")
    await stage.say("ann: [Quick character]", on=await stage.say("gm: [GM: Al dies]"))
    await stage.say("ann: [Marin]")
    assert "Ilse, Marin" in await stage.say("ann: {Name: Ilse}")
