"""What the camera's set-up has to say beside the live picture, at each of its steps."""

from functools import partial

from companion.high_teas.laid import read_laid
from companion.high_teas.serving import judge_serve
from ui.art import palette
from ui.station import Station
from ui.station.consumers.cards import CardConsumer
from ui.station.consumers.setup import AdviceConsumer, RollConsumer
from ui.text import Words, _, ngettext, pgettext
from ui.text.device import AdviceVoice
from ui.text.serves import ServeVoice, spelled_sum
from ui.text.voice import listed
from ui.views.high_teas.card_views import serve_view
from ui.views.theme import DARK_GREEN, DARK_RED, PAPER, SMALL, TOUCH
from ui.views.widgets import DieFace, Icon, Key, Text, Widget, column, grid, row
from vision import layout

_MOST_ADVICE = 2
_MOST_DICE = 8


def _line(icon: str, words: str, color: str = palette.INK, name: str = "verdict") -> Widget:
    return row(Icon(icon, color, w=32), Text(words, 21, color, "bold", "left"), gap=10, name=name)


def _aside(words: str, h: float = 44) -> Widget:
    return Text(words, SMALL + 1, palette.FADED_INK, align="left", h=h)


class SetUpStep:
    title: Words
    consumer: AdviceConsumer | CardConsumer | RollConsumer

    @property
    def passed(self) -> bool:
        raise NotImplementedError

    def build(self) -> Widget:
        raise NotImplementedError


class PictureStep(SetUpStep):
    consumer: AdviceConsumer

    def __init__(self, station: Station) -> None:
        self.title = lambda: _("Picture")
        self.consumer = AdviceConsumer(lambda: station.camera.lock, station.show_picture)
        self._station = station

    @property
    def passed(self) -> bool:
        return self.consumer.approved and not self.consumer.advice

    def build(self) -> Widget:
        advice, placement, lock = (
            self.consumer.advice,
            self.consumer.placement,
            self._station.camera.lock,
        )
        if advice:
            lines = [
                _line("warning", AdviceVoice().say(piece), DARK_RED, piece.code)
                for piece in advice[:_MOST_ADVICE]
            ]
            refocus = None
            if any(piece.code == "out-of-focus" for piece in advice):
                refocus = Key(_("Focus again"), lock.refocus, PAPER, h=TOUCH, name="refocus")
            optional = _aside(_("No mat? Your own cards and dice need none: tap Skip."), h=70)
            return column(*lines, refocus, optional if advice[0].code == "no-mat" else None)
        if not (self.passed and placement):
            return _line("camera", _("Hands away, please. Checking the picture…"))
        pixels = round(placement.px_per_mm * layout.CARD_MARKER_MM)
        return column(
            _line("check", _("The picture is good."), DARK_GREEN),
            _aside(_("Stickers are {pixels} pixels wide.").format(pixels=pixels), h=28),
            _aside(_("The wide lens is corrected."), h=28) if lock.lens else None,
            _aside(_("Focus, exposure and colour are held until the light changes."), h=60),
            gap=0,
        )


class ServeStep(SetUpStep):
    """Cards that are not taught yet pass too: the camera is usually set up first."""

    consumer: CardConsumer

    def __init__(self, station: Station) -> None:
        self.title = lambda: pgettext("noun", "Serve")
        library = partial(station.sets_in_use.library, station.usual_set(), "serve")
        self.consumer = CardConsumer(station.camera.lens, station.show_picture, library)
        self._faces = station.storage.sets.faces(station.usual_set())

    @property
    def passed(self) -> bool:
        mat = self.consumer.mat
        return (
            mat is not None and len(mat.groups) >= len(layout.COLUMN_CENTRES_MM) and not mat.doubts
        )

    def build(self) -> Widget:
        mat = self.consumer.mat
        if mat is None or not (mat.cards or mat.doubts):
            return _line("camera", _("Lay a tea and three dishes in a row, as for a serve."))
        laid = read_laid(mat, self._faces)
        reading, count = laid.reading, len(mat.cards)
        if self.passed and laid.why_incomplete and not (reading.teas or reading.dishes):
            words = ngettext("{count} card is seen.", "All {count} cards are seen.", count)
            return column(
                _line("check", words.format(count=count), DARK_GREEN),
                _aside(_("To score these cards, choose “My cards” and teach them."), h=70),
            )
        hint = None
        if laid.why_incomplete:
            verdict = _line("warning", ServeVoice().say(laid.why_incomplete), DARK_RED)
            if laid.why_incomplete.code == "unreadable-card":
                hint = _aside(_("If its sticker or sleeve shines, move the lamp to the side."))
        else:
            judged = judge_serve(laid.serve("captain"))
            words = _("Read well. It meets no bounty.")
            if judged.payout:
                words = spelled_sum(judged.payout, judged.bounty)
            verdict = _line("check", words, DARK_GREEN)
        return column(serve_view(reading.teas, reading.dishes, counted=True), verdict, hint)


class RollStep(SetUpStep):
    consumer: RollConsumer

    def __init__(self, station: Station) -> None:
        self.title = lambda: pgettext("noun", "Roll")
        self.consumer = RollConsumer(station.show_picture)

    @property
    def passed(self) -> bool:
        return self.consumer.roll is not None and self.consumer.roll.sure

    def build(self) -> Widget:
        roll = self.consumer.roll
        if roll is None or not roll.dice:
            return column(
                _line("die", _("Clear the mat and roll two dice on it.")),
                _aside(_("High Teas needs no dice.")),
            )
        faces = roll.faces[:_MOST_DICE]
        dice = grid([DieFace(face) for face in faces], max(2, min(len(faces), 4)), 90)
        if not roll.sure:
            words = _("Not sure of that one. Roll again, clear of anything else.")
            return column(dice, _line("warning", words, DARK_RED))
        words = _("Read as {faces}.").format(faces=listed(map(str, faces)))
        return column(dice, _line("check", words, DARK_GREEN))
