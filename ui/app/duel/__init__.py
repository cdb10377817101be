"""The screens of the dice duel."""

from ui.app.duel.demo import start_demo
from ui.app.duel.new_game import NewDuelScreen
from ui.app.duel.table import DuelScreen
from ui.app.fronts import Front
from ui.text.duel import DuelVoice

FRONT = Front(voice=DuelVoice, new_game=NewDuelScreen, table=DuelScreen, demo=start_demo)
