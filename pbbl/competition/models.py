"""The models of a season's entries, points rulings, contingent leaders and challenges."""

from django.db import models

from pbbl.leagues.models import Act, Season
from pbbl.teams.models import Team


class Entry(models.Model):
    """A team's place in a season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    team = models.ForeignKey(Team, models.PROTECT, related_name="entries")
    division = models.CharField(max_length=20, blank=True)
    has_left = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "team"], name="one_entry")]

    def __str__(self) -> str:
        return f"{self.team} in {self.season}"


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
    is_friendly = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["season", "challenger", "opponent"], name="one_challenge"
            )
        ]

    def __str__(self) -> str:
        what = self.kind_of(self.is_friendly)
        host = self.challenger if self.at_home else self.opponent
        return f"{self.challenger} challenge {self.opponent} to {what}, with {host} at home."

    @staticmethod
    def kind_of(is_friendly: bool) -> str:
        return "a friendly" if is_friendly else "a league match"
