"""What every game offers, and the values that pass between a game and the table.

A game is pure functions over a frozen state. `decide` holds the rules and answers an intent with
events. Events record consequences and `apply` only books them, so a stored game outlives an edited
card set or a corrected rule.
"""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Literal, Protocol, Self, TypeVar, get_args

from pydantic import Field, JsonValue, field_validator

from companion.on_mat import OnMat
from companion.sightings import Mat
from companion.values import Note, Record, note

MAX_NAME_LENGTH = 40

Color = Literal["red", "blue", "yellow", "white", "green", "orange", "purple", "pink"]
ALL_COLORS: tuple[Color, ...] = get_args(Color)
COLORS = ALL_COLORS[:4]  # those of the pirates in the box
Seat = Annotated[int, Field(ge=0, lt=len(COLORS))]

State = TypeVar("State")
_Seen = TypeVar("_Seen", contravariant=True)


class Player(Record):
    color: Color
    name: Annotated[str, Field(max_length=MAX_NAME_LENGTH)] = ""

    @property
    def identity(self) -> str:
        """A name is one person in any colour. With no name, the colour is all that we know."""
        name = unicodedata.normalize("NFC", self.name.strip()).casefold()
        return f"name:{name}" if name else f"color:{self.color}"


def one_seat_each(players: Sequence[Player]) -> tuple[Player, ...]:
    """Leave each name in the first seat that has it. A later seat goes by its colour."""
    identities = [player.identity for player in players]
    return tuple(
        player.replace(name="") if player.identity in identities[:seat] else player
        for seat, player in enumerate(players)
    )


class Setup(Record):
    """What is fixed when a game begins. Each game adds its own choices and house rules."""

    colors: ClassVar[tuple[Color, ...]] = COLORS
    players: tuple[Player, ...]
    card_set: str | None = None  # by which the camera reads the cards

    @field_validator("players")
    @classmethod
    def _check_colors(cls, players: tuple[Player, ...]) -> tuple[Player, ...]:
        if any(player.color not in cls.colors for player in players):
            raise ValueError(f"a color in this game is one of {', '.join(cls.colors)}")
        return players

    def for_rematch(self) -> Self:
        """The same game again, with the same players, choices and house rules."""
        return self.replace(players=one_seat_each(self.players))


class Event(Record):
    """Something that happened. Each kind is a subclass with a literal `kind`, stored for ever."""


@dataclass(frozen=True)
class Intent:
    """Something the table asks for. Never stored."""


class ForeignIntent(TypeError):
    """An intent was put to a game that it does not belong to."""


@dataclass(frozen=True)
class Next(Intent):
    """The Next button; held, it skips the rest of the round."""

    whole_round: bool = False


@dataclass(frozen=True)
class Answer:
    """One way forward. With no intent it drops the matter."""

    label: Note
    intent: Intent | None = None
    replaces_last: bool = False  # undo the latest step first
    seat: int | None = None  # the player whom it pays, if it is chosen by tapping them


@dataclass(frozen=True)
class Question:
    """The game needs to know more. Next accepts `default`; with none, somebody must choose."""

    note: Note
    answers: tuple[Answer, ...] = ()
    default: int | None = None
    exhibit: object = None  # what the screen should draw beside it

    def answer_for(self, seat: int) -> int | None:
        """The index of the answer that pays this player, if there is one."""
        return next((at for at, answer in enumerate(self.answers) if answer.seat == seat), None)


@dataclass(frozen=True)
class Refusal(Question):
    """The move breaks the rule that the note names. Its answers overrule it or work round it."""


@dataclass(frozen=True)
class Proposal(Question):
    """What the game makes of the cards and dice that the camera sees."""

    cards: frozenset[str] = frozenset()  # spent once the proposal is settled
    automatic: bool = False  # the default answer applies by itself
    blocks_next: bool = True
    amiss: bool = False  # it tells of something wrong, and not of play going as it should
    settled_by: tuple[type[Intent], ...] = ()  # entered by touch, these stand for the same cards


Decision = tuple[Event, ...] | Question
BACK = Answer(note("back"))
IGNORE = Answer(note("ignore-cards"))


def impossible(code: str) -> Refusal:
    """Refuse a move that no ruling of the table could allow."""
    return Refusal(note(code), (BACK,), default=0)


@dataclass(frozen=True)
class Prompt:
    """Where the game stands, what to do now, and what Next will do, if anything."""

    headline: Note
    todo: Note
    next: Note | None = None


@dataclass(frozen=True)
class Row:
    """One line of a ledger, with the versions that it replaced."""

    round: int
    note: Note
    seat: int | None = None
    amount: int | None = None
    earlier: tuple["Row", ...] = ()

    @property
    def lost_by(self) -> dict[int, "Row"]:
        """The last version of each other player who once had this line, by seat."""
        others = (was for was in self.earlier if was.seat != self.seat)
        return {was.seat: was for was in others if was.seat is not None}


class Result(Record):
    """How a game stands. It is stored with the game, so that history needs no replay."""

    scores: tuple[int, ...]
    over: bool = False
    winners: tuple[int, ...] = ()
    feats: dict[str, JsonValue] = Field(default_factory=dict)  # what else the game remembers


class Bots(Protocol[_Seen]):
    """Players with their own seeded decks and hands, who send ordinary intents."""

    @property
    def setup(self) -> Setup: ...

    def move(self, state: _Seen, /) -> Intent: ...


class Game(ABC, Generic[State]):
    name: ClassVar[str]
    player_counts: ClassVar[range]
    setup_type: ClassVar[type[Setup]]
    event_types: ClassVar[tuple[type[Event], ...]]
    reads_cards: ClassVar[bool] = True
    reads_dice: ClassVar[bool] = False

    @abstractmethod
    def start(self, setup: Setup, /) -> State: ...

    @abstractmethod
    def decide(self, state: State, intent: Intent, /) -> Decision: ...

    @abstractmethod
    def apply(self, state: State, event: Event, /) -> State: ...

    @abstractmethod
    def prompt(self, state: State, /) -> Prompt: ...

    @abstractmethod
    def round_of(self, state: State, /) -> int:
        """Number the stretch of play in which a move that is being entered keeps its meaning."""

    @abstractmethod
    def describe(self, events: Sequence[Event], /) -> Note:
        """Name one step in a few words, for the Undo button."""

    @abstractmethod
    def ledger(self, state: State, /) -> tuple[Row, ...]: ...

    @abstractmethod
    def result(self, state: State, /) -> Result: ...

    def first_seat(self, state: State, /) -> int:
        """Say who had the first turn."""
        return 0

    def cards_on(self, mat: Mat, /) -> frozenset[str]:
        """Name what lies on the mat, such that the same cards keep their names when nudged."""
        return frozenset()

    def propose(self, state: State, table: OnMat, /) -> Proposal | None:
        return None

    @abstractmethod
    def bots(self, players: int, seed: int, /) -> Bots[State]: ...

    def is_move_of(self, state: State, intent: Intent, seat: int, /) -> bool:
        """Say whether the phone in a seat may make a move.

        Next is anybody's, and a move with a `seat` is that seat's. Any other is left to the
        table's screen, unless there is only one player.
        """
        if isinstance(intent, Next) or len(self.result(state).scores) == 1:
            return True
        return bool(getattr(intent, "seat", None) == seat)

    def learned(self, before: State, after: State, faces: Mapping[str, Any], /) -> dict[str, Any]:
        """List the cards of the set whose faces a change of state has filled in or taken back."""
        return {}
