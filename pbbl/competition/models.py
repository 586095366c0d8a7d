"""The models of a season's entries, points rulings, contingent leaders and challenges."""

from django.db import models

from matches.models import Stage
from pbbl.leagues.models import Act, Season
from pbbl.teams.models import Team


class Entry(models.Model):
    """A team's place in a stage."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="entries")
    team = models.ForeignKey(Team, models.PROTECT, related_name="entries")
    division = models.CharField(max_length=20, blank=True)
    # Its place in the draw, counted from 1. A replacement shares that of the team that it replaced.
    seat = models.PositiveSmallIntegerField(default=0)
    joined_late = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)
    carried = models.IntegerField(default=0)  # League points, from the stage before.
    byes = models.JSONField(default=list)  # The rounds of a Swiss stage in which it had one.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "team"], name="one_entry_a_stage")]

    def __str__(self) -> str:
        return f"{self.team} in {self.stage}"


class Adjustment(models.Model):
    """League points given or taken by a ruling."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adjustments")
    act = models.ForeignKey(Act, models.PROTECT, related_name="+")
    points = models.SmallIntegerField()

    def __str__(self) -> str:
        return f"{self.points:+} for {self.entry}"


class ContingentLeaders(models.Model):
    """Who leads for each contingent upgrade. A periodic task keeps it up to date."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="contingent_leaders")
    leaders = models.JSONField()
    version = models.UUIDField(null=True)  # While it is the league's, there is nothing to count.

    def __str__(self) -> str:
        return f"The leaders of {self.season}"


class Challenge(models.Model):
    """An offer of a match that waits for its answer."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="challenges")
    challenger = models.ForeignKey(Team, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Team, models.CASCADE, related_name="+")
    at_home = models.BooleanField()  # At the challenger's ground.
    stage = models.ForeignKey(Stage, models.CASCADE, null=True, related_name="challenges")
    limits_are_waived = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["season", "challenger", "opponent"], name="one_challenge"
            )
        ]

    def __str__(self) -> str:
        host = self.challenger if self.at_home else self.opponent
        return f"{self.challenger} challenge {self.opponent} to {self.what}, with {host} at home."

    @property
    def what(self) -> str:
        if self.stage is None:
            return "a friendly"
        competition = self.stage.competition
        return f"a match in {competition}" if competition.shares_its_season else "a league match"
