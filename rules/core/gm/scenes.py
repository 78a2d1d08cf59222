"""/scene: moving some characters to a thread or channel of their own, and back."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rules.core import limits
from rules.core.engine import Chapter, Table, several
from rules.core.engine.game import Waiting
from rules.core.engine.seclusion import renumbering
from rules.core.fight.actions import EndFight
from rules.core.fight.lifecycle import draw_in
from rules.core.fight.turns import AskFirst
from rules.core.gm.group_check import Asked, excuse, yet_to_roll
from rules.core.inventory.estates import bring_home
from rules.core.model import Action, Fight, Persona, Who
from rules.core.model.actions import CloseScene
from rules.core.model.scenes import MAIN, Scene, Scenes
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.sites import meetings, turns
from rules.core.sites.actions import Explore
from rules.core.sites.delve import Delve
from rules.core.text import Names, listed


class OpenScene(Action, frozen=True):
    """The bot fills in `channel` and `name` from the place that this is typed in."""

    routine = True
    who = Who.GM
    whole_party = True
    whom: str
    secret_scene: bool | None = None
    channel: int = 0
    name: str = ""
    chosen: list[str] = []  # from a menu, in place of `whom`
    moved_from: int = 0  # a channel whose scene, if it has one, comes along


def _characters(table: Table, names: str) -> list[Persona]:
    found = several(table, Persona, names)
    if other := next((one for one in found if not one.is_character), None):
        raise Refusal(f"{other.name} isn't a player's character. Henchmen go with their master.")
    if gone := next((one for one in found if one.standing != "active"), None):
        raise Refusal(f"{gone.name} is no longer in play. Name those who are.")
    return found


def _take_out(table: Table, scenes: Scenes, character: Persona) -> None:
    group = scenes.group_of(character)
    if (fight := table.find(Fight, group)) and fight.side_of(character.id):
        raise Refusal(f"{character.name} is in a fight. Use /gm fight remove there first.")
    if scene := scenes.of_group(group):
        scene.characters.remove(character.id)


def present_in(table: Table, scene: Scene) -> list[Persona]:
    found = (table.find(Persona, id) for id in scene.characters)
    return [one for one in found if one and one.standing == "active"]


def scene_to_move(table: Table, action: OpenScene) -> Scene | None:
    """The scene that these characters would bring to a new channel, fight and all."""
    scenes, coming = table.ensure(Scenes), _characters(table, action.whom)
    former = scenes.of_group(scenes.group_of(coming[0]))
    moves = former and (not former.channel or _ids(present_in(table, former)) == _ids(coming))
    return former if moves else None


def open_scene(table: Table, action: OpenScene) -> None:
    scenes, coming = table.ensure(Scenes), _characters(table, action.whom)
    scene = scenes.in_channel(action.channel)
    peopled = [other for other in scenes.open if present_in(table, other)]
    moving = scenes.in_channel(action.moved_from) or scene_to_move(table, action)
    if scene is None and (scene := moving):
        scenes.vacate(scene)
        scene.channel, scene.name = action.channel, action.name
        scene.private = bool(action.secret_scene)
    elif scene is None:
        scene = _begin(table, scenes, action, scenes.group_of(coming[0]))
    elif action.secret_scene is not None:
        scene.private = action.secret_scene
    newcomers = [one for one in coming if one.id not in scene.characters]
    for character in newcomers:
        _take_out(table, scenes, character)
        scene.characters.append(character.id)
    # One whose people have died stays open, for their successors.
    emptied = [other for other in peopled if not present_in(table, other)]
    for other in emptied:
        _close(table, scenes, other)
        bring_home(table, other, scene)
    table.group = scene.id
    table.headline(f"Scene: {listed(one.name for one in present_in(table, scene))}", "grim")
    table.ping(*(present_in(table, scene) if action.moved_from else coming))
    if emptied:
        table.note("Nobody is left in the scene that they came from, so it is closed.")
    table.note("Fights, checks and exploring here are theirs alone, until the GM closes it.")
    if scene.private:
        table.note("It stays out of everyone else's recap and chronicle.", "small")
    else:
        table.note("It isn't private: it goes in everyone's recap.", "small")
    if fight := table.fight:
        draw_in(table, newcomers)
        table.play_on(fight)
    elif table.find(Visit, scene.id):
        table.button("Show the room", Explore(), main=True)
    table.button("GM: close the scene", CloseScene(scene.id))


def _ids(personas: list[Persona]) -> set[str]:
    return {one.id for one in personas}


def _begin(table: Table, scenes: Scenes, action: OpenScene, came_from: str) -> Scene:
    if len(scenes.open) >= limits.SCENES:
        raise Refusal(f"A campaign has up to {limits.SCENES} scenes at once. Close one first.")
    id = table.new_id(Scenes)
    scene = Scene(
        id=id, name=action.name, channel=action.channel, private=bool(action.secret_scene)
    )
    scenes.open.append(scene)
    if visit := table.find(Visit, came_from):  # they part where they stand
        table.put(replace(visit, id=id, meeting=None))
    return scene


def _close(table: Table, scenes: Scenes, scene: Scene) -> None:
    if table.find(Fight, scene.id):
        if table.guarded:
            raise AskFirst(f"A fight is on in {scene.name}. Closing the scene ends it.")
        table.group = scene.id
        table.run(EndFight())
    for asked in table.all(Asked):
        if asked.group == scene.id and (late := yet_to_roll(table, asked)):
            excuse(asked, late)  # kept until the next closing, so that its card is redrawn
        elif asked.group == scene.id or not (asked.group == MAIN or scenes.of_group(asked.group)):
            table.drop(asked)
    if visit := table.find(Visit, scene.id):
        if visit.meeting and visit.meeting.outcome:
            meetings.record_fights(Delve(table, visit))
        if others := table.find(Visit, MAIN):
            turns.rejoin(table, visit, others)
        else:
            turns.end_visit(table, visit)
    scenes.vacate(scene)
    with renumbering(table):
        scenes.open.remove(scene)


def _is_closed(table: Table, action: CloseScene) -> bool:
    """Whether a button's scene, which it names by id, has gone."""
    is_id = action.scene.isdecimal() and not any(
        action.scene == s for s in suggest_scenes(table, {})
    )
    return is_id and not (table.scenes and table.scenes.of_group(action.scene))


