"""What an unexpected exception on the screen's thread leads to."""

import logging

from kivy.base import ExceptionHandler, ExceptionManager

from ui.app.fronts import show_game
from ui.app.shell import Shell

_log = logging.getLogger(__name__)


class Recovery(ExceptionHandler):
    """Each fault since the last tap or press falls further back.

    First to the table, then to the home screen, and then to the home screen without the game.
    """

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def handle_exception(self, exception: BaseException) -> object:
        shell, retreats = self._shell, (self._to_table, self._shell.go_home, self._without_game)
        if not isinstance(exception, Exception):
            return ExceptionManager.RAISE
        _log.error("Unexpected fault", exc_info=exception)
        if shell.faults >= len(retreats):
            return ExceptionManager.RAISE
        shell.faults += 1
        shell.runtime.tell_of_fault()
        try:
            retreats[shell.faults - 1]()
        except Exception as another:
            return self.handle_exception(another)
        return ExceptionManager.PASS

    def _to_table(self) -> None:
        if self._shell.in_game:
            show_game(self._shell)
        else:
            self._shell.go_home()

    def _without_game(self) -> None:
        self._shell.go_home()
        self._shell.runtime.put_game_away()
