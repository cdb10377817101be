"""Time `best_serve` on hands of 12 and 20 against 4 teas: python -m tools.bench_solver

The baseline, in the same run, judges each way to pick three unsmashed dishes for each tea: the
least that a plain search would do. Times are milliseconds of CPU.
"""

import time
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from statistics import median

import click

from companion.high_teas.cards import FLAVOR_PATTERNS, FLAVORS, FLEET_PATTERNS, FLEETS, Dish, Tea
from companion.high_teas.practice import PRACTICE
from companion.high_teas.serving import DISHES_PER_SERVE, Guest, Serve, judge_serve
from companion.high_teas.solver import Offer, best_serve

TEAS = 4
Puzzle = tuple[Sequence[Offer], Sequence[Dish], Guest]


def dealt(rng: Random, size: int) -> Puzzle:
    teas = rng.sample(list(PRACTICE.teas.values()), TEAS)
    hand = rng.sample(list(PRACTICE.dishes.values()), size)
    return [Offer(tea) for tea in teas], hand, rng.choice(("captain", "crew", "solo"))


def awkward(rng: Random, size: int) -> Puzzle:
    """Every serve pays alike and one flavour is scarce, so few choices can be ruled out early."""
    weights = rng.choice(((1, 1, 1), (6, 6, 1), (12, 1, 1)))
    hand = [
        Dish(
            flavors=tuple(rng.choices(FLAVORS, weights, k=rng.randint(1, rng.choice((1, 3))))),
            fleet=rng.choice(FLEETS),
            value=1,
        )
        for _ in range(size)
    ]
    patterns = ("two-of-each", *rng.sample(FLAVOR_PATTERNS[:-1], TEAS - 1))
    teas = (
        Tea(
            flavor=flavor,
            fleet=rng.choice(FLEET_PATTERNS),
            flavor_bounty=9 if flavor == "two-of-each" else 5,
            fleet_bounty=1,
            combo_bounty=9 if flavor == "two-of-each" else 5,
        )
        for flavor in patterns
    )
    return [Offer(tea) for tea in teas], hand, "captain"


def unsmashed(teas: Sequence[Offer], hand: Sequence[Dish], to: Guest) -> int:
    return max(
        judge_serve(Serve(tea=tea, dishes=tuple((top,) for top in tops), to=to)).doubloons
        for tea, _ in teas
        for tops in combinations(hand, DISHES_PER_SERVE)
    )


def cpu_ms(search: Callable[..., object], puzzle: Puzzle) -> float:
    started_s = time.process_time()
    search(*puzzle)
    return (time.process_time() - started_s) * 1000


@click.command()
@click.option("--hands", default=200, help="Of each size and kind.")
def main(hands: int) -> None:
    for size in (12, 20):
        for make in (dealt, awkward):
            puzzles = [make(Random(seed), size) for seed in range(hands)]
            ours = [cpu_ms(best_serve, puzzle) for puzzle in puzzles]
            baseline = median(cpu_ms(unsmashed, puzzle) for puzzle in puzzles[:5])
            print(
                f"{size} cards, {make.__name__:8} median {median(ours):6.1f},"
                f" worst {max(ours):6.1f}, baseline {baseline:6.1f},"
                f" median over baseline {median(ours) / baseline:.2f}"
            )


if __name__ == "__main__":
    main()
