from django.db import migrations, models

CASCADE = models.deletion.CASCADE
PROTECT = models.deletion.PROTECT
RESTRICT = models.deletion.RESTRICT


def an_id() -> "models.BigAutoField[int, int]":
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0007_real_dice"),
        ("matches", "0008_own_rules"),
        ("teams", "0005_own_rules"),
    ]

    operations = [
        migrations.CreateModel(
            "Competition",
            [
                ("id", an_id()),
                ("stored_terms", models.JSONField(default=dict)),
                ("deadline", models.DateField(null=True)),
                (
                    "season",
                    models.ForeignKey("leagues.season", CASCADE, related_name="competitions"),
                ),
                ("name", models.CharField(max_length=40)),
                ("key", models.CharField(max_length=40, blank=True)),
                ("stored_limits", models.JSONField(default=dict)),
                ("is_main", models.BooleanField(default=False)),
                ("is_released", models.BooleanField(default=False)),
                ("shares_its_season", models.BooleanField(default=False)),
                (
                    "ending",
                    models.CharField(
                        max_length=6,
                        blank=True,
                        choices=[
                            ("itself", "By Itself"),
                            ("ruling", "By A Ruling"),
                            ("close", "At The Close"),
                            ("import", "Brought In"),
                        ],
                    ),
                ),
                (
                    "ended_by",
                    models.ForeignKey(
                        "leagues.act", models.deletion.SET_NULL, null=True, related_name="+"
                    ),
                ),
                (
                    "champion",
                    models.ForeignKey("teams.team", PROTECT, null=True, related_name="titles"),
                ),
                (
                    "runner_up",
                    models.ForeignKey("teams.team", PROTECT, null=True, related_name="+"),
                ),
                ("final_rules", models.JSONField(default=list)),
                ("prizes_are_due", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("season", "key"), name="one_competition")
                ]
            },
        ),
        migrations.CreateModel(
            "Stage",
            [
                ("id", an_id()),
                ("stored_terms", models.JSONField(default=dict)),
                ("deadline", models.DateField(null=True)),
                (
                    "competition",
                    models.ForeignKey("matches.competition", CASCADE, related_name="stages"),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=40)),
                (
                    "kind",
                    models.CharField(
                        max_length=11,
                        choices=[
                            ("round_robin", "Round robin"),
                            ("open", "Open play"),
                            ("swiss", "Swiss"),
                            ("knock_out", "Knock-out"),
                        ],
                    ),
                ),
                ("stored_plan", models.JSONField(default=dict)),
                (
                    "source",
                    models.ForeignKey("matches.stage", RESTRICT, null=True, related_name="+"),
                ),
                ("ends_by_itself", models.BooleanField(default=True)),
                (
                    "status",
                    models.CharField(
                        max_length=7,
                        default="waiting",
                        choices=[
                            ("waiting", "Not drawn"),
                            ("draft", "A draft"),
                            ("running", "Under way"),
                            ("ended", "Ended"),
                        ],
                    ),
                ),
                ("first_round", models.PositiveSmallIntegerField(default=1)),
                ("left_out", models.JSONField(default=list)),
                ("final_terms", models.JSONField(null=True)),
                ("final_table", models.JSONField(null=True)),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("competition", "number"), name="one_stage")
                ],
            },
        ),
        migrations.CreateModel(
            "PastCareer",
            [
                ("id", an_id()),
                (
                    "player",
                    models.OneToOneField("teams.player", CASCADE, related_name="past_career"),
                ),
                ("figures", models.JSONField()),
            ],
        ),
        migrations.RenameField("fixture", "stage", "title"),
        migrations.RenameField("tie", "stage", "title"),
        migrations.AddField(
            "fixture",
            "stage",
            models.ForeignKey("matches.stage", CASCADE, null=True, related_name="fixtures"),
        ),
        migrations.AddField("fixture", "stored_terms", models.JSONField(default=dict)),
        migrations.AddField("fixture", "deadline", models.DateField(null=True)),
        migrations.AddField("fixture", "limits_are_waived", models.BooleanField(default=False)),
        migrations.AlterField(
            "fixture",
            "status",
            models.CharField(
                max_length=10,
                default="open",
                choices=[
                    ("draft", "Draft"),
                    ("open", "Open"),
                    ("live", "Live"),
                    ("played", "Played"),
                    ("cancelled", "Cancelled"),
                ],
            ),
        ),
        migrations.AddField(
            "tie",
            "stage",
            models.ForeignKey("matches.stage", CASCADE, null=True, related_name="ties"),
        ),
        migrations.AddField("tie", "is_for_third", models.BooleanField(default=False)),
        migrations.AlterField(
            "tie",
            "fixture",
            models.OneToOneField("matches.fixture", RESTRICT, null=True, related_name="tie"),
        ),
        migrations.AddField(
            "round",
            "competition",
            models.ForeignKey("matches.competition", CASCADE, null=True, related_name="rounds"),
        ),
        migrations.AddField("result", "is_dated", models.BooleanField(default=True)),
        migrations.AddField(
            "teamresult", "completions", models.PositiveSmallIntegerField(null=True)
        ),
        migrations.AddField(
            "teamresult", "interceptions", models.PositiveSmallIntegerField(null=True)
        ),
        migrations.AlterField(
            "tally",
            "season",
            models.ForeignKey("leagues.season", CASCADE, null=True, related_name="tallies"),
        ),
        migrations.AlterField("tally", "last_played", models.DateTimeField(null=True)),
    ]
