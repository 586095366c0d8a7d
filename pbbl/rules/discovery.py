"""Finding the classes of a package, so that a new one needs only its own file."""

from importlib import import_module
from pkgutil import iter_modules
from typing import TypeVar

T = TypeVar("T")


def subclasses_in(package_name: str, base: type[T]) -> list[type[T]]:
    """Imports each module of the package, and returns the subclasses of `base` that it defines."""
    found: list[type[T]] = []
    for entry in iter_modules(import_module(package_name).__path__):
        module = import_module(f"{package_name}.{entry.name}")
        found += [
            each
            for each in vars(module).values()
            if isinstance(each, type) and issubclass(each, base)
            if each.__module__ == module.__name__
        ]
    return found
