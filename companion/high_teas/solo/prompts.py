"""What the player should do now. What the app does not track is only a reminder."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

from companion.game import Event, Prompt
from companion.high_teas.ledger import Amended, Paid
from companion.high_teas.ships import ROUNDS
from companion.high_teas.solo import rounds
from companion.high_teas.solo import state as events
from companion.high_teas.solo.board import PIRATES
from companion.high_teas.solo.state import State
from companion.values import Note, note


@dataclass(frozen=True)
class Action:
    """One line of the round's list: a pirate's action or, with a `scallywag`, a steal."""

    space: int
    note: Note
    scallywag: int | None = None


def actions(state: State) -> list[Action]:
    """List the actions in the order of the ship. A scallywag steals only from a Galley space."""
    steals = [
        Action(at, note("steal", slot=state.pantry[who] + 1), who)
        for who, at in enumerate(state.ship)
        if state.board.spaces[at].compartment == "galley"
    ]
    own = [Action(at, _own_action(state, at)) for at in state.pirates]
    return sorted(steals + own, key=lambda action: action.space)


def chores(state: State) -> list[Note]:
    """List what the hands must do for the last round's Clean Up, and for a Take a Tea tile."""
    poured = range(state.last_cup - state.just_poured + 1, state.last_cup + 1)
    teas = note("chore-teas", lost=state.just_lost, poured=tuple(poured))
    tidying = [note("chore-discard"), note("chore-refill")] if state.round > 1 else []
    return [*([teas] if state.just_lost or poured else []), *tidying]


def _own_action(state: State, at: int) -> Note:
    space = state.board.spaces[at]
    if space.compartment == "hold":
        later = sum(
            use.choice == "pour" for use in dropwhile(lambda u: u.space != at, state.hold_uses)
        )
        return note("do-hold", choice=state.hold_choice(at), tea=state.last_cup - later + 1)
    if space.compartment == "galley":
        return note("do-galley", picks=space.picks, gear=space.gear)
    return note("do-quarters", payment=state.serve_from(at))


def prompt(state: State) -> Prompt:
    if state.phase == "over":
        return Prompt(note("game-over"), note("outcome", served=state.served, won=state.won))
    if state.phase == "setup":
        return Prompt(note("setup"), note("do-setup"), _round(1))
    deploying = len(state.pirates) < PIRATES
    headline = note("phase", round=state.round, deploying=deploying)
    if deploying:
        return Prompt(headline, note("do-deploy", first=not state.pirates), note("choose-space"))
    if rounds.ask_hold(state):
        return Prompt(headline, note("do-actions"), note("choose-hold"))
    if state.round == ROUNDS:
        return Prompt(headline, note("do-actions"), note("final-score"))
    losing = tuple(cup.number for cup in rounds.about_to_be_lost(state))
    return Prompt(headline, note("do-actions"), _round(state.round + 1, losing))


def _round(number: int, losing: tuple[int, ...] = ()) -> Note:
    return note("step-round", round=number, losing=losing)


def describe(step: Sequence[Event]) -> Note:
    """A step is named for its payment or its new round, if it has one."""
    telling = (event for event in step if isinstance(event, Paid | Amended | events.RoundBegan))
    *_, event = step[0], *telling
    match event:
        case Paid():
            return note("step-paid", payment=event.payment)
        case Amended():
            return note("step-amended")
        case events.RoundBegan():
            return _round(event.round)
        case events.PiratePlaced() | events.PirateLifted():
            return note("step-pirate")
        case events.HoldUsed():
            return note("hold-choice", choice=event.choice)
        case events.TeaNamed():
            return note("step-named")
        case events.TeaRoundsMarked():
            return note("step-marked")
        case events.GearTicked():
            return note("step-gear")
        case events.ChallengeChosen():
            return note("step-challenge")
        case events.TableMatched():
            return note("step-matched")
    return note("final-score")
