import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("teams", "0003_draft_for_each_race"),
    ]

    operations = [
        migrations.RenameModel(old_name="Arrival", new_name="TeamImport"),
        migrations.AlterField(
            model_name="teamimport",
            name="league",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="team_imports",
                to="leagues.league",
            ),
        ),
    ]
