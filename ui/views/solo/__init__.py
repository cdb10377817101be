"""The pages of the solo game."""

from ui.art.high_teas.printables import SOLO_PRINTABLES
from ui.text.solo import SoloVoice
from ui.views.registry import GamePages
from ui.views.solo.demo import start_demo
from ui.views.solo.new_game import NewSoloPage
from ui.views.solo.play import SoloPage
from ui.views.solo.rules import topics

PAGES = GamePages(SoloVoice, NewSoloPage, SoloPage, start_demo, SOLO_PRINTABLES, topics)
