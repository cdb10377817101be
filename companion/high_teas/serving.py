"""Judge one serve ("Earning Doubloons by Serving Tea")."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from companion.high_teas import captains
from companion.high_teas.cards import Figure, Stack, Tea
from companion.high_teas.patterns import flavor_gaps, fleet_gaps
from companion.language import _
from companion.values import Note, Record, note

DISHES_PER_SERVE = 3
MAX_CARDS = 30

Bounty = Literal["flavor", "fleet", "combo"]
Guest = Literal["captain", "crew", "solo"]
Temperature = Annotated[int, Field(ge=-4, le=3)]


class Serve(Record):
    """A tea and its dishes, each a stack with the top card first."""

    tea: Tea
    dishes: Annotated[tuple[Stack, ...], Field(max_length=MAX_CARDS)]
    to: Guest = "captain"
    temperature: Temperature | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if sum(map(len, self.dishes)) > MAX_CARDS:
            raise ValueError(
                _("a serve holds at most {max_cards} cards").format(max_cards=MAX_CARDS)
            )
        if self.temperature and self.to != "solo":
            raise ValueError(_('a temperature applies only when "to" is "solo"'))
        return self


def bounties_for(to: Guest) -> tuple[Bounty, ...]:
    """List the bounties that can be paid. A solo serve must be a combo."""
    return ("combo",) if to == "solo" else get_args(Bounty)


def pay(printed: int, to: Guest, temperature: int = 0) -> int:
    """The crew pays half of the whole serve, rounded down; a cold tea never costs money."""
    return printed // 2 if to == "crew" else max(0, printed + temperature)


class Payout(Record):
    """The figures of a serve as printed, from which its pay follows.

    A serve that was entered as one total has that in place of the bounty, and no dishes.
    """

    bounty: Figure
    dishes: tuple[Figure, ...]  # top cards only: see "Smashing Dishes"
    to: Guest = "captain"
    temperature: int = 0

    @classmethod
    def total(cls, printed: int) -> Self:
        """Make the figures of a serve from their sum, before half pay or a temperature."""
        return cls(bounty=printed, dishes=())

    @property
    def is_total(self) -> bool:
        return not self.dishes

    @property
    def printed(self) -> int:
        return self.bounty + sum(self.dishes)

    @property
    def doubloons(self) -> int:
        return pay(self.printed, self.to, self.temperature)


@dataclass(frozen=True)
class Verdict:
    """What a serve pays, or why it is refused.

    `captains` holds every captain card satisfied, in play or not. `gaps` says what keeps the
    serve from a combo, even when it is legal.
    """

    bounty: Bounty | None = None
    payout: Payout | None = None
    captains: tuple[str, ...] = ()
    refusal: Note | None = None
    gaps: tuple[Note, ...] = ()

    @property
    def legal(self) -> bool:
        return self.refusal is None

    @property
    def doubloons(self) -> int:
        return self.payout.doubloons if self.payout else 0


def judge_serve(serve: Serve) -> Verdict:
    """Judge a serve. An illegal one is an answer, not an error."""
    if len(serve.dishes) != DISHES_PER_SERVE:
        return Verdict(refusal=note("not-three-dishes", count=len(serve.dishes)))
    if not all(serve.dishes):
        return Verdict(refusal=note("empty-dish", dish=serve.dishes.index(()) + 1))
    flavor = flavor_gaps(serve.tea.flavor, serve.dishes)
    fleet = fleet_gaps(serve.tea.fleet, serve.dishes)
    gaps = flavor + fleet
    if gaps and serve.to == "solo":
        return Verdict(refusal=note("combo-needed", gaps=gaps), gaps=gaps)
    if flavor and fleet:
        return Verdict(refusal=note("no-bounty", gaps=gaps), gaps=gaps)
    # The combo is compulsory, even where a single bounty would pay more.
    bounty: Bounty = "fleet" if flavor else "flavor" if fleet else "combo"
    pleased = captains.satisfied(serve.dishes) if serve.to == "captain" else ()
    return Verdict(bounty, payout_as(bounty, serve), pleased, gaps=gaps)


def payout_as(bounty: Bounty, serve: Serve) -> Payout:
    """What the serve pays if it is taken to meet this bounty."""
    tea = serve.tea
    printed = {"flavor": tea.flavor_bounty, "fleet": tea.fleet_bounty, "combo": tea.combo_bounty}
    return Payout(
        bounty=printed[bounty],
        dishes=tuple(stack[0].value for stack in serve.dishes if stack),
        to=serve.to,
        temperature=serve.temperature or 0,
    )
