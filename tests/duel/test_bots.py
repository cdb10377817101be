import json
from collections import Counter
from itertools import product

import pytest

from companion.duel import GAME
from companion.duel.bots import DuelBots
from companion.duel.box import PRACTICE_BOX
from companion.duel.cards import PRACTICE_COPIES
from companion.duel.state import Began
from companion.match import simulate
from companion.settings import DuelRules
from companion.store.logs import log_text, read_log
from tests.duel.duels import VOICE, unopened
from tests.support import count

HOUSE_RULES = [
    dict(zip(DuelRules.model_fields, switches, strict=True))
    for switches in product((True, False), repeat=len(DuelRules.model_fields))
]


def test_seeded_duels_lose_no_piece_come_to_an_end_and_replay_alike(tmp_path):
    log = tmp_path / "duel.jsonl"
    for seed in range(count(ci=48, soak=1000)):
        match = unopened(PRACTICE_BOX, **HOUSE_RULES[seed % len(HOUSE_RULES)])
        bots = DuelBots(seed)
        while not match.result.over:
            before, match = match, match.play(bots.move(match.state))
            ships, hands = match.state.ships, bots.hands
            assert sum(ship.crew + ship.lost for ship in ships) == 6
            assert sum(ship.gold for ship in ships) <= 1
            assert sum(ship.ghost for ship in ships) <= 1
            assert match.state.turn <= 1000
            hands.follow(match.state)
            assert [len(hand) for hand in hands.cards] == [ship.hand for ship in ships]
            cards = [*hands.cards[0], *hands.cards[1], *hands.deck.cards, *hands.deck.discards]
            assert Counter(cards) == PRACTICE_COPIES
            assert VOICE.say(GAME.describe(match.steps[-1]))
        assert match.undo().state == before.state
        assert all(VOICE.say(row.note) for row in GAME.ledger(match.state))
        log.write_text(log_text(match.undo().redo()))
        replayed = read_log(log)
        assert (replayed.state, replayed.result) == (match.state, match.result)


def test_whoever_moves_first_wins_about_half_of_the_practice_duels():
    games, wins = count(ci=1000, soak=10_000), 0
    for seed in range(games):
        state = simulate(GAME, 2, seed).state
        first = next(event.first for event in state.history if isinstance(event, Began))
        wins += first == state.ended.winner
    print(f"The first mover won {wins} of {games} duels.")
    assert 0.45 <= wins / games <= 0.55


def test_a_simulated_duels_log_replays_to_the_same_result(cli, tmp_path):
    log = tmp_path / "duel.jsonl"
    played = cli("simulate", "--game", "duel", "--seed", 5, "--games", 2, "--log", log, "--json")
    [replayed] = cli("replay", log, "--json").lines
    assert len(replayed["winners"]) == 1
    for key in ("scores", "winners", "events"):
        assert replayed[key] == played.lines[1][key]


@pytest.mark.parametrize(("was", "now"), [('"seat":0', '"seat":2'), ('"crew":2', '"crew":-2')])
def test_a_log_with_impossible_figures_is_refused(cli, tmp_path, was, now):
    log = tmp_path / "duel.jsonl"
    log.write_text(log_text(simulate(GAME, 2, 0)).replace(was, now))
    result = cli("replay", log, "--json")
    assert result.exit_code == 2
    assert "entry" in json.loads(result.stdout)["error"]
