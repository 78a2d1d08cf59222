"""/scene open, as far as it depends on the channel that it is typed in."""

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
from rules.core.gm.scenes import OpenScene, scene_to_move
from rules.core.model import Action, Persona
from rules.core.model.scenes import Scenes
from rules.core.refusal import Refusal
from rules.core.text import shortened
from rules.core.text.names import words_of

LONGEST_NAME = 60
BY_HAND = "Or make a thread of the campaign's channel yourself, and use /scene open there."


def _is_open_to_the_table(context: ActionContext) -> bool:
    """Whether all who can read the campaign's own channel can surely read this one."""
    assert context.campaign
    here, home = context.interaction.channel, context.campaign.channel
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


@asynccontextmanager
async def _new_thread(
    home: discord.TextChannel, name: str, guests: list[int] | None
) -> AsyncIterator[discord.Thread]:
    """With `guests`, the thread is theirs alone."""
    kind = ChannelType.public_thread if guests is None else ChannelType.private_thread
    try:
        thread = await home.create_thread(name=name, type=kind, invitable=False)
    except discord.HTTPException as error:
        raise Refusal(f"Discord wouldn't let me make a thread. Try again. {BY_HAND}") from error
    for guest in guests or ():
        with suppress(discord.HTTPException):  # they may have left the server
            await thread.add_user(discord.Object(guest))
    yield thread


def _thread_name(table: Table, home: discord.TextChannel, words: list[str]) -> str:
    """Scenes after the first are numbered, so that an old thread isn't taken for the new."""
    scenes, stem = table.ensure(Scenes), "-".join(words)[: LONGEST_NAME - 4]
    numbers = count(len(scenes.open) + len(scenes.left) + 1)
    names = (f"{stem}-{number}" if number > 1 else stem for number in numbers)
    return next(name for name in names if not discord.utils.get(home.threads, name=name))


def _in_new_thread(context: ActionContext, action: OpenScene) -> OpenScene:
    assert context.campaign
    home = context.services.client.get_channel(context.campaign.channel)
    secret = action.secret_scene
    if secret is None and (moving := scene_to_move(context.table, action)):
        secret = moving.private
    if not isinstance(home, discord.TextChannel) or home.is_news():
        raise Refusal(
            "A scene needs a place of its own, and I make threads only in a text channel. Use "
            "/scene open in another of the campaign's threads or channels."
        )
    trial = context.table.copier()()
    trial.run(replace(action, channel=-1))  # first, so that a slip leaves no empty thread
    rights = home.permissions_for(home.guild.me)
    if not (rights.create_private_threads if secret else rights.create_public_threads):
        lacking = f"Create {'Private' if secret else 'Public'} Threads"
        raise Refusal(f"To make the scene's thread, I need {lacking} in #{home.name}. {BY_HAND}")
    if obstacle := Place(home.name, ChannelType.public_thread, rights).obstacle():
        raise Refusal(f"I couldn't post a scene's cards in a thread. {obstacle}.")
    group = trial.party(Persona)
    players = {user for one in group for user in (one.owner, trial.player_of(one)) if user}
    guests = sorted({context.user.id, *context.campaign.gms, *players}) if secret else None
    words = [word for one in group for word in words_of(one.name)]
    name = _thread_name(context.table, home, ["private" if secret else "scene", *words])
    thread = context.after(_new_thread(home, name, guests))
    return replace(action, secret_scene=bool(secret), channel=thread.id, name=thread.name)


def _here(context: ActionContext, action: OpenScene, place: Place) -> OpenScene:
    if obstacle := place.obstacle():
        raise Refusal(f"I couldn't post a scene's cards here. {obstacle}.")
    secret = action.secret_scene
    if secret is None and context.table.scene is None:
        secret = not _is_open_to_the_table(context)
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
        action = _in_new_thread(context, action)
        # In place of a copy of the scene's card, whose buttons would act on this channel's group.
        readers = "only its players and you" if action.secret_scene else "the whole table"
        lines = [f"It is played in <#{action.channel}>, which {readers} can read."]
        link = Page("The scene is open", "plain", [*lines, "/scene close brings them back."])
        context.card = Card(link, private=True)
    else:
        action = _here(context, action, place)
    await context.run_rules(action)
    return action
