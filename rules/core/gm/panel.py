"""/gm panel: the party, the place, and everything that waits on someone."""

from datetime import timedelta

from rules.core.calendar.clock import NewNight
from rules.core.characters.roster import ShowSheet
from rules.core.engine import Chapter, Moment, Table
from rules.core.engine.game import Waiting
from rules.core.gm import tools
from rules.core.gm.house_rules import ShowHouseRules
from rules.core.limits import MENU
from rules.core.model import (
    MINUTES_A_DAY,
    Action,
    Button,
    Choice,
    Headline,
    Menu,
    Note,
    Persona,
    Upgrade,
    Who,
)
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.text import shortened, written

# What fits one screen of a phone. The rest is in the full panel, or in a menu.
LINES, LINE, BUTTONS = 4, 110, 3


class ShowPanel(Action, frozen=True):
    whole_party = True
    who = Who.GM
    view = True
    private = True
    in_full: bool = False


class ShowWaiting(Action, frozen=True):
    who = Who.GM
    view = True
    private = True
    key: str = ""


def everything_waiting(table: Table) -> list[Waiting]:
    chapters = table.game.chapters
    return [item for chapter in chapters if chapter.waiting for item in chapter.waiting(table)]


def show_panel(table: Table, action: ShowPanel) -> None:
    calendar, visit = table.calendar, table.find(Visit, table.group)
    # A site's turns reach the calendar only later.
    days, minutes = divmod(calendar.minute + (visit.minutes if visit else 0), MINUTES_A_DAY)
    day = calendar.day + timedelta(days)
    clock = f"{minutes // 60:02}:{minutes % 60:02}"
    table.headline(f"{written(day)}, {clock}")
    if action.in_full:
        _in_full(table)
    else:
        _in_brief(table, visit, clock)


def _name(persona: Persona) -> str:
    return persona.name + " (no player)" * (persona.is_character and not persona.owner)


def _in_brief(table: Table, visit: Visit | None, clock: str) -> None:
    company, waiting = table.company(Persona), everything_waiting(table)
    for persona in company:
        borne = dict.fromkeys(condition.name for condition in persona.conditions)
        line = ", ".join([table.game.roster.vitals(table, persona), *borne])
        is_down = table.game.combat.is_down(table, persona)
        table.note(shortened(f"{_name(persona)}: {line}", LINE), "bold" if is_down else "plain")
    if not company:
        table.note("No party yet. Players join with /char new.")
    with table.apart(table.audience) as status:
        table.fire(Moment.STATUS)
    for note in (event for event in status if isinstance(event, Note) and not event.detail):
        if note.style != "small" and not any(note.text in item.text for item in waiting):
            table.note(note.text.replace(f" · {clock}", ""), "small")
    if scene := table.scene:
        table.note(f"This is a scene{', and private' * scene.private}: {scene.name}", "small")
    # With nobody in the party's way, the place has said all there is of its next move.
    # By post, though, that move is what everyone is waiting for.
    is_live = table.house_rule("pace") == "live"
    _tell_waiting(table, [w for w in waiting if not (is_live and _is_quiet_visit(w, visit))])
    table.events += [event for event in status if isinstance(event, Menu)][:1]
    table.menu("Go to", ShowWaiting(), "key", (Choice(w.key, w.text) for w in waiting if w.show))
    ways_on = [Button(w.button[0], w.button[1].code()) for w in waiting if w.button]
    # A question's answers are under Go to, beside the question.
    ways_on += [e for e in status if isinstance(e, Button) and not e.action.startswith("Answer")]
    ways_on = list({button.action: button for button in reversed(ways_on)}.values())[::-1]
    for button in ways_on[:BUTTONS]:
        table.tell(Button(button.label, button.action, main=button is ways_on[0]))
    tools.offer(table, [Choice(button.action, button.label) for button in ways_on[BUTTONS:]])
    if company:
        table.button(f"On to game night {table.calendar.night + 1}", NewNight())
    table.button("In full", ShowPanel(in_full=True))
    table.button("Refresh", ShowPanel())


def _is_quiet_visit(item: Waiting, visit: Visit | None) -> bool:
    return visit is not None and not visit.meeting and item.key == f"{Visit.kind}:{visit.id}"


def _tell_waiting(table: Table, waiting: list[Waiting]) -> None:
    scenes = [item for item in waiting if item.key.startswith("scene:")]
    others = [item for item in waiting if item not in scenes]
    table.note("Waiting" if waiting else "Nothing is waiting.", "bold" if waiting else "small")
    for item in (*scenes, *others[:LINES]):
        table.note(f"· {shortened(item.text, LINE)}")
    if others[LINES:]:
        table.note(f"And {len(others) - LINES} more.", "small")


def _in_full(table: Table) -> None:
    table.note(f"Adventure {table.calendar.adventure} · game night {table.calendar.night}", "small")
    table.fire(Moment.STATUS)
    if waiting := everything_waiting(table):
        table.note("Waiting", "bold")
    for item in waiting[:MENU]:
        table.note(item.text)
    if waiting[MENU:]:
        table.note(f"And {len(waiting) - MENU} more.")
    company = table.company(Persona)
    for persona in company:
        table.note(_name(persona), "bold")
        table.note(table.game.roster.glance(table, persona))
    table.menu("See a sheet", ShowSheet(), "whom", (Choice(p.id, p.name) for p in company))
    _house_rules(table)
    table.button("Panel", ShowPanel())


def _house_rules(table: Table) -> None:
    rules = table.game.house_rules.values()
    changed = [rule for rule in rules if table.house_rule(rule.id) != next(iter(rule.values))]
    if changed:
        table.note("House rules", "bold")
    for rule in changed:
        table.note(f"{rule.title}: {rule.values[table.house_rule(rule.id)]}")
    table.button("House rules", ShowHouseRules())


def show_waiting(table: Table, action: ShowWaiting) -> None:
    found = next((item for item in everything_waiting(table) if item.key == action.key), None)
    if found is None or found.show is None:
        raise Refusal("That is no longer waiting. Refresh the panel.")
    found.show(table)
    if not any(isinstance(event, Headline) for event in table.events):
        said = any(isinstance(e, Note) and e.text in found.text for e in table.events)
        table.lead("Waiting for an answer", "plain", *[found.text] * (not said))
    table.button("Panel", ShowPanel())


CHAPTER = Chapter(
    handlers={ShowPanel: show_panel, ShowWaiting: show_waiting},
    upgrades=[Upgrade(to=2, actions={"ShowWaiting": lambda _: ("ShowPanel", [])})],
)
