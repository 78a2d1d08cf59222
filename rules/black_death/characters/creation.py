"""Making a character, question by question (pp. 3-16).

Dice are keyed by the slot that they fill, never by class or skill, so no choice is a reroll.
"""

from itertools import count

from rules.black_death.equipment import starting_kit
from rules.black_death.model.classes import (
    GROSCHEN_A_PIP,
    MONEY_DICE,
    SATAN,
    Allegiance,
    CharacterClass,
    allegiance_name,
    religions,
)
from rules.black_death.model.creature import LUCK, Creature
from rules.black_death.model.gear import GROSCHEN, MONEY
from rules.black_death.model.ids import ClassId
from rules.black_death.model.skills import ABILITIES, ABILITY_ROWS, Ability, Skill
from rules.core.engine import Interview, Table
from rules.core.engine.interview import npc_interview
from rules.core.limits import MENU
from rules.core.model import Choice

BEST_FITS = 6
FIT_FOR_CLASS = 3  # the least in the ability of a quick character's primary skill


def create(table: Table, interview: Interview) -> Creature:
    typed = interview.given("class")
    given = table.book[CharacterClass].find(typed) if typed else None
    abilities = {ability: max(interview.roll(ability, 2)) for ability in ABILITIES}
    if given and interview.is_quick and not interview.given("first"):
        _suit_class(interview, abilities, table.book[Skill][given.primary].ability)
    for row in ABILITY_ROWS:
        interview.show(" · ".join(f"{ability} {abilities[ability]}" for ability in row))
    allegiances = _choose_allegiances(table, interview, given)
    hero_class = given or _choose_class(table, interview, abilities)
    interview.show(
        f"{hero_class.name} ({hero_class.rank}). {hero_class.special}: {hero_class.special_text}"
    )
    _cap_perception(interview, hero_class, abilities)
    religion = hero_class.religion or _choose_religion(table, interview, hero_class, allegiances)
    hero = Creature(
        name=interview.subject,
        class_id=hero_class.id,
        abilities=abilities,
        skills=_roll_skills(table, interview, hero_class),
        luck=LUCK,
        allegiances=allegiances,
        religion=religion,
        purse=sum(interview.roll("money", MONEY_DICE[hero_class.rank])) * GROSCHEN_A_PIP * GROSCHEN,
    )
    _offer_kit(table, interview, hero)
    return hero


def _suit_class(interview: Interview, abilities: dict[Ability, int], main: Ability) -> None:
    """Roll until the dice are some for which a player might choose this class (create-order)."""
    again = count(2)
    while abilities[main] < FIT_FOR_CLASS:
        abilities[main] = max(interview.roll(f"{main} {next(again)}", 2))


def make_npc(table: Table, hero_class: str = "", name: str = "") -> Creature:
    """Roll someone like a character, of any class if none is named, with no id or Luck."""
    chosen = table.book[CharacterClass].find(hero_class) if hero_class else None
    chosen = chosen or table.dice.pick(list(table.book[CharacterClass]))
    npc = create(table, npc_interview(table, chosen.id, name or chosen.name))
    npc.luck = 0
    return npc


def _random_suggestion(interview: Interview, key: str, among: list[str]) -> str:
    """Leave a suggestion to the dice, so that nobody can guess a quick character's secrets."""
    return among[interview.roll(key, 1, len(among))[0] - 1]


def _usual_faith(interview: Interview, hero_class: CharacterClass | None) -> str:
    usual = _random_suggestion(interview, "faith", ["Catholicism", "Protestantism"])
    if hero_class is None:
        return usual
    return SATAN if hero_class.id == ClassId.SATANIST else hero_class.religion or usual


def _choose_allegiances(
    table: Table, interview: Interview, hero_class: CharacterClass | None
) -> list[str]:
    listed = list(table.book[Allegiance])[:MENU]
    worldly = [entry.name for entry in listed if entry.kind != "religion"]
    suggestions = [
        _usual_faith(interview, hero_class),
        _random_suggestion(interview, "cause", worldly),
    ]
    chosen: list[str] = []
    for key, prompt in (
        ("first", f"What does {interview.subject} serve above all? (2 AP a deed; secret)"),
        ("second", "And after that? (1 AP a deed; secret)"),
    ):
        choices = [Choice(e.name, e.name, e.gloss) for e in listed if e.name not in chosen]
        devout = any(name in religions(table.book) for name in chosen)
        suggested = next(name for name in suggestions[devout:] if name not in chosen)
        answer = interview.ask(key, prompt, choices, suggested, write_in=True)
        name = allegiance_name(table.book, answer)
        chosen.append(suggested if name.casefold() in map(str.casefold, chosen) else name)
    interview.show(f"Serves {chosen[0]}, then {chosen[1]}")
    return chosen


