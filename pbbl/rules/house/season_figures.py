"""A season's places and figures, as the rules of its end and close read them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pbbl.rules.house.match_facts import DEEDS_BY_FIGURE
from pbbl.rules.match.settlement import Settlement
from pbbl.rules.season.table import Row
from pbbl.rules.sides import Side, other


@dataclass
class Totals:
    """One team's figures over a season, and those of its players by figure."""

    team: Counter[str] = field(default_factory=Counter)
    players: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, settlement: Settlement, side: Side, value_gap: int) -> None:
        """Counts the match in which the team had that side."""
        own = settlement.side(side)
        self.team.update({figure: own.total(deed) for figure, deed in DEEDS_BY_FIGURE.items()})
        self.team.update(kills=own.kills, deaths=own.deaths, value_gap=value_gap)
        if gate := settlement.gate:
            self.team.update(gate=gate.admitted // 1_000, fame=gate.fame(side))
        victims = settlement.side(other(side)).performances
        killers = Counter(each.killed_by[0] for each in victims if each.killed_by)
        for each in own.performances:
            if not each.is_hired_for_the_day:
                for figure, deed in DEEDS_BY_FIGURE.items():
                    self.players[figure][each.player] += each.deeds.get(deed, 0)
                self.players["kills"][each.player] += killers.pop(each.name, 0)


def places(table: Sequence[Row], rounds_reached: Mapping[int, int]) -> dict[int, int]:
    """Returns each team's place. A team that left has none, and nor has any if nobody played.

    `rounds_reached` is for those in the play-offs, where the champion is a round past the final.
    Those who went out in one round share a place.
    """
    if not any(row.played for row in table):
        return {}
    ranks = {
        row.team: (-rounds_reached[row.team], 0) if row.team in rounds_reached else (1, row.seed)
        for row in table
        if not row.has_left
    }
    return {team: 1 + sum(each < rank for each in ranks.values()) for team, rank in ranks.items()}
