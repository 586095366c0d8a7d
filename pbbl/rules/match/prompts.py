"""The questions that the referee puts, and the answers that the log already holds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal
from zlib import crc32

from pbbl.rules.dice import Dice, Roll
from pbbl.rules.hooks import Rule
from pbbl.rules.match.events import Answer, Event
from pbbl.rules.match.inducements import Shop
from pbbl.rules.money import gold
from pbbl.rules.sides import Side
from pbbl.rules.values import Value

Part = Literal["result", "injuries", "collapses"]  # Of an abandoned match.
HOUSE_RULE = "house"  # The `Prompt.rule` of all that a league's own rules ask.


def topic_of(rule: str, side: Side, subject: str = "") -> str:
    """Returns the `Prompt.topic` of a prompt with that rule, side and subject."""
    return f"{rule}:{side}:{subject}"


class Amount(Value):
    """The unit and limits of a figure that a coach states instead of rolling."""

    unit: Literal["gold", "fans"]
    most: int
    step: int = 1
    most_to_enter: int | None = None  # A lower limit for a new answer, which a stored one may pass.

    def written(self, amount: int) -> str:
        """Returns a figure in this unit, for display."""
        return gold(amount) if self.unit == "gold" else f"{amount:,}"


class Prompt(Value):
    """A question for a coach, answered by a roll, a choice, an amount or a basket."""

    rule: str  # Part of the key, as `subject` is: a released one never changes.
    title: str
    hint: str
    side: Side
    cause: str = ""  # The event that brought it up.
    subject: str = ""
    dice: Dice | None = None
    choices: dict[str, str] = {}
    amount: Amount | None = None
    shop: Shop | None = None
    is_decision: bool = False  # A coach must decide; it is never rolled for him.
    draws_lots: bool = False  # The die only picks one of the choices.
    needs_faces: bool = False  # A total would not do, so dice from the table come as a choice.
    is_optional: bool = False  # The match can be confirmed without it.
    follows: str = ""  # The id of the answer that it offers to improve on.
    is_fleeting: bool = False  # It is shown only until the next play.
    see_also: tuple[str, ...] = ()  # The keys of the rules that modify its roll.
    step: str = ""  # Before kick-off. The queue fills it in.
    asked_by: str = ""  # The key of the rule in force that asks, if any. The queue fills it in.
    needed_for: Part | None = None  # If a ruling strikes that out, it is no longer asked.

    @property
    def key(self) -> str:
        """The identifier that a stored answer holds.

        It has no wording in it, so the words may change. It has the dice, so that a 2D6 is never
        read as the 3D6 that a changed result asks for.
        """
        dice = self.dice.notation if self.dice and not self.draws_lots else ""
        return f"{self.rule}:{self.cause}:{self.side}:{self.subject}:{dice}"

    @property
    def topic(self) -> str:
        """An identifier of the question that ignores its dice and the event that caused it."""
        return topic_of(self.rule, self.side, self.subject)

    @property
    def fingerprint(self) -> str:
        """A short hash of the key and the wording, which changes if either does."""
        text = f"{self.key} {self.title} {self.hint}"
        return f"{crc32(text.encode()):x}"

    @property
    def is_plain_roll(self) -> bool:
        """Whether it is dice with nothing to decide, so that the site may roll it."""
        return self.dice is not None and not self.is_decision

    @property
    def is_on_the_card(self) -> bool:
        """Whether it belongs on the card of the drive in which it is offered."""
        return self.is_optional and not (self.is_fleeting or self.follows)

    @property
    def takes_a_total(self) -> bool:
        """Whether a coach can answer it by giving the total of his own dice."""
        return self.dice is not None and not (self.draws_lots or self.needs_faces)

    def rolled(self, roll: Roll) -> Answer:
        """Returns the answer that this roll gives.

        A lot stores the choice that it drew, so that it does not move if the choices change.
        """
        drawn = list(self.choices)[roll.total - 1] if self.draws_lots else None
        return Answer(prompt=self.key, title=self.title, roll=roll, choice=drawn)

    def objection_on_entry(self, answer: Answer) -> str:
        """Like `objection`, but only for an answer that is being entered."""
        most = self.amount and self.amount.most_to_enter
        if self.amount and most and (answer.amount or 0) > most:
            return f"This result pays {self.amount.written(most)} at most."
        return ""

    def objection(self, answer: Answer) -> str:
        """Returns why the answer does not fit this prompt, or "" if it does."""
        if answer.basket is not None:
            return self.shop.obstacle(answer.basket) if self.shop else "Nothing is on sale here."
        if answer.amount is not None:
            if self.amount is None:
                return "This is not a figure to state."
            if answer.amount % self.amount.step:
                return f"It comes in steps of {self.amount.written(self.amount.step)}."
            fits = 0 <= answer.amount <= self.amount.most
            return "" if fits else f"{self.title}: {self.amount.written(self.amount.most)} at most."
        if answer.roll is None or self.draws_lots:
            return "" if answer.choice in self.choices else "That is not one of the choices."
        if self.dice is None:
            return "This is a choice, not a roll."
        if self.needs_faces and not answer.roll.faces:
            return "The total does not matter here: tap how the dice fell."
        if answer.roll.total not in self.dice.totals:
            return f"{self.dice} cannot roll {answer.roll.total}: it gives {self.dice.span}."
        return ""


class Reply(Value):
    """A prompt together with its answer, and the event that logged it."""

    event: Event
    prompt: Prompt
    answer: Answer

    @property
    def total(self) -> int:
        """The total that was rolled, or 0 if the answer is not a roll."""
        return self.answer.roll.total if self.answer.roll else 0

    @property
    def amount(self) -> int:
        """The figure that was stated, or 0 if there is none."""
        return self.answer.amount or 0

    @property
    def choice(self) -> str:
        """The key of the choice that was made, or "" if there is none."""
        return self.answer.choice or ""


class PromptQueue:
    """Matches prompts to stored answers, and keeps those that have none."""

    def __init__(self, events: Iterable[Event], originals: Mapping[str, str]) -> None:
        self._originals = originals
        self.step = ""
        self.asker = ""  # The key of the rule that is acting.
        self.open: list[Prompt] = []
        self.answered: dict[str, Prompt] = {}  # By the event that answered.
        self._answers: dict[str, list[tuple[Event, Answer]]] = defaultdict(list)
        for event in events:
            if isinstance(event.body, Answer):
                self._answers[event.body.prompt].append((event, event.body))

    @contextmanager
    def on_behalf_of(self, rule: Rule) -> Iterator[None]:
        """Marks each prompt that is put meanwhile as that rule's own."""
        earlier = self.asker
        self.asker = rule.key
        try:
            yield
        finally:
            self.asker = earlier

    def recall(self, prompt: Prompt) -> Reply | None:
        """Returns the stored reply, or None. Unlike `ask`, it never opens the prompt."""
        prompt = self._as_put(prompt)
        for event, answer in self._answers.get(prompt.key, ()):
            if not prompt.objection(answer):
                self.answered[event.id] = prompt
                return Reply(event, prompt, answer)
        return None

    def ask(self, prompt: Prompt) -> Reply | None:
        """Returns the stored reply. With none, it adds the prompt to `open` and returns None."""
        reply = self.recall(prompt)
        if reply is None:
            self.open.append(self._as_put(prompt))
        return reply

    def waive(self, part: Part) -> None:
        """Withdraws the open prompts that only that part of the match needs."""
        self.open = [prompt for prompt in self.open if prompt.needed_for != part]

    def original(self, event: str) -> str:
        """Returns the id by which an event is known in prompts, however it has been corrected."""
        return self._originals.get(event, event)

    def _as_put(self, prompt: Prompt) -> Prompt:
        # A corrected event keeps the dice of the one that it replaced.
        cause = self.original(prompt.cause)
        return prompt.but(cause=cause, step=self.step, asked_by=self.asker)
