"""Parts of the party that play somewhere else for a while."""

from typing import Annotated

from rules.core import limits
from rules.core.model.bounds import Bound, Label, PersonaId, UserId
from rules.core.model.documents import Document, Persona, Record

# A group is a scene's id, or else one of these.
MAIN = ""  # those who are in no scene
WHOLE = "*"  # everyone, wherever they are
IN_SCENE = "scene:"  # and then its id: how the log notes where an action was played
REMEMBERED = 100


class Scene(Record, kw_only=True):
    id: Label
    name: Label
    channel: UserId = 0  # 0 after an import, until the GM gives it one
    private: bool = False  # what the table sees there is for those present
    characters: Annotated[list[PersonaId], Bound(most=limits.CHARACTERS)] = []
    lost: list[PersonaId] = []  # left play in private, so their belongings wait for the closing


class Scenes(Document, kw_only=True):
    kind = "scenes"
    open: Annotated[list[Scene], Bound(most=limits.SCENES)] = []
    left: Annotated[list[UserId], Bound(most=REMEMBERED)] = []  # channels that have had a scene

    def vacate(self, scene: Scene) -> None:
        if scene.channel and scene.channel not in self.left:
            self.left = [*self.left, scene.channel][-REMEMBERED:]

    def of_group(self, group: str) -> Scene | None:
        return next((scene for scene in self.open if scene.id == group), None)

    def in_channel(self, channel: int | None) -> Scene | None:
        return next((scene for scene in self.open if channel and scene.channel == channel), None)

    def group_of(self, persona: Persona) -> str:
        """Henchmen go with their master."""
        id = persona.master or persona.id
        return next((scene.id for scene in self.open if id in scene.characters), MAIN)
