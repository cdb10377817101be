"""The table of a game for two to four."""

from collections.abc import Mapping, Sequence
from functools import partial

from companion.commands import Play
from companion.game import IGNORE, Answer, Proposal
from companion.high_teas.ledger import Amend, Payment
from companion.high_teas.multiplayer.amending import captain_to_amend
from companion.high_teas.multiplayer.intents import BeginFinalServes, ChoosePace, PlacePirate
from companion.high_teas.multiplayer.prompts import is_amendment, may_be_crew_serves, recent
from companion.high_teas.multiplayer.rounds import unplaced
from companion.high_teas.multiplayer.state import ROUND_PHASES, Pace, Phase, State
from companion.high_teas.serving import Payout, Serve
from companion.session import Situation
from companion.store.card_sets.choice import FIRST_SET
from companion.store.choices import TABLE_MEMO, TableChoices
from ui.art import palette
from ui.art.high_teas.wishes import wish_icons
from ui.text import _
from ui.text.high_teas import HighTeasVoice, phase_name
from ui.text.library import set_title
from ui.views.common.menu import MenuItem
from ui.views.common.play import PlayPage
from ui.views.high_teas import stage
from ui.views.high_teas.amend import AmendPage
from ui.views.high_teas.card_views import figures_view, serve_view
from ui.views.library import Teacher, teach_key
from ui.views.multiplayer.best_serve import SecretHand, SecretHandPage, WhoseHandPage
from ui.views.multiplayer.captains import CaptainsPage, captains_key, setup_keys
from ui.views.multiplayer.finale import finale
from ui.views.multiplayer.match_table import MatchTablePage
from ui.views.multiplayer.pay import PayPage
from ui.views.page import Page, PageStack
from ui.views.registry import show_game
from ui.views.theme import CHOSEN, DARK_RED, GAP, MAIN, MUTED, PAPER, PLAIN, SMALL, TOUCH, portrait
from ui.views.widgets import Coins, Icon, Key, Text, Widget, column, grid, meeple, row, sheet, space

_SCORE_SIZE = 58
_TILE_NAME_LENGTH = 22
_PHASE_ICONS: dict[Phase, tuple[str, ...]] = {
    "setup": ("ship", "chest"),
    "bonus": ("chest",),
    "deploy": ("ship",),
    "actions": ("tea", "dish", "captain"),
    "cleanup": ("parrot", "dish"),
    "round": ("ship", "tea", "dish"),
    "final": ("tea", "monkey", "parrot"),
}


