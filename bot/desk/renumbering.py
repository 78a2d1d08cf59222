"""An imported campaign takes over the log of the one it replaces, but not its people's ids."""

import re

import msgspec

from bot.desk.audit import PERSONA_ID
from bot.desk.log import former_names
from bot.visit import Visit
from rules.core.documents import Persona

_CITED = re.compile(PERSONA_ID.pattern.encode())


async def _is_anothers(visit: Visit, persona: Persona) -> bool:
    """Whether the log knows this id by other names only. One restored from a backup keeps it."""
    here = visit.documents.get(f"{persona.kind}:{persona.id}")
    if here and msgspec.json.decode(here, type=Persona).name == persona.name:
        return False
    if not await visit.store.entries(visit.id, character=persona.id, limit=1):
        return False
    if here is None:
        # Only the entry that made them can still say who they were.
        made = await visit.store.entry(visit.id, int(persona.id[2:].partition(".")[0]))
        name = msgspec.json.encode(persona.name)[1:-1]
        if made and persona.id in made.characters and name in made.events:
            return False
    return persona.name not in await former_names(visit, persona)


async def fresh_ids(visit: Visit, personas: list[Persona]) -> dict[str, str]:
    """For those whose log, erasure and old buttons would be mixed up with someone else's."""
    return {
        persona.id: f"{persona.id[:2]}{visit.seq}.{number}"
        for number, persona in enumerate(personas, 1)
        if await _is_anothers(visit, persona)
    }


def renumbered(documents: dict[str, bytes], ids: dict[str, str]) -> dict[str, bytes]:
    """As text, since ids are also mappings' keys and parts of the Actions that offers hold."""

    def cite(text: bytes) -> bytes:
        return _CITED.sub(lambda found: ids.get(id := found[0].decode(), id).encode(), text)

    return {cite(key.encode()).decode(): cite(body) for key, body in documents.items()}
