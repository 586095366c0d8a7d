from typing import Any

from django.db import migrations


def drop_the_model_labels(apps: Any, schema_editor: Any) -> None:
    """The service now says which model it returns, so a model can be renamed or moved."""
    acts = apps.get_model("leagues", "Act").objects
    for act in acts.filter(result__isnull=False).only("result"):
        _label, act.result = act.result
        act.save(update_fields=["result"])


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_edition")]

    operations = [migrations.RunPython(drop_the_model_labels)]
