"""All that a finished match changes, as one value."""

from collections.abc import Mapping

from pbbl.rules.house.outcomes import fan_factor_change, paid_in_order
from pbbl.rules.match.events import UNKNOWN, Ending, FinalWhistle
from pbbl.rules.match.plays.casualty import kills_by, names_an_opponent
from pbbl.rules.match.snapshot import FORMAT_VERSION
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.takings import star_player_points
from pbbl.rules.match.timeline import Attempt, Line
from pbbl.rules.money import Item, gold
from pbbl.rules.season.table import Outcome
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums import pitch
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.effects import GroundEffect, Owed
from pbbl.rules.stadiums.gate import Gate
from pbbl.rules.stadiums.weather import NAMES
from pbbl.rules.teams import effects
from pbbl.rules.teams.effects import RosterEffect
from pbbl.rules.teams.injuries import Injury
from pbbl.rules.teams.player import Player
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
# The kinds of line in a match's story, beside the major ones and those that a rule adds.
_WORTH_READING = {
    "weather",
    "gate",
    "inducements",
    "nomination",
    "fallen",
    "kick",
    "shoot_out",
    "walks_out",
    "injury",
    "apothecary",
    "treatment",
    "regeneration",
    "igor",
    "argue",
    "bribe",
    "knocked_out",
    "booted",
    "kick_off",
    "house_rule",
    "spared",
}
_MOST_POINTS = 9_999


def in_words(deeds: Mapping[str, int]) -> str:
    """Returns counts of deeds as "2 touchdowns, 1 casualty, MVP"."""
    parts = []
    for deed, (one, many) in DEEDS.items():
        count = deeds.get(deed, 0)
        if deed == "mvp" and count == 1:
            parts.append(one)
        elif count:
            parts.append(counted(count, one, many))
    return ", ".join(parts)


class Performance(Value):
    """What one player did and suffered in a match."""

    player: str
    number: int
    name: str
    deeds: dict[str, int]
    spp: int
    injuries: tuple[Injury, ...]
    is_hired_for_the_day: bool = False
    stays: bool = True  # On the roster, unless he died: not a journeyman, and not walking out.
    killed_by: tuple[str, str] | None = None  # The opponent's name, and the cause.
    died_of: str = ""  # The cause, whether or not anyone is named for it.
    was_maimed: bool = False  # Injured for good, by a block or a foul.

    @property
    def summary(self) -> str:
        """His deeds in words, such as "2 touchdowns, MVP"."""
        return in_words(self.deeds)

    @property
    def died(self) -> bool:
        """Whether he died in the match."""
        return any(injury.is_death for injury in self.injuries)


class SideSettlement(Value):
    """One team's result, and all that the match changes for it."""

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
    building_fund: tuple[Item, ...] = ()
    bonus_points: int = 0  # League points from the league's own rules.
    trophies: tuple[str, ...] = ()

    def total(self, deed: str) -> int:
        """Returns how often the team did that deed, whether or not a player is credited."""
        credited = sum(each.deeds.get(deed, 0) for each in self.performances)
        return credited + self.uncredited.get(deed, 0)

    @property
    def repairs(self) -> list[Owed]:
        """The debts for the pieces of its ground that collapsed."""
        return [each for each in self.ground_effects if isinstance(each, Owed)]

    @property
    def uncredited_in_words(self) -> str:
        """The deeds that no player is credited with, in words."""
        return in_words(self.uncredited)

    @property
    def notable(self) -> list[Performance]:
        """The performances that have a deed or an injury."""
        return [each for each in self.performances if each.deeds or each.injuries]


class Settlement(Value):
    """The stored outcome of a finished match: both teams' results, and its timeline."""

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
        """Returns that side's part of the settlement."""
        return self.home if side == "home" else self.away

    @property
    def consequences(self) -> object:
        """The scores, gold and effects, which must not differ when the log is read again."""
        found: list[object] = []
        for each in self.sides:
            by_own_rules = (each.building_fund, each.bonus_points, each.trophies)
            core = (each.score, each.gold, each.roster_effects, each.ground_effects)
            found.append((*core, *by_own_rules) if any(by_own_rules) else core)
        return found

    @property
    def sides(self) -> tuple[SideSettlement, SideSettlement]:
        """The home team's part, then the visitors'."""
        return self.home, self.away

    @property
    def winner(self) -> Side | None:
        """The side that won, or None for a draw."""
        return next((side for side in SIDES if self.side(side).outcome == "win"), None)

    @property
    def weather_name(self) -> str:
        """The name of the weather at kick-off, or "" if it was not noted."""
        return NAMES.get(self.weather, "")

    @property
    def story(self) -> list[Line]:
        """The lines of the timeline that a reader wants, without dice or bookkeeping."""
        kinds = set(_WORTH_READING)
        for upgrade in built_in_upgrades().values():
            kinds.update(upgrade.lines_in_the_story)
        lines = [line.but(dice="") for line in self.timeline if line.is_major or line.kind in kinds]
        if self.is_on_paper:  # Paper gives no order, so there is no score along the way.
            return [line.but(score=None, turn=0) for line in lines]
        return lines

    @property
    def figures(self) -> list[tuple[str, int, int]]:
        """Rows of a label and both sides' totals: touchdowns, and any other deed that was done."""
        rows = []
        for deed, (_, plural) in DEEDS.items():
            home = self.home.total(deed)
            away = self.away.total(deed)
            if deed != "mvp" and (deed == "touchdown" or home or away):
                rows.append((plural.capitalize(), home, away))
        return rows


