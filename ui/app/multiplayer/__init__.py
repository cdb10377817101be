"""The screens of High Teas for two to four players."""

from ui.app.fronts import Front
from ui.app.multiplayer.demo import start_demo
from ui.app.multiplayer.new_game import NewTableScreen
from ui.app.multiplayer.table import TableScreen
from ui.text.high_teas import HighTeasVoice

FRONT = Front(voice=HighTeasVoice, new_game=NewTableScreen, table=TableScreen, demo=start_demo)
