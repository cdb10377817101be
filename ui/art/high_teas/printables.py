"""The paper of High Teas, for a group and for one player."""

from ui.art.high_teas.practice import practice_pdf
from ui.art.high_teas.stickers import set_stickers, untaught_stickers
from ui.art.mat import mat_pdf
from ui.art.printables import Printable, PrintOptions
from ui.art.stickers import stickers_pdf


def _stickers(options: PrintOptions) -> bytes:
    pack = set_stickers(options.card_set) if options.card_set else untaught_stickers()
    return stickers_pdf(pack, options.paper, options.labels)


GROUP_PRINTABLES: dict[str, Printable] = {
    "mat": lambda options: mat_pdf("high-teas", options.paper),
    "stickers": _stickers,
    "practice": lambda options: practice_pdf(options.paper, solo=False),
}
SOLO_PRINTABLES: dict[str, Printable] = GROUP_PRINTABLES | {
    "practice": lambda options: practice_pdf(options.paper, solo=True)
}
