from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("press", "0008_the_clubs_own"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notification",
            name="kind",
            field=models.CharField(
                choices=[
                    ("result", "A result to confirm, disputed or corrected"),
                    ("petition", "A petition decided"),
                    ("deadline", "A draw, or a deadline near"),
                    ("time", "A time to play: offered, agreed, off or tomorrow"),
                    ("bill", "A bill"),
                    ("offer", "An offer"),
                    ("members", "A change of members"),
                    ("rules", "A change of rules, a ruling on gold or a bounty"),
                ],
                max_length=10,
            ),
        ),
    ]
