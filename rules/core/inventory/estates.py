"""What the dead leave. All can see the chest, so a private scene keeps it until it closes."""

from rules.core.engine import Table
from rules.core.inventory.belongings import CHEST, Chest, OpenChest, inherit
from rules.core.inventory.purse import Bearer
from rules.core.model.scenes import Scene


def _chest(table: Table) -> Chest:
    kinds = table.game.documents.values()
    return table.ensure(next(kind for kind in kinds if issubclass(kind, Chest)))


def _kept_in(table: Table, leaver: Bearer) -> Scene | None:
    scenes = None if leaver.is_foe else table.scenes
    scene = scenes.of_group(scenes.group_of(leaver)) if scenes else None
    return scene if scene and scene.private else None


def bequeath(table: Table, leaver: Bearer) -> None:
    if not (scene := _kept_in(table, leaver)):
        inherit(_chest(table), leaver)
    elif leaver.id not in scene.lost:
        scene.lost.append(leaver.id)


def tell_bequest(table: Table, dead: Bearer, what: str) -> None:
    if _kept_in(table, dead):
        table.note(f"{what} go to the party chest when this scene closes.")
    else:
        table.note(f"{what} go to the party chest.")
        table.button(CHEST, OpenChest())


def bring_home(table: Table, closed: Scene, bound_for: Scene | None = None) -> None:
    """Tell who died unseen and fill the chest, unless the survivors are still out of sight."""
    if bound_for and bound_for.private:
        bound_for.lost += closed.lost
        return
    with table.everyone(), table.announcing("back"):
        _settle(table, closed)


def _settle(table: Table, scene: Scene) -> None:
    unseen = dict.fromkeys([*scene.characters * scene.private, *scene.lost])
    gone = [one for id in unseen if (one := table.find(Bearer, id)) and one.standing != "active"]
    for one in gone:
        if one.standing == "dead":
            table.note(f"{one.name} is dead: they never came back.", "bold", story=True)
    if leavers := [one for one in gone if one.id in scene.lost and (one.pack or one.purse)]:
        for one in leavers:
            inherit(_chest(table), one)
        table.note("What was left behind is in the party chest.")
        table.button(CHEST, OpenChest())
