"""The model of a bounty. A league's rules themselves are in its settings."""

from django.db import models

from matches.models import Match
from pbbl.leagues.models import Act, Season
from pbbl.teams.models import Player, Team


class Bounty(models.Model):
    """One stake on a player."""

    class Status(models.TextChoices):
        OPEN = "open"
        COLLECTED = "collected"
        RETURNED = "returned"

    season = models.ForeignKey(Season, models.CASCADE, related_name="bounties")
    act = models.ForeignKey(Act, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="bounties")
    backer = models.ForeignKey(
        Team, models.CASCADE, null=True, related_name="+"
    )  # None: the league.
    amount = models.BigIntegerField()
    counts_injuries = models.BooleanField()  # The league's terms when it was staked.
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    paid_to = models.ForeignKey(Team, models.CASCADE, null=True, related_name="+")
    earned_in = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    is_held_up = models.BooleanField(default=False)  # Its gold must move, and cannot yet.

    def __str__(self) -> str:
        return f"Bounty on {self.player}"
