"""What one roll does to the two ships: the card, then the ghost, then the gold."""

from companion.duel.cards import Action
from companion.duel.state import (
    HITS_TO_SINK,
    SEATS,
    Dice,
    Effect,
    Ended,
    Ending,
    Pair,
    Played,
    Ship,
    State,
    foe_of,
)
from companion.settings import DuelRules

STANDING_POINTS = 2


def points(ship: Ship, rules: DuelRules) -> int:
    """Victory points, for a game that is interrupted."""
    standing = ship.crew + (ship.ghost and rules.ghost_scores)
    return STANDING_POINTS * standing + ship.lost + ship.gold


def hits(state: State, action: Action, dice: Dice) -> bool:
    return sum(dice) in state.setup.box.totals[action]


def raisable(state: State) -> list[int]:
    """The ships that have a lost pirate beside them."""
    return [seat for seat in SEATS if state.ships[seat].lost]


def resolve(
    state: State, pair: Pair, dice: Dice, raise_from: int | None
) -> tuple[Played] | tuple[Played, Ended]:
    """`raise_from` matters only when the Locker hits, and is None if nobody is lost."""
    own, foe = state.ships[pair.seat], state.ships[foe_of(pair.seat)]
    effect: Effect
    if not hits(state, pair.action, dice):
        effect = "miss"
    elif pair.action == "desertion":
        effect, own, foe = _lure(own, foe, state.setup.rules)
    elif pair.action != "locker":
        effect, own, foe = _attack(own, foe, by_cannon=pair.action == "cannon")
    elif raise_from is None:
        effect = "locker-empty"
    else:
        effect, own = "pirate-raised", own.replace(crew=own.crew + 1)
        if raise_from == pair.seat:
            own = own.replace(lost=own.lost - 1)
        else:
            foe = foe.replace(lost=foe.lost - 1)

    ending = _ending(own, foe, effect)
    ghost_boards = not (ending or foe.crew or foe.ghost)
    if ghost_boards:
        foe = foe.replace(ghost=True)
    takes_gold = dice[0] == dice[1] and not (ending or own.gold)
    robbed = foe.gold
    if takes_gold:
        own, foe = own.replace(gold=True), foe.replace(gold=False)

    played = Played(
        pair=pair,
        dice=dice,
        effect=effect,
        raised_from=raise_from if effect == "pirate-raised" else None,
        ghost_boards=ghost_boards,
        gold_from=("foe" if robbed else "middle") if takes_gold else None,
        ships=(own, foe) if pair.seat == SEATS[0] else (foe, own),
    )
    return (played, Ended(how=ending, winner=pair.seat)) if ending else (played,)


def _attack(own: Ship, foe: Ship, *, by_cannon: bool) -> tuple[Effect, Ship, Ship]:
    foe = foe.replace(damage=foe.damage + by_cannon)
    if not foe.crew:  # the ghost is always the last to be lost
        return "ghost-lost", own, foe.replace(ghost=False)
    return "pirate-lost", own.replace(lost=own.lost + 1), foe.replace(crew=foe.crew - 1)


def _lure(own: Ship, foe: Ship, rules: DuelRules) -> tuple[Effect, Ship, Ship]:
    if foe.crew:
        return "pirate-deserted", own.replace(crew=own.crew + 1), foe.replace(crew=foe.crew - 1)
    if rules.ghost_deserts:
        return "ghost-lost", own, foe.replace(ghost=False)
    return "ghost-unmoved", own, foe


def _ending(own: Ship, foe: Ship, effect: Effect) -> Ending | None:
    if foe.damage == HITS_TO_SINK:
        return "sunk"
    if effect == "ghost-lost":
        return "ghost-lost"
    # There is one ghost only, so the second crew to fall has no last chance.
    return "crew-lost" if own.ghost and not foe.crew else None
