"""The starting points that a new league chooses between."""

from pbbl.rules.settings import Rules
from pbbl.rules.values import Value, data_file


class Preset(Value):
    """A named set of rules, with what a commissioner should know before choosing it."""

    name: str
    summary: str
    makes_useless: str
    rules: Rules


DEFAULT_PRESET = "stadiums-matter"
PRESETS = data_file("presets.toml", dict[str, Preset])
