"""The card for a drive: what happens between a score or a half's end and the next kick-off."""

from pbbl.rules.dice import D6, TWO_D6, d6s
from pbbl.rules.match import incidents, inducements, kick_off_table
from pbbl.rules.match.events import Event
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import OVERTIME
from pbbl.rules.match.wording import describe
from pbbl.rules.money import Item
from pbbl.rules.sides import SIDES, Side, other
from pbbl.rules.stadiums import venue
from pbbl.rules.words import counted

CHEF_DICE, CHEF_TAKES_ON = 3, 4
KICK_OFF = "Kick-off"


def open_the_match(state: MatchState) -> None:
    _new_card(state)
    _half_rolls(state, "")
    _set_up(state, "", state.kicked_first)


def start_half(state: MatchState, event: Event, half: int) -> None:
    state.turn = 0
    state.tell(event, "new_half", describe(state, event.body), score=state.score)
    state.half = half
    _new_card(state)
    _clear_the_pitch(state, event.id)
    for side in SIDES:
        state.side(side).reroll_changes = []
    if half == OVERTIME:
        state.remind("Overtime", "Toss for the ball, then eight turns of sudden death.")
        _set_up(state, event.id, None)
        return
    state.downhill = state.downhill and other(state.downhill)
    if state.venue.ground.has("sloping-field"):
        state.remind("Sloping Field", "The teams change ends.")
    _half_rolls(state, event.id)
    _set_up(state, event.id, state.kicked_first and other(state.kicked_first))


def after_a_score(state: MatchState, event: str, scorers: Side, *, is_touchdown: bool) -> None:
    _new_card(state)
    if is_touchdown:
        state.card += state.house_rules_at("touchdown")
    if state.half == OVERTIME:
        state.remind("Sudden death", "That wins it. Blow the final whistle.")
    else:
        _clear_the_pitch(state, event)
        _set_up(state, event, scorers)


def _new_card(state: MatchState) -> None:
    state.drive += 1
    state.card, state.follow_ups, state.stream_flows_to = [], [], None


def _clear_the_pitch(state: MatchState, cause: str) -> None:
    if state.weather == "sweltering_heat":
        text = "A D6 for each player who was on the pitch: on a 1 he sits this drive out."
        state.remind("Sweltering Heat", text)
    for side in SIDES:
        _secret_weapons(state, cause, side)
    for side in SIDES:
        _wake_up(state, cause, side)
    if not any(state.side(side).knocked_out for side in SIDES):
        targets = (f"{state.side(side).name} on {_wakes_on(state, side)[0]}+" for side in SIDES)
        state.remind("Knocked out", f"Any such player returns on a D6: {', '.join(targets)}.")


def _secret_weapons(state: MatchState, cause: str, side: Side) -> None:
    team = state.side(side)
    choices = {"played": "He played", "sat_out": "He sat it out"}
    for player in team.players.values():
        if player.id in team.out or "Secret Weapon" not in player.skills:
            continue
        title, hint = f"Secret Weapon: {player}", "He is sent off if he played in the last drive."
        reply = state.offer(Prompt("weapon", title, hint, side, cause, player.id, None, choices))
        if reply and reply.choice == "played":
            text = f"{player} of {team.name} is sent off for his weapon."
            state.note(reply, text, kind="sent_off", player=player.name)
            incidents.appeal(state, cause, side, player)
        elif reply:
            state.note(reply, f"{player} sat that drive out.", kind="declined")


def _wakes_on(state: MatchState, side: Side) -> tuple[int, str]:
    bare, babes = state.venue.wakes_up_on(side), state.side(side).supplies[inducements.BABES]
    reasons = ["Dugout Facilities"] * (bare < venue.WAKES_UP_ON)
    reasons += [f"+{babes} for Bloodweiser Babes"] * bool(babes)
    return bare - babes, f" ({', '.join(reasons)})" * bool(reasons)


def _wake_up(state: MatchState, cause: str, side: Side) -> None:
    team, (target, why) = state.side(side), _wakes_on(state, side)
    for player in [team.players[key] for key in team.knocked_out if key not in team.out]:
        title, hint = f"Knocked out: {player}", f"He returns on {target}+{why}."
        reply = state.offer(Prompt("wake_up", title, hint, side, cause, player.id, D6))
        team.knocked_out[player.id] = reply is not None
        if reply and reply.total >= target:
            del team.knocked_out[player.id]
            state.note(reply, f"{player} comes round.")
        elif reply:
            state.note(reply, f"{player} is still out cold.")


def _half_rolls(state: MatchState, cause: str) -> None:
    home, away, at = state.home, state.away, state.venue
    if target := at.gains_a_reroll_on:
        hint = f"{home.name} gain a re-roll for the half on {target}+."
        if reply := state.offer(Prompt("roar", "The home crowd", hint, "home", cause, "", TWO_D6)):
            gained = reply.total >= target
            home.reroll_changes += [Item("the home crowd", 1)] * gained
            state.note(reply, f"{home.name} gain {'a' if gained else 'no'} re-roll from the crowd.")
    if at.awes_the_visitors:
        hint = f"{away.name} lose a re-roll for the half unless they roll {venue.AWE_RESISTED_ON}+."
        if reply := state.offer(Prompt("awe", "The awe roll", hint, "away", cause, "", TWO_D6)):
            awed = reply.total < venue.AWE_RESISTED_ON
            away.reroll_changes += [Item("awe", -1)] * awed
            state.note(reply, f"{away.name} are {'awed: −1 re-roll' if awed else 'not awed'}.")
    for side in SIDES:
        if state.side(side).supplies[inducements.CHEF]:
            _cook(state, cause, side)
    state.card += state.house_rules_at("half")


def _cook(state: MatchState, cause: str, side: Side) -> None:
    team, opponents = state.side(side), state.side(other(side))
    hint = f"Each {CHEF_TAKES_ON}+ on {CHEF_DICE}D6 takes a re-roll from {opponents.name}."
    choices = {str(n): f"{n} of {CHEF_TAKES_ON}+" for n in range(CHEF_DICE + 1)}
    title, dice = f"The Master Chef of {team.name}", d6s(CHEF_DICE)
    reply = state.offer(
        Prompt("chef", title, hint, side, cause, "", dice, choices, needs_faces=True)
    )
    if reply is None:
        return
    roll = reply.answer.roll
    taken = sum(face >= CHEF_TAKES_ON for face in roll.faces) if roll else int(reply.choice)
    if taken:
        team.reroll_changes.append(Item("the Master Chef", taken))
        opponents.reroll_changes.append(Item("the Master Chef", -taken))
    state.note(reply, f"The Master Chef takes {counted(taken, 're-roll')} for {team.name}.")


def _set_up(state: MatchState, cause: str, kicking: Side | None) -> None:
    if state.venue.ground.has("stream"):
        hint = "It flows to the home end on 1–3, and to the away end on 4–6."
        if reply := state.offer(Prompt("stream", "The Stream", hint, "home", cause, "", D6)):
            state.stream_flows_to = venue.stream_flows_to(reply.total)
            text = f"A loose ball drifts D3 squares to the {state.stream_flows_to} end each turn."
            state.note(reply, text)
    state.card += state.house_rules_at("drive")
    who = f"{state.side(kicking).name} kick" if kicking else "Kick"
    how = "A Kick Roll replaces the deviation." * state.snapshot.rules.kicking
    state.remind(KICK_OFF, f"{who} off. {how}".strip())
    kick_off_table.roll(state, cause)
