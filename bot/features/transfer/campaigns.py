"""/campaign export and /campaign delete."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

import msgspec

from bot.features.files import Runner, file_name, keep_private, writing_turn
from bot.features.log.chronicle import Chronicle, hand_over_chronicle
from bot.features.log.pages import batches
from bot.features.pictures import shown_in
from bot.features.transfer import archive, campaign_file, export_file, log_file
from bot.features.transfer.export_file import Export
from bot.pipeline.context import ActionContext
from bot.store import LogEntry, Restorer
from rules.core.model import FORMAT, Action, Choice, Who
from rules.core.refusal import Refusal
from rules.core.solo.actions import ChooseGame
from rules.core.text import counted

RESTORE_DAYS = 30


class ExportCampaign(Action, frozen=True):
    who = Who.GM
    right = "keep"
    view = True


class ExportVolume(Action, frozen=True):
    who = Who.GM
    right = "keep"
    view = True
    number: int


class DeleteCampaign(Action, frozen=True):
    who = Who.GM
    right = "keep"
    view = True


class EraseCampaign(Action, frozen=True):
    who = Who.GM
    right = "keep"
    seq: int  # the export that was handed over holds everything before this


def _logged(entry: LogEntry) -> log_file.Logged:
    return log_file.Logged(
        seq=entry.seq,
        at=entry.at,
        user=entry.user,
        action=entry.action.decode(),
        undone=entry.undone,
        characters=entry.characters,
        reads=entry.reads,
        events=msgspec.Raw(entry.events),
    )


async def _newest_lines(context: ActionContext, worker: Runner) -> tuple[list[bytes], bool]:
    """As much of the log as a file could hold, newest first, and whether that is all of it."""
    lines: list[bytes] = []
    rows = size = 0
    async for batch in batches(context, before=context.seq):
        entries = list(map(_logged, batch))
        for entry, line in zip(entries, await worker.run(log_file.lines_of, entries), strict=True):
            rows, size = rows + log_file.rows_of(entry), size + len(line)
            if rows > log_file.MOST_ROWS or size > campaign_file.LARGEST:
                return lines, False
            lines.append(line)
    return lines, True


async def _picture_sizes(context: ActionContext) -> dict[str, int]:
    shown, held = await shown_in(context), await context.store.pictures(context.id)
    return {digest: size for digest, (_, size) in held.items() if digest in shown}


async def _pictures(context: ActionContext, digests: list[str]) -> dict[str, bytes]:
    return {one: body for one in digests if (body := await context.store.picture(context.id, one))}


async def export_volume(context: ActionContext, action: ExportVolume) -> None:
    assert context.campaign
    volumes = dict(enumerate(archive.volumes(await _picture_sizes(context)), 2))
    if action.number not in volumes:
        raise Refusal("The pictures have changed since that export. Use /campaign export again.")
    async with context.turn() as worker:
        data = await worker.run(
            archive.zipped, b"", await _pictures(context, volumes[action.number])
        )
    context.files[file_name(context.campaign.name, "campaign", str(action.number)) + ".zip"] = data
    table = keep_private(context)
    table.headline(f"{context.campaign.name}, volume {action.number} of {len(volumes) + 1}")
    table.note("These are pictures. /campaign import takes it once the first volume is in.")


async def hand_over(context: ActionContext, worker: Runner) -> None:
    """Attach the campaign's export, and say so if it lacks some of the log."""
    assert context.campaign and context.snapshot
    sizes = await _picture_sizes(context)
    stored = sorted(context.documents.items())
    export = Export(
        totentanz="campaign",
        format=FORMAT,
        game=context.game.id,
        name=context.campaign.name,
        server=context.snapshot.guild or context.snapshot.owner,
        bot_is_gm=context.campaign.bot_is_gm,
        no_undo=context.campaign.no_undo,
        documents={key: msgspec.Raw(body) for key, body in stored if export_file.travels(key)},
    )
    lines, whole = await _newest_lines(context, worker)
    volumes = archive.volumes(sizes)
    pictures = await _pictures(context, volumes[0]) if len(volumes) == 1 else {}
    packed = await worker.run(campaign_file.pack, export, lines, pictures)
    context.files[file_name(export.name, "campaign") + packed.suffix] = packed.data
    if volumes and not packed.has_pictures:
        more = counted(len(volumes), "more volume")
        context.table.note(f"Its pictures are in {more}. Download each from the menu.", "bold")
        numbers = (Choice(str(n), f"Volume {n}") for n in range(2, len(volumes) + 2))
        context.table.menu("Download a volume", ExportVolume(2), "number", numbers)
    if not whole or packed.entries < len(lines):
        newest = counted(packed.entries, "entry", "entries")
        context.table.note(
            f"The log is too long for one file, so this has its newest {newest}.", "bold"
        )
        context.table.note("/campaign chronicle full:true has the older ones, to read.")


