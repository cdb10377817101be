"""Which pair a throw of the dice belongs to, and whether that is sure enough to go by."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.duel.cards import ACTIONS, FACES
from companion.duel.intents import NamePair, Play, RollForFirst
from companion.duel.reading import End, doubtful, in_the_middle, read_ends
from companion.duel.state import Dice, Pair, Played, State
from companion.game import IGNORE, Answer, Intent, Proposal
from companion.on_mat import OnMat, Throw
from companion.sightings import SeenCard
from companion.values import Note, note


@dataclass(frozen=True)
class Seen:
    """What a proposal is about, for the screen to draw."""

    pair: Pair | None = None
    faces: tuple[int, ...] = ()
    unread: int = 0  # how many things like dice lie there too
    end: int | None = None  # the seat whose cards wait to be given a kind
    in_sight: bool = False  # the pair was named by a tap, and its cards are seen too


def _seen(throw: Throw | None, pair: Pair | None = None, end: int | None = None) -> Seen:
    faces, unread = (throw.roll.faces, len(throw.roll.unread)) if throw else ((), 0)
    return Seen(pair, faces, unread, end)


def _sure(throw: Throw) -> bool:
    return throw.roll.sure and not throw.roll.unread


def corrected(state: State, played: Played, dice: Dice) -> Play:
    """Give the move that takes the place of the last play, with other dice."""
    return Play(played.pair, dice, by_tap=played.pair == state.last_named, in_sight=played.in_sight)


def propose(state: State, on_mat: OnMat) -> Proposal | None:
    if state.ended:
        return None
    now = _fresh(state, on_mat.cards, on_mat.spent)
    if state.named:
        return _for_named(state, state.named, now, on_mat)

    if on_mat.mat is None:  # the camera has gone, and the cards that it last saw may have too
        now = []

    # Throws are settled in order, each by the cards that lay there when it stopped.
    for throw in on_mat.throws:
        ends = _fresh(state, throw.cards, throw.spent)
        if not throw.waits and (_has_pair(ends) or _unmended(state, ends, now)):
            return _for_end(state, ends, on_mat)
    if ends := now if _has_pair(now) else _undone(state, on_mat):
        return _for_end(state, ends, on_mat)
    if state.mover is None and on_mat.throws:
        return _rolled(on_mat.throws, RollForFirst, RollForFirst, _seen(on_mat.throws[-1]))
    if now:
        return _for_end(state, now, on_mat)
    if on_mat.throws:
        return _stray(state, on_mat)
    if on_mat.mat and in_the_middle(on_mat.cards):
        return Proposal(note("in-the-middle"), blocks_next=False)
    return None


def _fresh(state: State, cards: Sequence[SeenCard], spent: frozenset[str]) -> list[End]:
    """The ends with unplayed cards: pairs first, and then that of the player to move."""
    ends = (end for end in read_ends(cards, spent, state.setup) if not end.spent)
    return sorted(ends, key=lambda end: (end.fault is not None, end.seat != state.mover))


def _has_pair(ends: Sequence[End]) -> bool:
    return any(not end.fault for end in ends)


def _unmended(state: State, then: Sequence[End], now: Sequence[End]) -> bool:
    """Whether the player to move threw over cards that were no pair, and has laid none since."""
    mended = _has_pair([end for end in now if end.seat == state.mover])
    return any(end.seat == state.mover for end in then) and not mended


def _undone(state: State, on_mat: OnMat) -> list[End]:
    """The pair of a play that has been undone, which may have left the mat since."""
    ends = (_fresh(state, throw.cards, throw.spent) for throw in on_mat.throws[:1])
    return [end for fresh in ends for end in fresh if not end.fault]


def _dice(throw: Throw) -> Dice | None:
    faces = throw.roll.faces
    return (faces[0], faces[1]) if len(faces) == 2 else None


def _for_named(state: State, pair: Pair, ends: Sequence[End], on_mat: OnMat) -> Proposal:
    """A tap outranks the camera, but where the two disagree nothing applies by itself."""
    cards = frozenset().union(*(end.cards for end in ends if end.seat == pair.seat))
    rivals = [end for end in ends if end.action and not end.fault]
    disputed = any((end.seat, end.action) != (pair.seat, pair.action) for end in rivals)
    doubt = note("other-pair-lies") if disputed else None
    in_sight = any(end.can_be(pair) for end in ends)
    return replace(_for_pair(pair, on_mat.throws_for(cards), doubt, in_sight), cards=cards)


def _for_end(state: State, ends: Sequence[End], on_mat: OnMat) -> Proposal:
    end = ends[0]
    throws = on_mat.throws_for(end.cards)
    last = throws[-1] if throws else None
    pair = end.action and Pair(seat=end.seat, action=end.action)
    if end.fault:
        dice = last and _dice(last)
        anyway = (Answer(note("play-as", pair=pair), Play(pair, dice)),) if pair and dice else ()
        return Proposal(
            end.fault,
            (*anyway, IGNORE) if last else (),
            exhibit=_seen(last, end=end.seat if last else None),
            cards=end.cards,
            blocks_next=last is not None,
        )
    if pair is None:
        return _name_doubloons(end, throws)

    doubt = None
    if last and not last.over(end.cards):
        doubt = note("rolled-early")
    elif state.mover is None:
        doubt = note("not-begun")
    elif _has_pair(ends[1:]):
        doubt = note("two-pairs", seat=end.seat)
    elif (played := state.last_play) and pair == played.pair == state.last_named:
        doubt = note("just-tapped", seat=end.seat)  # perhaps while the camera could not see them
    elif last and doubtful(last.mat, end.seat):
        doubt = note("unreadable-card", seat=end.seat)
    elif last and end.seat != state.mover and (ends[1:] or doubtful(last.mat, state.mover)):
        doubt = note("no-clear-pass", seat=end.seat)
    return replace(_for_pair(pair, throws, doubt), cards=end.cards)


def _name_doubloons(end: End, throws: Sequence[Throw]) -> Proposal:
    """An answer would settle the throw too, so with one in doubt the kind has to be tapped."""
    throw = throws[-1] if throws else None
    dice, seen = throw and _dice(throw), _seen(throw, end=end.seat)
    if throw:
        twice = any(earlier.repeated_by(throw) for earlier in throws[:-1])
        if twice or not (dice and _sure(throw) and throw.over(end.cards)):
            asked = note("tap-doubloons", seat=end.seat)
            return Proposal(asked, (IGNORE,), exhibit=seen, cards=end.cards)
    pairs = (Pair(seat=end.seat, action=action) for action in ACTIONS)
    answers = tuple(
        Answer(note("wild-as", pair=pair), Play(pair, dice) if dice else NamePair(pair))
        for pair in pairs
    )
    asked = note("name-doubloons", seat=end.seat)
    if throw is None:  # the cards are spent by their roll, and not by being named
        return Proposal(asked, answers, exhibit=seen)
    return Proposal(asked, (*answers, IGNORE), exhibit=seen, cards=end.cards)


def _for_pair(
    pair: Pair, throws: Sequence[Throw], doubt: Note | None, in_sight: bool = False
) -> Proposal:
    seen = replace(_seen(throws[-1] if throws else None, pair), in_sight=in_sight)
    if not throws:
        return Proposal(note("do-roll", seat=pair.seat), exhibit=seen, settled_by=(Play,))
    return _rolled(throws, partial(Play, pair, in_sight=in_sight), Play, seen, doubt)


def _rolled(
    throws: Sequence[Throw],
    move: Callable[[Dice], Intent],
    by_touch: type[Intent],
    seen: Seen,
    doubt: Note | None = None,
) -> Proposal:
    """Offer the latest throw for a move. A sure one, with no rival and no doubt, is taken."""
    last = throws[-1]
    faces, dice = last.roll.faces, _dice(last)
    ask = partial(Proposal, exhibit=seen, settled_by=(by_touch,))
    rolls = _rolls(throws)
    uses = tuple(Answer(note("use-roll", dice=roll), move(roll)) for roll in rolls)
    if len(faces) == 1:
        others = (Answer(note("other-die", face=face), move((faces[0], face))) for face in FACES)
        return ask(note("unread-die" if last.roll.unread else "one-die"), (*others, *uses, IGNORE))
    answers = (*uses, IGNORE)
    if last.roll.unread:
        return ask(note("unread-beside" if faces else "unread-dice"), answers)
    if dice is None:
        return ask(note("not-two-dice", count=len(faces)), answers)
    if len(rolls) > 1:
        return ask(note("two-rolls" if len(rolls) == 2 else "several-rolls"), answers)
    if not last.roll.sure:
        doubt = note("unsure-dice")
    elif any(throw.roll.unread and throw.repeated_by(last) for throw in throws):
        doubt = note("after-unread")
    elif last.waits:
        doubt = doubt or note("roll-waits")
    return ask(doubt or note("roll-waits"), answers, default=0, automatic=doubt is None)


def _rolls(throws: Sequence[Throw]) -> list[Dice]:
    """The different rolls among the last throw and its rivals, oldest first.

    A throw that has been offered or undone gives way to a new one. One made in earnest does not.
    """
    rivals = (_dice(throw) for throw in throws if throw.repeated_by(throws[-1]))
    return list(dict.fromkeys(dice for dice in rivals if dice))


def _stray(state: State, on_mat: OnMat) -> Proposal:
    """A throw with no fresh pair: a second one over the last, or one made before its pair."""
    throw, played = on_mat.throws[-1], state.last_play
    seen, kinds = _seen(throw), _next_kinds(state, on_mat.throws)
    ends = [end for end in read_ends(throw.cards, throw.spent, state.setup) if end.spent]
    pairs = [Pair(seat=end.seat, action=end.action) for end in ends if end.action]
    # The camera cannot see a tapped pair leave, so for all we know it still lies there.
    if played and (played.pair == state.last_named or played.pair.seat in {e.seat for e in ends}):
        pairs = [played.pair, *(pair for pair in pairs if pair.seat != played.pair.seat)]
    rolls = _rolls(on_mat.throws)
    if not (rolls and pairs):
        return Proposal(
            note("roll-kept", seat=state.mover), (IGNORE, *kinds), exhibit=seen, blocks_next=False
        )

    named = rolls != [_dice(throw)]  # each answer names its roll, unless that is the one on show
    answers = []
    for dice in rolls:
        for pair in pairs:
            label = note("again-with", pair=pair, dice=dice) if named else note("again", pair=pair)
            answers.append(Answer(label, Play(pair, dice)))
        if played and played.pair in pairs:
            label = note("use-instead", dice=dice) if named else note("roll-instead")
            answers.append(Answer(label, corrected(state, played, dice), replaces_last=True))
    asked = note("more-rolls") if named else note("second-roll", seat=state.mover)
    return Proposal(asked, (*answers, IGNORE, *kinds), exhibit=seen)


def _next_kinds(state: State, throws: Sequence[Throw]) -> list[Answer]:
    """Offer a throw to the player to move, as any kind. One in doubt takes a second tap."""
    throw = throws[-1]
    dice = _dice(throw)
    rivals = any(earlier.repeated_by(throw) for earlier in throws[:-1])
    if state.mover is None or dice is None or rivals or throw.waits or not _sure(throw):
        return []
    pairs = (Pair(seat=state.mover, action=action) for action in ACTIONS)
    return [Answer(note("roll-for", pair=pair), Play(pair, dice, by_tap=True)) for pair in pairs]
