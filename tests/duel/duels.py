"""A duel to test with: a box whose totals are easy to keep in mind, and a table with a camera."""

from companion.duel import GAME
from companion.duel.box import PRACTICE_BOX, BoxFigures
from companion.duel.cards import ACTIONS, PRACTICE_IDS, STICKER_IDS
from companion.duel.intents import GoFirst, MatchTable, Play
from companion.duel.state import DuelSetup, Pair, Ship
from companion.duel.turn import Turn
from companion.game import Player
from companion.match import Match
from companion.settings import DuelRules
from companion.sightings import Die, Group, Mat, Roll, SeenCard, Unread
from tests import sitting
from ui.text.duel import DuelVoice

RED, BLUE = 0, 1
PLAYERS = (Player(color="red"), Player(color="blue"))
BOX = BoxFigures(crew=3, totals=dict.fromkeys(ACTIONS, (7, 8)))
HIT, MISS, DOUBLE_HIT, DOUBLE_MISS = (3, 4), (1, 2), (4, 4), (1, 1)
VOICE = DuelVoice(PLAYERS)


def unopened(box=BOX, **rules):
    return Match.of(GAME, DuelSetup(players=PLAYERS, box=box, rules=DuelRules(**rules)))


def duel(red=None, blue=None, **rules):
    """Red is to move. Ships may be given as dicts."""
    if red is None:
        return unopened(**rules).play(GoFirst(RED))
    return unopened(**rules).play(MatchTable((Ship(**red), Ship(**blue)), RED, any_count=True))


def play(seat, action, dice, **more):
    return Play(Pair(seat=seat, action=action), dice, **more)


class Sitting(sitting.Sitting):
    """A session, with plain sightings in place of the camera."""

    def __init__(self, match=None, table=None):
        super().__init__(match or duel(), table)

    def lay(self, red="", blue="", doubts=(), ids=None):
        """All that lies at each end, such as "knife doubloon"."""
        ids = ids or (PRACTICE_IDS if self.match.setup.box == PRACTICE_BOX else STICKER_IDS)
        groups = [
            Group((SeenCard(str(ids[kind]), x_mm, -60 + 30 * at),))
            for x_mm, kinds in ((-100, red), (100, blue))
            for at, kind in enumerate(kinds.split())
        ]
        self.see(Mat(True, tuple(groups), tuple(doubts)))

    def throw(self, faces, sure=True, unread=0):
        self.see(
            Roll(
                tuple(Die(face, (0, 0, 40, 40), 0.99) for face in faces),
                sure,
                (Unread((50, 0, 40, 40)),) * unread,
            )
        )

    def tap(self, seat, action):
        self.apply(Turn(self.view()).for_kind(Pair(seat=seat, action=action), self.view().serial))

    def enter(self, dice):
        self.apply(Turn(self.view()).for_dice(dice, self.view().serial))

    def choose(self, label):
        self.answer(self.offers.index(label))

    @property
    def offers(self):
        asked = self.view().question or self.view().proposal
        return [VOICE.say(answer.label) for answer in asked.answers] if asked else []

    @property
    def says(self):
        view = self.view()
        asked = view.question or view.proposal
        return VOICE.say(asked.note if asked else view.prompt.todo)

    @property
    def plays(self):
        history = self.match.state.history
        return [(e.pair.seat, e.pair.action, e.dice) for e in history if e.kind == "played"]
