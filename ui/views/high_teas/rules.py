"""The rules that High Teas has with any number of players, for the rules page."""

from companion.high_teas.cards import Dish
from ui.art.artworks import FanArt, IconArt
from ui.text import _
from ui.views.topics import Rule, Topic, rule


def patterns_topic() -> Topic:
    rules = [
        rule(_("Every dish has this flavour, whatever else it has."), "all-salt", "all-fruit"),
        rule(_("One dish has salt, another fruit, and the third chocolate."), "one-of-each"),
        rule(_("Every dish has two icons or more, alike or not."), "two-icons"),
        rule(_("One dish has two salt, one two fruit, and one two chocolate."), "two-of-each"),
        rule(_("Every dish flies this flag."), "pink", "green"),
        rule(_("Any one flag three times, or three different flags."), "same", "different"),
    ]
    return Topic("patterns", _("Patterns"), rules)


def smashing_topic() -> Topic:
    top = Dish(flavors=("salt",), fleet="pink", value=2)
    buried = Dish(flavors=("fruit",), fleet="green", value=3)
    rules = [
        Rule(
            _("Stack as many dish cards as you like. Together they are one dish."),
            (FanArt((top,)), FanArt((buried,))),
        ),
        Rule(
            _("The dish has all their icons, but only the top card's flag and value."),
            (FanArt((top, buried)),),
        ),
        Rule(
            _("So this one is salt and fruit, flies pink, and pays 2. It fills one place only."),
            (IconArt("salt"), IconArt("fruit"), IconArt("pink")),
        ),
    ]
    return Topic("smashing", _("Smashing"), rules)
