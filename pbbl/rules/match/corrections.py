"""What correcting a settled match does to one team, and where that clashes with later events."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, count

from pbbl.rules.match.differences import between_grounds, between_rosters
from pbbl.rules.match.settlement import SideSettlement
from pbbl.rules.money import Item, gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import effects as on_the_ground
from pbbl.rules.stadiums.effects import DebtEnded, GroundEffect, Owed
from pbbl.rules.stadiums.ground import Debt, Ground
from pbbl.rules.teams import effects
from pbbl.rules.teams.effects import RosterEffect
from pbbl.rules.teams.market import Market
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import MOST_PLAYERS, Roster
from pbbl.rules.values import Value


class Books(Value):
    """A team as it is today, and its history on either side of the match."""

    treasury: int
    roster: Roster
    ground: Ground
    roster_before: tuple[RosterEffect, ...]
    roster_beside: tuple[RosterEffect, ...]  # Earlier rulings, which follow the match at once.
    roster_since: tuple[RosterEffect, ...]
    ground_before: tuple[GroundEffect, ...]
    ground_since: tuple[GroundEffect, ...]
    has_played_since: bool
    forgiven: int  # By earlier corrections of this match.
    building_fund: int = 0


class Remedy(Value):
    """One way for a commissioner to resolve a clash, with its effects."""

    label: str
    effects: tuple[RosterEffect, ...] = ()
    in_its_place: tuple[RosterEffect, ...] = ()  # Straight after the match, before what followed.
    refunds: Debt | None = None


class Clash(Value):
    """A conflict between a correction and what the team has done since, with its remedies."""

    key: str
    text: str
    remedies: dict[str, Remedy]


class Review(Value):
    """All that a correction would change for one team, for a commissioner to approve."""

    obstacle: str  # Why it cannot be carried out, if it cannot.
    changes: tuple[str, ...]
    clashes: tuple[Clash, ...]
    gold: tuple[Item, ...]  # The differences.
    kept: tuple[RosterEffect, ...]  # Beside the match: players whom later rows need, and rulings.
    tidying: tuple[RosterEffect, ...]
    repaid: int  # A gain first makes good what was forgiven.
    building_fund: tuple[Item, ...] = ()  # The differences.

    def remedies(self, rulings: Mapping[str, str]) -> list[Remedy]:
        """Returns the chosen remedies. `rulings` has a remedy's key for each clash's key."""
        return [clash.remedies[rulings[clash.key]] for clash in self.clashes]

    def forgiven(self, treasury: int, rulings: Mapping[str, str]) -> int:
        """Returns the gold that must be forgiven to keep the treasury from going below 0."""
        refunds = sum(each.refunds.amount for each in self.remedies(rulings) if each.refunds)
        return max(0, -(treasury + refunds + sum(item.amount for item in self.gold)))


def review(books: Books, old: SideSettlement, new: SideSettlement | None, rules: Rules) -> Review:
    """Compares a team's old settlement with its new one. With no new one, the match is void."""
    roster_effects = new.roster_effects if new else ()
    ground_effects = new.ground_effects if new else ()
    kept = tuple(_still_needed(books, old, roster_effects))
    roster = effects.fold(
        Roster(books.roster.race_key, own_race=books.roster.own_race),
        (*books.roster_before, *roster_effects, *kept, *books.roster_beside, *books.roster_since),
    )
    ground = on_the_ground.fold(
        Ground(), (*books.ground_before, *ground_effects, *books.ground_since)
    )
    differences = tuple(_gold_differences(old.gold, new.gold if new else ()))
    gain = sum(item.amount for item in differences)
    repaid = max(0, min(gain, books.forgiven))
    treasury = books.treasury + gain - repaid
    returning, renumbering = _returning_players(books, roster, rules)

    clashes = list(_shortfall(treasury))
    for signing in kept:
        if _is_active(books, signing.recruit):
            clashes.append(_no_longer_signed(signing.recruit, books))
    clashes += returning
    for player in roster.players:
        clashes += _about(player, books)
    clashes += _repairs_paid(books, old, ground_effects)

    changes = []
    if treasury != books.treasury:
        changes.append(f"Treasury {gold(books.treasury)} → {gold(max(0, treasury))}.")
    changes += _by_own_rules(books, old, new)
    changes += between_rosters(books.roster, effects.fold(roster, renumbering))
    changes += between_grounds(books.ground, ground, rules)
    return Review(
        obstacle=next(_second_deaths(books, roster), ""),
        changes=tuple(changes),
        clashes=tuple(clashes),
        gold=differences,
        kept=(*kept, *books.roster_beside),
        tidying=renumbering,
        repaid=repaid,
        building_fund=tuple(_gold_differences(old.building_fund, new.building_fund if new else ())),
    )


def _second_deaths(books: Books, roster: Roster) -> Iterator[str]:
    def deaths(player: Player | None) -> int:
        return sum(injury.is_death for injury in player.injuries) if player else 0

    for player in roster.players:
        if deaths(player) > max(1, deaths(books.roster.player(player.id))):
            yield (
                f"{player} has died since this match, and cannot die twice. First take back his "
                "later death, or give him another result here."
            )


def _gold_differences(old: tuple[Item, ...], new: tuple[Item, ...]) -> Iterator[Item]:
    differences: Counter[str] = Counter()
    for item in old:
        differences[item.label] -= item.amount
    for item in new:
        differences[item.label] += item.amount
    return (Item(label, difference) for label, difference in differences.items() if difference)


