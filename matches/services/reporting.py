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
    """Starts the match if need be. `stated` is by topic; what it leaves open is asked later."""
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
        for topic, said in unasked.items()
        if (reason := paper.objection_to_unasked(writer.state, topic, said.choice))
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
            return {topic: said for topic, said in left.items() if said != ROLL_IT_HERE}


def _earlier_answer(writer: EventWriter, stated: Mapping[str, AnswerInput]) -> str | None:
    """One that outlived an undone whistle, and would stand in place of the report's.

    The site never rolls again for a question that has its answer.
    """
    for event, prompt in writer.state.prompts.answered.items():
        said = stated.get(prompt.topic)
        if said is not None and not (said == ROLL_IT_HERE and prompt.dice):
            return event
    return None


def _answer(writer: EventWriter, prompt: Prompt, said: AnswerInput) -> None:
    if said == ROLL_IT_HERE and not prompt.dice:
        said = AnswerInput(choice=next(iter(prompt.choices)))
    try:
        writer.answer(prompt, said)
    except Refused as refusal:
        reason = str(refusal)
        if said.choice:
            reason += f" It can be: {', '.join(prompt.choices.values())}."
        raise NotTaken({prompt.topic: reason}) from None
