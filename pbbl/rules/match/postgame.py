"""After the final whistle: MVPs, gold, Fan Factor, the dead and the pitch."""

from pbbl.rules.dice import D6, Dice
from pbbl.rules.hooks import RollFor
from pbbl.rules.house.holders import holders
from pbbl.rules.house.outcomes import paid_in_order
from pbbl.rules.match import drives, endings, stands, takings
from pbbl.rules.match.events import UNKNOWN, Event
from pbbl.rules.match.prompts import Amount, Prompt
from pbbl.rules.match.raising import raise_the_dead
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.wear import wear_the_pitch
from pbbl.rules.money import Item, gold
from pbbl.rules.sides import SIDES, Side, other
from pbbl.rules.stadiums.gate import seat_income
from pbbl.rules.words import signed

FAN_FACTOR_STEPS = {1: "Up 1", 0: "No change", -1: "Down 1"}
MOST_FAME = 2


def after_the_whistle(state: MatchState, ending: Event) -> None:
    """Decides the result, and goes through each step after the match in order."""
    if state.is_on_paper:
        stands.as_stated(state)
    drives.end_the_half(state)
    has_a_result = endings.decide(state, ending)
    for side in SIDES:
        if state.side(side).from_rules.is_unharmed:
            state.side(side).injuries.clear()
            for death in (each for each in state.deaths if each.side == side):
                text = f"{death.victim} plays on, since this match does no lasting harm."
                state.tell(None, "spared", text, side=side, player=death.victim.name)
            state.deaths = [death for death in state.deaths if death.side != side]
    if not has_a_result:
        return
    loser = state.gave_up
    if state.earns_points:
        for side in SIDES:
            if side == loser:
                title = f"A second MVP for {state.side(other(side)).name}"
                award_an_mvp(state, other(side), subject="second", title=title)
            else:
                award_an_mvp(state, side)
    terms = state.snapshot.terms
    has_winnings = terms.winnings != "none"
    won = {side: _winnings(state, side) if has_winnings else 0 for side in SIDES}
    for side in SIDES:
        _takings(state, side, won)
    for rule in state.venue.in_force:
        with state.prompts.on_behalf_of(rule):
            rule.after_match(state)
    for side in SIDES:
        team = state.side(side)
        team.gold += paid_in_order(team.from_rules.gold, state.treasury(side))
        if has_winnings:
            _expenses(state, side)
    if terms.fan_factor:
        for side in SIDES:
            _fan_factor(state, side)
    if loser and terms.lasting_harm:
        _stars_walk_out(state, loser)
    raise_the_dead(state)
    wear_the_pitch(state)


def mvp_choices(state: MatchState, side: Side, *, on_paper: bool) -> dict[str, str]:
    """Returns the label of each player who can be that side's MVP, by his id."""
    team = state.side(side)
    method = state.snapshot.rules.mvp
    players = list(team.players.values())
    if method in ("living", "own"):
        dead = team.dead
        statuses = ("active", "journeyman") if method == "own" else ("active",)
        players = [each for each in players if each.status in statuses and each.id not in dead]
    elif method == "earners" and not on_paper:
        earners = [each for each in players if set(team.deeds_of(each.id)) - {"mvp"}]
        players = earners or players
    choices = {each.id: f"{each.number} {each.name}" for each in players}
    if choices and on_paper and method not in ("living", "own"):
        choices[UNKNOWN] = "A star or mercenary"
    return choices


def award_an_mvp(state: MatchState, side: Side, *, subject: str = "", title: str = "") -> None:
    """Asks who is that side's MVP. Any after the first has a `subject` and a `title`."""
    team = state.side(side)
    choices = mvp_choices(state, side, on_paper=state.is_on_paper)
    if state.snapshot.rules.mvp != "choice" and not state.is_on_paper:
        choices = _nominees(state, side, subject, choices)
    if not choices:
        return
    prompt = Prompt(
        rule="mvp",
        title=title or f"MVP for {team.name}",
        hint="The coach chooses.",
        side=side,
        subject=subject,
        choices=choices,
        is_decision=True,
    )
    if state.snapshot.rules.mvp != "choice":
        players = len(choices.keys() - {UNKNOWN})
        prompt = prompt.but(
            hint="Drawn at random, here or at the table.",
            dice=Dice((players,)),
            draws_lots=True,
            is_decision=False,
        )
    reply = state.ask(prompt)
    if reply is None:
        return
    team.deeds[reply.choice]["mvp"] += 1
    player = team.players.get(reply.choice)
    text = f"{player or 'A hired player'} is the MVP for {team.name}."
    if player is None or player.is_hired_for_the_day:
        text += " It is wasted on him."
    state.note(reply, text, player=str(player or ""))


def _nominees(
    state: MatchState, side: Side, subject: str, choices: dict[str, str]
) -> dict[str, str]:
    """Returns those among whom the MVP is drawn, or none while the coach has more to name."""
    wanted = state.snapshot.rules.mvp_nominees
    if not 0 < wanted < len(choices):
        return choices
    named: dict[str, str] = {}
    for number in range(1, wanted + 1):
        prompt = Prompt(
            rule="nominee",
            title=f"MVP nominee {number} of {wanted} for {state.side(side).name}",
            hint="One of them is then drawn.",
            side=side,
            subject=f"{subject}{number}",
            choices={player: label for player, label in choices.items() if player not in named},
            is_decision=True,
        )
        reply = state.ask(prompt)
        if reply is None:
            return {}
        named[reply.choice] = choices[reply.choice]
        state.note(reply, f"{state.name_of(side, reply.choice)} is nominated.", kind="declined")
    return named


