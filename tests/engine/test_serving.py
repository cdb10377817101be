import json
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.high_teas.captains import CAPTAIN_CARDS
from companion.high_teas.cards import FLAVOR_PATTERNS, FLEET_PATTERNS, FLEETS, Dish
from companion.high_teas.serving import judge_serve
from tests.cards import serve, serves
from tests.support import count
from ui.text.serves import ServeVoice

THREE = ["salt", "fruit", "chocolate"]


def can_pick(stack, wanted):
    """Whether these icons can be pointed at, one by one, somewhere in the stack."""
    icons = [icon for card in stack for icon in card.flavors]
    return any(list(picked) == wanted for picked in permutations(icons, len(wanted)))


def brute_force(served):
    """The rulebook again, sharing nothing with the product: every legal table is written out."""
    stacks, tea = served.dishes, served.tea
    menus = {
        **{f"all-{icon}": [[[icon]] * 3] for icon in THREE},
        "one-of-each": [[[icon] for icon in order] for order in permutations(THREE)],
        "two-of-each": [[[icon, icon] for icon in order] for order in permutations(THREE)],
        "two-icons": list(product([list(pair) for pair in product(THREE, THREE)], repeat=3)),
    }
    fleets = {
        **{fleet: [(fleet,) * 3] for fleet in FLEETS},
        "same": [(fleet,) * 3 for fleet in FLEETS],
        "different": list(permutations(FLEETS, 3)),
    }

    def meets(pattern):
        return any(all(map(can_pick, stacks, menu)) for menu in menus[pattern])

    flags = tuple(stack[0].fleet for stack in stacks)
    bounty = {(True, True): "combo", (True, False): "flavor", (False, True): "fleet"}.get(
        (meets(tea.flavor), flags in fleets[tea.fleet])
    )
    if bounty is None or (served.to == "solo" and bounty != "combo"):
        return None, 0, []
    total = getattr(tea, f"{bounty}_bounty") + sum(stack[0].value for stack in stacks)
    if served.to == "crew":
        return bounty, int(total / 2), []
    if served.to == "solo":
        return bounty, max(total + served.temperature, 0), []
    a_cards = [
        ("salt", "pink"),
        ("fruit", "purple"),
        ("chocolate", "green"),
        ("chocolate", "orange"),
    ]
    captains = [
        *(
            f"a-{i}-{f}"
            for i, f in a_cards
            if any(s[0].fleet == f and can_pick(s, [i]) for s in stacks)
        ),
        *(f"b-no-{f}" for f in FLEETS if f not in flags and flags in fleets["different"]),
        *(f"c-two-{i}" for i in THREE if any(can_pick(stack, [i, i]) for stack in stacks)),
        *["d-all-smashed"] * (min(map(len, stacks)) > 1),
        *["d-two-of-each"] * meets("two-of-each"),
        *["d-all-three"] * all(can_pick(stack, THREE) for stack in stacks),
    ]
    return bounty, total, sorted(captains)


@given(serves())
@settings(max_examples=count(ci=300, soak=10_000))
def test_the_checker_agrees_with_brute_force(served):
    verdict = judge_serve(served)
    assert (verdict.bounty, verdict.doubloons, list(verdict.captains)) == brute_force(served)
    assert verdict.legal == (verdict.bounty is not None)


@given(serves(), st.permutations(range(3)))
def test_the_order_of_the_dishes_does_not_matter(served, order):
    before, after = (
        judge_serve(served),
        judge_serve(served.replace(dishes=[served.dishes[i] for i in order])),
    )
    assert (after.bounty, after.doubloons, after.captains) == (
        before.bounty,
        before.doubloons,
        before.captains,
    )


@given(serves())
def test_supplying_the_icons_that_are_said_to_be_lacking_meets_the_flavours(served):
    stacks = [list(stack) for stack in served.dishes]
    for gap in judge_serve(served).gaps:
        if "count" in gap.facts:
            icons = [gap.facts.get("flavor", "salt")] * gap.facts["count"]
            stacks[gap.facts["dish"] - 1].append(Dish(flavors=icons, fleet="pink", value=0))
    assert judge_serve(served.replace(dishes=stacks, to="captain", temperature=None)).bounty in (
        "flavor",
        "combo",
    )


def test_the_box_has_six_flavour_patterns_six_fleet_patterns_and_14_captain_cards():
    assert (len(FLAVOR_PATTERNS), len(FLEET_PATTERNS), len(CAPTAIN_CARDS)) == (6, 6, 14)


@pytest.mark.parametrize(
    ("served", "words"),
    [
        (
            serve("all-salt", "pink", "s pink 1", "f purple 1", "s pink 1"),
            "No bounty is met. Dish 2 lacks salt and the pink flag.",
        ),
        (
            serve("two-of-each", "different", "ss pink 1", "ff green 1", "s pink 1"),
            "No bounty is met. Dish 3 lacks 2 chocolate and a flag of its own.",
        ),
        (
            serve("two-icons", "same", "s pink 1", "ff green 1", "sc green 1"),
            "No bounty is met. Dish 1 lacks a second icon and the green flag.",
        ),
        (
            serve("one-of-each", "same", "sf pink 1", "s pink 1", "s pink 1", to="solo"),
            "A solo serve must be a combo. Dish 3 lacks chocolate.",
        ),
        (serve("all-salt", "pink", "s pink 1", "s pink 1"), "A serve is three dishes, not 2."),
    ],
)
def test_a_refusal_says_which_dish_lacks_what(served, words):
    assert ServeVoice().say(judge_serve(served).refusal) == words


def test_every_worked_serve_is_judged_right(shared, cli, tmp_path):
    cases = json.loads((shared / "serves.json").read_text())["cases"]
    (tmp_path / "serves.json").write_text(json.dumps([case["input"] for case in cases]))
    result = cli("serve", tmp_path / "serves.json", "--json")
    assert result.exit_code == 0
    for case, line in zip(cases, result.lines, strict=True):
        assert {key: line[key] for key in case["expect"]} == case["expect"], case["name"]
