"""The record of an import, by which it is known again and taken back."""

from django.db import models

from pbbl.leagues.models import Act, League


class Import(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="imports")
    act = models.ForeignKey(Act, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20)  # The key of its importer.
    rows = models.JSONField(default=list)  # What it brought in, with ids in place of names.
    # The ids of what it had to make, since the league lacked it.
    teams = models.JSONField(default=list)
    players = models.JSONField(default=list)
    guests = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.act.summary
