"""The commissioner's draws, and the dates of a competition's rounds."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from matches.models import Competition, Fixture, Round, Stage, Tie
from matches.queries import UNFINISHED
from pbbl.competition.services import pairing, stages
from pbbl.competition.services.competitions import append_stage, ensure_first_stage
from pbbl.competition.services.rulings import (
    DRAFT,
    RUNNING,
    competition_for_ruling,
    season_for_ruling,
    stage_for_ruling,
)
from pbbl.competition.services.stages import Picked
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act, League, Season
from pbbl.rules.season import written_fixtures
from pbbl.rules.season.draw import Pairing
from pbbl.rules.season.stages import PLAY_OFFS
from pbbl.rules.values import to_json
from pbbl.rules.words import counted


def team_names(league: League) -> dict[int, str]:
    return dict(league.teams.filter(is_retired=False).order_by("id").values_list("id", "name"))


@once_per_key("draw_fixtures")
def draw_fixtures(
    act: Act,
    *,
    season: Season,
    legs: int,
    divisions: Mapping[int, str] | None = None,
    waive: bool = False,
) -> None:
    """Drafts a season's first stage. With no legs it is open play.

    `divisions` holds the teams that enter, by id.
    """
    stage = ensure_first_stage(season_for_ruling(act, season, DRAFT))
    stage.kind = "round_robin" if legs else "open"
    stage.stored_plan = to_json(stage.plan.but(legs=legs or 1))
    stages.draw(act, stage, None if divisions is None else Picked(divisions), waive=waive)
    _describe_the_draft(act, stage)


@once_per_key("draw_stage")
def draw_stage(
    act: Act,
    *,
    stage: Stage,
    divisions: Mapping[int, str] | None = None,
    seeds: Sequence[int] = (),
    cancel_unplayed: bool = False,
    waive: bool = False,
) -> None:
    """Drafts a stage from its source's places, or else from the teams in `divisions`."""
    stage = stage_for_ruling(act, stage)
    picked = None if divisions is None else Picked(divisions, seeds)
    stages.draw(act, stage, picked, cancel_unplayed=cancel_unplayed, waive=waive)
    _describe_the_draft(act, stage)


@once_per_key("write_fixtures")
def write_fixtures(
    act: Act, *, season: Season, text: str, stage: Stage | None = None, waive: bool = False
) -> None:
    """Drafts a stage, by default the season's first, from text. The teams that it names enter."""
    if stage:
        stage = stage_for_ruling(act, stage)
    else:
        stage = ensure_first_stage(season_for_ruling(act, season, DRAFT))
    try:
        pairings = written_fixtures.read(text, team_names(act.league))
    except written_fixtures.Unreadable as cause:
        raise Refused(str(cause)) from None
    before = dict(stage.entries.values_list("team", "division"))
    entered = {team: before.get(team, "") for each in pairings for team in (each.home, each.away)}
    stage.kind = "round_robin"
    stage.stored_plan = to_json(stage.plan.but(groups=1, grouping="spread"))
    stages.draw(act, stage, Picked(entered), written=pairings, waive=waive)
    _describe_the_draft(act, stage)


def written_pairings(stage: Stage) -> list[Pairing]:
    """The stage's pairings if they were written by hand, and none if a draw gives the same."""
    if stage.kind != "round_robin":
        return []
    pairings = pairing.pairings_of(stage)
    return [] if set(pairings) == set(pairing.round_robin_of(stage)) else pairings


def _describe_the_draft(act: Act, stage: Stage) -> None:
    competition = stage.competition
    what = competition.title if stage.number == 1 else stage.full_name
    matches = counted(stage.fixtures.filter(status=Fixture.Status.DRAFT).count(), "fixture")
    if stage.kind == "open":
        matches = "open play"
    summary = f"Drew {what}: {stage.entries.count()} teams, {matches}."
    act.describe(summary, act.league.url("season", competition.season.number))


@once_per_key("release_stage")
def release_stage(act: Act, *, stage: Stage, shown: str | None = None) -> None:
    """Releases a draft. `shown` is its `fingerprint` as a page showed it."""
    stage = stage_for_ruling(act, stage, Stage.Status.DRAFT)
    if stage.competition.season.status != RUNNING:
        raise Refused(f"It is released when {stage.competition.season} starts.")
    if shown not in (None, fingerprint(stage)):
        raise Refused("It has been drawn again since you looked. Check the new draft.")
    _release(act, stage)


def fingerprint(stage: Stage) -> str:
    """Returns something that changes with each draw of the stage."""
    return str(stage.entries.order_by("-id").values_list("id", flat=True).first())


