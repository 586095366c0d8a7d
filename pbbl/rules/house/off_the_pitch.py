"""A league's own rules outside a match: at a purchase, a competition's end or a season's close."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pbbl.rules.dice import Dice
from pbbl.rules.house import outcomes, sentences
from pbbl.rules.house.holders import Holder, holders
from pbbl.rules.house.outcomes import Facts
from pbbl.rules.house.rule import Effect, HouseRule
from pbbl.rules.money import Item
from pbbl.rules.settings import Rules
from pbbl.rules.teams.effects import AssetChanged, PointsEarned, Recovered, RosterEffect
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import Roster

# Gives the total of those dice, and the same total whenever it is given that name again.
KeptDice = Callable[[str, Dice], int]
HeldRule = tuple[Holder, HouseRule]


@dataclass(frozen=True, kw_only=True)
class Club:
    """A team as a rule finds it."""

    id: int
    name: str
    roster: Roster
    treasury: int
    building_fund: int
    holds: frozenset[str] = frozenset()  # The ids of its usable upgrades' and trophies' holders.
    place: int | None = None  # None if it was not in the season, or nobody played.
    is_entered: bool = True
    figures: Mapping[str, int] = field(default_factory=dict)
    players_figures: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # By figure.

    @property
    def facts(self) -> Facts:
        """What its conditions are tested against."""
        figures = {**self.figures, "fan_factor": self.roster.fan_factor}
        return Facts(race=self.roster.race_key, figures=figures)


@dataclass
class Award:
    """All that the rules of one occasion do to one team."""

    gold: list[Item] = field(default_factory=list)
    building_fund: list[Item] = field(default_factory=list)
    roster_effects: list[RosterEffect] = field(default_factory=list)
    trophies: list[tuple[str, str]] = field(default_factory=list)  # A name, and any player's id.
    upkeep: int = 0  # Added to its upkeep rolls.
    told: list[str] = field(default_factory=list)
    fan_factor: list[int] = field(default_factory=list)
    # What it was given for. Unlike its words, this stays the same as the team changes.
    gist: list[str] = field(default_factory=list)


def at_a_purchase(holder: Holder, club: Club, rules: Rules, roll: KeptDice) -> Award:
    """Returns what buying that upgrade for the first time does."""
    award = Award()
    for rule in holder.at("purchase"):
        _apply(_Case(holder, rule, club, ()), award, rules, roll)
    return _finished(award, club)


def rules_of_a_close(rules: Rules) -> list[HeldRule]:
    """Returns the rules that a season's close sets off."""
    return [(holder, rule) for holder in holders(rules) for rule in holder.at("close")]


def at_an_ending(
    due: Sequence[HeldRule], clubs: Sequence[Club], rules: Rules, roll: KeptDice
) -> dict[int, Award]:
    """Returns what those rules of an end or a close do to each team that they touch, by its id."""
    awards = {club.id: Award() for club in clubs}
    for holder, rule in due:
        for case in _cases(holder, rule, clubs):
            _apply(case, awards[case.club.id], rules, roll)
    return {club.id: _finished(awards[club.id], club) for club in clubs if awards[club.id].told}


@dataclass(frozen=True)
class _Case:
    holder: Holder
    rule: HouseRule
    club: Club
    leaders: tuple[str, ...]  # The ids of its players whom the rule is for.


def _cases(holder: Holder, rule: HouseRule, clubs: Sequence[Club]) -> Iterator[_Case]:
    entered = [club for club in clubs if club.is_entered]
    chosen: dict[int, tuple[str, ...]]
    if rule.who == "owner":
        chosen = {club.id: () for club in clubs if holder.id in club.holds}
    elif rule.who == "places":
        taken = sorted({club.place for club in entered if club.place})
        from_below = {taken[each] for each in rule.places if -len(taken) <= each < 0}
        chosen = {club.id: () for club in entered if club.place in {*rule.places, *from_below}}
    elif rule.who == "most":
        chosen = _leaders(rule, entered)
    else:
        chosen = {club.id: () for club in entered}
    return (_Case(holder, rule, club, chosen[club.id]) for club in clubs if club.id in chosen)


def _leaders(rule: HouseRule, clubs: Sequence[Club]) -> dict[int, tuple[str, ...]]:
    """Returns each leading team, with its leading players if the rule is for those."""
    counts = {
        club.id: (
            club.players_figures.get(rule.most, {})
            if rule.player
            else {"": club.facts.figures.get(rule.most, 0)}
        )
        for club in clubs
    }
    best = max((count for own in counts.values() for count in own.values()), default=0)
    return {
        club: tuple(player for player, count in own.items() if player and count == best)
        for club, own in counts.items()
        if best and best in own.values()
    }


def _apply(case: _Case, award: Award, rules: Rules, roll: KeptDice) -> None:
    rule = case.rule
    club = case.club
    figures = dict.fromkeys(rule.figures, 0) | dict(club.facts.figures)
    if outcomes.rules_out(rule.conditions, Facts(race=club.roster.race_key, figures=figures)):
        return
    label = case.holder.label_of(rule)
    name = f"{case.holder.id}.{rule.fingerprint}"
    total = roll(name if rule.shared else f"{name}.{club.id}", rule.dice) if rule.dice else 0
    phrases = []
    for number, effect in outcomes.outcomes(rule, figures, total).items():
        award.gist.append(f"{name}.{number}:{effect.amount}:{','.join(case.leaders)}")
        players: list[Player | None] = [None]
        if effect.kind in ("spp", "trophy") and case.leaders:
            players = [club.roster.player(each) for each in case.leaders]
        elif effect.kind == "spp":
            squad = club.roster.squad
            lot = roll(f"{name}.{club.id}.{number}", Dice((len(squad),))) if squad else 0
            players = [*squad[lot - 1 : lot]]
        for player in players:
            _do(effect, award, club, label, player.id if player else "")
            phrases.append(sentences.does(effect, rules, player=player.name if player else ""))
    if phrases or total:
        dice = f" ({rule.dice}: {total})" if total else ""
        award.told.append(sentences.what_happened(label + dice, club.name, phrases))


def _do(effect: Effect, award: Award, club: Club, label: str, player: str) -> None:
    match effect.kind:
        case "gold":
            award.gold.append(Item(label, effect.amount))
        case "building_fund":
            award.building_fund.append(Item(label, effect.amount))
        case "fan_factor":
            award.fan_factor.append(effect.amount)
        case "spp":
            award.roster_effects.append(PointsEarned(player, effect.amount))
        case "heal":
            out = (each for each in club.roster.squad if each.misses_next_game)
            award.roster_effects += [Recovered(each.id) for each in out]
        case "trophy":
            award.trophies.append((effect.subject, player))
        case "modify":
            award.upkeep += effect.amount


def _finished(award: Award, club: Club) -> Award:
    award.gold = outcomes.paid_in_order(award.gold, club.treasury)
    award.building_fund = outcomes.paid_in_order(award.building_fund, club.building_fund)
    if step := outcomes.fan_factor_change(award.fan_factor, club.roster.fan_factor):
        award.roster_effects.append(AssetChanged("fan_factor", step, price=0))
    return award
