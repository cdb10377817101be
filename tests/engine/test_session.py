"""Sightings and button presses, without a camera or a window."""

import pytest

from companion.game import COLORS, Player
from companion.high_teas.ledger import Adjust, Amend
from companion.high_teas.multiplayer import GAME
from companion.high_teas.multiplayer.intents import ScoreServe
from companion.high_teas.multiplayer.state import HighTeasSetup
from companion.match import Match
from companion.on_mat import OnMat
from companion.sightings import Doubt, Mat
from companion.store.codec import decode_match, encode_entry
from tests import sitting
from tests.cards import figures, mat
from ui.text.high_teas import HighTeasVoice

SETUP = HighTeasSetup(players=tuple(Player(color=color) for color in COLORS[:3]))
# One of each, under different flags: the combo of 5, and dishes worth 3, 2 and 3.
GOOD = ([84], [14], [34], [56])
PAYS = 13
THUMB = (Doubt("unreadable-card", -33, 0),)


class Sitting(sitting.Sitting):
    def __init__(self, match=None, scored=frozenset()):
        super().__init__(match or Match.of(GAME, SETUP), OnMat(scored=scored))

    def restarted(self):
        stored = [encode_entry(GAME, entry) for change in self.changes for entry in change.entries]
        match = decode_match(GAME.name, SETUP.model_dump_json(), stored)
        return Sitting(match, self.changes[-1].scored)

    @property
    def scores(self):
        return self.match.result.scores

    @property
    def says(self):
        proposal = self.view().proposal
        return proposal and HighTeasVoice(SETUP.players).say(proposal.note)


@pytest.fixture
def scored():
    session = Sitting()
    session.see(mat(*GOOD))
    session.answer(1)
    assert session.scores == (0, PAYS, 0)
    return session


def test_next_never_guesses_a_player_nor_passes_unscored_cards():
    session = Sitting()
    session.see(mat(*GOOD))
    session.press_next()
    assert (session.match.entries, session.view().next) == ((), None)


def test_who_then_next_pays_a_serve():
    session = Sitting()
    session.see(mat(*GOOD))
    for _ in range(3):
        session.who()
    session.see(mat(*GOOD))  # a nudge does not lose the choice
    session.press_next()
    assert session.scores == (0, 0, PAYS)


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda session: None,
        lambda session: session.press_next(),
        lambda session: session.lose_sight(),
        lambda session: session.see(Mat(found=False)),
        lambda session: session.see(mat(doubts=THUMB)),
        lambda session: session.see(mat(*GOOD[:2])),
    ],
    ids=["nudge", "phase", "reconnect", "mat covered", "hand over the cards", "markers missed"],
)
def test_cards_left_lying_do_not_score_again(scored, meanwhile):
    meanwhile(scored)
    scored.see(mat(*GOOD))
    assert scored.says == "These cards are scored. Clear the mat."
    assert scored.view().proposal.answers == ()
    assert scored.view().next is not None


def test_spent_cards_are_stored_with_their_payment_and_outlast_a_restart(scored):
    assert len(scored.changes) == 1
    restarted = scored.restarted()
    restarted.see(mat(*GOOD))
    assert (restarted.scores, restarted.view().proposal.answers) == ((0, PAYS, 0), ())


def test_cards_count_again_once_the_mat_has_been_seen_without_them(scored):
    scored.see(mat())
    assert scored.changes[-1].scored == frozenset()
    scored.see(mat(*GOOD))
    scored.answer(0)
    assert scored.scores == (PAYS, PAYS, 0)


def test_an_undone_reading_waits_for_a_tap_and_redo_spends_it_again(scored):
    scored.undo()
    assert (scored.scores, scored.says) == ((0, 0, 0), "Who served this? Tap the player.")
    scored.redo()
    assert (scored.scores, scored.view().proposal.answers) == ((0, PAYS, 0), ())


@pytest.mark.parametrize("second_column", [[13, 14], [14]])
def test_scored_cards_cannot_be_part_of_a_new_serve(scored, second_column):
    scored.see(mat([85], second_column, [35], [57]))
    assert scored.says == "Take the scored cards off the mat first."


def test_an_incomplete_serve_says_what_it_waits_for():
    session = Sitting()
    session.see(mat(*GOOD[:3]))
    assert session.says == "Waiting for dish 3."
    session.see(mat(*GOOD[1:]))
    assert session.says == "Waiting for the tea."


def test_a_lone_card_offers_a_parrot_sale():
    session = Sitting()
    session.see(mat([29]))  # the pink dish with all three flavours: a parrot pays 3
    session.answer(2)
    assert session.scores == (0, 0, 3)


