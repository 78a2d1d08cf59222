import re
from datetime import timedelta

import pytest

from benchmarks.player import LEADER, Run
from rules.black_death.model.atlas import neighbours
from rules.black_death.model.chest import Chest
from rules.black_death.model.conditions import start_condition
from rules.black_death.model.creature import Creature, Illness
from rules.black_death.model.ids import ConditionId
from rules.black_death.model.mutations import DAMNED
from rules.black_death.solo.company import recruit, spend_ap
from rules.black_death.solo.entries import PlagueEpisode
from rules.black_death.solo.verdicts import OF_THE_LIVING
from rules.core.engine import User, offers
from rules.core.model import CHARACTER, Button, Buy, Campaign, Rolled, decode_action
from rules.core.model.actions import RollTable
from rules.core.model.journal import JournalEntry
from rules.core.model.saga import Saga
from rules.core.model.sites import Visit
from rules.core.refusal import Refusal
from rules.core.solo import decks, director, outcomes
from rules.core.solo.actions import Choose, Join, Skip
from rules.core.solo.choices import choices
from rules.core.solo.ending import epitaphs

BOB, CAT = User(3, name="bob"), User(4, name="cat")


def choose(run, key, user=LEADER):
    return run.do(Choose(run.saga.step, key), user)


def party(run):
    return run.table().party(Creature)


def meet(run, episode, **state):
    table = run.table()
    saga = table.get(Saga, "")
    decks.bring_on(table, saga, table.book[PlagueEpisode][episode])
    for name, value in state.items():
        setattr(saga, name, value)
    run.save(table)


@pytest.fixture
def run():
    run = Run(1)
    run.do(Join("landsknecht"))
    choose(run, "Money")
    run.do(Skip(run.saga.step))  # the opening episode
    return run


@pytest.mark.parametrize(
    ("seed", "style"), [(1, "careful"), (2, "random"), (3, "random"), (4, "tempted")]
)
def test_a_campaign_is_played_to_its_end_by_buttons_alone(seed, style):
    run = Run(seed, style).finish()
    assert [line for line in run.transcript if re.search(r"\bGM\b|/gm |[{}]", line)] == []
    assert len(set(run.episodes[:30])) == len(run.episodes[:30])
    assert [offer for offer in offers.waiting(run.table()) if offer.for_gm] == []
    for one in run.table().all(Creature, CHARACTER):
        if one.owner:  # the last card may leave some companions to the chronicle
            assert any(line.startswith(f"{one.name}, ") for line in run.transcript[-20:])


def test_two_presses_give_a_party_and_a_quest(run):
    assert [one.owner for one in party(run)] == [LEADER.id, 0, 0, 0]
    assert party(run)[0].allegiances[0] == "Money"
    assert run.saga.quest.region in neighbours(run.table().book)["bohemia"]
    assert run.table().house_rule("disease") == "campaign"


def test_a_check_is_rolled_at_the_odds_on_its_button(run):
    meet(run, "the_wall_at_night")
    label = choices(run.table(), run.saga)[0].label
    rolled = next(event for event in choose(run, "0").events if isinstance(event, Rolled))
    assert label == f"Climb ({rolled.chance:.0%})"


def test_a_sin_stains_everyone_and_its_victim_is_remembered(run):
    meet(run, "the_nailed_door")
    weaver = run.saga.person.name
    choose(run, "1")
    assert [one.dp for one in party(run)] == [1] * 4
    assert [(one.name, one.mood) for one in run.saga.people] == [(weaver, "enemy")]
    [entry] = [one for one in run.table().all(JournalEntry) if one.title == weaver]
    assert entry.shared
    assert "left the door nailed" in entry.text[0]


