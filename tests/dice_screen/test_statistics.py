import itertools
import random
from collections import Counter
from math import exp, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.dice.fairness import DAMNING_ODDS, judge_fairness, log_odds_of_bias
from companion.dice.spread import expected_spread, ways
from tests.support import count
from ui.text.dice import fairness_words

tallies = st.lists(st.integers(0, 200_000), min_size=6, max_size=6)


def test_two_dice_make_the_familiar_triangle():
    triangle = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
    assert list(expected_spread(2, 36).items()) == list(enumerate(triangle, 2))


@pytest.mark.parametrize("dice", range(1, 6))
def test_the_spread_is_that_of_every_possible_throw(dice):
    assert ways(dice) == Counter(map(sum, itertools.product(range(1, 7), repeat=dice)))


@given(st.integers(1, 60), st.integers(0, 50_000))
def test_the_spread_accounts_for_every_roll_in_order(dice, rolls):
    spread = expected_spread(dice, rolls)
    assert list(spread) == list(range(dice, 6 * dice + 1))
    assert sum(spread.values()) == pytest.approx(rolls)


def test_too_few_dice_get_no_verdict_however_odd():
    assert judge_fairness([0] * 6).verdict == "too-few"
    assert judge_fairness([0, 0, 0, 0, 0, 59]).verdict == "too-few"
    assert judge_fairness([0, 0, 0, 0, 0, 60]).verdict == "uneven"


def test_the_odds_are_those_of_betting_on_each_die_in_turn():
    faces = [6, 6, 1, 6, 3, 6, 6, 2]

    def winnings(weight):
        chances = (
            (weight + faces[:at].count(face)) / (6 * weight + at) for at, face in enumerate(faces)
        )
        return prod(6 * chance for chance in chances)

    odds = exp(log_odds_of_bias([faces.count(face) for face in range(1, 7)]))
    assert odds == pytest.approx(sum(map(winnings, (1, 10, 100, 1000))) / 4)


@given(st.lists(st.integers(0, 500), min_size=6, max_size=6))
def test_a_fair_die_leaves_the_odds_unchanged_on_average(counts):
    """This is what bounds the false alarms, however often the verdict is looked at."""
    before = log_odds_of_bias(counts)
    after = ([n + (at == face) for at, n in enumerate(counts)] for face in range(6))
    assert sum(exp(log_odds_of_bias(tally) - before) for tally in after) == pytest.approx(6)


def test_fair_dice_are_seldom_accused_even_when_watched_all_along():
    rng, series, accused = random.Random(0), count(ci=200, soak=2000), 0
    for _series in range(series):
        counts, verdicts = [0] * 6, set()
        for _look in range(50):
            for face in rng.choices(range(6), k=20):
                counts[face] += 1
            verdicts.add(judge_fairness(counts).verdict)
        accused += "uneven" in verdicts
    assert accused <= series / DAMNING_ODDS


@pytest.mark.parametrize(("weight_of_six", "dice"), [(5, 120), (5 / 3, 2000), (0, 200)])
def test_a_loaded_die_is_caught_and_its_face_named(weight_of_six, dice):
    for seed in range(20):
        seen = Counter(random.Random(seed).choices(range(6), [1] * 5 + [weight_of_six], k=dice))
        fairness = judge_fairness([seen[face] for face in range(6)])
        assert (fairness.verdict, fairness.face) == ("uneven", 6)


@given(st.integers(10, 50_000))
def test_the_share_said_to_stand_out_does_and_a_lower_one_does_not(each):
    dice = 6 * each
    telling = round(judge_fairness([each] * 6).telling_share * dice)

    def verdict(sixes):
        level, spare = divmod(dice - sixes, 5)
        return judge_fairness([level + (at < spare) for at in range(5)] + [sixes]).verdict

    assert (verdict(telling), verdict(telling - 2)) == ("uneven", "no-sign")


@given(tallies)
def test_no_verdict_says_that_the_dice_are_fair(counts):
    title, detail = fairness_words(judge_fairness(counts))
    assert "fair" not in title
    assert f"{sum(counts):,} di" in detail
