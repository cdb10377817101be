"""Train the dice reader's finder and face net from nothing: python -m tools.dice"""

from pathlib import Path

import click

from tools.dice import calibration, training
from tools.dice.halving import halve
from vision.dice.nets import MODELS

ROUNDS = 60


@click.command()
@click.option("--seed", default=0, show_default=True)
@click.option("--rounds", default=ROUNDS, show_default=True, type=click.IntRange(min=1))
@click.option(
    "--work",
    default="build/dice",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Holds scenes (1.5 GB) and the checkpoint that an interrupted run goes on from.",
)
def main(seed: int, rounds: int, work: Path) -> None:
    """Render scenes, train both nets, install them, and show what `sure` costs and buys."""
    work.mkdir(parents=True, exist_ok=True)
    training.train(seed, rounds, work, click.echo)
    for model in work.glob("*.onnx"):
        halve(model, MODELS / model.name)
    calibration.report()


if __name__ == "__main__":
    main()
