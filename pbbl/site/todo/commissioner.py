"""A commissioner's inbox of duties, and the checklist for setting up a new league."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q

from matches.models import CorrectionRequest, Fixture, Match, Round
from matches.queries import UNFINISHED, fixtures_of
from pbbl.competition.duties import duties_in
from pbbl.competition.queries import entries_in, stages_of
from pbbl.leagues.models import Job, League, Member, Season
from pbbl.leagues.todo import Task
from pbbl.press.models import Webhook
from pbbl.rules.words import counted
from pbbl.site.todo.seasons import LatestSeason
from stadiums.models import Idea, Petition
from stadiums.queries import obstacle_to_granting

MOST_OVERDUE = 30


def inbox(league: League, latest: LatestSeason) -> Iterator[Task]:
    """Yields the duties, the most urgent first. It queries only as far as it is read."""
    yield from _matches(league)
    yield from _requests_to_join(league)
    failed_jobs = league.jobs.filter(status=Job.Status.FAILED).count()
    if failed_jobs:
        url = league.url("inbox") + "#failed"
        yield Task(f"{counted(failed_jobs, 'job')} failed.", action="See why", url=url)
    yield from _discord(league)
    yield from _petitions(league)
    if league.rules.stadiums:
        yield from _ideas(league)
    if latest.season.status == Season.Status.RUNNING:
        yield from _overdue(league, latest.season)
        yield from _while_running(league, latest)
    else:
        yield _between_seasons(league, latest, has_failed_jobs=failed_jobs > 0)


def _matches(league: League) -> Iterator[Task]:
    requests = CorrectionRequest.objects.filter(is_open=True, match__fixture__season__league=league)
    first_requests = dict(requests.order_by("-id").values_list("match", "text"))
    unsettled = Q(status=Match.Status.LIVE) & (Q(is_over=True) | ~Q(dispute=""))
    being_corrected = Q(draft__isnull=False) | Q(pk__in=first_requests)
    matches = (
        Match.objects.filter(unsettled | being_corrected, fixture__season__league=league)
        .select_related("fixture__home", "fixture__away")
        .only("status", "dispute", "dispute_reply", "fixture__home__name", "fixture__away__name")
        .order_by("id")
    )
    for match in sorted(matches, key=lambda each: each.status != Match.Status.LIVE):
        name = f"{match.fixture.home.name} v {match.fixture.away.name}"
        if match.status == Match.Status.LIVE:
            url = league.url("match", match.fixture_id)
            if match.dispute:
                text = f"{name} is disputed."
                detail = match.dispute
                if match.dispute_reply:
                    detail += f" The other side: {match.dispute_reply}"
                yield Task(text, action="Rule on it", url=url, detail=detail)
            else:
                yield Task(f"{name} is over, but not confirmed.", action="Open", url=url)
        else:
            url = league.url("correct_match", match.fixture_id, match.pk)
            if match.pk in first_requests:
                text = f"A correction is asked for in {name}."
                yield Task(text, action="Rule on it", url=url, detail=first_requests[match.pk])
            else:
                yield Task(f"A correction of {name} is not finished.", action="Carry on", url=url)


def _requests_to_join(league: League) -> Iterator[Task]:
    imports = league.team_imports.filter(team=None).order_by("id")
    for import_id, name, coach in imports.values_list("id", "name", "coach__name"):
        text = f"{coach} asks to bring in {name}, an experienced team."
        yield Task(text, action="Rule on it", url=league.url("team_import", import_id))
    for member in league.members.filter(return_request=Member.ReturnRequest.WAITING).order_by("id"):
        yield Task(f"{member} asks to come back.", action="Answer", url=league.url("members"))


def _discord(league: League) -> Iterator[Task]:
    url = league.url("discord")
    undelivered = league.deliveries.filter(state="failed", league__webhook__isnull=False)
    if Webhook.refused().filter(league=league).exists():
        yield Task(
            "Posting to Discord has stopped.",
            action="Connect again",
            url=url,
            detail="Discord no longer knows the webhook. Make a new one, and paste its address.",
        )
    elif last := undelivered.order_by("id").last():
        yield Task("A post did not reach Discord.", action="See why", url=url, detail=last.detail)


def _petitions(league: League) -> Iterator[Task]:
    waiting = Petition.objects.filter(team__league=league, status=Petition.Status.WAITING)
    for petition in waiting.select_related("team__home_ground").order_by("id"):
        upgrade = league.rules.catalogue[petition.upgrade]
        if not obstacle_to_granting(petition.team, upgrade, league.rules):
            text = f"{petition.team} ask for a lower price on {upgrade}."
            url = league.url("petition", petition.pk)
            yield Task(text, action="Rule on it", url=url, detail=petition.reason)


def _ideas(league: League) -> Iterator[Task]:
    waiting = Idea.objects.filter(team__league=league, status=Idea.Status.WAITING)
    for idea in waiting.select_related("team").order_by("id"):
        proposal = idea.as_proposed
        text = f"{idea.team} propose a new upgrade: {proposal.name}."
        yield Task(text, action="Price it", url=league.url("idea", idea.pk), detail=proposal.effect)


def _overdue(league: League, season: Season) -> Iterator[Task]:
    unplayed = fixtures_of(league).filter(UNFINISHED, season=season)
    fixtures = unplayed.filter(due_on__lt=league.today())  # type: ignore[misc]
    for fixture in fixtures[:MOST_OVERDUE]:
        page = "rule_on_fixture" if fixture.status == Fixture.Status.OPEN else "match"
        yield Task(
            f"{fixture} is overdue.",
            action="Rule on it",
            url=league.url(page, fixture.pk),
            detail=f"{fixture.billing}, {fixture.when}",
        )


def _while_running(league: League, latest: LatestSeason) -> Iterator[Task]:
    season = latest.season
    stages = list(stages_of(season).defer("final_table"))
    duties = list(duties_in(league, stages))
    yield from duties
    to_play = fixtures_of(league).filter(UNFINISHED, season=season).exclude(stage=None)
    has_dates = Exists(Round.objects.filter(competition=OuterRef("stage__competition")))
    first = to_play.filter(has_dates, round__isnull=False, due_on=None).first()  # type: ignore[misc]
    if first and first.stage:
        url = league.url("competition_dates", first.stage.competition_id)
        yield Task(f"{first.billing} has no date.", action="Set dates", url=url)
    elif not (duties or latest.has_open_play or to_play.exists()):
        has_ended = all(stage.competition.ending for stage in stages)
        action = "Close the season" if has_ended else "Play-offs or close"
        url = league.url("manage_season")
        yield Task(f"Every match of {season} is played.", action=action, url=url)


def _between_seasons(league: League, latest: LatestSeason, *, has_failed_jobs: bool) -> Task:
    season = latest.season
    url = league.url("manage_season")
    if season.status == Season.Status.CLOSED:
        return Task(f"{season} is closed.", action="Plan the next", url=url)
    if season.status == Season.Status.CLOSING:
        text = f"{season} could not close." if has_failed_jobs else f"{season} is closing."
        return Task(text, action="See progress", url=url)
    if season.draft_lost_a_team:
        return Task(f"A team has left the draft of {season}.", action="Check it", url=url)
    if latest.is_drawn:
        return Task(f"{season} is drawn.", action="Check and start", url=url)
    return Task(f"{season} has not started.", action="Plan it", url=url)


def checklist(league: League, season: Season) -> list[Task]:
    """Returns the steps up to a new league's first fixture, or none once it has started."""
    if season.status != Season.Status.DRAFT:
        return []
    if season.number > 1 and league.seasons.filter(is_imported=False).count() > 1:
        return []
    members = league.roll_call().count()
    teams = league.teams.count()
    return [
        Task(
            "Choose the rules",
            action="Review",
            url=league.url("settings"),
            detail="You can change any rule.",
            is_done=True,
        ),
        Task(
            "Invite the coaches",
            action="Invite coaches",
            url=league.url("members"),
            detail=f"{counted(members, 'member')} so far.",
            is_done=members > 1 or teams > 1,
        ),
        Task(
            "Everyone makes a team",
            action="See teams",
            url=league.url("teams"),
            detail=f"{counted(teams, 'team')} so far.",
            is_done=teams >= max(2, members - 1),
        ),
        Task(
            "Draw the fixtures",
            action="Draw the fixtures",
            url=league.url("draw", season.number),
            is_done=entries_in(season).exists(),
        ),
        Task("Start the season", action="Check and start", url=league.url("manage_season")),
    ]
