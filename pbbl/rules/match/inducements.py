"""What a team may hire for one match, and at what price."""

from collections import Counter
from collections.abc import Iterator

from pbbl.rules.money import Item, gold
from pbbl.rules.races import Position, Race
from pbbl.rules.settings import Rules
from pbbl.rules.teams.improvements import normal_skills
from pbbl.rules.teams.player import Improvement, Player, rookie
from pbbl.rules.teams.roster import MOST_PLAYERS
from pbbl.rules.values import Value, data_file

BABES, BRIBES, TRAINING = "bloodweiser-babes", "bribes", "extra-team-training"
CHEF, IGOR, APOTHECARIES = "halfling-master-chef", "igor", "wandering-apothecaries"

EFFECTS = {
    BABES: "Each adds 1 to recovery from a knock-out.",
    BRIBES: "Each cancels a sending-off on 2+.",
    TRAINING: "Each is a team re-roll.",
    CHEF: "3D6 each half: he takes a re-roll from the opponent for each 4+.",
    IGOR: "Re-rolls one Regeneration.",
    APOTHECARIES: "Each treats one casualty.",
    "wizard": "One spell, cast at the table.",
}


class _Listing(Value):
    key: str
    name: str
    cost: int | None
    max: int | None
    race_costs: dict[str, int]
    only_races: tuple[str, ...] | None
    not_races: tuple[str, ...]
    surcharge: int = 0
    extra_skill_cost: int = 0


class Profile(Value):
    name: str
    ma: int
    st: int
    ag: int
    av: int
    skills: tuple[str, ...]


class Star(Profile):
    key: str
    cost: int
    races: tuple[str, ...]
    partner: Profile | None = None

    @property
    def profiles(self) -> tuple[Profile, ...]:
        return (self, self.partner) if self.partner else (self,)

    @property
    def billing(self) -> str:
        return " and ".join(each.name for each in self.profiles)


class _Data(Value):
    inducements: tuple[_Listing, ...]
    star_players: tuple[Star, ...]


_DATA = data_file("rosters.json", _Data)
_LISTINGS = {each.key: each for each in _DATA.inducements}
STARS = {star.key: star for star in _DATA.star_players}
MOST_STARS = _LISTINGS["star-players"].max or 0
MERCENARY_SURCHARGE = _LISTINGS["mercenaries"].surcharge
MERCENARY_SKILL = _LISTINGS["mercenaries"].extra_skill_cost


class Inducement(Value):
    key: str
    name: str
    price: int
    most: int
    effect: str


class Mercenary(Value):
    position: str
    skill: str = ""


class Basket(Value):
    counts: dict[str, int] = {}
    stars: tuple[str, ...] = ()
    mercenaries: tuple[Mercenary, ...] = ()


def inducements_for(race: Race) -> dict[str, Inducement]:
    return {
        key: Inducement(
            key, each.name, each.race_costs.get(race.name, each.cost), each.max, EFFECTS[key]
        )
        for key, each in _LISTINGS.items()
        if each.cost and each.max
        if race.name in (each.only_races or (race.name,)) and race.name not in each.not_races
    }


def spending_money(team_value: int, petty_cash: int, opposing_value: int) -> int:
    """The free part of a budget. The opposing value includes its own petty cash."""
    return max(0, opposing_value - team_value - petty_cash)


def mercenary_price(position: Position, skill: str = "") -> int:
    return position.cost + MERCENARY_SURCHARGE + MERCENARY_SKILL * bool(skill)


class Shop(Value):
    race: Race
    rules: Rules
    fielded: tuple[str, ...]  # The position of each player who is in the match already.
    free_money: int
    petty_cash: int

    @property
    def budget(self) -> int:
        return self.free_money + self.petty_cash

    @property
    def inducements(self) -> dict[str, Inducement]:
        return inducements_for(self.race)

    @property
    def stars(self) -> dict[str, Star]:
        return {key: star for key, star in STARS.items() if self.race.name in star.races}

    @property
    def positions(self) -> dict[str, Position]:
        return {each.key: each for each in self.race.positions}

    @property
    def lowest_price(self) -> int:
        prices = [each.price for each in self.inducements.values()]
        return min(prices + [mercenary_price(each) for each in self.race.positions])

    def skills_for(self, position: Position) -> list[str]:
        return normal_skills(rookie(position, id="", number=0, name=""), self.rules)

    def bill(self, basket: Basket) -> list[Item]:
        """For a basket of things that are on offer."""
        offered = self.inducements
        items = [
            Item(offered[key].name + f" × {count}" * (count > 1), offered[key].price * count)
            for key, count in basket.counts.items()
            if count
        ]
        items += [Item(STARS[key].billing, STARS[key].cost) for key in basket.stars]
        for each in basket.mercenaries:
            position = self.positions[each.position]
            label = f"Mercenary {position.name}" + f" with {each.skill}" * bool(each.skill)
            items.append(Item(label, mercenary_price(position, each.skill)))
        return items

    def total(self, basket: Basket) -> int:
        return sum(item.amount for item in self.bill(basket))

    def from_the_treasury(self, basket: Basket) -> int:
        """The free money goes first. Petty cash that is not spent returns."""
        return max(0, self.total(basket) - self.free_money)

    def obstacle(self, basket: Basket) -> str:
        return next(self._obstacles(basket), "")

    def _obstacles(self, basket: Basket) -> Iterator[str]:
        offered, positions = self.inducements, self.positions
        wanted = Counter(each.position for each in basket.mercenaries)
        if (
            {*basket.counts} - {*offered}
            or {*basket.stars} - {*self.stars}
            or wanted.keys() - positions
        ):
            yield f"That is not on offer to {self.race.name} teams."
        for key, count in basket.counts.items():
            if not 0 <= count <= offered[key].most:
                yield f"{offered[key].name}: {offered[key].most} at most."
        if len(basket.stars) > min(MOST_STARS, len({*basket.stars})):
            yield f"{MOST_STARS} different star players at most."
        for key, count in wanted.items():
            if count + self.fielded.count(key) > positions[key].max:
                yield f"{positions[key].name}: {positions[key].max} at most in a match."
        for each in basket.mercenaries:
            if each.skill and each.skill not in self.skills_for(positions[each.position]):
                yield f"A {positions[each.position].name} cannot add {each.skill}."
        hired = len(basket.mercenaries) + sum(len(STARS[key].profiles) for key in basket.stars)
        if len(self.fielded) + hired > MOST_PLAYERS:
            yield f"That makes {len(self.fielded) + hired} fit players: {MOST_PLAYERS} at most."
        if (over := self.total(basket) - self.budget) > 0:
            yield f"That is {gold(over)} over the budget of {gold(self.budget)}."


def star_player(star: Star, profile: Profile, *, id: str, number: int) -> Player:
    stats = profile.ma, profile.st, profile.ag, profile.av
    position = Position(star.key, profile.name, 1, star.cost, *stats, profile.skills, "", "")
    player = rookie(position, id=id, number=number, name=profile.name)
    return player.but(status="star", is_permanent=False)


def mercenary(position: Position, skill: str, *, id: str, number: int, name: str) -> Player:
    learned = (Improvement(skill, is_gift=True),) if skill else ()
    player = rookie(position, id=id, number=number, name=name)
    return player.but(status="mercenary", is_permanent=False, improvements=learned)
