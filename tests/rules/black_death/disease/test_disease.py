from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.black_death.disease import course, exposure, illness
from rules.black_death.disease.entries import Disease, Exposure
from rules.black_death.disease.treatment import recover
from rules.black_death.model.creature import Creature, Illness
from rules.black_death.model.gear import Item
from rules.black_death.model.rolls import chance_at_most
from rules.core.engine import offers
from rules.core.fight.lifecycle import EndFight, StartFight
from rules.core.gm.edit import Edit
from rules.core.gm.effects import AddEffect
from rules.core.gm.house_rules import SetHouseRule
from rules.core.model import Attack, Changed, Expose, Rolled, SickList, Use
from rules.core.model.actions import Infect
from rules.core.refusal import Refusal
from tests.support.black_death import BlackDeathSession
from tests.support.rules_session import ANN, BOB, text, told

FAIL = (6, 5)


def sick(disease, rules=None, **fields):
    game = BlackDeathSession(**rules or {}).add("Greta", **fields)
    game.do(Infect(disease, "Greta"))
    return game


def test_the_tables_are_the_books():
    book = BlackDeathSession().table().book
    rows = {e.id: [f"{book[Disease][id].name} {book[Disease][id].ability}" for id in e.rows]
            for e in book[Exposure]}  # fmt: skip
    assert {letter: ", ".join(names) for letter, names in rows.items()} == {
        "A": "Cholera CON, Cholera CON, Flux STR, Flux STR, Flux STR, St. Anthony's Fire AGI",
        "B": "Brain Fever WIL, Canine Madness CON, Corruption CON, Corruption CON, "
        "Mortification CON, St. Vitus' Dance AGI",
        "C": "Black Death CON, Great Pox PER, Great Pox PER, Scarlatina CON, Smallpox STR, "
        "Smallpox STR",
        "D": "Ague STR, Ague STR, Breakbone CON, Camp Fever WIL, Camp Fever WIL, Consumption CON",
    }
    assert len(book[Disease]) == 16
    assert {d.id for d in book[Disease] if d.dice == 3} == {"black_death", "consumption"}


@pytest.mark.parametrize(
    ("rule", "endure", "odds"),
    [
        ("printed", 4, (0.83, 0.89, 0.995, 0.64)),
        ("endure", 0, (0.83, 0.72, 0.97, 0.47)),
        ("endure", 4, (0.28, 0.05, 0.54, 0.03)),
        ("campaign", 0, (0.83 / 6, 0.72, 0.995, 0.08)),
        ("campaign", 4, (0.28 / 6, 0.05, 0.995, 0.01)),
    ],
)
def test_the_odds_for_con_4(rule, endure, odds):
    def dies_of(disease):
        game = sick(disease, {"disease": rule}, skills={"endure": endure})
        return 1 - illness.prognosis(game.table(), game["Greta"]).survival

    well = BlackDeathSession(disease=rule).add("Greta", skills={"endure": endure})
    table = well.table()
    infected = exposure.infection_chance(table, well["Greta"])
    stay = infected * sum(map(dies_of, table.book[Exposure]["C"].rows)) / 6
    found = (infected, dies_of("cholera"), dies_of("black death"), stay)
    assert found == pytest.approx(odds, abs=0.005)


@pytest.mark.parametrize(
    ("rules", "second", "fields"),
    [
        ({}, "camp fever", {}),
        ({"disease": "endure", "con_recovery": "daily"}, "camp fever", {}),
        ({}, "camp fever", {"luck": 7, "orders": {"luck_on_disease": "always"}}),
        ({"disease": "campaign"}, "black death", {"luck": 7, "skills": {"endure": 2}}),
    ],
)
def test_the_prognosis_is_what_the_dice_do(rules, second, fields):
    game = sick("flux", rules, CON=6, STR=3, lost={"CON": 1}, **fields)
    game.do(Infect(second, "Greta"))
    table = game.table()
    foretold = illness.prognosis(table, game["Greta"])
    copy, deaths = table.copier(), []
    for _ in range(500):
        trial = copy()
        greta, days = trial.party(Creature)[0], 0
        while greta.illnesses:
            trial.calendar.day += timedelta(1)
            days += 1
            illness.suffer_a_day(trial, greta)
            recover(trial)
        deaths += [days] * bool(greta.condition("dying"))
    assert 1 - len(deaths) / 500 == pytest.approx(foretold.survival, abs=0.05)
    assert min(deaths) == foretold.earliest == 4


