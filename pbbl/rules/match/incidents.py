"""What happens to a player and does not last: a knock-out, a sending-off, a push, a boot."""

from pbbl.rules.dice import D6
from pbbl.rules.kicking.boot_attack import RESULTS, boot_attack
from pbbl.rules.match.events import Booted, Event, KnockedOut, Pushed, SentOff
from pbbl.rules.match.inducements import BRIBES
from pbbl.rules.match.prompts import Prompt, Reply
from pbbl.rules.match.stands import stand_at
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.wording import describe
from pbbl.rules.sides import Side, other
from pbbl.rules.stadiums import venue
from pbbl.rules.teams.player import Player

BRIBE_WORKS_ON = 2


def record_knock_out(state: MatchState, event: Event, deed: KnockedOut) -> None:
    state.side(deed.side).knocked_out[deed.player] = True
    state.tell(event, "knocked_out", describe(state, deed), deed.side)


def record_sending_off(state: MatchState, event: Event, deed: SentOff) -> None:
    player = state.side(deed.side).players[deed.player]
    state.tell(event, "sent_off", describe(state, deed), deed.side, player=player.name)
    appeal(state, event.id, deed.side, player)


def appeal(state: MatchState, cause: str, side: Side, player: Player) -> None:
    """He is known to be off only once each way of keeping him has failed or been turned down."""
    team, bonus = state.side(side), state.venue.argue_bonus(side)
    argue = Prompt(
        "argue",
        f"Argue the call for {player}?",
        f"On {venue.REPRIEVED_ON - bonus}+{f' (+{bonus} at this ground)' * bool(bonus)} he goes to "
        "the reserves instead. On a natural 1 the coach may not argue again.",
        side,
        cause,
        player.id,
        D6,
        {"no": "Do not argue"},
        is_decision=True,
        is_optional=True,
    )
    bribe = argue.but(
        rule="bribe",
        title=f"Use a Bribe for {player}?",
        hint=f"On {BRIBE_WORKS_ON}+ he is not sent off. Bribes left: {team.supplies[BRIBES]}.",
        choices={"no": "No Bribe"},
    )
    ways = [(argue, _argued)] * (state.venue.has_arguing and team.may_argue)
    ways += [(bribe, _bribed)] * bool(team.supplies[BRIBES])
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
    if not untried:
        team.out[player.id] = "sent off"


def _argued(state: MatchState, reply: Reply, player: Player) -> bool:
    side = reply.prompt.side
    result = venue.argued(reply.total, state.venue.argue_bonus(side))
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
    worked = reply.total >= BRIBE_WORKS_ON
    state.note(
        reply,
        f"The Bribe {'works' if worked else 'fails'}: {player} {'stays' if worked else 'goes'}.",
    )
    return worked


def record_push(state: MatchState, event: Event, deed: Pushed) -> None:
    player = state.side(deed.side).players[deed.player]
    fate = state.venue.pushed_off(deed.side, stand_at(state, deed.edge))
    own = "".join(f" {each.title}: {each.text}" for each in state.house_rules_at("crowd"))
    state.tell(event, "pushed", f"{describe(state, deed)} He {fate}.{own}", deed.side)
    if fate.comes_back_on:
        title, hint = f"Does {player} come back?", f"On {fate.comes_back_on}+."
        if reply := state.offer(Prompt("comes_back", title, hint, deed.side, event.id, "", D6)):
            is_back = reply.total >= fate.comes_back_on
            end = (
                "is thrown back unhurt, by the throw-in template" if is_back else venue.PushedOff()
            )
            state.note(reply, f"{player} {end}.")


def record_boot(state: MatchState, event: Event, deed: Booted) -> None:
    target, side = state.side(deed.side).players[deed.player], other(deed.side)
    state.tell(event, "booted", describe(state, deed), side)
    hint = f"{target} has ST {target.st} and AG {target.ag}."
    if reply := state.offer(Prompt("boot", "The Boot Attack", hint, side, event.id, "", D6)):
        state.note(reply, RESULTS[boot_attack(reply.total, strength=target.st, agility=target.ag)])
