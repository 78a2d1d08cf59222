"""/scene, as far as it depends on who can read a channel.

Nobody is ever added to a scene's thread later, or taken out: when its players change, the scene
moves to a new one. So a newcomer reads no old secrets, and undo needs nothing of Discord.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count

import discord
from discord import ChannelType
from msgspec.structs import replace

from bot.cards.message import Card
from bot.cards.pages import Page
from bot.delivery.channels import Chat
from bot.delivery.places import Place
from bot.pipeline.context import ActionContext
from rules.core.engine import Table
from rules.core.engine.seclusion import players_in
from rules.core.gm.scenes import OpenScene, present_in, scene_to_move
from rules.core.model import CHARACTER, Action, Persona
from rules.core.model.actions import CloseScene
from rules.core.model.scenes import Scene, Scenes
from rules.core.refusal import Refusal
from rules.core.text import listed, shortened
from rules.core.text.names import words_of

LONGEST_NAME = 60
UNMADE = -1  # in place of a new thread's id
ELSEWHERE = "This one's readers don't match the scene's players."
BY_HAND = "Or make a thread of the campaign's channel yourself, and use /scene open there."
BY_HAND_IN_PRIVATE = (
    "Or use /scene in a private thread of your own, with all of the scene's players in it and no "
    "other player."
)


def _is_open_to_the_table(context: ActionContext, here: object) -> bool:
    """Whether all who can read the campaign's own channel can surely read this one."""
    assert context.campaign
    home = context.campaign.channel
    if isinstance(here, discord.Thread):
        if here.is_private():
            return False
        if here.parent_id == home:
            return True
        here = here.parent
    main = context.services.client.get_channel(home)
    if not isinstance(here, Chat | discord.ForumChannel):
        return False
    denied = {who.id for who, rights in here.overwrites.items() if rights.view_channel is False}
    return not denied or (isinstance(main, Chat) and here.overwrites == main.overwrites)


def _players(context: ActionContext, table: Table, scene: Scene) -> set[int]:
    assert context.campaign
    return players_in(table, scene) - {0, context.user.id, *context.campaign.gms}


def _tried(context: ActionContext, action: Action) -> Table:
    """The table as the action would leave it, so that a slip leaves no empty thread."""
    trial = context.table.copier()()
    trial.run(action)
    return trial


async def _reads(place: discord.Thread | discord.abc.GuildChannel, user: int) -> bool | None:
    """Whether someone can read a place. None if that would be the same in any other."""
    try:  # one by one, since the whole list would need a privileged intent
        member = await place.guild.fetch_member(user)
    except discord.NotFound:
        return None
    if member.guild_permissions.administrator:
        return None
    if isinstance(place, discord.Thread) and place.is_private():
        with suppress(discord.NotFound):
            return bool(await place.fetch_member(user))
        return False
    return place.permissions_for(member).view_channel


async def _suits(context: ActionContext, trial: Table, scene: Scene) -> bool:
    """Whether its players can read a scene's channel and, if it is private, no other player can."""
    inside, client = _players(context, trial, scene), context.services.client
    party = [one.id for one in trial.all(Persona, CHARACTER)]
    concerned = (
        _players(context, trial, replace(scene, characters=party)) if scene.private else inside
    )
    try:
        place: object = context.interaction.channel
        if scene.channel != context.interaction.channel_id:
            place = client.get_channel(scene.channel) or await client.fetch_channel(scene.channel)
        if _is_open_to_the_table(context, place):
            return concerned == inside
        if not isinstance(place, discord.Thread | discord.abc.GuildChannel):
            return False
        for user in concerned:
            if await _reads(place, user) not in (None, user in inside):
                return False
    except (discord.HTTPException, discord.ClientException):  # or a thread's parent isn't cached
        return False
    return True


def _thread_name(table: Table, home: discord.TextChannel, words: list[str]) -> str:
    """Scenes after the first are numbered, so that an old thread isn't taken for the new."""
    scenes, stem = table.ensure(Scenes), "-".join(words)[: LONGEST_NAME - 4]
    numbers = count(len(scenes.open) + len(scenes.left) + 1)
    names = (f"{stem}-{number}" if number > 1 else stem for number in numbers)
    return next(name for name in names if not discord.utils.get(home.threads, name=name))


