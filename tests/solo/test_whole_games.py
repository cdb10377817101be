from random import Random

import pytest

from companion.game import Next
from companion.high_teas.ledger import Adjust, Amend
from companion.high_teas.serving import judge_serve
from companion.high_teas.solo import GAME, Solo, intents
from companion.high_teas.solo.bots import SoloBot
from companion.high_teas.solo.prompts import actions, chores
from companion.high_teas.solo.state import CARD_LIMIT, Cup
from companion.match import Match, simulate
from companion.store.codec import decode_match, encode_entry
from tests.solo import playing
from tests.solo.test_rounds import OWN_BOARD
from tests.support import count

SEEDS = range(count(ci=15, soak=1000))


def check_table(state):
    assert len(set(state.ship)) == len(set(state.pantry)) == 3
    assert set(state.ship) <= set(range(len(state.board.spaces)))
    assert set(state.pantry) <= set(range(5))
    assert len({*state.ship, *state.pirates}) == 3 + len(state.pirates) <= 5
    assert state.deck >= 0
    assert state.deck + len(state.track) + state.served + state.lost == 10


def check_history(match, states):
    """`states` are those after each step, starting with none."""
    stored = [encode_entry(GAME, entry) for entry in match.entries]
    replayed = decode_match("solo", match.setup.model_dump_json(), stored)
    assert (replayed.state, replayed.result) == (match.state, match.result)
    for state in states[-2::-1]:
        match = match.undo()
        assert match.state == state
    for state in states[1:]:
        match = match.redo()
        assert match.state == state


@pytest.mark.parametrize("seed", SEEDS)
def test_a_bots_game_keeps_the_rules_and_survives_undo_redo_and_replay(seed):
    bot = SoloBot(seed, "stars" if seed % 2 else "hearts")
    match = Match.of(GAME, bot.setup)
    states = [match.state]
    while not match.result.over:
        match = match.play(bot.move(match.state))
        states.append(match.state)
        check_table(match.state)
        cards = bot.table.cards
        serves = [paid.serve for paid in match.state.ledger.standing("serve").values()]
        in_play = [*cards.hand, *filter(None, cards.pantry), *cards.dishes.cards]
        in_play += cards.dishes.discards
        assert (
            len(set(in_play)) == len(in_play) == 72 - sum(len(d) for s in serves for d in s.dishes)
        )
        assert match.state.pirates or len(cards.hand) <= CARD_LIMIT + 1  # with a bonus dish

    verdicts = list(map(judge_serve, serves))
    assert all(verdict.bounty == "combo" for verdict in verdicts)
    assert match.result.scores == (sum(verdict.doubloons for verdict in verdicts),)
    assert match.result.winners == ((0,) if len(serves) >= 5 else ())
    assert match.state.round == 9
    check_history(match, states)


def any_intent(rng, state):
    space, cup = rng.randrange(8), rng.randrange(1, 11)
    track = tuple(Cup(number=20 + n, space=rng.randrange(4)) for n in range(rng.randrange(4)))
    layout = state.layout.replace(round=rng.randint(1, 9), track=track, deck=rng.randrange(8))
    return rng.choice(
        [
            *[Next(), Next(), Next(whole_round=True), intents.MarkTeaRound(rng.randrange(11))],
            *[intents.PlacePirate(space)] * 3,
            intents.LiftPirate(space),
            intents.UseHold(space, rng.choice(("pour", "reheat", "gear"))),
            intents.ScoreServe(playing.MEAL, rng.choice((None, cup))),
            intents.NameTea(cup, None),
            intents.AmendTea(rng.choice([0, *state.servings]), cup % 5),
            rng.choice((intents.TickGear("cannon"), intents.ChooseChallenge("teas-6"))),
            rng.choice((Adjust(0, -3), Amend(space, strike=True), intents.MatchTable(layout))),
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_random_taps_and_cards_keep_the_table_sound_and_every_note_has_words(seed):
    rng = Random(seed)
    game = playing.Solo(0, own_board=rng.choice((None, OWN_BOARD)))
    states = [game.state]
    for _ in range(70):
        if (asked := game.asked) and len(asked) > 1 and rng.random() < 0.8:
            game.answer(rng.randrange(len(asked) - 1))
        elif rng.random() < 0.15:
            tea = [rng.choice((84, 85, 94))]
            game.lay(*rng.choice(([], [tea], [tea, [14]], [tea, [14], [34], [56]])))
        else:
            game.play(any_intent(rng, game.state))
        steps = game.match.steps
        states += [
            Match.of(GAME, game.match.setup, steps[:n]).state
            for n in range(len(states), len(steps) + 1)
        ]
        check_table(game.state)
        view = game.view()
        notes = [view.prompt.headline, view.prompt.todo, view.next, view.undo]
        notes += [line.note for line in (*actions(game.state), *GAME.ledger(game.state))]
        notes += chores(game.state)
        assert all(map(playing.VOICE.say, filter(None, notes)))
    check_history(game.match, states)


def test_the_bot_wins_half_to_four_fifths_of_hearts_games_and_fewer_with_stars():
    seeds = range(count(ci=40, soak=1000))
    hearts, stars = (
        sum(simulate(Solo(deck), 1, seed).state.won for seed in seeds) / len(seeds)
        for deck in ("hearts", "stars")
    )
    assert 0 < stars < 0.5 <= hearts <= 0.8


def test_a_simulated_games_log_replays_to_the_same_line(cli, tmp_path):
    log = tmp_path / "solo.jsonl"
    played = cli("simulate", "--game", "solo", "--games", 3, "--log", log, "--json").lines
    [replayed] = cli("replay", log, "--json").lines
    assert all(replayed[key] == played[-1][key] for key in ("scores", "winners", "events"))
    assert {tuple(line["winners"]) for line in played} == {(), (0,)}
