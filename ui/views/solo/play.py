"""The table of a solo game."""

from collections.abc import Sequence

from companion.game import Answer, Proposal
from companion.high_teas.hand import Hand
from companion.high_teas.serving import Serve
from companion.high_teas.solo.intents import LiftPirate, MarkTeaRound, PlacePirate, ScoreServe
from companion.high_teas.solo.scoring import candidates
from companion.high_teas.solo.state import TEAS_TO_WIN, Cup, State
from companion.high_teas.solver import Offer
from companion.store.card_sets.choice import FIRST_SET
from ui.art import palette
from ui.text import _
from ui.text.solo import board_name, tea_place
from ui.views.common.menu import MenuItem
from ui.views.common.play import PlayPage
from ui.views.high_teas import stage
from ui.views.high_teas.amend import AmendPage
from ui.views.high_teas.card_views import serve_view
from ui.views.high_teas.hint import HintPage
from ui.views.library import teach_key
from ui.views.page import Page, PageStack
from ui.views.solo import board_views
from ui.views.solo.agenda import GearPage, agenda
from ui.views.solo.finale import finale
from ui.views.solo.match_table import MatchTablePage
from ui.views.solo.pickers import tea_round_keys
from ui.views.solo.serve import AdjustPage, ServePage
from ui.views.solo.trophies import TrophyPage
from ui.views.theme import DARK_RED, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Coins, Icon, Key, Text, Widget, column, grid, row, sheet, space


