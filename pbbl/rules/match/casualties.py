"""A casualty: the roll, then the apothecary, then Regeneration."""

from pbbl.rules.dice import D6, D68
from pbbl.rules.match.events import Casualty
from pbbl.rules.match.prompts import Prompt, Reply
from pbbl.rules.match.snapshot import other
from pbbl.rules.match.state import Line, MatchState
from pbbl.rules.teams.injuries import HARMS, Injury, injury_for
from pbbl.rules.teams.player import Player

REGENERATES_ON = 4

_HARM_CHOICES = {key: harm.label for key, harm in HARMS.items()}
_HOW = {
    "block": "is hurt in a block",
    "foul": "is fouled",
    "crowd": "is hurt by the crowd",
    "weapon": "is hurt by a weapon",
    "fall": "is hurt in a fall",
}


def names_an_opponent(cause: str) -> bool:
    return cause in ("block", "foul", "weapon")


def describe_casualty(state: MatchState, casualty: Casualty) -> str:
    side = state.side(casualty.side)
    culprit = state.side(other(casualty.side)).players.get(casualty.by or "")
    by = f" by {culprit}" if culprit and names_an_opponent(casualty.cause) else ""
    victim = side.players.get(casualty.player, "Someone")
    return f"{victim} of {side.name} {_HOW[casualty.cause]}{by}."


def record_casualty(state: MatchState, event: str, casualty: Casualty) -> None:
    side, opponents = state.side(casualty.side), state.side(other(casualty.side))
    victim = side.players[casualty.player]
    state.timeline.append(
        Line(event, "casualty", describe_casualty(state, casualty), casualty.side)
    )
    if casualty.cause == "block" and casualty.by:
        opponents.deeds[casualty.by]["casualty"] += 1

    hint = "Roll the D68, or tap the result."
    prompt = Prompt(
        "injury", f"What happened to {victim}?", hint, casualty.side, event, "", D68, _HARM_CHOICES
    )
    injuries = _injuries(state, prompt, victim)
    if injuries is None:
        return
    side.injuries[victim.id] += injuries
    if any(injury.is_death for injury in injuries):
        opponents.kills += names_an_opponent(casualty.cause)
        state.timeline[-1] = state.timeline[-1].but(kind="death", text=f"{victim} is dead.")


def _injuries(state: MatchState, prompt: Prompt, victim: Player) -> list[Injury] | None:
    """None while a roll or a choice is still due."""
    side = state.side(prompt.side)
    prompts = [prompt]
    if "Decay" in victim.skills:
        prompts.append(prompt.but(subject="decay", title=f"Decay: a second roll for {victim}"))
    replies = [reply for each in prompts if (reply := state.desk.ask(each))]
    for reply in replies:
        state.note(reply, f"{victim}: {_injury_in(reply)}.")
    if len(replies) < len(prompts):
        return None

    first, *more = (_injury_in(reply) for reply in replies)
    treated_before = side.apothecaries_used
    kept = _apothecary(state, prompt, victim, first)
    if kept is None:
        return None
    regenerated = "Regeneration" in victim.skills and _regenerates(state, prompt, victim)
    if regenerated is None:
        return None
    if regenerated:
        return []
    # A patched-up player with nothing lasting may be back in the reserves.
    if kept.harm != "badly_hurt" or side.apothecaries_used == treated_before:
        side.out.add(victim.id)
    return [kept, *more]


def _injury_in(reply: Reply) -> Injury:
    return injury_for(reply.total) if reply.answer.roll else Injury(reply.choice)


def _apothecary(state: MatchState, prompt: Prompt, victim: Player, first: Injury) -> Injury | None:
    side = state.side(prompt.side)
    if side.apothecaries_used >= state.snapshot.team(prompt.side).roster.apothecaries:
        return first
    offer = prompt.but(
        rule="apothecary",
        title=f"Apothecary for {victim}?",
        hint=f"{first}. Once a match: roll again, then keep either result.",
        choices={"no": "No apothecary"},
        is_decision=True,
    )
    reply = state.desk.ask(offer)
    if reply is None:
        return None
    if reply.choice == "no":
        state.note(reply, f"No apothecary for {victim}.", kind="declined")
        return first
    side.apothecaries_used += 1
    second = _injury_in(reply)
    state.note(reply, f"The apothecary's roll for {victim}: {second}.")
    if second.harm == first.harm:
        return first
    results = {injury.harm: injury for injury in (second, first)}
    reply = state.desk.ask(
        offer.but(
            rule="treatment",
            title=f"Which result stands for {victim}?",
            hint="His coach chooses.",
            dice=None,
            choices={harm: str(injury) for harm, injury in results.items()},
        )
    )
    if reply is None:
        return None
    state.note(reply, f"{victim} ends with: {results[reply.choice]}.")
    return results[reply.choice]


def _regenerates(state: MatchState, prompt: Prompt, victim: Player) -> bool | None:
    hint = f"On {REGENERATES_ON}+ the casualty is cancelled."
    reply = state.desk.ask(
        prompt.but(
            rule="regeneration", title=f"Does {victim} regenerate?", hint=hint, dice=D6, choices={}
        )
    )
    if reply is None:
        return None
    healed = reply.total >= REGENERATES_ON
    state.note(reply, f"{victim} {'regenerates' if healed else 'does not regenerate'}.")
    return healed
