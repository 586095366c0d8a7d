"""All that a finished match changes, as one value."""

from collections.abc import Mapping

from pbbl.rules.match.snapshot import FORMAT_VERSION, SIDES, Side
from pbbl.rules.match.state import Attempt, Line, MatchState
from pbbl.rules.match.takings import star_player_points
from pbbl.rules.money import Item
from pbbl.rules.season.table import Outcome
from pbbl.rules.stadiums.effects import GroundEffect, Owed
from pbbl.rules.stadiums.gate import Gate
from pbbl.rules.stadiums.ground import Debt
from pbbl.rules.teams.effects import (
    AssetChanged,
    Injured,
    Played,
    PointsEarned,
    Recovered,
    RosterEffect,
    Signed,
    fold,
)
from pbbl.rules.teams.injuries import Injury
from pbbl.rules.values import Value
from pbbl.rules.words import counted

DEEDS = {
    "touchdown": ("touchdown", "touchdowns"),
    "field_goal": ("field goal", "field goals"),
    "casualty": ("casualty", "casualties"),
    "completion": ("completion", "completions"),
    "interception": ("interception", "interceptions"),
    "mvp": ("MVP", "MVPs"),
}
_BOOKKEEPING = {"declined", "stand", "winnings", "winnings_again", "fan_factor"}


def in_words(deeds: Mapping[str, int]) -> str:
    done = (counted(deeds[deed], *DEEDS[deed]) for deed in DEEDS if deeds.get(deed))
    return ", ".join(done).replace("1 MVP", "MVP")


class Performance(Value):
    player: str
    number: int
    name: str
    deeds: dict[str, int]
    spp: int
    injuries: tuple[Injury, ...]

    @property
    def summary(self) -> str:
        return in_words(self.deeds)


class SideSettlement(Value):
    name: str
    outcome: Outcome
    score: int
    team_value: int
    kills: int
    deaths: int
    performances: tuple[Performance, ...]
    gold: tuple[Item, ...]
    fan_factor: tuple[int, int]  # Before and after.
    roster_effects: tuple[RosterEffect, ...]
    ground_effects: tuple[GroundEffect, ...]

    def total(self, deed: str) -> int:
        return sum(each.deeds.get(deed, 0) for each in self.performances)

    @property
    def notable(self) -> list[Performance]:
        return [each for each in self.performances if each.spp or each.injuries]


class Settlement(Value):
    home: SideSettlement
    away: SideSettlement
    gate: Gate | None
    edges: dict[int, str]
    timeline: tuple[Line, ...]
    attempts: tuple[Attempt, ...]
    version: int = FORMAT_VERSION

    def side(self, side: Side) -> SideSettlement:
        return self.home if side == "home" else self.away

    @property
    def consequences(self) -> object:
        """What must come out the same when a log is read again; its wording need not."""
        return [
            (each.score, each.gold, each.roster_effects, each.ground_effects) for each in self.sides
        ]

    @property
    def sides(self) -> tuple[SideSettlement, SideSettlement]:
        return self.home, self.away

    @property
    def story(self) -> list[Line]:
        """The timeline that a reader wants."""
        return [line.but(dice="") for line in self.timeline if line.kind not in _BOOKKEEPING]

    @property
    def figures(self) -> list[tuple[str, int, int]]:
        totals = (
            (many.capitalize(), self.home.total(deed), self.away.total(deed))
            for deed, (_, many) in DEEDS.items()
            if deed != "mvp"
        )
        return [row for row in totals if any(row[1:]) or row[0] == "Touchdowns"]


def settle(state: MatchState) -> Settlement:
    home, away = (_settle_side(state, side) for side in SIDES)
    return Settlement(
        home, away, state.gate, dict(state.edges), tuple(state.timeline), tuple(state.attempts)
    )


def _settle_side(state: MatchState, side: Side) -> SideSettlement:
    team, snapshot = state.side(side), state.snapshot
    roster = snapshot.team(side).roster
    performances = tuple(
        Performance(
            player.id,
            player.number,
            player.name,
            dict(team.deeds[player.id]),
            star_player_points(team.deeds[player.id], snapshot.rules),
            tuple(team.injuries[player.id]),
        )
        for player in team.players.values()
    )
    # A collapse comes after the match's own Fan Factor roll.
    fan_factor_steps = team.fan_factor_steps + [-1] * team.fans_lost_to_collapses
    effects: tuple[RosterEffect, ...] = (
        Played(),
        *(Recovered(player.id) for player in roster.squad if player.misses_next_game),
        *(Signed(player) for player in team.players.values() if player.status == "journeyman"),
        *(PointsEarned(each.player, each.spp) for each in performances if each.spp),
        *(Injured(each.player, injury) for each in performances for injury in each.injuries),
        *(AssetChanged("fan_factor", step) for step in fan_factor_steps),
    )
    repairs = state.repairs if side == "home" else {}
    return SideSettlement(
        name=team.name,
        outcome=state.outcome(side),
        score=team.score,
        team_value=snapshot.team_value(side),
        kills=team.kills,
        deaths=len(team.dead),
        performances=performances,
        gold=tuple(team.gold),
        fan_factor=(roster.fan_factor, fold(roster, effects).fan_factor),
        roster_effects=effects,
        ground_effects=tuple(
            Owed(Debt(f"repair-{snapshot.id}-{piece}", "collapse", cost, piece))
            for piece, cost in repairs.items()
        ),
    )
