"""The rule book's text, as `data/book.toml` holds it."""

from pbbl.rules.settings import Rules
from pbbl.rules.values import Value, data_file


class Paragraph(Value):
    """A titled part of the rule book, about one rule, upgrade or skill."""

    key: str
    title: str
    text: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()  # Where the authors' text is silent, or can be read two ways.
    ours: tuple[str, ...] = ()  # What is played here, and is not in their text.
    played: str = ""  # Where the site plays it.
    prompts: tuple[str, ...] = ()  # The `Prompt.rule` of each prompt that it explains.
    needs: str = ""  # The setting without which it is left out.
    table: str = ""
    price: str = ""
    effects: tuple[str, ...] = ()


class Chapter(Value):
    """One page of the rule book."""

    key: str
    title: str
    summary: str
    needs: str = ""
    credit: str = ""  # The key of its authors' line in `credits`.
    paragraphs: tuple[Paragraph, ...] = ()  # Those of upgrades and skills come from the code.


class _Text(Value):
    chapters: tuple[Chapter, ...]
    credits: dict[str, str]
    skills_played: dict[str, str]
    by_setting: dict[str, dict[str, str]]


TEXT = data_file("book.toml", _Text)


def is_in_play(part: Chapter | Paragraph, rules: Rules) -> bool:
    """Whether the league has that part of the book switched on."""
    return not part.needs or bool(getattr(rules, part.needs))
