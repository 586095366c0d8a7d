"""What waits for a commissioner."""

from collections.abc import Iterator

from django.db.models import Min, Q
from django.db.models.fields.json import KT

from matches.models import CorrectionRequest, Fixture, Match, Round
from matches.queries import fixtures_of
from pbbl.competition.models import Entry
from pbbl.leagues.models import Job, League, Member, Season
from pbbl.leagues.todo import Task
from pbbl.leagues.together import Answers, Question, question
from pbbl.press.models import Webhook
from pbbl.rules.words import counted
from pbbl.site.todo import seasons
from stadiums.models import Idea, Petition
from stadiums.queries import obstacle_to_granting

MOST_OVERDUE = 30

_UNFINISHED = Q(status__in=[Fixture.Status.OPEN, Fixture.Status.LIVE])


def questions(league: League) -> dict[str, Question]:
    waiting = Q(team__league=league, status=Petition.Status.WAITING)
    unsettled = Q(status=Match.Status.LIVE) & (Q(is_over=True) | ~Q(dispute=""))
    requests = CorrectionRequest.objects.filter(is_open=True)
    matches = Match.objects.filter(
        unsettled | Q(draft__isnull=False) | Q(pk__in=requests.values("match")),
        fixture__season__league=league,
    )
    teams = {"home": "fixture__home__name", "away": "fixture__away__name"}
    running = Q(season__league=league, season__status=Season.Status.RUNNING)
    to_play = Fixture.objects.filter(running, _UNFINISHED).exclude(kind=Fixture.Kind.FRIENDLY)
    return {
        "matches": question(matches, "fixture", "status", "dispute", **teams),
        "requests": question(
            requests.filter(match__fixture__season__league=league), "match", "text"
        ),
        "team_imports": question(league.team_imports.filter(team=None), "name", by="coach__name"),
        "returning": question(
            league.members.filter(return_request=Member.ReturnRequest.WAITING), "name"
        ),
        "failed_jobs": question(league.jobs.filter(status=Job.Status.FAILED)),
        "refused_webhook": question(Webhook.refused().filter(league=league)),
        "undelivered": question(
            league.deliveries.filter(state="failed", league__webhook__isnull=False), "detail"
        ),
        "petitions": question(Petition.objects.filter(waiting), "team", "upgrade", "reason"),
        "ideas": question(
            Idea.objects.filter(waiting),
            by="team__name",
            name=KT("proposal__name"),
            effect=KT("proposal__effect"),
        ),
        "rounds_to_play": question(
            to_play.filter(pk__in=to_play.values("round").annotate(one=Min("id")).values("one")),
            "round",
            "stage",
        ),
        "dates": question(Round.objects.filter(running), "number"),
        "drawn": question(
            Entry.objects.filter(season__league=league, season__status=Season.Status.DRAFT)
        ),
    }


def inbox(league: League, answers: Answers) -> Iterator[Task]:
    yield from _matches(league, answers)
    for team_import in answers["team_imports"]:
        text = f"{team_import.by} asks to bring in {team_import.name}, an experienced team."
        yield Task(text, "Rule on it", league.url("team_import", team_import.id))
    for member in answers["returning"]:
        yield Task(f"{member.name} asks to come back.", "Answer", league.url("members"))
    if jobs := len(answers["failed_jobs"]):
        yield Task(f"{counted(jobs, 'job')} failed.", "See why", league.url("inbox") + "#failed")
    yield from _discord(league, answers)
    yield from _petitions(league, answers)
    season, has_bracket = seasons.latest(league, answers)
    if season.status == Season.Status.RUNNING:
        yield from _overdue(league, season)
        yield from _while_running(season, has_bracket, answers)
    else:
        yield _between_seasons(season, answers)


