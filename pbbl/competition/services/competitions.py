"""Setting a competition up: its name, its stages, its terms and its limits."""

from collections.abc import Mapping, Sequence
from datetime import date

from django.db.models import Max

from matches.models import Competition, Fixture, Stage
from matches.services.knockout import require_not_fixed
from pbbl.competition.limits import require_entry
from pbbl.competition.queries import stages_of
from pbbl.competition.services import endings, stages
from pbbl.competition.services.rulings import (
    DRAFT,
    RUNNING,
    competition_for_ruling,
    season_for_ruling,
    stage_for_ruling,
)
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_league
from pbbl.leagues.models import Act, Season
from pbbl.leagues.services.office import store_rules
from pbbl.rules.house.catalogue import free_key
from pbbl.rules.house.holders import with_competition
from pbbl.rules.season.limits import Limits
from pbbl.rules.season.stages import (
    MOST_COMPETITIONS,
    MOST_STAGES,
    REGULAR_SEASON,
    SHAPES,
    USUAL_NAME,
    Plan,
    StageKind,
)
from pbbl.rules.season.terms import OF_A_TABLE
from pbbl.rules.values import to_json
from pbbl.teams.models import Team

_RANKING = (*OF_A_TABLE, "ranking", "best_results")


def ensure_first_stage(season: Season) -> Stage:
    """Returns the stage that a season starts with. It is made when the first draw needs it."""
    if stage := stages_of(season).first():
        return stage
    competition = season.competitions.create(name=USUAL_NAME, is_main=True)
    return competition.stages.create(
        number=1, name=REGULAR_SEASON.name, kind=REGULAR_SEASON.kind, ends_by_itself=False
    )


def carry_over(old: Competition, season: Season) -> None:
    """Gives a new season last season's main competition, undrawn."""
    competition = season.competitions.create(
        name=old.name,
        key=old.key,
        is_main=True,
        stored_terms=old.stored_terms,
        stored_limits=old.stored_limits,
    )
    copies: dict[int | None, Stage] = {}
    for stage in old.stages.all():
        copies[stage.pk] = competition.stages.create(
            number=stage.number,
            name=stage.name,
            kind=stage.kind,
            stored_plan=stage.stored_plan,
            stored_terms=stage.stored_terms,
            source=copies.get(stage.source_id),
            ends_by_itself=stage.ends_by_itself,
        )


@once_per_key("add_competition", returns=Competition)
def add_competition(
    act: Act, *, season: Season, name: str, shape: str, teams: Sequence[Team] = ()
) -> Competition:
    """Adds a competition of a ready-made shape. With teams, it drafts the first stage."""
    season = season_for_ruling(act, season, DRAFT, RUNNING)
    if season.competitions.count() >= MOST_COMPETITIONS:
        raise Refused(f"A season has {MOST_COMPETITIONS} competitions at most.")
    chosen = SHAPES[shape]
    if chosen.needs_a_league:
        ensure_first_stage(season)
    _require_free_name(season, name)
    competition = season.competitions.create(
        name=name,
        key=_key_for(act, season, name),
        stored_terms=chosen.terms,
        stored_limits=to_json(chosen.limits),
    )
    _hold_rules(act, competition)
    made: list[Stage] = []
    for number, each in enumerate(chosen.stages, start=1):
        stage = competition.stages.create(
            number=number,
            name=each.name,
            kind=each.kind,
            stored_plan=to_json(each.plan),
            source=made[-1] if made else None,
        )
        made.append(stage)
    if teams:
        stages.draw(act, made[0], stages.Picked({team.pk: "" for team in teams}))
    stages.choose_the_main(season)
    _describe(act, competition, f"Began to plan {name}.")
    return competition


def _require_free_name(season: Season, name: str, *, but_for: int = 0) -> None:
    names = season.competitions.exclude(pk=but_for).values_list("name", flat=True)
    if name.casefold() in {each.casefold() for each in names}:
        raise Refused(f"{season} already has one called {name}.")


def _key_for(act: Act, season: Season, name: str) -> str:
    """Returns the key of an earlier one of that name, so that it keeps its rules and its past."""
    taken = set(season.competitions.values_list("key", flat=True))
    known = {each.key: each.name for each in act.league.rules.competitions}
    every = Competition.objects.filter(season__league=act.league).order_by("season__number")
    known |= dict(every.values_list("key", "name"))
    for key, its_name in known.items():
        if its_name.casefold() == name.casefold() and key not in taken:
            return key
    return free_key(name, known) if every.exists() else ""


