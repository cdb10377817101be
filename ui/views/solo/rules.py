"""The rules of the solo game, for the rules page."""

from companion.high_teas.ships import GEAR
from companion.high_teas.solo.state import State
from companion.match import Match
from ui.text import _
from ui.text.solo import deck_name, gear_rules
from ui.text.voice import signed
from ui.views.high_teas.rules import patterns_topic, smashing_topic
from ui.views.topics import Topic, rule


def topics(match: Match[State]) -> list[Topic]:
    state = match.state
    play = [_round(), _teas(state), _serving(), patterns_topic(), smashing_topic(), _gear()]
    return [_setup(state), *play] if state.phase == "setup" else [*play, _setup(state)]


def _setup(state: State) -> Topic:
    deck = state.setup.deck
    teas = _("Shuffle the 10 teas marked {deck}, and turn up one. That is tea 1.")
    rules = [
        rule(_("Turn the ship and your chest to their solo sides."), "ship"),
        rule(teas.format(deck=deck_name(deck)), deck),
        rule(_("Shuffle the dishes. Take 2, and turn up 5 as the Pantry."), "dish"),
        rule(_("Take two pirates, a cannon, a monkey and a parrot."), "chest"),
        rule(_("Lay the 9 bonus tiles face up at random, without Serve Twice."), "doubloon"),
        rule(_("Leave the scallywags in the box: they move on this screen."), "skull"),
    ]
    return Topic("setup", _("Set-up"), rules, checklist=True)


def _round() -> Topic:
    rules = [
        rule(_("Take the round's bonus tile, then put both pirates on free spaces."), "ship"),
        rule(_("Hold: pour a tea, reheat one, or take two different gear tokens."), "tea"),
        rule(_("Galley: take what the space shows. The Pantry is not refilled yet."), "dish"),
        rule(
            _("A scallywag in the Galley discards its Pantry slot's dish. Gaps count as slots."),
            "skull",
        ),
        rule(_("Quarters: each pirate there may serve once."), "captain"),
        rule(_("Clean Up: pour a tea, refill the Pantry, keep 7 cards and 5 gear."), "chest"),
    ]
    return Topic("round", _("A round"), rules)


def _teas(state: State) -> Topic:
    cooling = _("A tea cools a space each round: {heats}. After that it is lost.")
    rules = [
        rule(_("Lay the teas in a row as you turn them up, and leave the gaps."), "tea"),
        rule(cooling.format(heats=", ".join(map(signed, state.board.temperatures))), "skull"),
        rule(_("Reheating makes one tea two spaces hotter, up to the hottest."), "tea"),
        rule(_("A Take a Tea tile pours one more. An empty deck pours nothing."), "chest"),
    ]
    return Topic("teas", _("Teas"), rules)


def _serving() -> Topic:
    rules = [
        rule(_("Serve a tea on the track with three dishes: flavours and flags both."), "captain"),
        rule(_("You earn its combo bounty, the three top cards and its temperature."), "doubloon"),
        rule(_("Box all the served cards, and take a gear token."), "chest"),
        rule(_("Five teas after round 9 is a win. There are no final serves."), "tea"),
        rule(_("Overruled serves and added doubloons win no trophy."), "trophy"),
    ]
    return Topic("serving", _("Serving"), rules)


def _gear() -> Topic:
    rules = [
        rule(_("Spend any gear while one of your pirates acts, anywhere on the ship."), "chest"),
        *(rule(gear_rules(gear), gear) for gear in GEAR),
        rule(_("A scallywag who acts after a cannon steals from the new cards."), "skull"),
    ]
    return Topic("gear", _("Gear"), rules)