def _matches(league: League, answers: Answers) -> Iterator[Task]:
    asked = {each.match: each.text for each in reversed(answers["requests"])}
    for match in sorted(answers["matches"], key=lambda each: each.status != Match.Status.LIVE):
        name, live = f"{match.home} v {match.away}", league.url("match", match.fixture)
        url = league.url("correct_match", match.fixture, match.id)
        if match.status == Match.Status.LIVE and match.dispute:
            yield Task(f"{name} is disputed.", "Rule on it", live, match.dispute)
        elif match.status == Match.Status.LIVE:
            yield Task(f"{name} is over, but not confirmed.", "Open", live)
        elif match.id in asked:
            yield Task(f"A correction is asked for in {name}.", "Rule on it", url, asked[match.id])
        else:
            yield Task(f"A correction of {name} is not finished.", "Carry on", url)


def _discord(league: League, answers: Answers) -> Iterator[Task]:
    url = league.url("discord")
    if answers["refused_webhook"]:
        advice = "Discord no longer knows the webhook. Make a new one, and paste its address."
        yield Task("Posting to Discord has stopped.", "Connect again", url, advice)
    elif failed := answers["undelivered"]:
        yield Task("A post did not reach Discord.", "See why", url, failed[-1].detail)


def _petitions(league: League, answers: Answers) -> Iterator[Task]:
    rules = league.rules
    asking = [petition.team for petition in answers["petitions"]]
    teams = league.teams.select_related("home_ground").in_bulk(asking)
    for petition in answers["petitions"]:
        team = teams[petition.team]
        upgrade = rules.catalogue[petition.upgrade]
        if not obstacle_to_granting(team, upgrade, rules):
            text = f"{team} ask for a lower price on {upgrade}."
            yield Task(text, "Rule on it", league.url("petition", petition.id), petition.reason)
    if rules.stadiums:
        for idea in answers["ideas"]:
            text = f"{idea.by} propose a new upgrade: {idea.name}."
            yield Task(text, "Price it", league.url("idea", idea.id), idea.effect)


def _overdue(league: League, season: Season) -> Iterator[Task]:
    late = season.rounds.filter(date__lt=league.today()).values("number")
    fixtures = fixtures_of(league).filter(_UNFINISHED, season=season, round__in=late)
    for fixture in fixtures[:MOST_OVERDUE]:
        page = "rule_on_fixture" if fixture.status == Fixture.Status.OPEN else "match"
        detail = f"{fixture.label}, {fixture.when}"
        yield Task(f"{fixture} is overdue.", "Rule on it", league.url(page, fixture.pk), detail)


def _while_running(season: Season, has_bracket: bool, answers: Answers) -> Iterator[Task]:
    league, dated = season.league, {each.number for each in answers["dates"]}
    undated = [each for each in answers["rounds_to_play"] if each.round not in {None, *dated}]
    if dated and undated:
        first = min(undated, key=lambda each: each.round)
        label = Fixture(round=first.round, stage=first.stage).label
        yield Task(f"{label} has no date.", "Set dates", league.url("dates", season.number))
    if not answers["rounds_to_play"] and (has_bracket or not season.is_open_play):
        action = "Close the season" if has_bracket else "Play-offs or close"
        yield Task(f"Every match of {season} is played.", action, league.url("manage_season"))


def _between_seasons(season: Season, answers: Answers) -> Task:
    url = season.league.url("manage_season")
    if season.status == Season.Status.CLOSED:
        return Task(f"{season} is closed.", "Plan the next", url)
    if season.status == Season.Status.CLOSING:
        how = "could not close" if answers["failed_jobs"] else "is closing"
        return Task(f"{season} {how}.", "See progress", url)
    if season.draft_lost_a_team:
        return Task(f"A team has left the draft of {season}.", "Check it", url)
    if answers["drawn"]:
        return Task(f"{season} is drawn.", "Check and start", url)
    return Task(f"{season} has not started.", "Plan it", url)


def checklist(league: League, answers: Answers) -> list[Task]:
    """From a new league to its first fixture."""
    season, _ = seasons.latest(league, answers)
    if season.number > 1 or season.status != Season.Status.DRAFT:
        return []
    members, teams = league.roll_call().count(), league.teams.count()
    return [
        Task(
            "Choose the rules", "Review", league.url("settings"), "You can change any rule.", True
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
            bool(answers["drawn"]),
        ),
        Task("Start the season", "Check and start", league.url("manage_season")),
    ]
