"""From the widgets of a view to Kivy parts."""

from collections.abc import Callable
from dataclasses import replace

from kivy.animation import Animation

from ui.app.widgets.boxes import BoxPart, Part
from ui.app.widgets.coins import CoinsPart
from ui.app.widgets.keys import KeyPart
from ui.app.widgets.pictures import ArtPart, PicturePart
from ui.app.widgets.text import TextPart
from ui.views.widgets import Art, Box, Coins, Entry, Key, Picture, Text, Widget

_FADE_IN_S = 0.3


def render(root: Widget, before: Widget | None, tap: Callable[..., object]) -> Part:
    """Make the parts for a view. Totals count up from what they were `before`, on the same page."""
    earlier = {widget.name: widget for widget in before.walk()} if before else {}

    def part_for(widget: Widget) -> Part:
        part = plain_part_for(widget)
        if widget.appears_after_s and widget.name not in earlier:
            part.opacity, wait = 0, Animation(duration=widget.appears_after_s)
            (wait + Animation(opacity=1, duration=_FADE_IN_S)).start(part)
        return part

    def plain_part_for(widget: Widget) -> Part:
        match widget:
            case Key():
                return KeyPart(widget, [*map(part_for, widget.children)], tap)
            case Box():
                return BoxPart(widget, [*map(part_for, widget.children)])
            case Entry():
                return TextPart(replace(widget, text=widget.text + "|"))
            case Text():
                return TextPart(widget)
            case Coins():
                return CoinsPart(widget, _start_of(widget, earlier.get(widget.name)))
            case Art():
                return ArtPart(widget)
            case Picture():
                return PicturePart(widget, tap)
        return Part(widget)

    return part_for(root)


def _start_of(coins: Coins, earlier: Widget | None) -> int:
    if isinstance(earlier, Coins) and earlier.start == coins.start:
        return earlier.value
    return coins.value if coins.start is None else coins.start
