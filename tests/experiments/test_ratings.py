"""Ratings, on made-up matches between agents of known strength."""

from itertools import combinations
from math import inf, isfinite, log10
from random import Random

import pytest

from tickscope.arena.experiments.report.ratings import Meeting, expected_share, ratings

TRUTH = {"a": 1750, "b": 1550, "c": 1450, "d": 1250}


def independent(rng, chance, luck):
    return ((rng.random() < chance) + (rng.random() < chance)) / 2


def same_in_both_seatings(rng, chance, luck):
    return float(rng.random() < chance)


def often_drawn(rng, chance, luck):
    draws = min(chance, 1 - chance)
    return 0.5 if rng.random() < draws else float(rng.random() < (chance - draws / 2) / (1 - draws))


def same_luck_against_everyone(rng, chance, luck):
    return float(luck < chance)


def simulated(play, rng, seeds):
    for seed in range(seeds):
        luck = rng.random()
        for side, other in combinations(TRUTH, 2):
            share = play(rng, expected_share(TRUTH[side] - TRUTH[other]), luck)
            yield Meeting(side, other, share, seed)


@pytest.mark.parametrize(
    ("seeds", "tournaments"),
    [(8, 60), *(pytest.param(seeds, 500, marks=pytest.mark.long) for seeds in (1, 3, 20))],
)
@pytest.mark.parametrize(
    "play", [independent, same_in_both_seatings, often_drawn, same_luck_against_everyone]
)
def test_the_intervals_cover_the_true_strengths(play, seeds, tournaments):
    rng = Random(1)
    covered = [
        rating.low <= TRUTH[side] <= rating.high
        for _ in range(tournaments)
        for side, rating in ratings(simulated(play, rng, seeds)).items()
    ]
    assert sum(covered) / len(covered) >= 0.91


def test_seatings_that_repeat_each_other_give_wider_intervals():
    def width(play):
        rating = ratings(simulated(play, Random(1), 500))["b"]
        return rating.high - rating.low

    assert width(same_in_both_seatings) / width(independent) == pytest.approx(2**0.5, rel=0.1)
    assert width(independent) < 30


def test_two_sides_differ_by_their_odds():
    found = ratings(Meeting("a", "b", float(seed % 4 > 0), seed) for seed in range(4000))
    assert found["a"].value - found["b"].value == pytest.approx(400 * log10(3), abs=0.5)
    assert found["a"].value + found["b"].value == pytest.approx(3000)


def test_winning_everything_gives_a_finite_rating_with_an_open_interval():
    found = ratings(Meeting(*pair, 1, seed) for pair in combinations("abc", 2) for seed in range(9))
    best, middle, worst = found.values()
    assert (best.high, worst.low) == (inf, -inf)
    assert all(map(isfinite, (best.value, worst.value, middle.low, middle.high)))
    assert worst.high < 1500 < best.low


def test_draws_alone_give_equal_ratings_that_grow_surer():
    few, many = (ratings(Meeting("a", "b", 0.5, n) for n in range(size))["a"] for size in (1, 30))
    assert few.value == many.value == 1500
    assert few.low < many.low < 1500 < many.high < few.high
