"""What a team may hire for one match, and at what price."""

import sys
from collections import Counter
from collections.abc import Iterator

from pbbl.rules.hirelings import MERCENARIES, STAR_PLAYERS, Listing, Profile, Star
from pbbl.rules.house.sentences import described
from pbbl.rules.money import Item, gold
from pbbl.rules.races import Position, Race
from pbbl.rules.settings import Rules
from pbbl.rules.teams.improvements import normal_skills
from pbbl.rules.teams.player import Improvement, Player, rookie
from pbbl.rules.teams.roster import MOST_PLAYERS
from pbbl.rules.values import Value
from pbbl.rules.words import listed


class Inducement(Value):
    """Something that a team can hire by the number, at its race's price."""

    key: str
    name: str
    price: int
    most: int
    effect: str


class Mercenary(Value):
    """An order for one mercenary: his position's key, and any extra skill."""

    position: str
    skill: str = ""


class Basket(Value):
    """What a coach has chosen to hire for one match."""

    counts: dict[str, int] = {}
    stars: tuple[str, ...] = ()
    mercenaries: tuple[Mercenary, ...] = ()


class CheckedPlan(Value):
    """What a coach has planned to hire, against the figures of the day."""

    hired: str
    total: int
    unspent: int  # Of the free gold.
    obstacle: str


def inducements_for(race: Race, rules: Rules) -> dict[str, Inducement]:
    """Returns the inducements that a race can hire by the number, by their keys."""
    return {
        key: Inducement(
            key=key,
            name=listing.name,
            price=listing.price_for(race),
            most=listing.max or 0,
            effect=described(listing.effect, listing.rules, rules),
        )
        for key, listing in rules.inducements.items()
        if listing.is_hired_by_the_number and _is_on_offer(listing, race, rules)
    }


def _is_on_offer(listing: Listing, race: Race, rules: Rules) -> bool:
    return listing.is_open_to(race) and not rules.bans("inducement", listing.key)


def spending_money(team_value: int, petty_cash: int, opposing_value: int) -> int:
    """Returns the free gold that makes up a gap in team value.

    `opposing_value` includes the opponent's petty cash, and `team_value` excludes the team's own.
    """
    return max(0, opposing_value - team_value - petty_cash)


