"""The rulebook's challenges ("End of the Game (Solo Mode)"), and who has met them.

Trophies are worked out from the results of finished games and never stored apart from them, so an
undo or a restored backup leaves them right.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, get_args

from companion.game import Player, Result
from companion.high_teas.cards import SoloDeck
from companion.high_teas.ledger import Line, Payment
from companion.high_teas.ships import GEAR, Gear
from companion.high_teas.solo.state import LIMITS, TEAS_TO_WIN, Challenge, State
from companion.values import Record

CHALLENGES: tuple[Challenge, ...] = get_args(Challenge)


class Feats(Record):
    """What a stored result remembers of a solo game."""

    version: Literal[1] = 1
    deck: SoloDeck
    practice: bool
    teas: int
    best_serves: list[int]
    challenges: list[str]
    earned: int | None = None  # the first release stored none, and counted what was not earned


@dataclass(frozen=True)
class Progress:
    """How far a game has come with a challenge. One about not doing something has no `goal`."""

    have: int = 0
    goal: int = 0
    broken: bool = False

    @property
    def reached(self) -> bool:
        return self.have >= self.goal and not self.broken


def fair_serves(state: State) -> list[Payment]:
    """List the serves that needed no ruling. The first release's amendments could wipe one."""
    return [
        line.payment
        for at, line in enumerate(state.ledger.lines)
        if isinstance(line, Line)
        and line.payment.stands_as_serve
        and at in state.servings
        and state.servings[at].cup
        and not line.payment.overruled
        and not any(code in LIMITS for was in line.earlier for code in was.overruled)
    ]


def earned(state: State) -> int:
    """Count the doubloons that win trophies: those of fair serves, with none added by hand."""
    serves = (min(p.doubloons, p.payout.doubloons) for p in fair_serves(state) if p.payout)
    adjusted = sum(paid.doubloons for paid in state.ledger.standing("adjustment").values())
    return sum(serves) + min(0, adjusted)


def progress(state: State, challenge: Challenge) -> Progress:
    kind, _dash, what = challenge.partition("-")
    if kind == "doubloons":
        return Progress(earned(state), int(what))
    if kind != "no":
        return Progress(len(fair_serves(state)), int(what or TEAS_TO_WIN))
    if what == "reheat":
        return Progress(broken=state.reheated)
    return Progress(broken=any(what in (gear, "gear") for gear in _gear_spent(state)))


def _gear_spent(state: State) -> tuple[Gear, ...]:
    """At the end, a player who is not sure may have spent any gear."""
    if state.phase == "over" and state.gear_used is None:
        return GEAR
    return (*state.gear_ticked, *(state.gear_used or ()))


def met(state: State) -> list[Challenge]:
    """Challenges count only in a win with five fair serves."""
    if not (state.won and progress(state, "win").reached):
        return []
    return [challenge for challenge in CHALLENGES if progress(state, challenge).reached]


def needs_recount(stored: Result) -> bool:
    """Whether a stored result may hold trophies that were not earned, so its game is replayed."""
    return bool(stored.winners) and stored.feats.get("earned") is None


def result(state: State) -> Result:
    feats = Feats(
        deck=state.setup.deck,
        practice=state.setup.own_board is None,
        teas=state.served,
        best_serves=state.ledger.best_serves(),
        challenges=[*met(state)],
        earned=earned(state),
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
