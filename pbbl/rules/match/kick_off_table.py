"""The kick-off table, with the modifiers of the rules in force."""

from pbbl.rules import hirelings
from pbbl.rules.dice import D3, D6, TWO_D6, Dice, chances_of
from pbbl.rules.hooks import RollFor
from pbbl.rules.match import skies
from pbbl.rules.match.kick_off_results import USES_THE_FANS, KickOff
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import Item
from pbbl.rules.sides import SIDES, Side, other
from pbbl.rules.words import signed

TABLE = {
    2: (KickOff.GET_THE_REF, "Each team gains a Bribe."),
    3: (
        KickOff.RIOT,
        "Receivers on turn 7: both markers go back 1. Receivers yet to play this half: forward 1.",
    ),
    4: (KickOff.PERFECT_DEFENCE, "The kicking team sets up again."),
    5: (KickOff.HIGH_KICK, "A receiver outside tackle zones may move under the ball."),
    6: (KickOff.CHEERING_FANS, "The higher gains a re-roll for the half, and both do on a tie."),
    7: (KickOff.CHANGING_WEATHER, "Roll the weather again."),
    8: (
        KickOff.BRILLIANT_COACHING,
        "The higher gains a re-roll for the half, and both do on a tie.",
    ),
    9: (KickOff.QUICK_SNAP, "Each receiver may move a square."),
    10: (KickOff.BLITZ, "The kicking team has a free turn, without its marked players."),
    11: (KickOff.THROW_A_ROCK, "The lower side, or both on a tie, takes an injury roll."),
    12: (KickOff.PITCH_INVASION, "A D6 for each player on the pitch."),
}
INVASION_STUNS_ON = 6


def chance_of_a_result(*results: KickOff) -> float:
    """Returns the chance that a roll on the table gives one of those results."""
    chances = chances_of(TWO_D6)
    return sum(chances[total] for total, (result, _) in TABLE.items() if result in results)


def roll(state: MatchState, cause: str) -> None:
    """Offers the roll on the table, and then whatever its result calls for."""
    notes = filter(None, (rule.kick_off_note() for rule in state.venue.in_force))
    prompt = Prompt(
        rule="kick_off",
        title="The kick-off table",
        hint=" ".join(["Tap the 2D6, and the ground's modifiers are worked in.", *notes]),
        side="home",
        cause=cause,
        dice=TWO_D6,
    )
    reply = state.offer(prompt)
    if reply is None:
        return
    result, effect = TABLE[reply.total]
    state.note(reply, f"{result}. {effect}", side=None)
    for rule in state.venue.in_force:
        with state.prompts.on_behalf_of(rule):
            if rule.stops_kick_off_result(state, cause, result):
                return
    if result == KickOff.GET_THE_REF:
        for side in SIDES:
            state.side(side).supplies[hirelings.BRIBES] += 1
    elif result == KickOff.RIOT:
        _riot(state, prompt)
    elif result == KickOff.CHANGING_WEATHER:
        skies.change_the_weather(state, cause or "first-drive")
    elif result == KickOff.PITCH_INVASION:
        _invasion(state, prompt, result)
    elif result == KickOff.THROW_A_ROCK:
        for side in _contest(state, prompt, result, D6):
            text = f"A random player of {state.side(other(side)).name} takes an injury roll."
            state.remind("The rock", text)
    elif result in USES_THE_FANS:
        for side in _contest(state, prompt, result, D3):
            state.side(side).reroll_changes.append(Item(result, 1))
            state.remind(result, f"{state.side(side).name} gain a re-roll for the half.")


def _riot(state: MatchState, prompt: Prompt) -> None:
    hint = "Otherwise a D6: both markers go forward 1 on 1–3, and back 1 on 4–6."
    if reply := state.offer(prompt.but(rule="riot", title="The Riot", hint=hint, dice=D6)):
        direction = "forward" if reply.total <= 3 else "back"
        state.note(reply, f"Both turn markers go {direction} 1.")


def bonuses(state: MatchState, prompt: Prompt, side: Side, result: KickOff) -> dict[str, int]:
    """Returns what that side adds to its roll for a kick-off result, under each label."""
    roster = state.snapshot.team(side).roster
    found = {"FAME": state.fame(side), "Fan Favourite": _favourites(state, prompt, side)}
    if result == KickOff.CHEERING_FANS:
        found["cheerleaders"] = roster.cheerleaders
    if result == KickOff.BRILLIANT_COACHING:
        found["assistant coaches"] = roster.assistant_coaches
    found |= state.venue.kick_off_bonuses(side, result)
    return {name: bonus for name, bonus in found.items() if bonus}


def _favourites(state: MatchState, prompt: Prompt, side: Side) -> int:
    """Returns how many Fan Favourites are on the pitch: all, unless the coach says otherwise."""
    team = state.side(side)
    most = sum("Fan Favourite" in player.skills for player in team.available)
    if not most:
        return 0
    question = prompt.but(
        rule="favourites",
        title=f"Fan Favourites of {team.name} on the pitch",
        hint=f"Counted as {most} unless you say otherwise.",
        side=side,
        dice=None,
        choices={str(n): str(n) for n in range(most + 1)},
    )
    reply = state.offer(question)
    if reply is None:
        return most
    state.note(reply, f"{team.name} have {reply.choice} on the pitch.", kind="declined")
    return int(reply.choice)


def _written(found: dict[str, int]) -> str:
    return ", ".join(f"{signed(bonus)} {name}" for name, bonus in found.items()) or "no modifier"


def _contest(state: MatchState, prompt: Prompt, result: KickOff, die: Dice) -> list[Side]:
    """Returns the side with the higher total, both on a tie, or neither until both have rolled."""
    totals: dict[Side, int] = {}
    for side in SIDES:
        name = state.side(side).name
        found = bonuses(state, prompt, side, result)
        asked = prompt.but(
            rule="contest",
            title=f"{result}: {name}",
            hint=f"{die}, {_written(found)}.",
            side=side,
            subject=result.value,
            dice=die,
            see_also=_rules_that_modify(state, side, result),
        )
        if reply := state.offer(asked):
            totals[side] = reply.total + sum(found.values())
            state.note(reply, f"{name} total {totals[side]} ({_written(found)}).")
    if len(totals) < len(SIDES):
        return []
    return [side for side in SIDES if totals[side] == max(totals.values())]


def _invasion(state: MatchState, prompt: Prompt, result: KickOff) -> None:
    for side in SIDES:
        found = bonuses(state, prompt, side, result)
        target = max(2, INVASION_STUNS_ON - sum(found.values()))  # Never on a natural 1.
        victims = state.side(other(side)).name
        text = f"Each player of {victims} is stunned on {target}+ ({_written(found)})."
        injury = state.venue.modifiers(RollFor("invasion_injury", other(side)))
        if injury:
            why = ", ".join(rule.modifier_in_words(amount) for rule, amount in injury.items())
            text = (
                f"Each player of {victims} is hit on {target}+ ({_written(found)}), and takes an "
                f"injury roll ({why}). Log a casualty from it as the crowd's."
            )
        changed_by = [*_rules_that_modify(state, side, result), *(rule.key for rule in injury)]
        state.remind(result, text, see_also=changed_by)


def _rules_that_modify(state: MatchState, side: Side, result: KickOff) -> tuple[str, ...]:
    return state.venue.modified_by(RollFor("kick_off", side, result))
