"""Building past seasons from the rows that the league's imports hold."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from matches.models import Appearance, Competition, Fixture, Result, Stage, TeamResult
from matches.reports import tallies
from pbbl.competition.models import Entry
from pbbl.competition.services import stages
from pbbl.competition.standings import standings_of
from pbbl.documents.sheets.tables import plain
from pbbl.leagues.models import League, Season
from pbbl.moving_in.names import key_of
from pbbl.moving_in.past import PastPlace, PastResult, PastTitle
from pbbl.moving_in.talk import put_back, talk_in
from pbbl.rules.house.catalogue import free_key
from pbbl.rules.report.records import figures_of_a_score
from pbbl.rules.season.stages import PLAY_OFFS, REGULAR_SEASON, USUAL_NAME
from pbbl.rules.season.table import COUNTS, Outcome, Row, outcome_of
from pbbl.rules.settings import Rules
from pbbl.rules.values import T, from_json, to_json

_FINALS = ("final", "grandfinal", "thefinal", "cupfinal", "playofffinal")
# What a table shows, and the figures that each is worked out from.
_SHOWN_FROM = {
    "played": ("won", "drawn", "lost"),
    "difference": ("scored", "conceded"),
    **{
        name: (name,)
        for name in ("won", "drawn", "lost", "touchdowns", "field_goals", "casualties", "points")
    },
}


@dataclass
class _Known:
    """All that is known of one past competition."""

    name: str = ""
    results: list[PastResult] = field(default_factory=list)
    places: list[PastPlace] = field(default_factory=list)
    title: PastTitle | None = None


def stored_rows(league: League, kind: str, shape: type[T]) -> list[T]:
    records = league.imports.filter(kind=kind).order_by("id")
    return [
        from_json(shape, row) for rows in records.values_list("rows", flat=True) for row in rows
    ]


def rebuild(league: League, numbers: Collection[int]) -> None:
    """Deletes those past seasons, and builds each again if any import still tells of it."""
    old = league.seasons.filter(is_imported=True, number__in=numbers)
    in_them = Appearance.objects.filter(result__fixture__season__in=old)
    scorers = set(in_them.values_list("player", flat=True))
    first_rules = dict(old.values_list("number", "final_rules"))
    talk = talk_in(old)
    old.delete()
    for number, competitions in sorted(_known_of(league, numbers).items()):
        season = league.seasons.create(
            number=number,
            status=Season.Status.CLOSED,
            is_imported=True,
            final_rules=first_rules.get(number, league.stored_rules),
        )
        for known in competitions.values():
            _Builder(league, season, known).build()
        stages.choose_the_main(season, wanted=season.competitions.filter(key="").first())
    put_back(talk, old)
    tallies.recount(scorers.union(in_them.values_list("player", flat=True)))


def _known_of(league: League, numbers: Collection[int]) -> dict[int, dict[str, _Known]]:
    found: dict[int, dict[str, _Known]] = defaultdict(lambda: defaultdict(_Known))
    rows: list[PastResult | PastPlace | PastTitle] = [
        *stored_rows(league, "results", PastResult),
        *stored_rows(league, "tables", PastPlace),
        *stored_rows(league, "champions", PastTitle),
    ]
    for row in (each for each in rows if each.occasion.season in numbers):
        known = found[row.occasion.season][key_of(row.occasion.name)]
        known.name = known.name or row.occasion.name
        if isinstance(row, PastResult):
            known.results.append(row)
        elif isinstance(row, PastPlace):
            known.places.append(row)
        else:
            known.title = row
    return found


class _Builder:
    def __init__(self, league: League, season: Season, known: _Known) -> None:
        self.league = league
        self.season = season
        self.known = known
        self.rules = from_json(Rules, season.final_rules)
        self.coaches = dict(league.teams.values_list("id", "coach"))

    def build(self) -> None:
        known = self.known
        friendlies = [each for each in known.results if each.is_friendly]
        in_the_table = [each for each in known.results if not (each.title or each.is_friendly)]
        knock_outs = [each for each in known.results if each.title]
        self._store(friendlies, None)
        if not (in_the_table or knock_outs or known.places or known.title):
            return
        competition = self.season.competitions.create(
            name=known.name, key=self._key(), is_released=True, ending=Competition.Ending.BROUGHT_IN
        )
        podium: Sequence[int | None] = []
        if in_the_table or known.places:
            podium = self._table(competition, in_the_table)
        if knock_outs:
            podium = self._knock_out(competition, knock_outs)
        if title := known.title:
            podium = [title.champion.id, title.runner_up.id if title.runner_up else None]
        competition.champion_id, competition.runner_up_id, *_ = (*podium, None, None)
        competition.save()

    def _key(self) -> str:
        """Returns the key of the league's other competitions of that name, for its past winners."""
        others = Competition.objects.filter(season__league=self.league).order_by("season__number")
        keys = {key_of(USUAL_NAME): ""}
        keys |= {key_of(name): key for name, key in others.values_list("name", "key")}
        key = keys.get(key_of(self.known.name))
        if key is None or self.season.competitions.filter(key=key).exists():
            return free_key(self.known.name, keys.values())
        return key

    def _table(self, competition: Competition, results: Sequence[PastResult]) -> list[int]:
        stage = competition.stages.create(
            number=1, name=REGULAR_SEASON.name, kind=REGULAR_SEASON.kind
        )
        divisions = {team.id: each.division for each in results for team in each.teams}
        divisions |= {each.team.id: each.division for each in self.known.places}
        Entry.objects.bulk_create(
            Entry(stage=stage, team_id=team, division=division, seat=seat)
            for seat, (team, division) in enumerate(divisions.items(), start=1)
        )
        self._store(results, stage)
        stages.freeze(stage, self.rules)
        if self.known.places:
            stage.final_table = to_json(_rows_of(self.known.places))
            stage.save(update_fields=["final_table"])
        rows = (row for row, _ in standings_of(stage, self.rules))
        return [row.team for row in sorted(rows, key=lambda row: row.seed)]

    def _knock_out(
        self, competition: Competition, results: Sequence[PastResult]
    ) -> list[int | None]:
        has_a_table = competition.stages.exists()
        stage = competition.stages.create(
            number=2,
            name=PLAY_OFFS.name if has_a_table else "Knock-out",
            kind=PLAY_OFFS.kind,
            status=Stage.Status.ENDED,
        )
        self._store(results, stage)
        for final in (each for each in results if plain(each.title) in _FINALS):
            if final.winner is not None:
                return [final.teams[final.winner].id, final.teams[1 - final.winner].id]
        return []

    def _store(self, past: Sequence[PastResult], stage: Stage | None) -> None:
        fixtures = Fixture.objects.bulk_create(
            Fixture(
                season=self.season,
                stage=stage,
                status=Fixture.Status.PLAYED,
                round=each.round,
                title=each.title,
                home_id=each.teams[0].id,
                away_id=each.teams[1].id,
            )
            for each in past
        )
        at = self._some_time_in_the_season()
        results = []
        for each, fixture in zip(past, fixtures, strict=True):
            at = self._noon_of(each.day) if each.day else at + timedelta(milliseconds=1)
            results.append(_result(each, fixture, at))
        stored = list(zip(past, Result.objects.bulk_create(results), strict=True))
        TeamResult.objects.bulk_create(
            self._team_result(each, result, side) for each, result in stored for side in (0, 1)
        )
        Appearance.objects.bulk_create(
            Appearance(result=result, player_id=player, **_as_a_scorer(touchdowns))
            for each, result in stored
            for player, touchdowns in Counter(e.id for own in each.scorers for e in own).items()
        )

    def _noon_of(self, day: str) -> datetime:
        return datetime.combine(date.fromisoformat(day), time(12), self.league.zone)

    def _some_time_in_the_season(self) -> datetime:
        """Returns a time for results with no date: a year back for each season, as a guess."""
        if days := [each.day for each in self.known.results if each.day]:
            return self._noon_of(max(days))
        back = min(self.league.current_season().number - self.season.number, 100)
        return self.league.acts.earliest("id").at - timedelta(days=365 * back)

    def _team_result(self, past: PastResult, result: Result, side: int) -> TeamResult:
        other = 1 - side
        outcome: Outcome = outcome_of(past.score[side], past.score[other])
        if past.title and past.winner is not None:
            outcome = "win" if past.winner == side else "loss"
        team = past.teams[side].id or 0
        are_all_touchdowns = not self.rules.kicking or len(past.scorers[side]) == past.score[side]
        return TeamResult(
            result=result,
            team_id=team,
            opponent_id=past.teams[other].id,
            coach_id=self.coaches[team],
            outcome=outcome,
            scored=past.score[side],
            conceded=past.score[other],
            touchdowns=past.score[side] if are_all_touchdowns else None,
            casualties=past.casualties[side],
            deaths=past.deaths[side],
            kills=past.deaths[other],
        )


