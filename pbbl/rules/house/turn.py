"""Taking one of a league's own rules at one moment of a match."""

from pbbl.rules.house import grammar, on_paper, outcomes, sentences
from pbbl.rules.house.match_effects import LINE, Application
from pbbl.rules.house.outcomes import Facts
from pbbl.rules.house.rule import Effect, HouseRule
from pbbl.rules.match.prompts import Reply
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import Side

_CHANGES_THE_TAKINGS = ("fame", "fans", "weather", "collapse", "winnings")


def lasts(rule: HouseRule) -> bool:
    """Whether anything that the rule does outlives the match."""
    return any(grammar.EFFECTS[effect.kind].lasts for effect in rule.then)


class Turn:
    """One rule at one moment, for each side that it is for."""

    def __init__(
        self, rule: HouseRule, applications: list[Application], facts: dict[Side, Facts]
    ) -> None:
        self.rule = rule
        self.applications = applications
        self.facts = facts
        self._replies: dict[Side, Reply | None] = {}
        self._shared_rolls_changed: set[int] = set()

    def take(self) -> None:
        """Asks for its roll, if it has one, and does what that comes to."""
        for application in self.applications:
            facts = self.facts[application.side]
            if outcomes.is_known(self.rule, facts):
                self._take_for(application, facts)
            elif application.match.is_on_paper:
                on_paper.ask_for_the_outcome(application, self.rule)

    def take_if_the_drive_is_played(self) -> None:
        """Takes it now, and takes it back if the half turns out to have ended on the score."""
        match = self.applications[0].match
        purses = [each.team.from_rules.purses for each in self.applications]
        lengths = [[len(purse) for purse in own] for own in purses]
        marks = len(match.prompts.open), len(match.timeline), len(match.credits)
        self.take()
        asked = match.prompts.open[marks[0] :]
        told = match.timeline[marks[1] :]
        credited = match.credits[marks[2] :]
        paid = [
            (purse, item)
            for own, sizes in zip(purses, lengths, strict=True)
            for purse, size in zip(own, sizes, strict=True)
            for item in purse[size:]
        ]

        def take_back() -> None:
            for purse, item in paid:
                purse.remove(item)
            for credit in credited:
                match.credits.remove(credit)
            match.prompts.open = [each for each in match.prompts.open if each not in asked]
            match.timeline = [each for each in match.timeline if all(each is not x for x in told)]

        if not any(self._replies.values()):  # A roll that was entered shows that it was played.
            match.if_the_drive_is_not_played.append(take_back)

    def _take_for(self, application: Application, facts: Facts) -> None:
        match = application.match
        reply = self._roll(application) if self.rule.dice else None
        if self.rule.dice and reply is None:
            return
        found = outcomes.outcomes(self.rule, facts.figures, reply.total if reply else 0)
        effects = {n: each for n, each in found.items() if self._counts(n, each, match)}
        if effects or reply:
            self._tell(application, reply, list(effects.values()))
        for number, effect in effects.items():
            application.do(number, effect)

    def _roll(self, application: Application) -> Reply | None:
        match = application.match
        prompt = application.prompt
        if prompt.side not in self._replies:
            changed = {
                each.subject if each.kind == "modify" else each.kind for each in self.rule.then
            }
            if lasts(self.rule):
                ask = match.ask
            elif self.rule.when == "before" and changed.intersection(_CHANGES_THE_TAKINGS):
                ask = match.ask_at_the_table
            else:
                ask = match.offer
            self._replies[prompt.side] = ask(prompt)
        return self._replies[prompt.side]

    def _counts(self, number: int, effect: Effect, match: MatchState) -> bool:
        if effect.kind == "points":
            return match.snapshot.kind == "league"
        if effect.kind in ("spp", "mvps"):
            return match.earns_points
        if effect.kind == "modify" and effect.subject in grammar.SHARED_ROLLS:
            is_first = number not in self._shared_rolls_changed
            self._shared_rolls_changed.add(number)
            return is_first
        return True

    def _tell(self, application: Application, reply: Reply | None, effects: list[Effect]) -> None:
        match = application.match
        phrases = [sentences.does(effect, match.snapshot.rules) for effect in effects]
        text = sentences.what_happened(application.label, application.team.name, phrases)
        stands_out = any(grammar.EFFECTS[effect.kind].lasts for effect in effects)
        kind = LINE if effects else "declined"
        if reply:
            match.note(reply, text, kind=kind, side=application.side, stands_out=stands_out)
        elif stands_out or self.rule.when not in grammar.DURING_PLAY:
            match.tell(None, kind, text, side=application.side, stands_out=stands_out)
        else:
            title = f"{application.label}, for {application.team.name}"
            match.remind(title, sentences.on_its_own(phrases), see_also=[application.paragraph])
