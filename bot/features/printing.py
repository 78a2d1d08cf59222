"""/char print: the sheet that /char sheet would show the asker, as a PDF."""

from bot.features.files import file_name
from bot.pictures.sheet import Paper, print_paper
from bot.pipeline.context import ActionContext
from rules.core.characters.roster import PrintSheet, ShowSheet, sheet_owner
from rules.core.model import Headline, Note
from rules.core.text import written


async def print_sheet(context: ActionContext, action: PrintSheet) -> None:
    assert context.campaign
    table = context.table
    persona = sheet_owner(table, action.whom)
    table.game.roster.unwound(persona)  # on a view's copy, which is never saved
    with table.apart(context.user.id) as told:
        table.run(ShowSheet(persona.id))
    title = next(event.text for event in told if isinstance(event, Headline))
    calling = title.removeprefix(persona.name).strip(", ")
    paper = Paper(
        persona.name,
        calling[:1].upper() + calling[1:],
        f"{context.campaign.name} · {table.game.title} · {written(table.calendar.day)}",
        [event for event in told if isinstance(event, Note)],
        await context.store.picture(context.id, persona.portrait) if persona.portrait else None,
    )
    async with context.turn(quick=True) as worker:
        context.files[file_name(persona.name, "sheet") + ".pdf"] = await worker.run(
            print_paper, paper
        )
    table.headline(f"{persona.name}, on paper")
    table.note("It holds all that /char sheet shows you, secrets too.", "small")
