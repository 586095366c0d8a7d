"""From a pack's text to its tables, with the place and the cause of any fault."""

import re
import tomllib
from typing import Any

import msgspec

from pbbl.rules.house.packs.shapes import Table
from pbbl.rules.values import T

MOST_BYTES = 2**20
TOO_LARGE = "That is larger than a pack can be, which is 1 MB."
_MOST_DOTS = 100  # On one line. A dotted key takes the parser time by the square of its length.
_TYPES = {
    "int": "a whole number",
    "float": "a number with a point",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}


class BadPack(ValueError):
    """A pack cannot be used. The message gives the place and the cause."""


def tables_in(text: str) -> Table:
    """Returns what the TOML holds."""
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise BadPack(TOO_LARGE)
    for number, line in enumerate(text.splitlines(), start=1):
        if line.count(".") > _MOST_DOTS:
            raise BadPack(f"Line {number} has more than {_MOST_DOTS} dots.")
    try:
        tables = tomllib.loads(text)
    except RecursionError:
        raise BadPack("Its lists or tables are nested too deeply.") from None
    except ValueError as error:
        has_curly_quotes = re.search(r"=\s*[“”‘’]", text)
        advice = " Its quotes are curly: save it as plain text, with straight ones."
        cause = f"That is not TOML: {str(error)[:200]}."
        raise BadPack(cause + advice if has_curly_quotes else cause) from None
    if not tables:
        raise BadPack("That pack is empty.")
    return tables


def read_as(kind: type[T], data: Any, place: str = "") -> T:
    """Returns part of a pack as that type. `place` says where in the pack it is."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        where = ", ".join(filter(None, [place, *_steps(path.removesuffix("`"))]))
        raise BadPack(f"{where or 'At the top of the pack'}: {_in_plain_words(cause)}.") from None


def _steps(path: str) -> list[str]:
    """Returns ".then[0].gold" as "then 1" and "gold"."""
    steps = re.findall(r"\.(\w+)(?:\[([0-9]+)\])?", path)
    return [f"{key} {int(index) + 1}" if index else key for key, index in steps]


def _in_plain_words(cause: str) -> str:
    cause = cause[:200].replace(" | null", "")
    cause = cause.replace("Object contains unknown field", "there is no key")
    cause = cause.replace("Object missing required field", "it needs the key")
    cause = cause.replace("Invalid enum value", "it cannot be").replace("Expected", "expected")
    if cause.startswith("expected"):
        cause = re.sub(r"\w+", lambda word: _TYPES.get(word[0], word[0]), cause)
        return cause.replace("`", "").replace(" | ", " or ")
    return re.sub("`([^`]*)`", r"“\1”", cause)


def require_known_keys(given: Any, kept: Any, place: str) -> None:
    """Refuses any key, at any depth, that reading the tables has dropped."""
    if isinstance(given, dict) and isinstance(kept, dict):
        for key, value in given.items():
            if key not in kept:
                raise BadPack(f"{place}: there is no key “{key[:40]}”.")
            require_known_keys(value, kept[key], f"{place}, {key}")
    elif isinstance(given, list) and isinstance(kept, list):
        for number, (value, read) in enumerate(zip(given, kept, strict=False), start=1):
            require_known_keys(value, read, f"{place} {number}")
