"""/cast: a prayer or an invocation, from the asking to the roll (pp. 19-20)."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext

from msgspec.structs import replace

from rules.black_death.characters.attempt import Attempt, named_in_play
from rules.black_death.combat.can_act import require_able
from rules.black_death.magic import aids, effects, vows
from rules.black_death.magic.effects import Casting
from rules.black_death.magic.entries import ACTIVE, HOSTILE, TIERS, Spell
from rules.black_death.model import oaths, rolls
from rules.black_death.model.ap_and_dp import gain_dp
from rules.black_death.model.conditions import end_conditions
from rules.black_death.model.creature import Creature
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.mutations import DAMNED, privately_if_secret, title_for
from rules.core.engine import Table, acting, impose, offers, several, times_used, use
from rules.core.model import GM, Action, Cast, Check, Condition, Term, Who
from rules.core.refusal import Refusal
from rules.core.text import clean, counted, fold, listed

LONGEST_NAME = 100
MOST_TARGETS = 20
MOST_EFFECTS = 200  # in one adventure
HUMAN_SACRIFICE_DP = 2  # ruling class-satanist
READING = "reading"  # the topic of its offers


class FinishReading(Action, frozen=True):
    who = Who.NOBODY
    cast: Cast


class StopReading(Action, frozen=True):
    who = Who.NOBODY
    caster: str


def cast(table: Table, action: Cast) -> None:
    caster = acting(table, Creature, action.actor)
    if not require_able(table, caster):
        return
    action = replace(action, actor=caster.id)
    attempt = Attempt(table, caster, Check("", difficulty=action.difficulty))
    chosen = aids.read(table, caster, action.using)
    casting = _read_casting(attempt, action, chosen)
    _require_allowed(table, casting, chosen)
    if casting.art == "invocation" and oaths.warned(table, caster, "silence", "invoke", action):
        return
    if chosen.books and table.fight and not times_used(table, caster, _read_key(action), "fight"):
        _begin_reading(table, casting, chosen.books, action)
    else:
        roll_spell(table, casting, chosen)
    if casting.spell is None:
        _offer_tiers(table, casting)
    if _belly_speaks(table, casting):
        with privately_if_secret(table, caster):
            table.note(f"The belly mouth speaks it, so {caster.name} may still attack.", "small")
    else:
        attempt.end_action()


def _offer_tiers(table: Table, casting: Casting) -> None:
    taken = f"{casting.tier.name.lower()} on {casting.tier.dice}D"
    table.note(f"Taken as a described effect, {taken}. The GM picks the tier.", "small")
    if near := effects.spell_named(table, casting.name.split()[0]):
        table.note(f"It is not {near.name}, which takes that name alone.", "small")
    for tier in TIERS.values():
        if tier is not casting.tier:
            with table.in_detail() if table.fight else nullcontext():
                table.amend_button(f"GM: {tier.name.lower()}", "difficulty", tier.name)


def _read_casting(attempt: Attempt, action: Cast, chosen: aids.Aids) -> Casting:
    table = attempt.table
    name = clean(action.spell, "effect", LONGEST_NAME)
    spell = effects.spell_named(table, name)
    tier = attempt.tier(list(TIERS.values()), spell.dice if spell else ACTIVE.dice)
    if spell and tier.dice != spell.dice and not table.user.is_gm:
        usual = f"{spell.name} is {TIERS[spell.dice].name.lower()}, on {spell.dice}D"
        raise Refusal(f"{usual}. Leave out the difficulty, or describe another effect.")
    named = several(table, Creature, action.target) if action.target.strip() else []
    if len(named) > MOST_TARGETS:
        raise Refusal(f"A spell reaches {MOST_TARGETS} targets at most. Name fewer.")
    targets = [named_in_play(table, one.id) for one in named]
    harms = effects.harm_of(spell, tier, chosen.harms, aimed=bool(targets))
    name = spell.name if spell else name
    return Casting(name, spell, chosen.art, tier, attempt.hero, targets, harms)


def _require_allowed(table: Table, casting: Casting, chosen: aids.Aids) -> None:
    caster = casting.caster
    if times_used(table, caster, casting.key(table), "adventure"):  # ruling spell-once
        what = f"harm to {casting.harms}" if casting.harms else "that effect"
        raise Refusal(
            f"{caster.name} has tried {what} in this adventure. Ask for another, or wait "
            "until the GM opens a new adventure from /gm panel."
        )
    if times_used(table, caster, "effects tried", "adventure") >= MOST_EFFECTS:
        raise Refusal(f"An adventure holds {MOST_EFFECTS} spells each. Ask the GM for a new one.")
    effects.require_useful(table, casting)
    if casting.art == "invocation" and casting.tier is HOSTILE and not chosen.rank:  # spell-demonic
        raise Refusal("No elemental spirit will do that. Name a demon with “using”, such as Valac.")
    if casting.art == "invocation" and caster.condition(ConditionId.MUTE):
        raise Refusal(f"{caster.name} can't speak, and an invocation is spoken. Try a prayer.")
    if casting.harms and chosen.vow and chosen.vow.id == "peace":
        raise Refusal("A Vow of Peace can't buy harm. Take another vow.")


def _belly_speaks(table: Table, casting: Casting) -> bool:
    caster = casting.caster
    bare = all(item.slot != "body" for item in caster.pack)
    fighting = table.fight is not None and not caster.condition(ConditionId.READING)
    return "belly_mouth" in caster.mutations and casting.art == "invocation" and bare and fighting


def _pay_price(table: Table, casting: Casting, chosen: aids.Aids) -> list[Term]:
    """Pay for the aids, whatever comes of it, and return their bonuses (ruling spell-dp)."""
    caster, terms = casting.caster, []
    if chosen.vow:
        vows.take(table, caster, chosen.vow)
        terms.append((chosen.vow.name, chosen.vow.bonus))
    if chosen.rank:
        vows.roll_dp(table, caster, chosen.rank.bonus, chosen.demon)
        terms.append((chosen.demon, chosen.rank.bonus))
    if chosen.sacrifice:
        vows.break_if_sworn(table, caster, "peace")
        terms.append((chosen.sacrifice.lower(), aids.SACRIFICES[chosen.sacrifice]))
    if chosen.sacrifice == aids.HUMAN:
        gain_dp(table, caster, HUMAN_SACRIFICE_DP, "human sacrifice")
    if chosen.books > 1:
        terms.append((counted(chosen.books - 1, "more grimoire"), chosen.books - 1))
    return terms


def _weigh_recipients(task: rolls.Task, recipients: list[Creature]) -> rolls.Task:
    """Hinder a prayer by its worst recipient, keeping it secret even if all are Saints."""
    worst = max((title_for(one.dp) for one in recipients), key=lambda title: title.hinders)
    owners = {one.owner for one in recipients} | ({task.secret_of} - {None})
    return task._replace(
        hinders=task.hinders + [(f"for a {worst.name}", worst.hinders)] * bool(worst.hinders),
        secret_of=owners.pop() if len(owners) == 1 else GM,
    )


def roll_spell(table: Table, casting: Casting, chosen: aids.Aids) -> None:
    caster = casting.caster
    use(table, caster, casting.key(table), "adventure")
    use(table, caster, "effects tried", "adventure", MOST_EFFECTS)
    terms = _pay_price(table, casting, chosen)
    tags = ["unread"] if chosen.books_shut else []
    task = rolls.make_task(
        table, caster, casting.art, dice=casting.tier.dice, tags=tags, extra=terms
    )
    if chosen.books_shut:
        table.note("No grimoire was read. “using” Grimoires gives +1 for a round each.", "small")
    recipients = casting.recipients(table) if casting.art == "prayer" else []
    task = _weigh_recipients(task, recipients) if recipients else task
    task, outcome = rolls.roll_aided(table, caster, task, chosen.luck, chosen.reroll)
    if task.secret_of is not None and recipients:
        with table.privately(task.secret_of):  # a headline sends them the working unasked
            table.headline("The prayer's dice")
    rolls.tell(table, caster, task, outcome, f"{casting.tier.name} {task.name}", judge=False)
    # To the table, a prayer for the Damned is one more that failed.
    damned = [one.name for one in recipients if one.dp >= DAMNED]
    if damned:
        with table.privately(task.secret_of or GM):
            table.note(f"Whatever the dice say, Heaven won't help the Damned: {listed(damned)}.")
    if outcome.passed and not damned:
        effects.take_effect(table, casting)
        if casting.spell is None and not casting.harms:
            table.note("The GM says what comes of it.", "small")
        _tell_outcome(table, casting, chosen, answered=True)
    else:
        table.note("That effect can't be tried again in this adventure.", "small")
        _tell_outcome(table, casting, chosen, answered=False)


def _tell_outcome(table: Table, casting: Casting, chosen: aids.Aids, *, answered: bool) -> None:
    power = "Heaven" if casting.art == "prayer" else chosen.demon or "the elemental spirits"
    whom = f" on {listed(one.name for one in casting.targets)}" if casting.targets else ""
    table.lead(
        f"{'Answered' if answered else 'Unanswered'}: {casting.name}",
        "good" if answered else "bad",
        f"{casting.caster.name} asks {power} for a{'n' * (casting.tier is ACTIVE)} "
        f"{casting.tier.name.lower()} effect ({casting.tier.dice}D){whom}.",
    )


def _read_key(action: Cast) -> str:
    return f"read {fold(action.spell)} with {fold(action.using)}"[:200]


def _begin_reading(table: Table, casting: Casting, books: int, action: Cast) -> None:
    """Start reading, a round for each book (p. 11). Nothing is spent until the last word."""
    caster = casting.caster
    offers.lapse(table, READING, caster)
    table.headline(f"{caster.name} opens {counted(books, 'grimoire')}: {casting.name}")
    secret = table.audience is not None
    reading = Condition(
        name="Reading grimoires", trait=ConditionId.READING, rounds=books, secret=secret
    )
    impose(table, caster, reading)
    choices = {
        "Speak the invocation": FinishReading(action),
        "Shut the books": StopReading(caster.id),
    }
    text = f"{caster.name} is reading {counted(books, 'grimoire')}, to cast {casting.name}."
    offers.offer(table, READING, text, choices, about=caster)


def reading_done(table: Table, caster: Creature, reading: Condition) -> None:
    for offer in offers.waiting(table, READING, caster):
        with table.privately(caster) if offer.secret else nullcontext():
            offers.show_offer(table, offer)


def finish_reading(table: Table, action: FinishReading) -> None:
    caster = table.get(Creature, action.cast.actor)
    if reading := caster.condition(ConditionId.READING):
        raise Refusal(f"{caster.name} must read for {counted(reading.rounds or 1, 'more round')}.")
    use(table, caster, _read_key(action.cast), "fight")
    table.submit(action.cast)


def stop_reading(table: Table, action: StopReading) -> None:
    caster = table.get(Creature, action.caster)
    table.note(f"{caster.name} shuts the books. The effect is still untried.")
    end_conditions(table, caster, ConditionId.READING, quietly=True)


def put_books_away(table: Table) -> None:
    offers.lapse_here(table, READING)


def suggest_spells(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    caster = acting(table, Creature, filled.get("as", ""))
    for spell in table.book[Spell]:
        if not times_used(table, caster, effects.effect_key(spell.name), "adventure"):
            yield f"{spell.name} ({spell.dice}D): {spell.text}", spell.name


def suggest_tiers(table: Table, filled: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    return ((str(tier), tier.name) for tier in TIERS.values())
