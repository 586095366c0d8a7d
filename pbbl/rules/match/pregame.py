"""Before kick-off, step by step."""

from collections.abc import Callable

from pbbl.rules.dice import D6, Dice
from pbbl.rules.hooks import CoreStep
from pbbl.rules.match import line_ups, skies, stands
from pbbl.rules.match.events import UNKNOWN
from pbbl.rules.match.prompts import Amount, Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import SIDES, Side, other, side_named
from pbbl.rules.stadiums import venue
from pbbl.rules.stadiums.gate import Gate, fan_dice, fans
from pbbl.rules.words import counted, signed

LARGEST_GATE = 1_000_000

_THE_BALL = {"kick": "Kick", "receive": "Receive"}


def before_kick_off(state: MatchState) -> None:
    """Goes through the core steps, and lets each rule act in its own step between them."""
    for key, title, take in _CORE_STEPS:
        for rule in state.venue.in_force:
            if rule.step.before == key:
                _begin_step(state, rule.step.key, rule.step.title)
                with state.prompts.on_behalf_of(rule):
                    rule.before_match(state)
        _begin_step(state, key, title)
        take(state)
    state.prompts.step = ""


def _begin_step(state: MatchState, key: str, title: str) -> None:
    state.steps[key] = title
    state.prompts.step = key


def _journeymen(state: MatchState) -> None:
    for side in SIDES:
        line_ups.call_journeymen(state, side)


def _cards(state: MatchState) -> None:
    if not state.venue.has_cards:
        return
    for side in SIDES:
        name = state.side(side).name
        deck = ""
        more = state.side(side).from_rules.cards
        prompt = Prompt(
            rule="cards",
            title=f"Special play cards for {name}",
            hint=venue.CARDS_HINT + (f" Then {signed(more)} by house rules." if more else ""),
            side=side,
            dice=D6,
        )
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
            total = reply.total + 1 if deck else reply.total
            drawn = counted(max(0, venue.cards_drawn(total) + more), "card")
            text = f"{name} draw {drawn}, only {deck}." if deck else f"{name} draw {drawn}."
            state.note(reply, text)


def _gate(state: MatchState) -> None:
    seats = state.snapshot.venue.seats  # A collapse does not change this match's gate.
    home_fans = _fans(state, "home")
    away_fans = _fans(state, "away")
    if home_fans is not None and away_fans is not None:
        gate = Gate(home_fans, away_fans, seats)
        state.gate = gate
        text = f"The gate is {gate.admitted:,}"
        text += f", with {gate.turned_away:,} turned away." if gate.turned_away else "."
        for side in SIDES:
            if fame := state.fame(side):
                text += f" {state.side(side).name} have FAME {signed(fame)}."
        state.tell(None, "gate", text)
    elif state.is_on_paper:
        prompt = Prompt(
            rule="gate",
            title="The gate",
            hint="Both teams' fans together.",
            side="home",
            choices={UNKNOWN: "Not noted"},
            amount=Amount("fans", LARGEST_GATE),
        )
        reply = state.ask(prompt)
        if reply and reply.amount:
            state.gate = Gate(reply.amount, 0, seats, is_by_side=False)
            state.note(reply, f"The gate is {state.gate.admitted:,}.")
        elif reply:
            state.note(reply, "The gate was not noted.", kind="declined")


def _fans(state: MatchState, side: Side) -> int | None:
    team = state.snapshot.team(side)
    rules = state.snapshot.rules
    fan_factor = team.roster.fan_factor
    hint = f"Fan Factor {fan_factor}. The side with more fans has FAME."
    dice = fan_dice(fan_factor, rules)
    prompt = Prompt(
        rule="fans",
        title=f"Fans for {team.name}",
        hint=hint,
        side=side,
        dice=dice,
        needed_for="result",
    )
    reply = state.ask_at_the_table(prompt)
    if reply is None:
        return None
    crowd = max(0, fans(reply.total, fan_factor, rules) + state.side(side).from_rules.fans)
    state.note(reply, f"{crowd:,} fans come for {team.name}.")
    return crowd


def _toss(state: MatchState) -> None:
    names = {str(side): state.side(side).name for side in SIDES}
    options = (rule.toss_option() for rule in state.venue.in_force)
    option = next((each for each in options if each), None)
    hint = "The winner chooses to kick or receive."
    if option:
        hint = f"The winner chooses to kick or receive, or {option.in_words}."
    prompt = Prompt(
        rule="toss",
        title="Who wins the toss?",
        hint=hint,
        side="home",
        dice=Dice((2,)),
        choices=names,
        draws_lots=True,
    )
    reply = state.offer(prompt)
    if reply is None:
        return
    winner = side_named(reply.choice)
    state.note(reply, f"{names[winner]} win the toss.", side=winner)
    if option is None:
        _choose(state, winner, _THE_BALL)
    elif chosen := _choose(state, winner, _THE_BALL | option.choices):
        left_over = option.choices if chosen in _THE_BALL else _THE_BALL
        _choose(state, other(winner), left_over)


def _choose(state: MatchState, side: Side, choices: dict[str, str]) -> str:
    name = state.side(side).name
    prompt = Prompt(
        rule="toss_choice",
        title=f"{name} choose",
        hint="",
        side=side,
        choices=choices,
        is_decision=True,
    )
    reply = state.offer(prompt)
    if reply is None:
        return ""
    state.toss_choices[side] = reply.choice
    if reply.choice in _THE_BALL:
        state.kicked_first = side if reply.choice == "kick" else other(side)
    state.note(reply, f"{name} choose to {choices[reply.choice].lower()}.")
    return reply.choice


_CORE_STEPS: tuple[tuple[CoreStep, str, Callable[[MatchState], None]], ...] = (
    ("journeymen", "Journeymen", _journeymen),
    ("weather", "Weather", skies.opening_weather),
    ("petty_cash", "Petty cash", line_ups.move_petty_cash),
    ("inducements", "Inducements", line_ups.buy_inducements),
    ("cards", "Cards", _cards),
    ("fans", "Fans", _gate),
    ("stands", "Stands", stands.nominate),
    ("toss", "The toss", _toss),
)
