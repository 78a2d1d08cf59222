"""/scene open, as far as it depends on the channel that it is typed in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from discord import ChannelType
from msgspec.structs import replace

from bot.cards.message import Card
from bot.cards.pages import Page
from bot.delivery.channels import Chat
from bot.delivery.places import Place
from bot.pipeline.context import ActionContext
from rules.core.gm.scenes import OpenScene
from rules.core.model import Action, Persona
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


def _in_new_thread(context: ActionContext, action: OpenScene) -> OpenScene:
    assert context.campaign
    home, secret = (
        context.services.client.get_channel(context.campaign.channel),
        action.secret_scene,
    )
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
    words = ("scene", *(word for one in group for word in words_of(one.name)))
    name = "-".join(words)[:LONGEST_NAME]
    thread = context.after(_new_thread(home, name, guests))
    return replace(action, secret_scene=bool(secret), channel=thread.id, name=name)


def _here(context: ActionContext, action: OpenScene, place: Place) -> OpenScene:
    if obstacle := place.obstacle():
        raise Refusal(f"I couldn't post a scene's cards here. {obstacle}.")
    secret = action.secret_scene
    if secret is None and context.table.scene is None:
        secret = not _is_open_to_the_table(context)
    channel, name = context.interaction.channel_id or 0, shortened(place.name, LONGEST_NAME)
    return replace(action, secret_scene=secret, channel=channel, name=name)


async def open_scene(context: ActionContext, action: OpenScene) -> Action:
    assert context.campaign
    place = Place.here(context.interaction)
    at_home = context.interaction.channel_id == context.campaign.channel
    if at_home or context.in_gm_channel or place is None:
        action = _in_new_thread(context, action)
        # In place of a copy of the scene's card, whose buttons would act on this channel's group.
        link = Page("The scene is open", "plain", [f"It is played in <#{action.channel}>."])
        context.card = Card(link, private=True)
    else:
        action = _here(context, action, place)
    await context.run_rules(action)
    return action