def settle(state: MatchState) -> Settlement:
    """Returns the settlement of a match that has ended."""
    return Settlement(
        home=_settle_side(state, "home"),
        away=_settle_side(state, "away"),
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
    team = state.side(side)
    roster = state.snapshot.team(side).roster
    performances = tuple(_performance(state, side, player) for player in team.players.values())
    roster_effects = _roster_effects(state, side, performances)
    after = effects.fold(roster, roster_effects)
    news = team.from_rules.news + _roster_news(state, side, after)
    fund = state.snapshot.team(side).building_fund
    ground_effects: list[GroundEffect] = []
    if side == "home":
        news += _ground_news(state)
        ground_effects += [Owed(debt) for debt in state.repairs]
        if state.wear:
            ground_effects.append(state.wear)
    return SideSettlement(
        name=team.name,
        outcome=state.outcome(side),
        score=team.score,
        team_value=state.team_value(side),
        kills=kills_by(state, side),
        deaths=len(team.dead),
        performances=performances,
        uncredited=dict(team.deeds_of(UNKNOWN)),
        gold=tuple(team.gold),
        fan_factor=(roster.fan_factor, after.fan_factor),
        news=tuple(news),
        roster_effects=roster_effects,
        ground_effects=tuple(ground_effects),
        building_fund=()
        if state.is_replayed
        else tuple(paid_in_order(team.from_rules.building_fund, fund)),
        bonus_points=team.from_rules.points,
        trophies=tuple(dict.fromkeys(team.from_rules.trophies)),
    )


def _performance(state: MatchState, side: Side, player: Player) -> Performance:
    team = state.side(side)
    deeds = team.deeds_of(player.id)
    spp = 0
    if state.earns_points and not player.is_hired_for_the_day:
        earned = star_player_points(deeds, state.snapshot.rules) + team.extra_points[player.id]
        spp = min(earned, _MOST_POINTS)
    own_deaths = {each.victim.id: each for each in state.deaths if each.side == side}
    death = own_deaths.get(player.id)
    killed_by = None
    if death and death.killer and names_an_opponent(death.cause):
        killed_by = (death.killer.name, death.cause)
    walks_out = any(each.id == player.id for each in team.leaving)
    return Performance(
        player=player.id,
        number=player.number,
        name=player.name,
        deeds=dict(deeds),
        spp=spp,
        injuries=tuple(team.injuries.get(player.id, ())),
        is_hired_for_the_day=player.is_hired_for_the_day,
        stays=player.status == "active" and not walks_out,
        killed_by=killed_by,
        died_of=death.cause if death else "",
        was_maimed=player.id in team.maimed and bool(team.injuries.get(player.id)),
    )


def _roster_effects(
    state: MatchState, side: Side, performances: tuple[Performance, ...]
) -> tuple[RosterEffect, ...]:
    team = state.side(side)
    own = [each for each in performances if not each.is_hired_for_the_day]
    roster = state.snapshot.team(side).roster
    gains = team.from_rules
    journeymen = [each for each in team.players.values() if each.status == "journeyman"]
    is_served = not (state.is_replayed or gains.is_unharmed)
    sat_out = [each for each in roster.squad if each.misses_next_game and is_served]
    # A collapse comes after the match's own Fan Factor roll.
    fan_factor_steps = team.fan_factor_steps + [-1] * team.fans_lost_to_collapses
    if step := fan_factor_change(gains.fan_factor, roster.fan_factor):
        fan_factor_steps.append(step)
    lasting: list[RosterEffect] = [
        *(effects.PointsEarned(each.player, each.spp) for each in own if each.spp),
        *(effects.Injured(each.player, injury) for each in own for injury in each.injuries),
        *(effects.Left(player.id) for player in team.leaving),
        *map(effects.Signed, team.raised),
        *(effects.AssetChanged("fan_factor", step) for step in fan_factor_steps),
        *map(effects.Sidelined, gains.sidelined),
    ]
    if gains.is_healed:
        lasting += [effects.Recovered(player.id) for player in (*roster.squad, *journeymen)]
    if state.is_replayed and not lasting:
        return ()
    return (
        effects.Played(),
        *(effects.Recovered(player.id) for player in sat_out),
        *map(effects.Signed, journeymen),
        *lasting,
    )


def _roster_news(state: MatchState, side: Side, after: Roster) -> list[str]:
    team = state.side(side)
    raised = {each.id for each in team.raised}
    fit_again = {each.id for each in after.fit} - team.players.keys() - raised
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
