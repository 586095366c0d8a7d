import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competition", "0003_race_by_edition"),
    ]

    operations = [
        migrations.RenameModel(old_name="Race", new_name="ContingentLeaders"),
        migrations.RenameField(
            model_name="contingentleaders", old_name="edition", new_name="version"
        ),
        migrations.AlterField(
            model_name="contingentleaders",
            name="season",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="contingent_leaders",
                to="leagues.season",
            ),
        ),
    ]
