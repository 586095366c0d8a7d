import uuid
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def first_editions(apps: Any, schema_editor: Any) -> None:
    for league in apps.get_model("leagues", "League").objects.all():
        apps.get_model("leagues", "Edition").objects.create(league=league)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="edition",
                        serialize=False,
                        to="leagues.league",
                    ),
                ),
                ("stamp", models.UUIDField(default=uuid.uuid4)),
            ],
        ),
        migrations.RunPython(first_editions, migrations.RunPython.noop),
    ]
