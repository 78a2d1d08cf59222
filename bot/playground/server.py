"""A simulated Discord server whose people, roles and channels appear when first named."""

import heapq
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import discord
from discord import AppCommandOptionType as Kind
from simcord import (
    ChannelHandle,
    Env,
    InteractionResult,
    MemberActor,
    ResponseMessage,
    RoleHandle,
    UserHandle,
    actors,
)
from simcord.backend.access import message_accessible
from simcord.backend.models import Message

from bot.playground.controls import find_control, menu_values
from bot.playground.screen import Seen, form_fields, is_button, look
from bot.playground.script import (
    Call,
    Json,
    Line,
    ScriptError,
    fold,
    option_value,
    parse_call,
    parse_form,
    pick,
)

MANAGERS = "Managers"
_MENU_KINDS = {
    discord.ComponentType.user_select.value: Kind.user,
    discord.ComponentType.role_select.value: Kind.role,
    discord.ComponentType.mentionable_select.value: Kind.mentionable,
    discord.ComponentType.channel_select.value: Kind.channel,
}


class Server:
    """Carries out script lines as the people who speak them."""

    def __init__(self, env: Env, name: str) -> None:
        self.env = env
        self.guild = env.create_guild(name)
        self.members: dict[str, MemberActor] = {}
        self._forms: dict[str, InteractionResult] = {}
        self.guild.create_role(MANAGERS, permissions=discord.Permissions(manage_guild=True))
        self.role(MANAGERS, "gm")
        self.channel("table")

    def member(self, name: str) -> MemberActor:
        name = name.removeprefix("@").lower()
        if name not in self.members:
            self.members[name] = self.guild.add_member(self.env.create_user(name))
        return self.members[name]

    def role(self, name: str, *holders: str) -> RoleHandle:
        name = name.removeprefix("@")
        role = self._role_called(name) or self.guild.create_role(name, mentionable=True)
        for holder in holders:
            self.env.backend.add_member_role(self.guild.id, self.member(holder).id, role.id)
        return role

    def channel(self, name: str) -> ChannelHandle:
        """A text channel, or with `table/cellar` a thread in one."""
        name, _, thread = name.removeprefix("#").lower().partition("/")
        parent = self.guild.channels.get(name) or self.guild.create_text_channel(name)
        if not thread:
            return parent
        if all(known.name != thread for known in parent.threads):
            self.env.backend.create_thread(parent.id, thread, self.member("gm").id)
        return next(known for known in parent.threads if known.name == thread)

    def visible_to(self, name: str) -> Iterator[Message]:
        """What this person can see in every channel, newest first."""
        channels = [reversed(channel.values()) for channel in self.env.backend.messages.values()]
        messages = heapq.merge(*channels, key=lambda message: -message.id)
        return (message for message in messages if self.can_see(name, message))

    def can_see(self, name: str, message: Message) -> bool:
        viewer = self.member(name).id
        return message_accessible(self.env.backend, message.channel_id, message, viewer)

    async def perform(self, line: Line, on: list[Seen] | None, given: Json) -> InteractionResult:
        if line.command is not None:
            call = self._call(line.command)
            options = self._options(line, call) | {
                name: ("upload", value) if isinstance(value, bytes) else value
                for name, value in given.items()
            }
            place = self._place(line)
            result = await actors._slash(self._actor(line.who, place.id), place, call.name, options)
        elif line.press is not None:
            result = await self._press(line, line.press, on)
        else:
            result = await self._submit(line.who, parse_form(line.form or ""))
        if result.modal:
            self._forms[line.who] = result
        return result

    async def complete(self, line: Line, given: Json) -> InteractionResult:
        """Ask for suggestions for the last option on the line."""
        call = self._call(line.command or "")
        if not call.typed:
            raise ScriptError("End the line with the option being typed, as in `what:he`.")
        focused, text = call.typed.popitem()
        place = self._place(line)
        actor = self._actor(line.who, place.id)
        filled = self._options(line, call) | given
        return await actors._autocomplete_result(actor, place, call.name, focused, text, filled)

    def _call(self, command: str) -> Call:
        return parse_call(command, self.env.backend.commands.get(None, {}).values())

    def _place(self, line: Line) -> ChannelHandle:
        if line.where == "dm":
            return self.member(line.who).user.dm_channel
        return self.channel(line.where or "table")

    def _actor(self, name: str, channel_id: int) -> MemberActor | UserHandle:
        member = self.member(name)
        return member if self.env.backend.get_channel(channel_id).guild_id else member.user

    def _options(self, line: Line, call: Call) -> Json:
        return {
            name: self._value(line.who, call.declared[name], text)
            for name, text in call.typed.items()
        }

    def _value(self, who: str, option: Json, text: str) -> Any:
        kind = Kind(option["type"])
        if not text:
            raise ScriptError(f"Give {option['name']} a value, or leave it out.")
        if kind is Kind.attachment:
            return self._upload(who, text)
        if kind in _MENU_KINDS.values():
            return self._entity(kind, text)
        return option_value(option, text)

    def _entity(self, kind: Kind, name: str) -> MemberActor | RoleHandle | ChannelHandle:
        if kind is Kind.channel:
            return self.channel(name)
        if kind is Kind.role or (kind is Kind.mentionable and self._role_called(name)):
            return self.role(name)
        return self.member(name)

    def _role_called(self, name: str) -> RoleHandle | None:
        roles = {fold(key).removeprefix("@"): role for key, role in self.guild.roles.items()}
        return roles.get(fold(name).removeprefix("@"))

    def _upload(self, who: str, name: str) -> tuple[str, bytes]:
        """A file that the bot sent this person, so that an export can be imported, or a path."""
        for message in self.visible_to(who):
            if any(file["filename"] == name for file in message.attachments):
                return name, look(self.env.backend, message).files[name]
        try:
            return Path(name).name, Path(name).read_bytes()
        except OSError as error:
            raise ScriptError(f"Cannot attach {name}: {error.strerror}.") from None

    async def _press(self, line: Line, text: str, on: list[Seen] | None) -> InteractionResult:
        place = self._place(line).id if line.where else None
        visible = (m for m in self.visible_to(line.who) if place in (None, m.channel_id))
        if on is None:
            cards = (look(self.env.backend, message) for message in visible if message.components)
        else:
            cards = (seen for message in visible for seen in on if seen.id == message.id)
        press = find_control(text, cards)
        control = press.control
        message = self.env.backend.get_message(press.message.channel_id, press.message.id)
        actor = self._actor(line.who, message.channel_id)
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        # Not `click` or `select`, which refuse a control that a slow phone would still be showing.
        if is_button(control):
            return await actors._component_interaction(actor, message, data)
        values = self._chosen(control, press.choice)
        allowed = control.get("min_values", 1) <= len(set(values)) <= control.get("max_values", 1)
        if allowed and control["type"] not in _MENU_KINDS:
            return await actors._component_interaction(actor, message, data | {"values": values})
        shown = ResponseMessage(self.env, message)
        return await actors._component_select(actor, shown, values, custom_id=control["custom_id"])

    def _chosen(self, menu: Json, choice: str) -> list[Any]:
        if kind := _MENU_KINDS.get(menu["type"]):
            return [self._entity(kind, name.strip()) for name in choice.split(",")]
        return menu_values(menu, choice)

    async def _submit(self, who: str, typed: dict[str, str]) -> InteractionResult:
        if who not in self._forms:
            raise ScriptError(f"{who} has no form open.")
        shown = self._forms[who]
        fields = form_fields(shown.modal or {})
        values = {f["custom_id"]: f["value"] for f in fields.values() if f.get("value")}
        for name, text in typed.items():
            field = pick(name, fields, "field of that form")
            is_text = field["type"] == discord.ComponentType.text_input.value
            values[field["custom_id"]] = text if is_text else self._chosen(field, text)
        actor = self._actor(who, shown._interaction.channel_id)
        result: InteractionResult = await actor.submit_modal(shown, values)
        del self._forms[who]
        return result
