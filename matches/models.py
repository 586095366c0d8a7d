from datetime import date
from functools import cached_property

import msgspec
from django.db import models
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.formats import date_format

from pbbl.leagues.acts import digest
from pbbl.leagues.models import Act, Member, Season
from pbbl.rules.match.events import Event as LogEntry
from pbbl.rules.match.settlement import Settlement, in_words
from pbbl.rules.match.snapshot import FORMAT_VERSION, Snapshot
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.values import from_json
from pbbl.teams.models import Change, Player, Team

DEED_COLUMNS = {
    "touchdown": "touchdowns",
    "field_goal": "field_goals",
    "completion": "completions",
    "interception": "interceptions",
    "casualty": "casualties",
    "mvp": "mvps",
}


class Round(models.Model):
    """A round's date, in the league's time zone. A round need not have one."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    date = models.DateField()
    is_deadline = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="one_date")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Fixture(models.Model):
    class Kind(models.TextChoices):
        LEAGUE = "league", "League match"
        FRIENDLY = "friendly"
        PLAYOFF = "playoff"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.LEAGUE)
    stage = models.CharField(max_length=20, blank=True)  # Of the play-offs.
    neutral = models.BooleanField(default=False)
    # What cancelled or forfeited it along with others, so that they can come back together.
    swept_by = models.CharField(max_length=30, blank=True)
    season = models.ForeignKey(Season, models.CASCADE, related_name="fixtures")
    round = models.PositiveSmallIntegerField(null=True)  # None when it came from a challenge.
    home = models.ForeignKey(Team, models.PROTECT, related_name="home_fixtures")
    away = models.ForeignKey(Team, models.PROTECT, related_name="away_fixtures")

    class Status(models.TextChoices):
        OPEN = "open"
        LIVE = "live"
        PLAYED = "played"
        CANCELLED = "cancelled"

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~models.Q(home=models.F("away")), name="two_teams")
        ]

    def __str__(self) -> str:
        return f"{self.home} v {self.away}"

    # Its round's date, where it was read through `for_lists`.
    due_on: date | None = None
    is_deadline: bool | None = None

    @property
    def label(self) -> str:
        return self.stage or (f"Round {self.round}" if self.round else self.get_kind_display())

    @cached_property
    def when(self) -> str:
        if self.due_on is None:
            return ""
        pattern = "D j M" if self.due_on.year == timezone.localdate().year else "D j M Y"
        return f"{'by' if self.is_deadline else 'on'} {date_format(self.due_on, pattern)}"

    @property
    def can_be_reopened(self) -> bool:
        if self.status == self.Status.PLAYED:
            return self.result.revision_id is None
        return self.status == self.Status.CANCELLED and self.kind != self.Kind.PLAYOFF

    def team(self, side: Side) -> Team:
        return self.home if side == "home" else self.away

    def sides_of(self, member: Member | None) -> list[Side]:
        """The sides that this member coaches."""
        return [side for side in SIDES if member and self.team(side).coach_id == member.pk]

    def is_run_by(self, member: Member | None) -> bool:
        return self.home.is_run_by(member) or self.away.is_run_by(member)


class Tie(models.Model):
    """A place in a play-off bracket. Its winner goes on to slot // 2 of the next round."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="ties")
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=20)
    neutral = models.BooleanField()
    top = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    bottom = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    top_seed = models.PositiveSmallIntegerField(default=0)
    bottom_seed = models.PositiveSmallIntegerField(default=0)
    fixture = models.OneToOneField(Fixture, models.PROTECT, null=True, related_name="tie")
    winner = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "round", "slot"], name="one_tie")]

    def __str__(self) -> str:
        return f"{self.stage} {self.slot + 1}"

    @property
    def sides(self) -> list[tuple[Team | None, int, int | None]]:
        """Each team with its seed and its score."""
        scores: dict[int | None, int] = {}
        if (fixture := self.fixture) and fixture.status == Fixture.Status.PLAYED:
            result = fixture.result
            scores = {fixture.home_id: result.home_score, fixture.away_id: result.away_score}
        return [
            (self.top, self.top_seed, scores.get(self.top_id)),
            (self.bottom, self.bottom_seed, scores.get(self.bottom_id)),
        ]


