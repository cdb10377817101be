"""Words for High Teas with one player."""

from collections.abc import Sequence

from companion.high_teas.cards import SoloDeck
from companion.high_teas.ledger import Payment
from companion.high_teas.ships import ROUNDS, Compartment, Gear
from companion.high_teas.solo.challenges import Progress
from companion.high_teas.solo.state import CARD_LIMIT, GEAR_LIMIT, TEAS, TEAS_TO_WIN, HoldChoice
from companion.values import Note
from ui.text import _, ngettext
from ui.text.serves import ServeVoice, doubloons
from ui.text.voice import listed, signed


def deck_name(deck: SoloDeck) -> str:
    return {"hearts": _("Hearts"), "stars": _("Stars")}[deck]


def board_name(practice: bool) -> str:
    return _("Practice board") if practice else _("My box's board")


def compartment_name(compartment: Compartment) -> str:
    return {"hold": _("Hold"), "galley": _("Galley"), "quarters": _("Quarters")}[compartment]


def gear_name(gear: Gear) -> str:
    return {"cannon": _("Cannon"), "monkey": _("Monkey"), "parrot": _("Parrot")}[gear]


def gear_rules(gear: Gear) -> str:
    return {
        "cannon": _("Cannon: discard the Pantry from left to right, then fill all five slots."),
        "monkey": _("Monkey: draw two dishes. Keep one; the other goes on or under the deck."),
        "parrot": _("Parrot: take the top two discards. Keep one; the other goes on or under."),
    }[gear]


def tea_label(number: int) -> str:
    return _("Tea {number}").format(number=number)


def challenge_name(challenge: str) -> str:
    kind, _dash, figure = challenge.partition("-")
    if kind == "doubloons":
        return doubloons(int(figure))
    if kind == "teas":
        return _("{count} teas").format(count=figure)
    return {
        "win": _("A win"),
        "no-reheat": _("No reheating"),
        "no-cannon": _("No cannons"),
        "no-monkey": _("No monkeys"),
        "no-parrot": _("No parrots"),
        "no-gear": _("No gear at all"),
    }[challenge]


def _numbers(numbers: Sequence[int]) -> str:
    return listed(map(str, numbers))


def losing_words(numbers: Sequence[int]) -> str:
    return ngettext(
        "After this round you lose tea {numbers}.",
        "After this round you lose teas {numbers}.",
        len(numbers),
    ).format(numbers=_numbers(numbers))


def _and_losing(words: str, numbers: Sequence[int]) -> str:
    return f"{words} {losing_words(numbers)}" if numbers else words


def steal_words(slots: Sequence[int]) -> str:
    return ngettext(
        "Stolen: discard Pantry slot {slots}", "Stolen: discard Pantry slots {slots}", len(slots)
    ).format(slots=_numbers(slots))


def threat_words(slots: Sequence[int]) -> str:
    return _("At risk: Pantry {slots}").format(slots=_numbers(slots))


def progress_words(challenge: str, progress: Progress) -> str:
    """For example "3 of 5 teas"."""
    if challenge.startswith("no-"):
        words = _("{challenge}: missed") if progress.broken else _("{challenge} so far")
        return words.format(challenge=challenge_name(challenge))
    words = _("{count} of {needed} teas")
    if challenge.startswith("doubloons-"):
        words = _("{count} of {needed} doubloons")
    return words.format(count=progress.have, needed=progress.goal)


