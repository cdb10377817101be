"""The pages of High Teas for two to four players."""

from ui.art.high_teas.printables import GROUP_PRINTABLES
from ui.text.high_teas import HighTeasVoice
from ui.views.multiplayer.demo import start_demo
from ui.views.multiplayer.new_game import NewHighTeasPage
from ui.views.multiplayer.play import HighTeasPage
from ui.views.multiplayer.rules import topics
from ui.views.registry import GamePages

PAGES = GamePages(
    HighTeasVoice, NewHighTeasPage, HighTeasPage, start_demo, GROUP_PRINTABLES, topics
)
