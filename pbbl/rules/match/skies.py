"""Rolling the weather, at the start and when it changes."""

from collections.abc import Callable
from dataclasses import dataclass

from pbbl.rules.dice import TWO_D6, Dice
from pbbl.rules.hooks import RollFor
from pbbl.rules.match import stands
from pbbl.rules.match.events import UNKNOWN
from pbbl.rules.match.prompts import Prompt, Reply
from pbbl.rules.match.state import MatchState
from pbbl.rules.stadiums import weather
from pbbl.rules.stadiums.weather import NAMES, Weather

OPENING_WEATHER = Prompt(
    rule="weather", title="The weather", hint="", side="home", dice=TWO_D6, needed_for="result"
)

_Ask = Callable[[Prompt], Reply | None]
_Outcome = tuple[str, Weather | None]  # What it plays as, and its severity if the league has one.


@dataclass
class WeatherRoll:
    """The weather as just rolled. A rule's own prompt is made from `prompt`, and put by `ask`."""

    weather: Weather
    prompt: Prompt
    ask: _Ask


def opening_weather(state: MatchState) -> None:
    """Asks for the weather before kick-off."""
    rolled = _roll(state, OPENING_WEATHER, state.ask_at_the_table)
    if rolled is None and state.is_on_paper:
        rolled = _stated(state)
    if rolled:
        state.opening_weather, state.opening_sky = rolled
        _blow(state, state.opening_weather, cause="")


def change_the_weather(state: MatchState, cause: str) -> None:
    """Offers the roll that Changing Weather calls for."""
    prompt = OPENING_WEATHER.but(cause=cause, title="The new weather")
    if rolled := _roll(state, prompt, state.offer):
        plays_as, _ = rolled
        if plays_as == "nice":
            state.remind("A gentle gust", "The ball scatters one more square.")
        _blow(state, plays_as, cause)


def _blow(state: MatchState, plays_as: str, cause: str) -> None:
    state.weather = plays_as
    if plays_as == "hurricane":
        stands.in_a_hurricane(state, cause)


def _roll(state: MatchState, prompt: Prompt, ask: _Ask) -> _Outcome | None:
    rules = state.snapshot.rules
    announced = " ".join(f"{each.title}: {each.text}" for each in state.announcements("weather"))
    modified = RollFor("weather", "home")
    hint = f"{announced or 'Roll 2D6.'} {state.venue.worked_in(modified)}".strip()
    reply = ask(prompt.but(hint=hint, see_also=state.venue.modified_by(modified)))
    if reply is None:
        return None
    total = TWO_D6.nearest(reply.total + state.venue.bonus(modified))
    if not rules.stadiums:
        plays_as = weather.core_weather(total, rules)
        state.note(reply, f"{NAMES[plays_as]}. {weather.effect(plays_as, rules)}".strip())
        return plays_as, None

    kind = weather.forecast(total, rules)
    by_die = [
        weather.sheltered(weather.rolled(kind, die), state.venue, switched_off=state.switched_off)
        for die in weather.severity_rolls(kind)
    ]
    die = weather.severity_rolls(kind)[0]
    sky = by_die[0]
    if len(set(by_die)) > 1:
        state.note(reply, f"The sky is {kind.sky}.", kind="forecast")
        severity = prompt.but(
            rule="severity",
            title=f"How {kind.sky} is it?",
            hint=f"Its severity is {kind.severity}.",
            dice=Dice((kind.sides,)),
        )
        reply = ask(severity)
        if reply is None:
            return None
        die = reply.total
        sky = by_die[die - 1]
    _credit_the_shelter(state, weather.rolled(kind, die))
    state.note(reply, weather.report(sky, rules), kind="weather")

    roll = WeatherRoll(sky, prompt, ask)
    for rule in state.venue.in_force:
        with state.prompts.on_behalf_of(rule):
            rule.at_weather(state, roll)
    return weather.plays_as(roll.weather, rules), roll.weather


def _credit_the_shelter(state: MatchState, outside: Weather) -> None:
    """Credits each rule that changed what the weather plays as, on its way to the pitch."""
    rules = state.snapshot.rules
    for rule in state.venue.in_force:
        if outside.sky != "nice" and rule.key not in state.switched_off:
            inside = rule.shelter(state.venue, outside)
            if weather.plays_as(inside, rules) != weather.plays_as(outside, rules):
                state.credit("weather", to=rule.key)
            outside = inside


def _stated(state: MatchState) -> _Outcome | None:
    rules = state.snapshot.rules
    outcomes: dict[str, _Outcome] = {}
    choices = {UNKNOWN: "Not noted"}
    if rules.stadiums:
        for sky in weather.possible(state.venue):
            key = f"{sky.sky}-{sky.severity}"
            outcomes[key] = (weather.plays_as(sky, rules), sky)
            choices[key] = weather.name_of(sky, rules)
    else:
        for total in TWO_D6.totals:
            key = weather.core_weather(total, rules)
            outcomes[key] = (key, None)
            choices[key] = NAMES[key]
    prompt = Prompt(
        rule="stated_weather",
        title="The weather",
        hint="At kick-off, as the ground left it.",
        side="home",
        choices=choices,
    )
    reply = state.ask(prompt)
    if reply is None:
        return None
    if reply.choice == UNKNOWN:
        state.note(reply, "The weather was not noted.", kind="declined")
        return None
    state.note(reply, f"{choices[reply.choice]}.", kind="weather")
    return outcomes[reply.choice]
