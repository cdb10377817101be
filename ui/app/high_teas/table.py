"""The table of a game for two to four."""

from collections.abc import Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.game import Answer, Proposal
from companion.high_teas.cards import FLEETS
from companion.high_teas.multiplayer.intents import BeginFinalServes, PlacePirate
from companion.high_teas.multiplayer.prompts import recent
from companion.high_teas.multiplayer.rounds import unplaced
from companion.high_teas.multiplayer.state import ROUND_PHASES, Phase, State
from companion.high_teas.serving import Serve, judge_serve
from companion.store.set_choice import set_choices
from ui.app.high_teas import stage
from ui.app.high_teas.amend import AmendScreen
from ui.app.high_teas.card_views import serve_view
from ui.app.high_teas.demo import demo_keys
from ui.app.high_teas.finale import finale
from ui.app.high_teas.match_table import MatchTableScreen
from ui.app.high_teas.pay import PayScreen
from ui.app.screen import Screen
from ui.app.screens.menu import MenuItem
from ui.app.screens.play import PlayScreen
from ui.app.shell import Shell
from ui.app.theme import CHOSEN, DARK_RED, HUGE, MAIN, MUTED, PAPER, PLAIN, SMALL, TOUCH, portrait
from ui.app.widgets import Icon, Key, Text, across, column, grid, meeple, row, sheet, space
from ui.app.widgets.coins import Coins
from ui.art import palette
from ui.text import _
from ui.text.high_teas import HighTeasVoice, phase_name, phase_rules
from ui.text.voice import player_name

_PHASE_ICONS: dict[Phase, tuple[str, ...]] = {
    "setup": ("ship", "chest"),
    "bonus": ("chest",),
    "deploy": ("ship",),
    "actions": ("tea", "dish", "captain"),
    "cleanup": ("parrot", "dish"),
    "final": ("tea", "monkey", "parrot"),
}


def _captain_card_icons(card: str) -> list[str]:
    """A card's id spells out what it shows."""
    letter, *words = card.split("-")
    if letter == "b":
        return [fleet for fleet in FLEETS if fleet not in words]
    return {"a": words, "c": [words[-1]] * 2}.get(letter, [])


