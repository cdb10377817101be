"""A score pad for any game: points by round, and the highest or lowest total wins."""

from collections.abc import Sequence

from companion.game import Bots, Event, Game, Prompt, Result, Row
from companion.score_pad import rules
from companion.score_pad.bots import PadBots
from companion.score_pad.state import (
    EVENTS,
    MOST_PLAYERS,
    Corrected,
    PadSetup,
    RoundEnded,
    Scored,
    State,
    apply,
    start,
)
from companion.values import Note, note


class ScorePad(Game[State]):
    name = "score-pad"
    player_counts = range(1, MOST_PLAYERS + 1)
    setup_type = PadSetup
    event_types = EVENTS
    reads_cards = False
    reads_dice = True

    start = staticmethod(start)
    decide = staticmethod(rules.decide)
    apply = staticmethod(apply)

    def prompt(self, state: State) -> Prompt:
        if state.over:
            return Prompt(note("game-over"), note("game-over"))
        forward = note("end-round") if state.written else None
        return Prompt(note("round", round=state.round), note("write-points"), forward)

    def round_of(self, state: State) -> int:
        return state.round

    def describe(self, events: Sequence[Event]) -> Note:
        match events[0]:
            case Scored(seat=seat, points=points):
                return note("scored", seat=seat, points=points)
            case Corrected():
                return note("correction")
            case RoundEnded():
                return note("end-round")
        return note("end-game")

    def ledger(self, state: State) -> tuple[Row, ...]:
        return tuple(state.lines)

    def result(self, state: State) -> Result:
        setup = state.setup
        return Result(
            scores=state.totals,
            over=state.over,
            winners=state.leaders if state.over else (),
            feats={"title": setup.title, "lowest_wins": setup.lowest_wins},
        )

    def bots(self, players: int, seed: int) -> Bots[State]:
        return PadBots(players, seed)


GAME = ScorePad()
