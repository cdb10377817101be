"""As much of the station as a phone's pages may use."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.commands import Command, Reply, invalid
from companion.seats import seat_of
from companion.step import News
from ui.station.snapshot import Snapshot
from ui.station.station import Station

_SHARED = frozenset(
    (
        *("loop", "publish", "snapshots", "storage", "tell_of_fault"),
        *("keep_cards", "reload_cards", "usual_set"),  # so that a photographed card can be taught
        *("game_library", "keep_set", "sets_in_use"),
    )
)


class _NoCamera:
    """The table's lens says nothing of a phone's."""

    status = "not-asked"

    def lens(self) -> None:
        return None


class PhoneStation:
    """A stand-in for the station that has no camera, and can start, end or set up nothing.

    The games' pages run on it unchanged. Whatever is not listed here raises AttributeError.
    """

    camera = _NoCamera()
    game_consumer = None

    def __init__(self, station: Station, show_picture: Callable[[], None]) -> None:
        self._station, self.show_picture = station, show_picture

    @property
    def snapshot(self) -> Snapshot:
        return replace(self._station.snapshot, camera="not-asked", notices=())

    def apply(self, given: Command | News) -> Reply:
        """Pass on only what the step holds to a seat. What a phone has seen is never news."""
        if isinstance(given, Command) and seat_of(given.sender) is not None:
            return self._station.apply(given)
        return invalid("take-a-seat" if isinstance(given, Command) else "table-only")

    def __getattr__(self, name: str) -> Any:
        if name not in _SHARED:
            raise AttributeError(f"a phone may not use the station's {name}")
        return getattr(self._station, name)