class SoloPage(PlayPage[State]):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self._several_sets = self.state.setup.card_set and len(self.storage.sets.names()) > 1

    def body(self) -> Widget:
        state, proposal = self.state, self.situation.proposal
        todo = self.todo()
        if state.phase == "over":
            return finale(state, todo, self.open_trophies)
        if proposal and proposal.cards:
            return self._proposed(proposal)
        if state.phase == "setup":
            return self._setup(todo)
        listed = agenda(
            state, todo, self.voice, self.act, brief=bool(proposal and proposal.answers)
        )
        lines = sheet(*listed, self._seen(), gap=2, pad=(9, 6))
        if portrait():  # where the score is in the footer
            return column(self._board(), row(lines, h=256))
        return row(self._board(), column(self._score(), lines, w=300))

    def todo(self) -> str:
        return self.voice.say(self.situation.prompt.todo)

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
        return column(board_views.tea_row(self.state, self._serve, grow=1), *self.below_teas())

    def below_teas(self) -> list[Widget]:
        ship = board_views.ship(self.state, self.tap_space, grow=1.56)
        return [ship, board_views.pantry(self.state, h=56)]

    def _score(self) -> Key:
        state = self.state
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
            Coins(state.doubloons, 40, palette.GOLD, w=76, name="score-0"),
            Icon("doubloon", w=32),
            pad=(4, 0),
        )
        return Key(face, lambda: self.stack.open(AdjustPage(self.stack)), h=54, name="player-0")

    def _seen(self) -> Widget | None:
        """What the camera has to say, when it holds nothing up."""
        proposal = self.situation.proposal
        if proposal is None:
            return None
        color = DARK_RED if proposal.amiss else palette.SEA
        words = Text(self.voice.say(proposal.note), SMALL, color, "bold", name="seen")
        if proposal.answers:
            return row(words, self.answer_key(proposal, 0, SMALL), h=TOUCH)
        return row(words, h=22 if len(words.text) < 42 else 36)

    def _proposed(self, proposal: Proposal) -> Widget:
        color = DARK_RED if proposal.amiss else palette.INK
        keys = [self.answer_key(proposal, at, 18) for at in range(len(proposal.answers))]
        correct = Key(_("Correct it"), self._correct, PAPER, icon="pencil", size=18, name="correct")
        keys.insert(-1, correct)
        if teach := teach_key(self.stack, self.state.setup.card_set or FIRST_SET, proposal.exhibit):
            keys.insert(0, teach)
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

    def tap_space(self, at: int) -> None:
        self.act(LiftPirate(at) if at in self.state.pirates else PlacePirate(at))

    def _serve(self, cup: Cup | None) -> None:
        self.stack.open(ServePage(self.stack, self.state, cup))

    def seat_keys(self, seat: int) -> Sequence[Widget | None]:
        """The Gear key makes way for the camera's, and the rules tell of the gear."""
        hint = Key(_("Hint"), self.open_hint, icon="dish", size=17, stacked=True, w=70, name="hint")
        return [self._score() if portrait() else None, hint] if self.state.phase == "play" else []

    def photo_exhibit(self, proposal: Proposal, photo: Widget) -> Widget:
        return stage.seen_cards(proposal.exhibit, photo) if proposal.exhibit else photo

    def photo_keys(self, proposal: Proposal, seat: int) -> Sequence[Key]:
        def correct() -> None:
            self.stack.go_home()
            self._correct(proposal)

        teach = teach_key(self.stack, self.state.setup.card_set or FIRST_SET, proposal.exhibit)
        keys = [teach, Key(_("Correct it"), correct, PAPER, name="correct")]
        return [key for key in keys if key and proposal.cards]

    def _correct(self, photographed: Proposal | None = None) -> None:
        proposal = photographed or self.situation.proposal
        teas, dishes = stage.cards_of(proposal and proposal.exhibit)
        tea = teas[0] if len(teas) == 1 else None
        cups = candidates(self.state, tea)
        cup = cups[0] if len(cups) == 1 else None
        page = ServePage(self.stack, self.state, cup, tea, dishes)
        page.tab = "check" if dishes else None
        self.stack.open(page)

    def open_hint(self) -> None:
        state = self.state
        named = [(cup, cup.tea) for cup in state.track if cup.tea]
        kept = ("hand", self.station.snapshot.game_number)
        unnamed = len(named) < len(state.track)
        caveat = _("Unnamed teas are left out. To name one, tap it on the table screen.")
        self.stack.open(
            HintPage(
                self.stack,
                "solo",
                self.stack.drafts.get(kept, Hand()),
                lambda hand: self.stack.drafts.update({kept: hand}),
                ScoreServe,
                [Offer(tea, state.temperature(cup)) for cup, tea in named],
                names=[tea_place(state.place(cup)) for cup, _tea in named],
                caveat=caveat if unnamed else "",
            )
        )

    def open_trophies(self) -> None:
        practice = self.state.setup.own_board is None
        self.stack.open(TrophyPage(self.stack, self.players[0], practice))

    def _gear(self) -> None:
        self.stack.open(GearPage(self.stack))

    def exhibit(self, thing: object) -> Widget | None:
        return serve_view([thing.tea], thing.dishes) if isinstance(thing, Serve) else None

    def answer_icons(self, answer: Answer) -> Sequence[Widget]:
        return [Icon(gear, w=28) for gear in answer.label.facts.get("gear") or ()]

    def footer_key(self) -> Widget | None:
        state = self.state
        if state.phase != "play":
            return None
        hint = Key(_("Hint"), self.open_hint, icon="dish", size=SMALL, stacked=True, name="hint")
        keys = row(self.side_key(), hint, w=170)
        return row(self._score(), keys) if portrait() else keys

    def side_key(self) -> Key:
        """The key beside Hint."""
        return Key(_("Gear"), self._gear, icon="monkey", size=SMALL, stacked=True, name="gear")

    def menu_items(self) -> list[MenuItem]:
        def match_table() -> None:
            self.stack.open(MatchTablePage(self.stack, self.state))

        def serve() -> None:
            self._serve(None)

        return [
            ("match-table", _("Match the table"), match_table),
            ("serve-any", _("Enter a serve"), serve if self.state.phase != "over" else None),
            ("trophies", _("Trophies"), self.open_trophies),
        ]

    def amend_page(self, line: int) -> Page | None:
        payment = self.latest_match().state.ledger.payment(line)
        return AmendPage(self.stack, line, payment, self.players) if payment else None