def _choose_class(
    table: Table, interview: Interview, abilities: dict[Ability, int]
) -> CharacterClass:
    skills = table.book[Skill]

    def fit(hero_class: CharacterClass) -> int:
        scores = [abilities[skills[id].ability] for id in hero_class.skills]
        return 2 * scores[0] + sum(scores) - 3 * max(abilities["PER"] - hero_class.most_per, 0)

    def hint(hero_class: CharacterClass) -> str:
        return ", ".join(skills[id].name for id in hero_class.skills) + f" · {hero_class.special}"

    classes = table.book[CharacterClass]
    best = sorted(classes, key=fit, reverse=True)
    liked = classes[_random_suggestion(interview, "calling", [c.id for c in best[:BEST_FITS]])]
    ranks = [
        Choice(
            rank,
            rank,
            f"{dice}D × {GROSCHEN_A_PIP} Gr. "
            + ", ".join(hero_class.name for hero_class in classes if hero_class.rank == rank),
        )
        for rank, dice in MONEY_DICE.items()
    ]
    rank = interview.ask("rank", "Born to what rank?", ranks, liked.rank)
    suggested = next(hero_class for hero_class in (liked, *best) if hero_class.rank == rank)
    choices = [Choice(c.id, c.name, hint(c)) for c in classes if c.rank == rank]
    return classes[interview.ask("class", "Which class?", choices, suggested.id)]


def _cap_perception(
    interview: Interview, hero_class: CharacterClass, abilities: dict[Ability, int]
) -> None:
    """Lower PER to the most that the class allows (ruling class-limits)."""
    most = hero_class.most_per
    if hero_class.id == ClassId.FOOL and abilities["PER"] > 1:
        kinds = [
            Choice("licensed", "Licensed", "sane, and allowed to say anything"),
            Choice("natural", "Natural", "truly mad, with PER 1"),
        ]
        if interview.ask("fool", "What kind of fool?", kinds, "licensed") == "natural":
            most = 1
    if abilities["PER"] > most:
        interview.show(f"PER falls from {abilities['PER']} to {most}.")
        abilities["PER"] = most


def _choose_religion(
    table: Table, interview: Interview, hero_class: CharacterClass, served: list[str]
) -> str:
    faiths = religions(table.book)
    if held := [name for name in served if name in faiths]:
        return held[0]
    choices = [Choice(name, name) for name in faiths]
    usual = _usual_faith(interview, hero_class)
    answer = interview.ask("religion", "Of what religion?", choices, usual, write_in=True)
    return allegiance_name(table.book, answer)


def _roll_skills(table: Table, interview: Interview, hero_class: CharacterClass) -> dict[str, int]:
    book = table.book[Skill]
    skills = {hero_class.primary: sum(sorted(interview.roll("primary", 3))[1:])}
    for slot, id in enumerate(hero_class.secondary):
        skills[id] = sum(interview.roll(f"secondary {slot}", 2))
    interview.show(", ".join(f"{book[id].name} {points}" for id, points in skills.items()))
    choices = [Choice(s.id, s.name, f"{s.ability}. {s.text}") for s in book if s.id not in skills]
    chosen = interview.ask_several(
        "skills", "Choose three more skills", choices, hero_class.tertiary
    )
    for slot, id in enumerate(chosen):
        dice = 2 if (hero_class.id, id) == (ClassId.DRAGOON, "dodge") else 1  # ruling class-dragoon
        skills[id] = sum(interview.roll(f"tertiary {slot}", dice))
    interview.show(", ".join(f"{book[id].name} {skills[id]}" for id in chosen))
    return skills


def _offer_kit(table: Table, interview: Interview, hero: Creature) -> None:
    starting_kit.free_kit(table, hero)
    interview.show(f"Money: {MONEY.show(hero.purse)}")
    if not (wares := starting_kit.suggest_kit(table, hero)):
        return
    price = MONEY.show(sum(gear.price for gear in wares))
    choices = [
        Choice("buy", "Buy the kit", f"{', '.join(gear.name for gear in wares)}, for {price}"),
        Choice("keep", "Keep the money", "shop later with /item buy"),
    ]
    if interview.ask("kit", "Something to carry?", choices, "buy") == "buy":
        starting_kit.buy(table, hero, wares)
