"""How far two coaches have got with agreeing a time, and the times to suggest to them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from matches.models import Fixture, MatchTime
from pbbl.leagues.models import League, Member
from pbbl.rules.sides import SIDES, other
from pbbl.teams.models import Team

SUGGESTIONS = 3
AT_ONCE = timedelta(hours=2)  # Two matches that start closer than this clash.
A_WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Arrangement:
    """A fixture's agreed time and its open offers. One whose day has passed is neither."""

    fixture: Fixture
    agreed: MatchTime | None
    missed: MatchTime | None  # Agreed, for a day that has passed.
    offers: list[MatchTime]
    have_offered: frozenset[int]  # The ids of the teams that have ever made an offer.

    @property
    def newest(self) -> int:
        """The id of the latest of these. A form sends it back, to say what its page showed."""
        shown = filter(None, [self.agreed, self.missed, *self.offers])
        return max((each.pk for each in shown), default=0)

    @property
    def is_agreed_too_late(self) -> bool:
        return self.agreed is not None and self.fixture.is_past_its_deadline(self.agreed.starts_at)

    @property
    def late_offers(self) -> list[MatchTime]:
        return [each for each in self.offers if self.fixture.is_past_its_deadline(each.starts_at)]

    def offers_by(self, team: Team) -> list[MatchTime]:
        return [offer for offer in self.offers if offer.team_id == team.pk]

    def offers_to(self, team: Team) -> list[MatchTime]:
        return [offer for offer in self.offers if offer.opponent_id == team.pk]

    @property
    def offers_by_team(self) -> list[tuple[Team, list[MatchTime]]]:
        teams = (self.fixture.home, self.fixture.away)
        return [(team, self.offers_by(team)) for team in teams if self.offers_by(team)]

    @property
    def waiting_on(self) -> list[Team]:
        """The teams that must answer an offer, or else those that have made none, or both."""
        teams = [self.fixture.home, self.fixture.away]
        if self.offers:
            return [team for team in teams if self.offers_to(team)]
        return [] if self.agreed else self.idle_teams or teams

    @property
    def idle_teams(self) -> list[Team]:
        """The teams that have never offered a time."""
        teams = (self.fixture.home, self.fixture.away)
        return [team for team in teams if team.pk not in self.have_offered]


def arrangement_of(fixture: Fixture, league: League) -> Arrangement:
    return arrangements_of([fixture], league)[0]


def arrangements_of(fixtures: Sequence[Fixture], league: League) -> list[Arrangement]:
    by_fixture: dict[int, list[MatchTime]] = defaultdict(list)
    for each in MatchTime.objects.filter(fixture__in=fixtures).order_by("starts_at", "id"):
        by_fixture[each.fixture_id].append(each)
    return [arrangement_from(fixture, by_fixture[fixture.pk], league) for fixture in fixtures]


def standing_times() -> QuerySet[MatchTime]:
    return MatchTime.objects.filter(status__in=MatchTime.STANDING).order_by("starts_at", "id")


def arrangement_from(fixture: Fixture, times: Sequence[MatchTime], league: League) -> Arrangement:
    agreed = next((each for each in times if each.status == MatchTime.Status.AGREED), None)
    is_missed = agreed is not None and agreed.starts_at < league.start_of_today()
    offers = (each for each in times if each.status == MatchTime.Status.OFFERED)
    return Arrangement(
        fixture=fixture,
        agreed=None if is_missed else agreed,
        missed=agreed if is_missed else None,
        offers=[each for each in offers if each.starts_at > timezone.now()],
        have_offered=frozenset(each.team_id for each in times if each.was_offered),
    )


def clashes_in(arrangement: Arrangement) -> list[MatchTime]:
    """Returns its times at which one of the two coaches has agreed to play another match."""
    times = list(filter(None, [arrangement.agreed, *arrangement.offers]))
    if not times:
        return []
    fixture = arrangement.fixture
    coaches = fixture.coach_ids
    others = MatchTime.objects.filter(
        Q(team__coach__in=coaches) | Q(opponent__coach__in=coaches),
        status=MatchTime.Status.AGREED,
        fixture__status=Fixture.Status.OPEN,
    )
    taken = list(others.exclude(fixture=fixture).values_list("starts_at", flat=True))
    return [each for each in times if any(abs(each.starts_at - at) < AT_ONCE for at in taken)]


def team_that_offers(fixture: Fixture, member: Member | None) -> Team | None:
    """Returns the member's team, if another coach can answer him here.

    With None, he sets a time outright: he coaches both teams or neither, or his opponent has no
    account.
    """
    sides = fixture.sides_of(member)
    if len(sides) in (0, len(SIDES)) or fixture.team(other(sides[0])).coach.user_id is None:
        return None
    return fixture.team(sides[0])


def usual_nights(league: League, due_on: date | None) -> list[datetime]:
    """Returns the league's last few nights up to a fixture's date, or else its next few."""
    if league.usual_day is None or league.usual_time is None:
        return []
    today = league.today()
    day = today + timedelta(days=(league.usual_day - today.weekday()) % 7)
    # Adding weeks to a local time keeps the hour on the clock when the clocks change.
    first = datetime.combine(day, league.usual_time, league.zone)
    if first <= timezone.now():
        first += A_WEEK
    if due_on is None or due_on < first.date():
        weeks = range(SUGGESTIONS)
    else:
        weeks = range((due_on - first.date()) // A_WEEK + 1)[-SUGGESTIONS:]
    return [first + week * A_WEEK for week in weeks]
