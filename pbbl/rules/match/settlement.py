"""All that a finished match changes, as one value."""

from collections.abc import Mapping

from pbbl.rules.match.events import UNKNOWN, Ending, FinalWhistle
from pbbl.rules.match.plays.casualty import names_an_opponent
from pbbl.rules.match.snapshot import FORMAT_VERSION
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.takings import star_player_points
from pbbl.rules.match.timeline import Attempt, Line
from pbbl.rules.money import Item, gold
from pbbl.rules.season.table import Outcome
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums import pitch
from pbbl.rules.stadiums.effects import GroundEffect, Owed
from pbbl.rules.stadiums.gate import Gate
from pbbl.rules.stadiums.weather import NAMES
from pbbl.rules.teams import effects
from pbbl.rules.teams.effects import RosterEffect
from pbbl.rules.teams.injuries import Injury
from pbbl.rules.teams.roster import Roster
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
# Beside the major lines. The rest is bookkeeping.
_WORTH_READING = {
    *("weather", "gate", "inducements", "nomination", "fallen", "kick", "shoot_out", "walks_out"),
    *("injury", "apothecary", "treatment", "regeneration", "igor", "argue", "bribe"),
    *("knocked_out", "booted", "kick_off", "stewards"),
}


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
    is_hired_for_the_day: bool = False
    stays: bool = True  # On the roster, unless he died: not a journeyman, and not walking out.
    killed_by: tuple[str, str] | None = None  # The opponent's name, and the cause.

    @property
    def summary(self) -> str:
        return in_words(self.deeds)

    @property
    def died(self) -> bool:
        return any(injury.is_death for injury in self.injuries)


class SideSettlement(Value):
    name: str
    outcome: Outcome
    score: int
    team_value: int
    kills: int
    deaths: int
    performances: tuple[Performance, ...]
    uncredited: dict[str, int]  # Deeds whose doer nobody remembers.
    gold: tuple[Item, ...]
    fan_factor: tuple[int, int]  # Before and after.
    news: tuple[str, ...]  # What else changes, in words.
    roster_effects: tuple[RosterEffect, ...]
    ground_effects: tuple[GroundEffect, ...]

    def total(self, deed: str) -> int:
        credited = sum(each.deeds.get(deed, 0) for each in self.performances)
        return credited + self.uncredited.get(deed, 0)

    @property
    def repairs(self) -> list[Owed]:
        return [each for each in self.ground_effects if isinstance(each, Owed)]

    @property
    def uncredited_in_words(self) -> str:
        return in_words(self.uncredited)

    @property
    def notable(self) -> list[Performance]:
        return [each for each in self.performances if each.deeds or each.injuries]


class Settlement(Value):
    home: SideSettlement
    away: SideSettlement
    gate: Gate | None
    weather: str  # At kick-off. Empty if it was not noted.
    edges: dict[int, str]
    timeline: tuple[Line, ...]
    attempts: tuple[Attempt, ...]
    ending: Ending
    is_on_paper: bool
    is_replayed: bool  # It was abandoned, and has effects but no result.
    version: int = FORMAT_VERSION
    played_on: str = ""  # As 2027-03-31. If empty, the result has the day of its settling.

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
    def winner(self) -> Side | None:
        return next((side for side in SIDES if self.side(side).outcome == "win"), None)

    @property
    def weather_name(self) -> str:
        return NAMES.get(self.weather, "")

    @property
    def story(self) -> list[Line]:
        """The timeline that a reader wants. Paper gives no order, so no score along the way."""
        return [
            line.but(dice="", score=None, turn=0) if self.is_on_paper else line.but(dice="")
            for line in self.timeline
            if line.is_major or line.kind in _WORTH_READING
        ]

    @property
    def figures(self) -> list[tuple[str, int, int]]:
        """Each side's total of touchdowns, and of any other deed that was done, by its name."""
        return [
            (plural.capitalize(), self.home.total(deed), self.away.total(deed))
            for deed, (_, plural) in DEEDS.items()
            if deed != "mvp"
            if deed == "touchdown" or self.home.total(deed) or self.away.total(deed)
        ]


