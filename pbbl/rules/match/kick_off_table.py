"""The kick-off table, with the ground worked in."""

from pbbl.rules.dice import D3, D6, TWO_D6, Dice
from pbbl.rules.match import inducements, skies
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import Item
from pbbl.rules.sides import SIDES, Side, other
from pbbl.rules.stadiums import venue
from pbbl.rules.words import listed, signed

TABLE = {
    2: ("Get the Ref", "Each team gains a Bribe."),
    3: (
        "Riot",
        "Receivers on turn 7: both markers go back 1. Receivers yet to play this half: forward 1.",
    ),
    4: ("Perfect Defence", "The kicking team sets up again."),
    5: ("High Kick", "A receiver outside tackle zones may move under the ball."),
    6: ("Cheering Fans", "The higher gains a re-roll for the half, and both do on a tie."),
    7: ("Changing Weather", "Roll the weather again."),
    8: ("Brilliant Coaching", "The higher gains a re-roll for the half, and both do on a tie."),
    9: ("Quick Snap", "Each receiver may move a square."),
    10: ("Blitz", "The kicking team has a free turn, without its marked players."),
    11: ("Throw a Rock", "The lower side, or both on a tie, takes an injury roll."),
    12: ("Pitch Invasion", "A D6 for each player on the pitch."),
}
INVASION_STUNS_ON = 6


def roll(state: MatchState, cause: str) -> None:
    hint = "Tap the 2D6, and the ground's modifiers are worked in."
    if state.venue.ground.has("stewarding"):
        hint += f" Stewarding may stop {listed(venue.CROWD_VIOLENCE)}."
    prompt = Prompt("kick_off", "The kick-off table", hint, "home", cause, "", TWO_D6)
    reply = state.offer(prompt)
    if reply is None:
        return
    result, effect = TABLE[reply.total]
    state.note(reply, f"{result}. {effect}", side=None)
    if state.venue.stewards_can_stop(result) and _stewards_stop(state, prompt, result):
        return
    if result == "Get the Ref":
        for side in SIDES:
            state.side(side).supplies[inducements.BRIBES] += 1
    elif result == "Riot":
        _riot(state, prompt)
    elif result == "Changing Weather":
        skies.change_the_weather(state, cause or "first-drive")
    elif result == "Pitch Invasion":
        _invasion(state, prompt, result)
    elif result == "Throw a Rock":
        for side in _contest(state, prompt, result, D6):
            text = f"A random player of {state.side(other(side)).name} takes an injury roll."
            state.remind("The rock", text)
    elif result in venue.USES_THE_FANS:
        for side in _contest(state, prompt, result, D3):
            state.side(side).reroll_changes.append(Item(result, 1))
            state.remind(result, f"{state.side(side).name} gain a re-roll for the half.")


def _stewards_stop(state: MatchState, prompt: Prompt, result: str) -> bool:
    hint = f"{state.home.name} may stop it on {venue.STEWARDS_STOP_ON}+."
    reply = state.offer(
        prompt.but(
            rule="stewards",
            title="Stewarding",
            hint=hint,
            choices={"no": "Let it happen"},
            is_decision=True,
        )
    )
    if reply is None:
        return False
    stopped = reply.total >= venue.STEWARDS_STOP_ON
    state.note(reply, f"The stewards {'stop it' if stopped else 'do not stop it'}: {result}.")
    return stopped


def _riot(state: MatchState, prompt: Prompt) -> None:
    hint = "Otherwise a D6: both markers go forward 1 on 1–3, and back 1 on 4–6."
    if reply := state.offer(prompt.but(rule="riot", title="The Riot", hint=hint, dice=D6)):
        state.note(reply, f"Both turn markers go {'forward' if reply.total <= 3 else 'back'} 1.")


def bonuses(state: MatchState, prompt: Prompt, side: Side, result: str) -> dict[str, int]:
    roster = state.snapshot.team(side).roster
    found = {
        "FAME": state.fame(side),
        "Fan Favourite": _favourites(state, prompt, side),
        "cheerleaders": roster.cheerleaders * (result == "Cheering Fans"),
        "assistant coaches": roster.assistant_coaches * (result == "Brilliant Coaching"),
        **state.venue.kick_off_bonuses(side, result),
    }
    return {name: bonus for name, bonus in found.items() if bonus}


def _favourites(state: MatchState, prompt: Prompt, side: Side) -> int:
    """Each is taken to be on the pitch, unless his coach says otherwise."""
    team = state.side(side)
    most = sum("Fan Favourite" in player.skills for player in team.available)
    reply = most and state.offer(
        prompt.but(
            rule="favourites",
            title=f"Fan Favourites of {team.name} on the pitch",
            hint=f"Counted as {most} unless you say otherwise.",
            side=side,
            dice=None,
            choices={str(n): str(n) for n in range(most + 1)},
        )
    )
    if not reply:
        return most
    state.note(reply, f"{team.name} have {reply.choice} on the pitch.", kind="declined")
    return int(reply.choice)


def _written(found: dict[str, int]) -> str:
    return ", ".join(f"{signed(bonus)} {name}" for name, bonus in found.items()) or "no modifier"


def _contest(state: MatchState, prompt: Prompt, result: str, die: Dice) -> list[Side]:
    """The side with the higher total, both on a tie, and neither until both have rolled."""
    totals: dict[Side, int] = {}
    for side in SIDES:
        name, found = state.side(side).name, bonuses(state, prompt, side, result)
        title, hint = f"{result}: {name}", f"{die}, {_written(found)}."
        asked = prompt.but(rule="contest", title=title, hint=hint, side=side, subject=result)
        if reply := state.offer(asked.but(dice=die)):
            totals[side] = reply.total + sum(found.values())
            state.note(reply, f"{name} total {totals[side]} ({_written(found)}).")
    if len(totals) < len(SIDES):
        return []
    return [side for side in SIDES if totals[side] == max(totals.values())]


def _invasion(state: MatchState, prompt: Prompt, result: str) -> None:
    for side in SIDES:
        found = bonuses(state, prompt, side, result)
        target = max(2, INVASION_STUNS_ON - sum(found.values()))  # Never on a natural 1.
        victims = state.side(other(side)).name
        state.remind(
            result, f"Each player of {victims} is stunned on {target}+ ({_written(found)})."
        )