async def export_campaign(context: ActionContext, action: ExportCampaign) -> None:
    assert context.campaign
    context.need_library()
    table = keep_private(context)
    table.headline(f"{context.campaign.name}, exported")
    table.note("It holds every secret. /campaign import opens it, here or elsewhere.")
    async with writing_turn(context) as worker:
        await hand_over(context, worker)
    table.button("Chronicle", Chronicle())


async def _restorer(context: ActionContext) -> Restorer | None:
    """A GM who could not otherwise import the campaign again, and where it is played."""
    assert context.campaign
    if context.interaction.permissions.manage_guild or not context.interaction.guild_id:
        return None
    played_here = context.public_channel in await context.store.channels_of(context.id)
    channel = context.public_channel if played_here else context.campaign.channel
    return Restorer(channel, context.user.id, context.table.now + timedelta(RESTORE_DAYS))


async def _way_back(context: ActionContext) -> str:
    restorer = await _restorer(context)
    if restorer is None:
        return "/campaign import brings it back from its export."
    here = restorer.channel == context.interaction.channel_id
    return (
        f"For {RESTORE_DAYS} days you can bring it back with /campaign import, in "
        f"{'this channel' if here else 'the channel where it is played'}. "
        "After that, it takes someone with Manage Server."
    )


async def delete_campaign(context: ActionContext, action: DeleteCampaign) -> None:
    assert context.campaign
    context.need_library()
    table = keep_private(context)
    table.headline(f"Erase {context.campaign.name}?", "bad")
    table.note(
        "Every character, the journal, the homebrew and the whole log will be gone for good."
    )
    table.note("Download these first.", "bold")
    table.note(await _way_back(context))
    async with writing_turn(context) as worker:
        await hand_over(context, worker)
        await hand_over_chronicle(context, Chronicle(secrets=True, full=True), worker)
    table.button("Erase it for good", EraseCampaign(context.seq))


@asynccontextmanager
async def _asking_again(context: ActionContext) -> AsyncIterator[ActionContext]:
    await delete_campaign(context, DeleteCampaign())
    context.table.note("Play has moved on since I last asked, so these files are new.")
    yield context


async def erase_campaign(context: ActionContext, action: EraseCampaign) -> None:
    assert context.campaign
    context.need_library()
    context.read_only = True
    if action.seq != context.seq:
        asked = context.after(_asking_again(context))
        context.table.events, context.files = asked.table.events, asked.files
        return
    way_back, restorer = await _way_back(context), await _restorer(context)
    await context.store.erase(context.id, restorer)
    context.table.headline(f"{context.campaign.name} is erased", "grim")
    context.table.note("Nothing of it is kept. /help begins another.")
    context.table.note(way_back.replace("it is played", "it was played"), "small")
    if context.campaign.bot_is_gm:
        context.snapshot = None  # so that the button belongs to no campaign
        context.table.button("Play again", ChooseGame(), main=True)
