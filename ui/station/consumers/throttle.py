"""The one limit on how often a live picture is renewed."""

_EVERY_S = 0.1


class PictureThrottle:
    """A picture is renewed at once for news, and otherwise only now and then while things move."""

    def __init__(self) -> None:
        self._behind = False
        self._shown_at_s = float("-inf")

    def is_due(self, time_s: float, *, moved: bool, news: bool) -> bool:
        """Say whether this frame is to be shown. The last frame of a movement always is."""
        self._behind |= moved
        if news or (self._behind and abs(time_s - self._shown_at_s) >= _EVERY_S):
            self._behind, self._shown_at_s = False, time_s
            return True
        return False
