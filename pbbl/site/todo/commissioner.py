from collections.abc import Iterator

from django.db.models import Q

from matches.models import Fixture, Match
from matches.queries import fixtures_of, live_matches
from pbbl.leagues.models import Job, League, Season
from pbbl.leagues.todo import Task
from pbbl.rules.words import counted
from stadiums.models import Petition
from stadiums.queries import ideas_in, petitions_in


def inbox(league: League) -> Iterator[Task]:
    catalogue, season = league.rules.catalogue, league.current_season()
    for match in live_matches(league):
        url = league.url("match", match.fixture_id)
        if match.dispute:
            yield Task(f"{match} is disputed.", "Rule on it", url, match.dispute)
        elif match.is_over:
            yield Task(f"{match} is over, but not confirmed.", "Open", url)
    yield from _corrections(league)
    for arrival in league.arrivals.filter(team=None).select_related("coach").defer("roster"):
        text = f"{arrival.coach} asks to bring in {arrival}, an experienced team."
        yield Task(text, "Rule on it", league.url("arrival", arrival.pk))
    if jobs := league.jobs.filter(status=Job.Status.FAILED).count():
        yield Task(f"{counted(jobs, 'job')} failed.", "See why", league.url("inbox") + "#failed")
    if failed := league.deliveries.filter(state="failed", league__webhook__isnull=False).last():
        yield Task("A post did not reach Discord.", "See why", league.url("discord"), failed.detail)
    for petition in petitions_in(league).filter(status=Petition.Status.WAITING).reverse():
        text = f"{petition.team} ask for a lower price on {catalogue[petition.upgrade]}."
        yield Task(text, "Rule on it", league.url("petition", petition.pk), petition.reason)
    for idea in ideas_in(league).filter(status=Petition.Status.WAITING).reverse():
        text = f"{idea.team} propose a new upgrade: {idea}."
        yield Task(text, "Price it", league.url("idea", idea.pk), idea.as_proposed.effect)
    if season.status == Season.Status.RUNNING:
        yield from _while_running(league, season)
    else:
        yield _between_seasons(league, season)


def _corrections(league: League) -> Iterator[Task]:
    waiting = Match.objects.filter(
        Q(requests__is_open=True) | Q(draft__isnull=False), fixture__season__league=league
    )
    for match in waiting.select_related("fixture__home", "fixture__away").distinct():
        url = league.url("correct_match", match.fixture_id, match.pk)
        if asked := match.requests.filter(is_open=True).first():
            yield Task(f"A correction is asked for in {match}.", "Rule on it", url, asked.text)
        else:
            yield Task(f"A correction of {match} is not finished.", "Carry on", url)


def _while_running(league: League, season: Season) -> Iterator[Task]:
    unfinished = fixtures_of(league).filter(
        season=season, status__in=[Fixture.Status.OPEN, Fixture.Status.LIVE]
    )
    for fixture in unfinished.filter(due_on__lt=league.today()):  # type: ignore[misc]
        page = "rule_on_fixture" if fixture.status == Fixture.Status.OPEN else "match"
        detail = f"{fixture.label}, {fixture.when}"
        yield Task(f"{fixture} is overdue.", "Rule on it", league.url(page, fixture.pk), detail)
    undated = unfinished.filter(round__isnull=False, due_on=None).first()  # type: ignore[misc]
    if undated and season.rounds.exists():
        yield Task(f"{undated.label} has no date.", "Set dates", league.url("dates", season.number))
    if season.is_open_play and not season.ties.exists():
        return
    if not unfinished.exclude(kind=Fixture.Kind.FRIENDLY).exists():
        text = f"Every match of {season} is played."
        action = "Close the season" if season.ties.exists() else "Play-offs or close"
        yield Task(text, action, league.url("manage_season"))


def _between_seasons(league: League, season: Season) -> Task:
    url = league.url("manage_season")
    if season.status == Season.Status.CLOSED:
        return Task(f"{season} is closed.", "Plan the next", url)
    if season.status == Season.Status.CLOSING:
        failed = league.jobs.filter(status=Job.Status.FAILED).exists()
        return Task(
            f"{season} {'could not close' if failed else 'is closing'}.", "See progress", url
        )
    if season.draft_lost_a_team:
        return Task(f"A team has left the draft of {season}.", "Check it", url)
    if season.entries.exists():
        return Task(f"{season} is drawn.", "Check and start", url)
    return Task(f"{season} has not started.", "Plan it", url)


def checklist(league: League, season: Season) -> list[Task]:
    """From a new league to its first fixture."""
    if season.number > 1 or season.status != Season.Status.DRAFT:
        return []
    members, teams = league.roll_call().count(), league.teams.count()
    return [
        Task(
            "Choose the rules", "Review", league.url("settings"), "Your preset is in force.", True
        ),
        Task(
            "Invite the coaches",
            "Invite coaches",
            league.url("members"),
            f"{counted(members, 'member')} so far.",
            members > 1 or teams > 1,
        ),
        Task(
            "Everyone makes a team",
            "See teams",
            league.url("teams"),
            f"{counted(teams, 'team')} so far.",
            teams >= max(2, members - 1),
        ),
        Task(
            "Draw the fixtures",
            "Draw the fixtures",
            league.url("draw", 1),
            "",
            season.entries.exists(),
        ),
        Task("Start the season", "Check and start", league.url("manage_season")),
    ]
