"""The doubloon ledger. Totals are only ever its sum, so it explains every coin."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import Field
from pyrsistent import pvector
from pyrsistent.typing import PVector

from companion.game import Event, Intent, Row, Seat
from companion.high_teas.cards import Card
from companion.high_teas.serving import Bounty, Guest, Payout, Serve
from companion.high_teas.ships import ROUNDS
from companion.values import Note, Record, note

MAX_PAYMENT = 10**12  # far beyond any table; it keeps the totals of a log printable

Round = Annotated[int, Field(ge=1, le=ROUNDS)]
LineNumber = Annotated[int, Field(ge=0)]


class Payment(Record):
    """Doubloons paid, with all that is known of why."""

    reason: Literal["serve", "captain", "parrot", "adjustment"]
    seat: Seat
    round: Round
    doubloons: Annotated[int, Field(ge=-MAX_PAYMENT, le=MAX_PAYMENT)]
    payout: Payout | None = None  # a serve's figures
    serve: Serve | None = None  # and its cards, where they are known
    bounty: Bounty | None = None
    card: Card | None = None  # what a parrot carried
    marker: int | str | None = None  # and, if the camera saw it, its marker's id or else its key
    captain: Literal["a", "b", "c", "d"] | None = None
    earned_by: LineNumber | None = None  # the serve that a captain rewarded
    overruled: tuple[str, ...] = ()  # refusal codes
    struck: bool = False

    @property
    def stands_as_serve(self) -> bool:
        return self.reason == "serve" and not self.struck

    @property
    def counts_for_round(self) -> bool:
        """Whether the limits of its round apply to it. The crew's serves have none."""
        return not self.struck and not (self.payout and self.payout.to == "crew")

    def struck_out(self) -> Self:
        return self.replace(doubloons=0, struck=True)


class Paid(Event):
    kind: Literal["paid"] = "paid"
    payment: Payment


class Amended(Event):
    kind: Literal["amended"] = "amended"
    line: LineNumber
    payment: Payment


@dataclass(frozen=True)
class Adjust(Intent):
    seat: int
    doubloons: int


@dataclass(frozen=True)
class Amend(Intent):
    """Change an earlier payment's player, cards or amount. What is left as None stays."""

    line: int
    seat: int | None = None
    meal: Serve | Payout | None = None
    doubloons: int | None = None
    pays_as: Bounty | None = None  # the table's ruling on cards that meet no bounty
    strike: bool = False
    to: Guest | None = None  # for a serve that was booked to the captain but went to the crew
    jasmine: bool | None = None
    captain: str | None = None  # whose reward the serve takes: a letter, or "none"
    overrule: bool = False  # the limit on captains' rewards
    over_limit: bool = False  # the table allows one serve too many


@dataclass(frozen=True, slots=True)
class Line:
    payment: Payment
    earlier: PVector[Payment] = field(default_factory=pvector)


@dataclass(frozen=True)
class Ledger:
    """Payments, and remarks that pay nothing, in the order in which they were made."""

    totals: tuple[int, ...]
    lines: PVector[Line | Row] = field(default_factory=pvector)
    serve_count: int = 0  # of those that stand

    def payment(self, number: int) -> Payment | None:
        line = self.lines[number] if 0 <= number < len(self.lines) else None
        return line.payment if isinstance(line, Line) else None

    def standing(self, reason: str) -> dict[int, Payment]:
        """The payments of one kind that have not been struck out, by line number."""
        return {
            number: line.payment
            for number, line in enumerate(self.lines)
            if isinstance(line, Line) and line.payment.reason == reason and not line.payment.struck
        }

    def reward_for(self, serve_line: int) -> tuple[int, Payment] | None:
        """Find the line of a serve's captain's reward, even one that has been struck out."""
        for number, line in enumerate(self.lines):
            if isinstance(line, Line) and line.payment.earned_by == serve_line:
                return number, line.payment
        return None

    def captain_for(self, serve_line: int) -> str | None:
        """Name the captain whose reward for a serve stands."""
        found = self.reward_for(serve_line)
        return found[1].captain if found and not found[1].struck else None

    def best_serves(self) -> list[int]:
        serves = self.standing("serve").values()
        return [
            max((serve.doubloons for serve in serves if serve.seat == seat), default=0)
            for seat in range(len(self.totals))
        ]

    def first_sales(self) -> dict[str, int]:
        """What the table said parrots pay for cards whose value was not known, by key."""
        return {
            str(sale.marker): sale.doubloons
            for sale in self.standing("parrot").values()
            if sale.marker is not None and sale.card and sale.card.parrot is None
        }

    def book(self, event: Paid | Amended) -> "Ledger":
        new, totals = event.payment, list(self.totals)
        totals[new.seat] += new.doubloons
        serve_count = self.serve_count + new.stands_as_serve
        if isinstance(event, Paid):
            lines = self.lines.append(Line(new))
        elif isinstance(old := self.lines[event.line], Line):
            totals[old.payment.seat] -= old.payment.doubloons
            serve_count -= old.payment.stands_as_serve
            lines = self.lines.set(event.line, Line(new, old.earlier.append(old.payment)))
        else:
            raise LookupError(f"line {event.line} is not a payment")
        return Ledger(tuple(totals), lines, serve_count)

    def remark(self, round: int, remark: Note) -> "Ledger":
        return Ledger(self.totals, self.lines.append(Row(round, remark)), self.serve_count)

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            _row(line.payment, line.earlier) if isinstance(line, Line) else line
            for line in self.lines
        )


def _row(payment: Payment, earlier: Iterable[Payment] = ()) -> Row:
    return Row(
        round=payment.round,
        note=note("payment", payment=payment),
        seat=payment.seat,
        amount=payment.doubloons,
        earlier=tuple(map(_row, earlier)),
    )
