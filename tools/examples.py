"""Draw the example pictures that the manual's commands use: `python -m tools.examples`."""

from pathlib import Path

import cv2

from ui.demo.dice import BLUE, IVORY, RED, PaintedDie, paint_dice
from ui.demo.painting import wood
from ui.demo.table import lay_serve, render_table

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "examples"


def main() -> None:
    # All salt under pink flags. The second dish is pink fruit, smashed onto green salt.
    mat = render_table(lay_serve(104, [[13], [17, 48], [26]]), size=(1600, 1000))
    dice = [
        PaintedDie(5, 250, 210, 84, 18, IVORY),
        PaintedDie(2, 430, 330, 84, -27, RED),
        PaintedDie(6, 570, 170, 84, 40, BLUE),
    ]
    for name, picture in {"mat": mat, "dice": paint_dice(wood((800, 500), 190, 1), dice)}.items():
        cv2.imwrite(str(FOLDER / f"{name}.jpg"), picture, (cv2.IMWRITE_JPEG_QUALITY, 82))


if __name__ == "__main__":
    main()
