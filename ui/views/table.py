"""The presenter of the table's own screen, which also has the buttons, the LED and the camera."""

from functools import partial

from hw.buttons import report_release
from ui.station import Station
from ui.views.home import HomePage
from ui.views.inputs import Button
from ui.views.page import PageStack
from ui.views.presenter import Presenter
from ui.views.registry import pages_of, show_game


class TablePresenter(Presenter):
    def __init__(self, station: Station) -> None:
        super().__init__(station, HomePage)
        station.pictures.subscribe(lambda _nothing: self.stack.redraw())
        station.buttons.presses.subscribe(lambda press: self.press(*press, wired=True))

    def release(self, button: Button, down_s: float) -> None:
        """Take a keyboard's key that was down for so long, by the same rule as a button."""
        report_release(button, down_s, lambda _button, held: self.press(button, held))

    def ask_to_quit(self) -> None:
        """Quit once all that is unsaved is safe. If no place will take it, ask first."""
        from ui.views.device.power import quit_safely

        self.run(partial(quit_safely, self.stack))

    def before_building(self) -> None:
        if len(self.stack.pages) == 1:
            self.stack.station.end_demo()

    def after_building(self) -> None:
        page, station = self.stack.top, self.stack.station
        station.camera.lend(page.consumer())
        station.buttons.light(page.waits_for_next)


def table_presenter(station: Station, *, demo: bool = False) -> TablePresenter:
    """Open the table's pages on the demo, on the game in progress, or at home."""
    presenter = TablePresenter(station)
    presenter.run(partial(_open_game, presenter.stack, demo))
    return presenter


def _open_game(stack: PageStack, demo: bool) -> None:
    session = stack.station.snapshot.session
    if demo and (start_demo := pages_of("high-teas").demo):
        start_demo(stack)
    elif session and not session.match.result.over:
        show_game(stack)
