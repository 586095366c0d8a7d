"""The starting points that a new league chooses between."""

from pbbl.rules.setting_notes import NOTES
from pbbl.rules.settings import Rules
from pbbl.rules.values import Value, data_file

# A new league follows the letter of the house rules, wherever a setting offers another way.
TO_THE_LETTER = {name: note.as_written for name, note in NOTES.items() if note.rules}
AS_WRITTEN = Rules().but(**TO_THE_LETTER)


class Preset(Value):
    """A named set of rules, with what a commissioner should know before choosing it."""

    name: str
    summary: str
    makes_useless: str
    rules: Rules


DEFAULT_PRESET = "stadiums-matter"
PRESETS = {
    key: preset.but(rules=preset.rules.but(**TO_THE_LETTER))
    for key, preset in data_file("presets.toml", dict[str, Preset]).items()
}
