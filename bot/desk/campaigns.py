"""A whole campaign: exported, imported or erased."""

import re

import msgspec

from bot import access
from bot.clerks.setup import LONGEST_NAME, campaigns_in, found_campaign
from bot.desk import saves
from bot.desk.chronicle import Chronicle, hand_over_chronicle
from bot.desk.files import download, file_name, keep_private, upload
from bot.desk.renumbering import fresh_ids, renumbered
from bot.desk.saves import LARGEST, Opened, Save
from bot.visit import Changes, Visit
from rules.core.action import Action, Who
from rules.core.dates import written
from rules.core.documents import FORMAT, Campaign, Document, Persona, Seat
from rules.core.fight import Fight
from rules.core.interview import Draft
from rules.core.names import clean, fold
from rules.core.panel import ShowPanel
from rules.core.refusal import Refusal
from rules.core.words import counted, listed

NAMES_LISTED = 20
_INCOMING = "incoming.json"
_LOG_NUMBER = re.compile(r":(?:.~)?([0-9]{1,9})(?:\.[0-9]+)?$")


class ExportCampaign(Action, frozen=True):
    who = Who.GM
    view = True


class ImportCampaign(Action, frozen=True):
    anywhere = True
    barrier = True
    name: str = ""


class ReplaceCampaign(Action, frozen=True):
    """The file waits on the card that asks, so nothing is stored before the answer."""

    who = Who.GM
    barrier = True
    seq: int


class DeleteCampaign(Action, frozen=True):
    who = Who.GM
    view = True


class EraseCampaign(Action, frozen=True):
    who = Who.GM
    seq: int  # the export that was handed over holds everything before this


async def _hand_over(visit: Visit) -> None:
    assert visit.campaign and visit.shelf
    stored = sorted(visit.shelf.documents.items())
    save = Save(
        totentanz="campaign",
        format=FORMAT,
        game=visit.game.id,
        name=visit.campaign.name,
        server=visit.shelf.guild,
        documents={key: msgspec.Raw(body) for key, body in stored if saves.travels(key)},
    )
    name = file_name(save.name, "campaign") + ".json"
    visit.files[name] = await visit.referee.slowly(saves.pack, save)


async def export_campaign(visit: Visit, action: ExportCampaign) -> None:
    assert visit.campaign
    table = keep_private(visit)
    table.headline(f"{visit.campaign.name}, exported")
    table.note("It holds every secret. /campaign import opens it, here or in another server.")
    await _hand_over(visit)
    table.button("Chronicle", Chronicle())


async def import_campaign(visit: Visit, action: ImportCampaign) -> None:
    if not visit.interaction.guild_id:
        raise Refusal(access.NO_SERVER)
    access.authorise(Who.GM if visit.campaign else Who.MANAGER, visit.person, visit.interaction)
    data = await upload(visit, LARGEST)
    opened: Opened = await visit.referee.slowly(saves.open_campaign, data, visit.table.now)
    opened.save.name = clean(action.name or opened.save.name, "campaign's name", LONGEST_NAME)
    if visit.campaign:
        await _ask_to_replace(visit, opened)
        return
    campaign = Campaign(
        format=FORMAT, name=opened.save.name, game=opened.game.id, gms=[visit.person.id]
    )
    await found_campaign(visit, campaign)
    await _install(visit, opened)


async def _ask_to_replace(visit: Visit, opened: Opened) -> None:
    assert visit.campaign
    table = keep_private(visit)
    table.headline(f"Replace {visit.campaign.name}?", "bad")
    table.note(f"The file holds {opened.save.name}: {_described(opened)}.")
    table.note("It would take the place of every character and setting here, and can't be undone.")
    table.note("Download the first file below: it is the campaign as it stands.", "bold")
    table.note("The second is yours, held until you answer.", "small")
    await _hand_over(visit)
    held = msgspec.structs.replace(opened.save, documents=opened.documents)
    visit.files[_INCOMING] = await visit.referee.slowly(saves.pack, held)
    table.button("Replace it", ReplaceCampaign(visit.seq))
    visit.only_looks = True


