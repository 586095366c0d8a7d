"""A casualty: the roll, then the apothecary, then Regeneration and Igor."""

from pbbl.rules.dice import D6, D68
from pbbl.rules.hirelings import APOTHECARIES, IGOR
from pbbl.rules.match.prompts import Prompt, Reply
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import Problem
from pbbl.rules.sides import Side
from pbbl.rules.teams.injuries import HARMS, Injury, injury_for
from pbbl.rules.teams.player import Player

REGENERATES_ON = 4


def _with_its_rolls(harm: str) -> str:
    totals = [total for total in D68.totals if injury_for(total).harm == harm]
    span = f"{totals[0]}–{totals[-1]}" if len(totals) > 1 else str(totals[0])
    return f"{span}: {HARMS[harm].label}"


RESULTS = {harm: _with_its_rolls(harm) for harm in HARMS}


def roll_for(state: MatchState, side: Side, victim: Player, cause: str) -> list[Injury] | None:
    """Returns the injuries that he is left with, or None while a roll or a choice is still due."""
    prompt = Prompt(
        rule="injury",
        title=f"What happened to {victim}?",
        hint="Roll the D68, and tap the result.",
        side=side,
        cause=cause,
        dice=D68,
        choices=RESULTS,
        needed_for="injuries",
    )
    team = state.side(side)
    may_be_treated = bool(team.supplies[APOTHECARIES]) and victim.status != "star"
    if not may_be_treated and "Regeneration" not in victim.skills:
        team.out[victim.id] = "a casualty"  # Whatever the roll.
    prompts = [prompt]
    if "Decay" in victim.skills:
        prompts.append(prompt.but(subject="decay", title=f"Decay: a second roll for {victim}"))
    replies = [reply for each in prompts if (reply := state.ask(each))]
    for reply in replies:
        state.note(reply, f"{victim}: {_injury_in(reply)}.")
    if len(replies) < len(prompts):
        return None
    injuries = [_injury_in(reply) for reply in replies]
    is_patched_up = False
    if may_be_treated:
        worst = max(injuries, key=lambda injury: list(HARMS).index(injury.harm))
        treatment = _apothecary(state, replies[-1], victim, worst)
        if treatment is None:
            return None
        kept, is_patched_up = treatment
        injuries[injuries.index(worst)] = kept
    else:
        _flag_if_used(state, prompt.but(rule="apothecary"), f"An apothecary treated {victim}")
    regenerated = "Regeneration" in victim.skills and _regenerates(state, prompt, victim)
    if regenerated is None:
        return None
    if regenerated:
        return []
    # A patched-up player with nothing lasting may be back in the reserves.
    if not is_patched_up or any(injury.harm != "badly_hurt" for injury in injuries):
        team.out[victim.id] = "a casualty"
    return injuries


def _flag_if_used(state: MatchState, prompt: Prompt, what: str) -> None:
    if reply := state.prompts.recall(prompt):
        text = f"{what}, but now there is none left for him."
        state.problems.append(Problem(reply.event.id, text, is_a_play=False))


def _injury_in(reply: Reply) -> Injury:
    return injury_for(reply.total) if reply.answer.roll else Injury(reply.choice)


def _apothecary(
    state: MatchState, rolled: Reply, victim: Player, first: Injury
) -> tuple[Injury, bool] | None:
    """Returns the injury that stands and whether he was treated, or None while undecided."""
    prompt = rolled.prompt.but(subject="")
    offer = prompt.but(
        rule="apothecary",
        title=f"Apothecary for {victim}?",
        hint=f"{first}. An apothecary works once: roll again, then keep either result.",
        choices={"no": "No apothecary"} | RESULTS,
        is_decision=True,
    )
    reply = state.offer_after(rolled, offer)
    if reply is None:
        return first, False
    if reply.choice == "no":
        state.note(reply, f"No apothecary for {victim}.", kind="declined")
        return first, False
    state.side(prompt.side).supplies[APOTHECARIES] -= 1
    second = _injury_in(reply)
    state.note(reply, f"The apothecary's roll for {victim}: {second}.")
    if second.harm == first.harm:
        return first, True
    results = {injury.harm: injury for injury in (second, first)}
    reply = state.ask(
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
    return results[reply.choice], True


def _regenerates(state: MatchState, prompt: Prompt, victim: Player) -> bool | None:
    """Returns whether he regenerates, with Igor's help if need be, or None while undecided."""
    supplies = state.side(prompt.side).supplies
    hint = f"On {REGENERATES_ON}+ it is cancelled."
    prompt = prompt.but(
        rule="regeneration", title=f"Does {victim} regenerate?", hint=hint, dice=D6, choices={}
    )
    reply = state.ask(prompt)
    if reply and reply.total < REGENERATES_ON and supplies[IGOR]:
        state.note(reply, f"{victim} does not regenerate, unless Igor helps.")
        igor = prompt.but(
            rule="igor",
            title=f"Igor for {victim}?",
            hint=f"Once a match he rolls it again. {hint}",
            choices={"no": "Save Igor"},
            is_decision=True,
        )
        reply = state.offer_after(reply, igor)
        if reply is None:
            return False
        if reply.total:
            supplies[IGOR] -= 1
    elif reply and reply.total < REGENERATES_ON:
        _flag_if_used(state, prompt.but(rule="igor"), f"Igor was used for {victim}")
    if reply is None:
        return None
    healed = reply.total >= REGENERATES_ON
    state.note(reply, f"{victim} regenerates." if healed else f"{victim} does not regenerate.")
    return healed
