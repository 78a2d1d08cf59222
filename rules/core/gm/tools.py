"""The GM's usual commands as a menu, with the forms and choices that stand in for their options."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.calendar.clock import NewAdventure
from rules.core.engine import Chapter, Table
from rules.core.engine.suggestions import suggested
from rules.core.engine.trial import tried
from rules.core.fight.lifecycle import StartFight
from rules.core.gm.group_check import Ask
from rules.core.gm.scenes import OpenScene
from rules.core.limits import MENU
from rules.core.model import Action, Choice, Form, Menu, Persona, Who
from rules.core.model.actions import (
    AskFoe,
    Award,
    CloseScene,
    Infect,
    LeftOff,
    ListPrep,
    Loot,
    MakeFoe,
    Rest,
    RollTable,
    ShowLog,
    ShowPlace,
    SickList,
)
from rules.core.model.events import APART, Blank
from rules.core.model.journal import JournalEntry
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.sites.actions import Explore, MakeSite, ShowSite
from rules.core.sites.finding import by_id
from rules.core.story import entries
from rules.core.story.actions import AskEntry, AskWords, OpenForm, SetStatus, ShowJournal
from rules.core.story.fights import PrepareFight
from rules.core.story.people import MakePerson
from rules.core.story.prep import own_foes
from rules.core.story.reading import offer_entries
from rules.core.story.speech import Say
from rules.core.story.tables.commands import ROWS, SaveTable


class _Choose(Action, frozen=True):
    who = Who.GM
    view = True
    private = True


class ChooseFight(_Choose, frozen=True):
    pass


class ChooseTable(_Choose, frozen=True):
    pass


class ChooseSite(_Choose, frozen=True):
    pass


class ChooseQuest(_Choose, frozen=True):
    pass


class ChooseScene(_Choose, frozen=True):
    pass


class ChooseRest(_Choose, frozen=True):
    whole_party = True
    kind: str = ""


class _Form(NamedTuple):
    title: str
    action: Action
    blanks: list[Blank]


def _optional(field: str, label: str, *, long: bool = False) -> Blank:
    return Blank(field, label, long=long, required=False)


_WHO = _optional("whom", "Who, if not the whole party")
_FOES = "Foes, such as 6 Skeletons and 1d6 Wolves"
_MADE_UP = _optional("name", "Name, or none to have one made up")
FORMS = {
    "say": _Form(
        "Say",
        Say(""),
        [Blank("text", "The words", long=True), _optional("actor", "Who speaks, if not the GM")],
    ),
    "ask": _Form(
        "Ask for a check",
        Ask(""),
        [
            Blank("what", "A skill, an ability or a save"),
            _optional("difficulty", "Difficulty, if not the usual"),
            _WHO,
        ],
    ),
    "infect": _Form(
        "Give a disease",
        Infect(""),
        [Blank("disease", "The disease"), Blank("whom", "Who catches it, with no test")],
    ),
    "award": _Form(
        "Award experience", Award(""), [Blank("what", "Experience for each, as a number"), _WHO]
    ),
    "loot": _Form(
        "Hand out loot",
        Loot(),
        [Blank("what", "Items and sums"), _optional("whom", "Who, if not the party's chest")],
    ),
    "start": _Form("Start a fight", StartFight(""), [Blank("foe", _FOES)]),
    "fight": _Form(
        "A new fight", PrepareFight("", ""), [Blank("name", "Name"), Blank("foes", _FOES)]
    ),
    "table": _Form(
        "A new table", SaveTable("", ""), [Blank("name", "Name"), Blank("rows", ROWS, long=True)]
    ),
    "person": _Form(
        "A new person",
        MakePerson(),
        [
            _MADE_UP,
            _optional("like", "A class or a creature, if not a commoner"),
            _optional("text", "What the players may read", long=True),
            _optional("secret_text", "For you alone", long=True),
        ],
    ),
    "site": _Form(
        "A new site", MakeSite(), [_MADE_UP, _optional("kind", "Kind, such as abbey or crypt")]
    ),
    "foe": _Form(
        "A new foe",
        MakeFoe(""),
        [
            _optional("name", "Name, unless its line begins with it"),
            _optional("stats", "Its stat line, typed or pasted", long=True),
            _optional("like", "A foe to start from"),
        ],
    ),
}


def _tools(table: Table) -> Iterator[tuple[str, Action]]:
    if visit := table.find(Visit, table.group):
        yield "The key to this site", ShowSite(by_id(visit.site))
    yield "Say", OpenForm("say")
    yield "Ask for a check", OpenForm("ask")
    if not table.fight:
        yield "Start a fight", ChooseFight()
        yield "Rest", ChooseRest()
        if not visit:
            yield "Travel", ShowPlace()
            yield "Enter a site", ChooseSite()
    yield "Open quests", ChooseQuest()
    yield "Disease: who is sick", SickList()
    yield "Disease: give one", OpenForm("infect")
    yield "Roll a table", ChooseTable()
    yield "Award experience", OpenForm("award")
    yield "Hand out loot", OpenForm("loot")
    yield "Prep", ListPrep()
    yield "Journal", ShowJournal()
    yield "Recap, for everyone", LeftOff()
    yield "Log", ShowLog()
    yield "New adventure", NewAdventure()
    if not (table.in_dm or table.scene):
        yield "Split the party", ChooseScene()
    for scene in table.scenes.open if table.scenes else ():
        yield f"Close the scene: {scene.name}", CloseScene(scene.id)


def offer(table: Table, first: list[Choice]) -> None:
    usual = [Choice(action.code(), label) for label, action in _tools(table)]
    table.tell(Menu("Run the evening", "", APART, [*first[: max(MENU - len(usual), 0)], *usual]))


def open_form(table: Table, action: OpenForm) -> None:
    if (form := FORMS.get(action.name)) is None:
        raise Refusal("That button is too old to work. Use the command instead.")
    table.tell(Form(form.title, form.action.code(), form.blanks))


def ask_foe(table: Table, action: AskFoe) -> None:
    changes = Blank("stats", "Only what changes, as in a stat line", long=True)
    table.tell(Form(action.name, MakeFoe(action.name).code(), [changes]))


def ask_words(table: Table, action: AskWords) -> None:
    name = table.get(JournalEntry, action.entry).title
    blanks = [Blank("text", "The words", long=True), Blank("actor", "Who speaks", name)]
    table.tell(Form("Say", Say("").code(), blanks))


def choose_site(table: Table, action: ChooseSite) -> None:
    table.headline("Enter a site")
    if not (sites := suggested(table, "site", {})):
        table.note("You have none ready.")
    table.menu("Lead the party into", Explore(), "site", sites[:MENU])
    table.button("New site", OpenForm("site"))


def choose_quest(table: Table, action: ChooseQuest) -> None:
    known = reversed(entries.known(table))
    quests = [one for one in known if one.category == "quest" and one.status == "open"][:MENU]
    table.headline("Open quests" if quests else "No quest is open")
    for one in quests:
        table.note(f"· {one.title}{' (hidden)' * (not one.shared)}")
    choices = (Choice(entries.by_id(one.id), one.title) for one in quests)
    table.menu("Mark one done", SetStatus("", "done"), "entry", choices)
    offer_entries(table, "Read one", quests)
    table.button("New quest", AskEntry(category="quest"))


def choose_fight(table: Table, action: ChooseFight) -> None:
    table.headline("Start a fight")
    saved = suggested(table, "prepared_fight", {})
    foes = [Choice(foe.name, foe.name) for foe in own_foes(table)][::-1]
    if not (saved or foes):
        table.note("You have none saved. /prep fight saves one for later.")
    table.menu("A saved fight", StartFight(""), "foe", (Choice(c.value, c.value) for c in saved))
    table.menu("One of your foes", StartFight(""), "foe", foes[:MENU])
    table.button("Name the foes", OpenForm("start"))


def choose_table(table: Table, action: ChooseTable) -> None:
    table.headline("Roll a table")
    tables = suggested(table, "table", {})
    table.note("Only you see the result." if tables else "You have no tables yet.")
    if tables[MENU:]:
        table.note(f"/gm table has {len(tables) - MENU:,} more.", "small")
    table.menu("Which", RollTable(""), "table", tables[:MENU])
    table.button("New table", OpenForm("table"))


def choose_scene(table: Table, action: ChooseScene) -> None:
    party = [Choice(one.id, one.name) for one in table.party(Persona)]
    if not party:
        raise Refusal("Nobody is here to go apart. Players join with /char new.")
    table.headline("Split the party")
    table.note("Choose who goes. They get a thread of their own.")
    table.option("In private", "only they and you can read it.")
    table.option("In the open", "the whole table can follow it.")
    for label, secret in (("In private", True), ("In the open", False)):
        table.menu(label, OpenScene("", secret), "chosen", party, picks=MENU)


def choose_rest(table: Table, action: ChooseRest) -> None:
    kind = action.kind
    table.headline(f"Rest: {kind}" if kind else "Rest")
    if not kind or tried(table, Rest(kind, 1)):  # some kinds have a length of their own
        table.button("One night", Rest(kind, 1), main=True)
        table.button("A week", Rest(kind, 7))
    if kind:
        table.button("As long as the book says", Rest(kind))
    table.menu("Where or how", ChooseRest(), "kind", suggested(table, "rest", {}))


CHAPTER = Chapter(
    handlers={
        OpenForm: open_form,
        AskFoe: ask_foe,
        AskWords: ask_words,
        ChooseSite: choose_site,
        ChooseQuest: choose_quest,
        ChooseFight: choose_fight,
        ChooseTable: choose_table,
        ChooseScene: choose_scene,
        ChooseRest: choose_rest,
    }
)