@given(
    st.tuples(*[st.integers(1, 6)] * 7),
    st.lists(
        st.sampled_from([("CON", 2), ("CON", 3), ("WIL", 2), ("STR", 2)]), min_size=1, max_size=3
    ),
    st.integers(0, 9),
    st.booleans(),
)
def test_a_bonus_never_worsens_the_odds(scores, strains, bonus, endures):
    plain, helped = (
        course.prognosis(
            course.Patient(scores, 0, b), tuple((*s, endures) for s in sorted(strains))
        )
        for b in (bonus, bonus + 1)
    )
    assert 0 <= plain.survival <= helped.survival + 1e-5 <= 1.0001
    assert (plain.earliest == 1) == (plain.tomorrow > 0)


@pytest.mark.parametrize("typed", ["c", "C", " exposure c ", "City", "crowded", "CAMP"])
def test_a_tie_keeps_disease_out_and_more_draws_from_the_table(typed):
    game = BlackDeathSession().add("Greta")
    game.do(Expose(typed), ANN, dice=(2, 2))
    assert not game.ill("Greta")
    game.do(Expose(typed), ANN, dice=(2, 3, 4))
    assert game.ill("Greta") == ["scarlatina"]
    game.do(Expose(typed), ANN, dice=(2, 3, 4))
    assert game.ill("Greta") == ["scarlatina"]


def test_players_expose_only_their_own():
    game = BlackDeathSession().add("Greta").add("Jakob", by=BOB)
    for whom in ("Jakob", "party"):
        with pytest.raises(Refusal, match="isn't yours"):
            game.do(Expose("A", whom), ANN)
    game.do(Expose("A"), dice=(6, 6, 1, 6, 6, 3))
    assert (game.ill("Greta"), game.ill("Jakob")) == (["cholera"], ["flux"])


def test_only_bonuses_against_disease_count():
    game = (
        BlackDeathSession().add("Rat", "rat_catcher", pack=[Item(id="amulet")]).add("Doc", "doctor")
    )
    game.do(AddEffect("Rat", "Under the evil eye"))
    assert sum(value for _, value in illness.resistance(game.table(), game["Rat"])) == 4 + 2 + 1 + 1


def test_the_undead_catch_nothing_and_a_foes_chart_is_the_gms():
    game = BlackDeathSession().add("Greta")
    game.do(StartFight("skeleton"))
    assert "proof against" in text(game.do(Infect("flux", "Skeleton 1")))
    with pytest.raises(Refusal, match="GM's to know"):
        game.do(SickList("Skeleton 1"), ANN)


def test_recovery_needs_a_lower_roll_and_earns_ap():
    game = sick("cholera")
    game.days(dice=(2, 2))
    assert game.score("Greta", "CON") == 3
    game.days(dice=(1, 1))
    assert (game.ill("Greta"), game["Greta"].half_ap, game.score("Greta", "CON")) == ([], 2, 3)
    game.days(5)
    assert game.score("Greta", "CON") == 3


def test_damage_spills_into_con_and_returns_only_after_the_cure():
    game = sick("flux", STR=3)
    game.days(3, dice=FAIL * 3)
    assert (game.score("Greta", "STR"), game.score("Greta", "CON")) == (1, 3)
    game.days(2, dice=(1, 1))
    assert (game.score("Greta", "STR"), game.score("Greta", "CON")) == (3, 3)


def test_con_returns_daily_by_the_house_rule_unless_attacked_or_haunted():
    game = sick("flux", {"con_recovery": "daily"}, STR=6, lost={"CON": 2, "WIL": 2})
    game.days(dice=FAIL)
    assert game["Greta"].lost == {"CON": 1, "WIL": 1, "STR": 1}
    game.do(AddEffect("Greta", "Hag-ridden"))
    game.days(dice=FAIL)
    assert game["Greta"].lost == {"CON": 1, "WIL": 2, "STR": 2}


def test_a_long_jump_stops_on_the_eve_and_again_for_the_gms_word():
    game = sick("cholera")
    assert "could die on 5 March 1620" in text(game.do(SickList()))
    assert "could die of Cholera tomorrow (100%)" in text(game.days(60, dice=FAIL * 3))
    assert game.today == date(1620, 3, 4)
    game.press("Continue")
    assert game.today == date(1620, 3, 5)
    assert game["Greta"].condition("dying")
    game.press("GM: Greta dies")
    assert game["Greta"].standing == "dead"


def test_until_it_changes_stops_at_a_recovery_and_keeps_the_days_to_go():
    game = sick("flux", STR=6)
    assert "come through Flux" in text(
        game.press("GM: until it changes", dice=(*FAIL, *FAIL, 1, 1))
    )
    assert (game.today, game.table().calendar.remaining) == (date(1620, 3, 4), 0)
    game.do(Infect("cholera", "Greta"))
    game.days(60, dice=FAIL * 3)
    game.change("Greta", lost={})
    assert "56 to go" in text(game.press("GM: until it changes", dice=(1, 1)))
    with pytest.raises(Refusal, match="Nobody is sick"):
        game.press("GM: until it changes")