async def _new_thread(context: ActionContext, trial: Table, scene: Scene) -> discord.Thread:
    assert context.campaign
    home, secret = context.services.client.get_channel(context.campaign.channel), scene.private
    if not isinstance(home, discord.TextChannel) or home.is_news():
        readers = ", which only its players can read" * secret
        raise Refusal(
            f"A scene needs a place of its own{readers}, and I make threads only in a text "
            "channel. Use /scene open in another of the campaign's threads or channels."
        )
    rights, by_hand = home.permissions_for(home.guild.me), BY_HAND_IN_PRIVATE if secret else BY_HAND
    if not (rights.create_private_threads if secret else rights.create_public_threads):
        lacking = f"Create {'Private' if secret else 'Public'} Threads"
        raise Refusal(
            f"The scene needs a new thread, so I need {lacking} in #{home.name}. {by_hand}"
        )
    if obstacle := Place(home.name, ChannelType.public_thread, rights).obstacle():
        raise Refusal(f"I couldn't post a scene's cards in a thread. {obstacle}.")
    words = [word for one in present_in(trial, scene) for word in words_of(one.name)]
    name = _thread_name(context.table, home, ["private" if secret else "scene", *words])
    kind = ChannelType.private_thread if secret else ChannelType.public_thread
    try:
        thread = await home.create_thread(name=name, type=kind, invitable=False)
    except discord.HTTPException as error:
        raise Refusal(f"Discord wouldn't let me make a thread. Try again. {by_hand}") from error
    guests = {context.user.id, *context.campaign.gms, *_players(context, trial, scene)}
    for guest in sorted(guests) if secret else ():
        with suppress(discord.HTTPException):  # they may have left the server
            await thread.add_user(discord.Object(guest))
    return thread


@asynccontextmanager
async def _housed(
    context: ActionContext, trial: Table, scene: Scene
) -> AsyncIterator[tuple[int, str]]:
    """The id and name of the scene's channel if that suits it, or else of a new thread."""
    if scene.channel != UNMADE and await _suits(context, trial, scene):
        yield scene.channel, scene.name
    else:
        thread = await _new_thread(context, trial, scene)
        yield thread.id, thread.name


def _link(context: ActionContext, title: str, action: OpenScene, last: str) -> None:
    """In place of a copy of the scene's card, whose buttons would act on this channel's group."""
    readers = "only its players and you" if action.secret_scene else "the whole table"
    lines = [f"It is played in <#{action.channel}>, which {readers} can read.", last]
    context.card, context.reply_apart = Card(Page(title, "plain", lines), private=True), True


def _refuse_to_leave_a_reader(context: ActionContext, trial: Table, joined: Scene) -> None:
    """One command makes one thread, so it can't also move the private scene that someone leaves."""
    table = context.table
    for before in table.scenes.open if table.scenes else ():
        after = trial.ensure(Scenes).of_group(before.id)
        if not (after and after.private and after.channel and after is not joined):
            continue
        if _players(context, table, before) - _players(context, trial, after):
            gone = [one.name for one in present_in(table, before) if one.id in joined.characters]
            raise Refusal(
                f"{before.name} is private, and would go on where the player of {listed(gone)} "
                f"reads. First use /scene close scene:{before.name} who:{', '.join(gone)}"
            )


def _here(context: ActionContext, action: OpenScene, place: Place) -> OpenScene:
    if obstacle := place.obstacle():
        raise Refusal(f"I couldn't post a scene's cards here. {obstacle}.")
    secret = action.secret_scene
    if secret is None and context.table.scene is None:
        secret = not _is_open_to_the_table(context, context.interaction.channel)
        moving = None if secret else scene_to_move(context.table, action)
        if moving and not moving.channel:  # an imported one
            secret = moving.private
        elif moving and moving.private:
            raise Refusal(
                f"That would move {moving.name}, which is private, to where the whole table reads. "
                "If you mean to, add private:false. /scene close brings them back to the party."
            )
    channel, name = context.interaction.channel_id or 0, shortened(place.name, LONGEST_NAME)
    return replace(action, secret_scene=secret, channel=channel, name=name)


async def open_scene(context: ActionContext, action: OpenScene) -> Action:
    assert context.campaign
    place = Place.here(context.interaction)
    at_home = context.interaction.channel_id == context.campaign.channel
    picked = bool(action.chosen)
    if picked:
        action = replace(action, whom=", ".join(action.chosen), chosen=[])
    if picked or at_home or context.in_gm_channel or place is None:
        secret = action.secret_scene
        if secret is None and (moving := scene_to_move(context.table, action)):
            secret = moving.private
        action = replace(action, secret_scene=bool(secret), channel=UNMADE)
    else:
        action = _here(context, action, place)
    trial = _tried(context, action)
    scene = trial.scene
    assert scene
    _refuse_to_leave_a_reader(context, trial, scene)
    channel, name = context.after(_housed(context, trial, scene))
    if channel != action.channel:
        asked = 0 if action.channel == UNMADE else action.channel
        action = replace(
            action, secret_scene=scene.private, channel=channel, name=name, moved_from=asked
        )
        why = ELSEWHERE if asked else "/scene close brings them back."
        _link(context, "The scene has a new thread" if asked else "The scene is open", action, why)
    await context.run_rules(action)
    return action


async def close_scene(context: ActionContext, action: CloseScene) -> None:
    """When only some leave a private scene, the rest go on where those can't read."""
    trial = _tried(context, action) if action.whom else None
    scene, moved = trial and trial.scene, None
    if trial and scene and scene.private and scene.channel:
        channel, name = context.after(_housed(context, trial, scene))
        if channel != scene.channel:
            staying = ", ".join(one.id for one in present_in(trial, scene))
            moved = OpenScene(staying, True, channel, name, moved_from=scene.channel)
    await context.run_rules(action)
    if moved:
        await context.run_rules(moved)
        _link(
            context, "The scene has a new thread", moved, "Whoever left can read only the old one."
        )
