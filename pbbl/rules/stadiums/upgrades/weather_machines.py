"""The two machines that the home coach may switch on against the weather."""

from pbbl.rules.dice import D3
from pbbl.rules.match.skies import WeatherRoll
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import K
from pbbl.rules.stadiums.tables import Sky
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.weather import Weather, plays_as, report


class WeatherMachine(Upgrade):
    """An upgrade that can take D3 from the severity of one kind of weather."""

    kind = "stadium"
    is_all_counted = True
    works_against: Sky

    def at_weather(self, match: MatchState, roll: WeatherRoll) -> None:
        if roll.weather.sky != self.works_against:
            return
        prompt = roll.prompt.but(
            rule="machine",
            title=f"Switch on the {self.name}?",
            hint=f"It takes D3 from the severity of {roll.weather.severity}.",
            dice=D3,
            choices={"off": "Leave it off"},
            is_decision=True,
        )
        reply = roll.ask(prompt)
        if reply and reply.total:
            rules = match.snapshot.rules
            before = plays_as(roll.weather, rules)
            roll.weather = self.switched_on(roll.weather, reply.total)
            if plays_as(roll.weather, rules) != before:
                match.credit("weather")
            match.note(reply, report(roll.weather, rules), kind="weather")
        elif reply:
            match.note(reply, f"The {self.name} stays off.", kind="declined")

    def weather_options(self, weather: Weather) -> list[Weather]:
        if weather.sky != self.works_against:
            return []
        return [self.switched_on(weather, d3) for d3 in D3.totals]

    def switched_on(self, weather: Weather, d3: int) -> Weather:
        """Returns the weather once the machine has rolled that D3."""
        return weather.changed(weather.severity - d3, f"−{d3} for the {self.name}")


class AirConditioning(WeatherMachine):
    """The machine that works against sun."""

    key = "air-conditioning"
    name = "Air Conditioning"
    price = 50 * K
    effect = "Switch it on to take D3 from the severity of sunny weather."
    reminder = {"weather": "Home may make sun D3 less severe."}
    works_against = "sunny"


class CentralHeating(WeatherMachine):
    """The machine that works against snow."""

    key = "central-heating"
    name = "Central Heating"
    price = 50 * K
    effect = "Switch it on to take D3 from the severity of snowy weather."
    reminder = {"weather": "Home may make snow D3 less severe."}
    works_against = "snowy"
