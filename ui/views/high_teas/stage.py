"""The middle of a High Teas table: what the camera sees, or what was last paid."""

from collections.abc import Sequence

from companion.high_teas.cards import Stack, Tea
from companion.high_teas.ledger import Payment
from companion.high_teas.reading import Reading
from companion.high_teas.serving import Serve, judge_serve
from ui.art import palette
from ui.text.menu import menu_line
from ui.text.serves import ServeVoice, spelled_sum
from ui.text.voice import signed
from ui.views.high_teas.card_views import Fan, figures_view, serve_view
from ui.views.theme import DARK_GREEN, LARGE, SMALL, portrait
from ui.views.widgets import Icon, Text, Widget, across, column, row


def cards_of(exhibit: object) -> tuple[Sequence[Tea], Sequence[Stack]]:
    if isinstance(exhibit, Serve):
        return [exhibit.tea], exhibit.dishes
    if isinstance(exhibit, Reading):
        return exhibit.teas, exhibit.dishes
    return (), ()


def untaught(exhibit: object) -> list[str]:
    doubts = exhibit.doubts if isinstance(exhibit, Reading) else ()
    return [str(doubt.facts["marker"]) for doubt in doubts if doubt.code == "unknown-sticker"]


def seen_cards(exhibit: object, live: Widget | None) -> Widget:
    """The cards as read, beside the picture that they were read from, and what they would pay."""
    cards = across(
        serve_view(*cards_of(exhibit), counted=True, grow=1 if portrait() else 2.3), live
    )
    if not isinstance(exhibit, Serve):
        return cards
    verdict = judge_serve(exhibit)
    total = None
    if verdict.payout:
        total = Text(
            spelled_sum(verdict.payout, verdict.bounty), LARGE, DARK_GREEN, "bold", h=32, name="sum"
        )
    hint = ServeVoice().hidden_card_hint(verdict.gaps, refused=not verdict.legal)
    gaps = (
        Text(hint, SMALL, palette.FADED_INK, h=38 if len(hint) > 60 else 21, name="gaps")
        if hint
        else None
    )
    return column(cards, total, gaps, gap=1)


def payment_view(payment: Payment) -> Widget:
    """Draw a payment by its cards, or else by its figures, or else by an emblem."""
    if payment.serve:
        return serve_view([payment.serve.tea], payment.serve.dishes)
    if payment.payout:
        return figures_view(payment.payout)
    if payment.card:
        return Fan([payment.card])
    return row(Icon("parrot" if payment.reason == "parrot" else "chest"), pad=14)


def paid(payments: Sequence[Payment], voice: ServeVoice) -> Widget:
    """A payment as cards where they are known, with its sum spelled out and its menu."""
    first = payments[0]
    total = signed(sum(payment.doubloons for payment in payments))
    reasons = " · ".join(map(voice.say_payment, payments))
    return column(
        payment_view(first),
        Text(
            f"{voice.name(first.seat)} {total}: {reasons}", 22, DARK_GREEN, "bold", h=46, name="sum"
        ),
        Text(menu_line(first.serve), SMALL + 1, h=42, name="menu") if first.serve else None,
        gap=1,
    )
