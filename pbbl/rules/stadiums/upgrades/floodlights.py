"""The Floodlights."""

from pbbl.rules.hooks import Step
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.skies import OPENING_WEATHER
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import K
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.stadiums.weather import Weather

THINS_FOG_BY = 3


class Floodlights(Upgrade):
    """They thin fog, unless the home coach declares them off."""

    key = "floodlights"
    name = "Floodlights"
    kind = "stadium"
    is_all_counted = True
    price = 70 * K
    effect = (
        "Fog is 3 levels thinner, so never worse than Mist. You may declare them off before the "
        "weather is rolled."
    )
    reminder = {
        "weather": (
            f"Fog is {THINS_FOG_BY} less severe, to 1 at the least, "
            "unless they were declared off before the roll."
        ),
    }
    step = Step("lights", "Floodlights", before="weather")
    can_be_switched_off = True

    def before_match(self, match: MatchState) -> None:
        prompt = Prompt(
            rule="lights",
            title="The Floodlights",
            hint=f"They thin fog by {THINS_FOG_BY}. Declare it before the weather is rolled.",
            side="home",
            choices={"on": "Lights on", "off": "Lights off"},
            is_decision=True,
        )
        is_too_late = match.prompts.recall(OPENING_WEATHER) is not None
        reply = match.prompts.recall(prompt) if is_too_late else match.offer(prompt)
        if reply is None:
            return
        if reply.choice == "off":
            match.switched_off.add(self.key)
        match.note(reply, f"The Floodlights are {reply.choice}.")

    def shelter(self, venue: Venue, weather: Weather) -> Weather:
        if weather.sky != "foggy":
            return weather
        thinned = max(1, weather.severity - THINS_FOG_BY)
        return weather.changed(thinned, f"−{THINS_FOG_BY} for the Floodlights")
