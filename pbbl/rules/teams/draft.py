"""A new team: what it costs, and whether it is legal."""

from collections import Counter
from collections.abc import Iterator

from pbbl.rules.money import Item, gold
from pbbl.rules.races import Position, Race
from pbbl.rules.settings import Rules
from pbbl.rules.teams.player import price_of, title_of
from pbbl.rules.teams.roster import FEWEST_PLAYERS, MOST_PLAYERS, Asset, assets_of
from pbbl.rules.values import Value
from pbbl.rules.words import counted


class Pick(Value):
    position: Position
    name: str = ""
    is_kicker: bool = False

    @property
    def title(self) -> str:
        return title_of(self.position, is_kicker=self.is_kicker)

    @property
    def price(self) -> int:
        return price_of(self.position, is_kicker=self.is_kicker)


class Draft(Value):
    race: Race
    picks: tuple[Pick, ...]
    assets: dict[Asset, int]


class Quote(Value):
    items: tuple[Item, ...]
    budget: int
    players: int
    problems: tuple[str, ...]

    @property
    def total(self) -> int:
        return sum(item.amount for item in self.items)

    @property
    def left(self) -> int:
        return self.budget - self.total


def quote(draft: Draft, rules: Rules) -> Quote:
    picked = Counter((pick.title, pick.price) for pick in draft.picks)
    items = [Item(f"{title} × {n}", price * n) for (title, price), n in picked.items()]
    items += [
        Item(f"{kind.plural} × {n}", kind.cost * n)
        for key, kind in assets_of(draft.race).items()
        if (n := draft.assets.get(key, 0))
    ]
    problems = [*_size_problems(draft), *pick_problems(draft.race, draft.picks, rules)]
    problems += _asset_problems(draft)
    over = sum(item.amount for item in items) - rules.starting_gold
    if over > 0:
        problems.append(f"That is {gold(over)} over the budget of {gold(rules.starting_gold)}.")
    return Quote(tuple(items), rules.starting_gold, len(draft.picks), tuple(problems))


def pick_problems(race: Race, picks: tuple[Pick, ...], rules: Rules) -> Iterator[str]:
    """The limits that hold for a roster at any time."""
    if len(picks) > MOST_PLAYERS:
        yield f"A roster holds {MOST_PLAYERS} players at most."
    for position, taken in Counter(pick.position for pick in picks).items():
        if position not in race.positions:
            yield f"{race.name} teams have no such {position.name}."
        elif taken > position.max and position.max < MOST_PLAYERS:
            yield f"{position.name}: {position.max} at most."
    kickers = [pick for pick in picks if pick.is_kicker]
    if kickers and not rules.kicking:
        yield "This league plays without the kicking rules, so it has no Kickers."
    if len(kickers) > 1:
        yield "A team may have one Kicker."
    if any(kicker.position not in race.line for kicker in kickers):
        yield f"The Kicker must be a {' or '.join(race.line_positions)}."


def _size_problems(draft: Draft) -> Iterator[str]:
    missing = FEWEST_PLAYERS - len(draft.picks)
    if missing > 0:
        yield f"Add {counted(missing, 'more player')}: a team starts with {FEWEST_PLAYERS}."


def _asset_problems(draft: Draft) -> Iterator[str]:
    for key, kind in assets_of(draft.race).items():
        if not 0 <= draft.assets.get(key, 0) <= kind.most:
            limit = f"0 to {kind.most}" if kind.most else f"none for {draft.race.name} teams"
            yield f"{kind.plural}: {limit}."
