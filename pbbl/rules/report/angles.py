"""What mattered most in a match, which the headline and the first sentence are about."""

from collections.abc import Iterator

from pbbl.rules.match.events import Abandoned
from pbbl.rules.match.settlement import Settlement
from pbbl.rules.match.timeline import OVERTIME, Line
from pbbl.rules.money import K, gold
from pbbl.rules.report.phrases import some, tally
from pbbl.rules.sides import SIDES, Side, other
from pbbl.rules.values import Value
from pbbl.rules.words import listed

ROUT = 3
HEROIC_TOUCHDOWNS = 3
LATE_TURN = 7
UPSET_GAP = 150 * K
FIGHTBACK = 2
THRILLER = 3  # The loser's score.
BRAWL = 5
HARSH_WEATHER = {
    "sweltering_heat": "sweltering heat",
    "hurricane": "a hurricane",
    "fog": "thick fog",
    "blizzard": "a blizzard",
}


class Angle(Value):
    """A story that a report could lead with: the key of its wordings, and facts for them."""

    key: str
    facts: dict[str, object] = {}


def scores_in_order(match: Settlement) -> list[Line]:
    """Returns the lines that scored. A paper report has no order, so it gives none."""
    return [line for line in match.story if line.score and line.kind in ("touchdown", "field_goal")]


def own_first(score: tuple[int, int] | None, side: Side | None) -> tuple[int, int]:
    """Returns a home–away score with that side's figure first."""
    home, away = score or (0, 0)
    return (away, home) if side == "away" else (home, away)


def angles(match: Settlement, *, set_a_record: bool, is_final: bool = False) -> Iterator[Angle]:
    """Yields the match's angles, the most newsworthy first. There is always at least one."""
    winner = match.winner
    if isinstance(match.ending, Abandoned):
        yield Angle("abandoned")
    elif match.ending.conceded_by:
        yield Angle("conceded")
    if winner and is_final:
        yield Angle("title" if match.home.score != match.away.score else "title_on_a_shoot_out")
    if winner and match.home.score == match.away.score:
        yield Angle("shoot_out")
    for line in match.timeline:
        if line.kind == "collapse" and match.home.repairs:
            yield Angle("collapse", {"stand": line.player})
    if winner:
        yield from _how_it_was_won(match, winner)
    else:
        yield from _fightback(match)
    dead = [
        (each.name, side.name) for side in match.sides for each in side.performances if each.died
    ]
    if len(dead) > 1:
        yield Angle("deaths", {"players": listed([name for name, _ in dead])})
    if set_a_record:
        yield Angle("record")
    if winner:
        gap = match.side(other(winner)).team_value - match.side(winner).team_value
        if gap >= UPSET_GAP:
            yield Angle("upset", {"gap": gold(gap)})
    for side in match.sides:
        for each in side.performances:
            if (count := each.deeds.get("touchdown", 0)) >= HEROIC_TOUCHDOWNS:
                facts: dict[str, object] = {
                    "player": each.name,
                    "count": count,
                    "touchdowns": some(count, "touchdown"),
                }
                yield Angle("hero", facts)
    low, high = sorted(side.score for side in match.sides)
    if winner and high - low >= ROUT:
        yield Angle("rout")
    if dead and not any(line.kind == "raised" for line in match.timeline):
        player, team = dead[0]
        yield Angle("death", {"player": player, "team": team})
    if low >= THRILLER and high - low <= 1:
        yield Angle("thriller")
    if sum(side.total("casualty") for side in match.sides) >= BRAWL:
        yield Angle("brawl")
    if match.weather in HARSH_WEATHER:
        yield Angle("weather", {"weather": HARSH_WEATHER[match.weather]})
    if winner:
        yield Angle("win" if low else "shut_out")
    else:
        yield Angle("draw" if high else "scoreless")


def _fightback(match: Settlement) -> Iterator[Angle]:
    """Yields an angle for each side that came from well behind to draw."""
    for side in SIDES:
        standing = [(0, 0), *(own_first(line.score, side) for line in scores_in_order(match))]
        own, theirs = min(standing, key=lambda score: score[0] - score[1])
        if theirs - own >= FIGHTBACK:
            teams = {"team": match.side(side).name, "rival": match.side(other(side)).name}
            yield Angle("fightback", {**teams, "behind": tally(own, theirs)})


def _how_it_was_won(match: Settlement, winner: Side) -> Iterator[Angle]:
    scores = scores_in_order(match)
    if not scores:
        return
    standing = [(0, 0), *(own_first(line.score, winner) for line in scores)]
    last = scores[-1]
    own, theirs = min(standing, key=lambda score: score[0] - score[1])
    was_decided_by_it = standing[-2][0] <= standing[-2][1]
    is_kicked = was_decided_by_it and last.kind == "field_goal" and bool(last.player)
    if last.half == OVERTIME:
        yield Angle("overtime")
    if is_kicked and last.half == 2 and last.turn >= LATE_TURN:
        yield Angle("late_field_goal", {"player": last.player, "turn": last.turn})
    if own < theirs:
        yield Angle("comeback", {"behind": tally(own, theirs), "ahead": tally(theirs, own)})
    if is_kicked:
        yield Angle("field_goal", {"player": last.player})
