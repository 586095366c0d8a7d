from typing import Any

from django.db import migrations


def find_who_disputed(apps: Any, schema_editor: Any) -> None:
    acts = apps.get_model("leagues", "Act").objects.filter(kind="dispute_match").order_by("id")
    for match in apps.get_model("matches", "Match").objects.exclude(dispute=""):
        if act := acts.filter(link__endswith=f"/matches/{match.fixture_id}/").last():
            match.disputed_by_id = act.by_id
            match.save(update_fields=["disputed_by"])


class Migration(migrations.Migration):
    dependencies = [("matches", "0006_both_sides_of_a_dispute")]

    operations = [migrations.RunPython(find_who_disputed, migrations.RunPython.noop)]
