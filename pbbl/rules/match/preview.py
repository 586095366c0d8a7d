"""What can be told of a match before it starts."""

from itertools import accumulate

from pbbl.rules.match.snapshot import Snapshot
from pbbl.rules.match.state import MatchState
from pbbl.rules.stadiums import advice
from pbbl.rules.stadiums.gate import Gate
from pbbl.rules.stadiums.ground import Ground, ground_status
from pbbl.rules.stadiums.worth.appraisal import changes_between
from pbbl.rules.stadiums.worth.figure import Change
from pbbl.rules.stadiums.worth.measures import figures_of
from pbbl.rules.stadiums.worth.outlook import Circumstances, Outlook, Sample, Visitor
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import Roster
from pbbl.rules.teams.skills import SECRET_WEAPON
from pbbl.rules.values import Value

PLAYERS_TO_WATCH = 3
_IN_A_MATCH = ("play", "safety")
UNLIKELY = 0.1  # The chance that is left out at each end of a likely range.


class LikelyGate(Value):
    """The crowd to expect: its average, and the range that holds four matches in five."""

    average: int
    low: int
    high: int
    sells_out: float


def likely_gate(state: MatchState) -> LikelyGate:
    """Returns the gate to expect at a match that has not begun."""
    snapshot = state.snapshot
    extra = state.home.from_rules.fans + state.away.from_rules.fans
    theirs = [snapshot.away.roster.fan_factor]
    crowds = sorted(advice.crowds(snapshot.home.roster.fan_factor, theirs, snapshot.rules).items())
    gates = [Gate(max(0, size + extra), 0, state.venue.seats) for size, _ in crowds]
    chances = [float(chance) for _, chance in crowds]
    so_far = list(zip(gates, accumulate(chances), strict=True))
    likelihood = list(zip(gates, chances, strict=True))
    return LikelyGate(
        average=int(round(sum(gate.admitted * chance for gate, chance in likelihood), -2)),
        low=next(gate.admitted for gate, chance in so_far if chance >= UNLIKELY),
        high=next(gate.admitted for gate, chance in so_far if chance >= 1 - UNLIKELY),
        sells_out=round(sum(c for gate, c in likelihood if gate.admitted == gate.seats), 9),
    )


def players_to_watch(roster: Roster) -> list[Player]:
    """Returns the fit players with the most points, or the dearest if nobody has any."""
    ranked = sorted(roster.fit, key=lambda each: (-each.spp, -each.value, each.number))
    return ([each for each in ranked if each.spp] or ranked)[:PLAYERS_TO_WATCH]


def effects_of_the_ground(snapshot: Snapshot, samples: tuple[Sample, ...]) -> list[Change]:
    """Returns how play at the venue differs from play on a bare field, for this one match."""
    if not snapshot.venue.is_a_home_ground:
        return []
    away = snapshot.away.roster
    visitor = Visitor(
        race=away.race_key,
        fan_factor=away.fan_factor,
        team_value=snapshot.team_value("away"),
        ground=snapshot.away.ground,
        secret_weapons=tuple(e.position.key for e in away.fit if SECRET_WEAPON in e.skills),
    )
    home = snapshot.home.roster
    circumstances = Circumstances(
        rules=snapshot.rules,
        roster=home.but(players=tuple(home.fit)),
        team_value=snapshot.team_value("home"),
        visitors=(visitor,),
        home_matches=1,
        own_samples=samples,
    )
    bare, built = (
        figures_of(Outlook(circumstances, ground_status(ground, snapshot.rules)))
        for ground in (Ground(), snapshot.home.ground)
    )
    return [each for each in changes_between(bare, built) if each.figure.topic in _IN_A_MATCH]
