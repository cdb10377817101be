"""The duel's codes as sentences."""

from collections.abc import Iterable, Iterator

from companion.duel.cards import ROLLS, Action, Kind, winning_rolls
from companion.duel.state import HAND, Dice, Ended, Pair, Played, Ship, Ships, foe_of
from ui.text import _, ngettext
from ui.text.voice import Voice

Instruction = tuple[str, str]  # an icon, and a sentence to stand beside it


def kind_name(kind: Kind) -> str:
    return {
        "knife": _("Knife"),
        "pistol": _("Pistol"),
        "bomb": _("Bomb"),
        "cannon": _("Cannon"),
        "desertion": _("Desertion"),
        "locker": _("Locker"),
        "doubloon": _("Doubloon"),
    }[kind]


def pair_name(action: Action) -> str:
    return {
        "knife": _("Knives"),
        "pistol": _("Pistols"),
        "bomb": _("Bombs"),
        "cannon": _("Cannons"),
        "desertion": _("Desertion"),
        "locker": _("Davy Jones’ Locker"),
    }[action]


def odds(totals: Iterable[int]) -> str:
    return _("{percent}%").format(percent=round(100 * winning_rolls(totals) / len(ROLLS)))


def winning_totals(totals: Iterable[int]) -> str:
    return _("Wins on {totals}").format(totals=", ".join(map(str, totals)))


def dice_sum(dice: Dice) -> str:
    return f"{dice[0]} + {dice[1]} = {sum(dice)}"


def hand_size(ship: Ship) -> str:
    return ngettext("{count} card", "{count} cards", ship.hand).format(count=ship.hand)


def set_up(crew: int) -> list[Instruction]:
    """List what to put on the table before the opening roll."""
    pirates = ngettext(
        "Put {count} pirate on each ship.", "Put {count} pirates on each ship.", crew
    )
    return [
        ("meeple", pirates.format(count=crew)),
        ("gold", _("Lay the gold and the ghost between them.")),
        ("cards", _("Shuffle, and deal {count} cards each.").format(count=HAND)),
    ]


def _chores(played: Played) -> Iterator[Instruction]:
    if played.effect != "miss":
        yield {
            "pirate-lost": ("meeple", _("Lay a pirate of {foe}’s beside {name}’s ship")),
            "pirate-deserted": ("meeple", _("Move a pirate of {foe}’s onto {name}’s ship")),
            "pirate-raised": ("meeple", _("A pirate beside {place}’s ship joins {name}")),
            "ghost-lost": ("ghost", _("Take the ghost off {foe}’s ship")),
            "ghost-unmoved": ("ghost", _("The ghost will not desert")),
            "locker-empty": ("locker", _("There is no lost pirate to raise")),
        }[played.effect]
        if played.pair.action == "cannon":
            yield "cannon", _("{foe}’s damage goes to {damage}")
    if played.ghost_boards:
        yield "ghost", _("The ghost boards {foe}’s ship")
    if played.gold_from:
        yield "gold", _("{name} takes the gold")
    if played.ghost_boards or played.gold_from == "foe":
        yield "cards", _("{foe} discards down to {foe_hand}")
    yield "cards", _("{name} draws up to {hand}")