def test_a_digest_tells_a_long_struggle_in_one_line():
    game = sick("cholera", skills={"healing": 8})
    game.do(SetHouseRule("disease", "endure"))
    shown = [e for e in game.days(4, dice=(*FAIL, 1, 1) * 4).events if not e.detail]
    (line,) = [event for event in shown if isinstance(event, Changed)]
    assert (line.before, line.after, line.because) == ("4", "4", "Cholera ×4, light healing ×4")


def test_the_odds_of_many_diseases_are_near_the_exact_ones(monkeypatch):
    patient = course.Patient((6,) * 7, 0, 5)
    strains = (("AGI", 2), *[("CON", 2)] * 3, ("CON", 3), ("PER", 2), ("STR", 2), ("WIL", 2))
    strains = tuple((*strain, False) for strain in strains)
    rough = course.prognosis.__wrapped__(patient, strains).survival
    monkeypatch.setattr(course, "FEW", 16)
    assert rough == pytest.approx(course.prognosis.__wrapped__(patient, strains).survival, abs=0.04)


def test_until_it_changes_stops_on_the_eve_of_death():
    game = sick("cholera")
    assert "tomorrow (100%)" in text(game.press("GM: until it changes", dice=FAIL * 3))
    assert "come through" not in text(game.press("GM: until it changes"))
    assert game.today == date(1620, 3, 5) and game["Greta"].condition("dying")


def test_the_dying_wait_for_the_gm_outside_moons_and_seasons():
    game = sick("cholera", CON=1, dp=30)
    game.days()
    game.days()
    card = game.days(100, dice=[1] * 20)
    assert (game["Greta"].mutations, game["Greta"].half_ap) == ([], 0)
    assert "GM: Greta dies" in text(card)


def test_a_thirsty_weapon_is_warned_of_before_it_kills():
    game = BlackDeathSession().add("Greta", pack=[Item(id="rapier", slot="hand")])
    game.do(Edit("Greta", "mutation", "Diabolic weapon"))
    game.do(StartFight("villager"))
    game.do(EndFight())
    game.change("Greta", lost={"CON": 4})
    assert "Greta could die tomorrow" in text(game.days(9))
    assert game.today == date(1620, 3, 1)


@pytest.mark.parametrize(("item", "half_ap"), [("amulet", 0), ("talisman", 2), ("blanket", 2)])
def test_a_magic_item_that_helps_forfeits_the_ap(item, half_ap):
    game = sick("flux", pack=[Item(id=item)])
    game.days(dice=(1, 1))
    assert (game.ill("Greta"), game["Greta"].half_ap) == ([], half_ap)


def test_two_diseases_bring_the_eve_sooner():
    game = sick("cholera")
    game.do(Infect("scarlatina", "Greta"))
    game.days(9, dice=FAIL * 2)
    assert (game.today, game.score("Greta", "CON")) == (date(1620, 3, 2), 2)


def test_someone_spared_does_not_die_again_the_next_day():
    game = sick("brain fever", WIL=1)
    game.days()
    game.days(dice=FAIL)
    game.press("GM: spare Greta")
    game.days(3)
    assert (game.score("Greta", "WIL"), game["Greta"].conditions) == (1, [])


def test_the_best_healer_treats_unless_refused():
    game = BlackDeathSession().add("Greta", lost={"CON": 1}).add("Stoic", lost={"CON": 1})
    game.change("Stoic", orders={"treatment": "none"})
    game.add("Quack", skills={"healing": 1}).add("Doc", skills={"healing": 8})
    assert "Doc, light Healing on Greta" in text(game.days(dice=(3, 3)))
    assert (game.score("Greta", "CON"), game.score("Stoic", "CON")) == (4, 3)


@pytest.mark.parametrize(
    ("disease", "dose", "cured"),
    [
        ("flux", (1,), True),
        ("flux", (2,), False),
        ("cholera", (1, 1), True),
        ("cholera", (1, 2), False),
    ],
)
def test_medicine_by_standing_order(disease, dose, cured):
    game = sick(disease, pack=[Item(id="medicine", count=2)])
    game.days(dice=FAIL + dose)
    assert (not game.ill("Greta"), game["Greta"].pack[0].count) == (cured, 1)
    with pytest.raises(Refusal, match="isn't ill" if cured else "today's dose"):
        game.do(Use("medicine"), ANN)


def test_medicine_is_kept_by_order():
    game = sick("flux", pack=[Item(id="medicine")], orders={"treatment": "healer"})
    game.days(dice=FAIL)
    game.do(Use("medicine"), ANN, dice=(1,))
    assert (game.ill("Greta"), game["Greta"].pack) == ([], [])


