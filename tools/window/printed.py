"""What the owner of a made-up box of unmarked cards does at the screen, for tests and tours."""

from collections.abc import Callable, Sequence

from companion.high_teas.teaching import Kind
from tools.scenes import owner
from tools.scenes.printed import HANDFUL, make_handful
from tools.window.driver import PATIENCE_S, App
from ui.demo.made_up_decks import Style
from ui.station.teaching.interview import FIELDS
from ui.text.library import field_name

Shot = Callable[[str], None]

SLOW_JOB_S = 4 * PATIENCE_S  # a handful, a survey or a whole box takes seconds of CPU time

_TRIES = 4


def lay_out(app: App, style: Style, keys: Sequence[str], shot: Shot = lambda _name: None) -> None:
    """Keep these cards a handful at a time. One that is not cut out whole is laid afresh."""
    for first in range(0, len(keys), HANDFUL):
        some = keys[first : first + HANDFUL]
        for attempt in range(_TRIES):
            app.film([make_handful(style, some, first + 1000 * attempt)])
            app.wait(lambda: "Keep th" in app.words(), "the handful", SLOW_JOB_S)
            if app.text("keep").endswith(f" {len(some)}"):
                break
        shot("print-handful")
        app.tap("keep")


def answer_questions(app: App, style: Style, kind: Kind, shot: Shot = lambda _name: None) -> None:
    """Answer by what the screen shows: the card's picture, and the box that is marked on it."""
    while True:
        app.wait(lambda: app.has("card") or app.page == "SheetsPage", "a question", SLOW_JOB_S)
        if app.page == "SheetsPage":
            return
        card = app.find("card")
        if not card["marks"]:
            shot("print-where")
            name = next(one for one in FIELDS[kind] if field_name(one) in app.text("status"))
            across, down = owner.share_of_card(owner.places(style, kind)[name][0])
            left, top, width, height = card["area"]
            app.click(left + across * width, top + down * height)
            continue
        left, top, width, height = card["marks"][0]["box"]
        box = (left, top, left + width, top + height)
        field = owner.field_in(style, kind, box)
        if app.has("field-parrot"):
            shot(f"print-which-{kind}")
            app.tap(f"field-{field}" if field else "skip")
            continue
        assert field
        shot(f"print-what-{field}")
        value = owner.value_in(
            style, owner.which_card(style, kind, app.picture("card"), box), field, box
        )
        app.tap(f"is-{value[0] if isinstance(value, tuple) else value}")


def accept_sheets(app: App) -> None:
    while app.page == "SheetsPage":
        app.tap("accept")