def test_a_murder_costs_the_books_one_point_and_the_card_gives_the_moons_odds(run):
    def shown():
        return " ".join(getattr(event, "text", "") for event in run.card())

    for _ in range(4):
        meet(run, "the_family_vault")
        choose(run, "1")
    assert [one.dp for one in party(run)] == [4] * 4  # p. 34
    assert "11% that it marks one of you" in shown()  # four Sinners, each on a 2 on 2D
    run.do(Join("cleric", "Love"), BOB)
    assert "marks one of you" not in shown()  # a friend's DP are their own affair


def test_the_inn_gives_edge_on_a_quest_and_work_between_quests(run):
    choose(run, "inn")
    assert run.saga.edge == 1
    meet(run, "the_wall_at_night", quest=None, visited=["town"])
    run.do(Skip(run.saga.step))
    choose(run, "inn")
    assert len({quest.plot for quest in run.saga.offered}) == 3


def test_an_advance_that_can_be_afforded_has_a_button(run):
    table = run.table()
    table.party(Creature)[0].half_ap = 20
    run.save(table)
    [button] = [one for one in run.card() if isinstance(one, Button) and "AP" in one.label]
    run.do(decode_action(button.action, run.game.actions))
    assert party(run)[0].half_ap < 20


def test_every_campaign_rolls_on_its_third_press(run):
    openings = decks.eligible(run.table(), run.saga, "opening")
    assert openings and all(way.check for one in openings for way in one.choices)


def test_a_full_threat_loses_the_quest_and_feeds_the_great_evil(run):
    plot = run.saga.quest.plot
    meet(run, "a_better_offer", threat=4)
    choose(run, "0")
    assert (run.saga.failed, run.saga.doom, run.saga.quest) == ([plot], 2, None)


def test_friends_take_companions_places_and_decide_by_a_majority(run):
    run.do(Join("cleric", "Love"), BOB)
    run.do(Join("hunter", "Love"), CAT)
    assert [one.owner for one in party(run)] == [LEADER.id, 0, BOB.id, CAT.id]
    meet(run, "the_wall_at_night")
    choose(run, "2", BOB)
    assert run.saga.episode == "the_wall_at_night" and run.saga.screen == "episode"
    choose(run, "2", CAT)
    assert run.saga.screen == "town"


def test_an_onlooker_and_an_old_card_change_nothing(run):
    step = run.saga.step
    with pytest.raises(Refusal, match="Join"):
        choose(run, "go", BOB)
    choose(run, "rest")
    with pytest.raises(Refusal, match="moved on"):
        run.do(Choose(step, "rest"))


def test_a_veiled_theme_is_never_drawn_again(run):
    meet(run, "the_nailed_door")
    run.do(Skip(run.saga.step, "plague"))
    table = run.table()
    saga = table.get(Saga, "")
    saga.seen = []
    assert saga.screen == "town"
    assert not any("plague" in one.themes for one in decks.eligible(table, saga, "land:pestilence"))


def test_a_dead_character_is_replaced_and_a_dead_party_ends_it(run):
    def kill(victims):
        table = run.table()
        for id in victims:
            table.get(Creature, id).standing = "dead"
        run.save(table)

    kill([party(run)[0].id])
    run.do(Join("cleric", "Love"))
    assert [one.class_id for one in party(run) if one.owner] == ["cleric"]
    kill([one.id for one in party(run)])
    run.do(RollTable("Rumour"))
    assert run.saga.ending == "death"


def test_a_price_of_the_players_own_is_answered_at_once(run):
    before = party(run)[0]
    run.do(Buy("Full plate", price="1 pf"))
    assert offers.waiting(run.table()) == []
    assert party(run)[0] == before


@pytest.mark.parametrize("name", ["Quest", "Person", "Rumour"])
def test_a_gm_has_the_same_generators(name):
    run = Run(1)
    table = run.table()
    table.get(Campaign, "").gms = [1]
    run.save(table)
    told = run.do(RollTable(name, 5), User(1, True))
    texts = [getattr(event, "text", "") for event in told.events]
    assert len(set(texts)) > 5
    assert "{" not in "".join(texts)
    assert told.changes() == {}


