"""Words for cards, serves and payments, which High Teas has with any number of players."""

from collections import defaultdict
from collections.abc import Sequence

from companion.high_teas.cards import Flavor, FlavorPattern, FleetPattern
from companion.high_teas.ledger import Payment
from companion.high_teas.serving import Bounty, Payout
from companion.values import Note
from ui.text import _, ngettext
from ui.text.voice import Voice, listed, signed


def flavor_name(flavor: Flavor) -> str:
    return {"salt": _("salt"), "fruit": _("fruit"), "chocolate": _("chocolate")}[flavor]


def flavor_pattern_name(pattern: FlavorPattern) -> str:
    return {
        "all-salt": _("all salt"),
        "all-fruit": _("all fruit"),
        "all-chocolate": _("all chocolate"),
        "one-of-each": _("one of each"),
        "two-icons": _("two icons"),
        "two-of-each": _("two of each"),
    }[pattern]


def fleet_name(fleet: FleetPattern) -> str:
    return {
        "pink": _("pink"),
        "purple": _("purple"),
        "green": _("green"),
        "orange": _("orange"),
        "same": _("same"),
        "different": _("different"),
    }[fleet]


def bounty_name(bounty: Bounty | None) -> str:
    names = {"flavor": _("Flavour"), "fleet": _("Fleet"), "combo": _("Combo"), None: _("Bounty")}
    return names[bounty]


def captain_name(letter: str) -> str:
    return {"a": _("Captain A"), "b": _("Jasmine"), "c": _("Captain C"), "d": _("Bartholomew")}[
        letter
    ]


def captain_reward(letter: str) -> str:
    return {
        "a": _("a gear token"),
        "b": _("3 doubloons"),
        "c": _("a card from a deck"),
        "d": _("two cards from the decks"),
    }[letter]


def captain_and_reward(letter: str) -> str:
    return _("{captain}: {reward}").format(
        captain=captain_name(letter), reward=captain_reward(letter)
    )


def doubloons(count: int) -> str:
    return ngettext("{count} doubloon", "{count} doubloons", count).format(count=count)


def spelled_sum(payout: Payout, bounty: Bounty | None = None, *, heat_known: bool = True) -> str:
    """For example "Combo 9 + 1 + 2 + 2 = 14"."""
    bounty = "combo" if payout.to == "solo" else bounty
    terms = " + ".join([f"{bounty_name(bounty)} {payout.bounty}", *map(str, payout.dishes)])
    if payout.is_total:
        terms = _("Total {printed}").format(printed=payout.printed)
        if payout.to == "crew":
            return _("Total {printed}, half pay {pay}").format(
                printed=payout.printed, pay=payout.doubloons
            )
        if payout.to == "captain":
            return terms
    if payout.to == "crew":
        return _("{terms} = {printed}, half pay {pay}").format(
            terms=terms, printed=payout.printed, pay=payout.doubloons
        )
    if payout.to == "solo" and heat_known:
        return _("{terms}, heat {heat} = {pay}").format(
            terms=terms, heat=signed(payout.temperature), pay=payout.doubloons
        )
    return f"{terms} = {payout.doubloons}"


