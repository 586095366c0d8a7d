"""The season's records, by which each contingent upgrade finds the team that it is offered to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.values import Value


class Outing(Value):
    """One team's side of a fixture. An open one could yet be forfeited."""

    team: int
    fate: Literal["played", "forfeited", "open", "unplayed"]
    gate: int | None = None
    deaths: int | None = None
    kills: int | None = None


class SeasonRecord(Value):
    """A team's figures for the season. Friendlies and forfeits are left out."""

    team: int
    place: int
    fixtures: int
    played: int
    gates: tuple[int, ...]
    deaths_suffered: int
    deaths_inflicted: int


class Claim(Value):
    """The teams to which a contingent upgrade is offered at a season's close, and why."""

    upgrade: str
    teams: tuple[int, ...]  # In the order that it is offered: only teams that tied.
    reason: str


class Contender(Value):
    """A team in the running for a contingent upgrade, with its figure for display."""

    team: int
    figure: str
    note: str = ""


CONTENDERS_SHOWN = 3


def records(
    teams: Iterable[int], outings: Iterable[Outing], *, forfeiting: bool = False
) -> list[SeasonRecord]:
    """Returns the record of each of those teams, which come in the order of the table.

    With `forfeiting`, the open fixtures count as forfeited.
    """
    counted_for: dict[int, list[Outing]] = defaultdict(list)
    for each in outings:
        if each.fate != "forfeited" and not (forfeiting and each.fate == "open"):
            counted_for[each.team].append(each)
    return [_record(team, place, counted_for[team]) for place, team in enumerate(teams, start=1)]


def _record(team: int, place: int, outings: list[Outing]) -> SeasonRecord:
    return SeasonRecord(
        team=team,
        place=place,
        fixtures=len(outings),
        played=sum(each.fate == "played" for each in outings),
        gates=tuple(each.gate for each in outings if each.gate),
        deaths_suffered=sum(each.deaths or 0 for each in outings),
        deaths_inflicted=sum(each.kills or 0 for each in outings),
    )


def claims(records: Sequence[SeasonRecord], rules: Rules) -> list[Claim]:
    """Returns who is offered each contingent upgrade at the close."""
    if not rules.stadiums:
        return []
    found = (upgrade.claim(_lowest_first(records), rules) for upgrade in _on_offer(rules))
    return [claim for claim in found if claim]


def leaders(records: Sequence[SeasonRecord], rules: Rules) -> dict[str, list[Contender]]:
    """Returns who leads for each so far, counting those who have yet to play enough."""
    return {
        upgrade.key: upgrade.contenders(_lowest_first(records), rules)[:CONTENDERS_SHOWN]
        for upgrade in _on_offer(rules)
    }


def _on_offer(rules: Rules) -> list[Upgrade]:
    return [upgrade for upgrade in rules.catalogue.values() if upgrade.kind == "contingent"]


def _lowest_first(records: Sequence[SeasonRecord]) -> list[SeasonRecord]:
    return sorted(records, key=lambda record: -record.place)