class Match(models.Model):
    """One attempt at a fixture: a snapshot, and the log on top of it."""

    class Status(models.TextChoices):
        LIVE = "live"
        SETTLED = "settled"
        CANCELLED = "cancelled"
        ABANDONED = "abandoned"  # Some effects stand, and the fixture is played again.
        VOID = "void"

    STAMPED = ("id", "sequence", "home_signed", "away_signed", "dispute", "call_off_asked_by")

    fixture = models.ForeignKey(Fixture, models.PROTECT, related_name="matches")
    started_by = models.ForeignKey(Act, models.PROTECT, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.LIVE)
    stored_snapshot = models.JSONField()
    sequence = models.PositiveIntegerField(default=0)  # That of the last event.
    home_signed = models.PositiveIntegerField(null=True)  # The sequence number that it signed.
    away_signed = models.PositiveIntegerField(null=True)

    dispute = models.CharField(max_length=200, blank=True)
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
        """A signature counts only for the log as it was when it was given."""
        return [side for side in SIDES if getattr(self, f"{side}_signed") == self.sequence]

    @property
    def stamp(self) -> str:
        """Differs whenever a live page would."""
        return digest([getattr(self, name) for name in self.STAMPED])

    def log(self) -> list[LogEntry]:
        # As text, because msgspec reads it several times as fast as the field would.
        texts = self.events.order_by("sequence").values_list(Cast("content", models.TextField()))
        return msgspec.json.decode(f"[{','.join(text for (text,) in texts)}]", type=list[LogEntry])

    def drafted_log(self) -> list[LogEntry]:
        return self.log() + from_json(list[LogEntry], self.draft or [])

    @property
    def has_effects(self) -> bool:
        return self.status in (self.Status.SETTLED, self.Status.ABANDONED)

    @property
    def is_unanswered(self) -> bool:
        """One side has confirmed it, and the other has said nothing."""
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


class Result(models.Model):
    """With `Showing` and `Appearance`, the flat rows that tables and careers read."""

    fixture = models.OneToOneField(Fixture, models.CASCADE, related_name="result")
    revision = models.OneToOneField(Revision, models.CASCADE, null=True, related_name="result")
    home_score = models.PositiveSmallIntegerField()
    away_score = models.PositiveSmallIntegerField()
    gate = models.PositiveIntegerField(null=True)
    seats = models.PositiveIntegerField(null=True)  # None where there was no limit.
    # What can be a league record. The first two are None where a ruling may have raised the score.
    margin = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveSmallIntegerField(null=True)
    casualties = models.PositiveSmallIntegerField(null=True)
    field_goal = models.PositiveSmallIntegerField(null=True)  # The longest, in squares.
    is_imported = models.BooleanField(default=False)
    headline = models.CharField(max_length=300)
    report = models.TextField(blank=True)  # Plain paragraphs, with an empty line between.
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.headline

    @property
    def scoreline(self) -> str:
        return f"{self.fixture.home} {self.home_score}–{self.away_score} {self.fixture.away}"

    @property
    def paragraphs(self) -> list[str]:
        return self.report.split("\n\n") if self.report else []

    @property
    def is_forfeit(self) -> bool:
        return self.revision_id is None and not self.is_imported


class Showing(models.Model):
    """One team's side of a result. What is unknown is null, never zero."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="showings")
    team = models.ForeignKey(Team, models.PROTECT, related_name="showings")
    opponent = models.ForeignKey(Team, models.PROTECT, related_name="+")
    coach = models.ForeignKey(Member, models.PROTECT, related_name="+")  # At the time.
    outcome = models.CharField(max_length=4)
    scored = models.PositiveSmallIntegerField()
    conceded = models.PositiveSmallIntegerField()
    touchdowns = models.PositiveSmallIntegerField(null=True)
    field_goals = models.PositiveSmallIntegerField(null=True)
    casualties = models.PositiveSmallIntegerField(null=True)
    is_forfeit = models.BooleanField(default=False)
    kills = models.PositiveSmallIntegerField(null=True)
    deaths = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "team"], name="one_showing")]

    def __str__(self) -> str:
        return f"{self.team}: {self.outcome}"


class Appearance(models.Model):
    result = models.ForeignKey(Result, models.CASCADE, related_name="appearances")
    player = models.ForeignKey(Player, models.PROTECT, related_name="appearances")
    touchdowns = models.PositiveSmallIntegerField()
    field_goals = models.PositiveSmallIntegerField()
    completions = models.PositiveSmallIntegerField()
    interceptions = models.PositiveSmallIntegerField()
    casualties = models.PositiveSmallIntegerField()
    mvps = models.PositiveSmallIntegerField()
    spp = models.PositiveSmallIntegerField()
    injury = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "player"], name="one_appearance")]

    def __str__(self) -> str:
        return f"{self.player} in {self.result}"

    @property
    def summary(self) -> str:
        return in_words({deed: getattr(self, column) for deed, column in DEED_COLUMNS.items()})


class Tally(models.Model):
    """A player's appearances in one season, summed. `tallies` keeps it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tallies")
    season = models.ForeignKey(Season, models.CASCADE, related_name="tallies")
    played = models.PositiveIntegerField()
    last_played = models.DateTimeField()
    touchdowns = models.PositiveIntegerField()
    field_goals = models.PositiveIntegerField()
    completions = models.PositiveIntegerField()
    interceptions = models.PositiveIntegerField()
    casualties = models.PositiveIntegerField()
    mvps = models.PositiveIntegerField()
    spp = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "season"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"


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
