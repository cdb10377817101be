"""The base of every page on which a move is put together."""

from companion.commands import Play
from companion.game import Intent
from companion.sightings import Mat
from ui.views.page import Page, PageStack


class MovePage(Page):
    """A form for the game in progress. What was typed in it stays until the move lands."""

    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self._cards_at_first = self._cards_now()
        self._round_at_first = self._round_now()

    def play(self, intent: Intent) -> None:
        """Send the move. The form closes, makes way for a question, or says why it was refused."""
        questions = self.stack.open_questions()
        reply = self.stack.send(
            Play(intent=intent, round=self._round_at_first, about=self._cards_at_first)
        )
        if not reply.taken:
            self.stack.refusal, self._round_at_first = reply.reason, self._round_now()
        elif self.stack.open_questions() > questions:
            self.stack.make_way_for_question()
        else:
            self.close()
            self.on_landed()

    def stand_for(self, mat: Mat) -> None:
        """Show the game the cards that this page has seen, so that the move spends them."""
        self.station.apply(mat)
        self._cards_at_first = self._cards_now()

    def _cards_now(self) -> frozenset[str] | None:
        session = self.station.snapshot.session
        return session.situation(self.stack.sender).fresh if session else None

    def _round_now(self) -> int | None:
        session = self.station.snapshot.session
        return session.match.game.round_of(session.match.state) if session else None
