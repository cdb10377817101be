"""Words for the Dice screen's rolls and statistics."""

from collections.abc import Sequence

from companion.dice.counting import result
from companion.dice.fairness import FAIR_SHARE, FEWEST_DICE, Fairness
from companion.dice.logbook import RollChange, Series
from companion.dice.rolls import MOST_DICE, LoggedDie, LoggedRoll, Status
from companion.dice.session import DiceSession
from companion.dice.setup import DiceSetup
from ui.text import _, ngettext, pgettext
from ui.text.languages import LocalNumber
from ui.text.voice import Voice

_MOST_SPELT_OUT = 4


class DiceVoice(Voice):
    def say_rolls_not_read(self, cause: str) -> str:
        return _("The stored rolls could not be read: {cause}.").format(cause=cause)

    def say_rolls_spoilt(self, count: int) -> str:
        return ngettext(
            "{count:,} stored roll cannot be read, and is left as it is.",
            "{count:,} stored rolls cannot be read, and are left as they are.",
            count,
        ).format(count=LocalNumber(count))


def dice_count(count: int) -> str:
    return ngettext("{count:,} die", "{count:,} dice", count).format(count=LocalNumber(count))


def roll_count(count: int) -> str:
    return ngettext("{count:,} roll", "{count:,} rolls", count).format(count=LocalNumber(count))


def series_name(setup: DiceSetup, number: int) -> str:
    return setup.names.get(number) or _("Series {number}").format(number=number)


def die_color_name(color: str) -> str:
    return {
        "white": pgettext("dice", "white"),
        "grey": pgettext("dice", "grey"),
        "black": pgettext("dice", "black"),
        "red": pgettext("dice", "red"),
        "orange": pgettext("dice", "orange"),
        "yellow": pgettext("dice", "yellow"),
        "green": pgettext("dice", "green"),
        "blue": pgettext("dice", "blue"),
        "purple": pgettext("dice", "purple"),
        "pink": pgettext("dice", "pink"),
        "brown": pgettext("dice", "brown"),
    }.get(color) or pgettext("dice", "other")


def hits_words(count: int, face: int) -> str:
    """The words that stand beside the number of hits."""
    return ngettext("hit on {face}+", "hits on {face}+", count).format(face=face)


def result_words(dice: Sequence[LoggedDie], hits_on: int | None) -> str:
    count = result(dice, hits_on)
    words = ngettext("{count} hit on {face}+", "{count} hits on {face}+", count)
    return words.format(count=count, face=hits_on) if hits_on else str(count)


def in_short(faces: Sequence[int], hits_on: int | None = None) -> str:
    """A roll in a few words. The face 0 is unread."""
    if len(faces) <= _MOST_SPELT_OUT:
        ordered = [*map(str, sorted(filter(None, faces))), *"?" * faces.count(0)]
        return (", " if hits_on else " + ").join(ordered)
    if hits_on:
        return dice_count(len(faces))
    return _("{total} on {dice}").format(total=sum(faces), dice=dice_count(len(faces)))


def caption(session: DiceSession) -> str:
    """Which roll is on show, and how it came about."""
    roll, log = session.roll, session.log
    assert roll
    if session.learnt:
        return _("Learnt: this face is a {face} from now on").format(face=session.learnt)
    if roll.kept_count:
        words = _("Throw {throw}: {dice} kept")
        if session.shows_earlier:
            words = _("Earlier throw {throw}: {dice} kept")
        return words.format(throw=log.throw, dice=dice_count(roll.kept_count))
    words = (
        _("Earlier roll {number:,}, {how}")
        if session.shows_earlier
        else _("Roll {number:,}, {how}")
    )
    return words.format(number=LocalNumber(log.number), how=status_word(roll.status))


def face_prompt(session: DiceSession) -> str:
    """What the keys with the six faces are for."""
    if session.roll and session.picked in session.roll.unread:
        return _("What is the “?” worth?")
    if session.picked is not None:
        return _("What does the missed die show?")
    if len(session.draft or ()) == MOST_DICE:
        return _("A roll has at most {dice}. Press Next.").format(dice=dice_count(MOST_DICE))
    if expected := session.setup.expected:
        return _("New roll: tap the faces of {dice}").format(dice=dice_count(expected))
    return _("New roll: tap each face, then Next")


