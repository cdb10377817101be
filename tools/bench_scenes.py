"""Read seeded scenes made from the printed PDFs, and give the rates for each condition.

python -m tools.bench_scenes [--scenes 500] [--hard 100] [--stickers] [--keep FOLDER]
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import click
import cv2

from tools.scenes.serves import TROUBLES, make_scene
from vision.mat.reader import read_mat

VERDICTS = ("exact", "not sure", "wrong")


def tally(
    seeds: Iterable[int], *, hard: bool, stickers: bool, keep: Path | None = None
) -> dict[str, Counter[str]]:
    """The verdicts under each condition, and under "all"."""
    rates: dict[str, Counter[str]] = defaultdict(Counter)
    for seed in seeds:
        trouble = TROUBLES[seed % len(TROUBLES)] if hard else None
        scene = make_scene(seed, trouble, stickers=stickers)
        verdict = scene.verdict(read_mat(scene.picture).mat)
        for condition in ["all", *([trouble] if trouble else scene.conditions)]:
            rates[condition][verdict] += 1
        if keep and (verdict == "wrong" or (verdict == "not sure" and not hard)):
            name = f"{verdict}-{trouble or 'serve'}-{seed}.png".replace(" ", "-")
            cv2.imwrite(str(keep / name), scene.picture)
    return rates


@click.command()
@click.option("--scenes", default=500, help="How many ordinary scenes.")
@click.option("--hard", default=100, help="How many hard ones.")
@click.option("--first", default=0, help="The first seed.")
@click.option("--stickers", is_flag=True, help="Stickers on other art, not practice cards.")
@click.option(
    "--keep",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Save the pictures that fell short in this folder.",
)
def main(scenes: int, hard: int, first: int, stickers: bool, keep: Path | None) -> None:
    cv2.setNumThreads(1)
    wrong = 0
    for title, count in (("ordinary", scenes), ("hard", hard)):
        seeds = range(first, first + count)
        rates = tally(seeds, hard=title == "hard", stickers=stickers, keep=keep)
        print(f"{title + ' scenes':28}" + "".join(f"{v:>10}" for v in ("scenes", *VERDICTS)))
        for condition, verdicts in sorted(rates.items(), key=lambda r: (r[0] != "all", r[0])):
            counts = "".join(
                f"{n:10}" for n in (verdicts.total(), *(verdicts[v] for v in VERDICTS))
            )
            print(f"{condition:28}{counts}{verdicts['exact'] / verdicts.total():9.1%} exact")
        wrong += rates["all"]["wrong"]
    raise SystemExit(wrong > 0)


if __name__ == "__main__":
    main()
