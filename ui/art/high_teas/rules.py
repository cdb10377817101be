"""How to play, in brief, for the practice set's opening page."""

from collections.abc import Sequence

from companion.high_teas.cards import Card, Dish, Tea
from ui.art.cards import draw_card
from ui.art.palette import SEA
from ui.art.paper import FRAME_WIDTH
from ui.art.pen import TITLE, Pen
from ui.art.pieces import TYPE_MM, Section
from ui.text import _
from vision.layout import STRIP_MM


def serving() -> Section:
    return (
        _("Serving tea"),
        (
            _(
                "A serve is one tea and three dishes. The tea asks for a pattern of flavours and "
                "a pattern of flags. Match either for its bounty, or both for the bottom one "
                "instead, then add the three dishes’ values."
            ),
            _("Extra icons do no harm, but a dish fills only one place in a pattern."),
            _(
                "Any dish may be a smash: several cards fanned downward. All their flavours count, "
                "but only the top card’s flag and value."
            ),
        ),
    )


def setting_up() -> Section:
    return (
        _("Setting up, for 2 to 4"),
        (
            _(
                "Use the ship for your number. Everyone takes a chest, one gear of each kind, two "
                "dishes, a tea and a pirate. Line the pirates up on the Upper Deck. Two players "
                "have two each, and the first player takes both ends of the line."
            ),
            _(
                "Turn up three teas (the Tea Tin) and five dishes (the Pantry). Put both Serve "
                "Twice tiles on their round, if the ship marks one, and other tiles face up at "
                "random on the rest of the Bonus Track."
            ),
        ),
    )


def each_round() -> Section:
    return (
        _("Each of the nine rounds"),
        (
            _(
                "1. Bonus. Lift the round’s tile, and everyone takes what it shows. From the Serve "
                "Twice round on, a pirate in the Quarters may serve two meals, for one reward card."
            ),
            _("2. Deploy. In Upper Deck order, stand each pirate on a free space."),
            _(
                "3. Actions. Work along the ship from space 1. Take cards from the face-up row or "
                "blind from the deck; rows do not refill yet. Spend any gear during your action, "
                "then go to the first free place on the Upper Deck."
            ),
            _(
                "4. Clean Up. Keep at most ten cards (parrots may sell the excess) and five gear. "
                "Refill both rows. An empty deck is remade from its shuffled discards."
            ),
        ),
    )


def ending() -> Section:
    return (
        _("The end"),
        (
            _(
                "After round 9, spend any monkeys and parrots, and serve the crew what you can: "
                "each serve pays half, rounded down. Most doubloons wins; a tie goes to most "
                "cards plus gear."
            ),
        ),
    )


def captains() -> Section:
    return (
        _("Captains (optional)"),
        (
            _(
                "Lay out one random card for each of A, B, C and D. Once a round, a serve in the "
                "Quarters that grants a captain’s wish also earns you that captain’s reward."
            ),
        ),
    )


def alone() -> Section:
    return (
        _("Playing alone"),
        (
            _(
                "Use the solo board, and the ten teas with a heart (or a star, which is harder). "
                "Take two pirates, two dishes and one gear of each kind. The other three colours "
                "are scallywags: stand one pair on the two As, one on the Bs and one on the Cs. "
                "Deal the Pantry and nine bonus tiles, and pour a tea onto the hottest space."
            ),
            _(
                "Each round, take the bonus (a tea tile pours one), then put your pirates on two "
                "free spaces and act from space 1. A scallywag in the Galley discards the dish "
                "under its twin. Serve a tea from the track: it must match both patterns, and its "
                "temperature changes the pay. Served cards leave the game."
            ),
            _(
                "Then slide the teas one space colder, pour another, refill the Pantry, move every "
                "scallywag one place right (wrapping round), and keep at most seven cards and five "
                "gear. Serve five teas in nine rounds to win."
            ),
        ),
    )


_EXAMPLE_TEA = Tea(
    flavor="all-fruit", fleet="different", flavor_bounty=3, fleet_bounty=2, combo_bounty=6
)
_EXAMPLE_DISHES = (  # each from its top card down
    (Dish(flavors=("fruit",), fleet="pink", value=2),),
    (Dish(flavors=("salt", "fruit"), fleet="green", value=1),),
    (
        Dish(flavors=("chocolate",), fleet="orange", value=3),
        Dish(flavors=("fruit",), fleet="pink", value=1),
    ),
)


def draw_example(pen: Pen) -> None:
    scale = 0.35
    stacks: list[Sequence[Card]] = [(_EXAMPLE_TEA,), *_EXAMPLE_DISHES]
    for place, stack in enumerate(stacks):
        for fanned, card in enumerate(reversed(stack)):
            with pen.at(place * 23.2, fanned * STRIP_MM * scale, scale):
                draw_card(pen, card)
    left = FRAME_WIDTH / 2 + 4
    pen.text(_("A serve worth 12"), left, 3, 4.8, TITLE, SEA, "left")
    words = _(
        "This tea wants fruit in every dish, and three different flags. The third dish is a "
        "smash: its covered card lends the fruit, and its top card gives an orange flag and a 3. "
        "Both patterns match, so the tea pays 6, and the dishes add 2 + 1 + 3."
    )
    pen.paragraph(words, left, 9, FRAME_WIDTH - left, TYPE_MM)
