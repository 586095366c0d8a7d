"""What a coach has to do next, in as few queries for all his leagues as for one."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone

from matches.arranging import Arrangement, arrangement_from, standing_times
from matches.models import Fixture, Match
from matches.queries import IN_ORDER, for_lists, involving
from pbbl.competition.models import Challenge
from pbbl.leagues.models import League, Member, Season
from pbbl.leagues.todo import Task
from pbbl.rules.words import either
from pbbl.site.todo.seasons import latest_seasons
from pbbl.teams.models import Team, TeamImport
from pbbl.teams.todo import roster_tasks, squads_of
from stadiums.dues import dues_of
from stadiums.grounds import ground_of
from stadiums.models import Bill, ContingentOffer, Idea, Petition
from stadiums.todo import bill_tasks, grant_tasks, offer_tasks, plan_tasks

DECISIONS_SHOWN_FOR = timedelta(weeks=1)


class CoachLists:
    """The to-do lists of several members. Each queryset runs once for them all, if it is needed."""

    def __init__(self, members: Sequence[Member]) -> None:
        self.seasons = latest_seasons([member.league for member in members])
        self.teams = _teams_of(members)
        self.squads = squads_of([team for team in self.teams if not team.in_match])
        next_ids = [team.next_id for team in self.teams if team.next_id]
        times = standing_times().filter(
            Q(team__in=self.teams) | Q(opponent__in=self.teams), fixture__status=Fixture.Status.OPEN
        )
        self.times = list(times)
        fixture_ids = {*next_ids, *(each.fixture_id for each in self.times)}
        self.fixtures = list(for_lists().filter(pk__in=fixture_ids))
        self.live_matches = _live_matches_of([team for team in self.teams if team.in_match])

        midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
        decided_lately = Q(decided_at__gte=midnight - DECISIONS_SHOWN_FOR)
        waiting = Q(status=Petition.Status.WAITING)
        theirs = Q(team__in=self.teams)
        self.imports = TeamImport.objects.filter(coach__in=members, team=None).order_by("id")
        challenges = Challenge.objects.filter(opponent__in=self.teams)
        self.challenges = challenges.select_related("challenger", "stage__competition").order_by(
            "id"
        )
        self.petitions = Petition.objects.filter(theirs, decided_lately | waiting).order_by("id")
        self.ideas = Idea.objects.filter(theirs, decided_lately).order_by("id")
        self.unrolled_bills = Bill.objects.filter(theirs, unrolled__isnull=False)
        offers = ContingentOffer.objects.filter(theirs, status=ContingentOffer.Status.OPEN)
        self.offers = offers.order_by("id")

    def tasks_for(self, member: Member) -> list[Task]:
        """Returns his tasks, the most urgent first. A match of two of his teams is listed once."""
        return list(dict.fromkeys(self._tasks(member)))

    def _tasks(self, member: Member) -> Iterator[Task]:
        teams = [team for team in self.teams if team.coach_id == member.pk]
        if not teams:
            yield self._first_team(member)
        yield from self._live_matches(member)
        for team in teams:
            team.league = member.league
            yield from self._offered_times(team)
        yield from self._agreed_matches(teams, member.league)
        for team in teams:
            yield from self._challenges(team)
            yield from self._refused_petitions(team)
            yield from self._decided_ideas(team)
        for team in teams:
            if not team.in_match:
                yield from roster_tasks(member.league, team, self.squads[team.pk])
                yield from self._about_the_ground(team)
                yield from self._next_match(team, member)

    def _first_team(self, member: Member) -> Task:
        for team_import in self.imports:
            if team_import.coach_id == member.pk:
                url = member.league.url("team_import", team_import.pk)
                return Task(f"{team_import.name} wait for approval.", action="See them", url=url)
        url = member.league.url("new_team")
        return Task("You have no team here yet.", action="Make a team", url=url)

    def _live_matches(self, member: Member) -> Iterator[Task]:
        for match in self.live_matches:
            fixture = match.fixture
            sides = set(fixture.sides_of(member))
            if not sides:
                continue
            url = member.league.url("match", fixture.pk)
            score = f"{match.home_score}–{match.away_score}"
            if match.dispute:
                yield Task(f"{fixture} is disputed.", action="Open", url=url, detail=match.dispute)
            elif not match.signed_sides:
                yield Task(f"{fixture} is under way.", action="Carry on", url=url, detail=score)
            elif sides - set(match.signed_sides):
                text = f"{fixture} waits for your confirmation."
                yield Task(text, action="Check it", url=url, detail=score)
            else:
                text = f"{fixture} waits for your opponent to confirm."
                yield Task(text, action="Open", url=url, detail=score)

    def _challenges(self, team: Team) -> Iterator[Task]:
        for challenge in self.challenges:
            if challenge.opponent_id == team.pk:
                text = f"{challenge.challenger} challenge {team} to {challenge.what}."
                yield Task(text, action="Answer", url=team.league.url("challenges"))

    def _refused_petitions(self, team: Team) -> Iterator[Task]:
        """Lists a refusal unless the team has asked again. `grant_tasks` lists the granted."""
        league = team.league
        latest = {each.upgrade: each for each in self.petitions if each.team_id == team.pk}
        for petition in latest.values():
            if petition.status == Petition.Status.REFUSED:
                text = f"Refused: a lower price on {league.rules.catalogue[petition.upgrade]}."
                url = league.url("petition", petition.pk)
                yield Task(text, action="Read", url=url, detail=petition.note)

    def _decided_ideas(self, team: Team) -> Iterator[Task]:
        for idea in self.ideas:
            if idea.team_id == team.pk:
                outcome = "accepted" if idea.upgrade else "refused"
                text = f"Your idea, {idea}, was {outcome}."
                url = team.league.url("idea", idea.pk)
                yield Task(text, action="Read", url=url, detail=idea.note)

    def _about_the_ground(self, team: Team) -> Iterator[Task]:
        season = self.seasons[team.league_id].season
        has_to_roll = any(bill.team_id == team.pk for bill in self.unrolled_bills)
        if has_to_roll or ground_of(team).debts:
            yield from bill_tasks(team, dues_of(team, team.league.rules))
        offered = [offer.upgrade for offer in self.offers if offer.team_id == team.pk]
        yield from offer_tasks(team, offered, season)
        yield from grant_tasks(team, season)
        yield from plan_tasks(team)

    def _arrangements(self, team: Team) -> Iterator[Arrangement]:
        for fixture in self.fixtures:
            if team.pk in (fixture.home_id, fixture.away_id):
                times = [each for each in self.times if each.fixture_id == fixture.pk]
                yield arrangement_from(fixture, times, team.league)

    def _offered_times(self, team: Team) -> Iterator[Task]:
        league = team.league
        for arrangement in self._arrangements(team):
            if offers := arrangement.offers_to(team):
                fixture = arrangement.fixture
                opponent = fixture.opponent_of(team)
                wish = "ask to move your match" if arrangement.agreed else "offer a time to play"
                yield Task(
                    f"{opponent} {wish}.",
                    action="Answer",
                    url=league.url("match", fixture.pk),
                    detail=either([league.time_in_words(each.starts_at) for each in offers]),
                )

    def _next_match(self, team: Any, member: Member) -> Iterator[Task]:
        league = team.league
        latest = self.seasons[league.pk]
        is_running = latest.season.status == Season.Status.RUNNING
        if team.next_id:
            yield from self._next_without_a_time(team)
        elif is_running and latest.has_open_play:
            text = f"{team} have no match arranged."
            yield Task(text, action="Challenge", url=league.url("challenges"))
        elif not is_running and not member.is_commissioner:
            yield Task(
                f"{team} play next when the commissioner starts a season.",
                action="See the team",
                url=league.url("team", team.pk),
                detail="You can hire and build.",
            )

    def _agreed_matches(self, teams: list[Team], league: League) -> Iterator[Task]:
        """Lists each match that has a time, the soonest first."""
        arrangements = (each for team in teams for each in self._arrangements(team))
        agreed = {each.agreed: each.fixture for each in arrangements if each.agreed}
        for time in sorted(agreed, key=lambda each: each.starts_at):
            yield Task(
                f"{league.time_in_words(time.starts_at)}: {agreed[time]}",
                action="Open",
                url=league.url("match", time.fixture_id),
                detail=" · ".join(filter(None, [agreed[time].billing, time.place])),
            )

    def _next_without_a_time(self, team: Any) -> Iterator[Task]:
        league = team.league
        for each in self._arrangements(team):
            fixture = each.fixture
            if fixture.pk == team.next_id and not (each.agreed or each.offers_to(team)):
                detail = ", ".join(filter(None, [fixture.billing, fixture.when]))
                if each.offers:
                    detail += ". Your offer of a time waits for its answer."
                url = league.url("match", fixture.pk)
                yield Task(f"Next: {fixture}", action="Open", url=url, detail=detail)


def _teams_of(members: Sequence[Member]) -> list[Any]:
    """Returns their teams, each annotated with `next_id`, the id of its next fixture."""
    open_fixtures = Fixture.objects.filter(
        involving(OuterRef("pk")), status=Fixture.Status.OPEN, season__status=Season.Status.RUNNING
    )
    teams = Team.objects.filter(coach__in=members, is_retired=False).select_related(
        "home_ground", "building_plan"
    )
    first = Subquery(open_fixtures.order_by(*IN_ORDER).values("id")[:1])
    return list(teams.annotate(next_id=first).order_by("id"))


def _live_matches_of(teams: list[Team]) -> list[Match]:
    if not teams:
        return []
    theirs = Q(fixture__home__in=teams) | Q(fixture__away__in=teams)
    live = Match.objects.filter(theirs, status=Match.Status.LIVE).defer("stored_snapshot")
    return list(live.select_related("fixture__home", "fixture__away").order_by("id"))
