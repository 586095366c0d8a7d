"""The stored row of each kick, from which the kicking records are read."""

from django.db import models

from pbbl.leagues.models import Act, Season
from pbbl.teams.models import Player


class Kick(models.Model):
    """A flat row for the kicking records, written when a match is settled.

    A bare result has no square, length or chance: they are null, never zero.
    """

    act = models.ForeignKey(Act, models.PROTECT, related_name="+")  # The settling.
    season = models.ForeignKey(Season, models.CASCADE, related_name="kicks")
    player = models.ForeignKey(Player, models.PROTECT, related_name="kicks")
    kind = models.CharField(max_length=10)
    outcome = models.CharField(max_length=10)
    x = models.PositiveSmallIntegerField(null=True)
    y = models.PositiveSmallIntegerField(null=True)
    squares = models.PositiveSmallIntegerField(null=True)
    goal_chance = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"{self.player}: {self.kind}, {self.outcome}"
