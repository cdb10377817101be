"""What a game's sheets of paper are made from."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.high_teas.cards import CardSet
from ui.art.labels import LabelSheet


@dataclass(frozen=True)
class PrintOptions:
    paper: str = "a4"
    labels: LabelSheet | None = None  # for stickers
    card_set: CardSet | None = None  # whose cards are shown beside their stickers


Printable = Callable[[PrintOptions], bytes]  # makes a PDF
