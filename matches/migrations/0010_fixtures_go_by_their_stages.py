from django.db import migrations, models

CASCADE = models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [
        ("competition", "0006_seasons_become_competitions"),
        ("matches", "0009_competitions"),
    ]

    operations = [
        migrations.RemoveField("fixture", "kind"),
        migrations.RemoveConstraint("round", "one_date"),
        migrations.RemoveField("round", "season"),
        migrations.AlterField(
            "round",
            "competition",
            models.ForeignKey("matches.competition", CASCADE, related_name="rounds"),
        ),
        migrations.AddConstraint(
            "round",
            models.UniqueConstraint(fields=("competition", "number"), name="one_date_a_round"),
        ),
        migrations.RemoveConstraint("tie", "one_tie"),
        migrations.RemoveField("tie", "season"),
        migrations.AlterField(
            "tie", "stage", models.ForeignKey("matches.stage", CASCADE, related_name="ties")
        ),
        migrations.AddConstraint(
            "tie", models.UniqueConstraint(fields=("stage", "round", "slot"), name="one_tie_a_slot")
        ),
    ]
