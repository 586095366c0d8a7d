"""The risk that pieces of a ground fall down in a home match, and the cost of that."""

from pbbl.rules.dice import TWO_D6, chance_of_at_least
from pbbl.rules.match.kick_off_results import KickOff
from pbbl.rules.match.kick_off_table import chance_of_a_result
from pbbl.rules.stadiums import collapse
from pbbl.rules.stadiums.worth.outlook import HALVES, Outlook

_WEATHER_CHANGES = chance_of_a_result(KickOff.CHANGING_WEATHER)


def chance_of_a_collapse(outlook: Outlook) -> float:
    """Returns the chance that at least one piece falls."""
    exposed = collapse.in_a_hurricane(outlook.ground, outlook.rules)
    shaky = [each for each in outlook.ground.usable if each.upgrade.repair_after_a_score]
    return sum(_first_fall(outlook, exposed=len(exposed), shaky=len(shaky)))


def cost_of_repairs(outlook: Outlook) -> float:
    """Returns what a match's collapses cost to repair, on average."""
    total = 0.0
    for piece, repair in collapse.in_a_hurricane(outlook.ground, outlook.rules).items():
        after_a_score = piece.upgrade.repair_after_a_score or 0
        blown, shaken = _first_fall(outlook, exposed=1, shaky=1 if after_a_score else 0)
        total += blown * repair + shaken * after_a_score
    return total


def _first_fall(outlook: Outlook, *, exposed: int, shaky: int) -> tuple[float, float]:
    """Returns the chances that, of so many pieces, the first falls to a Hurricane, and to a score.

    The weather is rolled at the start, and may change at each kick-off.
    """
    rules = outlook.rules
    hurricane = outlook.weather.get("hurricane", 0)
    rides_it_out = _holds(collapse.HURRICANE_TOUCHDOWNS, outlook) ** exposed
    most_scores = max(map(sum, outlook.circumstances.scorings))
    # The chance that every shaky piece stands through each score.
    survives = {n: _holds(n, outlook) ** shaky for n in range(1, most_scores + 1) if shaky}
    blown = 0.0
    shaken = 0.0
    for (touchdowns, field_goals), share in outlook.circumstances.scorings.items():
        shakes = touchdowns + (field_goals if rules.collapse_after_field_goals else 0)
        # Each step is a chance of a Hurricane, and then the number of any score that follows.
        changes = hurricane * _WEATHER_CHANGES
        steps = [(hurricane, 0), *((changes, n) for n in range(1, shakes + 1))]
        steps += [(changes, 0)] * (HALVES + touchdowns + field_goals - shakes)
        at_risk = share
        safe_from_wind = 0.0  # Some leagues roll for a Hurricane only once a match.
        for storm, score in steps:
            struck = at_risk * storm
            blown += struck * (1 - rides_it_out)
            at_risk -= struck
            if rules.hurricane == "stands":
                safe_from_wind += struck * rides_it_out
            else:
                at_risk += struck * rides_it_out
            holds = survives.get(score, 1)
            shaken += (at_risk + safe_from_wind) * (1 - holds)
            at_risk *= holds
            safe_from_wind *= holds
    return blown, shaken


def _holds(touchdowns: int, outlook: Outlook) -> float:
    return chance_of_at_least(collapse.collapses_on(touchdowns, outlook.rules) + 1, TWO_D6)
