"""The paper of the duel."""

from companion.errors import BadInput
from ui.art.duel.practice import duel_practice_pdf
from ui.art.duel.stickers import duel_stickers
from ui.art.mat import mat_pdf
from ui.art.printables import Printable, PrintOptions
from ui.art.stickers import stickers_pdf
from ui.text import _


def _stickers(options: PrintOptions) -> bytes:
    if options.card_set:
        raise BadInput(_("--set is for High Teas: the duel's stickers are the same for every box"))
    return stickers_pdf(duel_stickers(), options.paper, options.labels)


PRINTABLES: dict[str, Printable] = {
    "mat": lambda options: mat_pdf("duel", options.paper),
    "stickers": _stickers,
    "practice": lambda options: duel_practice_pdf(options.paper),
}
