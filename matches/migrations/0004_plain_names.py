import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_count_tallies"),
    ]

    operations = [
        migrations.RenameModel(old_name="Showing", new_name="TeamResult"),
        migrations.AlterField(
            model_name="teamresult",
            name="result",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="team_results",
                to="matches.result",
            ),
        ),
        migrations.AlterField(
            model_name="teamresult",
            name="team",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="team_results",
                to="teams.team",
            ),
        ),
    ]
