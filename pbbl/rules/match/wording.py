"""An event in one sentence, whether or not it stands."""

from calendar import month_name

from pbbl.rules.kicking.kick import KINDS
from pbbl.rules.match import events
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import OVERTIME
from pbbl.rules.sides import Side, other
from pbbl.rules.stadiums.ground import EDGES
from pbbl.rules.words import counted, listed

_FEATS = {
    "touchdown": "scores a touchdown",
    "field_goal": "kicks a field goal",
    "completion": "completes a pass",
    "interception": "intercepts",
}
_CAUSES = {
    "block": "is hurt in a block",
    "foul": "is fouled",
    "crowd": "is hurt by the crowd",
    "weapon": "is hurt by a weapon",
    "fall": "is hurt in a fall",
}


def name_of(state: MatchState, side: Side, player: str | None) -> str:
    """Empty if he is not known."""
    return str(state.side(side).players.get(player or "", ""))


def day_in_words(day: str) -> str:
    """2027-03-31 is 31 March 2027."""
    year, month, number = (int(part) for part in day.split("-"))
    return f"{number} {month_name[month]} {year}"


def describe(state: MatchState, body: events.Body, *, went_over: bool = False) -> str:
    match body:
        case events.Note(text):
            return text
        case events.Answer():
            return body.title
        case events.NewHalf(half):
            return "Overtime: the next score wins." if half == OVERTIME else "Half time."
        case events.Turn(number):
            return f"Turn {number}."
        case events.Paused(is_paused):
            return "The match is paused." if is_paused else "The match goes on."
        case events.FinalWhistle(None):
            return "The final whistle."
        case events.FinalWhistle(side, was_forced) if side:
            return f"{state.side(side).name} concede{', with too few to set up' * was_forced}."
        case events.Abandoned():
            return _ruling(state, body)
        case events.OnPaper():
            return "Reported from paper."
        case events.PlayedOn(day):
            return f"Played on {day_in_words(day)}."
    return _deed(state, body, went_over) if isinstance(body, events.Deed) else "Moved on."


def _deed(state: MatchState, deed: events.Deed, went_over: bool) -> str:
    who, team = name_of(state, deed.side, deed.player) or "A player", state.side(deed.side).name
    match deed:
        case events.Feat(kind):
            return f"{who} {_FEATS[kind]} for {team}."
        case events.Kicked() if deed.kind != "field_goal":
            return f"{KINDS[deed.kind]} by {who} for {team}."
        case events.Kicked(kick=kick):
            length = f" from {counted(kick.squares, 'square')}" if kick else ""
            return f"{who} {'kicks' if went_over else 'misses'} a field goal{length} for {team}."
        case events.Casualty(cause=cause):
            culprit = name_of(state, other(deed.side), deed.by) * events.names_an_opponent(cause)
            return f"{who} of {team} {_CAUSES[cause]}{f' by {culprit}' * bool(culprit)}."
        case events.KnockedOut():
            return f"{who} of {team} is knocked out."
        case events.SentOff():
            return f"{who} of {team} is sent off."
        case events.Pushed(edge=edge):
            return f"{who} of {team} is pushed off at the {EDGES.get(edge, 'edge').lower()}."
        case events.Booted(by=by):
            return f"{name_of(state, other(deed.side), by) or 'A player'} boots {who} of {team}."


def _ruling(state: MatchState, ruling: events.Abandoned) -> str:
    result = {
        "stands": "the score stands",
        "replay": "it is to be replayed",
        "home": f"it is awarded to {state.home.name}",
        "away": f"it is awarded to {state.away.name}",
    }[ruling.result]
    struck = [name for name in ("injuries", "points", "collapses") if not getattr(ruling, name)]
    return f"Abandoned: {result}." + f" Its {listed(struck)} do not count." * bool(struck)
