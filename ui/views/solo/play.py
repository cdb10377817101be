"""The table of a solo game."""

from collections.abc import Sequence
from functools import partial

from companion.commands import TABLE
from companion.game import Answer, Proposal
from companion.high_teas.serving import Serve
from companion.high_teas.solo.board import PIRATES
from companion.high_teas.solo.challenges import Progress, progress, towards_a_win
from companion.high_teas.solo.intents import LiftPirate, MarkTeaRound, PlacePirate
from companion.high_teas.solo.kept_hand import HAND_MEMO, KeptHand
from companion.high_teas.solo.known_teas import TEAS_MEMO, KnownTeas
from companion.high_teas.solo.scoring import candidates
from companion.high_teas.solo.state import Challenge, Cup, State
from companion.high_teas.solo.trophies import Cabinet, Trophies
from companion.session import Situation
from companion.store.card_sets.choice import FIRST_SET
from companion.values import Record
from ui.art import palette
from ui.text import _
from ui.text.library import set_title
from ui.text.solo import board_name, challenge_name, deck_name, progress_words
from ui.views.common.menu import MenuItem
from ui.views.common.play import PlayPage
from ui.views.high_teas import stage
from ui.views.high_teas.card_views import serve_view
from ui.views.library import Teacher, teach_key
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.solo import agenda, board_views
from ui.views.solo.amend import SoloAmendPage
from ui.views.solo.best_serve import KeptHandPage
from ui.views.solo.challenge import ChallengePage
from ui.views.solo.finale import finale
from ui.views.solo.gear import GearPage
from ui.views.solo.match_table import MatchTablePage
from ui.views.solo.pickers import tea_round_keys
from ui.views.solo.scallywags import ScallywagPage
from ui.views.solo.serve import AdjustPage, ServePage
from ui.views.solo.trophies import TrophyPage, stored_cabinet
from ui.views.theme import DARK_RED, MUTED, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Coins, Icon, Key, Text, Widget, across, column, grid, row, sheet, space