def settle(state: MatchState) -> Settlement:
    home, away = (_settle_side(state, side) for side in SIDES)
    return Settlement(
        home,
        away,
        gate=state.gate,
        weather=state.opening_weather,
        edges=dict(state.edges),
        timeline=tuple(state.timeline),
        attempts=tuple(state.attempts),
        ending=state.ending or FinalWhistle(),
        is_on_paper=state.is_on_paper,
        is_replayed=state.is_replayed,
        played_on=state.played_on,
    )


def _settle_side(state: MatchState, side: Side) -> SideSettlement:
    team, roster = state.side(side), state.snapshot.team(side).roster
    killers = {
        death.victim.id: (death.killer.name, death.cause)
        for death in state.deaths
        if death.killer and names_an_opponent(death.cause)
    }
    performances = tuple(
        Performance(
            player.id,
            player.number,
            player.name,
            dict(team.deeds_of(player.id)),
            star_player_points(team.deeds_of(player.id), state.snapshot.rules)
            * (state.earns_points and not player.is_hired_for_the_day),
            tuple(team.injuries.get(player.id, ())),
            player.is_hired_for_the_day,
            player.status == "active" and all(each.id != player.id for each in team.leaving),
            killers.get(player.id),
        )
        for player in team.players.values()
    )
    roster_effects = _roster_effects(state, side, performances)
    after = effects.fold(roster, roster_effects)
    ground_effects: list[GroundEffect] = []
    if side == "home":
        ground_effects = [*map(Owed, state.repairs), *filter(None, [state.wear])]
    return SideSettlement(
        name=team.name,
        outcome=state.outcome(side),
        score=team.score,
        team_value=state.team_value(side),
        kills=sum(each.side != side and names_an_opponent(each.cause) for each in state.deaths),
        deaths=len(team.dead),
        performances=performances,
        uncredited=dict(team.deeds_of(UNKNOWN)),
        gold=tuple(team.gold),
        fan_factor=(roster.fan_factor, after.fan_factor),
        news=(*_roster_news(state, side, after), *(_ground_news(state) if side == "home" else ())),
        roster_effects=roster_effects,
        ground_effects=tuple(ground_effects),
    )


def _roster_effects(
    state: MatchState, side: Side, performances: tuple[Performance, ...]
) -> tuple[RosterEffect, ...]:
    team, own = state.side(side), [each for each in performances if not each.is_hired_for_the_day]
    sat_out = [each for each in state.snapshot.team(side).roster.squad if each.misses_next_game]
    # A collapse comes after the match's own Fan Factor roll.
    fan_factor_steps = team.fan_factor_steps + [-1] * team.fans_lost_to_collapses
    lasting: list[RosterEffect] = [
        *(effects.PointsEarned(each.player, each.spp) for each in own if each.spp),
        *(effects.Injured(each.player, injury) for each in own for injury in each.injuries),
        *(effects.Left(player.id) for player in team.leaving),
        *map(effects.Signed, team.raised),
        *(effects.AssetChanged("fan_factor", step) for step in fan_factor_steps),
    ]
    if state.is_replayed and not lasting:
        return ()
    return (
        effects.Played(),
        *(effects.Recovered(player.id) for player in sat_out if not state.is_replayed),
        *(effects.Signed(each) for each in team.players.values() if each.status == "journeyman"),
        *lasting,
    )


def _roster_news(state: MatchState, side: Side, after: Roster) -> list[str]:
    team = state.side(side)
    fit_again = {each.id for each in after.fit} - team.players.keys() - {p.id for p in team.raised}
    return [
        *(f"{each} earns an improvement." for each in after.players if each.improvements_due),
        *(f"{each} is fit again." for each in after.fit if each.id in fit_again),
        *(f"{each} joins as a {each.position.name}." for each in team.raised),
        *(f"{each} leaves the team." for each in team.leaving),
    ]


def _ground_news(state: MatchState) -> list[str]:
    ground = state.snapshot.venue.ground
    news = [
        f"The {fallen.name} is unusable until it is repaired for {gold(debt.amount)}."
        for debt in state.repairs
        if (fallen := ground.numbered(debt.piece))
    ]
    if state.wear:
        news += pitch.told(ground.pitch, state.wear.worn(ground.pitch), state.snapshot.rules)
    return news
