"""The rulebook's challenges ("End of the Game (Solo Mode)"), and how far a game has met them."""

from dataclasses import dataclass
from typing import Literal, get_args

from companion.game import Result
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


def _fair_serves(state: State) -> list[Payment]:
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
    serves = (min(p.doubloons, p.payout.doubloons) for p in _fair_serves(state) if p.payout)
    adjusted = sum(paid.doubloons for paid in state.ledger.standing("adjustment").values())
    return sum(serves) + min(0, adjusted)


def towards_a_win(state: State) -> Progress:
    """Count every serve that stands: one that the table allowed wins the game, if no trophy."""
    return Progress(state.served, TEAS_TO_WIN)


def progress(state: State, challenge: Challenge) -> Progress:
    kind, _dash, what = challenge.partition("-")
    if kind == "doubloons":
        return Progress(earned(state), int(what))
    if kind != "no":
        return Progress(len(_fair_serves(state)), int(what or TEAS_TO_WIN))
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
