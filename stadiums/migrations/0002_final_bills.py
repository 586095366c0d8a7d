from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("stadiums", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="bill",
            name="is_final",
            field=models.BooleanField(default=False),
        ),
    ]
