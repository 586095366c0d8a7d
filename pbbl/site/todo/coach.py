"""What a coach has to do next. It takes as few queries for all his leagues as for one."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import OuterRef, Q, Subquery
from django.db.models.fields.json import KT
from django.utils import timezone

from matches.models import Fixture, Match
from matches.queries import IN_ORDER, for_lists, involving
from pbbl.competition.models import Challenge
from pbbl.leagues.models import Member, Season
from pbbl.leagues.todo import Task
from pbbl.leagues.together import Answers, Question, question
from pbbl.site.todo import seasons
from pbbl.teams.models import Team, TeamImport
from pbbl.teams.todo import roster_tasks, squads_of
from stadiums.dues import dues_of
from stadiums.grounds import ground_of
from stadiums.models import Bill, ContingentOffer, Idea, Petition
from stadiums.todo import bill_tasks, grant_tasks, offer_tasks

NEWS_FOR = timedelta(weeks=1)


def questions(members: Sequence[Member]) -> dict[str, Question]:
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    his, lately = Q(team__coach__in=members), Q(decided_at__gte=midnight - NEWS_FOR)
    team_imports = TeamImport.objects.filter(coach__in=members, team=None)
    challenges = Challenge.objects.filter(opponent__coach__in=members)
    petitions = Petition.objects.filter(his, lately | Q(status=Petition.Status.WAITING))
    ideas = Idea.objects.filter(his, lately)
    offers = ContingentOffer.objects.filter(his, status=ContingentOffer.Status.OPEN)
    return {
        "own_team_imports": question(team_imports, "coach", "name"),
        "challenges": question(challenges, "opponent", "is_friendly", by="challenger__name"),
        "own_petitions": question(petitions, "team", "upgrade", "status", "note"),
        "own_ideas": question(ideas, "team", "upgrade", "note", name=KT("proposal__name")),
        "rolls": question(Bill.objects.filter(his, unrolled__isnull=False), "team"),
        "offers": question(offers, "team", "upgrade"),
    }


def tasks_for(members: Sequence[Member], answers: Answers) -> dict[Member, list[Task]]:
    desk = _Desk(members, answers)
    # Two of his own teams may meet next.
    return {member: list(dict.fromkeys(desk.tasks(member))) for member in members}


class _Desk:
    def __init__(self, members: Sequence[Member], answers: Answers) -> None:
        self.answers, self.teams = answers, _teams_of(members)
        self.squads = squads_of([team for team in self.teams if not team.in_match])
        self.next = for_lists().in_bulk([team.next_id for team in self.teams if team.next_id])
        self.live = _live_matches_of([team for team in self.teams if team.in_match])

    def tasks(self, member: Member) -> Iterator[Task]:
        teams = [team for team in self.teams if team.coach_id == member.pk]
        if not teams:
            yield self._first_team(member)
        yield from self._live_matches(member)
        for team in teams:
            team.league = member.league
            yield from self._challenges(team)
            yield from self._decisions(team)
        for team in teams:
            if not team.in_match:
                yield from roster_tasks(member.league, team, self.squads[team.pk])
                yield from self._about_the_ground(team)
                yield from self._next_match(team, member)

    def _about(self, team: Team, name: str) -> list[Any]:
        return [row for row in self.answers[name] if row.team == team.pk]

    def _first_team(self, member: Member) -> Task:
        for team_import in self.answers["own_team_imports"]:
            if team_import.coach == member.pk:
                url = member.league.url("team_import", team_import.id)
                return Task(f"{team_import.name} wait for approval.", "See them", url)
        return Task("You have no team here yet.", "Make a team", member.league.url("new_team"))

    def _live_matches(self, member: Member) -> Iterator[Task]:
        for match in self.live:
            fixture = match.fixture
            if not (sides := set(fixture.sides_of(member))):
                continue
            url = member.league.url("match", fixture.pk)
            score = f"{match.home_score}–{match.away_score}"
            if match.dispute:
                yield Task(f"{fixture} is disputed.", "Open", url, match.dispute)
            elif not match.signed_sides:
                yield Task(f"{fixture} is under way.", "Carry on", url, score)
            elif sides - set(match.signed_sides):
                yield Task(f"{fixture} waits for your confirmation.", "Check it", url, score)
            else:
                yield Task(f"{fixture} waits for your opponent to confirm.", "Open", url, score)

    def _challenges(self, team: Team) -> Iterator[Task]:
        for offer in self.answers["challenges"]:
            if offer.opponent == team.pk:
                text = f"{offer.by} challenge {team} to {Challenge.kind_of(offer.is_friendly)}."
                yield Task(text, "Answer", team.league.url("challenges"))

    def _decisions(self, team: Team) -> Iterator[Task]:
        """A grant stays on the list until it is used; any other answer is news for a week."""
        league = team.league
        for petition in {
            each.upgrade: each for each in self._about(team, "own_petitions")
        }.values():
            if petition.status == Petition.Status.REFUSED:
                text = f"Refused: a lower price on {league.rules.catalogue[petition.upgrade]}."
                yield Task(text, "Read", league.url("petition", petition.id), petition.note)
        for idea in self._about(team, "own_ideas"):
            text = f"Your idea, {idea.name}, was {'accepted' if idea.upgrade else 'refused'}."
            yield Task(text, "Read", league.url("idea", idea.id), idea.note)

    def _about_the_ground(self, team: Team) -> Iterator[Task]:
        league = team.league
        season, _ = seasons.latest(league, self.answers)
        if ground_of(team).debts or self._about(team, "rolls"):
            yield from bill_tasks(team, dues_of(team, league.rules))
        offered = [offer.upgrade for offer in self._about(team, "offers")]
        yield from offer_tasks(team, offered, season)
        yield from grant_tasks(team, season)

    def _next_match(self, team: Any, member: Member) -> Iterator[Task]:
        league = team.league
        season, has_bracket = seasons.latest(league, self.answers)
        if fixture := self.next.get(team.next_id):
            detail = ", ".join(filter(None, [fixture.label, fixture.when]))
            yield Task(f"Next: {fixture}", "Open", league.url("match", fixture.pk), detail)
        elif season.status == Season.Status.RUNNING and season.is_open_play and not has_bracket:
            yield Task(f"{team} have no match arranged.", "Challenge", league.url("challenges"))
        elif season.status != Season.Status.RUNNING and not member.is_commissioner:
            text = f"{team} play next when the commissioner starts a season."
            yield Task(text, "See the team", league.url("team", team.pk), "You can hire and build.")


def _teams_of(members: Sequence[Member]) -> list[Any]:
    """Each with the id of its next fixture."""
    open_fixtures = Fixture.objects.filter(
        involving(OuterRef("pk")), status=Fixture.Status.OPEN, season__status=Season.Status.RUNNING
    )
    teams = Team.objects.filter(coach__in=members, is_retired=False).select_related("home_ground")
    first = Subquery(open_fixtures.order_by(*IN_ORDER).values("id")[:1])
    return list(teams.annotate(next_id=first).order_by("id"))


def _live_matches_of(teams: list[Team]) -> list[Match]:
    if not teams:
        return []
    theirs = Q(fixture__home__in=teams) | Q(fixture__away__in=teams)
    live = Match.objects.filter(theirs, status=Match.Status.LIVE).defer("stored_snapshot")
    return list(live.select_related("fixture__home", "fixture__away").order_by("id"))
