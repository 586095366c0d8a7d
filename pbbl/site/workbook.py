"""A whole league as one workbook. It holds no account, address or secret."""

from collections.abc import Callable, Sequence

from django.utils import timezone

from matches.models import Fixture, Revision
from pbbl.documents.sheets.writing import Rows
from pbbl.leagues.models import League
from pbbl.rules.setting_notes import NOTES
from pbbl.rules.stadiums.ground import ground_status
from pbbl.rules.teams.roster import assets_of
from pbbl.teams.models import LedgerRow, Player
from pbbl.teams.transfer.export import PLAYER_HEADINGS, player_row
from stadiums.grounds import ground_of, name_of
from stadiums.team_values import team_value_of

_BY_SIDE = ("casualties", "deaths")


def _settings(league: League) -> Rows:
    rules = league.rules
    yield ["Setting", "Value"]
    yield from ([note.label, note.show(getattr(rules, name))] for name, note in NOTES.items())


def _teams(league: League) -> Rows:
    rules = league.rules
    yield [
        *("Team", "Race", "Coach", "Retired", "Treasury", "Team value", "Re-rolls", "Fan Factor"),
        *("Apothecary", "Assistant coaches", "Cheerleaders", "Ground", "Seats", "Story"),
    ]
    for team in league.teams.select_related("coach", "home_ground").order_by("name"):
        ground = ground_of(team)
        yield [
            *(team.name, team.race.name, team.coach.name, team.is_retired, team.treasury),
            team_value_of(team, rules),
            *(getattr(team, key) for key in assets_of(team.race)),
            *(name_of(team), ground_status(ground, rules).seats, team.story),
        ]


def _players(league: League) -> Rows:
    yield ["Team", "Status", *PLAYER_HEADINGS]
    signed = Player.objects.filter(team__league=league).exclude(status=Player.UNSIGNED)
    for row in signed.select_related("team").order_by("team__name", "status", "number").iterator():
        yield [row.team.name, row.status, *player_row(row.as_value())]


def _ledgers(league: League) -> Rows:
    yield ["Team", "Date", "For", "Gold", "Purse"]
    rows = LedgerRow.objects.filter(change__team__league=league).order_by(
        "change__team__name", "id"
    )
    columns = "change__team__name", "change__act__at", "label", "amount", "purse"
    for team, at, label, amount, purse in rows.values_list(*columns).iterator():
        yield [team, timezone.localdate(at), label, amount, LedgerRow.Purse(purse).label]


def _grounds(league: League) -> Rows:
    rules = league.rules
    yield ["Team", "Upgrade", "Count", "Age", "Seats", "Owed", "Fault"]
    for team in league.teams.select_related("home_ground").order_by("name"):
        for each in ground_status(ground_of(team), rules).pieces:
            piece = each.piece
            owed = sum(debt.amount for debt in each.debts)
            yield [
                team.name,
                each.upgrade.name,
                piece.count,
                piece.age,
                each.seats,
                owed,
                each.fault,
            ]


def _results(league: League) -> Rows:
    yield [
        *("Match", "Season", "Kind", "Round", "Date", "Home", "Away", "Home score", "Away score"),
        *(f"{side} {figure}" for figure in _BY_SIDE for side in ("Home", "Away")),
        *("Gate", "Forfeit", "Headline", "Report", "Competition"),
    ]
    played = Fixture.objects.filter(season__league=league, result__isnull=False)
    related = played.select_related("season", "stage__competition", "home", "away", "result")
    for each in related.prefetch_related("result__team_results").order_by("result__at", "id"):
        result = each.result
        sides = sorted(result.team_results.all(), key=lambda row: row.team_id != each.home_id)
        day = timezone.localdate(result.at) if result.is_dated else None
        yield [
            *(each.pk, each.season.number, each.kind, each.round, day),
            *(each.home.name, each.away.name, result.home_score, result.away_score),
            *(getattr(side, figure) for figure in _BY_SIDE for side in sides),
            *(result.gate, result.is_forfeit, result.headline, result.report),
            each.competition.name if each.competition else None,
        ]


def _events(league: League) -> Rows:
    yield ["Match", "Line", "Half", "Turn", "Side", "Kind", "Player", "What happened", "Dice"]
    revisions = Revision.objects.filter(result__fixture__season__league=league)
    for revision in revisions.select_related("result").order_by("result__at", "id").iterator(50):
        settled = revision.settlement
        for n, line in enumerate(settled.timeline, start=1):
            when = (None, None) if settled.is_on_paper else (line.half or None, line.turn or None)
            what = line.side, line.kind, line.player, line.text, line.dice
            yield [revision.result.fixture_id, n, *when, *what]


_SHEETS: dict[str, tuple[Callable[[League], Rows], str]] = {
    "Settings": (_settings, "The league's rules, as they are today."),
    "Teams": (_teams, "One row for each team, retired ones too."),
    "Players": (_players, "Everyone who ever signed. His stats and skills are today's."),
    "Ledgers": (
        _ledgers,
        "Every movement of gold. A team's rows for a purse add up to what it holds.",
    ),
    "Grounds": (_grounds, "One row for each piece. Fault says why one does nothing."),
    "Results": (_results, "Casualties are those caused by blocks, and deaths those suffered."),
    "Events": (_events, "The timeline of each confirmed match, by its number in Results."),
}


def sheets_of(league: League) -> dict[str, Rows]:
    about: list[Sequence[object]] = [
        [league.name, league.today()],
        ["Units", "Gold is in pieces. An empty cell is unknown, not zero."],
        *([title, meaning] for title, (_, meaning) in _SHEETS.items()),
    ]
    return {"About": about, **{title: rows(league) for title, (rows, _) in _SHEETS.items()}}
