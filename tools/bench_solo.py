"""How often the bot wins with each deck of the practice set: python -m tools.bench_solo"""

from collections import Counter
from statistics import median
from typing import get_args

import click

from companion.high_teas.cards import SoloDeck
from companion.high_teas.solo import Solo
from companion.match import simulate


@click.command()
@click.option("--games", default=1000, help="For each deck, with seeds from 0.")
def main(games: int) -> None:
    for deck in get_args(SoloDeck):
        ends = [simulate(Solo(deck), 1, seed).state for seed in range(games)]
        scores = [end.doubloons for end in ends]
        teas = sorted(Counter(end.served for end in ends).items())
        print(
            f"{deck:7} wins {sum(end.won for end in ends) / games:6.1%},"
            f" median {median(scores):g} doubloons, best {max(scores)},"
            f" games by teas served {dict(teas)}"
        )


if __name__ == "__main__":
    main()
