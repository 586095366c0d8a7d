"""A roll that the coaches call for when the play needs it, such as a ball at a wall."""

from pbbl.rules.hooks import Rule
from pbbl.rules.match.events import Event, InPlay
from pbbl.rules.match.state import MatchState


def on_request(match: MatchState) -> dict[str, Rule]:
    """Returns the rules in force that have a roll to call for, by their keys."""
    return {rule.key: rule for rule in match.venue.in_force if rule.on_request}


class Requested(InPlay, tag="requested"):
    """The coaches call for the roll of the rule with that key."""

    rule: str

    def in_words(self, match: MatchState) -> str:
        rule = on_request(match).get(self.rule)
        return f"{rule.on_request}." if rule else "A roll is called for."

    def fault(self, match: MatchState) -> str:
        return "" if self.rule in on_request(match) else "This ground has no such roll."

    def record(self, match: MatchState, event: Event) -> None:
        rule = on_request(match)[self.rule]
        with match.prompts.on_behalf_of(rule):
            rule.when_requested(match, event.id)
