import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0005_job_waits_and_unfinished_runs"),
    ]

    operations = [
        migrations.RenameModel(old_name="Chore", new_name="PeriodicTask"),
        migrations.RenameModel(old_name="Edition", new_name="LeagueVersion"),
        migrations.AlterField(
            model_name="leagueversion",
            name="league",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="version",
                to="leagues.league",
                primary_key=True,
                serialize=False,
            ),
        ),
    ]
