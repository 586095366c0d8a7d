"""The models of the schedule: rounds, fixtures and knock-out ties."""

from datetime import date, datetime
from functools import cached_property

from django.db import models
from django.utils import timezone
from django.utils.formats import date_format

from matches.models.competitions import Competition, HasTerms, Stage
from pbbl.leagues.models import Member, Season
from pbbl.rules.season.terms import MatchKind, Terms, terms_of
from pbbl.rules.settings import Rules
from pbbl.rules.sides import SIDES, Side, other
from pbbl.teams.models import Team


class Round(models.Model):
    """A round's date, in the league's time zone. A round need not have one."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    date = models.DateField()
    is_deadline = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["competition", "number"], name="one_date_a_round")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Fixture(HasTerms):
    # A friendly has none.
    stage = models.ForeignKey(Stage, models.CASCADE, null=True, related_name="fixtures")
    title = models.CharField(max_length=20, blank=True)  # Such as "Final" or "Derby".
    neutral = models.BooleanField(default=False)
    limits_are_waived = models.BooleanField(default=False)
    # What cancelled or forfeited it along with others, so that they can come back together.
    swept_by = models.CharField(max_length=30, blank=True)
    season = models.ForeignKey(Season, models.CASCADE, related_name="fixtures")
    round = models.PositiveSmallIntegerField(null=True)  # None when it came from a challenge.
    home = models.ForeignKey(Team, models.PROTECT, related_name="home_fixtures")
    away = models.ForeignKey(Team, models.PROTECT, related_name="away_fixtures")

    class Status(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        LIVE = "live"
        PLAYED = "played"
        CANCELLED = "cancelled"

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~models.Q(home=models.F("away")), name="two_teams")
        ]

    def __str__(self) -> str:
        return f"{self.home} v {self.away}"

    # Its own deadline or its round's date, where it was read through `matches.queries`.
    due_on: date | None = None
    is_deadline: bool | None = None
    starts_at: datetime | None = None  # Likewise, the time that its coaches have agreed.

    @property
    def kind(self) -> MatchKind:
        return self.stage.kind_of_match if self.stage else "friendly"

    @property
    def coach_ids(self) -> set[int]:
        return {self.home.coach_id, self.away.coach_id}

    @property
    def needs_a_winner(self) -> bool:
        return self.kind == "playoff"

    @property
    def competition(self) -> Competition | None:
        return self.stage.competition if self.stage else None

    def terms(self, rules: Rules) -> Terms:
        above = (self.stage.competition, self.stage) if self.stage else ()
        return terms_of(self.kind, rules, *(each.stored_terms for each in (*above, self)))

    @property
    def label(self) -> str:
        if self.title or self.round:
            return self.title or f"Round {self.round}"
        return "League match" if self.stage_id else "Friendly"

    @property
    def billing(self) -> str:
        """Its label, with its competition if the season has several."""
        competition = self.competition
        if not (competition and competition.shares_its_season):
            return self.label
        if self.title or self.round:
            return f"{competition}, {self.label.lower()}"
        return competition.name

    @property
    def occasion(self) -> str:
        """Such as "Season 2, round 3" or "Season 2, World Cup, final"."""
        billing = self.billing
        return f"{self.season}, {billing.lower() if billing == self.label else billing}"

    @cached_property
    def when(self) -> str:
        if self.due_on is None:
            return ""
        pattern = "D j M" if self.due_on.year == timezone.localdate().year else "D j M Y"
        return f"{'by' if self.is_deadline else 'on'} {date_format(self.due_on, pattern)}"

    @property
    def agreed_time(self) -> datetime | None:
        """The agreed time, unless its day has passed."""
        is_ahead = self.starts_at and timezone.localdate(self.starts_at) >= timezone.localdate()
        return self.starts_at if is_ahead else None

    def is_past_its_deadline(self, moment: datetime) -> bool:
        return bool(self.is_deadline and self.due_on and timezone.localdate(moment) > self.due_on)

    @property
    def can_be_reopened(self) -> bool:
        if self.status == self.Status.PLAYED:
            return self.result.revision_id is None
        return self.status == self.Status.CANCELLED and not self.needs_a_winner

    def team(self, side: Side) -> Team:
        return self.home if side == "home" else self.away

    def side_of(self, team: Team) -> Side:
        return "home" if team.pk == self.home_id else "away"

    def opponent_of(self, team: Team) -> Team:
        return self.team(other(self.side_of(team)))

    def sides_of(self, member: Member | None) -> list[Side]:
        """The sides that this member coaches."""
        return [side for side in SIDES if member and self.team(side).coach_id == member.pk]

    def is_run_by(self, member: Member | None) -> bool:
        return self.home.is_run_by(member) or self.away.is_run_by(member)


class Tie(models.Model):
    """A place in a knock-out's bracket."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="ties")
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=20)
    neutral = models.BooleanField()
    is_for_third = models.BooleanField(default=False)
    top = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    bottom = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    top_seed = models.PositiveSmallIntegerField(default=0)
    bottom_seed = models.PositiveSmallIntegerField(default=0)
    fixture = models.OneToOneField(Fixture, models.RESTRICT, null=True, related_name="tie")
    winner = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")

    # Such as "Winner of Reds v Blues", for each side, where it was read through `bracket_of`.
    awaited: tuple[str, ...] = ("", "")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "round", "slot"], name="one_tie_a_slot")
        ]

    def __str__(self) -> str:
        return f"{self.title} {self.slot + 1}"

    @property
    def how_it_was_won(self) -> str:
        """A few words, if the score alone does not tell it."""
        if not (self.fixture and self.fixture.status == Fixture.Status.PLAYED):
            return ""
        result = self.fixture.result
        if result.is_forfeit:
            return "Won by forfeit"
        return "Won in a shoot-out" if result.home_score == result.away_score else ""

    @property
    def is_far_off(self) -> bool:
        return not (self.top_id or self.bottom_id or any(self.awaited))

    @property
    def sides(self) -> list[tuple[Team | None, int, int | None, str]]:
        """Each team with its seed and its score, or else with who is awaited."""
        scores: dict[int | None, int] = {}
        if (fixture := self.fixture) and fixture.status == Fixture.Status.PLAYED:
            result = fixture.result
            scores = {fixture.home_id: result.home_score, fixture.away_id: result.away_score}
        return [
            (self.top, self.top_seed, scores.get(self.top_id), self.awaited[0]),
            (self.bottom, self.bottom_seed, scores.get(self.bottom_id), self.awaited[1]),
        ]
