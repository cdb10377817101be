"""Words for the Dice screen's rolls and statistics."""

from collections.abc import Sequence

from companion.dice.fairness import FAIR_SHARE, FEWEST_DICE, Fairness
from companion.dice.logbook import Series, Step
from companion.dice.rolls import LoggedRoll, Status
from ui.text import _, ngettext

_MOST_SPELT_OUT = 4


def dice_count(count: int) -> str:
    return ngettext("{count:,} die", "{count:,} dice", count).format(count=count)


def roll_count(count: int) -> str:
    return ngettext("{count:,} roll", "{count:,} rolls", count).format(count=count)


def series_name(number: int) -> str:
    return _("Series {number}").format(number=number)


def in_short(faces: Sequence[int]) -> str:
    if len(faces) <= _MOST_SPELT_OUT:
        return " + ".join(map(str, faces))
    return _("{total} on {dice}").format(total=sum(faces), dice=dice_count(len(faces)))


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
    if roll.expected and roll.miscounted:
        words = _("Expected {dice}, saw {count}. Not counted yet.")
        return words.format(dice=dice_count(roll.expected), count=len(roll.dice))
    return _("Not sure, please look. Not counted yet.")


def undoing(step: Step) -> str:
    return {
        "roll": _("Take back {roll}"),
        "confirmation": _("Unconfirm {roll}"),
        "correction": _("Back to {roll}"),
        "removal": _("Bring back {roll}"),
    }[step.deed].format(roll=in_short(step.before.faces))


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
    return " ".join(sentence.format(count=count) for sentence, count in counted if count)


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
        telling=fairness.telling_share,
        fair=FAIR_SHARE,
        face=fairness.face,
        share=fairness.share,
    )
