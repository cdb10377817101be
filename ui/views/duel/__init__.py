"""The pages of the dice duel."""

from ui.art.duel.printables import PRINTABLES
from ui.text.duel import DuelVoice
from ui.views.duel.demo import start_demo
from ui.views.duel.new_game import NewDuelPage
from ui.views.duel.play import DuelPage
from ui.views.duel.rules import topics
from ui.views.registry import GamePages

PAGES = GamePages(DuelVoice, NewDuelPage, DuelPage, start_demo, PRINTABLES, topics)
