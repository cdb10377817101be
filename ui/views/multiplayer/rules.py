"""The rules of High Teas for two to four, for the rules page."""

from companion.high_teas.captains import LETTERS, letter_of
from companion.high_teas.multiplayer.state import State
from companion.match import Match
from ui.art.high_teas.wishes import wish_icons
from ui.text import _
from ui.text.high_teas import HighTeasVoice
from ui.text.serves import captain_name, captain_reward
from ui.views.high_teas.rules import patterns_topic, smashing_topic
from ui.views.topics import Topic, rule


def topics(match: Match[State]) -> list[Topic]:
    """The topics follow the number of players, the house rules and the captains in play."""
    state = match.state
    setup, round, serving = _setup(state), _round(state), _serving(state)
    first = {"setup": setup, "final": serving}.get(state.phase, round)
    others = [round, serving, patterns_topic(), smashing_topic(), _gear(), _captains(state), setup]
    return [first, *(topic for topic in others if topic is not first)]


def _setup(state: State) -> Topic:
    ship = _("Take the ship side for {count} players.").format(count=len(state.seats))
    line_up = _("Line up on the Upper Deck, first player on the left.")
    tiles = _("Lay Serve Twice on its marked space, and random bonus tiles on the rest.")
    if len(state.seats) == 2:
        line_up = _("Line up two pirates each on the Upper Deck, in the order A, B, B, A.")
        tiles = _("Fill the bonus track with random tiles, face up. Leave out Serve Twice.")
    rules = [
        rule(ship, "ship"),
        rule(tiles, "doubloon"),
        rule(line_up, "meeple"),
        rule(_("Everyone takes a chest, a cannon, a monkey and a parrot."), "chest"),
        rule(_("Deal everyone 2 dishes and a tea, unseen (advanced: any three cards)."), "dish"),
        rule(_("Turn up 5 dishes as the Pantry and 3 teas as the Tea Tin."), "tea"),
    ]
    if state.captains:
        rules.append(rule(_("Lay out one card for each of the four captains."), "captain"))
    return Topic("setup", _("Set-up"), rules, checklist=True)


def _round(state: State) -> Topic:
    clean_up = _("Clean Up: keep 10 cards and 5 gear at most. Refill to 5 dishes and 3 teas.")
    if not state.setup.rules.limits_in_last_round:
        clean_up = _("Clean Up: keep 10 cards and 5 gear, except in round 9. Refill both rows.")
    rules = [
        rule(_("Bonus: lift the round's tile. Everyone takes what it shows."), "chest"),
        rule(_("Deploy: in Upper Deck order, put each pirate on any free space."), "ship"),
        rule(
            _("Act from left to right, and line up again in that order. No row is refilled."),
            "meeple",
        ),
        rule(_("The Hold gives teas and gear, and the Galley dishes. The Quarters serve."), "tea"),
        rule(clean_up, "dish"),
        rule(
            _("After round 9, most doubloons wins. A tie goes to most gear and cards left."),
            "trophy",
        ),
    ]
    return Topic("round", _("A round"), rules)


def _serving(state: State) -> Topic:
    twice = _("From round {round} you may serve twice a visit, for one reward card.").format(
        round=state.setup.rules.serve_twice_round
    )
    if len(state.seats) == 2:
        twice = _("Each pirate in the Quarters serves once, and takes its own reward.")
    rules = [
        rule(_("Serve a tea with three dishes that meet its flavours, its flags or both."), "ship"),
        rule(_("You earn that one bounty, plus the value of the three top cards."), "doubloon"),
        rule(_("After serving, the first Quarters space draws a tea from the deck."), "tea"),
        rule(_("The second Quarters space draws a dish."), "dish"),
        rule(twice, "meeple"),
        rule(_("After round 9, serve the crew as often as you can: half, rounded down."), "skull"),
    ]
    return Topic("serving", _("Serving"), rules)


def _gear() -> Topic:
    rules = [
        rule(_("Spend any gear you like while your own pirate acts."), "chest"),
        rule(_("Monkey: draw the top card of either deck, from anywhere on the ship."), "monkey"),
        rule(
            _("Parrot: sell a card from your hand for its parrot value, also at Clean Up."),
            "parrot",
        ),
        rule(
            _("Cannon: discard and refill the Tea Tin from the Hold, the Pantry from the Galley."),
            "cannon",
        ),
        rule(_("After round 9, monkeys still draw and parrots pay in full."), "doubloon"),
    ]
    return Topic("gear", _("Gear"), rules)


def _captains(state: State) -> Topic:
    how = _("Please a captain with a serve to take that reward: one a round, none from the crew.")
    if state.setup.rules.captain_per_serve:
        how = _("Please a captain with a serve to take that reward: one for every serve.")
    wishes = {
        "a": _("A dish with one flavour under one flag"),
        "b": _("Three particular flags"),
        "c": _("A dish with a flavour twice"),
        "d": _("Three elaborate dishes"),
    }
    icons: dict[str, tuple[str, ...]] = dict.fromkeys(LETTERS, ("captain",))
    for card in state.captain_cards:
        wishes[letter_of(card)] = HighTeasVoice().say_captain_card(card)
        icons[letter_of(card)] = wish_icons(card)
    rules = [
        rule(
            _("{wish}: {captain} gives {reward}.").format(
                wish=wishes[letter], captain=captain_name(letter), reward=captain_reward(letter)
            ),
            *icons[letter],
        )
        for letter in LETTERS
    ]
    return Topic("captains", _("Captains"), [rule(how, "chest"), *rules])
