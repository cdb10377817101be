"""Cutting out every card of a handful that is laid out under the camera."""

from dataclasses import dataclass

from vision.cards.cut_outs import CutOut
from vision.cards.library import Library
from vision.cards.outlines import Outline
from vision.lens import Lens
from vision.mat.reader import MatView, read_mat
from vision.pixels import Pixels

SAME_ROW_MM = 35.0


@dataclass(frozen=True)
class Handful:
    """The cards of one picture, row by row, and the outline that each was cut from."""

    cards: tuple[CutOut, ...]
    outlines: tuple[Outline, ...]


def cut_out_handful(
    image: Pixels, lens: Lens | None = None, library: Library | None = None
) -> Handful:
    """Read a picture of cards that lie apart. Those in `library` already come with their keys."""
    return handful_in(read_mat(image, lens, library=Library({}) if library is None else library))


def handful_in(view: MatView) -> Handful:
    """The cards with no marker in a picture that was read already, as by the watcher."""
    waiting = sorted(
        (card for fan in view.fans for card in fan if card.by_print), key=lambda c: c.centre[1]
    )
    cards = []
    while waiting:
        row = [card for card in waiting if card.centre[1] < waiting[0].centre[1] + SAME_ROW_MM]
        cards += sorted(row, key=lambda card: card.centre[0])
        waiting = waiting[len(row) :]
    return Handful(tuple(view.cut_out(card.marker) for card in cards), tuple(cards))
