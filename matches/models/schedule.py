"""The models of the schedule: rounds, fixtures and play-off ties."""

from datetime import date
from functools import cached_property

from django.db import models
from django.utils import timezone
from django.utils.formats import date_format

from pbbl.leagues.models import Member, Season
from pbbl.rules.sides import SIDES, Side
from pbbl.teams.models import Team


class Round(models.Model):
    """A round's date, in the league's time zone. A round need not have one."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    date = models.DateField()
    is_deadline = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="one_date")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Fixture(models.Model):
    class Kind(models.TextChoices):
        LEAGUE = "league", "League match"
        FRIENDLY = "friendly"
        PLAYOFF = "playoff"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.LEAGUE)
    stage = models.CharField(max_length=20, blank=True)  # Of the play-offs.
    neutral = models.BooleanField(default=False)
    # What cancelled or forfeited it along with others, so that they can come back together.
    swept_by = models.CharField(max_length=30, blank=True)
    season = models.ForeignKey(Season, models.CASCADE, related_name="fixtures")
    round = models.PositiveSmallIntegerField(null=True)  # None when it came from a challenge.
    home = models.ForeignKey(Team, models.PROTECT, related_name="home_fixtures")
    away = models.ForeignKey(Team, models.PROTECT, related_name="away_fixtures")

    class Status(models.TextChoices):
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

    # Its round's date, where it was read through `for_lists`.
    due_on: date | None = None
    is_deadline: bool | None = None

    @property
    def label(self) -> str:
        return self.stage or (f"Round {self.round}" if self.round else self.get_kind_display())

    @cached_property
    def when(self) -> str:
        if self.due_on is None:
            return ""
        pattern = "D j M" if self.due_on.year == timezone.localdate().year else "D j M Y"
        return f"{'by' if self.is_deadline else 'on'} {date_format(self.due_on, pattern)}"

    @property
    def can_be_reopened(self) -> bool:
        if self.status == self.Status.PLAYED:
            return self.result.revision_id is None
        return self.status == self.Status.CANCELLED and self.kind != self.Kind.PLAYOFF

    def team(self, side: Side) -> Team:
        return self.home if side == "home" else self.away

    def sides_of(self, member: Member | None) -> list[Side]:
        """The sides that this member coaches."""
        return [side for side in SIDES if member and self.team(side).coach_id == member.pk]

    def is_run_by(self, member: Member | None) -> bool:
        return self.home.is_run_by(member) or self.away.is_run_by(member)


class Tie(models.Model):
    """A place in a play-off bracket."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="ties")
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=20)
    neutral = models.BooleanField()
    top = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    bottom = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    top_seed = models.PositiveSmallIntegerField(default=0)
    bottom_seed = models.PositiveSmallIntegerField(default=0)
    fixture = models.OneToOneField(Fixture, models.PROTECT, null=True, related_name="tie")
    winner = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "round", "slot"], name="one_tie")]

    def __str__(self) -> str:
        return f"{self.stage} {self.slot + 1}"

    @property
    def sides(self) -> list[tuple[Team | None, int, int | None]]:
        """Each team with its seed and its score."""
        scores: dict[int | None, int] = {}
        if (fixture := self.fixture) and fixture.status == Fixture.Status.PLAYED:
            result = fixture.result
            scores = {fixture.home_id: result.home_score, fixture.away_id: result.away_score}
        return [
            (self.top, self.top_seed, scores.get(self.top_id)),
            (self.bottom, self.bottom_seed, scores.get(self.bottom_id)),
        ]
