"""The base of every page on which a move is put together."""

from typing import Any

from companion.commands import TABLE, Play
from companion.game import Intent
from companion.seats import seat_of
from companion.sightings import Mat
from ui.views.page import Page, PageStack


class MovePage(Page):
    """A form for the game in progress. What was typed in it stays until the move lands.

    `about` names the cards on the mat that the move may stand for. Those may be anybody's, so a
    phone's move stands for none unless it is told so.
    """

    for_phones = True

    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.about = self._cards_now()
        self._round_at_first = self._round_now()

    @property
    def state_now(self) -> Any:
        """The state of the game, which others may have moved on since this page was opened."""
        session = self.station.snapshot.session
        assert session
        return session.match.state

    def play(self, intent: Intent) -> None:
        """Send the move. The form closes, makes way for a question, or says why it was refused."""
        questions = self.stack.open_questions()
        reply = self.stack.send(Play(intent=intent, round=self._round_at_first, about=self.about))
        if not reply.taken:
            self.stack.refusal, self._round_at_first = reply.reason, self._round_now()
        elif self.stack.open_questions() > questions:
            self.stack.make_way_for_question()
        else:
            self.close()
            self.on_landed()

    def stand_for(self, mat: Mat) -> None:
        """Show the game the cards that this page has seen, so that the move spends them."""
        if self.stack.sender == TABLE:  # a phone has seen a photo, which is its own secret
            self.station.apply(mat)
            self.about = self._cards_now()

    def _cards_now(self) -> frozenset[str] | None:
        session = self.station.snapshot.session
        if session is None:
            return None
        shared = seat_of(self.stack.sender) is not None and len(session.match.setup.players) > 1
        return frozenset() if shared else session.situation(self.stack.sender).fresh

    def _round_now(self) -> int | None:
        session = self.station.snapshot.session
        return session.match.game.round_of(session.match.state) if session else None
