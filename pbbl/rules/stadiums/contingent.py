"""Who is offered the Graveyard and the Snotlings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal

from pbbl.rules.season.table import Row
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.upgrades import GRAVEYARD, SNOTLINGS
from pbbl.rules.values import Value
from pbbl.rules.words import counted


class Outing(Value):
    """One team's side of a fixture. An open one could yet be forfeited."""

    team: int
    fate: Literal["played", "forfeited", "open", "unplayed"]
    gate: int | None = None
    deaths: int | None = None
    kills: int | None = None


class SeasonRecord(Value):
    """A team that is still in the league. Friendlies and forfeits are left out."""

    team: int
    place: int
    fixtures: int
    played: int
    gates: tuple[int, ...]
    deaths_suffered: int
    deaths_inflicted: int


class Claim(Value):
    upgrade: str
    teams: tuple[int, ...]  # In the order that it is offered: only teams that tied.
    reason: str


class Contender(Value):
    team: int
    figure: str
    note: str = ""


CONTENDERS_SHOWN = 3


def records(
    table: Iterable[Row], outings: Iterable[Outing], *, forfeiting: bool = False
) -> list[SeasonRecord]:
    """`forfeiting` counts as if the open fixtures were forfeited."""
    counted_for: dict[int, list[Outing]] = defaultdict(list)
    for each in outings:
        if each.fate != "forfeited" and not (forfeiting and each.fate == "open"):
            counted_for[each.team].append(each)
    return [_record(row, counted_for[row.team]) for row in table if not row.has_left]


def _record(row: Row, outings: list[Outing]) -> SeasonRecord:
    return SeasonRecord(
        team=row.team,
        place=row.seed,
        fixtures=len(outings),
        played=sum(each.fate == "played" for each in outings),
        gates=tuple(each.gate for each in outings if each.gate),
        deaths_suffered=sum(each.deaths or 0 for each in outings),
        deaths_inflicted=sum(each.kills or 0 for each in outings),
    )


def how_it_is_won(upgrade: str, rules: Rules) -> str:
    if upgrade == GRAVEYARD:
        return f"Offered at a season's end to the team that {rules.graveyard} the most deaths."
    return "Offered at a season's end to the team with the lowest average gate."


def claims(records: Sequence[SeasonRecord], rules: Rules) -> list[Claim]:
    if not rules.stadiums:
        return []
    lowest_first = sorted(records, key=lambda record: -record.place)
    found = _graveyard(lowest_first, rules), _snotlings(lowest_first)
    return [claim for claim in found if claim]


def race(records: Sequence[SeasonRecord], rules: Rules) -> dict[str, list[Contender]]:
    """The leaders so far, counting those who have yet to play enough."""
    lowest_first = sorted(records, key=lambda record: -record.place)
    bereaved = sorted(lowest_first, key=lambda each: -_deaths(each, rules))[:CONTENDERS_SHOWN]
    unloved = sorted((each for each in lowest_first if each.gates), key=_average_gate)
    return {
        GRAVEYARD: [
            Contender(each.team, counted(deaths, "death"))
            for each in bereaved
            if (deaths := _deaths(each, rules))
        ],
        SNOTLINGS: [
            Contender(
                each.team,
                f"{round(_average_gate(each)):,}",
                f"Must play {more} more to count." if (more := _still_to_play(each)) else "",
            )
            for each in unloved[:CONTENDERS_SHOWN]
        ],
    }


def _deaths(record: SeasonRecord, rules: Rules) -> int:
    return record.deaths_suffered if rules.graveyard == "suffered" else record.deaths_inflicted


def _average_gate(record: SeasonRecord) -> Fraction:
    return Fraction(sum(record.gates), len(record.gates))


def _still_to_play(record: SeasonRecord) -> int:
    """To have played half of its fixtures."""
    return max(0, (record.fixtures + 1) // 2 - record.played)


def _graveyard(records: Sequence[SeasonRecord], rules: Rules) -> Claim | None:
    deaths = {each.team: _deaths(each, rules) for each in records}
    most = max(deaths.values(), default=0)
    if not most:
        return None
    teams = tuple(team for team, count in deaths.items() if count == most)
    return Claim(GRAVEYARD, teams, f"{counted(most, 'death')} {rules.graveyard}, the most")


def _snotlings(records: Sequence[SeasonRecord]) -> Claim | None:
    averages = {
        each.team: _average_gate(each)
        for each in records
        if each.gates and not _still_to_play(each)
    }
    if not averages:
        return None
    lowest = min(averages.values())
    teams = tuple(team for team, average in averages.items() if average == lowest)
    return Claim(SNOTLINGS, teams, f"an average gate of {round(lowest):,}, the lowest")
