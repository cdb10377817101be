"""The rulebook's challenges ("End of the Game (Solo Mode)"), and who has met them.

Trophies are worked out from the results of finished games and never stored apart from them, so an
undo or a restored backup leaves them right.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from companion.game import Player, Result
from companion.high_teas.cards import SoloDeck
from companion.high_teas.ships import GEAR
from companion.high_teas.solo.state import State
from companion.values import Record

SCORE_TARGETS = (50, 65, 80, 100, 110, 120)
TEA_TARGETS = (6, 7, 8, 9)
CHALLENGES = (
    "win",
    *(f"teas-{count}" for count in TEA_TARGETS),
    "no-reheat",
    *(f"doubloons-{score}" for score in SCORE_TARGETS),
    *(f"no-{gear}" for gear in GEAR),
    "no-gear",
)


class Feats(Record):
    """What a stored result remembers of a solo game."""

    version: Literal[1] = 1
    deck: SoloDeck
    practice: bool
    teas: int
    best_serves: list[int]
    challenges: list[str]


def met(state: State) -> list[str]:
    """Challenges count only in a win, and those about gear only if the player has said."""
    if not state.won:
        return []
    unused = [] if state.gear_used is None else [g for g in GEAR if g not in state.gear_used]
    return [
        "win",
        *(f"teas-{count}" for count in TEA_TARGETS if state.served >= count),
        *([] if state.reheated else ["no-reheat"]),
        *(f"doubloons-{score}" for score in SCORE_TARGETS if state.doubloons >= score),
        *(f"no-{gear}" for gear in unused),
        *(["no-gear"] if len(unused) == len(GEAR) else []),
    ]


def result(state: State) -> Result:
    feats = Feats(
        deck=state.setup.deck,
        practice=state.setup.own_board is None,
        teas=state.served,
        best_serves=state.ledger.best_serves(),
        challenges=met(state),
    )
    return Result(
        scores=state.ledger.totals,
        over=state.phase == "over",
        winners=(0,) if state.won else (),
        feats=feats.model_dump(),
    )


@dataclass(frozen=True)
class Shelf:
    """Whose trophies, with which deck. Those won on the practice board are kept apart."""

    player: str
    deck: SoloDeck
    practice: bool


@dataclass
class Trophies:
    challenges: set[str] = field(default_factory=set)
    games: int = 0
    wins: int = 0
    best_score: int = 0


def shelves(games: Iterable[tuple[Player, Result]]) -> dict[Shelf, Trophies]:
    """Gather the results of solo games. Unfinished ones count for nothing."""
    found: dict[Shelf, Trophies] = defaultdict(Trophies)
    for player, outcome in games:
        if outcome.over:
            feats = Feats.model_validate(outcome.feats)
            trophies = found[Shelf(player.identity, feats.deck, feats.practice)]
            trophies.challenges.update(feats.challenges)
            trophies.games += 1
            trophies.wins += bool(outcome.winners)
            trophies.best_score = max(trophies.best_score, outcome.scores[0])
    return dict(found)
