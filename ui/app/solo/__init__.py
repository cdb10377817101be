"""The screens of the solo game."""

from ui.app.fronts import Front
from ui.app.solo.demo import start_demo
from ui.app.solo.new_game import NewSoloScreen
from ui.app.solo.table import SoloScreen
from ui.text.solo import SoloVoice

FRONT = Front(voice=SoloVoice, new_game=NewSoloScreen, table=SoloScreen, demo=start_demo)
