"""A match as it was played: its snapshot, its events and its settlements."""

from collections.abc import Sequence

import msgspec
from django.db import models
from django.db.models.functions import Cast

from matches.models.schedule import Fixture
from pbbl.core.digests import digest
from pbbl.leagues.models import Act, Member
from pbbl.rules.match.events import Event as LogEntry
from pbbl.rules.match.events import read_events
from pbbl.rules.match.settlement import Settlement
from pbbl.rules.match.snapshot import FORMAT_VERSION, Snapshot
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.values import from_json
from pbbl.teams.models import Change


class Match(models.Model):
    """One attempt at a fixture: a snapshot, and the log on top of it."""

    class Status(models.TextChoices):
        LIVE = "live"
        SETTLED = "settled"
        CANCELLED = "cancelled"
        ABANDONED = "abandoned"  # Some effects stand, and the fixture is played again.
        VOID = "void"

    STAMPED = (
        "id",
        "sequence",
        "home_signed",
        "away_signed",
        "dispute",
        "dispute_reply",
        "call_off_asked_by",
    )

    fixture = models.ForeignKey(Fixture, models.PROTECT, related_name="matches")
    started_by = models.ForeignKey(Act, models.PROTECT, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.LIVE)
    stored_snapshot = models.JSONField()
    sequence = models.PositiveIntegerField(default=0)  # That of the last event.
    home_signed = models.PositiveIntegerField(null=True)  # The sequence number that it signed.
    away_signed = models.PositiveIntegerField(null=True)

    dispute = models.CharField(max_length=200, blank=True)
    disputed_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    dispute_reply = models.CharField(max_length=200, blank=True, default="")  # The other side's.
    call_off_asked_by = models.CharField(max_length=4, blank=True)  # A side.

    settles_at = models.DateTimeField(null=True)  # If one signature is left unanswered.
    draft = models.JSONField(null=True)  # The events of a correction that is not yet made.
    # From the log, so that lists need not fold it.
    is_paused = models.BooleanField(default=False)
    is_over = models.BooleanField(default=False)
    home_score = models.PositiveSmallIntegerField(default=0)
    away_score = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["fixture"],
                condition=models.Q(status__in=["live", "settled"]),
                name="one_match",
            )
        ]

    def __str__(self) -> str:
        return str(self.fixture)

    @property
    def snapshot(self) -> Snapshot:
        return from_json(Snapshot, self.stored_snapshot)

    @property
    def signed_sides(self) -> list[Side]:
        """The sides that have signed the log as it is now. A new event ends a signature."""
        return [side for side in SIDES if getattr(self, f"{side}_signed") == self.sequence]

    @property
    def stamp(self) -> str:
        """A digest that changes with each event, signature or objection."""
        return self.stamp_of([getattr(self, name) for name in self.STAMPED])

    @staticmethod
    def stamp_of(stamped: Sequence[object]) -> str:
        return digest(stamped)

    def log(self) -> list[LogEntry]:
        # As text, because msgspec reads it several times as fast as the field would.
        texts = self.events.order_by("sequence").values_list(Cast("content", models.TextField()))
        return read_events(msgspec.json.decode(f"[{','.join(text for (text,) in texts)}]"))

    def drafted_log(self) -> list[LogEntry]:
        return self.log() + read_events(self.draft or [])

    @property
    def has_effects(self) -> bool:
        return self.status in (self.Status.SETTLED, self.Status.ABANDONED)

    @property
    def is_unanswered(self) -> bool:
        """Whether one side has confirmed the match, and the other has said nothing."""
        return self.status == self.Status.LIVE and bool(self.signed_sides) and not self.dispute

    @property
    def open_requests(self) -> "models.QuerySet[CorrectionRequest]":
        return self.requests.filter(is_open=True).select_related("by").order_by("id")

    def latest_revision(self) -> "Revision":
        return self.revisions.select_related("home_change", "away_change").latest("number")


class Event(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="events")
    sequence = models.PositiveIntegerField()
    uuid = models.UUIDField()
    act = models.ForeignKey(Act, models.PROTECT, related_name="+")
    version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    content = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "sequence"], name="one_event_a_number"),
            models.UniqueConstraint(fields=["match", "uuid"], name="one_event_a_uuid"),
        ]

    def __str__(self) -> str:
        return f"Event {self.sequence} of {self.match}"


class Revision(models.Model):
    """A stored settlement. It is the truth, whatever newer rules would say."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="revisions")
    number = models.PositiveSmallIntegerField()
    act = models.ForeignKey(Act, models.PROTECT, related_name="+")
    stored_settlement = models.JSONField(null=True)  # None voids the match.
    reason = models.CharField(max_length=200, blank=True)  # For a correction.
    credits = models.JSONField(null=True)  # What the ground's pieces did. None until counted.
    forgiven = models.JSONField(default=dict)  # Gold, by side, over all the revisions so far.
    home_change = models.OneToOneField(Change, models.PROTECT, related_name="+")
    away_change = models.OneToOneField(Change, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_revision")]

    def __str__(self) -> str:
        return f"Revision {self.number} of {self.match}"

    @property
    def settlement(self) -> Settlement:
        return from_json(Settlement, self.stored_settlement)

    def change(self, side: Side) -> Change:
        return self.home_change if side == "home" else self.away_change


class CorrectionRequest(models.Model):
    """A dispute or a tap that came after the match was settled."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="requests")
    by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    text = models.CharField(max_length=400)
    is_open = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.text
