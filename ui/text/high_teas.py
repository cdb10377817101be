"""Words for High Teas with two to four players."""

from collections.abc import Sequence

from companion.high_teas.multiplayer.state import Pace, Phase
from companion.high_teas.ships import ROUNDS
from ui.text import _, ngettext
from ui.text.serves import ServeVoice, captain_and_reward, captain_name, captain_reward, doubloons


def phase_name(phase: Phase) -> str:
    return {
        "setup": _("Set-up"),
        "bonus": _("Bonus"),
        "deploy": _("Deploy"),
        "actions": _("Actions"),
        "cleanup": _("Clean Up"),
        "round": _("Whole round"),
        "final": _("Final serves"),
    }[phase]


def pace_name(pace: Pace) -> str:
    return {"guided": _("Guided: phase by phase"), "brisk": _("Brisk: one Next a round")}[pace]


def _limit(sentence: str, asks_round: bool) -> str:
    return _("Which round is it? {why}").format(why=sentence) if asks_round else sentence


class HighTeasVoice(ServeVoice):
    def _in_order(self, order: Sequence[int]) -> str:
        return ", ".join(map(self.name, order))

    def say_phase(self, round: int, phase: Phase) -> str:
        if phase == "setup":
            return phase_name(phase)
        if phase == "final":
            return _("Final serves · HALF PAY")
        if phase == "round":
            return _("Round {round} of {rounds}").format(round=round, rounds=ROUNDS)
        return _("Round {round} of {rounds} · {phase}").format(
            round=round, rounds=ROUNDS, phase=phase_name(phase)
        )

    def say_step_phase(self, round: int, phase: Phase) -> str:
        return self.say_in_round(round) if phase in ("bonus", "round") else phase_name(phase)

    def say_step_captains(self) -> str:
        return _("Captains")

    def say_step_pace(self, pace: Pace) -> str:
        return {"guided": _("Guided pace"), "brisk": _("Brisk pace")}[pace]

    def say_step_placed(self, seat: int) -> str:
        return _("{name}'s pirate").format(name=self.name(seat))

    def say_step_turn(self) -> str:
        return _("Next turn")

    def say_turn_of(self, seat: int) -> str:
        return _("{name}'s turn").format(name=self.name(seat))

    def say_final_scores(self) -> str:
        return _("Final scores")

    def say_winners(self, seats: Sequence[int], tie_break: bool = False) -> str:
        sentence = ngettext("{names} wins!", "{names} share the win!", len(seats))
        if tie_break:
            sentence = ngettext(
                "{names} wins the tie-break!", "{names} share the tie-break!", len(seats)
            )
        return sentence.format(names=self.names(seats))

    def say_table_matched(self, round: int, phase: Phase) -> str:
        return _("Matched to the table: {place}").format(place=self.say_phase(round, phase))

    # What to do now.

    def say_do_setup(self, two_players: bool) -> str:
        if two_players:
            return _("Set up the table, with two pirates each. Rules has a checklist.")
        return _("Set up the table. Rules has a checklist.")

    def say_do_round(self, serve_twice: bool, last: bool) -> str:
        if serve_twice:
            return self.say_do_serve_twice()
        if last:
            return _("The last round. Press Next before anybody serves the crew.")
        return _("Play the round. To score, tap a player.")

    def say_do_bonus(self, order: Sequence[int]) -> str:
        if order:
            return _("Lift the bonus tile and take it: {order}.").format(
                order=self._in_order(order)
            )
        return _("Lift this round's bonus tile. Everyone takes what it shows.")

    def say_do_serve_twice(self) -> str:
        return _("Move the Serve Twice tiles to the Quarters: two serves a visit from now on.")

    def say_do_deploy(self, order: Sequence[int], two_players: bool) -> str:
        if order:
            return _("Deploy in this order: {order}.").format(order=self._in_order(order))
        if two_players:
            return _("Deploy all four pirates, in Upper Deck order.")
        return _("Deploy your pirates, in Upper Deck order.")

    def say_do_actions(self) -> str:
        return _(
            "Act left to right. A monkey draws, a cannon refills a row. To score, tap a player."
        )

    def say_do_turn(self, seat: int) -> str:
        return _("{name} acts. A monkey draws, a cannon refills a row.").format(
            name=self.name(seat)
        )

    def say_do_take_reward(self, captain: str | None, twice: bool, last: bool) -> str:
        take = _("Take your space's card: a tea from the first, a dish from the second.")
        if twice:
            take = _("After your last serve, draw a tea (first space) or a dish (second).")
        if last:
            take = _("Take your reward card. Press Next before anybody serves the crew.")
        if captain is None:
            return take
        return _("{take} {captain} gives {reward}.").format(
            take=take, captain=captain_name(captain), reward=captain_reward(captain)
        )

    def say_do_cleanup(self, order: Sequence[int]) -> str:
        chores = _("Keep 10 cards and 5 gear at most. Refill to 5 dishes and 3 teas.")
        if order:
            return _("{chores} Next round: {order}.").format(
                chores=chores, order=self._in_order(order)
            )
        return chores

    def say_do_last_cleanup(self, limits: bool) -> str:
        if limits:
            return _("Keep 10 cards and 5 gear at most, for the final serves.")
        return _("Keep all your cards and gear, for the final serves.")

    def say_do_final(self, order: Sequence[int]) -> str:
        todo = _("Serve the crew for half pay. Monkeys still draw; parrots pay in full.")
        if order:
            return _("{todo} In turn: {order}.").format(todo=todo, order=self._in_order(order))
        return todo

    # Questions, refusals and their answers.

    def say_serve_limit(self, seat: int, count: int, round: int, asks_round: bool = False) -> str:
        sentence = ngettext(
            "{name} has already served in round {round}.",
            "{name} has already served {count} times in round {round}.",
            count,
        )
        return _limit(sentence.format(name=self.name(seat), count=count, round=round), asks_round)

    def say_quarters_full(self, round: int, asks_round: bool = False) -> str:
        full = _("Both Quarters spaces have already served in round {round}.").format(round=round)
        return _limit(full, asks_round)

    def say_in_round(self, round: int) -> str:
        if round > ROUNDS:
            return phase_name("final")
        return _("Round {round}").format(round=round)

    def say_one_card_each(self) -> str:
        return _("Each of the four captains has one card in play.")

    def say_captain_limit(self, seat: int, round: int) -> str:
        return _("{name} has already had a captain's reward in round {round}.").format(
            name=self.name(seat), round=round
        )

    def say_start_round_and_score(self, round: int, phase: Phase) -> str:
        if phase == "final":
            return _("Start the final serves and score it at half pay")
        return _("Start round {round} and score it").format(round=round)

    def say_crew_or_captain(self) -> str:
        return _("Round 9 seems to be over. Is this a final serve, to the crew?")

    def say_served_to_captain(self) -> str:
        return _("No, it went to the captain")

    def say_without_captain(self) -> str:
        return _("Score it without a captain")

    def say_which_captain(self, seat: int) -> str:
        return _("Which captain's reward does {name} take?").format(name=self.name(seat))

    def say_captain_reward(self, captain: str) -> str:
        return captain_and_reward(captain)

    def say_which_captain_card(self, captain: str) -> str:
        return _("Which of {captain}'s cards is in play?").format(captain=captain_name(captain))

    def say_captain_card(self, card: str) -> str:
        return {
            "a-salt-pink": _("Salt under a pink flag"),
            "a-fruit-purple": _("Fruit under a purple flag"),
            "a-chocolate-green": _("Chocolate under a green flag"),
            "a-chocolate-orange": _("Chocolate under an orange flag"),
            "b-no-green": _("Orange, pink and purple"),
            "b-no-orange": _("Green, purple and pink"),
            "b-no-purple": _("Pink, orange and green"),
            "b-no-pink": _("Purple, green and orange"),
            "c-two-chocolate": _("A dish with two chocolate"),
            "c-two-fruit": _("A dish with two fruit"),
            "c-two-salt": _("A dish with two salt"),
            "d-all-smashed": _("Every dish smashed"),
            "d-two-of-each": _("Two salt, two fruit, two chocolate"),
            "d-all-three": _("All three flavours in every dish"),
        }[card]

    def say_which_parrot_value(self) -> str:
        return _("What parrot value is printed on this card?")

    def say_tie_break(self, seats: Sequence[int]) -> str:
        return _("{names} are tied. Who has most gear and cards left?").format(
            names=self.names(seats)
        )

    def say_most_left(self, seats: Sequence[int]) -> str:
        return ngettext("{names}", "{names} equally", len(seats)).format(names=self.names(seats))

    def say_not_tied(self) -> str:
        return _("Only players tied for the lead can break a tie.")

    def say_no_pirate_to_place(self) -> str:
        return _("That player has no pirate left to place.")

    def say_serve_seen(self) -> str:
        return _("Who served this? Tap the player.")

    def say_lone_card(self, value: int | None) -> str:
        if value is None:
            return _("Selling this by parrot? Tap the player.")
        return _(
            "A parrot pays {pay} for this: tap the player, or lay the rest of a serve."
        ).format(pay=doubloons(value))

    def say_pay_serve(self, seat: int) -> str:
        return _("Pay {name}").format(name=self.name(seat))

    def say_pay_parrot(self, seat: int) -> str:
        return _("Sell for {name}").format(name=self.name(seat))
