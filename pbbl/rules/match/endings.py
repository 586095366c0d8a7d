"""How a match is decided: by the whistle, a concession, a ruling or a shoot-out."""

from itertools import count

from pbbl.rules.dice import D6
from pbbl.rules.match.events import Abandoned, Ending, Event
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import SIDES, Side, other, side_named

FEWEST_TO_PLAY_ON = 3


def decide(state: MatchState, event: Event) -> bool:
    """Ends the match as the event says, and returns whether it has a result.

    It has none if it is to be replayed, or while its shoot-out is undecided.
    """
    ending = event.body
    assert isinstance(ending, Ending)
    state.phase = "after"
    state.ending = ending
    state.follow_ups = []
    state.is_paused = False
    winner: Side | None = None
    if isinstance(ending, Abandoned):
        _strike_out(state, ending)
        winner = side_named(ending.result) if ending.result in SIDES else None
    elif ending.conceded_by:
        winner = other(ending.conceded_by)
    if winner:  # No player has points for the added scores.
        needed = state.side(other(winner)).score + state.snapshot.rules.concession_margin
        state.side(winner).score = max(state.side(winner).score, needed)
    state.tell(event, "final_whistle", ending.in_words(state), score=state.score)
    if state.is_replayed:
        return False
    if state.snapshot.is_playoff and state.outcome("home") == "draw":
        return _shoot_out(state)
    return True


def _strike_out(state: MatchState, ruling: Abandoned) -> None:
    if ruling.result == "replay":
        state.prompts.waive("result")
    if not ruling.injuries:
        state.prompts.waive("injuries")
        state.deaths = []
    if not ruling.collapses:
        state.prompts.waive("collapses")
        state.set_repairs([])
    for team in (state.home, state.away):
        if not ruling.injuries:
            team.injuries.clear()
        if not ruling.collapses:
            team.fans_lost_to_collapses = 0
        if ruling.result == "replay":
            team.gold.clear()


def _shoot_out(state: MatchState) -> bool:
    hint = "A play-off needs a winner."
    if state.snapshot.terms.overtime:
        hint += " If overtime is still to be played, undo the whistle."
    names = {str(side): state.side(side).name for side in SIDES}
    choices = {key: f"{name} won it" for key, name in names.items()} | {"dice": "Work it out here"}
    prompt = Prompt(
        rule="shoot_out", title="The shoot-out", hint=hint, side="home", choices=choices
    )
    reply = state.ask(prompt)
    if reply is None:
        return False
    if reply.choice in names:
        state.shoot_out_winner = side_named(reply.choice)
        state.note(reply, f"{names[reply.choice]} win the shoot-out.", side=state.shoot_out_winner)
        return True
    state.note(reply, "A shoot-out: a D6 each, plus unused re-rolls.", kind="declined")
    home = _unused_rerolls(state, "home")
    away = _unused_rerolls(state, "away")
    if home is None or away is None:
        return False
    for attempt in count():
        totals = _shots(state, attempt, {"home": home, "away": away})
        if len(totals) < len(SIDES):
            return False
        if totals["home"] != totals["away"]:
            break
    winner: Side = "home" if totals["home"] > totals["away"] else "away"
    state.shoot_out_winner = winner
    state.tell(None, "shoot_out", f"{names[winner]} win the shoot-out.", side=winner)
    return True


def _unused_rerolls(state: MatchState, side: Side) -> int | None:
    team = state.side(side)
    most = max(team.rerolls, team.rerolls_this_half) + 2  # The kick-off table may have added some.
    prompt = Prompt(
        rule="unused",
        title=f"Unused re-rolls of {team.name}",
        hint="Each adds 1.",
        side=side,
        choices={str(n): str(n) for n in range(most + 1)},
    )
    reply = state.ask(prompt)
    if reply is None:
        return None
    state.note(reply, f"{team.name} add {reply.choice} for unused re-rolls.", kind="declined")
    return int(reply.choice)


def _shots(state: MatchState, attempt: int, bonuses: dict[Side, int]) -> dict[Side, int]:
    totals = {}
    for side, bonus in bonuses.items():
        name = state.side(side).name
        hint = f"Level: roll again. D6 + {bonus}." if attempt else f"D6 + {bonus}."
        prompt = Prompt(
            rule="shot",
            title=f"Shoot-out: {name}",
            hint=hint,
            side=side,
            subject=str(attempt),
            dice=D6,
        )
        if reply := state.ask(prompt):
            totals[side] = reply.total + bonus
            state.note(reply, f"{name} total {totals[side]} in the shoot-out.")
    return totals
