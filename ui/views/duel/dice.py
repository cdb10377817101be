"""The keys that enter two dice."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.duel.cards import FACES
from ui.views.theme import CHOSEN, PAPER, TOUCH
from ui.views.widgets import DieFace, Key, Widget, column, row


def dice_pad(picked: Sequence[int | None], pick: Callable[[int, int], object]) -> Widget:
    """A row of faces for each die."""

    def key(die: int, face: int) -> Key:
        colors = CHOSEN if picked[die] == face else PAPER
        return Key(DieFace(face), partial(pick, die, face), colors, name=f"die{die + 1}-{face}")

    rows = (row(*(key(die, face) for face in FACES), gap=3) for die in range(len(picked)))
    return column(*rows, gap=3, h=2 * TOUCH + 7)
