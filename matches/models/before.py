"""The models of what coaches settle before a match: its time, and a plan for its inducements."""

from django.db import models
from django.utils import timezone

from matches.models.schedule import Fixture
from pbbl.core.limits import PLACE_LENGTH
from pbbl.rules.match.inducements import Basket
from pbbl.rules.values import from_json
from pbbl.teams.models import Team


class MatchTime(models.Model):
    """A time and place that one team has put to the other. Only members may see the place."""

    class Status(models.TextChoices):
        OFFERED = "offered"
        AGREED = "agreed"
        DROPPED = "dropped"  # It was never agreed.
        CALLED_OFF = "called_off"  # It was agreed, and then moved or called off.

    STANDING = (Status.OFFERED, Status.AGREED)

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="times")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Team, models.CASCADE, related_name="+")
    starts_at = models.DateTimeField()
    place = models.CharField(max_length=PLACE_LENGTH, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OFFERED, db_index=True)
    was_offered = models.BooleanField(default=True)  # If not, somebody set it outright.
    offered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["fixture"], condition=models.Q(status="agreed"), name="one_agreed_time"
            )
        ]

    def __str__(self) -> str:
        return f"{self.fixture} at {self.starts_at}"


class ArrangingStep(models.Model):
    """One thing that was done about a fixture's time, for a commissioner who must rule on it."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="arranging_steps")
    text = models.TextField()
    is_a_nudge = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text


class InducementPlan(models.Model):
    """What a team means to hire. Nobody but its coach sees it."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="inducement_plans")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    stored_basket = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["fixture", "team"], name="one_inducement_plan")
        ]

    def __str__(self) -> str:
        return f"The plan of {self.team} for {self.fixture}"

    @property
    def basket(self) -> Basket:
        return from_json(Basket, self.stored_basket)
