"""What a paper report must say, and why a match cannot take what it says."""

from collections.abc import Sequence

from pbbl.rules.match.events import Deed, Event, FinalWhistle, OnPaper
from pbbl.rules.match.plays.casualty import Casualty
from pbbl.rules.match.postgame import FAN_FACTOR_STEPS
from pbbl.rules.match.prompts import HOUSE_RULE, Prompt, topic_of
from pbbl.rules.match.referee import referee
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import SIDES, Side

SHOOT_OUT = topic_of("shoot_out", "home")
NO_WINNER = "A play-off needs a winner. Say who won the shoot-out, or put the score right."

# Not asked for only where no answer could change the pitch.
_WEAR = {topic_of(rule, "home") for rule in ("cut", "track", "tending")}


def rolls_of_the_rules(state: MatchState) -> list[Prompt]:
    """Returns the rolls and sums that the rules in force still need, whoever wins."""
    answered = {prompt.topic for prompt in state.prompts.answered.values()}
    found: dict[str, Prompt] = {}
    for loser in SIDES:
        ending = FinalWhistle(conceded_by=loser, was_forced=True)
        trial = referee(state.snapshot, [Event("paper", OnPaper()), Event("end", ending)])
        for prompt in trial.due:
            is_for_the_form = prompt.amount or (prompt.is_plain_roll and not prompt.draws_lots)
            if prompt.asked_by and is_for_the_form and prompt.topic not in answered:
                found.setdefault(prompt.topic, prompt)
    return list(found.values())


def slip_in(state: MatchState, casualty: Casualty, *, earlier: Sequence[Deed]) -> str:
    """Returns why a report cannot have that casualty after its `earlier` deeds, or ""."""
    dead = {
        (each.side, each.player)
        for each in earlier
        if isinstance(each, Casualty) and each.is_stated_as_fatal
    }
    if casualty.is_stated_as_fatal and (casualty.side, casualty.player) in dead:
        return f"{casualty.who(state)} is dead already."
    return casualty.objection_on_entry(state)


def needs_a_shoot_out(state: MatchState) -> bool:
    """Whether the match is a level play-off, which asks nothing more until it has a winner."""
    return state.snapshot.is_playoff and state.home.score == state.away.score


def objection_to_unasked(state: MatchState, topic: str, choice: str | None) -> str:
    """Returns why the match refuses an answer that it never asked for, or "" if it is harmless."""
    if topic in _WEAR or topic.partition(":")[0] == HOUSE_RULE:
        return ""
    if topic == SHOOT_OUT:
        return f"There is no shoot-out at {state.home.score}–{state.away.score}."
    for side in SIDES:
        if topic == topic_of("mvp", side) and side == state.gave_up:
            return f"{state.side(side).name} conceded by choice, so they have no MVP."
        if topic == topic_of("fan_factor", side):
            return _objection_to_fan_factor(state, side, choice)
    return "This match has no use for that. Leave it out."


def _objection_to_fan_factor(state: MatchState, side: Side, choice: str | None) -> str:
    step = sum(state.side(side).fan_factor_steps)
    if choice == str(step):
        return ""
    return f"After this result there is no roll. It can only be: {FAN_FACTOR_STEPS[step]}."
