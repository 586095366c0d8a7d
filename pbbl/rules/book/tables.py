"""The tables of a league's rule book."""

from fractions import Fraction

from pbbl.rules.kicking import kick
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.upkeep import share_in_words
from pbbl.rules.values import Value
from pbbl.rules.words import signed


class Table(Value):
    """A two-column table of the rule book."""

    headings: tuple[str, str]
    rows: tuple[tuple[str, str], ...]
    is_ours: bool = True  # The original is lost.


def tables(rules: Rules) -> dict[str, Table]:
    """Returns the league's tables, by the key that `Paragraph.table` holds."""
    own = rules.tables
    shares = ((band.span, Fraction(band.result)) for band in own.maintenance)
    return {
        "collapse": Table(
            ("Touchdowns so far", "It collapses on"),
            tuple((band.span, f"{band.result} or less") for band in own.collapse),
        ),
        "weather": Table(
            ("2D6", "Weather"), tuple((band.span, str(band.result)) for band in own.weather)
        ),
        "maintenance": Table(
            ("2D6 less age", "To pay"),
            tuple((span, share_in_words(share) if share else "Nothing") for span, share in shares),
        ),
        "kick": Table(("For", "Modifier"), _kick_modifiers(), is_ours=False),
    }


def _kick_modifiers() -> tuple[tuple[str, str], ...]:
    """Returns the rows of the table of modifiers, read from a kick that has every penalty."""
    worst = kick.Kick(
        kind="field_goal",
        origin=(20, 1),
        target=(26, 8),
        skills=("Stunty",),
        tackle_zones=1,
        disturbing_presence=1,
        weather="very_sunny",
    )
    in_full: dict[str, str] = {
        kick.Modifier.WIDE_ZONE: "A field goal from a wide zone, without Hook Kick",
        kick.Modifier.TACKLE_ZONES: "Each tackle zone, without Nerves of Steel",
        kick.Modifier.DISTURBING_PRESENCE: "Each Disturbing Presence within three squares",
    }
    rows = [
        (in_full.get(modifier, str(modifier)), signed(step))
        for modifier, step in worst.modifiers.items()
    ]
    return (*rows, (kick.STRONG_LEG, "+ST"))
