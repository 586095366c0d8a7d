"""Before kick-off, step by step."""

from pbbl.rules.dice import D6, TWO_D6, Dice
from pbbl.rules.kicking.pitch import SQUARES
from pbbl.rules.match import line_ups, skies, stands
from pbbl.rules.match.events import UNKNOWN
from pbbl.rules.match.prompts import Amount, Prompt
from pbbl.rules.match.state import MatchState, Obstacle
from pbbl.rules.sides import SIDES, Side, other, side_named
from pbbl.rules.stadiums import venue
from pbbl.rules.stadiums.gate import Gate, fan_dice, fans
from pbbl.rules.words import counted, signed

STEPS = {
    "journeymen": "Journeymen",
    "lights": "Floodlights",
    "weather": "Weather",
    "petty_cash": "Petty cash",
    "inducements": "Inducements",
    "cards": "Cards",
    "fans": "Fans",
    "searches": "Player Searches",
    "stands": "Stands",
    "obstacles": "Trees and stumps",
    "toss": "The toss",
}
LARGEST_GATE = 1_000_000
_FREE_SQUARES = {f"{x},{y}": (x, y) for x, y in SQUARES if venue.may_hold_an_obstacle(x, y)}


def before_kick_off(state: MatchState) -> None:
    for step, take in zip(STEPS, _IN_ORDER, strict=True):
        state.prompts.step = step
        take(state)
    state.prompts.step = ""


def _journeymen(state: MatchState) -> None:
    for side in SIDES:
        line_ups.call_journeymen(state, side)


def _cards(state: MatchState) -> None:
    for side in SIDES if state.venue.has_cards else ():
        name, deck = state.side(side).name, ""
        prompt = Prompt("cards", f"Special play cards for {name}", venue.CARDS_HINT, side, dice=D6)
        if decks := state.venue.card_decks(side):
            choices = {"any": "Any deck"} | {each: f"+1, and only {each}" for each in decks}
            hint = "Choose before the roll."
            reply = state.offer(
                prompt.but(rule="deck", hint=hint, dice=None, choices=choices, is_decision=True)
            )
            if reply is None:
                continue
            deck = "" if reply.choice == "any" else reply.choice
            state.note(reply, f"{name} draw from {deck or 'any deck'}.", kind="declined")
        if reply := state.offer(prompt):
            drawn = counted(venue.cards_drawn(reply.total + bool(deck)), "card")
            state.note(reply, f"{name} draw {drawn}{f', only {deck}' * bool(deck)}.")


def _gate(state: MatchState) -> None:
    seats = state.snapshot.venue.seats  # A collapse does not change this match's gate.
    home_fans, away_fans = (_fans(state, side) for side in SIDES)
    if home_fans and away_fans:
        state.gate = gate = Gate(home_fans, away_fans, seats)
        text = f"The gate is {gate.admitted:,}"
        text += f", with {gate.turned_away:,} turned away." if gate.turned_away else "."
        for side in (each for each in SIDES if gate.fame(each)):
            text += f" {state.side(side).name} have FAME {signed(gate.fame(side))}."
        state.tell(None, "gate", text)
    elif state.is_on_paper:
        hint, forgot = "Both teams' fans together.", {UNKNOWN: "Not noted"}
        amount = Amount("fans", LARGEST_GATE)
        reply = state.ask(Prompt("gate", "The gate", hint, "home", choices=forgot, amount=amount))
        if reply and reply.amount:
            state.gate = Gate(reply.amount, 0, seats, is_by_side=False)
            state.note(reply, f"The gate is {state.gate.admitted:,}.")
        elif reply:
            state.note(reply, "The gate was not noted.", kind="declined")


def _fans(state: MatchState, side: Side) -> int | None:
    team, rules = state.snapshot.team(side), state.snapshot.rules
    fan_factor = team.roster.fan_factor
    hint = f"Fan Factor {fan_factor}. The side with more fans has FAME."
    dice = fan_dice(fan_factor, rules)
    reply = state.ask_at_the_table(Prompt("fans", f"Fans for {team.name}", hint, side, dice=dice))
    if reply is None:
        return None
    crowd = fans(reply.total, fan_factor, rules)
    state.note(reply, f"{crowd:,} fans come for {team.name}.")
    return crowd


def _searches(state: MatchState) -> None:
    for side in SIDES if state.venue.ground.has("player-searches") else ():
        team = state.side(side)
        for player in (each for each in team.available if "Secret Weapon" in each.skills):
            target = state.venue.caught_on(player.position.name) or 0
            title, hint = f"{player} of {team.name} is searched", f"He is sent off on {target}+."
            reply = state.offer(Prompt("search", title, hint, side, "", player.id, TWO_D6))
            if reply and reply.total >= target:
                team.out[player.id] = "sent off"
                text = f"{player} of {team.name} is caught with his weapon, and sent off."
                state.note(reply, text, kind="sent_off", player=player.name)
            elif reply:
                state.note(reply, f"The search finds nothing on {player}.")


def _obstacles(state: MatchState) -> None:
    free = _FREE_SQUARES.copy()
    for kind, most in state.venue.obstacles_each.items():
        for side, n in ((side, n) for n in range(most) for side in SIDES):
            name = state.side(side).name
            reply = state.offer(
                Prompt(
                    "obstacle",
                    f"A {'second ' * n}{kind} for {name}",
                    "Place them on the table and move on, or mark them here for the record.",
                    side,
                    subject=f"{kind}-{n}",
                    choices={"none": "Places none"} | {square: square for square in free},
                    is_decision=True,
                )
            )
            if reply is None:
                return
            if reply.choice == "none":
                state.note(reply, f"{name} place no {'second ' * n}{kind}.", kind="declined")
            else:
                x, y = free.pop(reply.choice)
                state.obstacles.append(Obstacle(kind, x, y))
                state.note(reply, f"{name} place a {kind} at {x}, {y}.")


def _toss(state: MatchState) -> None:
    names = {str(side): state.side(side).name for side in SIDES}
    slopes = state.venue.ground.has("sloping-field")
    hint = "The winner chooses to kick or receive" + ", or an end of the slope" * slopes + "."
    reply = state.offer(
        Prompt(
            "toss", "Who wins the toss?", hint, "home", "", "", Dice((2,)), names, draws_lots=True
        )
    )
    if reply is None:
        return
    winner = side_named(reply.choice)
    state.note(reply, f"{names[winner]} win the toss.", side=winner)
    ball = {"kick": "Kick", "receive": "Receive"}
    ends = {"downhill": "Play downhill first", "uphill": "Play uphill first"} if slopes else {}
    chosen = _choose(state, winner, ball | ends)
    if chosen and slopes:
        _choose(state, other(winner), ends if chosen in ball else ball)


def _choose(state: MatchState, side: Side, choices: dict[str, str]) -> str:
    name = state.side(side).name
    reply = state.offer(
        Prompt("toss_choice", f"{name} choose", "", side, choices=choices, is_decision=True)
    )
    if reply is None:
        return ""
    if reply.choice in ("kick", "receive"):
        state.kicked_first = side if reply.choice == "kick" else other(side)
    else:
        state.downhill = side if reply.choice == "downhill" else other(side)
    state.note(reply, f"{name} choose to {choices[reply.choice].lower()}.")
    return reply.choice


_IN_ORDER = (
    _journeymen,
    skies.declare_the_lights,
    skies.opening_weather,
    line_ups.move_petty_cash,
    line_ups.buy_inducements,
    _cards,
    _gate,
    _searches,
    stands.nominate,
    _obstacles,
    _toss,
)
