import json
import subprocess
import sys
import time
from collections import Counter
from fractions import Fraction
from math import sqrt
from pathlib import Path
from random import Random

import pytest

from rules.dice import DiceError, forecast, odds, parse, roll
from rules.dice.exact.planner import Planner

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES["cases"], ids=lambda case: case["expr"])
def test_known_distributions(case):
    chances = odds(case["expr"])
    mean = sum(total * chance for total, chance in chances.items())
    variance = sum((total - mean) ** 2 * chance for total, chance in chances.items())
    assert sum(chances.values()) == 1
    assert min(chances) == case["min"]
    assert sqrt(variance) == pytest.approx(case["sd"], abs=1e-5)
    if case["max"] is None:
        assert float(mean) == pytest.approx(float(Fraction(case["mean_exact"])), abs=1e-7)
    else:
        assert (max(chances), mean) == (case["max"], Fraction(case["mean_exact"]))


@pytest.mark.parametrize("text", [case["expr"] for case in CASES["refused"]] + ["1/(1d2-1)"])
def test_refusals(text):
    with pytest.raises(DiceError):
        odds(text)


# Black Death, p. 88: per cent at target values 1 to 20. 0 stands for its "less than 1%".
CHANCES_OF_SUCCESS = {
    2: [3, 3, 8, 17, 28, 42, 58, 72, 83, 92, 97, *[100] * 9],
    3: [0, 0, 0, 2, 5, 9, 16, 26, 38, 50, 63, 74, 84, 91, 95, 98, 100, 100, 100, 100],
    4: [0, 0, 0, 0, 0, 1, 3, 5, 10, 16, 24, 34, 44, 56, 66, 76, 84, 90, 95, 97],
}


def test_the_books_chances_of_success():
    differing = {}
    for dice, row in CHANCES_OF_SUCCESS.items():
        for target, printed in enumerate(row, 1):
            chance = forecast(f"{dice}D <= {target}", bare_sides=6).success
            if int(100 * chance + Fraction(1, 2)) != printed:
                differing[dice, target] = chance
    # Ruling check-extremes: all 1s pass a check, but a plain sum of 2 is never 1 or less.
    assert differing == {(2, 1): 0}


class NeedsAnotherDie(Exception):
    pass


class Scripted(Random):
    def __init__(self, faces, sides):
        self.faces, self.sides = iter(faces), sides

    def random(self):
        for face in self.faces:
            return (face + 0.5) / self.sides
        raise NeedsAnotherDie


def enumerated(text, sides, most_dice):
    """Roll every sequence of up to `most_dice` faces."""
    found, paths = Counter(), [()]
    for path in paths:
        try:
            found[roll(text, Scripted(path, sides)).total] += Fraction(1, sides ** len(path))
        except NeedsAnotherDie:
            if len(path) < most_dice:
                paths.extend((*path, face) for face in range(sides))
    return found


def test_odds_agree_with_rolling_every_possible_way(shapes):
    make, complete = shapes(Random(1), counts=(1, 2, 3), sides=(3,)), 0
    for _ in range(150):
        text = make.command(depth=1)
        try:
            chances = odds(text)
            found = enumerated(text, 3, most_dice=6)
        except DiceError:
            continue
        assert all(chance <= chances[total] for total, chance in found.items()), text
        assert sum(chances.values()) == 1
        complete += found == chances
    assert complete > 60


def test_sampling_agrees_with_odds(shapes):
    make, rng, rolls, compared = shapes(Random(2)), Random(3), 1_500, 0
    while compared < 40:
        text = make.command()
        try:
            chances = odds(text)
        except DiceError:
            continue
        compared += 1
        seen = Counter(roll(text, rng).total for _ in range(rolls))
        gap = 0.0
        for total in sorted({*chances, *seen}):
            gap += seen[total] / rolls - float(chances.get(total, 0))
            assert abs(gap) < 2.3 / sqrt(rolls), text  # Kolmogorov–Smirnov, p = 0.00005.


def test_a_plan_bounds_what_it_computes(shapes):
    make, checked = shapes(Random(4), sides=(2, 3, 4, 6, "F")), 0
    for _ in range(200):
        text = make.expression()
        try:
            plan = Planner().node(parse(text).root)
            die = plan.compute()
        except DiceError:
            continue
        checked += 1
        assert plan.low <= min(die) <= max(die) <= plan.high, text
        assert len(die) <= plan.size, text
        assert die.denominator().bit_length() <= plan.bits + 1, text
        assert all(total.denominator <= plan.grain for total in die), text
    assert checked > 120


def test_a_hundred_dice_are_within_the_limit():
    chances = odds("100d6")
    assert chances[100] == chances[600] == Fraction(1, 6**100)
    assert forecast("100d6").mean == 350


@pytest.mark.parametrize(
    "text",
    [
        "1000d6",
        "1d1000000",
        "100d100",
        "1000d1000kh500",
        "100d6*100d6*100d6",
        "50d20!kh25",
        "100d6ra6",
        "100#10d100",
        "(" + ",".join(["1d20"] * 90) + ")km9",
        "1d1000/1d1000",
        "1d10000*(1000000000*2305843009+213693951)",
    ],
)
def test_too_much_work_is_refused_before_it_is_done(text):
    start = time.process_time()
    with pytest.raises(DiceError, match=r"work limit|digits"):
        odds(text)
    assert time.process_time() - start < 0.1


def test_explosions_stop_at_ten():
    assert odds("1d6!")[66] == Fraction(1, 6**11)
    assert max(odds("1d6!")) == max(odds("1d6!!")) == max(odds("1d6!kh11")) == 66
    assert forecast("1d6!").explodes
    assert not forecast("1d6rr1").explodes


def test_a_comparison_forecasts_the_sum_it_judges():
    check = forecast("2d6 <= 4")
    assert (check.success, check.mean, check.passing) == (Fraction(1, 6), 7, {2, 3, 4})
    contest = forecast("1d20 > 1d20")
    assert (contest.success, contest.mean, contest.opposed) == (Fraction(19, 40), 0, True)
    assert odds("1d6 <= 6") == {1: 1}


def test_keeping_no_dice_leaves_none_to_reroll():
    assert odds("4d6kh0ra1") == odds("4d6kh0!") == {0: 1}


def test_repeats_add_up():
    assert odds("3#1d6") == odds("3d6")
    assert odds("2#1d2=1") == {0: Fraction(1, 4), 1: Fraction(1, 2), 2: Fraction(1, 4)}


def test_rolling_does_not_load_icepool():
    code = "import sys, rules.dice; sys.exit('icepool' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3])