def _hold_rules(act: Act, competition: Competition) -> None:
    store_rules(act.league, with_competition(act.league.rules, competition.key, competition.name))


@once_per_key("rename_competition")
def rename_competition(
    act: Act, *, competition: Competition, name: str, is_main: bool = False
) -> None:
    competition = competition_for_ruling(act, competition)
    _require_free_name(competition.season, name, but_for=competition.pk)
    summary = f"{competition} is now called {name}." if name != competition.name else ""
    competition.name = name
    competition.save(update_fields=["name"])
    _hold_rules(act, competition)
    if is_main and not competition.is_main:
        if stages.choose_the_main(competition.season, wanted=competition) != competition:
            raise Refused("The main one must have a table.")
        summary += f" The table of {name} is now the league's."
    _describe(act, competition, summary.strip())


@once_per_key("set_terms")
def set_terms(
    act: Act,
    *,
    competition: Competition,
    terms: Mapping[str, object],
    deadline: date | None,
    stage: Stage | None = None,
) -> None:
    """Sets the terms of a competition, or those in which one of its stages differs."""
    competition = competition_for_ruling(act, competition)
    holder = stage_for_ruling(act, stage) if stage else competition
    rules = act.league.rules
    before = {each: each.terms(rules) for each in competition.stages.all()}
    if stage and any(terms.get(name) != holder.stored_terms.get(name) for name in _RANKING):
        require_not_fixed(stage)
    holder.stored_terms = dict(terms)
    holder.deadline = deadline
    holder.save(update_fields=["stored_terms", "deadline"])
    for each in competition.stages.all():
        if (neutral := each.terms(rules).neutral) != before[each].neutral:
            unplayed = each.fixtures.filter(status__in=[Fixture.Status.DRAFT, Fixture.Status.OPEN])
            unplayed.update(neutral=neutral)
            each.ties.filter(winner=None).update(neutral=neutral)
    what = stage.full_name if stage else competition.title
    kept = ""
    if any(each.status == Stage.Status.ENDED and each.has_a_table for each in before):
        kept = " A table that has ended stays as it is."
    _describe(act, competition, f"Changed the terms of {what}.{kept}")


@once_per_key("set_limits")
def set_limits(act: Act, *, competition: Competition, limits: Limits) -> None:
    competition = competition_for_ruling(act, competition)
    if limits.to_qualify != competition.limits.to_qualify:
        for stage in competition.stages.exclude(kind="knock_out"):
            require_not_fixed(stage)
    competition.stored_limits = to_json(limits)
    competition.save(update_fields=["stored_limits"])
    summary = f"Changed the limits of {competition.title}."
    if draft := competition.stages.filter(status=Stage.Status.DRAFT, number=1).first():
        try:
            drawn = draft.entries.values_list("team", flat=True)
            require_entry(competition, drawn, [], act.league.rules)
        except Refused as reason:
            stages.scrap(act, draft)
            summary += f" Its draft broke them, so draw it again. {reason}"
    _describe(act, competition, summary)


@once_per_key("add_stage", returns=Stage)
def add_stage(
    act: Act, *, competition: Competition, name: str, kind: StageKind, reopen: bool = False
) -> Stage:
    competition = competition_for_ruling(act, competition)
    if competition.ending and not reopen:
        raise Refused("It has ended. To take back its title and its prizes, tick the box.")
    stage = append_stage(competition, name, kind)
    _describe(act, competition, f"Added a stage to {competition.title}: {name}.")
    return stage


def append_stage(competition: Competition, name: str, kind: StageKind) -> Stage:
    """Adds a last stage, which takes every team of the one before. It reopens an ended one."""
    if competition.stages.count() >= MOST_STAGES:
        raise Refused(f"There can be {MOST_STAGES} stages at most.")
    if competition.ending:
        endings.reopen(competition)
    number = competition.stages.aggregate(last=Max("number", default=0))["last"] + 1
    source = competition.stages.last()
    return competition.stages.create(number=number, name=name, kind=kind, source=source)


