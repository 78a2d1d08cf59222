"""Whether the bot can post in a channel, and what to do if it can't."""

from typing import Any, NamedTuple, Self, cast

import discord
from discord import ChannelType, Permissions
from discord.abc import GuildChannel

from rules.core.text import listed

THREADS = (ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread)
FORUMS = (ChannelType.forum, ChannelType.media)  # which take messages only in their threads
VOICE = (ChannelType.voice, ChannelType.stage_voice)
PLAYABLE = (ChannelType.text, ChannelType.news, *VOICE, *FORUMS, *THREADS)

# Replies need none of these; announcements and shared cards do.
PERMISSIONS = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,  # these two only save the GM from making a scene's thread
    create_private_threads=True,
)
# As Discord's settings spell them.
_NAMES = {
    "view_channel": "View Channel",
    "connect": "Connect",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
UNINVITED = "I haven't been added to that private thread. Mention me in it"


def _resolved(interaction: discord.Interaction, id: int) -> dict[str, Any]:
    resolved = cast("dict[str, Any]", interaction.data).get("resolved", {})
    return cast("dict[str, Any]", resolved.get("channels", {}).get(str(id), {}))


def parent_of(interaction: discord.Interaction, id: int) -> int | None:
    """The channel that holds a thread which a command names, or was typed in."""
    if id == interaction.channel_id:
        return getattr(interaction.channel, "parent_id", None)
    data = _resolved(interaction, id)
    return int(data["parent_id"]) if "thread_metadata" in data else None


class Place(NamedTuple):
    """A channel or thread, with the bot's own rights there."""

    name: str
    type: ChannelType
    rights: Permissions
    locked: bool = False

    @classmethod
    def of(cls, channel: GuildChannel | discord.Thread, rights: Permissions) -> Self:
        locked = isinstance(channel, discord.Thread) and channel.locked
        return cls(channel.name, channel.type, rights, locked)

    @classmethod
    def here(cls, interaction: discord.Interaction) -> Self | None:
        if isinstance(interaction.channel, GuildChannel | discord.Thread):
            return cls.of(interaction.channel, interaction.app_permissions)
        return None

    @classmethod
    def named(cls, interaction: discord.Interaction, id: int) -> Self | None:
        """The channel that a command's option names, or else the one it was typed in."""
        if id == interaction.channel_id:
            return cls.here(interaction)
        if not (data := _resolved(interaction, id)):
            return None
        # discord.py leaves out a resolved channel's app_permissions, and so may Discord.
        if "app_permissions" in data:
            rights = Permissions(int(data["app_permissions"]))
        else:
            holder = data["parent_id"] if "thread_metadata" in data else id
            known = cls.cached(interaction.client, int(holder))
            rights = known.rights if known else Permissions.none()
        locked = data.get("thread_metadata", {}).get("locked", False)
        return cls(data["name"], ChannelType(data["type"]), rights, locked)

    @classmethod
    def cached(cls, client: discord.Client, id: int) -> Self | None:
        channel = client.get_channel(id)
        if not isinstance(channel, GuildChannel | discord.Thread):
            return None
        holder = channel.parent if isinstance(channel, discord.Thread) else channel
        return cls.of(channel, holder.permissions_for(channel.guild.me)) if holder else None

    def lacking(self) -> list[str]:
        threaded = self.type in THREADS or self.type in FORUMS
        needless = {"send_messages" if threaded else "send_messages_in_threads"}
        if self.type not in VOICE:
            needless.add("connect")
        return [
            name
            for flag, name in _NAMES.items()
            if flag not in needless and not getattr(self.rights, flag)
        ]

    def obstacle(self) -> str:
        """What stops the bot posting here and how to mend it, with no last full stop; or ""."""
        if lacking := self.lacking():
            where = f"#{self.name}"
            if self.type in THREADS:
                where = f"the channel that holds {where}"
            return (
                f"I lack {listed(lacking)} in {where}. Under its Edit Channel, then Permissions, "
                f"add me and allow {'them' if len(lacking) > 1 else 'that'}"
            )
        if self.locked and not self.rights.manage_threads:
            return f"The thread #{self.name} is locked. Unlock it"
        return ""
