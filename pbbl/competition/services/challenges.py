"""Open play and friendlies: one coach asks, and the other agrees."""

from matches.models import Fixture, Stage
from pbbl.competition.limits import require_meeting
from pbbl.competition.models import Challenge
from pbbl.competition.queries import open_play_in
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner, require_league
from pbbl.leagues.models import Act, Season
from pbbl.teams.models import Team
from pbbl.teams.permissions import team_as_coach


@once_per_key("challenge", returns=Challenge)
def challenge(
    act: Act,
    *,
    challenger: Team,
    opponent: Team,
    at_home: bool,
    stage: Stage | None = None,
    waive: bool = False,
) -> Challenge:
    """Offers a match in a stage of open play, or else a friendly."""
    if waive:
        require_commissioner(act)
    require_league(act, opponent.league_id)
    season = act.league.current_season()
    challenger = team_as_coach(act, challenger)
    offer = Challenge(
        season=season,
        challenger=challenger,
        opponent=fresh(opponent),
        at_home=at_home,
        stage=stage and fresh(stage),
        limits_are_waived=waive,
    )
    _require_playable(offer)
    pair = [challenger, opponent]
    if season.challenges.filter(challenger__in=pair, opponent__in=pair).exists():
        raise Refused("A challenge between those two is waiting for its answer.")
    offer.save()
    act.describe(str(offer), act.league.url("challenges"))
    return offer


@once_per_key("accept_challenge", returns=Fixture)
def accept_challenge(act: Act, *, offer: Challenge) -> Fixture:
    offer = fresh(offer)
    season = offer.season
    team_as_coach(act, offer.opponent)
    _require_playable(offer)
    home = offer.challenger
    away = offer.opponent
    fixture = season.fixtures.create(
        stage=offer.stage,
        neutral=bool(offer.stage and offer.stage.terms(act.league.rules).neutral),
        limits_are_waived=offer.limits_are_waived,
        home=home if offer.at_home else away,
        away=away if offer.at_home else home,
    )
    offer.delete()
    act.on_own_team = act.as_commissioner and bool(fixture.sides_of(act.by))
    act.describe(f"Agreed: {fixture}, {offer.what}.", act.league.url("match", fixture.pk))
    return fixture


@once_per_key("drop_challenge")
def drop_challenge(act: Act, *, offer: Challenge) -> None:
    """Ends a challenge: the challenger withdraws it, or the opponent declines it."""
    offer = fresh(offer)
    is_declined = offer.opponent.coach_id == act.by_id
    team = team_as_coach(act, offer.opponent if is_declined else offer.challenger)
    verb = "declined" if is_declined else "withdrew"
    act.describe(f"{team} {verb}: {offer}", act.league.url("challenges"))
    offer.delete()


def _require_playable(offer: Challenge) -> None:
    season = offer.season
    teams = (offer.challenger, offer.opponent)
    if season.status != Season.Status.RUNNING:
        raise Refused(f"{season} is not under way.")
    if offer.challenger == offer.opponent:
        raise Refused("A team cannot play itself.")
    if retired := next((team for team in teams if team.is_retired), None):
        raise Refused(f"{retired} have retired.")
    if stage := offer.stage:
        if stage not in open_play_in(season):
            raise Refused("League matches cannot be arranged by challenge now. Make it a friendly.")
        for team in teams:
            if not stage.entries.filter(team=team, has_left=False).exists():
                title = stage.competition.title
                raise Refused(f"{team} are not in {title}, so it can only be a friendly.")
        if not offer.limits_are_waived:
            require_meeting(stage.competition, *teams)
