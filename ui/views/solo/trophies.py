"""Every challenge, with a heart and a star for the decks that a player has met it with."""

from functools import partial
from typing import get_args

from companion.game import COLORS, Player
from companion.high_teas.cards import SoloDeck
from companion.high_teas.solo import GAME
from companion.high_teas.solo.challenges import CHALLENGES
from companion.high_teas.solo.trophies import Cabinet, Shelf, Trophies, needs_recount
from companion.store.journal import Journal
from ui.art import palette
from ui.text import _
from ui.text.solo import board_name, challenge_name
from ui.text.voice import player_name
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.theme import CHOSEN, DECK, DEEP, LARGE, MUTED, PLAIN, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, grid, meeple, row, sheet
from ui.views.widgets.pager import paged

_UNEARNED_OPACITY = 0.12


def challenge_icon(challenge: str) -> str:
    kind, _dash, what = challenge.partition("-")
    if kind == "no":
        return {"reheat": "tea", "gear": "chest"}.get(what, what)
    return {"win": "trophy", "teas": "tea", "doubloons": "doubloon"}[kind]


def stored_cabinet(journal: Journal, but_key: str | None = None) -> Cabinet:
    """Gather the stored games, perhaps without the one that is on the table."""
    games = [game for game in journal.summaries_of(GAME.name) if game.header.key != but_key]
    return Cabinet.of(
        [
            (g.players[0], journal.load(g).result if needs_recount(g.result) else g.result)
            for g in games
        ]
    )


class TrophyPage(Page):
    """It opens on the given player and board, or else on those of the latest game."""

    def __init__(
        self, stack: PageStack, player: Player | None = None, practice: bool | None = None
    ) -> None:
        super().__init__(stack)
        self._first, self.practice = player, practice
        self.at_page = 0
        self._games = self.read_cabinet()

    def read_cabinet(self) -> Pending[Cabinet]:
        return self.pending(self.storage.games.look_up(stored_cabinet))

    def build(self) -> Widget:
        if self._games.busy:
            return self.frame(_("Trophies"), sheet(Text(_("Opening the chest…"))))
        if (cabinet := self._games.value) is None:
            words = _("The saved games cannot be read: {cause}").format(cause=self._games.fault)
            return self.frame(_("Trophies"), sheet(Text(words)))
        everyone = [*([self._first] if self._first else []), *cabinet.players]
        players: dict[str, Player] = {}
        for player in everyone or [Player(color=COLORS[0])]:
            players.setdefault(player.identity, player)
        (key,), pager = paged(list(players), 1, self.at_page, lambda to: self.set(at_page=to))
        practice = cabinet.practice if self.practice is None else self.practice
        decks = {
            deck: cabinet.shelves.get(Shelf(key, deck, practice), Trophies())
            for deck in get_args(SoloDeck)
        }
        name = Text(player_name(players[key]), LARGE, palette.CREAM, "bold", "left", name="whose")
        records = row(
            *(self._record(*deck) for deck in decks.items()), grow=1 if portrait() else 1.4
        )
        return self.frame(
            row(Icon("trophy", w=40), meeple(players[key], w=34), name),
            grid(
                [self._tile(challenge, decks) for challenge in CHALLENGES], 2 if portrait() else 4
            ),
            across(records, self.board_keys(practice), h=(TOUCH + 3) * (1 + portrait())),
            tools=pager,
        )

    def _tile(self, challenge: str, decks: dict[SoloDeck, Trophies]) -> Widget:
        marks = []
        for deck, trophies in decks.items():
            won = challenge in trophies.challenges
            marks.append(Icon(deck, w=27, name=f"won-{deck}-{challenge}" if won else "unearned"))
            marks[-1].opacity = 1 if won else _UNEARNED_OPACITY
        lit = any(challenge in trophies.challenges for trophies in decks.values())
        picture = Icon(challenge_icon(challenge), w=38)
        picture.opacity = 1 if lit else 0.4
        return row(
            picture,
            Text(challenge_name(challenge), SMALL + 2, palette.INK if lit else MUTED, "bold"),
            *marks,
            fill=palette.CREAM if lit else DEEP,
            rim=palette.GOLD if lit else None,
            pad=(7, 4),
            gap=2,
        )

    def _record(self, deck: SoloDeck, trophies: Trophies) -> Widget:
        words = _("Won {wins} of {games}, best {score}")
        if trophies.best_score is None:
            words = _("Won {wins} of {games}")
        words = words.format(wins=trophies.wins, games=trophies.games, score=trophies.best_score)
        words = words if trophies.games else _("No games yet")
        text = Text(words, SMALL + 1, palette.CREAM, name=f"record-{deck}")
        return row(Icon(deck, w=30), text, fill=DECK, pad=(8, 2))

    def board_keys(self, practice: bool) -> Widget:
        return row(
            *(
                Key(
                    board_name(which),
                    partial(self.set, practice=which),
                    CHOSEN if which == practice else PLAIN,
                    size=SMALL + 2,
                    name="board-practice" if which else "board-own",
                )
                for which in (False, True)
            )
        )
