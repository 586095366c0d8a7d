"""What waits for a coach, and for the commissioner."""

from collections.abc import Iterator
from dataclasses import dataclass

from matches.models import Fixture
from matches.queries import fixtures_of, involving, live_matches
from pbbl.leagues.models import Job, League, Member, Season
from pbbl.rules.money import gold
from pbbl.rules.words import counted
from pbbl.teams.models import Team
from stadiums.grounds import ground_of
from stadiums.models import ContingentOffer, Petition
from stadiums.queries import petitions_in


@dataclass(frozen=True)
class Task:
    text: str
    action: str
    url: str
    detail: str = ""


def for_coach(member: Member) -> Iterator[Task]:
    league = member.league
    teams = list(member.teams.select_related("home_ground"))
    if not teams:
        yield Task("You have no team here yet.", "Make a team", league.url("new_team"))
    for team in teams:
        yield from _about_matches(league, member, team)
        yield from _about_the_ground(league, team)


def _about_matches(league: League, member: Member, team: Team) -> Iterator[Task]:
    if not team.in_match:
        fixture = fixtures_of(league).filter(involving(team), status=Fixture.Status.OPEN).first()
        if fixture:
            url = league.url("match", fixture.pk)
            yield Task(f"Next: {fixture}", "Open", url, f"Round {fixture.round}")
        return
    for match in live_matches(league):
        fixture = match.fixture
        if team in (fixture.home, fixture.away):
            url, score = league.url("match", fixture.pk), f"{match.home_score}–{match.away_score}"
            if not match.signed_sides:
                yield Task(f"{fixture} is under way.", "Carry on", url, score)
            elif set(fixture.sides_of(member)) - set(match.signed_sides):
                yield Task(f"{fixture} waits for your confirmation.", "Check it", url, score)
            else:
                yield Task(f"{fixture} waits for your opponent to confirm.", "Open", url, score)


def _about_the_ground(league: League, team: Team) -> Iterator[Task]:
    ground, catalogue = ground_of(team), league.rules.catalogue
    if ground.debts:
        total = gold(sum(debt.amount for debt in ground.debts))
        text = f"{team} have {counted(len(ground.debts), 'bill')} to pay: {total}."
        yield Task(text, "See bills", league.url("bills", team.pk))
    for offer in team.contingent_offers.filter(status=ContingentOffer.Status.OPEN):
        text = f"{team} are offered {catalogue[offer.upgrade]}, free."
        yield Task(text, "Answer", league.url("bills", team.pk))
    for grant in ground.grants:
        text = f"Granted: {catalogue[grant.upgrade]} for {gold(grant.price)}."
        url = league.url("shop_item", team.pk, grant.upgrade)
        yield Task(text, "See it", url, "The price lapses when the season closes.")


def for_commissioner(league: League) -> Iterator[Task]:
    catalogue = league.rules.catalogue
    for petition in petitions_in(league).filter(status=Petition.Status.WAITING).reverse():
        text = f"{petition.team} ask for a lower price on {catalogue[petition.upgrade]}."
        yield Task(text, "Rule on it", league.url("petition", petition.pk), petition.reason)
    for match in live_matches(league):
        if match.signed_sides:
            url = league.url("match", match.fixture_id)
            yield Task(f"{match} is confirmed by one side only.", "Open", url)
    yield from _about_the_season(league)


def _about_the_season(league: League) -> Iterator[Task]:
    season, url = league.current_season(), league.url("manage_season")
    if season.status == Season.Status.DRAFT:
        if league.teams.count() < 2:
            yield Task("A season needs two teams.", "Invite coaches", league.url("members"))
        else:
            yield Task(f"{season} has not started.", "Draw the fixtures", url)
    elif season.status == Season.Status.CLOSED:
        yield Task(f"{season} is closed.", "Plan the next", url)
    elif season.status == Season.Status.CLOSING:
        failed = league.jobs.filter(status=Job.Status.FAILED).exists()
        yield Task(
            f"{season} {'could not close' if failed else 'is closing'}.", "See progress", url
        )
    elif not season.fixtures.filter(status__in=[Fixture.Status.OPEN, Fixture.Status.LIVE]).exists():
        yield Task(f"Every match of {season} is played.", "Close the season", url)
