"""What a stored result means for the history, in any game.

A game that the players name themselves puts `title` among its feats, and `lowest_wins` if so.
"""

import unicodedata

from companion.game import Result


def title_of(result: Result) -> str:
    return str(result.feats.get("title", ""))


def lowest_wins(result: Result) -> bool:
    return bool(result.feats.get("lowest_wins"))


def counts(result: Result) -> bool:
    """Whether a game goes into the records. One that ended with nothing scored was not played."""
    return result.over and any(result.scores)


def kind_of(game: str, result: Result) -> str:
    """Name the games whose scores can be compared with this one's."""
    title = unicodedata.normalize("NFC", title_of(result)).casefold()
    if lowest_wins(result):
        return f"{game}/lowest/{title}"
    return f"{game}/highest/{title}" if title else game


def merit(score: int, won: bool, lowest: bool) -> tuple[bool, int]:
    """Order the players of one game. A tie-break or a sunk ship can beat a better score."""
    return won, -score if lowest else score


def ranks(result: Result) -> tuple[int, ...]:
    """Give each seat its place, from 1. Players who are level share the better place."""
    merits = [
        merit(score, seat in result.winners, lowest_wins(result))
        for seat, score in enumerate(result.scores)
    ]
    return tuple(1 + sum(other > own for other in merits) for own in merits)


def best_first(result: Result) -> list[int]:
    return sorted(range(len(result.scores)), key=ranks(result).__getitem__)