def test_a_doubtful_serve_is_never_offered_for_payment():
    session = Sitting()
    session.see(mat(*GOOD, doubts=THUMB))
    assert session.says.startswith("Not sure of dish 1")
    assert [answer.intent for answer in session.view().proposal.answers] == [None]


def test_a_serve_entered_by_touch_spends_the_cards_on_the_mat_but_an_adjustment_does_not():
    session = Sitting()
    session.see(mat(*GOOD, doubts=THUMB))
    session.play(Adjust(0, 1))
    assert session.view().next is None
    session.play(ScoreServe(0, figures(5, 3, 2, 3)))
    session.see(mat(*GOOD))
    assert session.view().proposal.answers == ()


def test_ignored_cards_let_next_pass_until_they_change():
    session = Sitting()
    session.see(mat(*GOOD[:3]))
    session.answer(0)
    session.see(mat(*GOOD[:3]))
    session.press_next()
    assert session.match.state.phase == "bonus"
    session.see(mat(*GOOD))
    assert session.says == "Who served this? Tap the player."


def test_cards_are_spent_only_when_the_questions_about_them_are_answered(scored):
    scored.see(mat())
    scored.see(mat(*GOOD))
    scored.answer(1)
    assert scored.view().question.note.code == "serve-limit"
    scored.undo()  # backs out of the question, and takes nothing back
    assert (scored.scores, scored.says) == ((0, PAYS, 0), "Who served this? Tap the player.")
    scored.answer(1)
    scored.press_next()
    assert (scored.scores, scored.view().proposal.answers) == ((0, 2 * PAYS, 0), ())


def test_a_new_move_ends_the_chance_to_redo(scored):
    scored.undo()
    scored.play(Adjust(0, 1))
    scored.redo()
    assert (scored.scores, scored.view().redo) == ((1, 0, 0), None)


def test_undo_gives_its_cards_back_after_a_restart(scored):
    session = scored.restarted()
    session.see(mat(*GOOD))
    session.undo()
    assert (session.scores, session.says) == ((0, 0, 0), "Who served this? Tap the player.")


def test_redo_spends_its_cards_after_a_restart(scored):
    scored.undo()
    session = scored.restarted()
    session.see(mat(*GOOD))
    session.redo()
    assert (session.scores, session.view().proposal.answers) == ((0, PAYS, 0), ())


@pytest.mark.parametrize(
    "before_the_tap",
    [
        lambda session: session.lose_sight(),
        lambda session: session.see(Mat(found=False)),
        lambda session: session.answer(3),
        lambda session: session.see(mat(*GOOD[:3], doubts=THUMB)),
    ],
    ids=["camera lost", "arm over the mat", "ignored", "one card unreadable"],
)
def test_cards_scored_by_touch_are_not_offered_when_they_show_again(before_the_tap):
    session = Sitting()
    session.see(mat(*GOOD))
    before_the_tap(session)
    session.play(ScoreServe(0, figures(5, 3, 2, 3)), about=session.view().fresh)
    session = session.restarted()
    session.see(mat(*GOOD))
    assert session.says == "These cards are scored. Clear the mat."


def test_a_touch_serve_does_not_spend_cards_laid_while_it_was_being_entered():
    session = Sitting()
    at_first = session.view().fresh
    session.see(mat(*GOOD))
    session.play(ScoreServe(0, figures(5, 1, 1, 1)), about=at_first)
    assert session.says == "Who served this? Tap the player."


def test_mending_the_ledger_under_a_question_lets_the_waiting_serve_through(scored):
    scored.play(ScoreServe(1, figures(4, 1, 2, 3)))
    assert scored.view().question.note.code == "serve-limit"
    scored.play(Amend(0, seat=0))
    assert (scored.scores, scored.view().question) == ((PAYS, 10, 0), None)


@pytest.mark.parametrize("take_back", [Sitting.undo, Sitting.look_again])
def test_ignoring_cards_can_be_taken_back(take_back):
    session = Sitting()
    session.play(Adjust(0, 1))
    session.see(mat(*GOOD))
    session.answer(3)
    take_back(session)
    assert (session.scores, session.says) == ((1, 0, 0), "Who served this? Tap the player.")


@pytest.mark.parametrize("failing", ["propose", "prompt", "describe"])
def test_a_move_that_fails_half_way_is_neither_stored_nor_scored_twice(monkeypatch, failing):
    session = Sitting()
    session.see(mat(*GOOD))
    before = session.view()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(type(GAME), failing, lambda *_arguments: 1 / 0)
        session.answer(1)
    assert (session.view(), session.changes) == (before, [])
    session.answer(1)
    assert session.scores == session.restarted().scores == (0, PAYS, 0)
