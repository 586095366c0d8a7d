"""A report's headline, from what the settlement holds."""

from pbbl.rules.match.events import FEATS
from pbbl.rules.match.settlement import Settlement

ROUT = 3


def headline(settlement: Settlement) -> str:
    home, away = settlement.sides
    if home.outcome == "draw":
        story = f"Nothing between {home.name} and {away.name}"
    elif home.score == away.score:
        winner, loser = (home, away) if home.outcome == "win" else (away, home)
        story = f"{winner.name} beat {loser.name} in a shoot-out"
    else:
        story = _victory(settlement)
    if any(line.kind == "collapse" for line in settlement.timeline):
        return f"{story} as a stand comes down"
    dead = [
        each.name
        for side in settlement.sides
        for each in side.performances
        if any(injury.is_death for injury in each.injuries)
    ]
    return f"{story} on the day {dead[0]} dies" if len(dead) == 1 else story


def _victory(settlement: Settlement) -> str:
    winner, loser = sorted(settlement.sides, key=lambda side: -side.score)
    lead = 1 if winner is settlement.home else -1
    scores = [(e.kind, *e.score) for e in settlement.story if e.score and e.kind in FEATS]
    margins = [0, *((home - away) * lead for _, home, away in scores)]
    if scores and scores[-1][0] == "field_goal" and margins[-2] <= 0:
        return f"A field goal wins it for {winner.name} against {loser.name}"
    if min(margins) < 0:
        return f"{winner.name} come from behind to beat {loser.name}"
    if winner.score - loser.score >= ROUT:
        return f"{winner.name} rout {loser.name}"
    return f"{winner.name} {'beat' if loser.score else 'shut out'} {loser.name}"
