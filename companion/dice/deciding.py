"""Every decision of the Dice screen: a session and an input go in, and an outcome comes out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from typing import Literal

from companion.commands import DONE, MOVED_ON, TABLE, Reply, invalid
from companion.dice import commands
from companion.dice.commands import DiceCommand, DiceLying, DiceNews, DiceThrown
from companion.dice.logbook import Deed
from companion.dice.rolls import MOST_DICE, MOST_LOGGED_DICE, LoggedRoll
from companion.dice.session import DiceSession
from companion.sightings import Roll

ROLLS_FOR_A_HABIT = 3


@dataclass(frozen=True)
class Outcome:
    """The next session, and the change that the logbook has to make before it is shown."""

    session: DiceSession
    change: tuple[Deed, LoggedRoll] | Literal["undo", "redo"] | None = None
    reply: Reply = DONE


def decide(session: DiceSession, given: DiceCommand | DiceNews, key: str, now: datetime) -> Outcome:
    """Take a command or news. `key` and `now` are for a new roll, if it leads to one."""
    blank = LoggedRoll(key, session.setup.series, now, (), "unsure", (), session.setup.expected)
    if isinstance(given, DiceLying):
        return Outcome(replace(session, lying=given.dice))
    if isinstance(given, DiceThrown):
        return _thrown(session, given, blank)
    if given.sender != TABLE:
        return Outcome(session, reply=invalid("table-only"))
    if given.serial not in (None, session.serial) or not session.ready:
        return Outcome(session, reply=MOVED_ON)
    outcome = _obey(replace(session, learnt=None), given, blank)
    return Outcome(session, reply=invalid(outcome)) if isinstance(outcome, str) else outcome


def usual_count(earlier: Sequence[LoggedRoll], count: int) -> int | None:
    """The number of dice that the table has got used to, if `count` would be a doubt.

    Three rolls in a row make a habit. Another number joins it once a roll of it has been counted,
    which only a person can bring about.
    """
    counts = [len(roll.dice) for roll in earlier if roll.status != "unsure"]
    usual = None
    for number, run in groupby(counts):
        if len(list(run)) >= ROLLS_FOR_A_HABIT:
            usual = number
        if usual and number == count:
            return None
    return usual if usual and usual <= MOST_DICE else None


def _thrown(session: DiceSession, news: DiceThrown, blank: LoggedRoll) -> Outcome:
    """A new roll takes the screen, but not from under a finger."""
    expected = blank.expected or usual_count(session.log.recent, len(news.dice))
    seen = Roll(news.dice, news.sure)
    roll = replace(blank, expected=expected).as_seen(seen, news.thrown, session.log.latest)
    if session.picked is None and not session.draft:
        session = _showing(session)
    return Outcome(replace(session, last_thrown=roll.key, learnt=None), ("roll", roll))


def _obey(session: DiceSession, command: DiceCommand, blank: LoggedRoll) -> Outcome | str:
    """The outcome, or the code of the reason that the command cannot be followed."""
    match command:
        case commands.DiceNext():
            return _next(session, blank)
        case commands.DiceUndo():
            return _undo(session)
        case commands.DiceRedo():
            step = session.log.redoable
            return Outcome(_showing(session, step.after), "redo") if step else "nothing-to-redo"
        case commands.ShowRoll(key=key):
            return Outcome(replace(_showing(session), pinned=key))
        case commands.BeginEntry():
            return Outcome(replace(_showing(session), draft=()))
        case commands.EnterFace(face=face) if len(session.draft or ()) < MOST_DICE:
            session = replace(_showing(session), draft=(*(session.draft or ()), face))
            whole = len(session.draft or ()) == session.setup.expected
            return _next(session, blank) if whole else Outcome(session)
        case commands.PickDie(at=at) if session.draft and at < len(session.draft):
            return Outcome(replace(session, draft=session.draft[:at] + session.draft[at + 1 :]))
        case commands.CountLying() if session.uncounted:
            return Outcome(_showing(session), ("roll", blank.as_lying(session.uncounted)))
    return _set_up(session, command) or _correct(session, command) or "no-such-key"


def _correct(session: DiceSession, command: DiceCommand) -> Outcome | None:
    roll, at = session.roll, session.picked
    if roll is None or session.draft is not None:
        return None
    match command:
        case commands.PickDie(at=place) if place <= min(len(roll.dice), MOST_LOGGED_DICE - 1):
            again = place == at and place not in roll.unread
            return Outcome(replace(_showing(session, roll), picked=None if again else place))
        case commands.RemoveRoll():
            return _change(session, "removal", roll.taken_back())
        case commands.CorrectFace(face=face) if at is not None:
            corrected = roll.with_face(at, face)
            outcome = _change(session, "correction", corrected)
            ask_next = corrected.unread[0] if at in roll.unread and corrected.unread else None
            return replace(outcome, session=replace(outcome.session, picked=ask_next))
        case commands.MarkKept(kept=kept) if at is not None and at < len(roll.dice):
            return _change(session, "correction", roll.with_kept(at, kept))
        case commands.RemoveDie() if at is not None and at < len(roll.dice):
            left = roll.without(at)
            return _change(session, "removal" if left.removed else "correction", left)
    return None


def _set_up(session: DiceSession, command: DiceCommand) -> Outcome | None:
    setup, faces = session.setup, session.taught.faces
    known = {*session.log.series_in_use, *setup.names}
    match command:
        case commands.ExpectDice(count=count):
            setup = setup.replace(expected=count)
        case commands.SetTray(tray=tray):
            setup = setup.replace(tray=tray)
        case commands.CountHits(on=on):
            setup = setup.replace(hits_on=on)
        case commands.UseSeries(number=number) if number in (None, setup.series, *known):
            setup = setup.replace(series=number or max(known, default=0) + 1)
            session = _showing(session)
        case commands.NameSeries(name=name):
            names = setup.names | {setup.series: name.strip()}
            setup = setup.replace(names={number: name for number, name in names.items() if name})
        case commands.ForgetFace(at=at) if at < len(faces):
            taught = session.taught.replace(faces=faces[:at] + faces[at + 1 :])
            session = replace(session, taught=taught)
        case _:
            return None
    return Outcome(replace(session, setup=setup))


def _next(session: DiceSession, blank: LoggedRoll) -> Outcome | str:
    roll = session.roll
    match session.next_move:
        case "save" if session.draft:
            return Outcome(_showing(session), ("roll", blank.as_entered(session.draft)))
        case "ask-unread" if roll:
            return Outcome(replace(_showing(session, roll), picked=roll.unread[0]))
        case "confirm" if roll:
            return _change(session, "confirmation", roll.confirmed())
        case "check-unsure":
            return Outcome(_showing(session, session.log.unsure[-1]))
        case "show-latest":
            return Outcome(_showing(session))
    return "nothing-next"


def _undo(session: DiceSession) -> Outcome | str:
    match session.undo_move:
        case "drop-die" if session.draft:
            return Outcome(replace(session, draft=session.draft[:-1]))
        case "cancel":
            return Outcome(_showing(session, session.roll))
        case "show-latest":
            return Outcome(_showing(session))
        case "undo" if step := session.log.undoable:
            return Outcome(_showing(session, step.before), "undo")
    return "nothing-to-undo"


def _change(session: DiceSession, deed: Deed, roll: LoggedRoll) -> Outcome:
    return Outcome(_showing(session, roll), None if roll == session.roll else (deed, roll))


def _showing(session: DiceSession, roll: LoggedRoll | None = None) -> DiceSession:
    """Drop what was being done, and show this roll or else the latest."""
    pinned = roll.key if roll and not roll.removed else None
    return replace(session, pinned=pinned, draft=None, picked=None)
