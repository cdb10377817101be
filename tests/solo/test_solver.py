import json
from itertools import combinations, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.high_teas.cards import FLAVOR_PATTERNS, FLAVORS, FLEET_PATTERNS, FLEETS, Dish, Tea
from companion.high_teas.serving import Serve, judge_serve
from companion.high_teas.solver import Offer, best_serve
from tests.support import count


def dish(icons, fleet="pink", value=1):
    names = {flavor[0]: flavor for flavor in FLAVORS}
    return Dish(flavors=tuple(names[icon] for icon in icons), fleet=fleet, value=value)


def tea(flavor, fleet, bounties=(3, 4, 9)):
    figures = dict(zip(("flavor_bounty", "fleet_bounty", "combo_bounty"), bounties, strict=True))
    return Tea(flavor=flavor, fleet=fleet, **figures)


def brute_force(offers, hand, to):
    """Judge every choice of tops, with every other card left out or buried under any of them."""
    scores = []
    for tops in combinations(range(len(hand)), 3):
        rest = [card for place, card in enumerate(hand) if place not in tops]
        for under in product(range(4), repeat=len(rest)):
            dishes = tuple(
                (hand[top], *(card for card, at in zip(rest, under, strict=True) if at == number))
                for number, top in enumerate(tops)
            )
            for face, heat in offers:
                serve = Serve.model_construct(tea=face, dishes=dishes, to=to, temperature=heat)
                scores.append(score(serve))
    return max(filter(None, scores), default=None)


def score(serve):
    verdict = judge_serve(serve)
    return (verdict.doubloons, -sum(map(len, serve.dishes))) if verdict.legal else None


figures = st.integers(0, 6)
dishes = st.builds(
    dish, st.text("sfc", min_size=0, max_size=3), st.sampled_from(FLEETS[:3]), st.integers(0, 2)
)
teas = st.builds(
    tea,
    st.sampled_from(FLAVOR_PATTERNS),
    st.sampled_from(FLEET_PATTERNS),
    st.tuples(figures, figures, figures),
)


@settings(max_examples=count(ci=20, soak=300))
@given(
    st.lists(st.tuples(teas, st.integers(-4, 3)), min_size=1, max_size=2),
    st.integers(3, 7).flatmap(lambda size: st.lists(dishes, min_size=size, max_size=size)),
    st.sampled_from(("captain", "crew", "solo")),
)
@example([(tea("two-of-each", "same"), 0)], [dish(icons) for icons in "ssffccs"], "solo")
def test_the_solver_equals_brute_force(offered, hand, to):
    offers = [Offer(face, heat if to == "solo" else None) for face, heat in offered]
    serve = best_serve(offers, hand, to)
    assert (serve and score(serve)) == brute_force(offers, hand, to)
    for card in (card for stack in serve.dishes for card in stack) if serve else ():
        hand.remove(card)  # each card is held, and used once


def test_it_smashes_when_that_pays_more():
    hand = [dish("s", value=3), dish("s", value=2), dish("f", value=3), dish("s", "green", 0)]
    serve = best_serve([Offer(tea("all-salt", "pink"))], hand)
    assert score(serve) == (9 + 3 + 2 + 3, -4)
    assert (hand[2], hand[3]) in serve.dishes


def test_a_compulsory_combo_is_avoided_when_a_single_bounty_pays_more():
    hand = [dish("s"), dish("s"), dish("s"), dish("f")]
    assert score(best_serve([Offer(tea("all-salt", "pink", (1, 8, 2)))], hand)) == (8 + 3, -3)


def test_temperature_decides_between_solo_teas():
    offers = [
        Offer(tea("all-salt", "pink"), -4),
        Offer(tea("all-salt", "same", (0, 0, 3)), 3),
    ]
    serve = best_serve(offers, [dish("s")] * 3, "solo")
    assert (serve.tea, serve.temperature, score(serve)) == (*offers[1], (3 + 3 + 3, -3))


@pytest.mark.parametrize(
    ("teas", "cards", "heat", "cause"),
    [(1, 21, None, "at most 20 cards"), (31, 3, None, "at most 30 teas"), (1, 3, 2, "temperature")],
)
def test_a_limit_is_named(teas, cards, heat, cause):
    with pytest.raises(BadInput, match=cause):
        best_serve([Offer(tea("all-salt", "pink"), heat)] * teas, [dish("s")] * cards)


def puzzle(hand, heat=None, **more):
    face = tea("all-salt", "pink").model_dump(exclude_none=True)
    heats = {} if heat is None else {"temperature": heat}
    return {"teas": [face | heats], "hand": [card.model_dump() for card in hand], **more}


def test_the_command_answers_each_input_with_a_serve_that_serve_accepts(cli, tmp_path):
    salt = [dish("s", value=2)] * 3
    inputs = [puzzle(salt), puzzle(salt, to="crew"), puzzle(salt, -4, to="solo"), puzzle(salt[:2])]
    (tmp_path / "hands.json").write_text(json.dumps(inputs))
    answers = cli("best", tmp_path / "hands.json", "--json").lines
    assert [answer["doubloons"] for answer in answers] == [15, 7, 11, 0]
    assert answers[3]["serve"] is None

    (tmp_path / "serves.json").write_text(json.dumps([answer["serve"] for answer in answers[:3]]))
    judged = cli("serve", tmp_path / "serves.json", "--json").lines
    assert [line["doubloons"] for line in judged] == [15, 7, 11]


def test_the_command_tells_people_which_cards_to_use(cli, tmp_path):
    hand = [dish("s"), dish("f", value=3), dish("s"), dish("s", "green")]
    (tmp_path / "hand.json").write_text(json.dumps(puzzle(hand)))
    assert "Tea 1 with cards 1 | 2+4 | 3" in cli("best", tmp_path / "hand.json").stdout


def test_a_bad_input_costs_only_its_own_line(cli, tmp_path):
    inputs = [puzzle([dish("s")] * 21), {"hand": []}, puzzle([dish("s")] * 20)]
    (tmp_path / "hands.json").write_text(json.dumps(inputs))
    result = cli("best", tmp_path / "hands.json", "--json")
    assert result.exit_code == 2
    assert "at most 20 cards" in result.lines[0]["error"]
    assert "teas" in result.lines[1]["error"]
    assert result.lines[2]["doubloons"] == 12
