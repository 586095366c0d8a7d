from typing import Any

from django.db import migrations
from django.db.models import Count, F, Max, Sum

FIGURES = ("touchdowns", "field_goals", "completions", "interceptions", "casualties", "mvps", "spp")


def count(apps: Any, schema_editor: Any) -> None:
    appearance, tally = apps.get_model("matches", "Appearance"), apps.get_model("matches", "Tally")
    sums = appearance.objects.values("player_id", season_id=F("result__fixture__season")).annotate(
        played=Count("id"),
        last_played=Max("result__at"),
        **{f"all_{name}": Sum(name) for name in FIGURES},
    )
    rows = (tally(**{name.removeprefix("all_"): n for name, n in row.items()}) for row in sums)
    tally.objects.bulk_create(rows, batch_size=1_000)


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_tallies")]

    operations = [migrations.RunPython(count, migrations.RunPython.noop)]
