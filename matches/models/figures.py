"""The flat rows that tables, careers and records read."""

from django.db import models
from django.utils import timezone

from matches.models.log import Revision
from matches.models.schedule import Fixture
from pbbl.leagues.models import Member, Season
from pbbl.rules.match.settlement import in_words
from pbbl.rules.words import counted
from pbbl.teams.models import Player, Team

DEED_COLUMNS = {
    "touchdown": "touchdowns",
    "field_goal": "field_goals",
    "completion": "completions",
    "interception": "interceptions",
    "casualty": "casualties",
    "mvp": "mvps",
}


class ResultQuerySet(models.QuerySet["Result"]):
    def without_forfeits(self) -> "ResultQuerySet":
        return self.exclude(revision=None, is_imported=False)


class Result(models.Model):
    fixture = models.OneToOneField(Fixture, models.CASCADE, related_name="result")
    revision = models.OneToOneField(Revision, models.CASCADE, null=True, related_name="result")
    home_score = models.PositiveSmallIntegerField()
    away_score = models.PositiveSmallIntegerField()
    gate = models.PositiveIntegerField(null=True)
    seats = models.PositiveIntegerField(null=True)  # None where there was no limit.
    # What can be a league record. The first two are None where a ruling may have raised the score.
    margin = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveSmallIntegerField(null=True)
    casualties = models.PositiveSmallIntegerField(null=True)
    field_goal = models.PositiveSmallIntegerField(null=True)  # The longest, in squares.
    is_imported = models.BooleanField(default=False)
    headline = models.CharField(max_length=300)
    report = models.TextField(blank=True)  # Plain paragraphs, with an empty line between.
    at = models.DateTimeField(default=timezone.now, db_index=True)
    is_dated = models.BooleanField(default=True)  # If not, `at` only keeps results in order.

    objects = ResultQuerySet.as_manager()

    def __str__(self) -> str:
        return self.headline

    @property
    def scoreline(self) -> str:
        return f"{self.fixture.home} {self.home_score}–{self.away_score} {self.fixture.away}"

    @property
    def paragraphs(self) -> list[str]:
        return self.report.split("\n\n") if self.report else []

    @property
    def summary(self) -> str:
        return " ".join([f"{self.headline}.", *self.paragraphs[:1]])

    @property
    def is_forfeit(self) -> bool:
        return self.revision_id is None and not self.is_imported


class TeamResult(models.Model):
    """One team's side of a result. What is unknown is null, never zero."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="team_results")
    team = models.ForeignKey(Team, models.PROTECT, related_name="team_results")
    opponent = models.ForeignKey(Team, models.PROTECT, related_name="+")
    coach = models.ForeignKey(Member, models.PROTECT, related_name="+")  # At the time.
    outcome = models.CharField(max_length=4)
    scored = models.PositiveSmallIntegerField()
    conceded = models.PositiveSmallIntegerField()
    touchdowns = models.PositiveSmallIntegerField(null=True)
    field_goals = models.PositiveSmallIntegerField(null=True)
    casualties = models.PositiveSmallIntegerField(null=True)
    is_forfeit = models.BooleanField(default=False)
    kills = models.PositiveSmallIntegerField(null=True)
    deaths = models.PositiveSmallIntegerField(null=True)
    completions = models.PositiveSmallIntegerField(null=True)
    interceptions = models.PositiveSmallIntegerField(null=True)
    bonus_points = models.IntegerField(default=0)  # League points, from the league's own rules.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "team"], name="one_showing")]

    def __str__(self) -> str:
        return f"{self.team}: {self.outcome}"


class Appearance(models.Model):
    result = models.ForeignKey(Result, models.CASCADE, related_name="appearances")
    player = models.ForeignKey(Player, models.PROTECT, related_name="appearances")
    touchdowns = models.PositiveSmallIntegerField()
    field_goals = models.PositiveSmallIntegerField()
    completions = models.PositiveSmallIntegerField()
    interceptions = models.PositiveSmallIntegerField()
    casualties = models.PositiveSmallIntegerField()
    mvps = models.PositiveSmallIntegerField()
    spp = models.PositiveSmallIntegerField()
    injury = models.CharField(max_length=200, blank=True)
    died = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "player"], name="one_appearance")]

    def __str__(self) -> str:
        return f"{self.player} in {self.result}"

    @property
    def summary(self) -> str:
        return in_words({deed: getattr(self, column) for deed, column in DEED_COLUMNS.items()})


class PastCareer(models.Model):
    """What a player had done before his league moved here."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="past_career")
    figures = models.JSONField()  # By the columns of `Tally`.

    def __str__(self) -> str:
        return f"The career of {self.player}"

    @property
    def summary(self) -> str:
        deeds = in_words({deed: self.figures.get(name, 0) for deed, name in DEED_COLUMNS.items()})
        played = self.figures.get("played") and counted(self.figures["played"], "match", "matches")
        points = self.figures.get("spp") and f"{self.figures['spp']} SPP"
        return ", ".join(filter(None, [played, deeds, points])) or "nothing"


class Tally(models.Model):
    """A player's appearances in one season, summed. `tallies` keeps it.

    One with no season is the part of his past career that no result here accounts for.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="tallies")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="tallies")
    played = models.PositiveIntegerField()
    last_played = models.DateTimeField(null=True)
    touchdowns = models.PositiveIntegerField()
    field_goals = models.PositiveIntegerField()
    completions = models.PositiveIntegerField()
    interceptions = models.PositiveIntegerField()
    casualties = models.PositiveIntegerField()
    mvps = models.PositiveIntegerField()
    spp = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "season"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"
