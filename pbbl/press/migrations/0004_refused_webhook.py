from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("press", "0003_tidy_members"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="refused_target",
            field=models.CharField(blank=True, default="", max_length=230),
        ),
    ]
