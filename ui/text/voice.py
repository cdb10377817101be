"""Notes into sentences. Each game's voice adds a `say_` method for each of its codes."""

from collections.abc import Iterable, Sequence

from companion.game import Color, Player
from companion.values import Note
from ui.text import _

_SHORT_NAME_LENGTH = 14  # so that a sentence about four players still fits its line


def color_name(color: Color) -> str:
    return {
        "red": _("Red"),
        "blue": _("Blue"),
        "yellow": _("Yellow"),
        "white": _("White"),
        "green": _("Green"),
        "orange": _("Orange"),
        "purple": _("Purple"),
        "pink": _("Pink"),
    }[color]


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def player_name(player: Player) -> str:
    return player.name or color_name(player.color)


def listed(words: Iterable[str]) -> str:
    *most, last = words
    return _("{most} and {last}").format(most=", ".join(most), last=last) if most else last


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


class Voice:
    def __init__(self, players: Sequence[Player] = ()) -> None:
        self.players = players

    def say(self, note: Note) -> str:
        sentence: str = getattr(self, "say_" + note.code.replace("-", "_"))(**note.facts)
        return sentence

    def name(self, seat: int, most: int = _SHORT_NAME_LENGTH) -> str:
        return shortened(player_name(self.players[seat]), most)

    def names(self, seats: Iterable[int]) -> str:
        return listed(map(self.name, seats))

    def round_tag(self, round: int) -> str:
        """A few characters, for the ledger's margin."""
        return _("R{round}").format(round=round)

    def say_back(self) -> str:
        return _("Go back")

    def say_still_wanted(self) -> str:
        return _("The game has moved on since you asked. Do you still want this?")

    def say_moved_on(self) -> str:
        return _("The game has moved on. Look again.")

    def say_round_changed(self) -> str:
        return _("The round has changed since you began. Check it, and send it again.")

    def say_too_soon(self) -> str:
        return _("Next was pressed twice, and counted once.")

    def say_choose_first(self) -> str:
        return _("Choose an answer first.")

    def say_nothing_next(self) -> str:
        return _("Next has nothing to do.")

    def say_nothing_asked(self) -> str:
        return _("Nothing has been asked.")

    def say_nothing_to_undo(self) -> str:
        return _("There is nothing to undo.")

    def say_nothing_to_redo(self) -> str:
        return _("There is nothing to redo.")

    def say_no_such_answer(self) -> str:
        return _("That is not one of the answers.")

    def say_no_such_key(self) -> str:
        return _("That key is not there.")

    def say_dice_seen(self, sure: bool) -> str:
        return _("These dice were read.") if sure else _("Not sure of these dice. Check them.")

    def say_take_a_seat(self) -> str:
        return _("Take a seat first.")

    def say_not_your_seat(self) -> str:
        return _("A phone plays only for its own seat.")

    def say_not_your_move(self) -> str:
        return _("That move was not made on this phone. The table’s screen can undo it.")

    def say_table_only(self) -> str:
        return _("Only the table’s screen can do that.")

    def say_no_game(self) -> str:
        return _("No game is being played.")

    def say_unknown_command(self) -> str:
        return _("That is not a move of this game.")

    def say_number(self, value: int) -> str:
        return str(value)

    def say_no_such_player(self) -> str:
        return _("Nobody is playing in that seat.")

    def say_game_over(self) -> str:
        return _("Game over")

    def say_step_matched(self) -> str:
        return _("Match the table")

    def say_ignore_cards(self) -> str:
        return _("Ignore")

    def say_no_mat(self) -> str:
        return _("The mat is not in the picture.")

    def say_unknown_card(self) -> str:
        return _("A card has not been taught.")

    def say_other_game_card(self) -> str:
        return _("That card belongs to the other game.")
