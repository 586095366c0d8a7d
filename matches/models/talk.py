"""The models of what people write under a report: stories and comments."""

from django.db import models
from django.utils import timezone

from matches.models.schedule import Fixture
from pbbl.leagues.models import Member
from pbbl.teams.models import Team


class Story(models.Model):
    """A coach's own account of a match, in Markdown."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="stories")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fixture", "team"], name="one_story")]

    def __str__(self) -> str:
        return f"{self.team} on {self.fixture}"


class Comment(models.Model):
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="comments")
    by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text
