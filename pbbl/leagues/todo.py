"""A task: one line of a to-do list, with the button that leads to doing it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Task:
    text: str
    action: str
    url: str
    detail: str = ""
    is_done: bool = False