def next_words(session: DiceSession) -> str | None:
    """What Next will do, if anything."""
    hits_on, unsure = session.setup.hits_on, len(session.log.unsure)
    match session.next_move:
        case "save" if session.draft:
            return _("Save {roll}").format(roll=in_short(session.draft, hits_on))
        case "ask-unread":
            return _("Look at the “?”")
        case "confirm" if session.roll:
            return _("Confirm {roll}").format(roll=in_short(session.roll.faces, hits_on))
        case "check-unsure":
            words = ngettext("Check {count:,} unsure roll", "Check {count:,} unsure rolls", unsure)
            return words.format(count=LocalNumber(unsure))
        case "show-latest":
            return _("Show the latest")
    return None


def undo_words(session: DiceSession) -> str | None:
    """What Undo will do, if anything."""
    match session.undo_move:
        case "drop-die" if session.draft:
            return _("Take back the {face}").format(face=session.draft[-1])
        case "cancel":
            return _("Cancel")
        case "show-latest":
            return _("Show the latest")
        case "undo" if step := session.log.undoable:
            return _undoing(step, session.setup.hits_on)
    return None


def status_word(status: Status) -> str:
    return {
        "sure": _("read by the camera"),
        "unsure": _("not sure"),
        "confirmed": _("confirmed"),
        "corrected": _("corrected"),
        "entered": _("entered by touch"),
    }[status]


def doubt(roll: LoggedRoll) -> str:
    """Why an unsure roll is not counted."""
    if count := len(roll.unread):
        return ngettext(
            "{count} die is unread. Tap the “?”.", "{count} dice are unread. Tap each “?”.", count
        ).format(count=count)
    if roll.expected and roll.miscounted:
        words = _("Expected {dice}, saw {count}. Not counted yet.")
        return words.format(dice=dice_count(roll.expected), count=len(roll.dice))
    return _("Not sure, please look. Not counted yet.")


def _undoing(step: RollChange, hits_on: int | None) -> str:
    return {
        "roll": _("Take back {roll}"),
        "confirmation": _("Unconfirm {roll}"),
        "correction": _("Back to {roll}"),
        "removal": _("Bring back {roll}"),
    }[step.deed].format(roll=in_short([die.face for die in step.before.dice], hits_on))


def left_out(series: Series) -> str:
    """What the statistics do not hold; empty if they hold everything."""
    unsure, kept = series.unsure_count, series.with_kept_dice
    sentences = (
        ngettext(
            "{count:,} unsure roll is left out.", "{count:,} unsure rolls are left out.", unsure
        ),
        ngettext(
            "{count:,} roll with kept dice has no total here.",
            "{count:,} rolls with kept dice have no total here.",
            kept,
        ),
    )
    counted = zip(sentences, (unsure, kept), strict=True)
    return " ".join(
        sentence.format(count=LocalNumber(count)) for sentence, count in counted if count
    )


def fairness_words(fairness: Fairness) -> tuple[str, str]:
    """A verdict, and what it does and does not mean."""
    title, detail = {
        "too-few": (
            _("Too few rolls to tell"),
            _("{dice} counted so far. The test needs {fewest}, and a slight bias takes thousands."),
        ),
        "no-sign": (
            _("No sign of bias"),
            _(
                "That is no proof of fair dice. With {dice} counted, a face must come up about "
                "{telling:.1%} of the time to stand out; {fair:.1%} is fair."
            ),
        ),
        "uneven": (
            _("These rolls look uneven"),
            _(
                "Of {dice} counted, {share:.1%} showed a {face}; {fair:.1%} is fair. "
                "It may be the dice, the throwing or misreading."
            ),
        ),
    }[fairness.verdict]
    return title, detail.format(
        dice=dice_count(fairness.dice),
        fewest=FEWEST_DICE,
        telling=LocalNumber(fairness.telling_share),
        fair=LocalNumber(FAIR_SHARE),
        face=fairness.face,
        share=LocalNumber(fairness.share),
    )
