"""Every challenge, with a heart and a star for the decks that a player has met it with."""

from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import get_args

from kivy.uix.widget import Widget

from companion.game import COLORS, Player, Result
from companion.high_teas.cards import SoloDeck
from companion.high_teas.solo import GAME
from companion.high_teas.solo.challenges import CHALLENGES, Shelf, Trophies, shelves
from companion.store.journal import Journal
from ui.app.screen import Screen
from ui.app.shell import Shell
from ui.app.theme import CHOSEN, DECK, DEEP, LARGE, MUTED, PLAIN, SMALL, TOUCH, portrait
from ui.app.widgets import Icon, Key, Text, across, grid, meeple, row, sheet
from ui.app.widgets.pager import paged
from ui.art import palette
from ui.text import _
from ui.text.solo import board_name, challenge_name
from ui.text.voice import player_name

_UNEARNED_OPACITY = 0.12


@dataclass(frozen=True)
class _Cabinet:
    players: list[Player]  # the latest first
    shelves: dict[Shelf, Trophies]
    practice: bool  # whether the latest game was on the practice board


def _cabinet(games: list[tuple[Player, Result]]) -> _Cabinet:
    players = {player.identity: player for player, _result in games[::-1]}
    order = dict.fromkeys(player.identity for player, _result in games)
    practice = not games or bool(games[0][1].feats.get("practice"))
    return _Cabinet([players[key] for key in order], shelves(games), practice)


def challenge_icon(challenge: str) -> str:
    kind, _dash, what = challenge.partition("-")
    if kind == "no":
        return {"reheat": "tea", "gear": "chest"}.get(what, what)
    return {"win": "trophy", "teas": "tea", "doubloons": "doubloon"}[kind]


def _stored(journal: Journal) -> _Cabinet:
    games = journal.summaries_of(GAME.name)
    return _cabinet([(game.players[0], game.result) for game in games])


class TrophyScreen(Screen):
    """It opens on the given player and board, or else on those of the latest game."""

    def __init__(
        self, shell: Shell, player: Player | None = None, practice: bool | None = None
    ) -> None:
        super().__init__(shell)
        self._first, self.practice = player, practice
        self.at_page = 0
        self._games: Future[_Cabinet] = Future()
        if self.runtime.demo and (host := self.runtime.host):
            match = host.view.match
            self._games.set_result(_cabinet([(match.setup.players[0], match.result)]))
        else:
            self._games = self.records.disk.call(_stored)
            self._games.add_done_callback(lambda _done: shell.redraw())

    def build(self) -> Widget:
        if not self._games.done():
            return self.page(_("Trophies"), sheet(Text(_("Opening the chest…"))))
        if fault := self._games.exception():
            words = _("The saved games cannot be read: {cause}").format(cause=fault)
            return self.page(_("Trophies"), sheet(Text(words)))
        cabinet = self._games.result()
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
        return self.page(
            row(Icon("trophy", w=40), meeple(players[key], w=34), name),
            grid(
                [self._tile(challenge, decks) for challenge in CHALLENGES], 2 if portrait() else 4
            ),
            across(records, self._boards(practice), h=(TOUCH + 3) * (1 + portrait())),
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
        words = _("Won {wins} of {games}, best {score}").format(
            wins=trophies.wins, games=trophies.games, score=trophies.best_score
        )
        words = words if trophies.games else _("No games yet")
        text = Text(words, SMALL + 1, palette.CREAM, name=f"record-{deck}")
        return row(Icon(deck, w=30), text, fill=DECK, pad=(8, 2))

    def _boards(self, practice: bool) -> Widget:
        if self.runtime.demo:
            return Text(_("Demo trophies are not kept."), color=palette.SHALLOWS, font="bold")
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
