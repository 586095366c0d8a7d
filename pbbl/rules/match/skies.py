"""Rolling the weather, at the start and when it changes."""

from collections.abc import Callable

from pbbl.rules.dice import D3, TWO_D6, Dice
from pbbl.rules.match import stands
from pbbl.rules.match.events import UNKNOWN
from pbbl.rules.match.prompts import Prompt, Reply
from pbbl.rules.match.state import MatchState
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import weather
from pbbl.rules.stadiums.weather import NAMES, Weather

_Ask = Callable[[Prompt], Reply | None]
_WEATHER = Prompt("weather", "The weather", "", "home", dice=TWO_D6)


def declare_the_lights(state: MatchState) -> None:
    if not state.venue.ground.has("floodlights"):
        return
    hint = f"They thin fog by {weather.FLOODLIGHTS_CLEAR}. Declare it before the weather is rolled."
    choices = {"on": "Lights on", "off": "Lights off"}
    prompt = Prompt("lights", "The Floodlights", hint, "home", choices=choices, is_decision=True)
    is_too_late = state.prompts.recall(_WEATHER) is not None
    if reply := state.prompts.recall(prompt) if is_too_late else state.offer(prompt):
        state.lights_on = reply.choice == "on"
        state.note(reply, f"The Floodlights are {reply.choice}.")


def opening_weather(state: MatchState) -> None:
    rolled = _roll(state, _WEATHER, state.ask_at_the_table)
    if rolled is None and state.is_on_paper:
        rolled = _stated(state)
    if rolled:
        state.opening_weather, state.opening_sky = rolled
        _blow(state, state.opening_weather)


def change_the_weather(state: MatchState, cause: str) -> None:
    if rolled := _roll(state, _WEATHER.but(cause=cause, title="The new weather"), state.offer):
        if rolled[0] == "nice":
            state.remind("A gentle gust", "The ball scatters one more square.")
        _blow(state, rolled[0])


def _blow(state: MatchState, plays_as: str) -> None:
    state.weather = plays_as
    if plays_as == "hurricane":
        stands.in_a_hurricane(state)


def _roll(state: MatchState, prompt: Prompt, ask: _Ask) -> tuple[str, Weather | None] | None:
    """What it plays as, and its severity where the league has one."""
    rules, ground = state.snapshot.rules, state.venue.ground
    own = " ".join(f"{each.title}: {each.text}" for each in state.house_rules_at("weather"))
    reply = ask(prompt.but(hint=own or "Roll 2D6."))
    if reply is None:
        return None
    if not rules.stadiums:
        plays_as = weather.core_weather(reply.total, rules)
        state.note(reply, f"{NAMES[plays_as]}. {weather.effect(plays_as, rules)}".strip())
        return plays_as, None

    kind = weather.forecast(reply.total, rules)
    by_die = [
        weather.sheltered(weather.rolled(kind, die), ground, rules, lights_on=state.lights_on)
        for die in range(bool(kind.sides), kind.sides + 1)
    ]
    sky = by_die[0]
    if len(set(by_die)) > 1:
        state.note(reply, f"The sky is {kind.sky}.", kind="forecast")
        title, hint = f"How {kind.sky} is it?", f"Its severity is {kind.severity}."
        reply = ask(prompt.but(rule="severity", title=title, hint=hint, dice=Dice((kind.sides,))))
        if reply is None:
            return None
        sky = by_die[reply.total - 1]
    state.note(reply, _report(sky, rules), kind="weather")

    if machine := weather.machine_for(sky, ground):
        reply = ask(
            prompt.but(
                rule="machine",
                title=f"Switch on the {machine}?",
                hint=f"It takes D3 from the severity of {sky.severity}.",
                dice=D3,
                choices={"off": "Leave it off"},
                is_decision=True,
            )
        )
        if reply and reply.total:
            sky = weather.with_machine_on(sky, ground, reply.total)
            state.note(reply, _report(sky, rules), kind="weather")
        elif reply:
            state.note(reply, f"The {machine} stays off.", kind="declined")
    return weather.plays_as(sky, rules), sky


def _named(sky: Weather, rules: Rules) -> str:
    return NAMES[weather.plays_as(sky, rules)] + f", severity {sky.severity}" * bool(sky.severity)


def _report(sky: Weather, rules: Rules) -> str:
    reasons = f" ({'; '.join(sky.reasons)})" * bool(sky.reasons)
    effect = weather.effect(weather.plays_as(sky, rules), rules)
    return f"{_named(sky, rules)}{reasons}. {effect}".strip()


def _stated(state: MatchState) -> tuple[str, Weather | None] | None:
    rules = state.snapshot.rules
    skies = {
        f"{sky.sky}-{sky.severity}": sky for sky in weather.possible(state.venue.ground, rules)
    }
    choices = {key: _named(sky, rules) for key, sky in skies.items()}
    if not rules.stadiums:
        choices = {
            key: NAMES[key] for key in (weather.core_weather(n, rules) for n in TWO_D6.totals)
        }
    hint, choices = "At kick-off, as the ground left it.", {UNKNOWN: "Not noted"} | choices
    reply = state.ask(Prompt("stated_weather", "The weather", hint, "home", choices=choices))
    if reply is None:
        return None
    if reply.choice == UNKNOWN:
        state.note(reply, "The weather was not noted.", kind="declined")
        return None
    state.note(reply, f"{choices[reply.choice]}.", kind="weather")
    if not rules.stadiums:
        return reply.choice, None
    return weather.plays_as(skies[reply.choice], rules), skies[reply.choice]