@once_per_key("plan_stage")
def plan_stage(
    act: Act,
    *,
    stage: Stage,
    name: str,
    kind: StageKind,
    source: Stage | None,
    plan: Plan,
    ends_by_itself: bool = True,
) -> None:
    """Changes a stage. A draft of it is thrown away, if it no longer fits."""
    stage = stage_for_ruling(act, stage)
    may_change_later = {"up_and_down": plan.up_and_down, "rounds": plan.rounds}
    needs_a_new_draw = (kind, source and source.pk, plan) != (
        stage.kind,
        stage.source_id,
        stage.plan.but(**may_change_later),
    )
    if source:
        require_league(act, source.competition.season.league_id)
        _require_earlier(fresh(source), stage)
        _require_the_best_to_go_on(source, stage, plan)
    summary = f"Changed {stage.full_name}."
    if needs_a_new_draw and stage.is_released:
        raise Refused("It is under way. Scrap its draw first.")
    if needs_a_new_draw and stage.status == Stage.Status.DRAFT:
        stages.scrap(act, stage)
        summary += " Draw it again."
    stage.name = name
    stage.kind = kind
    stage.source = source
    stage.stored_plan = to_json(plan)
    stage.ends_by_itself = ends_by_itself
    stage.save()
    if stage.competition.ending == Competition.Ending.BY_ITSELF and not endings.is_over(stage):
        endings.reopen(stage.competition)
    stages.choose_the_main(stage.competition.season)
    _describe(act, stage.competition, summary)


def _require_the_best_to_go_on(source: Stage, stage: Stage, plan: Plan) -> None:
    """Refuses a stage for the lower places, since a competition's last stage decides its title."""
    before = stage.competition.stages.filter(number__lt=stage.number).last()
    if source.competition_id == stage.competition_id and (
        source != before or plan.first_place != 1
    ):
        raise Refused(
            "A later stage takes the top places of the one before it. For a plate, add a cup to "
            "the season, and give that these places."
        )


def _require_earlier(source: Stage, stage: Stage) -> None:
    if source.competition.season_id != stage.competition.season_id:
        raise Refused("A stage takes its teams from one of the same season.")
    behind = [source]
    while behind:
        each = behind.pop()
        if each == stage:
            raise Refused(f"{source.full_name} does not come before it.")
        behind += filter(
            None, [each.source, each.competition.stages.filter(number__lt=each.number).last()]
        )


@once_per_key("remove_stage")
def remove_stage(act: Act, *, stage: Stage) -> None:
    stage = stage_for_ruling(act, stage, Stage.Status.WAITING, Stage.Status.DRAFT)
    competition = stage.competition
    if competition.stages.count() == 1:
        raise Refused("It is the only stage.")
    _clear_away(act, stage)
    stage.delete()
    stages.choose_the_main(competition.season)
    _describe(act, competition, f"Removed a stage from {competition.title}: {stage}.")


@once_per_key("remove_competition")
def remove_competition(act: Act, *, competition: Competition) -> None:
    """Deletes a competition in which no match has been started or decided."""
    competition = competition_for_ruling(act, competition)
    season = competition.season
    others = season.competitions.exclude(pk=competition.pk).filter(is_released=True)
    if competition.is_released and not others.exists():
        raise Refused(f"{season} would have no matches left. Release another first.")
    if competition.ending:
        raise Refused("It has ended. Reopen it first.")
    for stage in competition.stages.reverse():
        _clear_away(act, stage)
    competition.delete()
    rules = act.league.rules
    same = Competition.objects.filter(season__league=act.league, key=competition.key)
    if not same.exists():
        kept = (each for each in rules.competitions if each.rules or each.key != competition.key)
        store_rules(act.league, rules.but(competitions=tuple(kept)))
    stages.choose_the_main(season)
    act.describe(f"Removed {competition} from {season}.", act.league.url("manage_season"))


def _clear_away(act: Act, stage: Stage) -> None:
    if stage.status != Stage.Status.WAITING:
        stages.scrap(act, fresh(stage))
    Stage.objects.filter(source=stage).update(source=None)
    stage.fixtures.update(stage=None)  # Those that hold the log of a match that was called off.


def _describe(act: Act, competition: Competition, summary: str) -> None:
    page = competition.address if competition.is_released else ""
    act.describe(summary, page or act.league.url("manage_season"))