def bitten(run):
    table = run.table()
    hero = table.party(Creature)[0]
    start_condition(table, hero, ConditionId.FED_UPON, value=table.calendar.now)
    run.save(table)
    choose(run, "rest")
    return hero.id, table.calendar.day


@pytest.mark.parametrize("remedy", ["priest", "hell", "brave"])
def test_time_stops_on_the_eve_of_a_death_until_the_party_has_chosen(run, remedy):
    hero, day = bitten(run)
    assert (run.saga.peril.who, run.table().calendar.day) == (hero, day)
    after = choose(run, remedy).get(Creature, hero)
    assert (after.standing == "dead") == (remedy == "brave")
    assert bool(after.dp) == (remedy == "hell")
    assert run.saga.peril is None and (run.table().calendar.day - day).days == 7


def test_a_march_stops_for_it_too_and_then_goes_on(run):
    table = run.table()
    table.saga.quest.region = "silesia"
    hero = table.party(Creature)[0]
    start_condition(table, hero, ConditionId.FED_UPON, value=table.calendar.now)
    run.save(table)
    choose(run, "go")
    assert run.saga.peril.who == hero.id
    table = choose(run, "priest")
    assert table.game.npcs.region(table) == "silesia"
    assert table.get(Creature, hero.id).standing == "active"


def test_a_fight_ends_once_every_foe_is_fleeing(run):
    table = run.table()
    with director.as_gm(table):
        outcomes.carry_out(table, table.saga, "fight:skeleton")
    for id in table.fight.ids("foes"):
        start_condition(table, table.get(Creature, id), ConditionId.FLEEING, rounds=20)
    table.saga.pending = ["edge"]
    director.direct(table)
    assert (table.fight, table.saga.edge) == (None, 1)


def test_a_joiner_chooses_a_cause(run):
    asked = run.do(Join("cleric"), BOB)
    assert asked.changes() == {}
    assert Join("cleric", "Freedom").code() in [getattr(e, "action", "") for e in asked.events]
    run.do(Join("cleric", "Freedom"), BOB)
    assert [one.allegiances[0] for one in party(run) if one.owner == BOB.id] == ["Freedom"]


def test_those_who_kneel_are_remembered_as_hells(run):
    meet(run, "the_countess_rises")
    choose(run, next(one.key for one in choices(run.table(), run.saga) if one.label == "Kneel"))
    lines = [line for _, line in epitaphs(run.table())]
    said = [saying for line in lines for saying in OF_THE_LIVING[DAMNED] if line.endswith(saying)]
    assert len(set(said)) == len(lines) == 4


def test_a_site_names_what_it_is_entered_for(run):
    meet(run, "the_wall_at_night")
    table = run.table()
    outcomes.carry_out(table, table.saga, "site:crypt")
    villain = table.book[table.game.solo.plots][table.saga.quest.plot].villain
    assert any(villain in getattr(event, "text", "") for event in table.events)


def on_card(run):
    return "\n".join(getattr(event, "text", "") for event in run.card())


def test_the_status_has_sickness_ap_and_the_limit_of_edge(run):
    table = run.table()
    hero, sick = table.party(Creature)[:2]
    hero.half_ap, table.saga.edge, table.saga.agenda = 6, 14, ["lose"]
    sick.illnesses = [Illness(disease="corruption", since=table.calendar.day)]
    run.save(table)
    for words in (f"{sick.name}: Corruption", "3 AP", "only 3 aid the last check"):
        assert words in on_card(run)


def test_ap_for_a_cause_is_told_aloud_only_to_a_lone_player(run):
    def heard():
        table = run.table()
        table.saga.screen, table.saga.pending = "", ["serve:money"]
        director.direct(table)
        return [e for e in table.events if e.to is None and "AP" in getattr(e, "text", "")]

    assert [note.text for note in heard() if not note.detail] == [f"{party(run)[0].name}: +2 AP"]
    run.do(Join("cleric", "Money"), BOB)
    assert heard() == []


