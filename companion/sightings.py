"""What the camera reports, as plain values that know no game.

Places are in mat millimetres: origin at the centre of the mat, x to the right and y downward as
its lettering reads. Angles are degrees clockwise from upright on the mat, -180 to 180.
"""

from dataclasses import dataclass
from typing import Literal

from companion.card_keys import is_unsure

MAX_PICTURE_PX = 32_000  # OpenCV cannot sample a longer picture
DIE_COLORS = (
    "white", "grey", "black", "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown",
)  # fmt: skip


@dataclass(frozen=True)
class SeenCard:
    """A card lying on the mat. `companion.card_keys` says what its key may be.

    The place is that of its marker or, without one, where a practice card has its marker.
    """

    key: str
    x_mm: float
    y_mm: float
    angle_deg: float = 0.0
    guesses: tuple[str, ...] = ()  # the keys that an unsure card may have, best first

    @property
    def sure(self) -> bool:
        return not is_unsure(self.key)

    @property
    def likeliest(self) -> str:
        """The key, or the best guess at it."""
        return self.key if self.sure or not self.guesses else self.guesses[0]


@dataclass(frozen=True)
class Group:
    """Cards lying together: one card, or a fan with its top card first."""

    cards: tuple[SeenCard, ...]


DoubtCode = Literal[
    "unreadable-card",  # a card or strip shows no readable marker
    "unclear-order",  # it is not plain which card of a fan is on top
    "unclear-group",  # a card could belong to either of two groups
    "out-of-view",  # cards may lie where the camera cannot see
]


@dataclass(frozen=True)
class Doubt:
    """A reason not to trust the reading, and where to look."""

    code: DoubtCode
    x_mm: float
    y_mm: float


@dataclass(frozen=True)
class Mat:
    """The mat once the picture has settled. Groups run left to right."""

    found: bool
    groups: tuple[Group, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @property
    def cards(self) -> tuple[SeenCard, ...]:
        return tuple(card for group in self.groups for card in group.cards)


@dataclass(frozen=True)
class Die:
    """One die in a picture. The box is x, y, width and height in pixels."""

    face: int
    box: tuple[int, int, int, int]
    confidence: float
    color: str = ""  # of its body: one of DIE_COLORS, or empty where no picture showed it


@dataclass(frozen=True)
class Unread:
    """Something like a die whose face cannot be read. The box is as a die's."""

    box: tuple[int, int, int, int]


@dataclass(frozen=True)
class Roll:
    """Every die in a picture. Unless `sure`, a person should check it.

    A roll with anything `unread` is never sure.
    """

    dice: tuple[Die, ...]
    sure: bool
    unread: tuple[Unread, ...] = ()

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))


Sighting = Mat | Roll
