"""The screens of High Teas. The solo game and the card library borrow its cards and forms."""

from ui.app.fronts import Front
from ui.app.high_teas.demo import start_demo
from ui.app.high_teas.new_game import NewTableScreen
from ui.app.high_teas.table import TableScreen
from ui.text.high_teas import HighTeasVoice

FRONT = Front(voice=HighTeasVoice, new_game=NewTableScreen, table=TableScreen, demo=start_demo)
