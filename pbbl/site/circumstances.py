"""Reading what a team's figures in the shop depend on."""

from collections import defaultdict
from math import ceil

from django.db.models import Count, Q

from matches.models import Fixture, Stage, TeamResult
from matches.queries import involving
from pbbl.leagues.kept_pages import kept_value
from pbbl.leagues.models import League
from pbbl.rules.stadiums.worth.outlook import USUAL_HOME_MATCHES, Circumstances, Sample, Visitor
from pbbl.rules.teams.skills import SECRET_WEAPON
from pbbl.teams.models import Player, Team
from pbbl.teams.rosters import roster_of
from stadiums.grounds import ground_of
from stadiums.team_values import team_value_of

SAMPLES = 60
# The columns of a `TeamResult` that house rules can read, which have the same names there.
_COUNTED = (
    *("touchdowns", "field_goals", "casualties", "kills"),
    *("deaths", "completions", "interceptions"),
)


def circumstances_of(team: Team, league: League) -> Circumstances:
    return Circumstances(
        rules=league.rules,
        roster=roster_of(team),
        team_value=team_value_of(team, league.rules),
        visitors=_visitors_to(team, league),
        home_matches=_home_matches_of(team),
        own_samples=samples_of(league),
    )


def samples_of(league: League) -> tuple[Sample, ...]:
    """Returns the league's latest matches that were played here."""

    def read() -> tuple[Sample, ...]:
        logged = TeamResult.objects.filter(team__league=league, result__revision__isnull=False)
        # A result's two rows are written together, the home team's first.
        rows = list(logged.order_by("-result", "id").values(*_COUNTED)[: 2 * SAMPLES])
        return tuple(Sample(home, away) for home, away in zip(rows[::2], rows[1::2], strict=True))

    return kept_value(league, "samples", read)


def _visitors_to(team: Team, league: League) -> tuple[Visitor, ...]:
    """Returns every other team. One that is alone in its league is taken to meet its like."""
    armed = Player.objects.filter(
        team__league=league, status="active", position__skills__icontains=SECRET_WEAPON
    )
    weapons = defaultdict(list)
    for owner, position in armed.order_by("id").values_list("team", "position__key"):
        weapons[owner].append(position)
    others = league.teams.filter(is_retired=False).exclude(pk=team.pk).defer("story")
    return tuple(
        Visitor(
            race=each.race_key,
            fan_factor=each.fan_factor,
            team_value=team_value_of(each, league.rules),
            ground=ground_of(each),
            secret_weapons=tuple(weapons[each.pk]),
        )
        for each in others.select_related("home_ground").order_by("id") or [team]
    )


def _home_matches_of(team: Team) -> int:
    """Returns half of its fixtures, in whichever of its last two seasons has more.

    While a season of challenges is under way, its count so far says too little.
    """
    counted = [Fixture.Status.OPEN, Fixture.Status.LIVE, Fixture.Status.PLAYED]
    fixtures = Fixture.objects.filter(involving(team), status__in=counted, neutral=False)
    is_growing = Q(stage__kind="open", stage__status=Stage.Status.RUNNING)
    by_season = fixtures.exclude(is_growing).exclude(stage=None).values("season")
    counts = by_season.annotate(count=Count("id")).order_by("-season")[:2]
    return max((ceil(each["count"] / 2) for each in counts), default=USUAL_HOME_MATCHES)