def test_a_bleeding_wound_is_proposed_after_the_fight():
    game = BlackDeathSession().add("Greta", CON=2).add("Jakob", by=BOB)
    game.do(StartFight("villager"))
    game.do(Attack("Greta", "Villager 1", "fists"), dice=(1, 1, 1))
    assert "Chance of falling ill: Greta 100%." in text(game.do(EndFight()))
    assert not game.ill("Greta")
    with pytest.raises(Refusal, match="for the GM"):
        game.press("GM: test Greta", ANN)
    game.press("GM: test Greta", dice=(1, 1, 5))
    assert game.ill("Greta") == ["mortification"]


def test_unanswered_proposals_do_not_pile_up():
    game = BlackDeathSession().add("Greta")
    for _ in range(3):
        with game.editing() as table:
            exposure.propose(table, table.party(Creature), "D", "the fens")
    assert len(offers.waiting(game.table(), "exposure")) == 1
    assert "the fens" in text(game.do(SickList()))


def test_the_gm_cures_without_ap():
    game = sick("st vitus dance")
    game.do(Edit("Greta", "cure", "st. vitus"))
    assert (game.ill("Greta"), game["Greta"].half_ap) == ([], 0)


def test_all_sixteen_at_once_have_a_prognosis():
    game = BlackDeathSession().add("Greta", CON=6)
    since = game.today
    game.change(
        "Greta", illnesses=[Illness(disease=d.id, since=since) for d in game.table().book[Disease]]
    )
    assert "could die on 2 March 1620" in text(game.do(SickList()))


async def test_disease_at_the_table(stage):
    await stage.say("gm: /setup campaign name:Prague")
    await stage.say("ann: /char new name:Greta class:Landsknecht quick:true")
    assert (await stage.say("ann: [GM: campaign disease]")).private
    assert "CON + Endure" in await stage.say("gm: /campaign option name:disease value:endure")
    assert len(await stage.suggest("ann: /disease exposure:")) == 4
    assert await stage.suggest("ann: /disease infect:") == []
    assert (await stage.say("ann: /disease who:Greta infect:Flux")).private
    stage.load_dice(6, 6, 1)
    assert "Greta has Black Death" in await stage.say("ann: /disease exposure:city")
    assert "to survive" in await stage.say("ann: [Sick list]")
    await stage.play("""
        gm: /disease who:Greta infect:Flux
        gm: /disease
    """)
    assert "rid of Flux" in await stage.say("gm: [GM: cure > Greta: Flux]")
    assert "2 March 1620" in await stage.say("gm: [Pass one day]")
    assert "3D" in await stage.say("ann: /rules topic:Consumption")


@pytest.mark.parametrize(
    ("score", "endures", "recovering", "ways"),
    [(12, False, False, 36), (12, False, True, 35), (20, True, False, 35), (1, True, True, 1)],
)
def test_only_the_house_rule_has_automatic_results(score, endures, recovering, ways):
    at_most = course.highest_pass(2, score, endures=endures, recovering=recovering)
    assert chance_at_most(2, at_most) == pytest.approx(ways / 36)


def test_daily_con_stops_at_its_full_score_in_the_prognosis():
    scores, flux = (4,) * 7, (("STR", 2, False),)
    whole, mending = (course.prognosis(course.Patient(scores, c, 0), flux) for c in (0, 4))
    assert whole == mending


def test_the_card_leads_with_who_fell_ill_and_medicine_shows_its_odds():
    game = BlackDeathSession().add("Greta", pack=[Item(id="medicine")]).add("Jakob", by=BOB)
    assert game.do(Infect("cholera", "Greta")).events[0].text == "Greta has Cholera"
    assert game.do(Infect("flux", "party")).events[0].text == "Fallen ill: Greta and Jakob"
    rolls = told(game.do(Use("medicine"), ANN), Rolled)
    assert [roll.chance for roll in rolls] == pytest.approx([1 / 36, 1 / 6])


def test_a_disease_that_must_be_thrown_off_cannot_kill():
    assert "It can't kill" in text(sick("cholera", CON=13).do(SickList()))
    assert "worst luck kills" in text(sick("cholera", CON=12).do(SickList()))


def test_the_card_names_each_new_illness_once():
    game = BlackDeathSession().add("Greta").add("Jakob", by=BOB)
    alone = text(game.do(Infect("cholera", "Greta")))
    assert alone.count("Cholera") == 1 and "to survive" in alone
    both = text(game.do(Infect("flux", "party")))
    assert "Greta catches Flux" in both and "Jakob catches Flux" in both
