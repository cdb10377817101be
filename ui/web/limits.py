"""The limits on what phones may send, and the refusals past them."""

import time

from ui.text.phones import page_words

MESSAGE_KB = 4
PHOTO_MB = 25
UPLOADS_AT_ONCE = 4
UPLOAD_S = 90.0
REQUESTS_PER_S = 50
REQUESTS_AT_ONCE = 300  # a page of cards asks for each of its pictures
CONNECTIONS = 200


class Refused(Exception):
    """A request that has changed nothing. The code is one of `page_words`."""

    def __init__(self, status: int, code: str) -> None:
        super().__init__(code)
        self.status, self.code = status, code

    @property
    def reason(self) -> str:
        return words_with_limits()[self.code]


def words_with_limits() -> dict[str, str]:
    return {
        code: sentence.format(kilobytes=MESSAGE_KB, megabytes=PHOTO_MB)
        for code, sentence in page_words().items()
    }


class Allowance:
    """How many more requests one sender may make: a bucket that fills at a steady rate."""

    def __init__(self) -> None:
        self._left, self._at_s = float(REQUESTS_AT_ONCE), time.monotonic()

    def spend(self) -> None:
        now_s = time.monotonic()
        self._left = min(REQUESTS_AT_ONCE, self._left + (now_s - self._at_s) * REQUESTS_PER_S)
        self._at_s = now_s
        if self._left < 1:
            raise Refused(429, "too-fast")
        self._left -= 1
