"""After the final whistle: the MVP, the gold and the Fan Factor of each side."""

from pbbl.rules.dice import D6, Dice
from pbbl.rules.match import takings
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.snapshot import SIDES, Side
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import Item, gold
from pbbl.rules.season.table import Outcome
from pbbl.rules.stadiums.gate import seat_income
from pbbl.rules.words import signed


def after_the_whistle(state: MatchState) -> None:
    if state.snapshot.is_playoff and state.outcome("home") == "draw" and not _shoot_out(state):
        return
    for side in SIDES:
        outcome = state.outcome(side)
        _mvp(state, side)
        _gold(state, side, outcome)
        _fan_factor(state, side, outcome)


def _shoot_out(state: MatchState) -> bool:
    hint = (
        "A play-off needs a winner. Play overtime, and log its score. If nobody scores, each "
        "coach rolls a D6 and adds his unused re-rolls."
    )
    teams: dict[str, str] = {side: state.side(side).name for side in SIDES}
    reply = state.desk.ask(
        Prompt("shoot_out", "Who won the shoot-out?", hint, "home", choices=teams)
    )
    if reply:
        state.shoot_out_winner = "home" if reply.choice == "home" else "away"
        state.note(reply, f"{teams[reply.choice]} win the shoot-out.")
    return reply is not None


def _mvp(state: MatchState, side: Side) -> None:
    team, method = state.side(side), state.snapshot.rules.mvp
    players = list(team.players.values())
    if method == "living":
        dead = team.dead
        players = [each for each in players if each.status == "active" and each.id not in dead]
    if not players:
        return
    chosen = method == "choice"
    reply = state.desk.ask(
        Prompt(
            "mvp",
            f"MVP for {team.name}",
            "The coach chooses." if chosen else "Drawn at random, here or at the table.",
            side,
            dice=None if chosen else Dice((len(players),)),
            choices={each.id: f"{each.number} {each.name}" for each in players},
            draws_lots=not chosen,
        )
    )
    if reply:
        team.deeds[reply.choice]["mvp"] += 1
        state.note(reply, f"{team.players[reply.choice]} is the MVP for {team.name}.")


def _gold(state: MatchState, side: Side, outcome: Outcome) -> None:
    team, snapshot = state.side(side), state.snapshot
    won = _winnings(state, side, outcome)
    if won is None:
        return
    team.gold.append(Item("Winnings", won))
    if snapshot.is_playoff and snapshot.rules.playoffs_double_winnings:
        team.gold.append(Item("Play-off winnings", won))
    if side == "home" and state.gate and (income := seat_income(state.gate, snapshot.rules)):
        team.gold.append(Item("Seat income", income))
    treasury = snapshot.team(side).treasury + sum(item.amount for item in team.gold)
    value = snapshot.team_value(side)
    if expenses := takings.spiralling_expenses(value, snapshot.rules, treasury=treasury):
        team.gold.append(Item("Spiralling expenses", -expenses))


def _winnings(state: MatchState, side: Side, outcome: Outcome) -> int | None:
    name = state.side(side).name
    fame = state.gate.fame(side) if state.gate else 0
    least, most = (gold(takings.winnings(die, fame, outcome)) for die in (1, 6))
    hint = f"A {outcome} with FAME {signed(fame)} pays {least} to {most}."
    prompt = Prompt("winnings", f"Winnings for {name}", hint, side, dice=D6)
    reply = state.desk.ask(prompt)
    if reply is None:
        return None
    won = takings.winnings(reply.total, fame, outcome)
    state.note(reply, f"{name} take {gold(won)}.")
    if outcome != "win" or reply.total == 6:
        return won
    reply = state.desk.ask(
        prompt.but(
            rule="winnings_again",
            title=f"Keep the {gold(won)}, {name}?",
            hint=f"The winner may roll that {reply.total} again, and must keep the second die.",
            choices={"keep": f"Keep {gold(won)}"},
            is_decision=True,
        )
    )
    if reply is None:
        return None
    if reply.choice == "keep":
        state.note(reply, f"{name} keep the {gold(won)}.", kind="declined")
        return won
    won = takings.winnings(reply.total, fame, outcome)
    state.note(reply, f"{name} roll again, and take {gold(won)} instead.")
    return won


def _fan_factor(state: MatchState, side: Side, outcome: Outcome) -> None:
    team, fan_factor = state.side(side), state.snapshot.team(side).roster.fan_factor
    dice = takings.fan_factor_dice(outcome)
    steps = {takings.fan_factor_step(total, fan_factor, outcome) for total in dice.totals}
    if len(steps) == 1:  # No roll could change it, so none is asked for.
        team.fan_factor_steps += [step for step in steps if step]
        return
    hint = takings.fan_factor_hint(fan_factor, outcome)
    reply = state.desk.ask(
        Prompt("fan_factor", f"Fan Factor for {team.name}", hint, side, dice=dice)
    )
    if reply is None:
        return
    if step := takings.fan_factor_step(reply.total, fan_factor, outcome):
        team.fan_factor_steps.append(step)
    state.note(reply, f"Fan Factor of {team.name}: {signed(step) if step else 'no change'}.")
