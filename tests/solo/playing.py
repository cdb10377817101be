"""A solo session to play by hand. The practice ship is Hold 0-2, Galley 3-5 and Quarters 6-7."""

from companion.game import Next, Player
from companion.high_teas.serving import Payout
from companion.high_teas.solo import GAME
from companion.high_teas.solo.intents import MarkTeaRound, MatchTable, ScoreServe
from companion.high_teas.solo.state import SoloSetup
from companion.match import Match
from companion.sightings import Group, Mat, SeenCard
from tests.sitting import Sitting
from ui.text.solo import SoloVoice

PLAYER = Player(color="red")
VOICE = SoloVoice([PLAYER])
MEAL = Payout(bounty=9, dishes=(1, 2, 3))  # 15 before the temperature


class Solo(Sitting):
    def __init__(self, round=1, tea_rounds=(), **setup):
        super().__init__(Match.of(GAME, SoloSetup(players=(PLAYER,), **setup)))
        for marked in tea_rounds:
            self.play(MarkTeaRound(marked))
        self.skip(round)

    @property
    def state(self):
        return self.match.state

    @property
    def heats(self):
        return [self.state.temperature(cup) for cup in self.state.track]

    @property
    def asked(self):
        """The open question or proposal, and its answers, in words."""
        asked = self.view().question or self.view().proposal
        return asked and [VOICE.say(asked.note), *(VOICE.say(a.label) for a in asked.answers)]

    def skip(self, rounds=1):
        for _ in range(rounds):
            self.play(Next(whole_round=True))

    def choose(self, words):
        self.answer(self.asked.index(words) - 1)

    def serve(self, place=1, meal=MEAL, **options):
        self.play(ScoreServe(meal, self.state.track[place - 1].number, **options))

    def match_table(self, **changes):
        self.play(MatchTable(self.state.layout.replace(**changes)))

    def lay(self, *fans):
        groups = (
            Group(tuple(SeenCard(str(card), 67.0 * column - 100, 0) for card in fan))
            for column, fan in enumerate(fans)
        )
        self.see(Mat(True, tuple(groups)))
