"""The words of the score pad."""

from collections.abc import Sequence

from ui.text import _, ngettext
from ui.text.languages import LocalNumber
from ui.text.voice import Voice, signed


class PadVoice(Voice):
    def say_round(self, round: int) -> str:
        return _("Round {round}").format(round=round)

    def say_write_points(self) -> str:
        return _("Type each player’s points, then Next.")

    def say_scored(self, seat: int, points: int) -> str:
        return _("{points} for {name}").format(points=signed(points), name=self.name(seat))

    def say_points(self, seat: int) -> str:
        return _("Points for {name}").format(name=self.name(seat))

    def say_correction(self) -> str:
        return _("The correction")

    def say_end_round(self) -> str:
        return _("End the round")

    def say_end_game(self) -> str:
        return _("End the game")

    def say_round_unfinished(self, seats: Sequence[int]) -> str:
        return ngettext(
            "{names} has no points in this round yet.",
            "{names} have no points in this round yet.",
            len(seats),
        ).format(names=self.names(seats))

    def say_nothing_written(self) -> str:
        return _("Nobody has any points yet.")

    def say_no_such_line(self) -> str:
        return _("That line is no longer in the ledger.")

    def say_too_many_points(self, most: int) -> str:
        return _("A line holds at most {most:,} points.").format(most=LocalNumber(most))