class TableScreen(PlayScreen[State]):
    voice: HighTeasVoice

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._totals_shown = self.state.ledger.totals
        self._several_sets = len(set_choices(self.records.sets)) > 1 and not self.runtime.demo
        self._revealed = False
        self._correcting: Proposal | None = None  # the next player tapped gets its cards to edit

    def body(self) -> Widget:
        was_revealed, self._revealed = self._revealed, bool(self.state.winners)
        if self.state.winners:
            return finale(self.state, self.voice, reveal=not was_revealed)
        tiles = [self._player(seat) for seat in self.state.seats]
        self._totals_shown = self.state.ledger.totals
        named = None
        if self._several_sets:
            named = Text(self.state.setup.card_set or "", SMALL - 1, MUTED, h=20, name="card-set")
        demo = demo_keys(self.runtime)
        if portrait():
            side = column(grid(tiles, 2 if len(tiles) % 2 == 0 else 1), demo, named, grow=0.55)
        else:
            side = column(*tiles, demo, named, w=246)
        return across(side, self._stage())

    def _player(self, seat: int) -> Key:
        proposal, state = self.view.proposal, self.state
        pays = proposal is not None and len(proposal.answers) > len(state.seats)
        acting = state.phase == "actions" and state.acting_order[state.turn : state.turn + 1] == (
            seat,
        )
        look = MAIN if pays and self.view.chosen == seat else CHOSEN if pays or acting else PLAIN
        ink = palette.INK if look is MAIN else palette.GOLD
        face = row(
            meeple(self.players[seat], w=44),
            Text(player_name(self.players[seat]), 22, look.ink, "bold", "left"),
            Coins(
                self._totals_shown[seat],
                state.ledger.totals[seat],
                HUGE,
                ink,
                w=84,
                name=f"score-{seat}",
            ),
            gap=4,
            pad=(3, 2),
        )
        by_camera = pays and proposal != self._correcting
        action = partial(self.answer, seat) if by_camera else partial(self._pay, seat)
        return Key(face, action, look, name=f"player-{seat}")

    def _pay(self, seat: int) -> None:
        proposal = self.view.proposal
        teas, dishes = stage.cards_of(proposal and proposal.exhibit)
        screen = PayScreen(self.shell, self.state, seat, next(iter(teas), None), dishes)
        if proposal and proposal == self._correcting and len(teas) + len(dishes) > 1:
            screen.tab = "check"
        self._correcting = None
        self.shell.open(screen)

    def _stage(self) -> Widget:
        proposal = self.view.proposal
        if proposal and proposal.cards:
            return self._proposed(proposal)
        state = self.state
        todo = Text(self.voice.say(self.view.prompt.todo), 22, font="bold", name="todo")
        latest, live = recent(state), self.live_view()
        if state.setup.rules.call_turns and state.phase == "deploy":
            middle = self._ship_order()
        elif latest:
            middle = stage.paid(latest, self.voice)
        else:
            middle = live or row(*map(Icon, _PHASE_ICONS[state.phase]), pad=(40, 26), gap=24)
        foot = self._phase_track() if state.phase in ROUND_PHASES and not latest else None
        if proposal:
            foot = Text(
                self.voice.say(proposal.note), SMALL + 1, DARK_RED, "bold", h=24, name="seen"
            )
        return sheet(
            row(todo, h=110 if state.phase == "setup" else 58 + 30 * portrait()),
            middle,
            foot,
            gap=4,
        )

    def _proposed(self, proposal: Proposal) -> Widget:
        serve = proposal.exhibit
        refused = isinstance(serve, Serve) and not judge_serve(serve).legal
        words = self.voice.say(proposal.note)
        if proposal == self._correcting:
            words = _("Whose is it? Tap the player, then correct it.")
        keys = row(
            Key(
                self.by_hand_label(proposal),
                partial(self.set, _correcting=proposal),
                PAPER,
                icon="pencil",
                name="correct",
            ),
            self.answer_key(proposal, len(proposal.answers) - 1),
            h=TOUCH,
        )
        return sheet(
            Text(
                words,
                22,
                DARK_RED if refused else palette.INK,
                "bold",
                h=34 if len(words) < 44 else 56,
                name="seen",
            ),
            stage.seen_cards(serve, self.live_view()),
            keys,
            gap=3,
            pad=9,
        )

    def by_hand_label(self, proposal: Proposal) -> str:
        return _("Just score it") if proposal.note.code == "unknown-sticker" else _("Correct it")

    def _phase_track(self) -> Widget:
        def step(phase: Phase) -> Widget:
            now = phase == self.state.phase
            words = Text(
                phase_name(phase), SMALL, palette.WHITE if now else palette.FADED_INK, "bold"
            )
            return row(words, fill=palette.SEA if now else palette.SAND)

        return row(*map(step, ROUND_PHASES), h=26, gap=4)

    def _ship_order(self) -> Widget:
        placed = [meeple(self.players[seat], w=44) for seat in self.state.ship_order]
        keys = [
            Key(
                row(meeple(self.players[seat]), pad=6),
                partial(self.act, PlacePirate(seat)),
                PAPER,
                name=f"place-{seat}",
            )
            for seat in sorted(unplaced(self.state))
        ]
        return column(
            Text(_("Then tap the pirates as they stand on the ship, left to right."), 18, h=46),
            row(*keys),
            row(space(), *placed, space(), h=44),
        )

    def exhibit(self, thing: object) -> Widget | None:
        return serve_view([thing.tea], thing.dishes) if isinstance(thing, Serve) else None

    def answer_icons(self, answer: Answer) -> Sequence[Widget]:
        facts = answer.label.facts
        if answer.label.code == "captain-card":
            return [Icon(icon, w=34) for icon in _captain_card_icons(facts["card"])]
        return [meeple(self.players[seat], w=22) for seat in facts.get("seats", ())]

    def footer_key(self) -> Widget | None:
        if self.state.phase == "final":
            return None
        words = column(
            Text(_("Final serves"), 19, palette.CREAM, "bold"),
            Text(_("HALF PAY"), SMALL - 1, palette.GOLD, "title", h=20),
            gap=0,
        )
        return Key(
            words,
            partial(self.act, BeginFinalServes()),
            w=None if portrait() else 170,
            name="final-serves",
        )

    def menu_items(self) -> list[MenuItem]:
        def match_table() -> None:
            self.shell.open(MatchTableScreen(self.shell, self.state))

        return [("match-table", _("Match the table"), match_table)]

    def rules_reminder(self) -> str:
        return phase_rules(self.state.phase)

    def amend_screen(self, line: int) -> Screen | None:
        payment = self.host.view.match.state.ledger.payment(line)
        return payment and AmendScreen(self.shell, line, payment, self.players)