def test_a_departing_companion_leaves_their_money_and_gear(run):
    leaver = party(run)[-1]
    table = run.do(Join("cleric", "Love"), BOB)
    assert party(run)[-1].purse >= leaver.purse > 0
    assert {item.id for item in leaver.pack} <= {
        item.id for item in table.ensure(Chest).pack + party(run)[-1].pack
    }


def test_a_site_ends_on_the_card_that_won_it_though_a_death_is_near(run):
    table = run.table()
    with director.as_gm(table):
        outcomes.carry_out(table, table.saga, "site:crypt")
    visit = table.get(Visit, table.group)
    visit.room, visit.meeting = table.saga.goal, None
    start_condition(table, table.party(Creature)[0], ConditionId.FED_UPON, value=table.calendar.now)
    director.direct(table)
    assert table.saga.peril and table.find(Visit, table.group) is None
    assert not any(e.action.startswith("SiteMove") for e in table.events if isinstance(e, Button))


def test_a_players_character_is_good_at_their_class(run):
    table = run.table()
    for _ in range(30):
        one = recruit(table, "landsknecht")
        assert one.abilities["STR"] >= 3 and one.abilities["STR"] + one.skills["fighting"] >= 12


def test_spent_ap_are_told_once_and_no_more_is_offered(run):
    table = run.table()
    hero = table.party(Creature)[0]
    hero.half_ap = 35  # three advances at 5 AP, and 2½ over
    spend_ap(table, hero)
    assert hero.half_ap == 5
    assert [e.text for e in table.events if e.stand_in] == [f"{hero.name}: −15 AP (spent)"]
    assert not any(isinstance(event, Button) for event in table.events)


def test_a_quest_does_not_announce_a_game_night():
    run = Run(1)
    run.do(Join("landsknecht"))
    events = [*choose(run, "Money").events, *run.do(Skip(run.saga.step)).events]
    assert run.saga.quest and "Game night" not in repr(events)


@pytest.mark.parametrize("beat", ["draw:climax", "site:"])
def test_ap_can_be_spent_on_the_road_and_in_a_room(run, beat):
    table = run.table()
    table.party(Creature)[0].half_ap, table.saga.agenda = 25, ["lose"]
    with director.as_gm(table):
        outcomes.carry_out(table, table.saga, beat)
    run.save(table)
    screen, shown = run.saga.screen, run.card() or table.events
    [button] = [one for one in shown if isinstance(one, Button) and "AP" in one.label]
    run.do(decode_action(button.action, run.game.actions))
    assert (party(run)[0].half_ap, run.saga.screen) == (5, screen)
    assert not [one for one in run.reply if isinstance(one, Button) and "Advance" in one.label]
    assert "Back to the room" not in [getattr(one, "label", "") for one in run.reply]


def test_setting_out_says_why_money_arrives_and_how_far_the_goal_is(run):
    before = run.game.solo.funds(run.table())
    spare = run.game.solo.funds(choose(run, "go")) - before
    assert f"{run.game.npcs.coins.show(spare)} of the food money" in " ".join(run.transcript)
    assert re.search(r"about \d+ scenes to go", on_card(run))


@pytest.mark.parametrize(
    ("threat", "moon_in", "more"),
    [
        (5, 4, ""),
        (4, 3, ", threat +1 for the new moon"),
        (5, 3, ", threat +1 for the new moon, so the quest is lost"),
    ],
)
def test_a_choices_price_counts_the_new_moon(run, threat, moon_in, more):
    table = run.table()
    saga = table.saga
    saga.threat, saga.quest.grows = threat, table.calendar.day + timedelta(moon_in)
    outcomes.carry_out(table, saga, "play:the_field_of_strings")
    cut = next(one for one in choices(table, saga) if one.label.startswith("Cut every wire"))
    assert cut.hint == f"3 days, a friend for later{more}"
    run.save(table)
    run.do(Choose(saga.step, cut.key))
    assert bool(run.saga.failed) == ("lost" in more)