class DuelVoice(Voice):
    # Where the game stands.

    def _with_deck(self, place: str, practice: bool) -> str:
        return _("{place} · practice deck").format(place=place) if practice else place

    def say_opening(self, practice: bool) -> str:
        return self._with_deck(_("Opening roll"), practice)

    def say_turn(self, number: int, practice: bool) -> str:
        return self._with_deck(_("Turn {number}").format(number=number), practice)

    def say_do_open(self, seat: int, against: Dice | None, tied: bool) -> str:
        if against:
            words = _("{foe} rolled {total}. {name}, roll both dice.")
        elif tied:
            words = _("A tie! {name}, roll again.")
        else:
            words = _("{name}, roll both dice. The higher roll goes first.")
        foe = self.name(foe_of(seat))
        return words.format(name=self.name(seat), foe=foe, total=sum(against or ()))

    def say_do_begin(self, seat: int) -> str:
        return _("{name} goes first: swap up to 2 cards, then play a pair or pass.").format(
            name=self.name(seat)
        )

    def say_do_play(self, seat: int) -> str:
        return _("{name}: swap up to 2 cards, then play a pair or pass.").format(
            name=self.name(seat)
        )

    def say_do_roll(self, seat: int) -> str:
        return _("{name}, roll both dice.").format(name=self.name(seat))

    def say_ended(self, event: Ended) -> str:
        if event.winner is None:
            return _("Level on victory points: a draw.")
        words = {
            "sunk": _("{name} wins: {foe}’s galleon is sunk!"),
            "crew-lost": _("{name} wins: {foe} has no crew left!"),
            "ghost-lost": _("{name} wins: {foe} has lost the ghost!"),
            "points": _("{name} wins on victory points."),
        }[event.how]
        return words.format(name=self.name(event.winner), foe=self.name(foe_of(event.winner)))

    # What a play did.

    def verdict(self, played: Played) -> str:
        words = _("{name} misses") if played.effect == "miss" else _("{name} hits!")
        return words.format(name=self.name(played.pair.seat))

    def chores(self, played: Played) -> list[Instruction]:
        """List what the players must now do on the table."""
        seat, foe = played.pair.seat, foe_of(played.pair.seat)
        facts = {
            "name": self.name(seat),
            "foe": self.name(foe),
            "place": self.name(played.raised_from or 0),
            "hand": played.ships[seat].hand,
            "foe_hand": played.ships[foe].hand,
            "damage": played.ships[foe].damage,
        }
        return [(icon, words.format(**facts)) for icon, words in _chores(played)]

    def say_played(self, event: Played) -> str:
        effect = {
            "miss": _("a miss"),
            "pirate-lost": _("takes a pirate"),
            "pirate-deserted": _("a pirate deserts"),
            "pirate-raised": _("raises a pirate"),
            "ghost-lost": _("beats the ghost"),
            "ghost-unmoved": _("the ghost stays"),
            "locker-empty": _("nobody to raise"),
        }[event.effect]
        words = _("{pair}, {dice}: {effect}")
        if event.gold_from:
            words = _("{pair}, {dice}: {effect}, and takes the gold")
        return words.format(
            pair=pair_name(event.pair.action), dice=dice_sum(event.dice), effect=effect
        )

    # Steps and ledger lines.

    def say_sets_sail(self, crew: int) -> str:
        words = ngettext("Sets sail with {count} pirate", "Sets sail with {count} pirates", crew)
        return words.format(count=crew)

    def say_loses_pirate(self) -> str:
        return _("Loses a pirate")

    def say_loses_taken(self) -> str:
        return _("Loses a taken pirate to the Locker")

    def say_gains_ghost(self) -> str:
        return _("Takes the ghost aboard")

    def say_loses_ghost(self) -> str:
        return _("Loses the ghost")

    def say_loses_gold(self) -> str:
        return _("Loses the gold")

    def say_ship_matched(self) -> str:
        return _("Victory points, as the table has them")

    def say_opened(self, dice: Dice) -> str:
        return _("Opening roll, {dice}").format(dice=dice_sum(dice))

    def say_goes_first(self, seat: int) -> str:
        return _("{name} goes first").format(name=self.name(seat))

    def say_passes(self, seat: int) -> str:
        return _("{name} passes").format(name=self.name(seat))

    def say_pass_turn(self, seat: int) -> str:
        return self.say_passes(seat)

    def say_table_matched(self, ships: Ships) -> str:
        return _("Matched the table: crews of {first} and {second}").format(
            first=ships[0].crew, second=ships[1].crew
        )

    def say_step_played(self, event: Played) -> str:
        return f"{pair_name(event.pair.action)}, {sum(event.dice)}"

    def say_step_opened(self, seat: int) -> str:
        return _("{name}’s roll").format(name=self.name(seat))

    def say_step_named(self, pair: Pair | None) -> str:
        return pair_name(pair.action) if pair else _("No pair")

    def say_end_early(self) -> str:
        return _("End on victory points")

    # Questions and refusals.

    def say_which_pirate(self, seat: int) -> str:
        return _("The Locker opens! {name}, which lost pirate rises?").format(name=self.name(seat))

    def say_raise_from(self, seat: int) -> str:
        return _("From beside {name}’s ship").format(name=self.name(seat))

    def say_no_such_face(self) -> str:
        return _("A die shows 1 to 6.")

    def say_already_begun(self) -> str:
        return _("The opening roll has been made.")

    def say_only_one(self) -> str:
        return _("There is only one gold and one ghost.")

    def say_ship_beaten(self) -> str:
        return _("A ship in play has a pirate or the ghost aboard, and fewer than four hits.")

    def say_too_many_pirates(self) -> str:
        return _("That is more pirates than any box holds.")

    def say_pirate_count(self, found: int, dealt: int) -> str:
        return _("That makes {found} pirates, aboard and lost, but {dealt} set sail.").format(
            found=found, dealt=dealt
        )

    def say_match_anyway(self) -> str:
        return _("The table is right")

    # What the camera sees.

    def say_in_the_middle(self) -> str:
        return _("Whose cards? Slide them to your own end of the mat.")

    def say_one_card(self, seat: int) -> str:
        return _("Only one card shows at {name}’s end.").format(name=self.name(seat))

    def say_too_many_cards(self, seat: int) -> str:
        return _("Too many cards at {name}’s end. Leave just the pair.").format(
            name=self.name(seat)
        )

    def say_no_pair(self, seat: int) -> str:
        return _("{name}’s cards are no pair. Tap a kind to play them anyway.").format(
            name=self.name(seat)
        )

    def say_doubloons_no_pair(self) -> str:
        return _("By your house rule two doubloons are no pair. Tap a kind to play them anyway.")

    def say_practice_card(self) -> str:
        return _("That is a practice card, and this duel is played with your own box.")

    def round_tag(self, round: int) -> str:
        return _("T{turn}").format(turn=round)

    def say_stickered_card(self) -> str:
        return _("That card is from a real box, and this duel is played with the practice deck.")

    def say_unreadable_card(self, seat: int) -> str:
        return _("Something at {name}’s end cannot be read. Is this right?").format(
            name=self.name(seat)
        )

    def say_two_pairs(self, seat: int) -> str:
        return _("Both ends have a pair. Is this {name}’s roll?").format(name=self.name(seat))

    def say_no_clear_pass(self, seat: int) -> str:
        return _("Both ends have cards. Is this {name}’s roll?").format(name=self.name(seat))

    def say_just_tapped(self, seat: int) -> str:
        return _("{name} has just played such a pair. Again?").format(name=self.name(seat))

    def say_other_pair_lies(self) -> str:
        return _("The mat shows another pair. Is the roll for this one?")

    def say_not_begun(self) -> str:
        return _("There has been no opening roll. Play this pair anyway?")

    def say_name_doubloons(self, seat: int) -> str:
        return _("Two doubloons! {name}, what do they count as?").format(name=self.name(seat))

    def say_tap_doubloons(self, seat: int) -> str:
        return _("Two doubloons! {name}, tap their kind.").format(name=self.name(seat))

    def say_wild_as(self, pair: Pair) -> str:
        return kind_name(pair.action)

    def say_play_as(self, pair: Pair) -> str:
        return _("Play as {pair}").format(pair=pair_name(pair.action))

    def say_one_die(self) -> str:
        return _("Only one die is in sight. What does the other show?")

    def say_unread_die(self) -> str:
        return _("One die cannot be read. What does it show?")

    def say_unread_dice(self) -> str:
        return _("The dice cannot be read. Please enter them.")

    def say_unread_beside(self) -> str:
        return _("Something else there may be a die. Please look.")

    def say_after_unread(self) -> str:
        return _("The throw before this one could not be read. Does this one count?")

    def say_roll_for(self, pair: Pair) -> str:
        return _("{name} plays {pair}").format(
            name=self.name(pair.seat), pair=pair_name(pair.action)
        )

    def say_other_die(self, face: int) -> str:
        return _("The other is a {face}").format(face=face)

    def say_not_two_dice(self, count: int) -> str:
        return _("{count} dice are in sight. Throw just two, or enter them.").format(count=count)

    def say_unsure_dice(self) -> str:
        return _("Not sure of the dice. Please look.")

    def say_two_rolls(self) -> str:
        return _("The dice were thrown twice. Which roll counts?")

    def say_several_rolls(self) -> str:
        return _("The dice were thrown several times. Which roll counts?")

    def say_rolled_early(self) -> str:
        return _("This roll came before the pair. Use it, or roll again.")

    def say_roll_waits(self) -> str:
        return _("This roll has not been counted. Use it, or roll again.")

    def say_roll_kept(self, seat: int) -> str:
        return _("This roll is kept. {name}, lay or tap its pair.").format(name=self.name(seat))

    def say_use_roll(self, dice: Dice) -> str:
        return _("Use {first} + {second}").format(first=dice[0], second=dice[1])

    def say_second_roll(self, seat: int) -> str:
        return _("Another roll. {name}, if it is yours, tap its kind.").format(name=self.name(seat))

    def say_again(self, pair: Pair) -> str:
        return _("{pair} again").format(pair=pair_name(pair.action))

    def say_more_rolls(self) -> str:
        return _("More rolls, with no new pair. Which counts?")

    def say_again_with(self, pair: Pair, dice: Dice) -> str:
        words = _("{pair} again: {first} + {second}")
        return words.format(pair=pair_name(pair.action), first=dice[0], second=dice[1])

    def say_use_instead(self, dice: Dice) -> str:
        return _("Use {first} + {second} instead").format(first=dice[0], second=dice[1])

    def say_roll_instead(self) -> str:
        return _("Use this roll instead")
