"""What a league's own rules have done to one team in a match."""

from dataclasses import dataclass, field

from pbbl.rules.money import Item


@dataclass
class RuleGains:
    """A team's gains and losses by the league's own rules. Gold waits here for the whistle."""

    gold: list[Item] = field(default_factory=list)
    building_fund: list[Item] = field(default_factory=list)
    petty: int = 0
    cards: int = 0
    fans: int = 0
    fame: int = 0
    fan_factor: list[int] = field(default_factory=list)
    points: int = 0
    is_healed: bool = False
    is_unharmed: bool = False
    sidelined: list[str] = field(default_factory=list)
    trophies: list[str] = field(default_factory=list)
    news: list[str] = field(default_factory=list)

    @property
    def purses(self) -> tuple[list[Item], list[Item]]:
        """Its two lists of gold."""
        return self.gold, self.building_fund
