"""What was typed into a refused form, kept for a while so that it can be opened again."""

from collections.abc import Mapping, MutableMapping
from typing import NamedTuple

import discord
from cachetools import TTLCache
from msgspec.structs import replace

from bot.cards.compose import notice
from bot.cards.message import Card, modal_of, rows_of
from bot.cards.press import AGAIN, Stamp
from bot.pipeline.reply import Reply
from rules.core.model import Button, Form
from rules.core.model.events import Blank

SECONDS = 3600
LETTERS = 2_000_000  # in each of the two caches
_OVERHEAD = 500  # so that empty forms are bounded too


class _Kept(NamedTuple):
    form: Form
    stamp: Stamp

    def size(self) -> int:
        return _OVERHEAD + sum(len(blank.value) for blank in self.form.blanks)


def _cache() -> MutableMapping[tuple[int, str], _Kept]:
    return TTLCache(LETTERS, SECONDS, getsizeof=_Kept.size)


class Forms:
    """Forms as they were shown and as they were refused. They may hold secrets: none is stored."""

    def __init__(self) -> None:
        # A submission carries neither its title nor its labels.
        self._shown = _cache()
        self._refused = _cache()

    def show(self, user: int, form: Form, stamp: Stamp) -> Reply:
        self._shown[user, form.action] = _Kept(form, stamp)
        return Reply([], modal=modal_of(form, stamp))

    def offer_again(
        self,
        refusal: Card,
        interaction: discord.Interaction,
        code: str,
        typed: Mapping[str, str],
        stamp: Stamp,
    ) -> None:
        """Keep a submission, and give its refusal the button that reopens it."""
        user, key = interaction.user.id, f"{interaction.id:x}"
        shown = self._shown.get((user, code))
        labelled = {blank.field: blank for blank in shown.form.blanks} if shown else {}
        blanks = [
            replace(labelled.get(field) or _unlabelled(field), value=value)
            for field, value in typed.items()
        ]
        title = shown.form.title if shown else "Try again"
        self._refused[user, key] = _Kept(Form(title, code, blanks), stamp)
        refusal.rows = rows_of([(Button("Try again", key, main=True), AGAIN)], stamp)

    def reopen(self, user: int, key: str) -> Reply:
        if kept := self._refused.get((user, key)):
            return self.show(user, *kept)
        return Reply([notice("I no longer have what you typed. Open the form afresh.")])


def _unlabelled(field: str) -> Blank:
    """A blank of a form that was opened before a restart."""
    return Blank(field, field.replace("_", " ").capitalize(), long=True, required=False)
