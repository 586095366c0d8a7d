"""The two upgrades that improve a team's special play cards."""

from pbbl.rules.money import K
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.upgrade import Overlap, Upgrade

_ONE_DECK = "only one of the two can be used in a match"


class CardUpgrade(Upgrade):
    """An upgrade whose owner may add 1 to his card roll, if he draws from one deck only."""

    kind = "homefield"
    is_all_counted = True
    needs_setting = "cards"
    deck = ""

    def travels(self, rules: Rules) -> bool:
        return rules.card_upgrades == "everywhere"

    def card_deck(self) -> str:
        return self.deck


class IconOfTheChaosGods(CardUpgrade):
    """The card upgrade for the Random Events deck."""

    key = "icon-of-the-chaos-gods"
    name = "Icon of the Chaos Gods"
    price = 200 * K
    effect = "You may add 1 to your special play card roll, and then draw only Random Events."
    deck = "Random Events"
    overlap = Overlap("underworld-contacts", _ONE_DECK)


class UnderworldContacts(CardUpgrade):
    """The card upgrade for the Dirty Tricks deck."""

    key = "underworld-contacts"
    name = "Underworld Contacts"
    price = 230 * K
    effect = "You may add 1 to your special play card roll, and then draw only Dirty Tricks."
    rulings = ("A team with the Icon too uses one of them in a match.",)
    deck = "Dirty Tricks"
    overlap = Overlap("icon-of-the-chaos-gods", _ONE_DECK)
