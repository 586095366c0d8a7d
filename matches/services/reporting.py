"""The quick report: a match from paper, written into the same log."""

from collections.abc import Mapping, Sequence

from matches.console.event_writer import AnswerInput, EventWriter, writer_for
from matches.models import Fixture, Match
from matches.services.starting import begin
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.match import paper
from pbbl.rules.match.events import Deed, FinalWhistle, OnPaper, PlayedOn
from pbbl.rules.match.prompts import Prompt

ROLL_IT_HERE = AnswerInput()


class NotTaken(Refused):
    """The match cannot take some of the report's answers. `reasons` says why, by topic."""

    def __init__(self, reasons: Mapping[str, str]) -> None:
        super().__init__(" ".join(reasons.values()))
        self.reasons = reasons


@once_per_key("report_match", returns=Match)
def report_match(
    act: Act,
    *,
    fixture: Fixture,
    seen: int,
    deeds: Sequence[Deed],
    whistle: FinalWhistle,
    stated: Mapping[str, AnswerInput],
    played_on: PlayedOn | None = None,
) -> Match:
    """Logs a whole match from paper, and starts it first if need be.

    `stated` holds answers by topic. What it leaves open is asked later.
    """
    match = begin(act, fixture)
    writer = writer_for(act, match)
    if len(writer.log) != seen:
        raise Refused(
            "More has been logged since you opened this form. Check it, and send it again."
        )
    if not writer.state.is_on_paper:
        writer.play(OnPaper())
    if played_on:
        writer.play(played_on)
    for play in (*deeds, whistle):
        writer.play(play)
    if paper.needs_a_shoot_out(writer.state) and paper.SHOOT_OUT not in stated:
        raise NotTaken({paper.SHOOT_OUT: paper.NO_WINNER})
    unasked = _give_answers(writer, stated)
    reasons = {
        topic: reason
        for topic, given in unasked.items()
        if (reason := paper.objection_to_unasked(writer.state, topic, given.choice))
    }
    if reasons:
        raise NotTaken(reasons)
    writer.save()
    return match


def _give_answers(writer: EventWriter, stated: Mapping[str, AnswerInput]) -> dict[str, AnswerInput]:
    """Answers each question as it comes up. Returns what was stated, but never asked for."""
    left = dict(stated)
    while True:
        if earlier := _earlier_answer(writer, left):
            writer.strike(earlier)
        elif prompt := next(
            (each for each in writer.state.prompts.open if each.topic in left), None
        ):
            _answer(writer, prompt, left.pop(prompt.topic))
        else:
            return {topic: given for topic, given in left.items() if given != ROLL_IT_HERE}


def _earlier_answer(writer: EventWriter, stated: Mapping[str, AnswerInput]) -> str | None:
    """Returns the id of a logged answer that the report must replace, left by an undone whistle.

    The site never rolls again for a question that has its answer.
    """
    for event, prompt in writer.state.prompts.answered.items():
        given = stated.get(prompt.topic)
        if given is not None and not (given == ROLL_IT_HERE and prompt.dice):
            return event
    return None


def _answer(writer: EventWriter, prompt: Prompt, given: AnswerInput) -> None:
    if given == ROLL_IT_HERE and not prompt.dice:
        given = AnswerInput(choice=next(iter(prompt.choices)))
    try:
        writer.answer(prompt, given)
    except Refused as refusal:
        reason = str(refusal)
        if given.choice:
            reason += f" It can be: {', '.join(prompt.choices.values())}."
        raise NotTaken({prompt.topic: reason}) from None