async def replace_campaign(visit: Visit, action: ReplaceCampaign) -> None:
    assert visit.campaign
    message = visit.interaction.message
    # It was attached last.
    held = message.attachments[-1:] if message else []
    if not held or held[0].filename != _INCOMING:
        raise Refusal("That card no longer holds the file. Use /campaign import again.")
    if action.seq != visit.seq:
        raise Refusal("Play has moved on since I asked. Use /campaign import again.")
    data = await download(held[0], LARGEST)
    opened: Opened = await visit.referee.slowly(saves.open_campaign, data, visit.table.now)
    if fold(opened.save.name) not in map(
        fold, await campaigns_in(visit.store, visit.interaction.guild_id)
    ):
        visit.campaign.name = opened.save.name
    visit.campaign.game, visit.game = opened.game.id, opened.game
    await _install(visit, opened)


def _characters(opened: Opened) -> list[Persona]:
    return [d for d in opened.documents.values() if isinstance(d, Persona) and d.is_character]


def _described(opened: Opened) -> str:
    return f"{opened.game.title}, {counted(len(_characters(opened)), 'character')}"


def _disowned(documents: dict[str, Document]) -> dict[str, Document]:
    for document in documents.values():
        if isinstance(document, Persona):
            document.owner = 0
    return {key: kept for key, kept in documents.items() if not isinstance(kept, Seat | Draft)}


async def _install(visit: Visit, opened: Opened) -> None:
    assert visit.campaign
    abroad = opened.save.server != visit.interaction.guild_id
    documents = _disowned(opened.documents) if abroad else opened.documents
    images: Changes = {key: None for key in visit.documents if saves.travels(key)}
    incoming = await visit.referee.slowly(saves.encoded, documents)
    # Ids are made from the log's numbers, so the log goes on from the highest.
    numbers = [int(found[1]) for key in documents if (found := _LOG_NUMBER.search(key))]
    fights = [fight.began for fight in documents.values() if isinstance(fight, Fight)]
    visit.skipped = max([0, *numbers, *fights])
    personas = [persona for persona in documents.values() if isinstance(persona, Persona)]
    if visit.shelf and (ids := await fresh_ids(visit, personas)):
        incoming = await visit.referee.slowly(renumbered, incoming, ids)
    visit.undoable = False
    visit.rewind({**images, **incoming, "campaign:": msgspec.json.encode(visit.campaign)})

    table = visit.table
    table.headline(f"{visit.campaign.name} is imported", "grim")
    table.note(f"{_described(opened)}, {written(table.calendar.day)}.")
    if unplayed := [persona.name for persona in table.party(Persona) if not persona.owner]:
        more = [f"{len(unplayed) - NAMES_LISTED} more"] * (len(unplayed) > NAMES_LISTED)
        table.note(f"Without a player: {listed(unplayed[:NAMES_LISTED] + more)}.")
        table.note("The GM hands each one over with /campaign assign.")
    table.button("GM: panel", ShowPanel())


async def delete_campaign(visit: Visit, action: DeleteCampaign) -> None:
    assert visit.campaign
    table = keep_private(visit)
    table.headline(f"Erase {visit.campaign.name}?", "bad")
    table.note("Every character, the homebrew and the whole log will be gone for good.")
    table.note("Download these first. /campaign import brings back all but the log.", "bold")
    await _hand_over(visit)
    await hand_over_chronicle(visit, Chronicle(secrets=True))
    table.button("Erase it for good", EraseCampaign(visit.seq))


async def erase_campaign(visit: Visit, action: EraseCampaign) -> None:
    assert visit.campaign
    visit.only_looks = True
    if action.seq != visit.seq:
        await delete_campaign(visit, DeleteCampaign())
        visit.table.note("Play has moved on since I last asked, so these files are new.")
        return
    await visit.store.erase(visit.id)
    visit.table.headline(f"{visit.campaign.name} is erased", "grim")
    visit.table.note("Nothing of it is kept. /help begins another.")
