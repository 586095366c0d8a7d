"""The one class that plays a league's own rules in a match, whatever holds them."""

from collections.abc import Iterator

from pbbl.rules.hooks import DriveStart, Moment, Reminder, Rule, Step
from pbbl.rules.house import grammar, on_paper, outcomes, sentences
from pbbl.rules.house.holders import Holder, holder_of, holders
from pbbl.rules.house.match_effects import Application
from pbbl.rules.house.match_facts import facts_at, sides_for
from pbbl.rules.house.rule import HouseRule, When
from pbbl.rules.house.turn import Turn, lasts
from pbbl.rules.match.inducement_rules import rules_of
from pbbl.rules.match.prompts import HOUSE_RULE, Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums.inventions import MOMENT_OF
from pbbl.rules.stadiums.venue import Venue

_PRIORITIES = {"upgrade": -1, "inducement": -2, "trophy": -3, "competition": -4, "league": -5}
_ONCE_HIRED = Step("own_inducements", "What was hired", before="cards")


def in_force_at_the_start(match: MatchState) -> Iterator[Rule]:
    """Yields the rules of all that is held as the match begins."""
    snapshot = match.snapshot
    for holder in (each for each in holders(snapshot.rules) if each.rules):
        if holder.kind == "upgrade" and match.venue.ground.has(holder.key):
            yield HouseRules(holder, owner="home")
        elif holder.kind == "trophy":
            winners = (side for side in SIDES if holder.key in snapshot.team(side).trophies)
            yield from (HouseRules(holder, owner=side) for side in winners)
        elif holder.kind == "league" or (holder.kind, holder.key) == (
            "competition",
            snapshot.competition,
        ):
            yield HouseRules(holder)


def rules_of_one_more(match: MatchState, side: Side, inducement: str) -> list[Rule]:
    """Returns the rules that one more of that inducement brings to the side."""
    match.side(side).copies[inducement] += 1
    copy = match.side(side).copies[inducement]
    if holder := holder_of(match.snapshot.rules, "inducement", inducement):
        return [HouseRules(holder, owner=side, copy=copy)]
    return [rule.owned_by(side) for rule in rules_of(inducement, copy)]


class HouseRules(Rule):
    """One holder's rules, in force in one match."""

    def __init__(self, holder: Holder, owner: Side | None = None, copy: int = 1) -> None:
        self.holder = holder
        self.key = holder.paragraph
        self.name = holder.name
        self.owner = owner
        self.copy = copy
        self.priority = _PRIORITIES[holder.kind]
        if holder.kind == "inducement":
            self.step = _ONCE_HIRED
        self._in_words: dict[int, str] = {}

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        if self.holder.kind == "upgrade":  # The upgrade says them, at home or in the shop.
            return
        for rule in self.holder.rules:
            moment: Moment | None = MOMENT_OF.get(rule.when)
            if moment and not rule.is_paused:
                text = sentences.sentence(rule, venue.rules)
                yield Reminder(moment, self.holder.label_of(rule), text)

    def before_match(self, match: MatchState) -> None:
        self._play(match, "before")

    def ahead_of_drive(self, match: MatchState, start: DriveStart) -> None:
        if start.scorer:
            self._play(match, "score", start.cause, scorer=start.scorer)
        if start.opens_a_half:
            self._play(match, "half", start.cause)
        if start.is_played:
            self._play(match, "drive", start.cause, may_not_come=start.scorer is not None)

    def after_match(self, match: MatchState) -> None:
        if match.is_on_paper:
            self._ask_what_play_paid(match)
        self._play(match, "after")

    def _rules(self, *moments: When) -> Iterator[tuple[int, HouseRule]]:
        for number, rule in enumerate(self.holder.rules):
            if rule.when in moments and not rule.is_paused:
                yield number, rule

    def _play(
        self,
        match: MatchState,
        when: When,
        cause: str = "",
        *,
        scorer: Side | None = None,
        may_not_come: bool = False,
    ) -> None:
        for number, rule in self._rules(when):
            if match.is_on_paper and on_paper.needs_the_order_of_play(rule):
                continue
            facts = facts_at(match, (when, cause), when)
            sides = sides_for(rule, match, owner=self.owner, scorer=scorer)
            sides = [side for side in sides if not outcomes.rules_out(rule.conditions, facts[side])]
            applications = [self._application(match, number, side, cause) for side in sides]
            turn = Turn(rule, applications, facts)
            if may_not_come and applications and lasts(rule):
                turn.take_if_the_drive_is_played()
            else:
                turn.take()

    def _ask_what_play_paid(self, match: MatchState) -> None:
        facts = facts_at(match, ("after", ""), "after")
        for number, rule in self._rules(*grammar.DURING_PLAY):
            if not on_paper.needs_the_order_of_play(rule):
                continue
            sides = sides_for(rule, match, owner=self.owner) if rule.who != "scorer" else SIDES
            for side in sides:
                if not outcomes.rules_out(on_paper.fixed_conditions(rule), facts[side]):
                    on_paper.ask_for_the_outcome(self._application(match, number, side, ""), rule)

    def _application(self, match: MatchState, number: int, side: Side, cause: str) -> Application:
        rule = self.holder.rules[number]
        label = self.holder.label_of(rule)
        if number not in self._in_words:
            self._in_words[number] = sentences.sentence(rule, match.snapshot.rules)
        prompt = Prompt(
            rule=HOUSE_RULE,
            title=label if rule.shared else f"{label}: {match.side(side).name}",
            hint=self._in_words[number],
            side="home" if rule.shared else side,
            cause=cause,
            subject=f"{self.holder.id}.{number}.{self.owner or ''}{self.copy}",
            dice=rule.dice,
            needed_for="result",
        )
        return Application(
            match=match,
            side=side,
            when=rule.when,
            label=label,
            paragraph=self.key,
            prompt=prompt,
            hire=rules_of_one_more,
        )
