"""Raising the dead: Nurgle's Rot and the Necromancer first, then any other rule."""

from itertools import count
from zlib import crc32

from pbbl.rules.match.prompts import Prompt, Reply
from pbbl.rules.match.state import Death, MatchState
from pbbl.rules.races import RACES, Position
from pbbl.rules.sides import SIDES, Side, other
from pbbl.rules.stadiums.necromancers import has_necromancer
from pbbl.rules.teams.player import Player, rookie
from pbbl.rules.teams.roster import MOST_PLAYERS

STRONGEST_RAISED = 4
_ZOMBIE = next(each for each in RACES["undead"].positions if each.key == "zombie")
_ROTTER = RACES["nurgle"].line[0]


def raise_the_dead(state: MatchState) -> None:
    """Offers each way to raise the match's dead.

    It asks one question at a time, since each answer takes a body and a place on a roster.
    """
    bodies = [death.but(victim=_as_he_fell(state, death)) for death in state.deaths]
    asked = len(state.prompts.open)
    for power in (_rot, _necromancer):
        for side in SIDES:
            power(state, side, bodies)
            if len(state.prompts.open) > asked:
                return
    for rule in state.venue.in_force:
        with state.prompts.on_behalf_of(rule):
            rule.raise_the_dead(state, bodies)
        if len(state.prompts.open) > asked:
            return


def _as_he_fell(state: MatchState, death: Death) -> Player:
    player = death.victim
    for injury in state.side(death.side).injuries[player.id]:
        if injury.is_lasting:
            player = player.after(injury)
    return player


def squad_of(state: MatchState, side: Side) -> list[Player]:
    """Returns a side's squad after the match: less its dead and leavers, plus those raised."""
    team = state.side(side)
    gone = team.dead | {player.id for player in team.leaving}
    squad = state.snapshot.team(side).roster.squad
    return [player for player in squad if player.id not in gone] + team.raised


def _can_rise(dead: Player, *immune: str) -> bool:
    barred = {"Regeneration", "Stunty", *immune}
    return dead.st <= STRONGEST_RAISED and not barred.intersection(dead.skills)


def _rot(state: MatchState, side: Side, bodies: list[Death]) -> None:
    for death in bodies.copy():
        is_infected = death.killer is not None and "Nurgle's Rot" in death.killer.skills
        if death.side == side or not is_infected or death.cause not in ("block", "foul"):
            continue
        if not _can_rise(death.victim, "Decay") or len(squad_of(state, side)) >= MOST_PLAYERS:
            continue
        hint = f"{death.killer} has Nurgle's Rot: he may join free, as a rookie Rotter."
        reply = ask_to_raise(state, rule="rot", side=side, death=death, hint=hint)
        if reply is None:
            return
        if reply.choice == "raise":
            sign(state, reply=reply, bodies=bodies, death=death, form=_ROTTER)


def _necromancer(state: MatchState, side: Side, bodies: list[Death]) -> None:
    race = state.snapshot.team(side).roster.race
    if not has_necromancer(race, state.venue.own(side)):
        return
    fit = {
        death.victim.id: death
        for death in bodies
        if death.side == other(side) and _can_rise(death.victim)
    }
    if not fit or len(squad_of(state, side)) >= MOST_PLAYERS:
        return
    title = f"The Necromancer of {state.side(side).name}"
    hint = "Once a match, a dead opponent may join free, as a rookie Zombie."
    choices = {key: f"Raise {each.victim}" for key, each in fit.items()} | {"no": "Raise nobody"}
    prompt = Prompt(
        rule="necromancer", title=title, hint=hint, side=side, choices=choices, is_decision=True
    )
    reply = state.ask(prompt)
    if reply and reply.choice in fit:
        own = next((each for each in race.positions if each.key == _ZOMBIE.key), _ZOMBIE)
        sign(state, reply=reply, bodies=bodies, death=fit[reply.choice], form=own)
    elif reply:
        state.note(reply, f"{title} raises nobody.", kind="declined")


def ask_to_raise(state: MatchState, rule: str, side: Side, death: Death, hint: str) -> Reply | None:
    """Asks whether that side raises a dead player. The reply's choice is "raise" or "no"."""
    dead = death.victim
    prompt = Prompt(
        rule=rule,
        title=f"Raise {dead} for {state.side(side).name}?",
        hint=hint,
        side=side,
        subject=dead.id,
        choices={"raise": "Raise him", "no": "Let him lie"},
        is_decision=True,
    )
    reply = state.ask(prompt)
    if reply and reply.choice == "no":
        state.note(reply, f"{dead} is left in peace.", kind="declined")
    return reply


def sign(
    state: MatchState, reply: Reply, bodies: list[Death], death: Death, form: Position | Player
) -> None:
    """Adds a raised player to the side that replied, and takes his death out of `bodies`.

    `form` is what he rises as: a rookie of that position, or that very player.
    """
    side = reply.prompt.side
    dead = death.victim
    worn = {player.number for player in squad_of(state, side)}
    if isinstance(form, Position):
        form = rookie(form, id="", number=0, name=dead.name)
    risen = form.but(
        id=f"{state.snapshot.id}-{side}-raised-{crc32(dead.id.encode()):x}",
        number=next(number for number in count(1) if number not in worn),
    )
    bodies.remove(death)
    state.side(side).raised.append(risen)
    text = f"{dead} rises as a {risen.position.name} for {state.side(side).name}."
    state.note(reply, text, kind="raised", player=dead.name)
