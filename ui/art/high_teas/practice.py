"""The whole practice set as one PDF."""

from collections.abc import Mapping
from functools import partial

from companion.high_teas.captains import CAPTAIN_CARDS
from companion.high_teas.cards import Card
from companion.high_teas.practice import PRACTICE
from companion.high_teas.ships import GEAR, GEAR_STOCK, PRACTICE_SHIPS
from ui.art.cards import draw_card
from ui.art.high_teas import rules
from ui.art.high_teas.captains import draw_captain
from ui.art.high_teas.ships import draw_ship
from ui.art.high_teas.solo import draw_solo_board
from ui.art.high_teas.tokens import (
    DOUBLOONS,
    PIRATES_PER_COLOR,
    bonus_tiles,
    chests_page,
    tokens_page,
)
from ui.art.palette import PLAYER_COLORS, SEA, WOOD
from ui.art.paper import PaperPage, card_pages
from ui.art.pieces import Component, Opening, backs_page, bind_set
from ui.text import _, ngettext


def _opening() -> Opening:
    return Opening(
        _("High Teas practice set"),
        "tea",
        [rules.serving(), rules.setting_up()],
        [rules.each_round(), rules.ending(), rules.captains(), rules.alone()],
        rules.draw_example,
    )


def _solo_opening() -> Opening:
    return Opening(
        _("High Teas solo practice set"),
        "tea",
        [],
        [rules.serving(), rules.alone()],
        rules.draw_example,
        type_mm=4,
    )


def _deck(cards: Mapping[str, Card], contents: str) -> Component:
    faces = [partial(draw_card, card=card, marker=int(key)) for key, card in cards.items()]
    contents = contents.format(count=len(cards))
    return Component(contents, card_pages(faces, contents))


def _group_parts() -> list[Component]:
    captains = _("{count} captain cards").format(count=len(CAPTAIN_CARDS))
    ships = [
        PaperPage(
            partial(draw_ship, players=players),
            _("Ship for {count}").format(count=players),
            landscape=True,
        )
        for players in PRACTICE_SHIPS
    ]
    return [
        Component(
            captains,
            card_pages([partial(draw_captain, card=card) for card in CAPTAIN_CARDS], captains),
        ),
        Component(_("Ships for 2, 3 and 4 players: print the one you need"), ships),
    ]


def practice_pdf(paper: str, *, solo: bool) -> bytes:
    """With `solo`, only what one player needs."""
    teas = {marker: tea for marker, tea in PRACTICE.teas.items() if tea.deck or not solo}
    chests = 1 if solo else len(PLAYER_COLORS)
    crew = ngettext(
        "{pirates} pirates and {chests} treasure chest",
        "{pirates} pirates and {chests} treasure chests",
        chests,
    )
    tokens = _("{tiles} bonus tiles, {gear} gear tokens and {doubloons} doubloons").format(
        tiles=len(bonus_tiles(solo)), gear=len(GEAR) * GEAR_STOCK, doubloons=sum(DOUBLOONS.values())
    )
    parts = [
        _deck(PRACTICE.dishes, _("{count} dish cards")),
        _deck(teas, _("{count} tea cards")),
        *([] if solo else _group_parts()),
        Component(_("Solo board"), [PaperPage(draw_solo_board, _("Solo board"), landscape=True)]),
        Component(
            crew.format(pirates=PIRATES_PER_COLOR * len(PLAYER_COLORS), chests=chests),
            [chests_page(solo)],
        ),
        Component(tokens, [tokens_page(solo)]),
        Component(
            _("Backs for dishes and teas (optional)"),
            [backs_page("dish", _("Dish"), WOOD), backs_page("tea", _("Tea"), SEA)],
        ),
    ]
    return bind_set(_solo_opening() if solo else _opening(), parts, paper)
