"""`quartermaster best`"""

from collections.abc import Iterator
from pathlib import Path

import click

from companion.errors import BadInput
from companion.high_teas.cards import Dish, Stack, Tea
from companion.high_teas.serving import Guest, Temperature, judge_serve
from companion.high_teas.solver import MAX_HAND, MAX_TEAS, Offer, best_serve
from companion.values import Record
from ui.cli._json_inputs import read_inputs
from ui.cli._output import Printout, answer_each, files_argument, json_option
from ui.text import _
from ui.text.serves import doubloons, spelled_sum

_LIMITS = _(
    "a hand holds at most {max_hand} cards, and at most {max_teas} teas can be offered"
).format(max_hand=MAX_HAND, max_teas=MAX_TEAS)


class _OfferedTea(Tea):
    temperature: Temperature | None = None

    @property
    def offer(self) -> Offer:
        return Offer(Tea(**self.model_dump(exclude={"temperature"})), self.temperature)


class _Puzzle(Record):
    teas: tuple[_OfferedTea, ...]
    hand: tuple[Dish, ...]
    to: Guest = "captain"


@click.command(help=_("Find the best-paying serve in a hand, from JSON files."))
@files_argument
@json_option
def command(files: tuple[Path, ...], as_json: bool) -> None:
    answer_each(files, _answers, as_json)


def _answers(path: Path) -> Iterator[Printout | BadInput]:
    for puzzle in read_inputs(path, _Puzzle, _LIMITS):
        try:
            yield puzzle if isinstance(puzzle, BadInput) else _solve(puzzle)
        except BadInput as error:
            yield error


def _solve(puzzle: _Puzzle) -> Printout:
    offers = [tea.offer for tea in puzzle.teas]
    serve = best_serve(offers, puzzle.hand, puzzle.to)
    if serve is None:
        return Printout(_("No serve is possible."), {"doubloons": 0, "serve": None, "bounty": None})
    verdict = judge_serve(serve)
    assert verdict.payout
    text = _("{pay}: {sum}. Tea {tea} with cards {dishes} (top card first).").format(
        pay=doubloons(verdict.doubloons),
        sum=spelled_sum(verdict.payout, verdict.bounty),
        tea=offers.index(Offer(serve.tea, serve.temperature)) + 1,
        dishes=_numbered(serve.dishes, puzzle.hand),
    )
    cards = serve.model_dump(mode="json", exclude_none=True)
    return Printout(
        text, {"doubloons": verdict.doubloons, "serve": cards, "bounty": verdict.bounty}
    )


def _numbered(dishes: tuple[Stack, ...], hand: tuple[Dish, ...]) -> str:
    """Each card by its place in the hand, counted from 1: "1 | 4+2 | 5"."""
    unused: list[Dish | None] = list(hand)

    def number(card: Dish) -> str:
        place = unused.index(card)
        unused[place] = None
        return str(place + 1)

    return " | ".join("+".join(map(number, stack)) for stack in dishes)