class HighTeasPage(PlayPage[State]):
    voice: HighTeasVoice

    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self._several_sets = self.state.setup.card_set and len(self.storage.sets.names()) > 1
        self._card_set = self.state.setup.card_set or FIRST_SET
        self._correcting: Proposal | None = None  # the next player tapped gets its cards to edit
        self._hand = SecretHand(on_phone=self.phone_seat is not None)
        self._teacher = Teacher(self)

    def body(self) -> Widget:
        if self.state.winners:
            return finale(self.state, self.voice)
        tiles = [self._player(seat) for seat in self.state.seats]
        named = None
        if self._several_sets:
            named = Text(set_title(self._card_set), SMALL - 1, MUTED, h=20, name="card-set")
        more = self.side_keys()
        captains = captains_key(self.state, self._open_captains)
        if portrait():
            seats = grid(tiles, 1, TOUCH + 4) if len(tiles) == 3 else grid(tiles, 2, TOUCH + 22)
            return column(seats, captains, more, named, self._stage())
        return row(column(*tiles, captains, more, named, w=246), self._stage())

    def moved(self, before: Situation[State], after: Situation[State]) -> None:
        super().moved(before, after)
        self._hand.follow(before.match.state, after.match.state)

    def sound_for(self, before: Situation[State], after: Situation[State]) -> None:
        is_new = after.match.steps and len(after.match.steps) > len(before.match.steps)
        if not (is_new and is_amendment(after.match.steps[-1])):
            super().sound_for(before, after)

    def rematch(self) -> None:
        self.station.rematch(self.situation.match.game, self.state.setup_now)
        show_game(self.stack)

    def _open_captains(self) -> None:
        self.stack.open(CaptainsPage(self.stack, self.state))

    def side_keys(self) -> Widget | None:
        """More keys, beneath the players."""
        return None

    def _player(self, seat: int) -> Key:
        proposal, state = self.situation.proposal, self.state
        pays = proposal.answer_for(seat) if proposal else None
        colors = CHOSEN if pays is not None or seat == state.acting else PLAIN
        if pays is not None and pays == self.situation.chosen:
            colors = MAIN
        ink = palette.INK if colors is MAIN else palette.GOLD
        face = row(
            meeple(self.players[seat], w=40),
            Text(self.voice.name(seat, _TILE_NAME_LENGTH), 22, colors.ink, "bold", "left"),
            Coins(state.ledger.totals[seat], _SCORE_SIZE, ink, w=84, name=f"score-{seat}"),
            gap=4,
            pad=(3, 0),
        )
        action = partial(self._pay, seat)
        if pays is not None and proposal != self._correcting:
            action = partial(self.answer, pays)
        return self.for_seat(seat, Key(face, action, colors, name=f"player-{seat}"), opacity=1)

    def _pay(self, seat: int) -> None:
        proposal, correcting, self._correcting = self.situation.proposal, self._correcting, None
        if proposal and proposal == correcting:
            self._correct(seat, proposal)
        else:  # a phone's player need not be the one whose cards lie on the mat
            self._open_pay(seat, proposal if self.phone_seat is None else None)

    def _open_pay(self, seat: int, proposal: Proposal | None) -> PayPage:
        teas, dishes = stage.cards_of(proposal and proposal.exhibit)
        page = PayPage(self.stack, self.state, seat, next(iter(teas), None), dishes)
        self.stack.open(page)
        return page

    def _correct(self, seat: int, proposal: Proposal) -> None:
        page = self._open_pay(seat, proposal)
        if self.phone_seat is not None:
            page.about = proposal.cards
        if not stage.untaught(proposal.exhibit):
            page.tab = "parrot" if len(proposal.cards) == 1 else "check"

    def _stage(self) -> Widget:
        state, proposal = self.state, self.situation.proposal
        if proposal and proposal.cards:
            return self._proposed(proposal)
        todo = Text(self.voice.say(self.situation.prompt.todo), 22, font="bold", name="todo")
        latest = recent(state)
        hand_left = self.station.game_consumer and self.station.game_consumer.hand_in_view
        if state.setup.rules.call_turns and state.phase == "deploy":
            middle = self._ship_order()
        elif doubtful := may_be_crew_serves(state):
            paid = stage.paid(latest, self.voice) if latest else None
            middle = column(paid, self._crew_keys(doubtful, roomy=not latest))
        elif latest:
            middle = stage.paid(latest, self.voice)
        elif state.phase == "setup":
            middle = setup_keys(state, self.open_rules, self._open_captains, self.act)
        else:
            icons = map(Icon, _PHASE_ICONS[state.phase])
            middle = (None if hand_left else self.live_view()) or row(*icons, pad=(40, 26), gap=24)
        foot = self._phase_track() if state.phase in ROUND_PHASES and not latest else None
        if proposal:
            color = DARK_RED if proposal.amiss else palette.FADED_INK
            foot = Text(self.voice.say(proposal.note), SMALL + 1, color, "bold", h=24, name="seen")
        if hand_left:
            words = _("A hand is on the mat, and stays secret. Clear the mat.")
            foot = Text(words, 20, DARK_RED, "bold", h=28 + 22 * portrait(), name="hand-left")
        todo_h = 84 if len(todo.text) > 90 or portrait() else 58
        return sheet(row(todo, h=todo_h), middle, foot, gap=4)

    def _crew_keys(self, serves: Mapping[int, Payment], roomy: bool) -> Widget:
        """Ask, with no need of an answer, whether Next was pressed too late for these serves."""
        keys = [
            self.for_seat(
                paid.seat,
                Key(
                    row(
                        meeple(self.players[paid.seat]), Text(str(paid.doubloons), 24, font="bold")
                    ),
                    partial(self.act, Amend(line, to="crew")),
                    PAPER,
                    name=f"to-crew-{line}",
                ),
            )
            for line, paid in serves.items()
        ]
        ask = _("Paid in full in round 9. Tap any that went to the crew.")
        if roomy:
            return column(Text(ask, 26, DARK_RED, "bold", name="was-it-crew"), row(*keys, h=72))
        return row(Text(ask, 18, font="bold", grow=2.6, name="was-it-crew"), *keys, h=TOUCH + 2)

    def _proposed(self, proposal: Proposal) -> Widget:
        cards = proposal.exhibit
        words = self.voice.say(proposal.note)
        if proposal == self._correcting:
            words = _("Whose is it? Tap the player.")
        keys = row(
            *self._teacher.keys(cards, partial(self.set, _correcting=proposal)),
            self.answer_key(proposal, proposal.answers.index(IGNORE)),
            h=TOUCH,
        )
        color = DARK_RED if proposal.amiss else palette.INK
        return sheet(
            Text(words, 22, color, "bold", h=34 if len(words) < 40 else 54, name="seen"),
            self._teacher.picker(cards) or stage.seen_cards(cards, self.live_view()),
            keys,
            gap=3,
            pad=9,
        )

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
        if isinstance(thing, Payout):
            return figures_view(thing)
        return serve_view([thing.tea], thing.dishes) if isinstance(thing, Serve) else None

    def answer_icons(self, answer: Answer) -> Sequence[Widget]:
        facts = answer.label.facts
        if answer.label.code == "captain-card":
            return [Icon(icon, w=34) for icon in wish_icons(facts["card"])]
        return [meeple(self.players[seat], w=22) for seat in facts.get("seats", ())]

    def footer_key(self) -> Widget | None:
        if self.state.winners:
            return None
        width = None if portrait() else 118
        hint = Key(_("Best serve?"), self._hint, size=19, w=width, name="hint")
        if self.state.phase == "final":
            return hint
        words = column(
            Text(_("Final serves"), 18, palette.CREAM, "bold"),
            Text(_("HALF PAY"), SMALL - 1, palette.GOLD, "title", h=20),
            gap=0,
        )
        final = Key(words, partial(self.act, BeginFinalServes()), w=width, name="final-serves")
        return row(hint, final, w=width and 2 * width + GAP)

    def _hint(self) -> None:
        self.stack.open(WhoseHandPage(self.stack, self.state, self._hand))

    def seat_keys(self, seat: int) -> Sequence[Widget | None]:
        """A phone is private, so it can be asked for the best serve at any time."""
        return [
            Key(_("Best serve?"), partial(self._own_hint, seat), size=22, name="hint"),
            Key(_("Score"), partial(self._open_pay, seat, None), PAPER, size=24, name="score"),
        ]

    def _own_hint(self, seat: int) -> None:
        self._hand.give_to(seat)
        self.stack.open(SecretHandPage(self.stack, self.state, seat, self._hand))

    def photo_words(self, proposal: Proposal) -> str:
        if proposal.answers and not proposal.amiss:
            return _("Is this what you laid?")
        return super().photo_words(proposal)

    def photo_exhibit(self, proposal: Proposal, photo: Widget) -> Widget:
        return stage.seen_cards(proposal.exhibit, photo)

    def photo_keys(self, proposal: Proposal, seat: int) -> Sequence[Key]:
        def correct() -> None:
            self.stack.go_home()
            self._correct(seat, proposal)

        teach = teach_key(self.stack, self._card_set, proposal.exhibit)
        keys = [teach, Key(_("Correct it"), correct, PAPER, name="correct")]
        return [key for key in keys if key and proposal.cards]

    def menu_items(self) -> list[MenuItem]:
        def match_table() -> None:
            self.stack.open(MatchTablePage(self.stack, self.state))

        other: Pace = "brisk" if self.state.pace == "guided" else "guided"
        labels = {"brisk": _("Go brisk: one Next a round"), "guided": _("Guide us phase by phase")}
        return [
            ("match-table", _("Match the table"), match_table),
            ("change-captains", _("Captain cards"), self._open_captains),
            ("change-pace", labels[other], partial(self._change_pace, other)),
            self._teacher.menu_item(),
        ]

    def _change_pace(self, pace: Pace) -> None:
        if self.stack.send(Play(intent=ChoosePace(pace))).taken:
            self.remember_pace(pace)

    def remember_pace(self, pace: Pace) -> None:
        chosen = self.storage.memos.get(TABLE_MEMO, TableChoices) or TableChoices()
        self.storage.memos.keep(TABLE_MEMO, chosen.replace(pace=pace))

    def skips_rounds(self) -> bool:
        return self.state.phase != "final" and self.state.pace == "guided"

    def amend_page(self, line: int) -> Page | None:
        state = self.latest_match().state
        if (payment := state.ledger.payment(line)) is None:
            return None
        return AmendPage(self.stack, line, payment, self.players, captain_to_amend(state, line))
