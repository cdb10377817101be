"""A game's rules as plain values: topics, each of a few points with a picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from ui.art.artworks import Artwork, IconArt


@dataclass(frozen=True)
class Rule:
    """A sentence or two, beside pictures that stand side by side."""

    words: str
    pictures: Sequence[Artwork] = ()


@dataclass(frozen=True)
class Topic:
    """One screenful of about six rules. The rules of a `checklist` can be ticked off."""

    name: str
    title: str
    rules: Sequence[Rule]
    checklist: bool = False


def rule(words: str, *icons: str) -> Rule:
    """Make a rule whose pictures are icons."""
    return Rule(words, tuple(map(IconArt, icons)))
