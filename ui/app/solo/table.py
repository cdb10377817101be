"""The table of a solo game."""

from collections.abc import Sequence

from kivy.uix.widget import Widget

from companion.game import Answer, Proposal
from companion.high_teas.serving import Serve
from companion.high_teas.solo.cards import DISHES
from companion.high_teas.solo.dealt import Dealt
from companion.high_teas.solo.intents import LiftPirate, MarkTeaRound, PlacePirate
from companion.high_teas.solo.scoring import candidates
from companion.high_teas.solo.state import TEAS_TO_WIN, Cup, State
from companion.high_teas.solver import Offer
from ui.app.high_teas import stage
from ui.app.high_teas.amend import AmendScreen
from ui.app.high_teas.card_views import serve_view
from ui.app.high_teas.hint import HintScreen
from ui.app.screen import Screen
from ui.app.screens.menu import MenuItem
from ui.app.screens.play import PlayScreen
from ui.app.shell import Shell
from ui.app.solo import board_views, demo
from ui.app.solo.agenda import GearScreen, agenda
from ui.app.solo.finale import finale
from ui.app.solo.match_table import MatchTableScreen
from ui.app.solo.pickers import tea_round_keys
from ui.app.solo.serve import AdjustScreen, ServeScreen
from ui.app.solo.trophies import TrophyScreen
from ui.app.theme import CHOSEN, DARK_RED, PAPER, SMALL, TOUCH, portrait
from ui.app.widgets import Icon, Key, Text, column, grid, row, sheet, space
from ui.app.widgets.coins import Coins
from ui.art import palette
from ui.text import _
from ui.text.solo import board_name, solo_rules, tea_place

_CALM = ("serve-seen", "which-tea", "waiting-for-dish", "waiting-for-tea", "tea-known", "lone-tea")


