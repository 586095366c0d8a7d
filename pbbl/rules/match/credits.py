"""What the pieces of the home ground did in a finished match."""

from pbbl.rules.match.state import MatchState
from pbbl.rules.stadiums.gate import seat_income
from pbbl.rules.stadiums.ground import BASE_SEATS
from pbbl.rules.stadiums.record import Credit, Service


def credits_of(state: MatchState) -> list[Credit]:
    """Returns what the rules credited in play, and each piece's match, fans and seat income.

    Fans fill the oldest seats first.
    """
    rules = state.snapshot.rules
    found = list(state.credits)
    seats = BASE_SEATS
    for each in state.snapshot.venue.ground.usable:
        done: dict[Service, int] = {"match": 1}
        if state.gate:
            without = state.gate.but(seats=seats)
            seats += each.seats
            with_it = state.gate.but(seats=seats)
            done["fans"] = with_it.admitted - without.admitted
            if state.has_seat_income:
                done["gold"] = seat_income(with_it, rules) - seat_income(without, rules)
        found += [
            Credit(each.piece.number, each.upgrade.key, service, amount)
            for service, amount in done.items()
            if amount
        ]
    return found
