"""The solo player's hand, which is kept all game and follows the serves."""

from itertools import chain, takewhile
from typing import Literal, Self

from pydantic import Field

from companion.high_teas.cards import Tea, same_tea
from companion.high_teas.hand import Hand
from companion.high_teas.serving import Serve
from companion.high_teas.solo.state import State
from companion.values import Record

HAND_MEMO = "solo-hand"


class _Served(Record):
    """A serve by its ledger line, with the hand before and after it."""

    line: int
    serve: Serve | None  # None for one that was entered as figures
    before: Hand
    after: Hand
    checked: bool = False  # the player has since said that the hand is right

    @property
    def left_cards_behind(self) -> bool:
        """Whether the hand may still hold cards of this serve."""
        gone = len(self.before.dishes) - len(self.after.dishes)
        unknown = self.serve is None or gone < len([*chain(*self.serve.dishes)])
        return unknown and bool(self.after.dishes)


class KeptHand(Record):
    """The hand of one game. It is no secret, so it is stored, and outlasts a restart."""

    version: Literal[1] = 1
    game: str | None = None  # the key that the game is stored under
    hand: Hand = Field(default_factory=Hand)
    served: tuple[_Served, ...] = ()

    @property
    def may_hold_served_cards(self) -> bool:
        """Whether a serve's cards could not be told, and the hand is unchecked since then."""
        unchecked = takewhile(lambda one: not one.checked, reversed(self.served))
        return any(one.left_cards_behind for one in unchecked)

    def holding(self, hand: Hand, *, checked: bool = False) -> Self:
        """Change the hand. Until it is checked, what leaves it goes with the last serve."""
        if not self.may_hold_served_cards:
            return self.replace(hand=hand)
        *earlier, last = self.served
        last = last.replace(after=hand, checked=checked or not hand.dishes)
        return self.replace(hand=hand, served=(*earlier, last))

    def following(self, state: State) -> Self:
        """Give back the cards of serves that no longer stand, and drop those of new ones.

        A tea that has left the game leaves the hand too.
        """
        standing = {
            line: paid.serve and paid.serve.replace(temperature=None)
            for line, paid in state.ledger.standing("serve").items()
        }
        served = [one for one in self.served if (one.line, one.serve) in standing.items()]
        hand = self.hand
        for one in reversed(self.served):
            if one not in served:
                hand = hand.regaining(one.before, one.after)
        for line in sorted(standing.keys() - {one.line for one in served}):
            serve = standing[line]
            after = hand.after(serve) if serve else hand
            served.append(_Served(line=line, serve=serve, before=hand, after=after))
            hand = after
        teas = (card for card in hand.cards if isinstance(card, Tea))
        gone = [tea for tea in teas if any(same_tea(other, tea) for other in state.gone_teas)]
        return self.replace(hand=hand.without(*gone), served=tuple(served))