class SoloPage(PlayPage[State]):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self._several_sets = self.state.setup.card_set and len(self.storage.sets.names()) > 1
        self._teacher = Teacher(self)
        self._teas_before = self.storage.memos.get(TEAS_MEMO, KnownTeas) or KnownTeas()
        self._known_teas = self._teas_before
        self._phone_hand = KeptHand()
        self._earlier = self.read_earlier_games()

    def read_earlier_games(self) -> Pending[Cabinet]:
        games = self.storage.games
        return self.pending(games.look_up(partial(stored_cabinet, but_key=games.playing)))

    def moved(self, before: Situation[State], after: Situation[State]) -> None:
        super().moved(before, after)
        teas = self._teas_before.after(after.match.state.setup, after.match.steps)
        if teas != self._known_teas:
            self._known_teas = teas
            self.remember(TEAS_MEMO, teas)
        just_ended = after.match.result.over and not before.match.result.over
        if just_ended and (earlier := self._earlier_trophies()) and earlier.beaten_by(self.state):
            self.stack.sound("serve")

    def remember(self, name: str, memo: Record) -> None:
        """Store something for later games, unless this is a demo."""
        if not self.station.snapshot.demo:
            self.storage.memos.keep(name, memo)

    def _earlier_trophies(self) -> Trophies | None:
        cabinet = self._earlier.value
        return cabinet.shelf_for(self.state) if cabinet else None

    def body(self) -> Widget:
        """The ship is shown while there is a pirate to deploy, and then makes way for the list."""
        state, proposal = self.state, self.situation.proposal
        todo = self.voice.say(self.situation.prompt.todo)
        if state.phase == "over":
            trophies = self.open_trophies if self.stack.sender == TABLE else None
            return finale(state, todo, self._earlier_trophies(), trophies)
        if proposal and proposal.cards:
            return self._proposed(proposal)
        if state.phase == "setup":
            return self._setup(todo)
        teas = board_views.tea_row(state, self._serve)
        top = row(teas, h=110) if portrait() else row(teas, self._score(), h=88)
        if len(state.pirates) == PIRATES:
            lines = agenda.actions(state, self.voice, self.act)
            return column(top, self.below_teas(), sheet(*lines, self._seen(), gap=4, pad=(12, 8)))
        tall = board_views.in_two_rows(state.board.spaces)
        ship = board_views.ship(state, self.tap_space, self._scallywags, h=140 if tall else 100)
        prompt = across(self.chores(), agenda.outlook(state, todo), gap=10)
        return column(top, self.below_teas(), sheet(prompt, self._seen(), gap=2, pad=(12, 7)), ship)

    def chores(self) -> Widget | None:
        return agenda.chores(self.state, self.voice)

    def below_teas(self) -> Widget | None:
        return None

    def _setup(self, todo: str) -> Widget:
        state = self.state
        aim = _("Challenge: {challenge}").format(challenge=challenge_name(state.challenge))
        playing = [deck_name(state.setup.deck), board_name(state.setup.own_board is None)]
        if self._several_sets:
            playing.append(set_title(str(state.setup.card_set)))
        keys = across(
            Key(
                _("Set-up checklist"),
                self.open_rules,
                PAPER,
                icon="check",
                size=24,
                name="checklist",
            ),
            Key(aim, self._challenge, PAPER, icon="trophy", size=24, name="challenge"),
            h=120 if portrait() else 68,
        )
        return sheet(
            Text(" · ".join(playing), 22, palette.FADED_INK, "bold", h=30, name="board"),
            keys,
            Text(todo, 26, font="bold", name="todo"),
            tea_round_keys(state.tea_rounds, lambda n: self.act(MarkTeaRound(n))),
            self._seen(),
            pad=12,
        )

    def _score(self) -> Key:
        """The doubloons, the teas towards a win, and how the chosen challenge stands."""
        state = self.state

        def standing(challenge: Challenge, now: Progress, name: str) -> Widget:
            color = (
                MUTED if now.broken else palette.GOLD if now.goal and now.reached else palette.CREAM
            )
            return Text(progress_words(challenge, now), 24, color, "bold", "left", name=name)

        aim = served = None
        if state.challenge != "win":
            aim = standing(state.challenge, progress(state, state.challenge), "progress")
        if not state.challenge.startswith("teas"):
            served = standing("win", towards_a_win(state), "served")
        coins = Coins(state.doubloons, 46, palette.GOLD, w=76, name="score-0")
        face = column(row(served or space(), coins, gap=0, grow=1.7), aim, gap=0, pad=(3, 0))
        return Key(face, self._adjust, w=None if portrait() else 226, name="player-0")

    def _adjust(self) -> None:
        self.stack.open(AdjustPage(self.stack))

    def _challenge(self) -> None:
        self.stack.open(ChallengePage(self.stack, self.state, self._earlier))

    def _scallywags(self) -> None:
        self.stack.open(ScallywagPage(self.stack, self.state))

    def _seen(self) -> Widget | None:
        """What the camera has to say, when it holds nothing up."""
        proposal = self.situation.proposal
        if proposal is None:
            return None
        color = DARK_RED if proposal.amiss else palette.SEA
        words = Text(self.voice.say(proposal.note), 20, color, "bold", name="seen")
        if proposal.answers:
            return row(words, self.answer_key(proposal, 0), h=TOUCH)
        return row(words, h=48 if portrait() else 24)

    def _proposed(self, proposal: Proposal) -> Widget:
        color = DARK_RED if proposal.amiss else palette.INK
        keys = [self.answer_key(proposal, at, 18) for at in range(len(proposal.answers))]
        *teach, correct = self._teacher.keys(proposal.exhibit, self._correct)
        keys = [*teach, *keys[:-1], correct, keys[-1]]
        return sheet(
            Text(
                self.voice.say(proposal.note),
                22,
                color,
                "bold",
                h=44 + 30 * portrait(),
                name="seen",
            ),
            self._teacher.picker(proposal.exhibit)
            or stage.seen_cards(proposal.exhibit, self.live_view()),
            grid(keys, min(len(keys), 2 if portrait() else 6), TOUCH + 2),
            gap=3,
            pad=9,
        )

    def tap_space(self, at: int) -> None:
        self.act(LiftPirate(at) if at in self.state.pirates else PlacePirate(at))

    def _serve(self, cup: Cup | None) -> None:
        known = self._known_teas.still_to_come(self.state)
        self.stack.open(ServePage(self.stack, self.state, cup, known=known))

    def seat_keys(self, seat: int) -> Sequence[Widget | None]:
        """The Gear key makes way for the camera's. Gear is asked for after a win."""
        hint = Key(_("Best serve?"), self._open_phone_hint, size=19, w=80, name="hint")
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
        page.tab = "check" if dishes else page.tab
        self.stack.open(page)

    def open_hint(self) -> None:
        kept, stored = self.storage.memos.get(HAND_MEMO, KeptHand), self.station.stored_game
        game = stored[0].key if stored else None
        if kept is None or game is None or kept.game != game:
            kept = KeptHand(game=game)
        self.stack.open(
            KeptHandPage(self.stack, self.state, kept, partial(self.remember, HAND_MEMO))
        )

    def _open_phone_hint(self) -> None:
        """A phone's hand is its own, and is never stored."""

        def keep(hand: KeptHand) -> None:
            self._phone_hand = hand

        self.stack.open(KeptHandPage(self.stack, self.state, self._phone_hand, keep))

    def open_trophies(self) -> None:
        practice = self.state.setup.own_board is None
        self.stack.open(TrophyPage(self.stack, self.players[0], practice))

    def _gear(self) -> None:
        self.stack.open(GearPage(self.stack, self.state))

    def exhibit(self, thing: object) -> Widget | None:
        return serve_view([thing.tea], thing.dishes) if isinstance(thing, Serve) else None

    def answer_icons(self, answer: Answer) -> Sequence[Widget]:
        return [Icon(gear, w=28) for gear in answer.label.facts.get("gear") or ()]

    def footer_key(self) -> Widget | None:
        state = self.state
        if state.phase != "play":
            return None
        hint = Key(_("Best serve?"), self.open_hint, size=19, name="hint")
        keys = row(self.side_key(), hint, w=170)
        return row(self._score(), keys) if portrait() else keys

    def side_key(self) -> Key:
        """Make the key that stands beside “Best serve?”."""
        return Key(_("Gear"), self._gear, icon="monkey", size=SMALL + 2, stacked=True, name="gear")

    def menu_items(self) -> list[MenuItem]:
        def match_table() -> None:
            self.stack.open(MatchTablePage(self.stack, self.state))

        def serve() -> None:
            self._serve(None)

        playing = self.state.phase != "over"
        return [
            ("match-table", _("Match the table"), match_table),
            ("serve-any", _("Enter a serve"), serve if playing else None),
            ("challenge", _("Choose a challenge"), self._challenge if playing else None),
            ("scallywags", _("Scallywags"), self._scallywags),
            ("trophies", _("Trophies"), self.open_trophies),
            self._teacher.menu_item(),
        ]

    def amend_page(self, line: int) -> Page | None:
        state = self.latest_match().state
        payment = state.ledger.payment(line)
        return SoloAmendPage(self.stack, state, line, payment) if payment else None
