"""Writing, pausing and removing one rule, of the league's or of a coach's idea."""

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner
from pbbl.leagues.models import Act
from pbbl.rules.house.checks import fault_in
from pbbl.rules.house.holders import Holder, holders, with_holder, with_rule
from pbbl.rules.house.rule import HouseRule
from pbbl.rules.values import to_json
from pbbl.teams.permissions import team_as_coach
from pbbl.teams.rule_changes import change_the_rules
from stadiums.models import Idea

MOST_OF_AN_IDEA = 12


class RuleIsGone(Refused):
    def __init__(self) -> None:
        super().__init__("That rule was changed or removed after you opened the page.")


@once_per_key("write_house_rule")
def write_rule(act: Act, *, holder: str, rule: HouseRule | None, in_place_of: str = "") -> None:
    """Adds a rule to the holder with that id, or puts it in place of the one with that fingerprint.

    With no rule, that one is removed.
    """
    require_commissioner(act)
    rules = act.league.rules
    changed = _rewritten(act, _holder(act, holder), rule, in_place_of)
    change_the_rules(act, with_holder(rules, changed))


@once_per_key("pause_house_rule")
def pause_rule(act: Act, *, holder: str, fingerprint: str, is_paused: bool) -> None:
    require_commissioner(act)
    found = _holder(act, holder)
    rule = found.rule(fingerprint)
    changed = rule and with_rule(found, rule.but(is_paused=is_paused), in_place_of=fingerprint)
    if not changed:
        raise RuleIsGone
    change_the_rules(act, with_holder(act.league.rules, changed))


@once_per_key("write_idea_rule")
def write_idea_rule(act: Act, *, idea: Idea, rule: HouseRule | None, in_place_of: str = "") -> None:
    """Like `write_rule`, for an idea that still waits for the commissioner."""
    team = team_as_coach(act, idea.team)
    idea = fresh(idea)
    if idea.status != Idea.Status.WAITING:
        raise Refused(f"That idea is {idea.status}, so its rules can no longer be changed here.")
    rules = _rewritten(act, holder_of_an_idea(idea), rule, in_place_of).rules
    if len(rules) > MOST_OF_AN_IDEA:
        raise Refused(f"An idea carries {MOST_OF_AN_IDEA} rules at most.")
    idea.proposal = to_json(idea.as_proposed.but(rules=rules))
    idea.save(update_fields=["proposal"])
    act.describe(
        f"Changed the rules of {idea}, the idea of {team}.", act.league.url("idea", idea.pk)
    )


def holder_of_an_idea(idea: Idea) -> Holder:
    proposal = idea.as_proposed
    return Holder("upgrade", f"idea-{idea.pk}", proposal.name, proposal.rules)


def _holder(act: Act, holder_id: str) -> Holder:
    for holder in holders(act.league.rules):
        if holder.id == holder_id:
            return holder
    raise Refused("What held that rule has been removed.")


def _rewritten(act: Act, holder: Holder, rule: HouseRule | None, in_place_of: str) -> Holder:
    if rule:
        if fault := fault_in(rule, holder.kind, act.league.rules):
            raise Refused(fault)
        if rule.fingerprint != in_place_of and holder.rule(rule.fingerprint):
            raise Refused("That very rule is there already.")
        if old := holder.rule(in_place_of):
            rule = rule.but(is_paused=old.is_paused)
    changed = with_rule(holder, rule, in_place_of=in_place_of)
    if changed is None:
        raise RuleIsGone
    return changed