def _release(act: Act, stage: Stage) -> None:
    stages.release(act, stage)
    stages.tell_the_entrants(act, stage, f"The draw is made: {stage.full_name}.")
    summary = f"Released {stage.full_name}, for {stage.entries.count()} teams."
    act.describe(summary, stage.competition.address)


@once_per_key("start_playoffs")
def start_playoffs(
    act: Act,
    *,
    competition: Competition,
    size: int,
    neutral_final: bool,
    third_place: bool = False,
    cancel_unplayed: bool = False,
    waive: bool = False,
) -> None:
    """Adds a knock-out of the table's top teams, draws it and releases it, all in one step."""
    competition = competition_for_ruling(act, competition, RUNNING)
    stage = competition.stages.last()
    if stage is None or stage.has_a_table:
        stage = append_stage(competition, PLAY_OFFS.name, PLAY_OFFS.kind)
    if stage.is_released:
        raise Refused("The play-offs are drawn already.")
    plan = PLAY_OFFS.plan.but(last_place=size, neutral_final=neutral_final, third_place=third_place)
    stage.stored_plan = to_json(plan)
    stages.draw(act, stage, cancel_unplayed=cancel_unplayed, waive=waive)
    if (found := stage.entries.count()) != size:
        raise Refused(f"Only {found} teams can take part, not {size}.")
    _release(act, stage)


@once_per_key("scrap_playoffs")
def scrap_draw(act: Act, *, stage: Stage) -> None:
    stage = stage_for_ruling(act, stage, Stage.Status.DRAFT, Stage.Status.RUNNING)
    season = stage.competition.season
    if stage.is_released:
        if not Stage.objects.filter(competition__season=season, status__in=Stage.RELEASED)[1:]:
            raise Refused(f"{season} would have no matches left. Release another draw first.")
        stages.tell_the_entrants(act, stage, f"The draw is scrapped: {stage.full_name}.")
    reopened = stages.scrap(act, stage)
    summary = f"Scrapped the draw of {stage.full_name}: {counted(reopened, 'fixture')} reopened."
    act.describe(summary, act.league.url("season", season.number))


@once_per_key("pair_next_round")
def pair_next_round(act: Act, *, stage: Stage, after: int) -> None:
    """Pairs a Swiss round. `after` is how many had been paired when the page was drawn."""
    stage = stage_for_ruling(act, stage, Stage.Status.RUNNING)
    paired = pairing.rounds_paired(stage)
    if not pairing.has_rounds_to_pair(stage):
        raise Refused("It has no more rounds to pair.")
    if after != paired:
        raise Refused("That round is paired already.")
    if unplayed := stage.fixtures.filter(UNFINISHED).first():
        raise Refused(f"{unplayed} is still to be decided. Play it, award it or cancel it first.")
    number = pairing.pair_a_round(stage, act.league.rules)
    summary = f"Round {number} is paired: {stage.full_name}."
    stages.tell_the_entrants(act, stage, summary)
    act.describe(summary, stage.competition.address)


@once_per_key("set_dates")
def set_dates(
    act: Act, *, competition: Competition, dates: Mapping[int, date], is_deadline: bool
) -> None:
    _store_dates(act, competition_for_ruling(act, competition), dates, is_deadline)


@once_per_key("space_dates")
def space_dates(
    act: Act, *, competition: Competition, first: date, days: int, is_deadline: bool
) -> None:
    competition = competition_for_ruling(act, competition)
    rounds = enumerate(round_titles(competition))
    dates = {number: first + timedelta(days * step) for step, number in rounds}
    _store_dates(act, competition, dates, is_deadline)


def round_titles(competition: Competition) -> dict[int, str]:
    fixtures = Fixture.objects.filter(stage__competition=competition)
    numbers = set(filter(None, fixtures.values_list("round", flat=True).distinct()))
    for stage in competition.stages.filter(kind="swiss").exclude(entries=None):
        rounds = pairing.rounds_planned(stage)
        numbers.update(range(stage.first_round, stage.first_round + rounds))
    titles = {number: f"Round {number}" for number in numbers}
    ties = Tie.objects.filter(stage__competition=competition, is_for_third=False)
    return dict(sorted((titles | dict(ties.values_list("round", "title"))).items()))


def _store_dates(
    act: Act, competition: Competition, dates: Mapping[int, date], is_deadline: bool
) -> None:
    competition.rounds.all().delete()
    Round.objects.bulk_create(
        Round(competition=competition, number=number, date=day, is_deadline=is_deadline)
        for number, day in dates.items()
    )
    what = "deadlines" if is_deadline else "dates"
    link = act.league.url("season_fixtures", competition.season.number)
    act.describe(f"Set the {what} of {competition.title}.", link)
