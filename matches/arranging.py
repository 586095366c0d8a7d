"""How far two coaches have got with agreeing a time, and the times to suggest to them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from matches.models import Fixture, MatchTime
from pbbl.leagues.models import League, Member
from pbbl.rules.sides import SIDES, other
from pbbl.teams.models import Team

SUGGESTIONS = 3
A_WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Arrangement:
    """A fixture's agreed time and its open offers. One whose day has passed is neither."""

    fixture: Fixture
    agreed: MatchTime | None
    missed: MatchTime | None  # Agreed, for a day that has passed.
    offers: list[MatchTime]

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
        """The teams that have an offer to answer. With no offer and no time, that is both."""
        teams = [self.fixture.home, self.fixture.away]
        if self.offers:
            return [team for team in teams if self.offers_to(team)]
        return [] if self.agreed else teams


def arrangement_of(fixture: Fixture, league: League) -> Arrangement:
    return arrangements_of([fixture], league)[0]


def arrangements_of(fixtures: Sequence[Fixture], league: League) -> list[Arrangement]:
    by_fixture: dict[int, list[MatchTime]] = defaultdict(list)
    for each in standing_times().filter(fixture__in=fixtures):
        by_fixture[each.fixture_id].append(each)
    return [arrangement_from(fixture, by_fixture[fixture.pk], league) for fixture in fixtures]


def standing_times() -> QuerySet[MatchTime]:
    return MatchTime.objects.filter(status__in=MatchTime.STANDING).order_by("starts_at", "id")


def arrangement_from(fixture: Fixture, times: Sequence[MatchTime], league: League) -> Arrangement:
    midnight = league.start_of_today()
    ahead = [each for each in times if each.starts_at >= midnight]
    agreed = next((each for each in times if each.status == MatchTime.Status.AGREED), None)
    return Arrangement(
        fixture=fixture,
        agreed=agreed if agreed in ahead else None,
        missed=None if agreed in ahead else agreed,
        offers=[each for each in ahead if each.status == MatchTime.Status.OFFERED],
    )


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
