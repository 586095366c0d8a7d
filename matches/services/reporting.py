"""The quick report: a match from paper, written into the same log."""

from collections.abc import Mapping, Sequence

from matches.models import Fixture, Match
from matches.scribe import Said, writing
from matches.services.starting import begin
from pbbl.accounts.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.match.events import Deed, FinalWhistle, OnPaper


@once_per_key("report_match", returns=Match)
def report_match(
    act: Act,
    *,
    fixture: Fixture,
    seen: int,
    deeds: Sequence[Deed],
    whistle: FinalWhistle,
    stated: Mapping[str, Said],
) -> Match:
    """Starts the match if need be. `stated` is by topic; what it leaves open is asked later."""
    match = begin(act, fixture)
    with writing(act, match) as scribe:
        if len(scribe.log) != seen:
            raise Refused(
                "More has been logged since you opened this form. Check it, and send it again."
            )
        if not scribe.state.is_on_paper:
            scribe.play(OnPaper())
        for play in (*deeds, whistle):
            scribe.play(play)
        left = dict(stated)
        while prompt := next((each for each in scribe.state.desk.open if each.topic in left), None):
            said = left.pop(prompt.topic)
            if said == Said() and not prompt.dice:
                said = Said(choice=next(iter(prompt.choices)))
            try:
                scribe.answer(prompt, said)
            except Refused as refusal:
                allowed = f" It can be: {', '.join(prompt.choices.values())}." * bool(said.choice)
                raise Refused(f"{prompt.title}: {refusal}{allowed}") from None
    return match
