"""The models of an account and of the site's own settings."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class User(AbstractUser):
    may_found_leagues = models.BooleanField(default=False)
    password_links_made = models.PositiveIntegerField(default=0)  # Only the last one works.
    password_link_key = models.CharField(max_length=200, blank=True, default="")  # Of its form.

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_username")]


class SiteSettings(models.Model):
    """The site's owner, and who may found leagues. Its one row is made with the first account."""

    class Founders(models.TextChoices):
        CHOSEN = "chosen", "Only me, and the accounts that I name"
        ANYONE = "anyone", "Anyone with an account"

    owner = models.OneToOneField(User, models.PROTECT, related_name="+")
    founders = models.CharField(max_length=10, choices=Founders, default=Founders.CHOSEN)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return f"The site of {self.owner}"
