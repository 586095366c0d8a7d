from django.db import models

from pbbl.leagues.models import Season
from pbbl.teams.models import Team


class Entry(models.Model):
    """A team's place in a season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    team = models.ForeignKey(Team, models.PROTECT, related_name="entries")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "team"], name="one_entry")]

    def __str__(self) -> str:
        return f"{self.team} in {self.season}"