def _scene_meant(table: Table, scenes: Scenes, action: CloseScene) -> Scene:
    if not scenes.open:
        raise Refusal("No scene is open. /scene open begins one.")
    scene = table.scene or (scenes.open[0] if len(scenes.open) == 1 else None)
    if _is_closed(table, action):
        raise Refusal("That scene is closed already.")
    if action.scene:
        named = Names(((one.name, one) for one in scenes.open), "scene")
        scene = scenes.of_group(action.scene) or named.find(action.scene)
    if scene is None:
        raise Refusal(f"Name the scene: {listed((one.name for one in scenes.open), 'or')}.")
    return scene


def close_scene(table: Table, action: CloseScene) -> None:
    scenes = table.ensure(Scenes)
    scene = _scene_meant(table, scenes, action)
    table.group, present = scene.id, present_in(table, scene)
    leaving = _characters(table, action.whom) if action.whom else present
    if stranger := next((one for one in leaving if one not in present), None):
        raise Refusal(f"{stranger.name} isn't in {scene.name}.")
    names, ends = listed(one.name for one in leaving), len(leaving) == len(present)
    if ends:
        _close(table, scenes, scene)
    for character in () if ends else leaving:
        _take_out(table, scenes, character)
    table.lead("The scene is closed" if ends else f"Leaving the scene: {names}")
    if leaving:
        with table.everyone(), table.announcing("back"):
            table.note(f"Back with the party: {names}")
        closed, table.group = table.group, MAIN
        with table.announcing("back"):
            draw_in(table, leaving)
        table.group = closed
    if ends:
        bring_home(table, scene)


def _waiting(table: Table) -> Iterator[Waiting]:
    for scene in table.scenes.open if table.scenes else ():
        if scene.id != table.group:
            fight, visit = table.find(Fight, scene.id), table.find(Visit, scene.id)
            doing = f", fighting in round {fight.round}" if fight else ""
            if visit and fight:
                doing += f", in {visit.where}"
            elif visit:
                doing = f", to make their next move {meetings.whereabouts(visit)}"
            where = scene.name if scene.channel else "a scene that /scene open must give a channel"
            text = f"In {where}: {listed(one.name for one in present_in(table, scene))}{doing}."
            if not present_in(table, scene):
                text = f"Nobody is left in {scene.name}. /scene close ends that scene."
            yield Waiting(f"scene:{scene.id}", text)


def suggest_scenes(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    return (scene.name for scene in (table.scenes.open if table.scenes else ()))


def suggest_characters(table: Table, filled: Mapping[str, str]) -> Iterator[str]:
    with table.everyone():
        return iter([character.name for character in table.party(Persona)])


CHAPTER = Chapter(
    documents=[Scenes],
    handlers={OpenScene: open_scene, CloseScene: close_scene},
    waiting=_waiting,
    spent={CloseScene: _is_closed},
    suggestions={"scene": suggest_scenes, "anywhere": suggest_characters},
)
