from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("competition", "0006_seasons_become_competitions")]

    operations = [
        migrations.RemoveField("entry", "season"),
        migrations.RemoveField("challenge", "is_friendly"),
        migrations.AlterField(
            "entry",
            "stage",
            models.ForeignKey("matches.stage", models.deletion.CASCADE, related_name="entries"),
        ),
        migrations.AddConstraint(
            "entry", models.UniqueConstraint(fields=("stage", "team"), name="one_entry_a_stage")
        ),
    ]
