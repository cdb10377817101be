"""Which moves a duel accepts, and the events that they come to."""

from dataclasses import replace

from companion.duel import battle
from companion.duel.cards import FACES
from companion.duel.intents import EndEarly, GoFirst, MatchTable, NamePair, Play, RollForFirst
from companion.duel.state import (
    HITS_TO_SINK,
    MAX_PIRATES,
    SEATS,
    Began,
    Dice,
    Ended,
    OpeningRolled,
    OpeningTied,
    PairNamed,
    Passed,
    Played,
    State,
    TableMatched,
)
from companion.game import (
    BACK,
    Answer,
    Decision,
    Event,
    ForeignIntent,
    Intent,
    Next,
    Question,
    Refusal,
    impossible,
)
from companion.values import note


def decide(state: State, intent: Intent) -> Decision:
    match intent:
        case GoFirst(seat=seat) | MatchTable(mover=seat) if seat not in SEATS:
            return impossible("no-such-player")
        case MatchTable():
            return _match_table(state, intent)
        case _ if state.ended:
            return impossible("game-over")
        case RollForFirst() | Play() if not all(face in FACES for face in intent.dice):
            return impossible("no-such-face")
        case RollForFirst() | GoFirst() if state.mover is not None:
            return impossible("already-begun")
        case RollForFirst():
            return _roll_for_first(state, intent.dice)
        case GoFirst():
            return (Began(first=intent.seat),)
        case NamePair():
            return () if intent.pair == state.named else (PairNamed(pair=intent.pair),)
        case Play():
            return _play(state, intent)
        case Next():
            return () if state.mover is None else (Passed(seat=state.mover),)
        case EndEarly():
            return (_on_points(state),)
    raise ForeignIntent(intent)


def _roll_for_first(state: State, dice: Dice) -> Decision:
    rolled = OpeningRolled(seat=state.opener, dice=dice)
    if state.opening is None:
        return (rolled,)
    if sum(dice) == sum(state.opening):
        return rolled, OpeningTied()
    return rolled, Began(first=SEATS[sum(dice) > sum(state.opening)])


def _play(state: State, play: Play) -> Decision:
    seat, raise_from = play.pair.seat, None
    if play.pair.action == "locker" and battle.hits(state, "locker", play.dice):
        places = battle.raisable(state)
        if len(places) > 1 and play.raise_from not in places:
            return _which_pirate(play)
        raise_from = play.raise_from if len(places) > 1 else next(iter(places), None)
    named = (PairNamed(pair=play.pair),) if play.by_tap else ()
    played, *ending = battle.resolve(state, play.pair, play.dice, raise_from)
    assert isinstance(played, Played)
    return (*_turn_comes_to(state, seat), *named, played.replace(in_sight=play.in_sight), *ending)


def _turn_comes_to(state: State, seat: int) -> tuple[Event, ...]:
    """A camera cannot see a pass, so whoever plays out of turn tells us that there was one."""
    if state.mover is None:
        return (Began(first=seat),)
    return () if state.mover == seat else (Passed(seat=state.mover),)


def _which_pirate(play: Play) -> Question:
    seat = play.pair.seat
    answers = tuple(
        Answer(note("raise-from", seat=place), replace(play, raise_from=place)) for place in SEATS
    )
    return Question(note("which-pirate", seat=seat), answers, exhibit=play)


def _on_points(state: State) -> Ended:
    first, second = (battle.points(ship, state.setup.rules) for ship in state.ships)
    return Ended(how="points", winner=None if first == second else SEATS[second > first])


def _match_table(state: State, intent: MatchTable) -> Decision:
    first, second = ships = intent.ships
    pirates, dealt = sum(ship.crew + ship.lost for ship in ships), 2 * state.setup.box.crew
    if (first.gold and second.gold) or (first.ghost and second.ghost):
        return impossible("only-one")
    if any(ship.damage == HITS_TO_SINK or not (ship.crew or ship.ghost) for ship in ships):
        return impossible("ship-beaten")
    if pirates > MAX_PIRATES:
        return impossible("too-many-pirates")
    if pirates != dealt and not intent.any_count:
        anyway = Answer(note("match-anyway"), replace(intent, any_count=True))
        miscount = note("pirate-count", found=pirates, dealt=dealt)
        return Refusal(miscount, (anyway, BACK), exhibit=intent)
    return (TableMatched(ships=ships, mover=intent.mover),)
