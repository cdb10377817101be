"""What each player has won.

Trophies are worked out from the results of finished games and never stored apart from them, so an
undo or a restored backup leaves them right.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from companion.game import Player, Result
from companion.high_teas.cards import SoloDeck
from companion.high_teas.solo.challenges import Feats, earned, met
from companion.high_teas.solo.state import State


def needs_recount(stored: Result) -> bool:
    """Whether a stored result may hold trophies that were not earned, so its game is replayed."""
    return bool(stored.winners) and stored.feats.get("earned") is None


@dataclass(frozen=True)
class Shelf:
    """Whose trophies, with which deck. Those won on the practice board are kept apart."""

    player: str
    deck: SoloDeck
    practice: bool

    @classmethod
    def of(cls, state: State) -> "Shelf":
        setup = state.setup
        return cls(setup.players[0].identity, setup.deck, setup.own_board is None)


@dataclass
class Trophies:
    challenges: set[str] = field(default_factory=set)
    games: int = 0
    wins: int = 0
    best_score: int | None = None  # the most that was earned in a fair win

    def beaten_by(self, state: State) -> bool:
        """Whether a game that is not among these has set a new best."""
        return bool(met(state)) and (self.best_score is None or earned(state) > self.best_score)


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
            if feats.challenges and feats.earned is not None:
                trophies.best_score = max(trophies.best_score or 0, feats.earned)
    return dict(found)


@dataclass(frozen=True)
class Cabinet:
    """The trophies of everybody who has played."""

    players: list[Player]  # the latest first
    shelves: dict[Shelf, Trophies]
    practice: bool  # whether the latest game was on the practice board

    @classmethod
    def of(cls, games: Sequence[tuple[Player, Result]]) -> "Cabinet":
        """Gather games that are listed with the latest first."""
        players = {player.identity: player for player, _result in games[::-1]}
        order = dict.fromkeys(player.identity for player, _result in games)
        practice = not games or bool(games[0][1].feats.get("practice"))
        return cls([players[key] for key in order], shelves(games), practice)

    def shelf_for(self, state: State) -> Trophies:
        """Find what this game's player has won with its deck and board."""
        return self.shelves.get(Shelf.of(state), Trophies())
