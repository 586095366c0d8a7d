"""Keeping a player who is sent off: arguing the call, and Bribes."""

from pbbl.rules.dice import D6
from pbbl.rules.hirelings import BRIBES
from pbbl.rules.hooks import RollFor
from pbbl.rules.match.prompts import Prompt, Reply
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import Side
from pbbl.rules.stadiums import venue
from pbbl.rules.teams.player import Player
from pbbl.rules.words import signed

BRIBE_WORKS_ON = 2


def appeal(state: MatchState, cause: str, side: Side, player: Player) -> None:
    """Offers each way to keep a player who is sent off, and marks him off unless one works."""
    team = state.side(side)
    team.unappealed.discard(player.id)
    argue = _prompt_to_argue(state, cause, side, player)
    bribe = argue.but(
        rule="bribe",
        title=f"Use a Bribe for {player}?",
        hint=f"On {BRIBE_WORKS_ON}+ he is not sent off. Bribes left: {team.supplies[BRIBES]}.",
        choices={"no": "No Bribe"},
        see_also=(),
    )
    ways = []
    if state.venue.has_arguing and team.may_argue:
        ways.append((argue, _argued))
    if team.supplies[BRIBES]:
        ways.append((bribe, _bribed))

    untried = []
    for prompt, saves_him in ways:
        reply = state.prompts.recall(prompt)
        if reply is None:
            untried.append(prompt)
        elif not reply.total:
            state.note(reply, f"{prompt.title} No.", kind="declined")
        elif saves_him(state, reply, player):
            return
    for prompt in untried:
        state.offer(prompt)
    if untried:
        team.unappealed.add(player.id)
    else:
        team.out[player.id] = "sent off"


def _prompt_to_argue(state: MatchState, cause: str, side: Side, player: Player) -> Prompt:
    bonus = state.venue.argue_bonus(side)
    target = f"{venue.REPRIEVED_ON - bonus}+"
    if bonus:
        target += f" ({signed(bonus)} at this ground)"
    return Prompt(
        rule="argue",
        title=f"Argue the call for {player}?",
        hint=(
            f"On {target} he goes to the reserves instead. "
            "On a natural 1 the coach may not argue again."
        ),
        side=side,
        cause=cause,
        subject=player.id,
        dice=D6,
        choices={"no": "Do not argue"},
        is_decision=True,
        is_optional=True,
        see_also=state.venue.modified_by(RollFor("argue", side)),
    )


def _argued(state: MatchState, reply: Reply, player: Player) -> bool:
    side = reply.prompt.side
    bonus = state.venue.argue_bonus(side)
    result = venue.argued(reply.total, bonus)
    if result == "reprieved":
        to_spare = reply.total + bonus - venue.REPRIEVED_ON
        state.credit_a_save(RollFor("argue", side), to_spare=to_spare)
    state.side(side).may_argue = result != "banned"
    text = {
        "reprieved": f"The referee relents: {player} goes to the reserves.",
        "banned": f"The call on {player} stands, and his coach may not argue again.",
        "sent_off": f"The call on {player} stands.",
    }
    state.note(reply, text[result])
    return result == "reprieved"


def _bribed(state: MatchState, reply: Reply, player: Player) -> bool:
    state.side(reply.prompt.side).supplies[BRIBES] -= 1
    if reply.total >= BRIBE_WORKS_ON:
        state.note(reply, f"The Bribe works: {player} stays.")
        return True
    state.note(reply, f"The Bribe fails: {player} goes.")
    return False
