"""The few rules of a score pad: a round ends when everybody has points, a game when told to."""

from dataclasses import dataclass

from companion.game import BACK, Answer, Decision, ForeignIntent, Intent, Next, Question, Refusal
from companion.score_pad.state import MOST_POINTS, Corrected, Finished, RoundEnded, Scored, State
from companion.values import note


@dataclass(frozen=True)
class Score(Intent):
    """Add points to a player's round."""

    seat: int
    points: int


@dataclass(frozen=True)
class Correct(Intent):
    """Change the points on a line of the ledger, which `seat` has."""

    line: int
    seat: int
    points: int


@dataclass(frozen=True)
class Finish(Intent):
    mid_round: bool = False  # the table knows that some players have no points in this round


def decide(state: State, intent: Intent) -> Decision:
    match intent:
        case Score() | Correct() if abs(intent.points) > MOST_POINTS:
            return Refusal(note("too-many-points", most=MOST_POINTS), (BACK,))
        case Correct():
            return _correct(state, intent)
        case Score() if state.over:
            return Refusal(note("game-over"), (BACK,))
        case Score():
            return _score(state, intent)
        case Next():
            return (RoundEnded(),) if state.written and not state.over else ()
        case Finish():
            return _finish(state, intent)
    raise ForeignIntent(intent)


def _score(state: State, intent: Score) -> Decision:
    if intent.seat not in range(len(state.totals)):
        return Refusal(note("no-such-player"), (BACK,))
    scored = Scored(seat=intent.seat, points=intent.points)
    return (scored, RoundEnded()) if state.waiting == [intent.seat] else (scored,)


def _correct(state: State, intent: Correct) -> Decision:
    if intent.line not in range(len(state.lines)) or state.lines[intent.line].seat != intent.seat:
        return Refusal(note("no-such-line"), (BACK,))
    if state.lines[intent.line].amount == intent.points:
        return ()
    return (Corrected(line=intent.line, points=intent.points),)


def _finish(state: State, intent: Finish) -> Decision:
    if state.over:
        return ()
    if not state.lines:
        return Refusal(note("nothing-written"), (BACK,))
    if state.written and not intent.mid_round:
        anyway = Answer(note("end-game"), Finish(mid_round=True))
        return Question(note("round-unfinished", seats=state.waiting), (anyway, BACK))
    return (Finished(),)
