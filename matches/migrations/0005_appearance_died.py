from typing import Any

from django.db import migrations, models


def mark_the_deaths(apps: Any, schema_editor: Any) -> None:
    appearances = apps.get_model("matches", "Appearance").objects
    appearances.filter(injury__contains="Dead").update(died=True)


class Migration(migrations.Migration):
    dependencies = [("matches", "0004_plain_names")]

    operations = [
        migrations.AddField(
            model_name="appearance",
            name="died",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_the_deaths, migrations.RunPython.noop),
    ]
