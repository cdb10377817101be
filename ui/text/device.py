"""Words for setting up the camera and the buttons."""

from hw.buttons import FaultCode
from ui.text import _
from ui.text.voice import Voice


def button_name(button: str) -> str:
    return {"next": _("Next"), "undo": _("Undo"), "who": _("Who"), "led": _("LED")}[button]


def panel_trouble(code: FaultCode) -> str:
    return {
        "no-gpio": _("This computer has no pins. Space, Backspace and Tab do the buttons' work."),
        "no-lgpio": _("The library for the pins is missing. Run “quartermaster doctor”."),
        "forbidden": _("This user may not use the pins. Run “quartermaster doctor”."),
        "bad-pin": _("The settings file names a pin that this Pi lacks."),
        "busy": _("Another program is using one of these pins."),
        "failed": _("The pins do not work. Run “quartermaster doctor”."),
    }[code]


class AdviceVoice(Voice):
    def say_no_mat(self) -> str:
        return _("No mat in sight. Lay it flat under the camera, with its markers uncovered.")

    def say_too_dark(self) -> str:
        return _("Too dark. Switch on a lamp, low and to one side.")

    def say_glare(self) -> str:
        return _("Glare on the mat. Move the lamp lower, or further to the side.")

    def say_out_of_focus(self) -> str:
        return _("Out of focus. Wipe the lens, and turn it if it can be turned.")

    def say_mirrored(self) -> str:
        return _("The picture is mirrored. Turn that off in the camera's own settings.")

    def say_too_close(self) -> str:
        return _("The mat does not fit. Raise the camera, or turn the mat to match the picture.")

    def say_mat_cut_off(self, side: str) -> str:
        return {
            "left": _("The mat is partly out of view, on the left of the picture."),
            "right": _("The mat is partly out of view, on the right of the picture."),
            "top": _("The mat is partly out of view, at the top of the picture."),
            "bottom": _("The mat is partly out of view, at the bottom of the picture."),
        }[side]

    def say_too_far(self, pixels: int, needed: int) -> str:
        return _("Move closer: stickers are {pixels} pixels, {needed} needed.").format(
            pixels=pixels, needed=needed
        )

    def say_too_coarse(self, pixels: int, needed: int) -> str:
        return _(
            "Stickers are {pixels} pixels, {needed} needed. It takes a finer camera, such as 1080p."
        ).format(pixels=pixels, needed=needed)
