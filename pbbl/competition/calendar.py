"""A season's fixtures by round, and its bracket."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from matches.models import Fixture, Tie
from pbbl.leagues.models import Season
from pbbl.teams.models import Team


@dataclass(frozen=True)
class RoundCard:
    title: str
    fixtures: list[Fixture]
    byes: list[Team]


def by_round(season: Season, fixtures: Iterable[Fixture]) -> list[RoundCard]:
    rounds: dict[tuple[bool, int, str], list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        rounds[fixture.round is None, fixture.round or 0, fixture.label].append(fixture)
    entries = season.entries.filter(has_left=False).select_related("team").order_by("team__name")
    teams = [entry.team for entry in entries]
    cards = []
    for (has_no_round, _, title), games in sorted(rounds.items()):
        playing = {team for game in games for team in (game.home_id, game.away_id)}
        has_byes = not has_no_round and games[0].kind == Fixture.Kind.LEAGUE
        byes = [team for team in teams if has_byes and team.pk not in playing]
        cards.append(RoundCard(title, games, byes))
    return cards


def bracket_of(season: Season) -> list[list[Tie]]:
    ties = season.ties.select_related("top", "bottom", "winner", "fixture__result")
    return [list(stage) for _, stage in groupby(ties.order_by("round", "slot"), lambda t: t.round)]
