"""The models of a league's own pages, and of photos."""

from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone

from matches.models import Fixture
from pbbl.leagues.models import League, Member
from pbbl.teams.models import Player, Team

TITLE_LENGTH = 60
CAPTION_LENGTH = 150

Subject = Fixture | Team | Player


class Page(models.Model):
    """A page of the league's own, such as its charter."""

    league = models.ForeignKey(League, models.CASCADE, related_name="pages")
    title = models.CharField(max_length=TITLE_LENGTH)
    text = models.TextField()  # Markdown.
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title


class PhotoQuerySet(models.QuerySet["Photo"]):
    def on_show(self) -> "PhotoQuerySet":
        """Leaves out those of a match that was voided, and of a player whose hire was undone."""
        began = Coalesce("fixture__result__revision__match__started_by__at", "fixture__result__at")
        current = self.filter(models.Q(fixture=None) | models.Q(at__gte=began))
        return current.exclude(player__status=Player.UNSIGNED)


class Photo(models.Model):
    """A picture on a report, a team or a player."""

    league = models.ForeignKey(League, models.CASCADE, related_name="photos")
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="photos")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="photos")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="photos")
    by = models.ForeignKey(Member, models.PROTECT, related_name="photos")
    caption = models.CharField(max_length=CAPTION_LENGTH, blank=True)
    # Their names in the uploads' storage.
    file = models.CharField(max_length=100)
    thumbnail = models.CharField(max_length=100)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    at = models.DateTimeField(default=timezone.now)

    objects = PhotoQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.caption or "A photo"

    @property
    def subject(self) -> Subject:
        subject = self.fixture or self.team or self.player
        assert subject
        return subject

    @property
    def files(self) -> tuple[str, str]:
        return self.file, self.thumbnail

    @property
    def stamp(self) -> str:
        """For its address, since a restored backup can give its id to another."""
        return self.file.removeprefix("photos/")[:8]
