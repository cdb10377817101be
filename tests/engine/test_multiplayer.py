"""The rulebook for two to four. Every tea here pays 3 for flavour, 4 for fleet and 9 for both."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.game import COLORS, Next, Player, Question, Refusal
from companion.high_teas.ledger import Adjust, Amend
from companion.high_teas.multiplayer import GAME
from companion.high_teas.multiplayer.intents import (
    BeginFinalServes,
    BreakTie,
    ChoosePace,
    MatchTable,
    NameCaptains,
    PlacePirate,
    ScoreServe,
    SellByParrot,
)
from companion.high_teas.multiplayer.state import HighTeasSetup
from companion.high_teas.serving import judge_serve
from companion.match import Match, simulate
from companion.settings import HighTeasRules
from companion.store.logs import log_text, read_log
from tests.cards import figures, serve, serves
from tests.support import count
from ui.text.high_teas import HighTeasVoice

TEN = figures(4, 1, 2, 3)
COMBO = serve("all-salt", "green", "s green 1", "s green 2", "s green 2")  # 14; pleases no captain
WRONG = serve("all-salt", "pink", "s pink 1", "f purple 2", "s pink 3")
FOR_JASMINE = serve("all-fruit", "same", "f pink 1", "f green 1", "f orange 1")  # 6
FOR_TWO = serve("all-salt", "same", "s pink 1", "s green 1", "s orange 1")  # 6; A or Jasmine
IN_PLAY = ("a-salt-pink", "b-no-purple", "c-two-chocolate", "d-all-three")


class Sitting:
    """A match that remembers the question it was last asked."""

    def __init__(self, players=3, captains=False, round=1, **rules):
        seats = tuple(Player(color=color) for color in COLORS[:players])
        self.match = Match.of(
            GAME, HighTeasSetup(players=seats, captains=captains, rules=HighTeasRules(**rules))
        )
        self.say = HighTeasVoice(seats).say
        self.play(*[Next(whole_round=True)] * round)

    def play(self, *intents):
        for intent in intents:
            played = self.match.play(intent)
            self.asked = played if isinstance(played, Question) else None
            self.match = self.match if self.asked else played
        return self

    def choose(self, words):
        return self.play(self.asked.answers[self.answers.index(words)].intent)

    @property
    def answers(self):
        return [self.say(answer.label) for answer in self.asked.answers]

    @property
    def scores(self):
        return self.match.result.scores

    @property
    def place(self):
        return self.match.state.round, self.match.state.phase

    @property
    def todo(self):
        return self.say(GAME.prompt(self.match.state).todo)

    @property
    def ledger(self):
        return [(row.seat, row.amount, self.say(row.note)) for row in GAME.ledger(self.match.state)]


def with_captains(**options):
    """The four cards in play have been named, by a serve of 14 from the last player."""
    sitting = Sitting(captains=True, **options)
    return sitting.play(ScoreServe(len(sitting.scores) - 1, COMBO, captain_cards=IN_PLAY))


def test_nine_rounds_of_four_phases_lead_to_the_final_serves():
    sitting = Sitting(round=0)
    places = [sitting.play(Next()).place for _ in range(37)]
    phases = ["bonus", "deploy", "actions", "cleanup"]
    assert places == [(round, phase) for round in range(1, 10) for phase in phases] + [(9, "final")]


@pytest.mark.parametrize("presses", range(4))
def test_serves_parrots_and_adjustments_are_taken_in_any_phase(presses):
    sitting = Sitting().play(
        *[Next()] * presses, ScoreServe(0, TEN), SellByParrot(1, 2), Adjust(2, -1)
    )
    assert sitting.scores == (10, 2, -1)


@pytest.mark.parametrize(
    ("rules", "round", "serves"),
    [({}, 5, 1), ({}, 6, 2), ({"serve_twice_round": 5}, 4, 1), ({"serve_twice_round": 5}, 5, 2)],
)
def test_serve_twice_starts_in_its_round(rules, round, serves):
    sitting = Sitting(round=round, **rules).play(*[ScoreServe(0, TEN)] * 3)
    assert sitting.scores == (10 * serves, 0, 0)
    assert sitting.asked.note.code == "serve-limit"


def test_two_players_serve_once_for_each_of_the_two_quarters_spaces_all_game():
    assert Sitting(2).play(*[ScoreServe(0, TEN)] * 3).scores == (20, 0)
    late = Sitting(2, round=6).play(ScoreServe(0, TEN), ScoreServe(1, TEN), ScoreServe(1, TEN))
    assert (late.scores, late.asked.note.code) == ((10, 10), "quarters-full")
    assert "Serve Twice" not in Sitting(2, round=6).todo
    assert "Serve Twice" in Sitting(3, round=6).todo


def test_a_table_that_forgot_next_starts_the_round_and_scores_in_one_step():
    sitting = Sitting(round=3).play(ScoreServe(0, TEN), ScoreServe(0, COMBO))
    assert sitting.answers[sitting.asked.default] == "Start round 4 and score it"
    sitting.choose("Start round 4 and score it")
    assert (sitting.place, sitting.scores) == ((4, "actions"), (24, 0, 0))
    undone = sitting.match.undo()
    assert (undone.state.round, undone.result.scores) == (3, (10, 0, 0))


def test_a_table_that_never_pressed_next_moves_on_to_round_2():
    sitting = Sitting(round=0).play(ScoreServe(0, TEN), ScoreServe(0, TEN))
    assert sitting.choose("Start round 2 and score it").scores == (20, 0, 0)


def test_after_round_9_the_way_on_is_half_pay():
    sitting = Sitting(round=9).play(*[ScoreServe(0, TEN)] * 3)
    assert sitting.choose("Start the final serves and score it at half pay").scores == (25, 0, 0)


def test_a_limit_can_be_overruled_and_the_ledger_says_so():
    sitting = Sitting().play(ScoreServe(0, TEN), ScoreServe(0, TEN)).choose("Score it anyway")
    assert sitting.place == (1, "bonus")
    assert sitting.ledger[1] == (0, 10, "Bounty 4 + 1 + 2 + 3 = 10 (overruled)")


def test_the_table_says_what_a_refused_serve_pays():
    sitting = Sitting().play(ScoreServe(0, WRONG))
    assert isinstance(sitting.asked, Refusal) and sitting.scores == (0, 0, 0)
    assert sitting.answers == [
        "Go back",
        "Allow it: Flavour, 9",
        "Allow it: Fleet, 10",
        "Allow it: Combo, 15",
    ]
    assert sitting.choose("Allow it: Fleet, 10").scores == (10, 0, 0)


@pytest.mark.parametrize("intent", [ScoreServe(3, TEN), SellByParrot(-1, 1), Adjust(3, 1)])
def test_an_impossible_move_cannot_be_overruled(intent):
    sitting = Sitting().play(intent)
    assert sitting.asked.note.code == "no-such-player"
    assert [answer.intent for answer in sitting.asked.answers] == [None]


def test_the_captain_cards_are_asked_once_at_the_first_serve_whose_cards_are_known():
    sitting = Sitting(captains=True).play(ScoreServe(0, TEN))
    assert sitting.asked is None
    sitting.play(ScoreServe(1, FOR_JASMINE))
    for card in [
        "Salt under a pink flag",
        "Pink, orange and green",
        "A dish with two chocolate",
        "All three flavours in every dish",
    ]:
        sitting.choose(card)
    assert sitting.match.state.captain_cards == IN_PLAY
    assert sitting.ledger[1:] == [
        (1, 6, "Flavour 3 + 1 + 1 + 1 = 6"),
        (1, 3, "Jasmine: 3 doubloons"),
    ]
    assert sitting.play(ScoreServe(2, FOR_JASMINE)).scores == (10, 9, 9)


def test_without_the_switch_captains_pay_nothing():
    assert Sitting().play(ScoreServe(0, FOR_JASMINE)).scores == (6, 0, 0)


@pytest.mark.parametrize(
    ("choice", "pay"),
    [
        ("Jasmine: 3 doubloons", 9),
        ("Captain A: a gear token", 6),
        ("Score it without a captain", 6),
    ],
)
def test_the_player_picks_among_satisfied_captains_or_declines(choice, pay):
    sitting = with_captains().play(ScoreServe(0, FOR_TWO))
    assert sitting.asked.default is None
    assert sitting.choose(choice).scores[0] == pay


def test_a_player_has_one_captain_reward_a_round():
    sitting = with_captains(round=6).play(ScoreServe(0, FOR_TWO)).choose("Captain A: a gear token")
    assert "a gear token" in sitting.todo
    sitting.play(ScoreServe(0, TEN, captain="b"))
    assert sitting.asked.note.code == "captain-limit"
    assert sitting.answers[sitting.asked.default] == "Score it without a captain"
    assert sitting.choose("Score it without a captain").scores[0] == 16


def test_a_reward_may_be_saved_for_the_second_serve():
    sitting = (
        with_captains(round=6).play(ScoreServe(0, FOR_JASMINE)).choose("Score it without a captain")
    )
    assert sitting.play(ScoreServe(0, FOR_JASMINE)).scores[0] == 6 + 6 + 3


def test_the_house_variant_rewards_every_serve():
    sitting = with_captains(round=6, captain_per_serve=True).play(*[ScoreServe(0, FOR_JASMINE)] * 2)
    assert sitting.scores[0] == 18


def test_crew_serves_are_halved_one_by_one_without_limit_or_captain_and_parrots_pay_in_full():
    sitting = with_captains().play(BeginFinalServes(), *[ScoreServe(0, figures(4, 1, 1, 1))] * 3)
    assert sitting.play(ScoreServe(1, FOR_JASMINE), SellByParrot(1, 3)).scores[:2] == (9, 6)


def test_a_tie_is_asked_about_only_when_there_is_one():
    clear = Sitting().play(Adjust(1, 5), BeginFinalServes(), Next())
    assert clear.match.result.winners == (1,)
    tied = Sitting().play(Adjust(0, 5), Adjust(2, 5), BeginFinalServes(), Next())
    assert tied.answers == ["Red", "Yellow", "Red and Yellow equally", "Go back"]
    assert tied.choose("Red and Yellow equally").match.result.winners == (0, 2)
    assert tied.play(BreakTie((1,))).asked.note.code == "not-tied"


def test_a_payment_after_the_end_names_the_winner_again():
    sitting = Sitting().play(Adjust(0, 5), Adjust(1, 3), BeginFinalServes(), Next())
    assert sitting.play(Amend(1, doubloons=6)).match.result.winners == (1,)
    assert not sitting.play(Amend(1, doubloons=5)).match.result.over


def test_an_amendment_keeps_both_versions_and_can_be_undone():
    sitting = Sitting().play(ScoreServe(0, TEN), Next(whole_round=True), Amend(0, meal=COMBO))
    (row,) = GAME.ledger(sitting.match.state)
    assert (row.round, row.amount, [was.amount for was in row.earlier]) == (1, 14, [10])
    assert sitting.match.undo().result.scores == (10, 0, 0)


def test_an_amended_crew_serve_stays_at_half_pay():
    sitting = Sitting().play(BeginFinalServes(), ScoreServe(0, TEN), Amend(0, meal=COMBO))
    assert sitting.scores == (7, 0, 0)


@pytest.mark.parametrize(
    ("change", "scores"),
    [({"seat": 1}, (0, 9, 14)), ({"strike": True}, (0, 0, 14)), ({"meal": COMBO}, (14, 0, 14))],
)
def test_jasmines_doubloons_follow_the_serve_that_earned_them(change, scores):
    assert with_captains().play(ScoreServe(0, FOR_JASMINE), Amend(1, **change)).scores == scores


def test_corrected_cards_lose_and_gain_jasmine():
    sitting = with_captains().play(ScoreServe(0, COMBO))
    assert sitting.play(Amend(1, meal=FOR_JASMINE)).scores[0] == 9
    assert sitting.play(Amend(1, meal=COMBO)).scores[0] == 14
    assert sitting.play(Amend(1, meal=FOR_JASMINE)).scores[0] == 9
    assert len(sitting.ledger) == 3


def test_a_forgotten_jasmine_chip_can_be_amended_in_and_out():
    sitting = with_captains().play(ScoreServe(0, TEN))
    assert sitting.play(Amend(1, meal=TEN, jasmine=True)).scores[0] == 13
    assert sitting.play(Amend(1, meal=TEN, jasmine=False)).scores[0] == 10


def test_moving_a_serve_does_not_slip_a_second_reward_to_a_player():
    sitting = with_captains().play(ScoreServe(0, FOR_JASMINE), ScoreServe(1, FOR_JASMINE))
    assert (
        sitting.play(Amend(3, seat=0)).choose("Score it anyway").asked.note.code == "captain-limit"
    )
    assert sitting.choose("Score it without a captain").scores == (15, 0, 14)


def test_a_serve_booked_to_the_captain_can_be_amended_to_half_pay():
    assert with_captains().play(ScoreServe(0, FOR_JASMINE), Amend(1, to="crew")).scores[0] == 3


def test_a_serve_that_the_table_allows_can_please_a_captain():
    refused = serve("all-salt", "same", "f pink 1", "f green 1", "f orange 1")
    sitting = with_captains().play(ScoreServe(0, refused))
    assert sitting.choose("Allow it: Flavour, 6").scores[0] == 9


@pytest.mark.parametrize(("answer", "pay"), [(0, 5), (1, 10)])
def test_a_serve_in_the_last_clean_up_is_not_paid_in_full_unasked(answer, pay):
    sitting = Sitting(round=9).play(*[Next()] * 3, ScoreServe(0, TEN))
    assert (sitting.scores, sitting.asked.default) == ((0, 0, 0), 0)
    assert sitting.choose(sitting.answers[answer]).scores == (pay, 0, 0)


def test_a_struck_serve_does_not_count_toward_the_limit():
    sitting = Sitting().play(ScoreServe(0, TEN), Amend(0, strike=True), ScoreServe(0, COMBO))
    assert sitting.scores == (14, 0, 0)


def test_matching_the_table_is_one_ledger_entry():
    sitting = Sitting().play(MatchTable(7, "actions", captains=True))
    assert sitting.ledger == [(None, None, "Matched to the table: Round 7 of 9 · Actions")]
    assert sitting.match.undo().state.round == 1


def test_turns_are_called_in_ship_order_which_is_next_rounds_order():
    sitting = Sitting(call_turns=True).play(Next())
    assert sitting.todo == "Deploy in this order: Red, Blue, Yellow."
    sitting.play(PlacePirate(2), PlacePirate(0))  # the last pirate needs no tap
    for name in ["Yellow", "Red", "Blue"]:
        assert sitting.todo.startswith(f"{name} acts.")
        sitting.play(Next())
    assert sitting.todo.endswith("Next round: Yellow, Red, Blue.")
    assert sitting.play(Next(), Next()).todo == "Deploy in this order: Yellow, Red, Blue."


def test_two_players_deploy_two_pirates_each_in_a_snake():
    sitting = Sitting(2, call_turns=True).play(Next())
    assert sitting.todo == "Deploy in this order: Red, Blue, Blue, Red."
    assert sitting.play(PlacePirate(1), PlacePirate(1)).match.state.acting_order == (1, 1, 0, 0)


def test_an_order_that_nobody_tapped_in_is_not_called():
    sitting = Sitting(call_turns=True).play(Next(whole_round=True), Next())
    assert sitting.todo == "Deploy your pirates, in Upper Deck order."


@pytest.mark.parametrize(("limits", "words"), [(True, "Keep 10 cards"), (False, "Keep all")])
def test_the_last_clean_up_follows_its_switch(limits, words):
    assert Sitting(round=9, limits_in_last_round=limits).play(*[Next()] * 3).todo.startswith(words)


seats = st.integers(0, 3)
meals = serves().map(lambda served: served.replace(to="captain", temperature=None)) | st.just(TEN)
lines = st.integers(0, 6)
intents = st.one_of(
    st.builds(Next, st.booleans()),
    st.builds(ScoreServe, seats, meals, st.sampled_from([None, "b"])),
    st.builds(SellByParrot, seats, st.none() | st.integers(0, 5)),
    st.builds(Adjust, seats, st.integers(-5, 5)),
    st.builds(
        Amend,
        lines,
        st.none() | seats,
        st.none() | meals,
        st.none() | st.integers(0, 9),
        strike=st.booleans(),
    ),
    st.builds(
        Amend, lines, to=st.sampled_from(["crew", "captain"]), jasmine=st.none() | st.booleans()
    ),
    st.builds(Amend, lines, captain=st.sampled_from(["a", "b", "none"])),
    st.builds(ChoosePace, st.sampled_from(["guided", "brisk"])),
    st.just(NameCaptains(IN_PLAY)),
    st.builds(PlacePirate, seats),
    st.builds(MatchTable, st.integers(0, 10), st.sampled_from(["deploy", "final"]), st.booleans()),
    st.just(BeginFinalServes()),
)


@given(st.integers(2, 4), st.lists(intents, min_size=8, max_size=30), st.randoms())
def test_whatever_is_asked_the_ledger_explains_the_totals_and_undo_retraces_it(players, asked, rng):
    sitting = Sitting(players, captains=True, call_turns=True)
    for intent in asked:
        before = sitting.match
        sitting.play(intent)
        while sitting.asked and sitting.say(sitting.asked.note) and sitting.answers:
            answer = rng.choice(sitting.asked.answers)
            if answer.intent is None:
                break
            sitting.play(answer.intent)
        match = sitting.match
        for seat, total in enumerate(sitting.scores):
            assert total == sum(amount for who, amount, _ in sitting.ledger if who == seat)
        assert all(sitting.scores[seat] == max(sitting.scores) for seat in match.result.winners)
        for round in range(1, 10):
            for reason, most in (("serve", 1 + (players == 2 or round >= 6)), ("captain", 1)):
                unruled = [
                    paid.seat
                    for paid in match.state.ledger.standing(reason).values()
                    if paid.round == round and paid.counts_for_round and not paid.overruled
                ]
                assert all(unruled.count(seat) <= most for seat in unruled)
        assert sitting.todo and sitting.say(GAME.describe(match.steps[-1]))
        if match is not before:
            assert match.undo().state == before.state
            assert match.undo().redo().state == match.state


@given(st.integers(2, 4), st.integers(0, 10**6))
@settings(max_examples=count(ci=15, soak=1000))
def test_bots_finish_a_legal_game_that_replays_from_its_log(tmp_path_factory, players, seed):
    match = simulate(GAME, players, seed)
    served = match.state.ledger.standing("serve").values()
    assert served and all(judge_serve(paid.serve).doubloons == paid.doubloons for paid in served)
    assert not any(paid.overruled for paid in served)
    log = tmp_path_factory.mktemp("log") / "game.jsonl"
    log.write_text(log_text(match))
    assert read_log(log).state == match.state
