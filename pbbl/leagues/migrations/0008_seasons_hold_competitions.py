from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competition", "0006_seasons_become_competitions"),
        ("leagues", "0007_real_dice"),
    ]

    operations = [
        migrations.RemoveField("season", "legs"),
        migrations.RemoveField("season", "final_table"),
        migrations.AddField("season", "is_imported", models.BooleanField(default=False)),
    ]
