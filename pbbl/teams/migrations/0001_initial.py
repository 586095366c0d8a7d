import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "undo",
                    models.CharField(
                        choices=[
                            ("allowed", "Allowed"),
                            ("passes_over", "Passes Over"),
                            ("stops", "Stops"),
                        ],
                        max_length=11,
                    ),
                ),
                ("place", models.PositiveIntegerField()),
                (
                    "act",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="changes",
                        to="leagues.act",
                    ),
                ),
                (
                    "replaces",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="replacement",
                        to="teams.change",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="JournalRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("book", models.CharField(max_length=10)),
                ("effect", models.JSONField()),
                (
                    "change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="journal_rows",
                        to="teams.change",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LedgerRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(max_length=200)),
                ("amount", models.BigIntegerField()),
                (
                    "change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ledger_rows",
                        to="teams.change",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedDraft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("typed", models.JSONField()),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("race_key", models.CharField(max_length=30)),
                ("colour", models.CharField(max_length=7)),
                ("trim", models.CharField(max_length=7)),
                ("crest", models.CharField(blank=True, max_length=100)),
                ("story", models.TextField(blank=True)),
                ("is_retired", models.BooleanField(default=False)),
                ("in_match", models.BooleanField(default=False)),
                ("treasury", models.BigIntegerField(default=0)),
                ("roster_value", models.BigIntegerField(default=0)),
                ("rerolls", models.PositiveSmallIntegerField(default=0)),
                ("fan_factor", models.PositiveSmallIntegerField(default=0)),
                ("apothecaries", models.PositiveSmallIntegerField(default=0)),
                ("assistant_coaches", models.PositiveSmallIntegerField(default=0)),
                ("cheerleaders", models.PositiveSmallIntegerField(default=0)),
                ("has_played", models.BooleanField(default=False)),
                (
                    "coach",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="teams",
                        to="leagues.member",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="teams",
                        to="leagues.league",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=60)),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=40)),
                ("position", models.JSONField()),
                ("ma", models.PositiveSmallIntegerField()),
                ("st", models.PositiveSmallIntegerField()),
                ("ag", models.PositiveSmallIntegerField()),
                ("av", models.PositiveSmallIntegerField()),
                ("is_kicker", models.BooleanField()),
                ("status", models.CharField(max_length=10)),
                ("is_permanent", models.BooleanField()),
                ("spp", models.PositiveIntegerField()),
                ("injuries", models.JSONField()),
                ("misses_next_game", models.BooleanField()),
                ("improvements", models.JSONField()),
                ("pending_rolls", models.JSONField()),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="teams.team",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="change",
            name="team",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="teams.team"
            ),
        ),
        migrations.CreateModel(
            name="Arrival",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("source", models.CharField(max_length=16)),
                ("roster", models.JSONField()),
                ("treasury", models.BigIntegerField()),
                (
                    "coach",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.member",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="arrivals",
                        to="leagues.league",
                    ),
                ),
                (
                    "team",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="teams.team",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(fields=("league", "name"), name="one_team_a_name"),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.CheckConstraint(
                condition=models.Q(("treasury__gte", 0)), name="no_overdraft"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("team", "key"), name="one_player_a_key"),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["team", "place"], name="changes_in_order"),
        ),
        migrations.AddConstraint(
            model_name="arrival",
            constraint=models.UniqueConstraint(fields=("league", "source"), name="imported_once"),
        ),
    ]
