"""One action in progress: the campaign as it sees it, and the one way to save what it did."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import cached_property
from typing import Any, TypeVar, cast
from weakref import proxy

import discord
import msgspec

from bot.cards.compose import is_private
from bot.cards.message import Card
from bot.cards.press import Stamp
from bot.delivery.outbox import posts_for
from bot.games.books import book_of
from bot.games.registry import DEFAULT_GAME, GAMES
from bot.games.tables import campaign_of
from bot.pipeline import alarms, quota, slow_rules
from bot.pipeline.access import SCHEDULER, check_switched_on, user_of
from bot.pipeline.services import Services
from bot.pipeline.workers import Worker, in_thread
from bot.store import Commit, LogEntry, Snapshot
from rules.core.engine import Table, User
from rules.core.engine.documents import LibraryNeeded
from rules.core.engine.seclusion import mention_no_outsider, players_in, private_cards
from rules.core.engine.stored import Stored
from rules.core.fight.flow import play
from rules.core.gm.last_word import ask_last
from rules.core.model import EVERYONE, GM, Action, AnyEvent, Campaign
from rules.core.model.documents import in_library
from rules.core.model.events import kept_within, tuck_away
from rules.core.model.scenes import IN_SCENE, MAIN, Scene, Scenes
from rules.core.refusal import Refusal
from rules.core.text import counted

T = TypeVar("T")
Changes = dict[str, bytes | None]

# With more documents or events than this, even quick work could hold other tables up.
CROWD = 250
MOST_FOLLOWING = 8  # actions that one sets off, so that no fight plays itself to the end


class Postponed(Exception):
    """The action is to start again after some slow work, for which its campaign is unlocked."""

    def __init__(self, preparation: AbstractAsyncContextManager[object], seed: int | None) -> None:
        self.preparation = preparation
        self.seed = seed


class ActionContext:
    """An action's Table, and what its handler adds: `commit`, `files` and `after_reply`."""

    def __init__(
        self, services: Services, interaction: discord.Interaction | None, snapshot: Snapshot | None
    ) -> None:
        self.services = services
        self.store = services.store
        self._interaction = interaction
        self.snapshot = snapshot
        self.campaign = campaign_of(snapshot) if snapshot else None
        self.game = GAMES[self.campaign.game] if self.campaign else DEFAULT_GAME
        self.user = user_of(interaction, self.campaign, snapshot) if interaction else SCHEDULER
        self.commit = Commit()
        self.card: Card | None = None  # a ready-made reply, in place of the table's events
        self.files: dict[str, bytes] = {}
        self.after_reply: list[Callable[[], Awaitable[object]]] = []
        self.undoable = True
        self.read_only = False  # the handler found that there is nothing to save or log
        self.founding = 0  # the id of the campaign that this action creates
        self.skipped = 0  # log numbers that an import's ids have used up
        self._seed: int | None = None
        self._scene: Scene | None = None  # the channel's, as the action began
        self._action: Action | None = None  # once its commit is built
        self._prepared: object = None
        self._rewound: Changes = {}
        self._before: Mapping[str, bytes] | None = None
        self.quoted: list[LogEntry] = []  # the entries whose words this one repeats
        self.spent_cards: set[int] = set()  # the entries whose buttons may have had their moment
        self.next: ActionContext | None = None  # an action that this one set off
        self.finished_cards: set[str] = set()  # changed documents whose cards aren't to be posted
        self.reply_apart = False  # the public share of the reply goes through the outbox

    @property
    def interaction(self) -> discord.Interaction:
        assert self._interaction, "the scheduler's actions have no interaction"
        return self._interaction

    @property
    def id(self) -> int:
        """The campaign's id, or 0 outside any."""
        return self.snapshot.id if self.snapshot else self.founding

    @property
    def seq(self) -> int:
        return max(self.snapshot.seq if self.snapshot else 0, self.skipped) + 1

    @property
    def seed(self) -> int:
        if self._seed is None:
            self._seed = self.services.seeds()
        return self._seed

    @property
    def documents(self) -> Mapping[str, bytes]:
        return (self.snapshot.whole if self.snapshot else Stored({})).after(self._rewound)

    @cached_property
    def table(self) -> Table:
        context = proxy(self)  # with a cycle, every decoded document would wait for the collector
        table = Table(
            self.game,
            book_of(self.game),
            self.documents,
            user=self.user,
            seq=self.seq,
            now=discord.utils.utcnow(),
            dice=lambda: context.services.dice(context.seed),
            has_library=self.snapshot is None or self.snapshot.library is not None,
        )
        table.in_dm = bool(self.snapshot and self.snapshot.owner)
        if self._interaction and (scenes := table.scenes):
            self._scene = scenes.in_channel(self._interaction.channel_id)
            table.group = self._scene.id if self._scene else MAIN
        return table

    async def attempt(self, work: Callable[["ActionContext"], Awaitable[T]]) -> T:
        """Do some work with this context or, if it needs the library, with one that has it."""
        try:
            return await work(self)
        except LibraryNeeded:
            assert self.snapshot
            whole = await self.store.with_library(self.snapshot)
            again = ActionContext(self.services, self._interaction, whole)
            again.start_again(self._prepared, self._seed)
            return await work(again)

    def need_library(self) -> None:
        """For handlers that read or restore documents without asking the table for them."""
        if not self.table.has_library:
            raise LibraryNeeded

    def rewind(self, images: Changes, seed: int | None = None, user: User | None = None) -> None:
        """Put these documents back, and start the table afresh from there."""
        self._rewound |= images
        self._seed = seed
        self.__dict__.pop("table", None)
        self.table.user = user or self.user

    def restore(self, images: Changes) -> None:
        """Put these documents back, as a change that can itself be taken back."""
        self._before = self.documents
        self.rewind(images)

    def create_campaign(self, id: int, campaign: Campaign) -> None:
        """Turn to a new campaign, which the commit will create."""
        self.snapshot, self.founding, self.campaign = None, id, campaign
        self.game = GAMES[campaign.game]
        self.user = user_of(self.interaction, campaign)
        self.undoable = False
        self.rewind({"campaign:": msgspec.json.encode(campaign)})

    def turn(
        self, *, quick: bool = False, bulky: bool = False
    ) -> AbstractAsyncContextManager[Worker]:
        """This person's turn with a worker. Only a view, or a preparation, may wait for one."""
        workers = self.services.quick_workers if quick else self.services.workers
        return workers.turn(self.id, self.user.id, bulky=bulky)

    def after(self, preparation: AbstractAsyncContextManager[T]) -> T:
        """What a slow preparation yields. The action is checked and run afresh once it has."""
        if self._prepared is None:
            raise Postponed(preparation, self._seed)
        return cast("T", self._prepared)

    def start_again(self, prepared: object, seed: int | None) -> None:
        self._prepared, self._seed = prepared, seed

    async def run_rules(self, action: Action) -> None:
        """Run the game's handler for an action, off the event loop if it may take long."""
        if action.slow and not self._rewound:
            await self._run_slow(action)
        elif len(self.documents) > CROWD:
            await in_thread(play, self.table, action)
        else:
            play(self.table, action)

    async def _run_slow(self, action: Action) -> None:
        # Drawn first, so that seeded play is the same wherever the action ends up running.
        table, dice = self.table, self.services.dice(self.seed)
        if not action.view and self._prepared is None:
            with suppress(slow_rules.TooLong):
                return slow_rules.run_briefly(table, action)
        worker = self.after(self._ready_worker())
        job = self.game.id, self.documents, table.progress(), dice, action
        if (progress := await worker.run(slow_rules.run_apart, *job)) is None:
            raise LibraryNeeded
        return table.take_up(progress)

    @asynccontextmanager
    async def _ready_worker(self) -> AsyncIterator[Worker]:
        async with self.turn() as worker:
            await worker.run(slow_rules.load_game, self.game.id)
            yield worker

    def build_commit(self, action: Action) -> LogEntry:
        """Complete the commit: documents, log entry and announcements."""
        table, commit, interaction = self.table, self.commit, self._interaction
        assert self.campaign
        changes = commit.documents = self._rewound | table.changes() | commit.documents
        if interaction and not commit.erases:
            stored = self.snapshot.documents if self.snapshot else {}
            if self.snapshot and self.snapshot.library and any(map(in_library, changes)):
                stored = self.snapshot.whole
            quota.check(stored, changes, 0 if self.user.is_gm else self.user.id, action.stores_text)
        base, undoable = self._before or self.documents, self.undoable and action.undoable
        undoable = undoable and (bool(changes) or not action.redraws)
        tuck_away(table.events, GM if self.user.is_gm else self.user.id)
        scene = self.scene
        if not scene and self.campaign.news_channel in (0, self.public_channel):
            ask_last(table)
        apart = private_cards(table)
        own = {0, *(e.card for e in table.events if e.card > 0)} - table.common_news
        if scene and scene.private:
            mention_no_outsider(table, scene, own)
        logged = self._within(scene, apart) if scene or apart else table.events
        personas = [key.removeprefix("persona:") for key in changes if key.startswith("persona:")]
        commit.entry = LogEntry(
            seq=self.seq,
            user=self.user.id,
            at=table.now,
            action=action.code().encode(),
            events=msgspec.json.encode(logged),
            seed=self.seed if table.rolled else 0,
            interaction=interaction.id if interaction else None,
            mark=secrets.token_urlsafe(3),
            characters=tuple(dict.fromkeys([*table.involved, *personas])),
            reads=self._reads(),
            before={key: base.get(key) for key in changes} if undoable else None,
            rolled=table.final,
            public=any(event.to is EVERYONE for event in logged),
        )
        commit.barrier = action.barrier and bool(changes)
        # A player's own housekeeping, such as notes and drafts, would only bury the GM's channel.
        copy_to_gm = self.user.is_gm or not action.private
        channel = self.public_channel
        commit.posts += posts_for(
            self.id,
            self.campaign,
            self.seq,
            table.events,
            channel,
            to_gm=copy_to_gm,
            with_reply=self.reply_apart,
            in_scene=own if scene else (),
            actor=self.user.id,
            apart={card: one.channel for card, one in apart.items()},
        )
        self._action = action
        return commit.entry

    def _within(self, scene: Scene | None, apart: Mapping[int, Scene]) -> list[AnyEvent]:
        """The events for the log, with each private scene's kept to its players."""
        table = self.table
        readers = {card: players_in(table, one) for card, one in apart.items()}
        if scene and scene.private:
            own = {event.card for event in table.events} - table.common_news
            readers = {card: {self.user.id, *players_in(table, scene)} for card in own} | readers
        users = {card: tuple(sorted({GM, *players})) for card, players in readers.items()}
        return [kept_within(e, users[e.card]) if e.card in users else e for e in table.events]

    async def play_following(self, most: int = MOST_FOLLOWING) -> None:
        """Play whatever this action has set off, such as automatic foes, for the same commit."""
        action = self.table.then
        if action is None or self.snapshot is None or not most:
            return
        following = ActionContext(
            self.services, self._interaction, self.snapshot.after(self.commit)
        )
        following.user, following.public_channel = SCHEDULER, self.public_channel
        following.table.group = self.table.group
        await following.run_rules(action)
        if self.scene and self._interaction and self._interaction.channel_id != self.public_channel:
            self.reply_apart = True  # even a private action may set off what only its scene sees
        following.reply_apart = self.reply_apart and not is_private(following.table.events)
        following.build_commit(action).interaction = None
        following.reply_apart = self.reply_apart
        await following.play_following(most - 1)
        self.next, self.commit.then = following, following.commit

    @property
    def played(self) -> list["ActionContext"]:
        """This action, and any that it set off."""
        return [self, *self.next.played] if self.next else [self]

    def _reads(self) -> tuple[str, ...] | None:
        groups = [self.table.group]
        if self._interaction and self.crosses_scenes and not self.in_gm_channel:
            groups.append(self._scene.id if self._scene else MAIN)
        noted = [IN_SCENE + group for group in groups if groups != [MAIN]]
        reads = dict.fromkeys([*noted, *self.table.reads()])
        for entry in self.quoted:
            if entry.reads is None:
                return None
            reads |= dict.fromkeys(key for key in entry.reads if not key.startswith(IN_SCENE))
        return tuple(reads)

    @property
    def is_idle(self) -> bool:
        """Whether the action has only shown its asker something, and so needs no log entry."""
        table = self.table
        if table.final or self._rewound or self.commit != Commit():
            return False
        mine = (event.to == self.user.id and not event.card for event in table.events)
        return bool(table.events) and all(mine) and not table.changes()

    @property
    def stamp(self) -> Stamp:
        """What this action's cards carry."""
        last = self.played[-1].commit.entry or self.snapshot
        return Stamp(self.id, last.seq, last.mark) if last else Stamp()

    async def save(self) -> None:
        """Make the commit durable. The caller has held the campaign's lock since the snapshot."""
        if self._action:
            self.spent_cards |= alarms.set_alarms(
                self.commit,
                self.played[-1].table,
                self._action,
                actor=self._interaction.user.id if self._interaction else 0,
                stored=self.snapshot.documents.get(alarms.TIMERS) if self.snapshot else None,
            )
        if self.snapshot:
            self.snapshot = await self.store.commit(self.snapshot, self.commit)
            if self.commit.history:
                self.services.shared_cards.forget(self.id)
        elif guild := self.interaction.guild_id:
            self.snapshot = await self.store.create(self.id, guild, self.commit)
        else:
            async with self.store.lock(owner := self.user.id):  # two may be begun at once
                await self.check_room_in_dm()
                self.snapshot = await self.store.create(self.id, 0, self.commit, owner)

    async def check_room_in_dm(self) -> None:
        most = self.services.dm_campaigns
        check_switched_on(most, self.interaction)
        if len(await self.store.campaigns_owned(self.user.id)) >= most:
            raise Refusal(
                f"You can keep {counted(most, 'campaign')} here. /campaign delete erases the "
                "present one, and hands you its export."
            )

    @cached_property
    def changed(self) -> set[str]:
        """The keys of the documents that this action, or one that it set off, has changed."""
        keys = {key for one in self.played if one.commit.entry for key in one.commit.documents}
        return keys - {alarms.TIMERS}

    @property
    def scene(self) -> Scene | None:
        """The scene that the action has played in, even if it has just closed it."""
        table = self.table
        if table.scene or table.group == MAIN:
            return table.scene
        stored = self.snapshot and self.snapshot.documents.get(f"{Scenes.kind}:")
        return msgspec.json.decode(stored, type=Scenes).of_group(table.group) if stored else None

    @property
    def crosses_scenes(self) -> bool:
        """Whether the action has played in another group than this channel's."""
        return self.table.group != (self._scene.id if self._scene else MAIN)

    @property
    def in_gm_channel(self) -> bool:
        """Whether this is the GM's own channel, or a thread of it."""
        here = self._interaction.channel if self._interaction else None
        places = (here.id, getattr(here, "parent_id", None)) if here else ()
        return bool(self.campaign and self.campaign.gm_channel in places)

    @cached_property
    def public_channel(self) -> int:
        """Where those whom the action concerns are: as a rule, here. Ask once it has run."""
        assert self.campaign
        if (scene := self.scene) and scene.channel:
            return scene.channel
        here = self._interaction.channel_id if self._interaction else None
        return here if here and not (self.in_gm_channel or self._scene) else self.campaign.channel


# Handles an Action that the rules can't. It may return the action to log in its place.
Handler = Callable[[ActionContext, Any], Awaitable[Action | None]]
