"""Immutable values that can be stored as JSON and read back."""

from importlib import resources
from typing import Any, Self, TypeVar, dataclass_transform

import msgspec

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
class Value(msgspec.Struct, frozen=True):
    """The base of every immutable record in the rules. Values are equal if their fields are."""

    def but(self, **changes: object) -> Self:
        """Returns a copy with those fields changed."""
        return msgspec.structs.replace(self, **changes)


def to_json(value: object) -> Any:
    """Returns a value as plain dicts and lists, ready for a JSON column."""
    # Through text, so that what is held in memory equals what the database gives back.
    return msgspec.json.decode(msgspec.json.encode(value))


def from_json(kind: type[T], data: object) -> T:
    """Returns stored JSON as that type. Raises `msgspec.ValidationError` if it is not one."""
    return msgspec.convert(data, kind, str_keys=True)


def data_file(name: str, kind: type[T]) -> T:
    """Reads a TOML or JSON file in `pbbl/rules/data` as that type."""
    content = resources.files("pbbl.rules").joinpath("data", name).read_bytes()
    decode = msgspec.toml.decode if name.endswith(".toml") else msgspec.json.decode
    return decode(content, type=kind)
