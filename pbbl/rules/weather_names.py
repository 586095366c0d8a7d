"""What each weather is called, by the key that logs and rules hold."""

NAMES = {
    "nice": "Nice",
    "very_sunny": "Very Sunny",
    "sweltering_heat": "Sweltering Heat",
    "blustery": "Blustery",
    "hurricane": "Hurricane",
    "mist": "Mist",
    "fog": "Fog",
    "pouring_rain": "Pouring Rain",
    "snow": "Snow",
    "blizzard": "Blizzard",
}
