"""The models of a league, its members and seasons, its log of acts, and its jobs."""

import secrets
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from pbbl.core.colours import Palette, palette_of
from pbbl.core.digests import digest
from pbbl.core.limits import CONTACT_LENGTH, NAME_LENGTH, PLACE_LENGTH
from pbbl.rules.settings import Rules
from pbbl.rules.values import from_json


@lru_cache(maxsize=10_000)
def _address(name: str, *args: object) -> str:
    """Returns `reverse`, cached, since a page has hundreds of links and `reverse` is slow."""
    return reverse(name, args=args)


class League(models.Model):
    name = models.CharField(max_length=60)
    slug = models.SlugField(max_length=40, unique=True)
    is_public = models.BooleanField(default=True)
    time_zone = models.CharField(max_length=60, default="UTC")
    welcome = models.TextField(blank=True)  # Markdown, for visitors.
    stored_rules = models.JSONField()
    # Its look. The pictures are names in the uploads' storage.
    colour = models.CharField(max_length=7, blank=True, default="")
    logo = models.CharField(max_length=100, blank=True, default="")
    banner = models.CharField(max_length=100, blank=True, default="")
    # When and where it usually meets. Only members see the place.
    usual_day = models.PositiveSmallIntegerField(null=True)  # Monday is 0.
    usual_time = models.TimeField(null=True)
    usual_place = models.CharField(max_length=PLACE_LENGTH, blank=True, default="")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url("league")

    def url(self, name: str, *args: object) -> str:
        return _address(name, self.slug, *args)

    _decoded: tuple[object, Rules] | None = None

    @property
    def rules(self) -> Rules:
        if self._decoded is None or self._decoded[0] is not self.stored_rules:
            self._decoded = self.stored_rules, from_json(Rules, self.stored_rules)
        return self._decoded[1]

    def roll_call(self) -> "models.QuerySet[Member]":
        return self.members.filter(was_removed=False).order_by("name")

    def commissioners(self) -> "models.QuerySet[Member]":
        return self.members.filter(is_commissioner=True, user__isnull=False).order_by("id")

    @property
    def palette(self) -> Palette:
        return palette_of(self.colour)

    @property
    def look(self) -> str:
        """A stamp that changes with its look, for the addresses of its pictures."""
        return digest([self.name, self.colour, self.logo, self.banner])[:8]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    def start_of_today(self) -> datetime:
        return datetime.combine(self.today(), time(), self.zone)

    def time_in_words(self, moment: datetime) -> str:
        """Returns it by the league's clock, such as "Tue 5 Jan, 19:30"."""
        return date_format(moment.astimezone(self.zone), "D j M, H:i")

    def current_season(self) -> "Season":
        return self.seasons.latest("number")


class LeagueVersion(models.Model):
    """A stamp that changes whenever the league's shared pages may have. See `versions`."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="version")
    stamp = models.UUIDField(default=uuid4)  # Not a count, which a restore would set back.

    def __str__(self) -> str:
        return str(self.stamp)


class Member(models.Model):
    """Someone in a league. He need not have an account."""

    class ReturnRequest(models.TextChoices):
        WAITING = "waiting"
        REFUSED = "refused"

    league = models.ForeignKey(League, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships"
    )
    name = models.CharField(max_length=NAME_LENGTH)
    contact = models.CharField(max_length=CONTACT_LENGTH, blank=True, default="")  # For members.
    is_commissioner = models.BooleanField(default=False)
    rolls_real_dice = models.BooleanField(default=False)  # Then the faces are always open.
    unread = models.PositiveIntegerField(default=0)  # Notifications. Here, it costs no query.
    was_removed = models.BooleanField(default=False)  # The row stays, for the league's history.
    former_user = models.ForeignKey(  # A removed member's account, which he may come back with.
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    return_request = models.CharField(max_length=10, choices=ReturnRequest, blank=True, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        """The name for a list to choose from, where a guest and an account may share one."""
        return self.name if self.user_id else f"{self.name} (no account)"


class ApiToken(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Invite(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    is_revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Invite to {self.league}"

    def get_absolute_url(self) -> str:
        return self.league.url("join", self.token)


class Season(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", "Not started"
        RUNNING = "running", "Under way"
        CLOSING = "closing", "Closing"
        CLOSED = "closed", "Closed"

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    draft_lost_a_team = models.BooleanField(default=False)
    is_imported = models.BooleanField(default=False)  # It was played before the league moved here.
    final_rules = models.JSONField(null=True)  # Those that it closed under.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "number"], name="one_season_a_number"),
            models.UniqueConstraint(
                fields=["league"], condition=~models.Q(status="closed"), name="one_open_season"
            ),
        ]

    def __str__(self) -> str:
        return f"Season {self.number}"


class Act(models.Model):
    """One thing that was done. Together they are the league's audit log."""

    league = models.ForeignKey(League, models.CASCADE, related_name="acts")
    by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")  # None: a job.
    key = models.CharField(max_length=200, unique=True)
    kind = models.CharField(max_length=50)
    summary = models.TextField()
    about = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    link = models.CharField(max_length=200)
    as_commissioner = models.BooleanField(default=False)
    on_own_team = models.BooleanField(default=False)
    result = models.JSONField(null=True)  # The id of the row that the service returned.
    at = models.DateTimeField(default=timezone.now)

    # Whether a page other than its match's may show it, and so need a new version.
    changes_shared_pages = True

    class Meta:
        indexes = [models.Index(fields=["league", "-id"], name="acts_newest_first")]

    def __str__(self) -> str:
        return self.summary.replace("{member}", self.about.name, 1) if self.about else self.summary

    def describe(self, summary: str, link: str, about: Member | None = None) -> None:
        """Sets the act's line in the log.

        A member is written `{member}`, before any other name, so that his name is stored once.
        """
        self.summary = summary
        self.link = link
        self.about = about


class Job(models.Model):
    """Work that is due. A task only carries it out."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    league = models.ForeignKey(League, models.CASCADE, related_name="jobs")
    task = models.CharField(max_length=100)
    arguments = models.JSONField()
    batch = models.CharField(max_length=100, db_index=True)
    stage = models.PositiveSmallIntegerField()  # It waits for its batch's earlier stages.
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    leased_until = models.DateTimeField(default=timezone.now)
    wait = models.DurationField(default=timedelta(0))  # How far off `leased_until` was, when set.
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.task} {self.arguments}"

    @property
    def label(self) -> str:
        return self.task.rpartition(".")[2].replace("_", " ")


class PeriodicTask(models.Model):
    """When a piece of periodic work last ran."""

    name = models.CharField(max_length=60, unique=True)
    started_at = models.DateTimeField(default=timezone.now)
    unfinished_runs = models.PositiveSmallIntegerField(default=0)  # Since the last that ended.
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name
