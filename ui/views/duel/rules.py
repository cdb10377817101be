"""The rules of the duel, with this duel's own figures and house rules."""

from companion.duel.cards import ACTIONS
from companion.duel.state import DuelSetup, State
from companion.match import Match
from companion.settings import DuelRules
from ui.text import _
from ui.text.duel import odds, pair_name, set_up, winning_totals
from ui.views.topics import Rule, Topic, rule


def topics(match: Match[State]) -> list[Topic]:
    setup = match.state.setup
    every = [
        Topic("set-up", _("Set-up"), _set_up(setup), checklist=True),
        Topic("turn", _("A turn"), _turn(setup.rules)),
        Topic("cards", _("The cards"), _cards(setup)),
        Topic("tokens", _("Gold and ghost"), _tokens(setup.rules)),
        Topic("winning", _("Winning"), _winning(setup.rules)),
    ]
    return every if match.state.mover is None else [*every[1:], every[0]]


def _set_up(setup: DuelSetup) -> list[Rule]:
    return [
        rule(_("Take a ship each, with its damage marker at nought."), "ship"),
        *(rule(words, icon) for icon, words in set_up(setup.box.crew)),
        rule(_("Each player rolls both dice. The higher roll goes first."), "die"),
    ]


def _turn(rules: DuelRules) -> list[Rule]:
    wild = _("A doubloon makes a pair with any card. Two doubloons are a pair of any kind.")
    if not rules.doubloon_pair:
        wild = _("A doubloon makes a pair with any card but another doubloon.")
    return [
        rule(_("First, if you wish, discard up to 2 cards and draw as many."), "cards"),
        rule(_("Then play one pair of a kind, or pass."), "knife"),
        rule(wild, "doubloon"),
        rule(_("Roll both dice. The pair works if the total is one of its numbers."), "die"),
        rule(_("Hit or miss, discard the pair and draw back up to a full hand."), "cards"),
    ]


def _cards(setup: DuelSetup) -> list[Rule]:
    takes = _("Take an enemy pirate, and lay it beside your ship.")
    effects = {
        "cannon": _("Take an enemy pirate, and add 1 damage to that ship."),
        "desertion": _("An enemy pirate joins your crew."),
        "locker": _("A lost pirate from beside either ship joins your crew."),
    }
    line = _("{pair}, {odds}. {totals}.\n{effect}")
    return [
        rule(
            line.format(
                pair=pair_name(action),
                odds=odds(setup.box.totals[action]),
                totals=winning_totals(setup.box.totals[action]),
                effect=effects.get(action, takes),
            ),
            action,
        )
        for action in ACTIONS
    ]


def _tokens(rules: DuelRules) -> list[Rule]:
    lured = _("Desertion beats a lone ghost too.")
    if not rules.ghost_deserts:
        lured = _("The ghost never deserts.")
    return [
        rule(_("Doubles take the gold, even on a miss or from the other ship."), "die"),
        rule(_("Whoever has the gold holds one card more."), "gold"),
        rule(_("The first ship to lose its crew gets the ghost, and a hand of 3 cards."), "ghost"),
        rule(_("The ghost stays if pirates return, and is always the last to be lost."), "meeple"),
        rule(lured, "desertion"),
    ]


def _winning(rules: DuelRules) -> list[Rule]:
    ghost = _("The ghost then scores 2, like a pirate aboard.")
    if not rules.ghost_scores:
        ghost = _("The ghost then scores nothing.")
    early = _(
        "If you stop early, score 2 for each pirate aboard, 1 for each beside your ship, "
        "and 1 for the gold."
    )
    return [
        rule(_("Sink the other ship with a fourth cannon hit."), "cannon"),
        rule(_("Or beat its crew, and then its ghost."), "ghost"),
        rule(_("If the ghost is on your own ship, beating the other crew is enough."), "meeple"),
        rule(early, "trophy"),
        rule(ghost, "ghost"),
    ]
