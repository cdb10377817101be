"""Rules and records: values in, values out. No camera, window or pin; threads only in `live`.

The names listed here are public. Every module beneath is internal, and may change.
"""

from companion.errors import BadInput
from companion.high_teas.cards import Dish, Tea
from companion.high_teas.serving import Serve, Verdict, judge_serve
from companion.high_teas.solver import Offer, best_serve

__all__ = ["BadInput", "Dish", "Offer", "Serve", "Tea", "Verdict", "best_serve", "judge_serve"]