def _winnings(state: MatchState, side: Side) -> int:
    """Asks for a side's winnings, and returns them. They are 0 while the roll is due."""
    name = state.side(side).name
    fame = state.fame(side)
    outcome = state.outcome(side)
    verb = "give up" if side == state.gave_up else "take"
    prompt = Prompt(rule="winnings", title=f"Winnings for {name}", hint="", side=side)
    if state.is_on_paper:
        hint = "Their own, before expenses."
        amount = Amount(
            unit="gold",
            most=takings.MOST_WINNINGS,
            step=takings.GOLD_STEP,
            most_to_enter=_most_winnings(state, side),
        )
        if reply := state.ask(prompt.but(hint=hint, amount=amount)):
            state.note(reply, f"{name} {verb} {gold(reply.amount)}.")
        return reply.amount if reply else 0

    modified = RollFor("winnings", side)

    def pays(die: int) -> int:
        return takings.winnings(max(1, die + state.venue.bonus(modified)), fame, outcome)

    why = ", ".join(
        filter(None, [f"FAME {signed(fame)}", state.venue.modifiers_in_words(modified)])
    )
    hint = f"A {outcome} with {why} pays {gold(pays(1))} to {gold(pays(6))}."
    if side == state.gave_up:
        hint += " The winner takes it."
    prompt = prompt.but(hint=hint, dice=D6)
    reply = state.ask(prompt)
    if reply is None:
        return 0
    won = pays(reply.total)
    state.note(reply, f"{name} {verb} {gold(won)}.")
    if outcome != "win" or reply.total == 6:
        return won
    reply = state.offer_after(
        reply,
        prompt.but(
            rule="winnings_again",
            title=f"Roll the winnings again, {name}?",
            hint=f"The winner may roll that {reply.total} again, and must keep the second die.",
            choices={"keep": f"Keep {gold(won)}"},
            is_decision=True,
        ),
    )
    if reply and reply.total:
        won = pays(reply.total)
        state.note(reply, f"{name} roll again, and take {gold(won)} instead.")
    elif reply:
        state.note(reply, f"{name} keep the {gold(won)}.", kind="declined")
    return won


def _most_winnings(state: MatchState, side: Side) -> int:
    is_fame_known = state.gate is not None and state.gate.is_by_side
    fame = state.fame(side) if is_fame_known else MOST_FAME
    if any(holder.rules for holder in holders(state.snapshot.rules)):
        return takings.MOST_WINNINGS  # They can add to the roll and to FAME.
    most = takings.winnings(6, fame, state.outcome(side))
    return 2 * most if state.snapshot.terms.winnings == "double" else most


def _takings(state: MatchState, side: Side, won: dict[Side, int]) -> None:
    team = state.side(side)
    snapshot = state.snapshot
    rules = state.snapshot.rules
    taken = []
    if side != state.gave_up:
        taken.append(Item("Winnings", won[side]))
    if other(side) == state.gave_up:
        taken.append(Item("Conceded winnings", won[other(side)]))
    if snapshot.terms.winnings == "double" and not state.is_on_paper:
        label = "Play-off winnings" if snapshot.is_playoff else "Doubled winnings"
        taken.append(Item(label, sum(item.amount for item in taken)))
    if side == "home" and state.gate:
        taken.append(Item("Seat income", seat_income(state.gate, rules)))
        state.has_seat_income = True
    team.gold += [item for item in taken if item.amount]


def _expenses(state: MatchState, side: Side) -> None:
    expenses = takings.spiralling_expenses(
        state.team_value(side), state.snapshot.rules, treasury=state.treasury(side)
    )
    state.pay(side, "Spiralling expenses", -expenses)


def _fan_factor(state: MatchState, side: Side) -> None:
    team = state.side(side)
    fan_factor = state.snapshot.team(side).roster.fan_factor
    outcome = state.outcome(side)
    dice = takings.fan_factor_dice(outcome)
    steps = {takings.fan_factor_step(total, fan_factor, outcome) for total in dice.totals}
    if side == state.gave_up:
        steps = {-takings.FANS_LOST_BY_CONCEDING}
    if len(steps) == 1:  # No roll could change it, so none is asked for.
        team.fan_factor_steps += [step for step in steps if step]
        return
    stated = {}
    if state.is_on_paper:
        stated = {str(step): name for step, name in FAN_FACTOR_STEPS.items() if step in steps}
    prompt = Prompt(
        rule="fan_factor",
        title=f"Fan Factor for {team.name}",
        hint=takings.fan_factor_hint(fan_factor, outcome),
        side=side,
        dice=dice,
        choices=stated,
    )
    reply = state.ask(prompt)
    if reply is None:
        return
    rolled = takings.fan_factor_step(reply.total, fan_factor, outcome)
    step = int(reply.choice) if reply.choice else rolled
    if step:
        team.fan_factor_steps.append(step)
    change = signed(step) if step else "no change"
    state.note(reply, f"Fan Factor of {team.name}: {change}.")


def _stars_walk_out(state: MatchState, side: Side) -> None:
    team = state.side(side)
    rules = state.snapshot.rules
    for player in state.snapshot.team(side).roster.squad:
        earned = takings.star_player_points(team.deeds[player.id], rules)
        points = player.spp + earned + team.extra_points[player.id]
        if points < takings.WALKS_OUT_FROM or player.id in team.dead:
            continue
        title = f"Does {player} stay?"
        hint = f"He has {points} SPP, and leaves a team that gave up on 1–{takings.WALKS_OUT_ON}."
        prompt = Prompt(
            rule="walks_out", title=title, hint=hint, side=side, subject=player.id, dice=D6
        )
        reply = state.ask(prompt)
        if reply and reply.total <= takings.WALKS_OUT_ON:
            team.leaving.append(player)
            state.note(reply, f"{player} walks out on {team.name}.", player=player.name)
        elif reply:
            state.note(reply, f"{player} stays.", kind="declined")
