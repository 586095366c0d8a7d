from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.utils import timezone

LONGEST_WAITS = {
    "matches.services.settling.settle_when_due": timedelta(hours=720),
    "pbbl.press.discord.post_to_discord": timedelta(hours=6),
}


def record_waits(apps: Any, schema_editor: object) -> None:
    """Or the sweep would take a job that is meant for later for the work of a wrong clock."""
    jobs, now = apps.get_model("leagues", "Job").objects, timezone.now()
    for job in list(jobs.filter(task__in=LONGEST_WAITS, leased_until__gt=now)):
        job.wait = min(job.leased_until - now, LONGEST_WAITS[job.task])
        job.save(update_fields=["wait"])


class Migration(migrations.Migration):
    dependencies = [("leagues", "0004_return_request")]

    operations = [
        migrations.AddField(
            model_name="chore",
            name="unfinished_runs",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="job", name="wait", field=models.DurationField(default=timedelta(0))
        ),
        migrations.RunPython(record_waits, migrations.RunPython.noop),
    ]
