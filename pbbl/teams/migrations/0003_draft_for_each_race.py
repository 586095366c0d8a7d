from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("teams", "0002_no_journeymen_in_a_new_team"),
    ]

    operations = [
        migrations.AddField(
            model_name="saveddraft",
            name="other_races",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="saveddraft",
            name="page",
            field=models.CharField(default="", max_length=36),
        ),
    ]
