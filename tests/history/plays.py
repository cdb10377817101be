"""Finished games with chosen scores, and reading a link for BG Stats."""

import json
from urllib.parse import parse_qs, urlsplit

from companion.game import ALL_COLORS, Next, Player, Question
from companion.high_teas.ledger import Adjust
from companion.match import Match
from companion.score_pad import GAME
from companion.score_pad.rules import Finish, Score
from companion.score_pad.state import PadSetup
from tests.store.helpers import paid


def teas(**scores):
    match = paid(names=tuple(scores))
    for seat, score in enumerate(scores.values()):
        match = match.play(Adjust(seat, score)) if score else match
    while not match.result.over:
        played = match.play(Next(True))
        if isinstance(played, Question):  # a tie, which the first answer breaks
            played = match.play(played.answers[0].intent)
        match = played
    return match


def pad(title, scores, lowest=False):
    players = tuple(Player(color=c, name=name) for c, name in zip(ALL_COLORS, scores, strict=False))
    match = Match.of(GAME, PadSetup(players=players, title=title, lowest_wins=lowest))
    for seat, score in enumerate(scores.values()):
        match = match.play(Score(seat, score))
    return match.play(Finish())


def play_in(link):
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    return json.loads(parse_qs(urlsplit(link.strip()).query)["data"][0])
