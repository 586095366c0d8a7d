"""Every effect in force at a ground, in words, under the moment when it applies."""

from collections.abc import Iterator

from pbbl.rules.hooks import MOMENTS, Moment, Reminder
from pbbl.rules.sides import Side
from pbbl.rules.stadiums import collapse, weather
from pbbl.rules.stadiums.pitch import biting
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.words import listed

_TEAMS: dict[Side, str] = {"home": "The home team", "away": "The visitors"}
_PLAYERS: dict[Side, str] = {"home": "A home player", "away": "A visitor"}


def by_moment(
    venue: Venue, playing_in: str = "nice", *, leaving_out: Moment | None = None
) -> dict[str, list[Reminder]]:
    """Returns the reminders under the heading of each moment that has any."""
    found = [each for each in reminders(venue, playing_in) if each.moment != leaving_out]
    grouped = {
        heading: [each for each in dict.fromkeys(found) if each.moment == moment]
        for moment, heading in MOMENTS.items()
    }
    return {heading: group for heading, group in grouped.items() if group}


def reminders(venue: Venue, playing_in: str = "nice") -> Iterator[Reminder]:
    """Yields each rule's own reminders, then those that come of several rules or of the pitch."""
    for rule in venue.in_force:
        yield from (each.but(rule=rule.key) for each in rule.reminders(venue))
    yield from _of_the_stands(venue)
    yield from _of_a_hurricane(venue)
    for side, team in _TEAMS.items():
        if decks := venue.card_decks(side):
            text = f"{team} may add 1 to the card roll, and then draw only {' or '.join(decks)}."
            yield Reminder("before", "Cards", text, rule="cards")
    for track, penalty in biting(venue.ground.pitch, venue.rules, playing_in).items():
        text = f"{penalty}, for both teams."
        yield Reminder("play", f"{track.capitalize()} pitch", text, rule="pitch")


def _of_the_stands(venue: Venue) -> Iterator[Reminder]:
    stands = venue.ground.usable_stands
    if not stands:
        return
    names = listed([stand.name for stand in stands])
    yield Reminder("before", "Stands", f"Home nominates an edge for: {names}.", rule="stands")
    for side, player in _PLAYERS.items():
        for stand in stands:
            fate = venue.pushed_off(side, stand)
            if fate != venue.pushed_off(side):
                text = f"{player} pushed into its edge {fate}."
                yield Reminder("crowd", stand.name, text, rule=stand.upgrade.key)


def _of_a_hurricane(venue: Venue) -> Iterator[Reminder]:
    hurricane = weather.Weather("windy", venue.rules.tables.hurricane_from)
    gets_in = weather.plays_as(weather.sheltered(hurricane, venue), venue.rules) == "hurricane"
    at_risk = collapse.in_a_hurricane(venue.ground, venue.rules)
    if gets_in and at_risk:
        limit = collapse.collapses_on(collapse.HURRICANE_TOUCHDOWNS, venue.rules)
        names = listed(list(dict.fromkeys(each.upgrade.name for each in at_risk)))
        text = f"In a Hurricane, a piece falls on a 2D6 of {limit} or less. At risk: {names}."
        yield Reminder("weather", "Hurricane", text, rule="collapse")
