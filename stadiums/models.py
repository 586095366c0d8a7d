"""The models of grounds, petitions, ideas, upkeep bills and contingent offers."""

from django.db import models
from django.utils import timezone

from pbbl.core.limits import NAME_LENGTH
from pbbl.leagues.models import Member, Season
from pbbl.rules.dice import Dice
from pbbl.rules.stadiums.ground import Ground
from pbbl.rules.stadiums.inventions import Invention
from pbbl.rules.stadiums.planning import Wish
from pbbl.rules.stadiums.upkeep import Liability
from pbbl.rules.values import from_json
from pbbl.teams.models import Team


class HomeGround(models.Model):
    """A team's ground, folded from its journal. It is made with the first piece, grant or debt."""

    team = models.OneToOneField(Team, models.CASCADE, related_name="home_ground")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    state = models.JSONField()

    def __str__(self) -> str:
        return f"The ground of {self.team}"

    def as_value(self) -> Ground:
        return from_json(Ground, self.state)


class BuildingPlan(models.Model):
    """What a coach means to build. Only he and the commissioners see it."""

    team = models.OneToOneField(Team, models.CASCADE, related_name="building_plan")
    stored_wishes = models.JSONField()

    def __str__(self) -> str:
        return f"The building plan of {self.team}"

    @property
    def wishes(self) -> list[Wish]:
        return from_json(list[Wish], self.stored_wishes)


class _Asked(models.Model):
    """Something that a coach puts to the commissioner."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        GRANTED = "granted"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"

    asked_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    note = models.TextField(blank=True)
    decided_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Idea(_Asked):
    """A proposal for a new upgrade. Once granted, the upgrade lives in the league's rules."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="ideas")
    proposal = models.JSONField()
    upgrade = models.CharField(max_length=60, blank=True)  # Its key in the catalogue.

    def __str__(self) -> str:
        return self.as_proposed.name

    @property
    def as_proposed(self) -> Invention:
        return from_json(Invention, self.proposal)


class Petition(_Asked):
    """A request for a lower price. Once granted, the grant lives in the ground book."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="petitions")
    upgrade = models.CharField(max_length=60)
    reason = models.TextField()
    price = models.BigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["team", "upgrade"],
                condition=models.Q(status="waiting"),
                name="one_waiting_petition",
            )
        ]

    def __str__(self) -> str:
        return f"{self.team} for {self.upgrade}"

    @property
    def grant_id(self) -> str:
        return f"petition-{self.pk}"


class Bill(models.Model):
    """One piece's or re-roll's upkeep for one season, kept even when it comes to nothing."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="bills")
    team = models.ForeignKey(Team, models.CASCADE, related_name="bills")
    subject = models.CharField(max_length=20)
    label = models.CharField(max_length=100)
    unrolled = models.JSONField(null=True)  # The liability, while it waits for a coach's dice.
    working = models.CharField(max_length=200, blank=True)
    amount = models.BigIntegerField(default=0)
    is_final = models.BooleanField(default=False)  # A reopening left it, so no close replaces it.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "team", "subject"], name="one_bill_a_piece")
        ]

    def __str__(self) -> str:
        return f"{self.label}, {self.season}"

    @property
    def debt_id(self) -> str:
        return f"bill-{self.pk}"

    @property
    def is_for_a_reroll(self) -> bool:
        return self.subject.startswith("reroll-")

    @property
    def liability(self) -> Liability:
        return from_json(Liability, self.unrolled)

    @property
    def dice(self) -> Dice | None:
        """The dice that the bill waits for, or None once it is rolled."""
        return self.liability.dice if self.unrolled else None


class UpkeepRoll(models.Model):
    """The roll for a bill, stored apart so that it outlives the reopening of its season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="+")
    team = models.ForeignKey(Team, models.CASCADE, related_name="upkeep_rolls")
    subject = models.CharField(max_length=20)
    roll = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "team", "subject"], name="one_roll_a_piece")
        ]

    def __str__(self) -> str:
        return f"{self.team}, {self.subject}, {self.season}"


class ContingentOffer(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"

    season = models.ForeignKey(Season, models.CASCADE, related_name="contingent_offers")
    upgrade = models.CharField(max_length=60)
    team = models.ForeignKey(Team, models.CASCADE, related_name="contingent_offers")
    reason = models.CharField(max_length=200)
    next_in_line = models.JSONField()  # The ids of the teams that tied.
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["season", "upgrade"],
                condition=~models.Q(status="declined"),
                name="one_standing_offer",
            )
        ]

    def __str__(self) -> str:
        return f"{self.upgrade} for {self.team}"
