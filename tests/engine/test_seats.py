"""A seat's commands are held to that seat by the step itself, whatever a page offers."""

import pytest

from companion.duel import GAME as DUEL
from companion.duel import intents as duel
from companion.duel.state import Pair
from companion.game import Player
from companion.high_teas.ledger import Adjust, Amend
from companion.high_teas.multiplayer import GAME
from companion.high_teas.multiplayer.intents import MatchTable, ScoreServe, SellByParrot
from companion.high_teas.serving import Payout
from companion.match import Match
from companion.seats import WATCHER, sender_for
from companion.sightings import Group, Mat, SeenCard
from companion.store.invitation import Invitation, Phone
from tests.sitting import Sitting

ANN, BOB = sender_for(0), sender_for(1)
TWELVE = Payout(bounty=6, dishes=(1, 2, 3))


@pytest.fixture
def table():
    return Sitting(Match.of(GAME, GAME.bots(3, 0).setup))


@pytest.fixture
def duellists():
    return Sitting(Match.of(DUEL, DUEL.bots(2, 0).setup))


def refused(table, send, *arguments, **options):
    before = table.session
    reply = send(*arguments, **options)
    assert table.session is before and reply.status == "invalid"
    return reply.reason.code


@pytest.mark.parametrize(
    "intent",
    [ScoreServe(1, TWELVE), SellByParrot(1, 3), Adjust(1, -5), MatchTable(4, "bonus", False)],
)
def test_a_seat_makes_no_move_for_another_or_for_the_table(table, intent):
    assert refused(table, table.play, intent, sender=ANN) == "not-your-seat"


def test_a_watcher_and_an_empty_seat_make_no_move(table):
    assert refused(table, table.press_next, sender=WATCHER) == "take-a-seat"
    assert refused(table, table.press_next, sender=sender_for(3)) == "not-your-seat"


def test_a_seat_amends_its_own_lines_and_gives_none_away(table):
    table.play(SellByParrot(0, 3))
    table.play(SellByParrot(1, 4))
    assert refused(table, table.play, Amend(1, strike=True), sender=ANN) == "not-your-seat"
    assert refused(table, table.play, Amend(1, seat=0), sender=ANN) == "not-your-seat"
    assert refused(table, table.play, Amend(0, seat=1), sender=ANN) == "not-your-seat"
    table.play(Amend(0, doubloons=5), sender=ANN)
    assert table.match.result.scores == (5, 4, 0)


def test_a_seat_undoes_redoes_and_replaces_only_its_own_move(table):
    table.play(SellByParrot(0, 3), sender=ANN)
    table.play(SellByParrot(1, 4), sender=BOB)
    assert refused(table, table.undo, sender=ANN) == "not-your-move"
    again = SellByParrot(0, 9)
    assert refused(table, table.play, again, replaces_last=True, sender=ANN) == "not-your-move"
    table.undo(sender=BOB)
    assert refused(table, table.redo, sender=ANN) == "not-your-move"
    table.redo(sender=BOB)
    assert table.match.result.scores == (3, 4, 0)


def test_the_cameras_proposal_pays_only_the_seat_that_answers(table):
    table.see(Mat(True, (Group((SeenCard("60", 0, 0),)),)))
    pays_bob = table.session.proposal.answer_for(1)
    assert refused(table, table.answer, pays_bob, sender=ANN) == "not-your-seat"
    while table.session.chosen_by(ANN) != pays_bob:
        table.who(sender=ANN)
    assert refused(table, table.press_next, sender=ANN) == "not-your-seat"
    assert table.answer(pays_bob, sender=BOB).taken


def test_a_duellist_rolls_passes_and_plays_only_for_their_own_ship(duellists):
    table, knife = duellists, Pair(seat=0, action="knife")
    assert refused(table, table.play, duel.RollForFirst((6, 6)), sender=BOB) == "not-your-seat"
    table.play(duel.RollForFirst((6, 6)), sender=ANN)
    table.play(duel.RollForFirst((1, 2)), sender=BOB)
    assert refused(table, table.press_next, sender=BOB) == "not-your-seat"
    table.play(duel.NamePair(knife), sender=ANN)
    others = (duel.NamePair(None), duel.NamePair(Pair(seat=1, action="bomb")), duel.EndEarly())
    for intent in (*others, duel.Play(knife, (1, 1))):
        assert refused(table, table.play, intent, sender=BOB) == "not-your-seat"
    assert table.play(duel.Play(knife, (1, 2)), sender=ANN).status == "done"


def test_a_pair_named_out_of_turn_does_not_lock_the_mover_out(duellists):
    table, knife = duellists, Pair(seat=0, action="knife")
    table.play(duel.GoFirst(0))
    table.play(duel.NamePair(Pair(seat=1, action="bomb")), sender=BOB)
    assert table.play(duel.NamePair(knife), sender=ANN).status == "done"
    assert table.match.state.named == knife


def test_a_phone_follows_its_player_into_the_next_game():
    def phone(number, color, name):
        return Phone(number=number, token="t" * 22, player=Player(color=color, name=name))

    phones = (phone(1, "red", "Ann"), phone(2, "blue", "Ann"), phone(3, "white", "Cy"))
    invitation = Invitation(key="k" * 22, host="127.0.0.1", port=1, began_at=0, phones=phones)
    players = [Player(color="red", name="cy"), Player(color="blue", name="Ann")]
    assert invitation.seats(players) == {2: 1, 3: 0}