class Shop(Value):
    """What one team can hire for this match, and the gold that it has for that."""

    race: Race
    rules: Rules
    fielded: tuple[str, ...]  # The position of each player who is in the match already.
    free_money: int
    petty_cash: int

    @property
    def budget(self) -> int:
        """The most that the team can spend."""
        return self.free_money + self.petty_cash

    @property
    def inducements(self) -> dict[str, Inducement]:
        """The inducements on offer, by key."""
        return inducements_for(self.race, self.rules)

    @property
    def stars(self) -> dict[str, Star]:
        """The star players who will play for this race, by key."""
        if not _is_on_offer(self.rules.inducements[STAR_PLAYERS], self.race, self.rules):
            return {}
        return {
            key: star
            for key, star in self.rules.stars.items()
            if star.plays_for(self.race) and not self.rules.bans("star", key)
        }

    @property
    def most_stars(self) -> int:
        """How many star players a team may hire."""
        return self.rules.inducements[STAR_PLAYERS].max or 0

    @property
    def price_of_a_skill(self) -> int:
        """What an extra skill adds to a mercenary's fee."""
        return self.rules.inducements[MERCENARIES].extra_skill_cost

    def mercenary_price(self, position: Position, skill: str = "") -> int:
        """Returns the fee for a mercenary of that position, with any extra skill."""
        price = position.cost + self.rules.inducements[MERCENARIES].surcharge
        return price + self.price_of_a_skill if skill else price

    @property
    def positions(self) -> dict[str, Position]:
        """The positions that a mercenary can have, by key."""
        if not _is_on_offer(self.rules.inducements[MERCENARIES], self.race, self.rules):
            return {}
        return {each.key: each for each in self.race.open_positions}

    @property
    def lowest_price(self) -> int:
        """The price of the cheapest thing on offer. With none, it is more than any team has."""
        prices = [each.price for each in self.inducements.values()]
        prices += [self.mercenary_price(each) for each in self.positions.values()]
        prices += [star.cost for star in self.rules.own_stars if star.key in self.stars]
        return min(prices or [star.cost for star in self.stars.values()], default=sys.maxsize)

    @property
    def within_reach(self) -> list[Item]:
        """Each inducement and star that the budget would pay for on its own, the dearest first."""
        priced = [Item(each.name, each.price) for each in self.inducements.values()]
        priced += [Item(star.billing, star.cost) for star in self.stars.values()]
        if self.positions:
            cheapest = min(map(self.mercenary_price, self.positions.values()))
            priced.append(Item("The cheapest mercenary", cheapest))
        affordable = (each for each in priced if each.amount <= self.budget)
        return sorted(affordable, key=lambda each: -each.amount)

    def skills_for(self, position: Position) -> list[str]:
        """Returns the extra skills that a mercenary of that position can have."""
        return normal_skills(rookie(position, id="", number=0, name=""), self.rules)

    def still_on_offer(self, basket: Basket) -> Basket:
        """Returns an older basket without what can no longer be hired at all."""
        return Basket(
            {key: count for key, count in basket.counts.items() if key in self.inducements},
            tuple(key for key in basket.stars if key in self.stars),
            tuple(each for each in basket.mercenaries if each.position in self.positions),
        )

    def check(self, basket: Basket) -> CheckedPlan:
        """Returns a planned basket as this shop finds it."""
        on_offer = self.still_on_offer(basket)
        return CheckedPlan(
            hired=listed([item.label for item in self.bill(on_offer)]),
            total=self.total(on_offer),
            unspent=max(0, self.free_money - self.total(on_offer)),
            obstacle=self.obstacle(basket),
        )

    def bill(self, basket: Basket) -> list[Item]:
        """Returns a priced line for each thing in the basket. All must be on offer."""
        offered = self.inducements
        items = []
        for key, count in basket.counts.items():
            if count:
                inducement = offered[key]
                label = f"{inducement.name} × {count}" if count > 1 else inducement.name
                items.append(Item(label, inducement.price * count))
        stars = (self.rules.stars[key] for key in basket.stars)
        items += [Item(star.billing, star.cost) for star in stars]
        for each in basket.mercenaries:
            position = self.positions[each.position]
            label = f"Mercenary {position.name}"
            if each.skill:
                label += f" with {each.skill}"
            items.append(Item(label, self.mercenary_price(position, each.skill)))
        return items

    def total(self, basket: Basket) -> int:
        """Returns what the basket costs."""
        return sum(item.amount for item in self.bill(basket))

    def from_the_treasury(self, basket: Basket) -> int:
        """Returns the part of the basket's cost that the free money does not cover."""
        return max(0, self.total(basket) - self.free_money)

    def obstacle(self, basket: Basket) -> str:
        """Returns why the team cannot hire this basket, or "" if it can."""
        return next(self._obstacles(basket), "")

    def _obstacles(self, basket: Basket) -> Iterator[str]:
        offered = self.inducements
        positions = self.positions
        wanted = Counter(each.position for each in basket.mercenaries)
        if (
            basket.counts.keys() - offered.keys()
            or set(basket.stars) - self.stars.keys()
            or wanted.keys() - positions.keys()
        ):
            yield f"That is not on offer to {self.race.name} teams."
        for key, count in basket.counts.items():
            if not 0 <= count <= offered[key].most:
                yield f"{offered[key].name}: {offered[key].most} at most."
        has_a_star_twice = len(set(basket.stars)) < len(basket.stars)
        if has_a_star_twice or len(basket.stars) > self.most_stars:
            yield f"{self.most_stars} different star players at most."
        for key, count in wanted.items():
            if count + self.fielded.count(key) > positions[key].max:
                yield f"{positions[key].name}: {positions[key].max} at most in a match."
        for each in basket.mercenaries:
            if each.skill and each.skill not in self.skills_for(positions[each.position]):
                yield f"A {positions[each.position].name} cannot add {each.skill}."
        hired = len(basket.mercenaries) + sum(len(self.stars[key].profiles) for key in basket.stars)
        if len(self.fielded) + hired > MOST_PLAYERS:
            yield f"That makes {len(self.fielded) + hired} fit players: {MOST_PLAYERS} at most."
        if (over := self.total(basket) - self.budget) > 0:
            yield f"That is {gold(over)} over the budget of {gold(self.budget)}."


def star_player(star: Star, profile: Profile, *, id: str, number: int) -> Player:
    """Returns the star, or his partner, as a player for one match."""
    position = Position(
        key=star.key,
        name=profile.name,
        max=1,
        cost=star.cost,
        ma=profile.ma,
        st=profile.st,
        ag=profile.ag,
        av=profile.av,
        skills=profile.skills,
        normal="",
        double="",
    )
    player = rookie(position, id=id, number=number, name=profile.name)
    return player.but(status="star", is_permanent=False)


def mercenary(position: Position, skill: str, *, id: str, number: int, name: str) -> Player:
    """Returns a mercenary as a player for one match."""
    learned = (Improvement(skill, is_gift=True),) if skill else ()
    player = rookie(position, id=id, number=number, name=name)
    return player.but(status="mercenary", is_permanent=False, improvements=learned)