def _by_own_rules(books: Books, old: SideSettlement, new: SideSettlement | None) -> Iterator[str]:
    fund = _gold_differences(old.building_fund, new.building_fund if new else ())
    if gain := sum(item.amount for item in fund):
        left = books.building_fund + gain
        yield f"Building fund {gold(books.building_fund)} → {gold(max(0, left))}."
        if left < 0:
            yield f"The fund is spent: {gold(-left)} is forgiven."
    points = new.bonus_points if new else 0
    if points != old.bonus_points:
        yield f"League points from house rules {old.bonus_points} → {points}."
    won = new.trophies if new else ()
    yield from (f"No longer wins “{name}”." for name in old.trophies if name not in won)
    yield from (f"Wins “{name}”." for name in won if name not in old.trophies)


def _shortfall(treasury: int) -> Iterator[Clash]:
    if treasury < 0:
        text = f"The gold is spent: the treasury would be {gold(-treasury)} short."
        yield Clash("gold", text, {"forgive": Remedy("Forgive it, by a row in the ledger")})


def _is_active(books: Books, player: Player) -> bool:
    today = books.roster.player(player.id)
    return today is not None and today.status == "active"


def _still_needed(
    books: Books, old: SideSettlement, new: tuple[RosterEffect, ...]
) -> Iterator[effects.Signed]:
    """Yields the old settlement's signings that the new one drops and later events rely on."""
    signed = {each.recruit.id for each in new if isinstance(each, effects.Signed)}
    named_since = {
        getattr(each, "player", "")
        for each in books.roster_since
        if not isinstance(each, effects.Left)
    }
    for each in old.roster_effects:
        if isinstance(each, effects.Signed) and each.recruit.id not in signed:
            may_have_played = each.recruit.is_permanent and books.has_played_since
            if may_have_played or each.recruit.id in named_since:
                yield each


def _no_longer_signed(player: Player, books: Books) -> Clash:
    how = "raised in this match" if player.is_permanent else "a journeyman in this match, and hired"
    remedies = {
        "stays": Remedy("He stays"),
        "leaves": Remedy("He leaves", (effects.Left(player.id),)),
    }
    return Clash(f"joined-{player.id}", f"{player} was {how}. Now he never came.", remedies)


def _returning_players(
    books: Books, roster: Roster, rules: Rules
) -> tuple[list[Clash], tuple[RosterEffect, ...]]:
    """Returns the clashes over players whom the correction brings back, and effects to tidy up.

    Their places on the roster, and their shirt numbers, may have been taken since.
    """
    today = {player.id: player for player in books.roster.players}
    settled = [each for each in roster.squad if _is_active(books, each)]
    clashes: list[Clash] = []
    tidying: list[RosterEffect] = []
    for player in roster.players:
        was = today.get(player.id)
        if not player.is_with_team or (was and was.is_with_team):
            continue
        if player.status == "journeyman":
            if books.has_played_since:
                tidying.append(effects.Left(player.id))
            continue
        market = Market(roster.but(players=tuple(settled)), rules, 0)
        no_room = market.no_room_for(player)
        if not roster.race.position(player.position.key) and len(settled) < MOST_PLAYERS:
            no_room = ""  # A Zombie of another race's has no position to fill.
        if not no_room:
            worn = {each.number for each in settled}
            number = next(n for n in chain([player.number], count(1)) if n not in worn)
            if number != player.number:
                tidying.append(effects.Renamed(player.id, player.name, number))
            settled.append(player.but(number=number))
        if was or no_room:
            what = "now lives" if was and was.status == "dead" else "is now with the team"
            remedies = {} if no_room else {"returns": Remedy("He takes his place on the roster")}
            remedies["retires"] = Remedy("He retires", (effects.Left(player.id),))
            clashes.append(
                Clash(f"back-{player.id}", f"{player} {what}. {no_room}".strip(), remedies)
            )
    return clashes, tuple(tidying)


def _about(player: Player, books: Books) -> Iterator[Clash]:
    today = books.roster.player(player.id)
    if today is None:
        return
    if player.is_with_team:
        for lost in player.unearned_improvements[len(today.unearned_improvements) :]:
            yield Clash(
                f"skill-{player.id}-{player.improvements.index(lost)}",
                f"{player} no longer has the points for {lost}.",
                {
                    "loses": Remedy("He loses it", (effects.Unlearned(player.id, str(lost)),)),
                    "keeps": Remedy("He keeps it, in place of his next improvement"),
                },
            )
    has_moved_on = books.has_played_since or today.is_permanent != player.is_permanent
    if has_moved_on and player.status == "dead" and today.status == "active":
        spared = Remedy("He is spared", in_its_place=(effects.Healed(player.id, "dead"),))
        text = f"{player} now dies in this match, but his career has gone on since."
        yield Clash(f"dead-{player.id}", text, {"dies": Remedy("He is dead"), "spared": spared})
    is_newly_out = player.misses_next_game and not today.misses_next_game
    if books.has_played_since and player.status == "active" and is_newly_out:
        yield Clash(
            f"missed-{player.id}",
            f"{player} should have missed a match that has been played since.",
            {
                "fit": Remedy("He is fit", in_its_place=(effects.Recovered(player.id),)),
                "misses": Remedy("He misses the coming match instead"),
            },
        )


def _repairs_paid(
    books: Books, old: SideSettlement, new: tuple[GroundEffect, ...]
) -> Iterator[Clash]:
    owed = {each.debt.id for each in new if isinstance(each, Owed)}
    for debt in (each.debt for each in old.ground_effects if isinstance(each, Owed)):
        if debt.id not in owed and DebtEnded(debt.id, paid=True) in books.ground_since:
            yield Clash(
                debt.id,
                f"{gold(debt.amount)} was paid to repair a piece that now never fell.",
                {
                    "refund": Remedy("Refund it", refunds=debt),
                    "spent": Remedy("It stays spent"),
                },
            )
