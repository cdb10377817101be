"""Moving through the nine rounds to the end ("Round Breakdown", "The End of the Game")."""

from collections import Counter
from itertools import combinations

from companion.game import BACK, Answer, Decision, Event, Question, impossible
from companion.high_teas import captains
from companion.high_teas.multiplayer.intents import BreakTie, MatchTable
from companion.high_teas.multiplayer.state import (
    ROUND_PHASES,
    CaptainsNamed,
    Ended,
    Phase,
    PhaseBegan,
    PiratePlaced,
    State,
    TableMatched,
    TurnBegan,
)
from companion.high_teas.ships import ROUNDS
from companion.values import note

FINAL_SERVES = PhaseBegan(round=ROUNDS, phase="final")


def begin_round(round: int, phase: Phase) -> PhaseBegan:
    """After the last round come the final serves."""
    return PhaseBegan(round=round, phase=phase) if round <= ROUNDS else FINAL_SERVES


def advance(state: State, whole_round: bool = False) -> Decision:
    if state.phase == "final":
        return () if state.winners else _finish(state)
    opening: Phase = "round" if state.pace == "brisk" else "bonus"
    if state.phase == "setup":
        return (begin_round(state.round, opening),)
    if whole_round or state.pace == "brisk" or state.phase in ("cleanup", "round"):
        return (begin_round(state.round + 1, opening),)
    if state.phase == "actions" and state.turn + 1 < len(state.acting_order):
        return (TurnBegan(turn=state.turn + 1),)
    following = ROUND_PHASES[ROUND_PHASES.index(state.phase) + 1]
    return (PhaseBegan(round=state.round, phase=following),)


def unplaced(state: State) -> Counter[int]:
    return Counter(state.pirates) - Counter(state.ship_order)


def place_pirate(state: State, seat: int) -> Decision:
    """Once only one player's pirates are left, their places follow, and the actions begin."""
    if state.phase != "deploy" or seat not in unplaced(state):
        return impossible("no-pirate-to-place")
    left = unplaced(state) - Counter([seat])
    if len(left) > 1:
        return (PiratePlaced(seat=seat),)
    placed = (PiratePlaced(seat=owner) for owner in (seat, *left.elements()))
    return (*placed, PhaseBegan(round=state.round, phase="actions"))


def name_captains(state: State, cards: tuple[str, ...]) -> Decision:
    if not captains.is_one_each(cards):
        return impossible("one-card-each")
    return () if state.captains and cards == state.captain_cards else (CaptainsNamed(cards=cards),)


def match_table(state: State, intent: MatchTable) -> Decision:
    if intent.round not in range(1, ROUNDS + 1):
        return impossible("no-such-round")
    round = ROUNDS if intent.phase == "final" else intent.round
    return (
        TableMatched(
            round=round,
            phase=intent.phase,
            captains=intent.captains,
            captain_cards=state.captain_cards,
        ),
    )


def _finish(state: State) -> Decision:
    """Players can see who holds most gear and cards, so we ask that and not for counts."""
    tied = state.leaders
    if len(tied) == 1:
        return (Ended(winners=tied),)
    groups = (group for size in range(len(tied)) for group in combinations(tied, size + 1))
    answers = (Answer(note("most-left", seats=group), BreakTie(group)) for group in groups)
    return Question(note("tie-break", seats=tied), (*answers, BACK))


def break_tie(state: State, winners: tuple[int, ...]) -> Decision:
    if state.phase != "final" or not winners or not set(winners) <= set(state.leaders):
        return impossible("not-tied")
    return (Ended(winners=winners),)


def rename_winners(before: State, after: State) -> tuple[Event, ...]:
    """A payment after the end may change the winner. A fresh tie reopens the final serves."""
    if not before.winners or after.leaders == before.leaders:
        return ()
    return (Ended(winners=after.leaders) if len(after.leaders) == 1 else FINAL_SERVES,)
