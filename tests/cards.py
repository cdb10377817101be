"""Cards, serves and mats written briefly, and Hypothesis strategies for them."""

from hypothesis import strategies as st

from companion.high_teas.cards import FLAVOR_PATTERNS, FLAVORS, FLEET_PATTERNS, FLEETS, Dish, Tea
from companion.high_teas.serving import Payout, Serve
from companion.sightings import Group, Mat, SeenCard

_ICONS = {"s": "salt", "f": "fruit", "c": "chocolate"}


def dish(words):
    """ "sf pink 2" has salt and fruit, a pink flag and a value of 2."""
    icons, fleet, value = words.split()
    return Dish(flavors=[_ICONS[icon] for icon in icons], fleet=fleet, value=int(value))


def serve(flavor, fleet, *dishes, to="captain"):
    """The tea pays 3 for flavour, 4 for fleet, 9 for both. "a / b" smashes b under a."""
    tea = Tea(flavor=flavor, fleet=fleet, flavor_bounty=3, fleet_bounty=4, combo_bounty=9)
    return Serve(tea=tea, dishes=[[dish(card) for card in d.split("/")] for d in dishes], to=to)


def figures(bounty, *values):
    return Payout(bounty=bounty, dishes=values)


def mat(*columns, doubts=()):
    """A sighting of these marker ids, a column to a group, top card first."""
    groups = tuple(
        Group(
            tuple(SeenCard(str(marker), -100 + 67 * x, -19 * y) for y, marker in enumerate(column))
        )
        for x, column in enumerate(columns)
    )
    return Mat(found=True, groups=groups, doubts=doubts)


dishes = st.builds(
    Dish,
    flavors=st.lists(st.sampled_from(FLAVORS), max_size=3),
    fleet=st.sampled_from(FLEETS),
    value=st.integers(0, 6),
)
teas = st.builds(
    Tea,
    flavor=st.sampled_from(FLAVOR_PATTERNS),
    fleet=st.sampled_from(FLEET_PATTERNS),
    flavor_bounty=st.integers(0, 12),
    fleet_bounty=st.integers(0, 12),
    combo_bounty=st.integers(0, 12),
)


@st.composite
def serves(draw):
    to = draw(st.sampled_from(["captain", "crew", "solo"]))
    stacks = st.lists(st.lists(dishes, min_size=1, max_size=4), min_size=3, max_size=3)
    temperature = draw(st.integers(-4, 3)) if to == "solo" else None
    return Serve(tea=draw(teas), dishes=draw(stacks), to=to, temperature=temperature)
