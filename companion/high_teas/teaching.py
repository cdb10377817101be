"""Teaching a box: which card to ask about, and a face as it is being tapped in."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, get_args

from companion.card_keys import is_practice, is_printed_duel, is_sticker, key_order, marker_of
from companion.high_teas.cards import FLAVORS, Card, Dish, SoloDeck, Tea
from companion.high_teas.drafts import DishDraft, TeaDraft
from companion.high_teas.serving import Bounty
from companion.sightings import Mat
from companion.values import Note, note

Kind = Literal["dish", "tea"]

CARDS_IN_A_BOX: dict[Kind, int] = {"dish": 72, "tea": 30}
BOUNTIES: tuple[Bounty, ...] = get_args(Bounty)


def kind_of(card: Card) -> Kind:
    return "tea" if isinstance(card, Tea) else "dish"


def in_pile_order(cards: Mapping[str, Card]) -> list[str]:
    """Dishes and then teas, each by fleet, with like cards together so that an odd one shows."""

    def place(key: str) -> tuple[object, ...]:
        card = cards[key]
        flavors = (card.flavor,) if isinstance(card, Tea) else sorted(card.flavors)
        return kind_of(card), card.fleet, len(flavors), *flavors, key_order(key)

    return sorted(cards, key=place)


def in_usual_order(card: Card) -> Card:
    """The card with its icons in one order, so that cards that print the same say the same."""
    if isinstance(card, Tea):
        return card
    return card.replace(flavors=tuple(sorted(card.flavors, key=FLAVORS.index)))


def restickered(cards: Mapping[str, Card], old: str, new: str) -> dict[str, Card]:
    return {new if key == old else key: card for key, card in cards.items()}


@dataclass(frozen=True)
class Face:
    """Either kind of card, with gaps where nobody has said yet."""

    kind: Kind = "dish"
    dish: DishDraft = field(default_factory=DishDraft)
    tea: TeaDraft = field(default_factory=TeaDraft)
    parrot: int | None = None
    deck: SoloDeck | None = None

    @classmethod
    def of(cls, card: Card) -> Self:
        if isinstance(card, Dish):
            return cls("dish", dish=DishDraft.of((card,)), parrot=card.parrot)
        printed = (card.flavor_bounty, card.fleet_bounty, card.combo_bounty)
        tea = TeaDraft(card.flavor, card.fleet, dict(zip(BOUNTIES, printed, strict=True)))
        return cls("tea", tea=tea, parrot=card.parrot, deck=card.deck)

    @classmethod
    def told(cls, kind: Kind, fields: Mapping[str, Any]) -> Self:
        """A face from some of a card's fields, by their names."""
        said = fields.get
        if kind == "dish":
            dish = DishDraft((said("flavors") or (),), said("fleet"), said("value"))
            return cls(kind, dish=dish, parrot=said("parrot"))
        pays = {one: n for one in BOUNTIES if (n := said(f"{one}_bounty")) is not None}
        tea = TeaDraft(said("flavor"), said("fleet"), pays)
        return cls(kind, tea=tea, parrot=said("parrot"), deck=said("deck"))

    @property
    def begun(self) -> bool:
        return self != Face(self.kind)

    @property
    def icons(self) -> tuple[str, ...]:
        return self.dish.layers[0]

    @property
    def missing_bounty(self) -> Bounty | None:
        return next((bounty for bounty in BOUNTIES if bounty not in self.tea.bounties), None)

    @property
    def card(self) -> Card | None:
        """Unlike a serve that is tapped in, a taught tea needs all three of its bounties."""
        if self.kind == "dish":
            return self.dish.stack[0].replace(parrot=self.parrot) if self.dish.stack else None
        if self.tea.tea is None or self.missing_bounty:
            return None
        return self.tea.tea.replace(parrot=self.parrot, deck=self.deck)

    def finishes(self, before: Self) -> bool:
        """Whether the last tap ended the card. An icon never does, as another may follow it."""
        same_icons = (self.kind, self.icons) == (before.kind, before.icons)
        return self.card is not None and before.card is None and same_icons


@dataclass(frozen=True)
class Shown:
    """The keys of the cards on the mat, left to right, and whatever is amiss there."""

    untaught: tuple[str, ...] = ()
    taught: tuple[str, ...] = ()
    trouble: Note | None = None


def _teachable(key: str) -> bool:
    return is_sticker(key) or (marker_of(key) is None and not is_printed_duel(key))


def shown_on(mat: Mat, cards: Mapping[str, Card]) -> Shown:
    """A sticker that is on two cards is not offered: it could stand for only one of them."""
    if not mat.found:
        return Shown(trouble=note("no-mat"))
    copies = Counter(card.key for card in mat.cards)
    others = [key for key in copies if not _teachable(key)]
    twice = [key for key in copies if is_sticker(key) and copies[key] > 1]
    troubles = [note("sticker-on-two", marker=int(key)) for key in twice]
    troubles += [note("needs-no-teaching" if is_practice(k) else "other-game-card") for k in others]
    troubles += [note("no-sticker") for doubt in mat.doubts if doubt.code == "unreadable-card"]
    offered = [key for key in copies if key not in (*others, *twice)]
    return Shown(
        tuple(key for key in offered if key not in cards),
        tuple(key for key in offered if key in cards),
        next(iter(troubles), None),
    )


@dataclass(frozen=True)
class Lesson:
    """The stickers that wait their turn, and the face of the first as far as it has been told."""

    waiting: tuple[str, ...] = ()
    face: Face = field(default_factory=Face)
    lying: tuple[str, ...] = ()
    skipped: frozenset[str] = frozenset()

    @property
    def sticker(self) -> str | None:
        return next(iter(self.waiting), None)

    def seeing(self, untaught: Iterable[str]) -> Self:
        """Follow the mat. A card that is picked up to be read keeps its turn, or its face would
        go to its neighbour; it loses it only if another is laid instead before the first tap.
        """
        lying = tuple(untaught)
        swapped = self.sticker not in lying and bool(set(lying) - set(self.lying))
        kept = () if swapped and not self.face.begun else self.waiting[:1]
        skipped = self.skipped.intersection(lying)
        others = (key for key in lying if key not in kept and key not in skipped)
        return replace(self, waiting=(*kept, *others), lying=lying, skipped=skipped)

    def moved_on(self) -> Self:
        """People teach a pile of one kind at a time, so the next card is taken to be the same."""
        return replace(self, waiting=self.waiting[1:], face=Face(self.face.kind))

    def skipping(self) -> Self:
        """A card that is passed over is asked about again once it has left the mat and returned."""
        return replace(self.moved_on(), skipped=self.skipped.union(self.waiting[:1]))
