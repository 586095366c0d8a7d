from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from matches.models import Fixture
from matches.queries import fixtures_of, involving, live_matches
from pbbl.competition.models import Challenge
from pbbl.competition.services.challenges import league_matches_are_open
from pbbl.leagues.models import League, Member, Season
from pbbl.leagues.todo import Task
from pbbl.rules.money import gold
from pbbl.rules.words import counted
from pbbl.teams.models import Team
from pbbl.teams.todo import roster_tasks
from stadiums.grounds import ground_of
from stadiums.models import ContingentOffer, Petition
from stadiums.queries import ideas_in, petitions_in, when_grants_lapse


def tasks_for(member: Member) -> list[Task]:
    return list(dict.fromkeys(_tasks(member)))  # Two of his own teams may meet next.


def _tasks(member: Member) -> Iterator[Task]:
    league = member.league
    teams = list(member.teams.filter(is_retired=False).select_related("home_ground"))
    if not teams and (arrival := league.arrivals.filter(coach=member, team=None).first()):
        yield Task(f"{arrival} wait for approval.", "See them", league.url("arrival", arrival.pk))
        return
    if not teams:
        yield Task("You have no team here yet.", "Make a team", league.url("new_team"))
        return
    yield from _live_matches(league, member)
    offers = Challenge.objects.filter(opponent__coach=member).select_related(
        "challenger", "opponent"
    )
    for offer in offers:
        yield Task(str(offer), "Answer", league.url("challenges"))
    yield from _decisions(league, member)
    for team in teams:
        if not team.in_match:
            yield from roster_tasks(league, team)
            yield from _about_the_ground(league, team)
            yield from _next_match(league, team)


def _decisions(league: League, member: Member) -> Iterator[Task]:
    """A grant stays on the list until it is used; any other answer is news for a week."""
    lately, catalogue = timezone.now() - timedelta(weeks=1), league.rules.catalogue
    petitions = petitions_in(league).filter(Q(decided_at__gte=lately) | Q(status="waiting"))
    latest = {
        (each.team_id, each.upgrade): each
        for each in petitions.filter(team__coach=member).reverse()
    }
    for petition in latest.values():
        if petition.status == Petition.Status.REFUSED:
            text = f"Refused: a lower price on {catalogue[petition.upgrade]}."
            yield Task(text, "Read", league.url("petition", petition.pk), petition.note)
    for idea in ideas_in(league).filter(team__coach=member, decided_at__gte=lately):
        text = f"Your idea, {idea}, was {'accepted' if idea.upgrade else 'refused'}."
        yield Task(text, "Read", league.url("idea", idea.pk), idea.note)


def _live_matches(league: League, member: Member) -> Iterator[Task]:
    for match in live_matches(league):
        fixture = match.fixture
        if not (sides := set(fixture.sides_of(member))):
            continue
        url, score = league.url("match", fixture.pk), f"{match.home_score}–{match.away_score}"
        if match.dispute:
            yield Task(f"{fixture} is disputed.", "Open", url, match.dispute)
        elif not match.signed_sides:
            yield Task(f"{fixture} is under way.", "Carry on", url, score)
        elif sides - set(match.signed_sides):
            yield Task(f"{fixture} waits for your confirmation.", "Check it", url, score)
        else:
            yield Task(f"{fixture} waits for your opponent to confirm.", "Open", url, score)


def _about_the_ground(league: League, team: Team) -> Iterator[Task]:
    ground, catalogue = ground_of(team), league.rules.catalogue
    if ground.debts:
        total = gold(sum(debt.amount for debt in ground.debts))
        text = f"{team} have {counted(len(ground.debts), 'bill')} to pay: {total}."
        yield Task(text, "See bills", league.url("bills", team.pk))
    if rolls := team.bills.filter(unrolled__isnull=False).count():
        text = f"{team} have {counted(rolls, 'upkeep roll')} to make."
        yield Task(text, "Roll", league.url("bills", team.pk))
    for offer in team.contingent_offers.filter(status=ContingentOffer.Status.OPEN):
        text = f"{team} are offered {catalogue[offer.upgrade]}, free."
        yield Task(text, "Answer", league.url("bills", team.pk))
    for grant in ground.grants:
        text = f"Granted: {catalogue[grant.upgrade]} for {gold(grant.price)}."
        url = league.url("shop_item", team.pk, grant.upgrade)
        yield Task(text, "See it", url, f"It lapses when {when_grants_lapse(league)} closes.")


def _next_match(league: League, team: Team) -> Iterator[Task]:
    open_fixtures = fixtures_of(league).filter(involving(team), status=Fixture.Status.OPEN)
    if fixture := open_fixtures.first():
        detail = ", ".join(filter(None, [fixture.label, fixture.when]))
        yield Task(f"Next: {fixture}", "Open", league.url("match", fixture.pk), detail)
        return
    season = league.current_season()
    if season.status == Season.Status.RUNNING and league_matches_are_open(season):
        yield Task(f"{team} have no match arranged.", "Challenge", league.url("challenges"))