class SoloVoice(ServeVoice):
    def say_setup(self) -> str:
        return _("Set-up")

    def say_phase(self, round: int, deploying: bool) -> str:
        return _("Round {round} of {rounds} · {phase}").format(
            round=round, rounds=ROUNDS, phase=_("Deploy") if deploying else _("Actions")
        )

    def say_outcome(self, served: int, won: bool) -> str:
        if won:
            return _("{name} wins with {count} teas!").format(name=self.name(0), count=served)
        return _("{count} of {needed} teas: the Captain is still thirsty.").format(
            count=served, needed=TEAS_TO_WIN
        )

    def say_space(self, compartment: Compartment, number: int) -> str:
        ordinals = [_("1st"), _("2nd"), _("3rd"), _("4th"), _("5th")]
        ordinals += (_("6th"), _("7th"), _("8th"), _("9th"), _("10th"))
        return _("{compartment}, {ordinal} space").format(
            compartment=compartment_name(compartment), ordinal=ordinals[number - 1]
        )

    def say_tea(self, number: int, temperature: int) -> str:
        return f"{tea_label(number)} ({signed(temperature)})"

    # Steps, and lines of the ledger.

    def say_step_round(self, round: int, losing: Sequence[int]) -> str:
        if losing:
            return ngettext(
                "Round {round}, losing tea {numbers}",
                "Round {round}, losing teas {numbers}",
                len(losing),
            ).format(round=round, numbers=_numbers(losing))
        return _("Round {round}").format(round=round)

    def say_step_pirate(self) -> str:
        return _("Pirate")

    def say_step_named(self) -> str:
        return _("Tea's name")

    def say_step_marked(self) -> str:
        return _("Take a Tea tile")

    def say_step_gear(self) -> str:
        return _("Gear")

    def say_step_challenge(self) -> str:
        return _("Challenge")

    def say_final_score(self) -> str:
        return _("Final score")

    def say_choose_space(self) -> str:
        return _("Choose a space")

    def say_choose_hold(self) -> str:
        return _("Choose in the Hold")

    def say_teas_lost(self, count: int) -> str:
        return ngettext("A tea went cold", "{count} teas went cold", count).format(count=count)

    def say_table_matched(self, round: int) -> str:
        return _("Matched to the table: round {round}").format(round=round)

    # What to do now.

    def say_do_setup(self) -> str:
        return _("Lay out the game, then tap each round whose bonus tile is Take a Tea.")

    def say_do_deploy(self, first: bool) -> str:
        if first:
            return _("Take the bonus, then tap two free spaces.")
        return _("Tap one more space.")

    def say_chore_teas(self, lost: Sequence[int], poured: Sequence[int]) -> str:
        box = ngettext("Box tea {numbers}.", "Box teas {numbers}.", len(lost))
        pour = ngettext("Turn up tea {numbers}.", "Turn up teas {numbers}.", len(poured))
        chores = ((box, lost), (pour, poured))
        return " ".join(words.format(numbers=_numbers(teas)) for words, teas in chores if teas)

    def say_chore_discard(self) -> str:
        return _("Stolen dishes go to the discard pile.")

    def say_chore_refill(self) -> str:
        return _("Refill the Pantry. Keep {cards} cards, {gear} gear.").format(
            cards=CARD_LIMIT, gear=GEAR_LIMIT
        )

    def say_do_actions(self) -> str:
        return _("In this order:")

    def say_steal(self, slot: int) -> str:
        return steal_words([slot])

    def say_do_hold(self, choice: HoldChoice | None, tea: int) -> str:
        return {
            None: _("Pour, reheat or take gear"),
            "pour": _("Turn up tea {number}").format(number=tea),
            "reheat": _("Reheated: the tea keeps its place"),
            "gear": _("Take two different gear tokens"),
        }[choice]

    def say_do_galley(self, picks: int, gear: int) -> str:
        if not picks:
            return _("Take what your Galley space shows")
        words = ngettext("Take {count} dish", "Take {count} dishes", picks)
        if gear:
            words = ngettext(
                "Take {count} dish and {gear}", "Take {count} dishes and {gear}", picks
            )
        tokens = ngettext("{count} gear", "{count} gear", gear).format(count=gear)
        return words.format(count=picks, gear=tokens)

    def say_do_quarters(self, payment: Payment | None) -> str:
        if payment is None:
            return _("To serve, tap the tea or lay the cards")
        return ngettext(
            "{count} doubloon. Box the cards and take a gear token",
            "{count} doubloons. Box the cards and take a gear token",
            payment.doubloons,
        ).format(count=payment.doubloons)

    # Questions, refusals and their answers.

    def say_which_tea_round(self, marked: Sequence[int]) -> str:
        if not marked:
            return _("Which round's bonus tile is Take a Tea?")
        return _("Take a Tea: round {rounds}. Any other?").format(rounds=_numbers(marked))

    def say_no_more_tiles(self) -> str:
        return _("No more: begin")

    def say_which_space(self, first: bool) -> str:
        return _("Where does your first pirate go?") if first else _("And your second pirate?")

    def say_end_round_anyway(self) -> str:
        return _("End the round")

    def say_not_served(self) -> str:
        return _("A pirate in the Quarters has not served. To serve, go back and tap the tea.")

    def say_no_serve(self) -> str:
        return _("No serve: end the round")

    def say_below_combo(self, number: int, bounty: int) -> str:
        return _("A solo serve must be a combo, and tea {number}'s bounty is {bounty}.").format(
            number=number, bounty=bounty
        )

    def say_space_taken(self) -> str:
        return _("That space is not free.")

    def say_not_begun(self) -> str:
        return _("Round 1 has not begun.")

    def say_rounds_left(self) -> str:
        return _("The game ends after round {rounds}.").format(rounds=ROUNDS)

    def say_no_final_serves(self) -> str:
        return _("The game is over, and a solo game has no final serves.")

    def say_pirates_placed(self, round: int, losing: Sequence[int] = ()) -> str:
        words = _("Both pirates are already placed in round {round}.")
        return _and_losing(words.format(round=round), losing)

    def say_start_round_and_place(self, round: int) -> str:
        return _("Start round {round} and go there").format(round=round)

    def say_move_pirate(self, space: Note) -> str:
        return _("Move the pirate from {space}").format(space=self.say(space))

    def say_pirate_has_acted(self) -> str:
        return _("That pirate has acted. Undo takes it back.")

    def say_which_hold(self, space: Note) -> str:
        return _("{space}: what does your pirate do?").format(space=self.say(space))

    def say_hold_choice(self, choice: HoldChoice) -> str:
        return {"pour": _("Pour"), "reheat": _("Reheat"), "gear": _("Gear or pass")}[choice]

    def say_no_pirate_in_hold(self) -> str:
        return _("No pirate is waiting in that Hold space.")

    def say_deck_empty(self) -> str:
        return _("The Tea deck is empty.")

    def say_nothing_to_reheat(self) -> str:
        return _("Only a tea that has cooled can be reheated.")

    def say_which_to_reheat(self) -> str:
        return _("Which tea do you reheat?")

    def say_reheat_to(self, tea: Note, to: int) -> str:
        return _("{tea} to {heat}").format(tea=self.say(tea), heat=signed(to))

    def say_which_tea(self) -> str:
        return _("Which tea is this?")

    def say_serve_as(self, tea: Note, doubloons: int) -> str:
        return _("{tea} pays {pay}").format(tea=self.say(tea), pay=doubloons)

    def say_tea_not_on_track(self) -> str:
        return _("That tea is not on the track.")

    def say_allow_at(self, temperature: int, doubloons: int) -> str:
        return _("Allow it at {heat}: {pay}").format(heat=signed(temperature), pay=doubloons)

    def say_serve_limit(self, count: int, round: int, losing: Sequence[int] = ()) -> str:
        if count:
            words = _("Each pirate in the Quarters has already served in round {round}.")
        else:
            words = _("You have no pirate in the Quarters in round {round}.")
        return _and_losing(words.format(round=round), losing)

    def say_start_round_and_score(self, round: int) -> str:
        return _("Start round {round} and score it").format(round=round)

    def say_which_gear(self) -> str:
        return _("You win! For the trophies: which gear did you spend in this game?")

    def say_gear_used(self, gear: Sequence[Gear] | None) -> str:
        if gear is None:
            return _("Not sure")
        return ", ".join(map(gear_name, gear)) or _("None at all")

    def say_scallywags_share(self) -> str:
        return _("Each scallywag needs a space and a Pantry slot of its own.")

    def say_too_many_teas(self, served: int) -> str:
        return _("With the {served} served, that makes more than {count} teas.").format(
            served=served, count=TEAS
        )

    # What the camera makes of the mat.

    def say_serve_seen(self) -> str:
        return _("A combo for the Captain.")

    def say_lone_tea(self) -> str:
        return _("A tea lies on the mat.")

    def say_tea_known(self, number: int) -> str:
        return _("That is tea {number}.").format(number=number)

    def say_tea_gone(self) -> str:
        return _("That tea has left the game.")

    def say_tea_of_other_deck(self, deck: SoloDeck) -> str:
        return _("That tea is not marked {deck}.").format(deck=deck_name(deck))

    def say_name_tea(self, number: int) -> str:
        return _("It is tea {number}").format(number=number)
