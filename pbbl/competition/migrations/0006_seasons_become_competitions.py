"""Each stored season becomes one competition: its table, and then any play-offs."""

from typing import Any

from django.db import migrations

OF_A_TABLE = (
    "win_points",
    "draw_points",
    "loss_points",
    "close_loss_bonus",
    "clean_sheet_bonus",
    "scoring_bonus",
    "scoring_bonus_from",
    "casualty_bonus",
    "casualty_bonus_from",
    "forfeit_penalty",
    "tie_breaks",
)


def make_competitions(apps: Any, schema_editor: Any) -> None:
    Competition = apps.get_model("matches", "Competition")
    for season in apps.get_model("leagues", "Season").objects.select_related("league"):
        is_over = season.status in ("closing", "closed")
        competition = Competition.objects.create(
            season=season,
            name="League",
            is_main=True,
            is_released=season.status != "draft",
            ending="close" if is_over else "",
        )
        season.rounds.update(competition=competition)
        table = make_the_table(season, competition)
        if season.fixtures.filter(kind="playoff").exists():
            make_the_play_offs(season, competition, table)
        else:
            name_the_champions(season, competition)
        competition.save()
        if season.status == "draft":
            season.fixtures.update(status="draft")


def make_the_table(season: Any, competition: Any) -> Any:
    stage = competition.stages.create(
        number=1,
        name="Regular season",
        kind="round_robin" if season.legs else "open",
        stored_plan={"legs": season.legs} if season.legs > 1 else {},
        ends_by_itself=False,
        final_table=season.final_table,
    )
    if season.status == "draft":
        stage.status = "draft" if season.entries.exists() else "waiting"
    elif competition.ending or season.ties.exists():
        stage.status = "ended"
        rules = season.final_rules or season.league.stored_rules
        stage.final_terms = {name: rules[name] for name in OF_A_TABLE if name in rules}
    else:
        stage.status = "running"
    stage.save()
    season.fixtures.filter(kind="league").update(stage=stage)
    season.challenges.filter(is_friendly=False).update(stage=stage)
    for seat, entry in enumerate(season.entries.order_by("id"), start=1):
        entry.stage = stage
        entry.seat = seat
        entry.joined_late = entry.has_left  # So that, if it returns, it meets whoever came since.
        entry.save()
    return stage


def make_the_play_offs(season: Any, competition: Any, table: Any) -> None:
    ties = list(season.ties.order_by("round", "slot"))
    stage = competition.stages.create(number=2, name="Play-offs", kind="knock_out", source=table)
    season.fixtures.filter(kind="playoff").update(stage=stage)
    if not ties:  # They were scrapped, and only a match that was called off is left.
        name_the_champions(season, competition)
        return
    season.ties.update(stage=stage)
    seeds = {tie.top_id: tie.top_seed for tie in ties if tie.top_id}
    seeds |= {tie.bottom_id: tie.bottom_seed for tie in ties if tie.bottom_id}
    leavers = set(table.entries.filter(has_left=True).values_list("team", flat=True))
    for team, seed in seeds.items():
        stage.entries.create(team_id=team, seat=seed, has_left=team in leavers)
    final = ties[-1]
    if final.winner_id:
        competition.ending = "itself"
        competition.champion_id = final.winner_id
        competition.runner_up_id = (
            final.bottom_id if final.winner_id == final.top_id else final.top_id
        )
    stage.status = "ended" if competition.ending else "running"
    stage.first_round = ties[0].round
    stage.stored_plan = {"last_place": len(seeds), "neutral_final": final.neutral}
    stage.save()


def name_the_champions(season: Any, competition: Any) -> None:
    results = season.fixtures.filter(kind="league", result__team_results__is_forfeit=False)
    if season.final_table and results.exists():
        first, second, *_ = sorted(season.final_table, key=lambda row: row["seed"])
        competition.champion_id = first["team"]
        competition.runner_up_id = second["team"]


def count_passes(apps: Any, schema_editor: Any) -> None:
    """Tie-breaks can now read a team's completions and interceptions."""
    TeamResult = apps.get_model("matches", "TeamResult")
    logged = TeamResult.objects.exclude(result__revision=None)
    for row in logged.select_related("result__revision", "result__fixture").iterator():
        side = "home" if row.team_id == row.result.fixture.home_id else "away"
        own = row.result.revision.stored_settlement[side]
        deeds = [own["uncredited"], *(each["deeds"] for each in own["performances"])]
        TeamResult.objects.filter(pk=row.pk).update(
            completions=sum(each.get("completion", 0) for each in deeds),
            interceptions=sum(each.get("interception", 0) for each in deeds),
        )


class Migration(migrations.Migration):
    dependencies = [("competition", "0005_entries_in_stages")]

    operations = [
        migrations.RunPython(make_competitions),
        migrations.RunPython(count_passes),
    ]
