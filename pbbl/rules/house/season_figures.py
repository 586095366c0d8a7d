"""The figures of a competition or a season, as the rules of its end or its close read them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from pbbl.rules.house.match_facts import DEEDS_BY_FIGURE
from pbbl.rules.match.settlement import Settlement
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
