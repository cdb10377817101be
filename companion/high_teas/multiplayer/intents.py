"""What a table of two to four can ask for, beside Next, Adjust and Amend."""

from dataclasses import dataclass

from companion.game import Intent
from companion.high_teas.cards import Card
from companion.high_teas.multiplayer.state import Pace, Phase
from companion.high_teas.serving import Bounty, Payout, Serve


@dataclass(frozen=True)
class ScoreServe(Intent):
    """Pay a serve, given as cards or as printed figures.

    The other fields hold the answers to the game's questions, so that nothing is entered twice.
    """

    seat: int
    meal: Serve | Payout
    captain: str | None = None  # a captain's letter or NO_CAPTAIN; None leaves it to the game
    captain_cards: tuple[str, ...] = ()  # those in play, as far as they have been named
    pays_as: Bounty | None = None
    in_round: int | None = None  # a later round to move on to first; the final serves are the 10th
    overrule: frozenset[str] = frozenset()  # refusal codes


@dataclass(frozen=True)
class SellByParrot(Intent):
    seat: int
    doubloons: int | None  # None for a card whose parrot value has yet to be asked
    card: Card | None = None
    key: str | None = None


@dataclass(frozen=True)
class PlacePirate(Intent):
    """The next pirate along the ship is this player's."""

    seat: int


@dataclass(frozen=True)
class NameCaptains(Intent):
    """The table names the captain cards in play, one for each captain."""

    cards: tuple[str, ...]


@dataclass(frozen=True)
class ChoosePace(Intent):
    pace: Pace


@dataclass(frozen=True)
class BeginFinalServes(Intent):
    pass


@dataclass(frozen=True)
class BreakTie(Intent):
    """The table names the tied players who have most gear and cards left."""

    winners: tuple[int, ...]


@dataclass(frozen=True)
class MatchTable(Intent):
    round: int
    phase: Phase
    captains: bool
