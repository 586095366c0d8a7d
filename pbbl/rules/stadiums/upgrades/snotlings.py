"""The Snotlings."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from pbbl.rules.hooks import Reminder, RollFor
from pbbl.rules.match.kick_off_results import USES_THE_FANS
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.contingent import Claim, Contender, SeasonRecord
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.words import listed

BONUS = 2


class Snotlings(Upgrade):
    """A fan club for the team with the smallest crowds. It follows the team everywhere."""

    key = "snotlings"
    name = "Snotlings"
    kind = "contingent"
    effect = (
        "For a season a Snotling fan club adds 2 to your kick-off rolls that use the fans, home "
        "and away."
    )
    rulings = (
        f"The rolls that use the fans are those of {listed(USES_THE_FANS)}.",
        (
            "The average is of the gates of its matches, home and away, if it played at least "
            "half of them."
        ),
    )

    def details(self, rules: Rules) -> list[str]:
        return [self.how_it_is_won(rules)]

    def travels(self, rules: Rules) -> bool:
        return True

    def modifier(self, venue: Venue, roll: RollFor) -> int:
        return BONUS if roll.side == self.owner and roll.result in USES_THE_FANS else 0

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        team = "The home team" if self.owner == "home" else "The visitors"
        yield Reminder("drive", self.name, f"{team}: +{BONUS} to {listed(USES_THE_FANS)}.")

    def how_it_is_won(self, rules: Rules) -> str:
        return "Offered at a season's end to the team with the lowest average gate."

    def claim(self, records: Sequence[SeasonRecord], rules: Rules) -> Claim | None:
        eligible = [each for each in records if each.gates and not _still_to_play(each)]
        if not eligible:
            return None
        lowest = min(_average_gate(each) for each in eligible)
        teams = tuple(each.team for each in eligible if _average_gate(each) == lowest)
        return Claim(self.key, teams, f"an average gate of {round(lowest):,}, the lowest")

    def contenders(self, records: Sequence[SeasonRecord], rules: Rules) -> list[Contender]:
        found = []
        for record in sorted((each for each in records if each.gates), key=_average_gate):
            more = _still_to_play(record)
            note = f"Must play {more} more to count." if more else ""
            found.append(Contender(record.team, f"{round(_average_gate(record)):,}", note))
        return found


def _average_gate(record: SeasonRecord) -> Fraction:
    return Fraction(sum(record.gates), len(record.gates))


def _still_to_play(record: SeasonRecord) -> int:
    """Returns how many more matches the team needs to have played half of its fixtures."""
    return max(0, (record.fixtures + 1) // 2 - record.played)
