"""A new team: what it costs, and whether it is legal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pbbl.rules.money import Item, gold
from pbbl.rules.races import Position, Race
from pbbl.rules.settings import Rules
from pbbl.rules.teams.player import price_of, title_of
from pbbl.rules.teams.roster import FEWEST_PLAYERS, MOST_PLAYERS, Asset, assets_for_sale, assets_of
from pbbl.rules.values import Value
from pbbl.rules.words import counted


class Pick(Value):
    """A player who is wanted for a team, and not yet signed."""

    position: Position
    name: str = ""
    is_kicker: bool = False

    @property
    def key(self) -> str:
        """The key that a form uses for this position, or for its Kicker."""
        return f"{self.position.key}-kicker" if self.is_kicker else self.position.key

    @property
    def title(self) -> str:
        """The position's name, such as "Lineman" or "Kicker (Lineman)"."""
        return title_of(self.position, is_kicker=self.is_kicker)

    @property
    def price(self) -> int:
        """What he costs to hire."""
        return price_of(self.position, is_kicker=self.is_kicker)


class Draft(Value):
    """A new team as its coach has planned it, legal or not."""

    race: Race
    picks: tuple[Pick, ...]
    assets: dict[Asset, int]


class Quote(Value):
    """What a draft costs, line by line, and why it is illegal if it is."""

    items: tuple[Item, ...]
    budget: int
    players: int
    problems: tuple[str, ...]

    @property
    def total(self) -> int:
        """What the whole draft costs."""
        return sum(item.amount for item in self.items)

    @property
    def left(self) -> int:
        """The gold that the draft leaves. It is below zero if the draft is over budget."""
        return self.budget - self.total


def starting_gold(race: Race, rules: Rules) -> int:
    """Returns what a new team of that race has to spend."""
    return race.starting_gold or rules.starting_gold


def quote(draft: Draft, rules: Rules) -> Quote:
    """Prices a draft, and checks it against the league's rules."""
    picked = Counter((pick.title, pick.price) for pick in draft.picks)
    items = [Item(f"{title} × {n}", price * n) for (title, price), n in picked.items()]
    items += [
        Item(f"{kind.plural} × {n}", kind.cost * n)
        for key, kind in assets_of(draft.race).items()
        if (n := draft.assets.get(key, 0))
    ]
    obstacles = (
        obstacle_to_adding(pick, draft.picks[:n], draft.race, rules)
        for n, pick in enumerate(draft.picks)
    )
    problems = [*_size_problems(draft), *dict.fromkeys(filter(None, obstacles))]
    problems += _asset_problems(draft, rules)
    if rules.bans("race", draft.race.key):
        problems.append(f"This league takes no new {draft.race} teams.")
    problems += dict.fromkeys(filter(None, (closed(each, draft.race) for each in draft.picks)))
    budget = starting_gold(draft.race, rules)
    over = sum(item.amount for item in items) - budget
    if over > 0:
        problems.append(f"That is {gold(over)} over the budget of {gold(budget)}.")
    return Quote(
        items=tuple(items),
        budget=budget,
        players=len(draft.picks),
        problems=tuple(problems),
    )


def obstacle_to_adding(pick: Pick, held: Sequence[Pick], race: Race, rules: Rules) -> str:
    """Returns why a roster that holds these players cannot add this one, or "" if it can."""
    position = pick.position
    if len(held) >= MOST_PLAYERS:
        return f"A roster holds {MOST_PLAYERS} players at most."
    if not race.position(position.key):
        return f"{race.name} teams have no {position.name}."
    position = race.position(position.key) or position  # Its limit is today's.
    if sum(each.position.key == position.key for each in held) >= position.max:
        return f"{position.name}: {position.max} at most."
    if not pick.is_kicker:
        return ""
    if not rules.kicking:
        return "This league plays without the kicking rules, so it has no Kickers."
    if position.name not in race.line_positions:
        return f"The Kicker must be a {' or '.join(race.line_positions)}."
    return "A team may have one Kicker." if any(each.is_kicker for each in held) else ""


def closed(pick: Pick, race: Race) -> str:
    """Returns why nobody new can be signed in that position, or "" if he can."""
    if pick.position.key in race.closed_positions:
        return f"This league has closed the position of {pick.position.name}."
    return ""


def _size_problems(draft: Draft) -> Iterator[str]:
    missing = FEWEST_PLAYERS - len(draft.picks)
    if missing > 0:
        yield f"Add {counted(missing, 'more player')}: a team starts with {FEWEST_PLAYERS}."


def _asset_problems(draft: Draft, rules: Rules) -> Iterator[str]:
    for key, kind in assets_for_sale(draft.race, rules).items():
        if not 0 <= draft.assets.get(key, 0) <= kind.most:
            limit = f"0 to {kind.most}" if kind.most else f"none for {draft.race.name} teams"
            yield f"{kind.plural}: {limit}."