class ServeVoice(Voice):
    def gaps(self, gaps: Sequence[Note]) -> str:
        """One clause to a dish: "Dish 2 lacks salt and a pink flag"."""
        lacks = defaultdict(list)
        for gap in gaps:
            lacks[gap.facts["dish"]].append(self.say(gap))
        return " ".join(
            _("Dish {dish} lacks {things}.").format(dish=dish, things=listed(things))
            for dish, things in sorted(lacks.items())
        )

    def say_dish_lacks_flavor(self, dish: int, flavor: Flavor, count: int) -> str:
        return ngettext("{flavor}", "{count} {flavor}", count).format(
            count=count, flavor=flavor_name(flavor)
        )

    def say_dish_lacks_icons(self, dish: int, count: int) -> str:
        return ngettext("a second icon", "two icons", count)

    def say_dish_lacks_fleet(self, dish: int, fleet: FleetPattern) -> str:
        return _("the {fleet} flag").format(fleet=fleet_name(fleet))

    def say_dish_repeats_fleet(self, dish: int, fleet: FleetPattern) -> str:
        return _("a flag of its own")

    def say_no_bounty(self, gaps: Sequence[Note]) -> str:
        return _("No bounty is met. {gaps}").format(gaps=self.gaps(gaps))

    def say_combo_needed(self, gaps: Sequence[Note]) -> str:
        return _("A solo serve must be a combo. {gaps}").format(gaps=self.gaps(gaps))

    def say_not_three_dishes(self, count: int) -> str:
        return _("A serve is three dishes, not {count}.").format(count=count)

    def say_empty_dish(self, dish: int) -> str:
        return _("Dish {dish} has no cards.").format(dish=dish)

    def say_too_many_cards(self, limit: int) -> str:
        return _("A serve holds at most {limit} cards.").format(limit=limit)

    def say_pay_as(self, bounty: Bounty, doubloons: int) -> str:
        return _("Allow it: {bounty}, {pay}").format(bounty=bounty_name(bounty), pay=doubloons)

    def say_no_such_payment(self) -> str:
        return _("That line of the ledger is not a payment.")

    def say_no_such_round(self) -> str:
        return _("The game has nine rounds.")

    def say_score_anyway(self) -> str:
        return _("Score it anyway")

    def say_step_amended(self) -> str:
        return _("Amendment")

    def say_step_paid(self, payment: Payment) -> str:
        return f"{self.name(payment.seat)} {signed(payment.doubloons)}"

    def say_payment(self, payment: Payment) -> str:
        if payment.payout:
            what = spelled_sum(payment.payout, None if payment.overruled else payment.bounty)
            if payment.doubloons != payment.payout.doubloons and not payment.struck:
                what = _("{what}, changed by hand").format(what=what)
        elif payment.captain:
            what = captain_and_reward(payment.captain)
        else:
            what = _("Parrot sale") if payment.reason == "parrot" else _("Adjustment")
        if payment.struck:
            return _("Struck out: {what}").format(what=what)
        return _("{what} (overruled)").format(what=what) if payment.overruled else what

    # What the camera makes of the mat.

    def _look_at(self, dish: int | None, trouble: str) -> str:
        if dish is None:
            return _("Not sure: {trouble}.").format(trouble=trouble)
        return _("Not sure of dish {dish}: {trouble}.").format(dish=dish, trouble=trouble)

    def say_unreadable_card(self, dish: int | None) -> str:
        return self._look_at(dish, _("a card cannot be read, so lay it open"))

    def say_unclear_order(self, dish: int | None) -> str:
        return self._look_at(dish, _("fan the cards downward, with the top card lowest"))

    def say_unclear_group(self, dish: int | None) -> str:
        return self._look_at(dish, _("move the dishes further apart"))

    def say_out_of_view(self, dish: int | None) -> str:
        return self._look_at(dish, _("cards may lie outside the picture"))

    def say_unknown_sticker(self, marker: int) -> str:
        return _("Sticker {marker} has not been taught.").format(marker=marker)

    def say_unsure_card(self) -> str:
        return _("A card could not be told for certain.")

    def say_sticker_twice(self, marker: int) -> str:
        return _("Marker {marker} is on two cards at once.").format(marker=marker)

    def say_practice_card(self) -> str:
        return _("A practice card lies among your own cards.")

    def say_stickered_card(self, marker: int) -> str:
        return _("Sticker {marker} is not a card of the practice set.").format(marker=marker)

    def say_tea_in_stack(self) -> str:
        return _("Lay the tea apart from the dishes.")

    def say_several_teas(self) -> str:
        return _("Lay one tea at a time.")

    def say_on_scored_cards(self) -> str:
        return _("Take the scored cards off the mat first.")

    def say_already_scored(self) -> str:
        return _("These cards are scored. Clear the mat.")

    def say_no_cards(self) -> str:
        return _("There are no cards on the mat.")

    def say_waiting_for_dish(self, dish: int) -> str:
        return _("Waiting for dish {dish}.").format(dish=dish)

    def say_waiting_for_tea(self) -> str:
        return _("Waiting for the tea.")

    def hidden_card_hint(self, gaps: Sequence[Note], refused: bool) -> str:
        """The camera cannot see a wholly buried card, which could only have added icons."""
        buried = any(gap.code in ("dish-lacks-flavor", "dish-lacks-icons") for gap in gaps)
        # A refusal has named its gaps already.
        parts = ["" if refused else self.gaps(gaps), _("Is a card hidden?") if buried else ""]
        return " ".join(filter(None, parts))
