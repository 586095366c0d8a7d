"""The card for a drive: what happens between a score or a half's end and the next kick-off."""

from pbbl.rules.dice import D6
from pbbl.rules.hooks import DriveStart, RollFor
from pbbl.rules.match import kick_off_table
from pbbl.rules.match.appeals import appeal
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState, Score
from pbbl.rules.match.timeline import OVERTIME, CardLine
from pbbl.rules.sides import SIDES, Side, other
from pbbl.rules.teams.skills import SECRET_WEAPON

WAKES_UP_ON = 4


def open_the_match(state: MatchState) -> None:
    """Sets up the first drive."""
    _new_card(state)
    _ahead_of_the_drive(state, DriveStart(cause="", opens_a_half=True))
    _begin_half(state, cause="")
    _set_up(state, cause="", kicking=state.kicked_first)


def start_half(state: MatchState, cause: str, half: int) -> None:
    """Sets up the first drive of the second half, or of overtime."""
    end_the_half(state)
    state.half = half
    _new_card(state)
    for side in SIDES:
        state.side(side).reroll_changes = []
        if half != OVERTIME:  # Overtime is played with the re-rolls that are left.
            state.side(side).rerolls_used = 0
    _ahead_of_the_drive(state, DriveStart(cause, opens_a_half=half != OVERTIME))
    _clear_the_pitch(state, cause)
    if half == OVERTIME:
        state.remind("Overtime", "Toss for the ball, then eight turns of sudden death.")
        _set_up(state, cause, kicking=None)
    else:
        _begin_half(state, cause)
        kicking = other(state.kicked_first) if state.kicked_first else None
        _set_up(state, cause, kicking=kicking)


def after_a_score(state: MatchState, score: Score) -> None:
    """Lets the rules act on the score, and sets up the next drive."""
    if score.shakes_the_stands:
        state.shakes += 1
    _new_card(state)
    for rule in state.venue.in_force:
        with state.prompts.on_behalf_of(rule):
            rule.after_score(state, score)
    if score.is_touchdown:
        state.card += state.announcements("touchdown")
    state.expire("drive")
    state.if_the_drive_is_not_played = []
    start = DriveStart(score.event, scorer=score.side, is_played=state.half != OVERTIME)
    _ahead_of_the_drive(state, start)
    if state.half == OVERTIME:
        state.remind("Sudden death", "That wins it. Blow the final whistle.")
    else:
        _clear_the_pitch(state, score.event)
        _set_up(state, score.event, kicking=score.side)


def end_the_half(state: MatchState) -> None:
    """Ends what lasted for the half. It may have ended on a score, with no drive after that."""
    is_in_doubt = not (state.drive_has_begun or state.kick_off)
    if state.if_the_drive_is_not_played and is_in_doubt and _ended_on_the_score(state):
        for take_back in state.if_the_drive_is_not_played:
            take_back()
    state.if_the_drive_is_not_played = []
    state.expire("drive", "half")


def _ended_on_the_score(state: MatchState) -> bool:
    prompt = Prompt(
        rule="last_drive",
        title=f"Was there a kick-off at {state.home.score}–{state.away.score}?",
        hint="Nothing of that drive is logged, and a house rule depends on it.",
        side="home",
        cause=state.drive_cause,
        choices={"no": "No: the half was over", "yes": "Yes"},
        needed_for="result",
    )
    reply = state.ask(prompt)
    if reply:
        words = "A kick-off followed" if reply.choice == "yes" else "The half ended on"
        state.note(reply, f"{words} that score.", kind="declined")
    return reply is None or reply.choice == "no"


def _ahead_of_the_drive(state: MatchState, start: DriveStart) -> None:
    for rule in state.venue.in_force:
        with state.prompts.on_behalf_of(rule):
            rule.ahead_of_drive(state, start)


def _new_card(state: MatchState) -> None:
    state.drive += 1
    state.drive_has_begun = False
    state.card = []
    state.follow_ups = []
    state.for_the_drive = {}


def _begin_half(state: MatchState, cause: str) -> None:
    for rule in state.venue.in_force:
        with state.prompts.on_behalf_of(rule):
            rule.at_half(state, cause)
    state.card += state.announcements("half")


def _set_up(state: MatchState, cause: str, kicking: Side | None) -> None:
    state.drive_cause = state.prompts.original(cause)
    state.kicking = kicking
    for rule in state.venue.in_force:
        with state.prompts.on_behalf_of(rule):
            rule.at_drive(state, cause)
    state.card += state.announcements("drive")
    text = f"{state.side(kicking).name} kick off." if kicking else "Kick off."
    if state.snapshot.rules.kicking:
        text += " A Kick Roll replaces the deviation."
    state.card.append(CardLine("Kick-off", text, is_the_kick_off=True))
    state.kick_off_line = len(state.timeline)
    kick_off_table.roll(state, cause)


def _clear_the_pitch(state: MatchState, cause: str) -> None:
    if state.weather == "sweltering_heat":
        text = "A D6 for each player who was on the pitch: on a 1 he sits this drive out."
        state.remind("Sweltering Heat", text)
    for side in SIDES:
        _secret_weapons(state, cause, side)
    for side in SIDES:
        _wake_up(state, cause, side)
    if not any(state.side(side).knocked_out for side in SIDES):
        targets = (f"{state.side(side).name} on {_wakes_on(state, side)}+" for side in SIDES)
        state.remind("Knocked out", f"Any such player returns on a D6: {', '.join(targets)}.")


def _secret_weapons(state: MatchState, cause: str, side: Side) -> None:
    team = state.side(side)
    for player in team.players.values():
        if player.id in team.out or SECRET_WEAPON not in player.skills:
            continue
        prompt = Prompt(
            rule="weapon",
            title=f"Secret Weapon: {player}",
            hint="He is sent off if he played in the last drive.",
            side=side,
            cause=cause,
            subject=player.id,
            choices={"played": "He played", "sat_out": "He sat it out"},
        )
        if player.id in team.unappealed and not state.prompts.recall(prompt):
            continue
        reply = state.offer(prompt)
        if reply and reply.choice == "played":
            text = f"{player} of {team.name} is sent off for his weapon."
            state.note(reply, text, kind="sent_off", player=player.name)
            appeal(state, cause, side, player)
        elif reply:
            state.note(reply, f"{player} sat that drive out.", kind="declined")


def _wakes_on(state: MatchState, side: Side) -> int:
    return WAKES_UP_ON - state.venue.bonus(RollFor("knock_out", side))


def _wake_up(state: MatchState, cause: str, side: Side) -> None:
    team = state.side(side)
    for player in [team.players[key] for key in team.knocked_out if key not in team.out]:
        target = _wakes_on(state, side)
        modifiers = state.venue.modifiers(RollFor("knock_out", side))
        why = state.venue.modifiers_in_words(RollFor("knock_out", side))
        prompt = Prompt(
            rule="wake_up",
            title=f"Knocked out: {player}",
            hint=f"He returns on {target}+ ({why})." if why else f"He returns on {target}+.",
            side=side,
            cause=cause,
            subject=player.id,
            dice=D6,
            see_also=tuple(rule.key for rule in modifiers),
        )
        reply = state.offer(prompt)
        team.knocked_out[player.id] = reply is not None
        if reply and reply.total >= target:
            del team.knocked_out[player.id]
            state.credit_a_save(RollFor("knock_out", side), to_spare=reply.total - target)
            state.note(reply, f"{player} comes round.")
        elif reply:
            state.note(reply, f"{player} is still out cold.")
