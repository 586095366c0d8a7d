"""One line of a to-do list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Task:
    text: str
    action: str
    url: str
    detail: str = ""
    is_done: bool = False
