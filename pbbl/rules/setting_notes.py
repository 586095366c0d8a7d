"""The league settings in words."""

from collections.abc import Iterator

from pbbl.rules.money import gold
from pbbl.rules.season.tie_breaks import TIE_BREAKS
from pbbl.rules.settings import Rules
from pbbl.rules.values import Value, data_file


class Note(Value):
    """The label and help of one setting."""

    label: str
    help: str
    is_gold: bool = False
    choices: dict[str, str] = {}
    rules: tuple[str, ...] = ()  # Its paragraphs in the rule book, if the text has a value for it.
    as_written: bool | int | str | None = None

    @property
    def help_in_full(self) -> str:
        """The help, and what the house rules' text has, if it has a value for this."""
        if not self.rules:
            return self.help
        return f"{self.help} By the text's letter: {_in_a_sentence(self.show(self.as_written))}."

    def show(self, value: object) -> str:
        """Returns a value of this setting as a reader sees it."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple):
            return ", ".join(TIE_BREAKS[key].name for key in value) or "none"
        if isinstance(value, int) and self.is_gold:
            return gold(value)
        return self.choices.get(str(value), str(value))


GROUPS = data_file("settings.toml", dict[str, dict[str, Note]])
FURTHER_GROUPS = data_file("further_settings.toml", dict[str, dict[str, Note]])
NOTES = {name: note for group in (GROUPS | FURTHER_GROUPS).values() for name, note in group.items()}
READINGS = tuple(GROUPS["Readings of the stadium text"])


def departures(rule: str, rules: Rules) -> Iterator[str]:
    """Yields a sentence for each setting by which a league departs from the text of that rule."""
    for name, note in NOTES.items():
        value = getattr(rules, name)
        if rule in note.rules and value != note.as_written:
            here, written = (_in_a_sentence(note.show(each)) for each in (value, note.as_written))
            yield f"{note.label}: {here}. By the text's letter: {written}."


def _in_a_sentence(choice: str) -> str:
    return choice[:1].lower() + choice[1:]


def differences(old: Rules, new: Rules) -> Iterator[str]:
    """Yields a sentence for each setting that has changed."""
    for name, note in NOTES.items():
        before = getattr(old, name)
        after = getattr(new, name)
        if before != after:
            yield f"{note.label}: {note.show(after)} (was {note.show(before)})."
