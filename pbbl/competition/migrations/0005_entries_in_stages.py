from django.db import migrations, models

CASCADE = models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [("competition", "0004_plain_names"), ("matches", "0009_competitions")]

    operations = [
        migrations.RemoveConstraint("entry", "one_entry"),
        migrations.AlterField(
            "entry",
            "season",
            models.ForeignKey("leagues.season", CASCADE, null=True, related_name="entries"),
        ),
        migrations.AddField(
            "entry",
            "stage",
            models.ForeignKey("matches.stage", CASCADE, null=True, related_name="entries"),
        ),
        migrations.AddField("entry", "seat", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("entry", "joined_late", models.BooleanField(default=False)),
        migrations.AddField("entry", "carried", models.IntegerField(default=0)),
        migrations.AddField("entry", "byes", models.JSONField(default=list)),
        migrations.AddField(
            "challenge",
            "stage",
            models.ForeignKey("matches.stage", CASCADE, null=True, related_name="challenges"),
        ),
        migrations.AddField("challenge", "limits_are_waived", models.BooleanField(default=False)),
    ]
