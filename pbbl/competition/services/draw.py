"""Making a season's fixtures, and giving its rounds their dates."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from matches.models import Fixture, Round
from matches.services.knockout import require_no_bracket
from pbbl.competition.models import Entry
from pbbl.competition.services.seasons import describe, season_for_ruling
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act, League, Season
from pbbl.rules.season import written_fixtures
from pbbl.rules.season.draw import MOST_IN_A_DIVISION, Pairing, round_robin
from pbbl.rules.words import counted
from pbbl.teams.models import Team

DRAFT = Season.Status.DRAFT
RUNNING = Season.Status.RUNNING


def team_names(league: League) -> dict[int, str]:
    return dict(league.teams.filter(is_retired=False).order_by("id").values_list("id", "name"))


@once_per_key("draw_fixtures")
def draw_fixtures(
    act: Act, *, season: Season, legs: int, divisions: Mapping[int, str] | None = None
) -> None:
    """Draws a draft in place of any earlier one. `divisions` holds the teams that enter, by id."""
    season = season_for_ruling(act, season, DRAFT)
    names = team_names(act.league)
    entered = {
        team: divisions[team] if divisions else ""
        for team in names
        if divisions is None or team in divisions
    }
    if len(entered) < 2:
        raise Refused("A season needs two teams.")
    pairings = []
    for division in dict.fromkeys(entered.values()):
        teams = [team for team in entered if entered[team] == division]
        if len(teams) < 2:
            raise Refused(f"{names[teams[0]]} would be alone in their division.")
        if legs and len(teams) > MOST_IN_A_DIVISION:
            raise Refused(f"A round robin holds {MOST_IN_A_DIVISION} teams. Use divisions.")
        pairings += round_robin(teams, legs=legs, season=season.number) if legs else []
    _replace_draft(season, entered, pairings, legs)
    what = counted(len(pairings), "fixture") if legs else "open play"
    describe(act, season, f"Drew {season}: {len(entered)} teams, {what}.")


@once_per_key("write_fixtures")
def write_fixtures(act: Act, *, season: Season, text: str) -> None:
    """Replaces the draft with fixtures written as text. Only the teams that it names enter."""
    season = season_for_ruling(act, season, DRAFT)
    try:
        pairings = written_fixtures.read(text, team_names(act.league))
    except written_fixtures.Unreadable as cause:
        raise Refused(str(cause)) from None
    before = dict(season.entries.values_list("team", "division"))
    entered = {team: before.get(team, "") for each in pairings for team in (each.home, each.away)}
    _replace_draft(season, entered, pairings, season.legs or 1)
    describe(act, season, f"Wrote {counted(len(pairings), 'fixture')} for {season}.")


@once_per_key("add_fixture")
def add_fixture(act: Act, *, season: Season, home: Team, away: Team, round: int | None) -> None:
    season = season_for_ruling(act, season, RUNNING)
    require_no_bracket(season)
    if season.entries.filter(team__in=[home, away], has_left=False).count() != 2:
        raise Refused("Pick two different teams that are in this season.")
    fixture = season.fixtures.create(home=home, away=away, round=round)
    act.on_own_team = bool(fixture.sides_of(act.by))
    act.describe(f"Added {fixture}.", act.league.url("match", fixture.pk))


@once_per_key("set_dates")
def set_dates(act: Act, *, season: Season, dates: Mapping[int, date], is_deadline: bool) -> None:
    _store_dates(act, season_for_ruling(act, season, DRAFT, RUNNING), dates, is_deadline)


@once_per_key("space_dates")
def space_dates(act: Act, *, season: Season, first: date, days: int, is_deadline: bool) -> None:
    season = season_for_ruling(act, season, DRAFT, RUNNING)
    dates = {n: first + timedelta(days * step) for step, n in enumerate(round_titles(season))}
    _store_dates(act, season, dates, is_deadline)


def round_titles(season: Season) -> dict[int, str]:
    numbers = season.fixtures.values_list("round", flat=True).distinct()
    titles = {number: f"Round {number}" for number in numbers if number}
    return dict(sorted((titles | dict(season.ties.values_list("round", "stage"))).items()))


def pairings_of(season: Season) -> list[Pairing]:
    drawn = season.fixtures.filter(kind=Fixture.Kind.LEAGUE).order_by("id")
    return [Pairing(each.round, each.home_id, each.away_id) for each in drawn if each.round]


def written_pairings(season: Season) -> list[Pairing]:
    """The season's pairings if they were written by hand, and none if a draw gives the same."""
    divisions: dict[str, list[int]] = defaultdict(list)
    for team, division in season.entries.order_by("team_id").values_list("team", "division"):
        divisions[division].append(team)
    drawn = {
        pairing
        for teams in divisions.values()
        for pairing in round_robin(teams, legs=season.legs, season=season.number)
    }
    pairings = pairings_of(season)
    return [] if set(pairings) == drawn else pairings


def create_fixtures(season: Season, pairings: Iterable[Pairing]) -> None:
    Fixture.objects.bulk_create(
        Fixture(season=season, round=each.round, home_id=each.home, away_id=each.away)
        for each in pairings
    )


def _replace_draft(
    season: Season, divisions: Mapping[int, str], pairings: list[Pairing], legs: int
) -> None:
    season.fixtures.all().delete()
    season.entries.all().delete()
    Entry.objects.bulk_create(
        Entry(season=season, team_id=team, division=division)
        for team, division in divisions.items()
    )
    create_fixtures(season, pairings)
    season.legs = legs
    season.draft_lost_a_team = False
    season.save(update_fields=["legs", "draft_lost_a_team"])


def _store_dates(act: Act, season: Season, dates: Mapping[int, date], is_deadline: bool) -> None:
    season.rounds.all().delete()
    Round.objects.bulk_create(
        Round(season=season, number=number, date=day, is_deadline=is_deadline)
        for number, day in dates.items()
    )
    what = "deadlines" if is_deadline else "dates"
    act.describe(f"Set the {what} of {season}.", act.league.url("season_fixtures", season.number))
