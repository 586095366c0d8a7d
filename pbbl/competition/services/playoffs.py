"""Drawing the play-offs from the table."""

from django.db.models import Max

from matches.models import Fixture
from matches.services import knockout
from pbbl.competition.services.closing import end_open_fixtures
from pbbl.competition.services.seasons import describe, season_for_ruling
from pbbl.competition.standings import standings
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act, Season
from pbbl.rules.season import bracket
from pbbl.rules.words import counted

_THE_DRAW = "play-offs"


@once_per_key("start_playoffs")
def start_playoffs(
    act: Act, *, season: Season, size: int, neutral_final: bool, cancel_unplayed: bool = False
) -> None:
    season = season_for_ruling(act, season, Season.Status.RUNNING)
    if season.ties.exists():
        raise Refused("The play-offs are drawn already.")
    end_open_fixtures(season.fixtures.filter(kind=Fixture.Kind.LEAGUE), cancel_unplayed, _THE_DRAW)
    teams = bracket.qualifiers([row for row, _ in standings(season, act.league.rules)], size)
    if not bracket.FEWEST_TEAMS <= size <= min(bracket.MOST_TEAMS, len(teams)):
        raise Refused(
            f"Play-offs take {bracket.FEWEST_TEAMS} to {bracket.MOST_TEAMS} teams of the season."
        )

    last_round = season.fixtures.aggregate(last=Max("round", default=0))["last"]
    rounds = bracket.rounds_for(size)
    for to_go in range(rounds):
        for slot in range(2**to_go):
            season.ties.create(
                round=last_round + rounds - to_go,
                slot=slot,
                stage=bracket.stage_name(to_go),
                neutral=neutral_final and not to_go,
            )
    opening = season.ties.filter(round=last_round + 1).order_by("slot")
    for tie, (high, low) in zip(opening, bracket.opening_pairs(size), strict=True):
        knockout.seat(tie, teams[high - 1], high, on_top=True)
        if low:
            knockout.seat(tie, teams[low - 1], low, on_top=False)
        else:
            knockout.decide(tie, teams[high - 1])
    act.on_own_team = act.league.teams.filter(pk__in=teams, coach=act.by).exists()
    season.challenges.filter(is_friendly=False).delete()
    describe(act, season, f"Drew the play-offs of {season}, for {size} teams.")


@once_per_key("scrap_playoffs")
def scrap_playoffs(act: Act, *, season: Season) -> None:
    season = season_for_ruling(act, season, Season.Status.RUNNING)
    fixtures = list(season.fixtures.filter(tie__isnull=False))
    if any(fixture.status != Fixture.Status.OPEN for fixture in fixtures):
        raise Refused("A play-off match has been started or decided.")
    season.ties.all().delete()
    for fixture in fixtures:
        knockout.discard(fixture)
    back = season.fixtures.filter(swept_by=_THE_DRAW).update(
        status=Fixture.Status.OPEN, swept_by=""
    )
    describe(
        act, season, f"Scrapped the play-off draw of {season}: {counted(back, 'fixture')} reopened."
    )
