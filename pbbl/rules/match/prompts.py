"""The questions that the referee puts, and the answers that the log already holds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from zlib import crc32

from pbbl.rules.dice import Dice
from pbbl.rules.match.events import Answer, Event
from pbbl.rules.match.snapshot import Side
from pbbl.rules.values import Value


class Prompt(Value):
    rule: str
    title: str
    hint: str
    side: Side
    cause: str = ""  # The event that brought it up.
    subject: str = ""
    dice: Dice | None = None
    choices: dict[str, str] = {}
    is_decision: bool = False  # A coach must decide; it is never rolled for him.
    draws_lots: bool = False  # The die only picks one of the choices.

    @property
    def key(self) -> str:
        """With the dice, so that a 2D6 is never read as the 3D6 that a changed result asks for."""
        return f"{self.rule}:{self.cause}:{self.side}:{self.subject}:{self.dice or ''}"

    @property
    def fingerprint(self) -> str:
        """Differs when anything about the question does."""
        return f"{crc32(repr(self).encode()):x}"

    @property
    def is_plain_roll(self) -> bool:
        return self.dice is not None and not self.is_decision

    def objection(self, answer: Answer) -> str:
        """Why the answer does not fit, or nothing."""
        if answer.roll is None:
            return "" if answer.choice in self.choices else "That is not one of the choices."
        if self.dice is None:
            return "This is a choice, not a roll."
        if answer.roll.total not in self.dice.totals:
            return f"{self.dice} cannot roll {answer.roll.total}: it gives {self.dice.span}."
        return ""


class Reply(Value):
    event: str
    prompt: Prompt
    answer: Answer

    @property
    def total(self) -> int:
        return self.answer.roll.total if self.answer.roll else 0

    @property
    def choice(self) -> str:
        if self.prompt.draws_lots and self.answer.roll:
            return list(self.prompt.choices)[self.total - 1]
        return self.answer.choice or ""


class Desk:
    """Matches prompts to stored answers, and keeps those that have none."""

    def __init__(self, events: Iterable[Event], originals: Mapping[str, str]) -> None:
        self._originals = originals
        self.due: list[Prompt] = []
        self.heard: set[str] = set()
        self._answers: dict[str, list[tuple[str, Answer]]] = defaultdict(list)
        for event in events:
            if isinstance(event.body, Answer):
                self._answers[event.body.prompt].append((event.id, event.body))

    def ask(self, prompt: Prompt) -> Reply | None:
        # A corrected event keeps the dice of the one that it replaced.
        prompt = prompt.but(cause=self._originals.get(prompt.cause, prompt.cause))
        for event, answer in self._answers.get(prompt.key, ()):
            if not prompt.objection(answer):
                self.heard.add(event)
                return Reply(event, prompt, answer)
        self.due.append(prompt)
        return None
