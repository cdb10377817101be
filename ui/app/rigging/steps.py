"""What the camera's set-up has to say beside the live picture, at each of its steps."""

from kivy.uix.widget import Widget

from companion.high_teas.laid import read_laid
from companion.high_teas.serving import judge_serve
from ui.app.high_teas.card_views import serve_view
from ui.app.theme import DARK_GREEN, DARK_RED, PAPER, SMALL, TOUCH
from ui.app.widgets import Icon, Key, Text, column, grid, row
from ui.app.widgets.die_face import DieFace
from ui.art import palette
from ui.runtime import Runtime
from ui.runtime.setup_viewers import AdviceViewer, RollViewer
from ui.runtime.sticker_viewer import StickerViewer
from ui.text import _, ngettext
from ui.text.rigging import AdviceVoice
from ui.text.serves import ServeVoice, spelled_sum
from ui.text.voice import listed
from vision import layout

_MOST_ADVICE = 2
_MOST_DICE = 8


def _line(icon: str, words: str, color: str = palette.INK, name: str = "verdict") -> Widget:
    return row(Icon(icon, color, w=32), Text(words, 21, color, "bold", "left"), gap=10, name=name)


def _aside(words: str, h: float = 44) -> Widget:
    return Text(words, SMALL + 1, palette.FADED_INK, align="left", h=h)


class Step:
    title: str
    viewer: AdviceViewer | StickerViewer | RollViewer

    @property
    def facts(self) -> object:
        """All that `build` depends on."""
        raise NotImplementedError

    @property
    def passed(self) -> bool:
        raise NotImplementedError

    def build(self) -> Widget:
        raise NotImplementedError


class PictureStep(Step):
    viewer: AdviceViewer

    def __init__(self, runtime: Runtime) -> None:
        self.title = _("Picture")
        self.viewer = AdviceViewer(lambda: runtime.eyes.rig, lambda: runtime.on_picture())
        self._runtime = runtime

    @property
    def facts(self) -> object:
        return self.viewer.advice, self.viewer.approved

    @property
    def passed(self) -> bool:
        return self.viewer.approved and not self.viewer.advice

    def build(self) -> Widget:
        advice, placement, rig = self.viewer.advice, self.viewer.placement, self._runtime.eyes.rig
        if advice:
            lines = [
                _line("warning", AdviceVoice().say(piece), DARK_RED, piece.code)
                for piece in advice[:_MOST_ADVICE]
            ]
            refocus = None
            if any(piece.code == "out-of-focus" for piece in advice):
                refocus = Key(_("Focus again"), rig.refocus, PAPER, h=TOUCH, name="refocus")
            return column(*lines, refocus)
        if not (self.passed and placement):
            return _line("camera", _("Hands away, please. Checking the picture…"))
        pixels = round(placement.px_per_mm * layout.CARD_MARKER_MM)
        return column(
            _line("check", _("The picture is good."), DARK_GREEN),
            _aside(_("Stickers are {pixels} pixels wide.").format(pixels=pixels), h=28),
            _aside(_("The wide lens is corrected."), h=28) if rig.lens else None,
            _aside(_("Focus, exposure and colour are held until the light changes."), h=60),
            gap=0,
        )


class ServeStep(Step):
    """Stickers that are not taught yet pass too: the camera is usually set up first."""

    viewer: StickerViewer

    def __init__(self, runtime: Runtime) -> None:
        self.title = _("Serve")
        self.viewer = StickerViewer(runtime.lens, lambda: runtime.on_picture())
        self._faces = runtime.shelf.faces(runtime.usual_set())

    @property
    def facts(self) -> object:
        return self.viewer.mat

    @property
    def passed(self) -> bool:
        mat = self.viewer.mat
        return (
            mat is not None and len(mat.groups) >= len(layout.COLUMN_CENTRES_MM) and not mat.doubts
        )

    def build(self) -> Widget:
        mat = self.viewer.mat
        if mat is None or (mat.found and not mat.cards and not mat.doubts):
            return _line("camera", _("Lay a tea and three dishes on the mat, as for a serve."))
        laid = read_laid(mat, self._faces)
        reading, count = laid.reading, len(mat.cards)
        if self.passed and laid.holdup and not (reading.teas or reading.dishes):
            words = ngettext("{count} marker is read.", "All {count} markers are read.", count)
            return column(
                _line("check", words.format(count=count), DARK_GREEN),
                _aside(_("To score these cards, choose “My cards” and teach them."), h=70),
            )
        hint = None
        if laid.holdup:
            verdict = _line("warning", ServeVoice().say(laid.holdup), DARK_RED)
            if laid.holdup.code == "unreadable-card":
                hint = _aside(_("If its sticker or sleeve shines, move the lamp to the side."))
        else:
            judged = judge_serve(laid.serve("captain"))
            words = _("Read well. It meets no bounty.")
            if judged.payout:
                words = spelled_sum(judged.payout, judged.bounty)
            verdict = _line("check", words, DARK_GREEN)
        return column(serve_view(reading.teas, reading.dishes, counted=True), verdict, hint)


class RollStep(Step):
    viewer: RollViewer

    def __init__(self, runtime: Runtime) -> None:
        self.title = _("Roll")
        self.viewer = RollViewer(lambda: runtime.on_picture())

    @property
    def facts(self) -> object:
        return self.viewer.roll

    @property
    def passed(self) -> bool:
        return self.viewer.roll is not None and self.viewer.roll.sure

    def build(self) -> Widget:
        roll = self.viewer.roll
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
