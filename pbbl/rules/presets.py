"""The starting points that a new league chooses between."""

from pbbl.rules.money import K
from pbbl.rules.settings import Rules
from pbbl.rules.values import Value


class Preset(Value):
    name: str
    summary: str
    makes_useless: str
    rules: Rules


DEFAULT_PRESET = "stadiums-matter"
PRESETS = {
    DEFAULT_PRESET: Preset(
        name="Stadiums matter",
        summary="Crowds grow fast with Fan Factor, seats earn gold, and re-rolls need upkeep.",
        makes_useless="Every upgrade has a use, though extra seats stay empty until Fan Factor "
        "reaches about 5.",
        rules=Rules(fans="classic", seat_income=10 * K, reroll_upkeep=True),
    ),
    "core-economy": Preset(
        name="Core economy",
        summary="Crowds and gold exactly as in the core rules. Grounds still change matches.",
        makes_useless="Seats earn nothing and are rarely filled, so Capacity Expansions only "
        "count towards a Stadium. The Training Room cannot be bought.",
        rules=Rules(),
    ),
}