class SoloScreen(PlayScreen[State]):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._doubloons_shown = self.state.doubloons
        self._several_sets = len(self.runtime.shelf.names()) > 1 and not self.runtime.demo
        self._demo_mat: object = None  # what the virtual cards were laid for

    def body(self) -> Widget:
        state, proposal = self.state, self.view.proposal
        self._clear_demo_mat()
        todo = self.voice.say(self.view.prompt.todo)
        if state.phase == "over":
            return finale(state, todo, self._trophies)
        if proposal and proposal.cards:
            return self._proposed(proposal)
        if state.phase == "setup":
            return self._setup(todo)
        if isinstance(state, Dealt) and self.view.prompt.todo.code == "do-deploy":
            todo = _(
                "Your pirates pick dishes and spend gear by themselves. Lay a serve once you can."
            )
        listed = agenda(
            state, todo, self.voice, self.act, brief=bool(proposal and proposal.answers)
        )
        lines = sheet(*listed, self._seen(), gap=2, pad=(9, 6))
        if portrait():  # where the score is in the footer
            return column(self._board(), row(lines, h=256))
        return row(self._board(), column(self._score(), lines, w=300))

    def _setup(self, todo: str) -> Widget:
        marked = tea_round_keys(self.state.tea_rounds, lambda n: self.act(MarkTeaRound(n)))
        return sheet(
            Text(todo, 22, name="todo"),
            Text(_("Tap each round whose bonus tile is Take a Tea."), 24, font="bold", h=60),
            marked,
            self._seen() or space(h=20),
            pad=14,
        )

    def _board(self) -> Widget:
        state = self.state
        teas = board_views.tea_row(state, self._serve, grow=1)
        ship = board_views.ship(
            state, self._tap_space, grow=1.3 if isinstance(state, Dealt) else 1.56
        )
        if not isinstance(state, Dealt):
            return column(teas, ship, board_views.pantry(state, h=56))
        dishes = [DISHES[card] if card else None for card in state.cards.pantry]
        return column(
            teas, ship, board_views.pantry(state, dishes, h=56), demo.hand_row(state, h=56)
        )

    def _score(self) -> Key:
        state = self.state
        was, self._doubloons_shown = self._doubloons_shown, state.doubloons
        served = _("{count} of {needed} teas").format(count=state.served, needed=TEAS_TO_WIN)
        if state.served > TEAS_TO_WIN:
            served = _("{count} teas").format(count=state.served)
        board = board_name(state.setup.own_board is None)
        if self._several_sets:
            board = f"{board} · {state.setup.card_set}"
        face = row(
            column(
                Text(served, 22, palette.CREAM, "bold", "left", name="served"),
                Text(board, SMALL - 1, palette.SHALLOWS, "bold", "left", h=18, name="board"),
                gap=0,
            ),
            Coins(was, state.doubloons, 40, palette.GOLD, w=76, name="score-0"),
            Icon("doubloon", w=32),
            pad=(4, 0),
        )
        return Key(face, lambda: self.shell.open(AdjustScreen(self.shell)), h=54, name="player-0")

    def _seen(self) -> Widget | None:
        """What the camera has to say, when it holds nothing up."""
        proposal = self.view.proposal
        if proposal is None:
            return None
        color = palette.SEA if proposal.note.code in _CALM else DARK_RED
        words = Text(self.voice.say(proposal.note), SMALL, color, "bold", name="seen")
        if proposal.answers:
            return row(words, self.answer_key(proposal, 0, SMALL), h=TOUCH)
        return row(words, h=22 if len(words.text) < 42 else 36)

    def _proposed(self, proposal: Proposal) -> Widget:
        color = palette.INK if proposal.note.code in _CALM else DARK_RED
        keys = [self.answer_key(proposal, at, 18) for at in range(len(proposal.answers))]
        correct = Key(_("Correct it"), self._correct, PAPER, icon="pencil", size=18, name="correct")
        keys.insert(-1, correct)
        return sheet(
            Text(
                self.voice.say(proposal.note),
                22,
                color,
                "bold",
                h=44 + 30 * portrait(),
                name="seen",
            ),
            stage.seen_cards(proposal.exhibit, self.live_view()),
            grid(keys, min(len(keys), 2 if portrait() else 6), TOUCH + 2),
            gap=3,
            pad=9,
        )

    def _tap_space(self, at: int) -> None:
        self.act(LiftPirate(at) if at in self.state.pirates else PlacePirate(at))

    def _serve(self, cup: Cup | None) -> None:
        self.shell.open(ServeScreen(self.shell, self.state, cup))

    def _correct(self) -> None:
        teas, dishes = stage.cards_of(self.view.proposal and self.view.proposal.exhibit)
        tea = teas[0] if len(teas) == 1 else None
        cups = candidates(self.state, tea)
        cup = cups[0] if len(cups) == 1 else None
        screen = ServeScreen(self.shell, self.state, cup, tea, dishes)
        screen.tab = "check" if dishes else None
        self.shell.open(screen)

    def _hint(self) -> None:
        state = self.state
        named = [(cup, cup.tea) for cup in state.track if cup.tea]
        unnamed = len(named) < len(state.track)
        caveat = _("Unnamed teas are left out. To name one, tap it on the table screen.")
        self.shell.open(
            HintScreen(
                self.shell,
                "solo",
                [Offer(tea, state.temperature(cup)) for cup, tea in named],
                names=[tea_place(state.place(cup)) for cup, _tea in named],
                caveat=caveat if unnamed else "",
            )
        )
        if isinstance(state, Dealt) and (camera := self.runtime.virtual_camera):
            camera.lay(demo.laid_hand(state))
            self._demo_mat = "hint"

    def _lay_serve(self) -> None:
        camera = self.runtime.virtual_camera
        if isinstance(self.state, Dealt) and camera and not (camera.busy and camera.cards):
            camera.lay(demo.laid_serve(self.state))
            self._demo_mat = (self.state.round, self.state.served)

    def _clear_demo_mat(self) -> None:
        """The virtual player picks up a hand after its hint, and a serve once it is settled."""
        camera = self.runtime.virtual_camera
        if camera and self._demo_mat not in (None, (self.state.round, self.state.served)):
            self._demo_mat = None
            camera.lay(())

    def _trophies(self) -> None:
        practice = self.state.setup.own_board is None
        self.shell.open(TrophyScreen(self.shell, self.players[0], practice))

    def _gear(self) -> None:
        self.shell.open(GearScreen(self.shell))

    def exhibit(self, thing: object) -> Widget | None:
        return serve_view([thing.tea], thing.dishes) if isinstance(thing, Serve) else None

    def answer_icons(self, answer: Answer) -> Sequence[Widget]:
        return [Icon(gear, w=28) for gear in answer.label.facts.get("gear") or ()]

    def footer_key(self) -> Widget | None:
        state = self.state
        if state.phase != "play":
            return None
        other = Key(_("Gear"), self._gear, icon="monkey", size=SMALL, stacked=True, name="gear")
        if isinstance(state, Dealt):
            lay = self._lay_serve if state.best_now else None
            other = Key(_("Lay a serve"), lay, CHOSEN, size=SMALL + 2, name="lay-serve")
        hint = Key(_("Hint"), self._hint, icon="dish", size=SMALL, stacked=True, name="hint")
        keys = row(other, hint, w=170)
        return row(self._score(), keys) if portrait() else keys

    def menu_items(self) -> list[MenuItem]:
        def match_table() -> None:
            self.shell.open(MatchTableScreen(self.shell, self.state))

        def serve() -> None:
            self._serve(None)

        return [
            ("match-table", _("Match the table"), None if self.runtime.demo else match_table),
            ("serve-any", _("Enter a serve"), serve if self.state.phase != "over" else None),
            ("trophies", _("Trophies"), self._trophies),
        ]

    def rules_reminder(self) -> str:
        return solo_rules()

    def amend_screen(self, line: int) -> Screen | None:
        payment = self.host.view.match.state.ledger.payment(line)
        return payment and AmendScreen(self.shell, line, payment, self.players)
