"""The models of teams and players, their ledger and journal, imports and saved drafts."""

from collections.abc import Mapping
from typing import Any

from django.db import models

from pbbl.core.limits import NAME_LENGTH
from pbbl.leagues.models import Act, League, Member
from pbbl.rules.races import RACES, Race
from pbbl.rules.teams import player as player_rules
from pbbl.rules.teams.roster import Roster
from pbbl.rules.values import from_json


class Team(models.Model):
    BADGE = ("id", "name", "colour", "trim", "crest")  # Enough to show it in a list.

    league = models.ForeignKey(League, models.CASCADE, related_name="teams")
    coach = models.ForeignKey(Member, models.PROTECT, related_name="teams")
    name = models.CharField(max_length=NAME_LENGTH)
    race_key = models.CharField(max_length=30)
    own_race = models.JSONField(null=True)  # A copy, if the league has added or changed its race.
    colour = models.CharField(max_length=7)
    trim = models.CharField(max_length=7)
    crest = models.CharField(max_length=100, blank=True)  # Its name in the uploads' storage.
    story = models.TextField(blank=True)
    is_retired = models.BooleanField(default=False)
    in_match = models.BooleanField(default=False)

    # Current values, kept for speed. They equal the ledger and the journal, folded.
    treasury = models.BigIntegerField(default=0)
    building_fund = models.BigIntegerField(default=0)
    roster_value = models.BigIntegerField(default=0)
    rerolls = models.PositiveSmallIntegerField(default=0)
    fan_factor = models.PositiveSmallIntegerField(default=0)
    apothecaries = models.PositiveSmallIntegerField(default=0)
    assistant_coaches = models.PositiveSmallIntegerField(default=0)
    cheerleaders = models.PositiveSmallIntegerField(default=0)
    has_played = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "name"], name="one_team_a_name"),
            models.CheckConstraint(condition=models.Q(treasury__gte=0), name="no_overdraft"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def badge(self) -> tuple[object, ...]:
        """All that its crest and link show, as part of the key of a kept row."""
        return tuple(getattr(self, name) for name in self.BADGE)

    @property
    def race(self) -> Race:
        return from_json(Race, self.own_race) if self.own_race else RACES[self.race_key]

    @property
    def gold_for_the_ground(self) -> int:
        return self.treasury + self.building_fund

    def is_run_by(self, member: Member | None) -> bool:
        """Whether the member is the team's coach, or a commissioner who may act for him."""
        if member is None or member.league_id != self.league_id:
            return False
        return member.pk == self.coach_id or member.is_commissioner


class Player(models.Model):
    """A player's current values. The row outlives him, for his career's sake."""

    UNSIGNED = "unsigned"  # The act that brought him was undone.

    team = models.ForeignKey(Team, models.CASCADE, related_name="players")
    key = models.CharField(max_length=60)  # His name in the journal and in match logs.
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    position = models.JSONField()
    ma = models.PositiveSmallIntegerField()
    st = models.PositiveSmallIntegerField()
    ag = models.PositiveSmallIntegerField()
    av = models.PositiveSmallIntegerField()
    is_kicker = models.BooleanField()
    status = models.CharField(max_length=10)
    is_permanent = models.BooleanField()
    spp = models.PositiveIntegerField()
    injuries = models.JSONField()
    misses_next_game = models.BooleanField()
    improvements = models.JSONField()
    pending_rolls = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "key"], name="one_player_a_key")]

    def __str__(self) -> str:
        return self.name

    def as_value(self) -> player_rules.Player:
        return self.value_of(vars(self))

    @staticmethod
    def value_of(columns: Mapping[str, Any]) -> player_rules.Player:
        return from_json(player_rules.Player, {**columns, "id": columns["key"]})


class Change(models.Model):
    """What one act did to one team. Neither it nor its rows are ever altered."""

    class Undo(models.TextChoices):
        ALLOWED = "allowed"
        PASSES_OVER = "passes_over"  # It stays, as dice do, and what came before can be undone.
        STOPS = "stops"  # A match, a season's end or a ruling.

    undo = models.CharField(max_length=11, choices=Undo)
    team = models.ForeignKey(Team, models.CASCADE, related_name="changes")
    act = models.ForeignKey(Act, models.PROTECT, related_name="changes")
    place = models.PositiveIntegerField()  # A replacement keeps the place of what it replaces.
    replaces = models.OneToOneField("self", models.RESTRICT, null=True, related_name="replacement")

    class Meta:
        indexes = [models.Index(fields=["team", "place"], name="changes_in_order")]

    def __str__(self) -> str:
        return f"{self.team}: {self.act}"


class LedgerRow(models.Model):
    class Purse(models.TextChoices):
        """Each value is the name of the team's column that holds the balance."""

        TREASURY = "treasury", "Treasury"
        BUILDING_FUND = "building_fund", "Building fund"

    change = models.ForeignKey(Change, models.CASCADE, related_name="ledger_rows")
    label = models.CharField(max_length=200)
    amount = models.BigIntegerField()
    purse = models.CharField(max_length=13, choices=Purse, default=Purse.TREASURY)
    forgiven_for = models.CharField(max_length=40, blank=True, default="")  # See `ledger.move`.

    def __str__(self) -> str:
        return f"{self.label}: {self.amount}"


class JournalRow(models.Model):
    change = models.ForeignKey(Change, models.CASCADE, related_name="journal_rows")
    book = models.CharField(max_length=10)
    effect = models.JSONField()

    def __str__(self) -> str:
        return f"{self.book}: {self.effect}"


class TeamImport(models.Model):
    """An imported roster. Until it has a team, it waits for the commissioner."""

    league = models.ForeignKey(League, models.CASCADE, related_name="team_imports")
    coach = models.ForeignKey(Member, models.PROTECT, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    source = models.CharField(max_length=16)  # A digest of what its file held.
    roster = models.JSONField()
    treasury = models.BigIntegerField()
    team = models.OneToOneField(Team, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "source"], name="imported_once")]

    def __str__(self) -> str:
        return self.name

    def as_roster(self) -> Roster:
        return from_json(Roster, self.roster)


class SavedDraft(models.Model):
    """The team creator's form, as a member left it."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    typed = models.JSONField()
    other_races = models.JSONField(default=dict)  # What he chose for each, by its key.
    page = models.CharField(max_length=36, default="")  # The token of the page that saved it.

    def __str__(self) -> str:
        return f"The draft of {self.member}"


class KeptRoll(models.Model):
    """A roll by one of the league's own rules outside a match. It outlives undo and reopening."""

    league = models.ForeignKey(League, models.CASCADE, related_name="kept_rolls")
    subject = models.CharField(max_length=150)
    roll = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "subject"], name="rolled_once")]

    def __str__(self) -> str:
        return self.subject
