"""The models of a season's competitions and their stages."""

from django.db import models
from django.db.models import Q, QuerySet

from pbbl.core.limits import NAME_LENGTH
from pbbl.leagues.models import Act, Season
from pbbl.rules.season.limits import Limits
from pbbl.rules.season.stages import KINDS, Plan, StageKind
from pbbl.rules.season.terms import MatchKind, Terms, terms_of
from pbbl.rules.settings import Rules
from pbbl.rules.values import from_json
from pbbl.teams.models import Team


class HasTerms(models.Model):
    stored_terms = models.JSONField(default=dict)  # Only those that differ from the level above.
    deadline = models.DateField(null=True)

    class Meta:
        abstract = True


class Competition(HasTerms):
    class Ending(models.TextChoices):
        BY_ITSELF = "itself"
        BY_A_RULING = "ruling"
        AT_THE_CLOSE = "close"
        BROUGHT_IN = "import"  # It was played elsewhere.

    season = models.ForeignKey(Season, models.CASCADE, related_name="competitions")
    name = models.CharField(max_length=NAME_LENGTH)
    # It ties a competition to its rules and its past. It is "" for the one a season starts with.
    key = models.CharField(max_length=NAME_LENGTH, blank=True)
    stored_limits = models.JSONField(default=dict)
    is_main = models.BooleanField(default=False)
    is_released = models.BooleanField(default=False)
    shares_its_season = models.BooleanField(default=False)  # If not, no page needs its name.

    ending = models.CharField(max_length=6, choices=Ending, blank=True)
    ended_by = models.ForeignKey(Act, models.SET_NULL, null=True, related_name="+")
    champion = models.ForeignKey(Team, models.PROTECT, null=True, related_name="titles")
    runner_up = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    final_rules = models.JSONField(default=list)  # The rules for its end, as they were then.
    prizes_are_due = models.BooleanField(default=False)  # They must move, and cannot yet.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "key"], name="one_competition")]

    def __str__(self) -> str:
        return self.name

    @property
    def limits(self) -> Limits:
        return from_json(Limits, self.stored_limits)

    @property
    def title(self) -> str:
        """What its champions have won."""
        return f"{self.name}, {self.season}" if self.shares_its_season else str(self.season)

    @property
    def address(self) -> str:
        league = self.season.league
        if self.shares_its_season:
            return league.url("competition", self.pk)
        return league.url("season", self.season.number)


class Stage(HasTerms):
    class Status(models.TextChoices):
        WAITING = "waiting", "Not drawn"
        DRAFT = "draft", "A draft"
        RUNNING = "running", "Under way"
        ENDED = "ended", "Ended"

    RELEASED = (Status.RUNNING, Status.ENDED)

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    kind: "models.CharField[str, StageKind]" = models.CharField(max_length=11, choices=KINDS)
    stored_plan = models.JSONField(default=dict)
    source = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    ends_by_itself = models.BooleanField(default=True)  # If not, play-offs may yet be added.
    status = models.CharField(max_length=7, choices=Status, default=Status.WAITING)
    first_round = models.PositiveSmallIntegerField(default=1)
    left_out = models.JSONField(default=list)  # The ids of the teams that were told to sit out.
    # Once it has ended, no setting moves its table.
    final_terms = models.JSONField(null=True)
    final_table = models.JSONField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["competition", "number"], name="one_stage")]

    def __str__(self) -> str:
        return self.name

    @property
    def plan(self) -> Plan:
        return from_json(Plan, self.stored_plan)

    @property
    def has_a_table(self) -> bool:
        return self.kind != "knock_out"

    @property
    def is_released(self) -> bool:
        return self.status in self.RELEASED

    @property
    def kind_of_match(self) -> MatchKind:
        return "league" if self.has_a_table else "playoff"

    @property
    def full_name(self) -> str:
        competition = self.competition
        if competition.shares_its_season and competition.name != self.name:
            return f"{competition}, {self.name}"
        return self.name

    def terms(self, rules: Rules) -> Terms:
        if self.final_terms is not None:
            return from_json(Terms, self.final_terms)
        return terms_of(self.kind_of_match, rules, self.competition.stored_terms, self.stored_terms)

    def drawn_from_it(self) -> "QuerySet[Stage]":
        """Returns the stages whose draws have fixed this one's order."""
        later = Q(source=self) | Q(competition=self.competition_id, number__gt=self.number)
        return Stage.objects.filter(later).exclude(status=self.Status.WAITING)