def _result(past: PastResult, fixture: Fixture, at: datetime) -> Result:
    home, away = past.score
    caused, suffered = past.casualties
    return Result(
        fixture=fixture,
        is_imported=True,
        at=at,
        is_dated=bool(past.day),
        home_score=home,
        away_score=away,
        gate=past.gate,
        casualties=None if caused is None or suffered is None else caused + suffered,
        headline=f"{past.teams[0].name} {home}–{away} {past.teams[1].name}",
        **figures_of_a_score(home, away),
    )


def _as_a_scorer(touchdowns: int) -> dict[str, int]:
    return dict.fromkeys(tallies.FIGURES, 0) | {"touchdowns": touchdowns}


def _rows_of(places: Sequence[PastPlace]) -> list[Row]:
    divisions = list(dict.fromkeys(each.division for each in places))  # The highest is first.
    by_place = sorted(places, key=lambda each: (each.place, divisions.index(each.division)))
    rows = [
        from_json(
            Row,
            {name: each.figures.get(name, 0) for name in COUNTS}
            | {
                "team": each.team.id,
                "division": each.division,
                "has_left": False,
                "extra_points": 0,
                "form": [],
                "place": each.place,
                "seed": seed,
                "unknown": [
                    name
                    for name, parts in _SHOWN_FROM.items()
                    if not each.figures.keys() >= set(parts)
                ],
            },
        )
        for seed, each in enumerate(by_place, start=1)
    ]
    return sorted(rows, key=lambda row: (divisions.index(row.division), row.place))
