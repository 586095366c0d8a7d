"""What fills the placeholders of the rule book's text: settings, and the rules' own constants."""

from pbbl.rules import throw_in
from pbbl.rules.book.text import TEXT
from pbbl.rules.kicking import boot_attack, kick
from pbbl.rules.match import takings
from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import collapse, gate, pitch, shop, venue, weather
from pbbl.rules.stadiums.ground import BASE_SEATS, MOST_ON_A_TRACK, TRACKS
from pbbl.rules.stadiums.upkeep import YEARLY_SHARE, share_in_words
from pbbl.rules.teams.player import KICKER_SURCHARGE
from pbbl.rules.words import counted

_CLASSIC_FANS = "The text does not say how fans are rolled. A D6 a point is an older edition's way."


def figures(rules: Rules) -> dict[str, object]:
    """Returns what fills each placeholder in the book's text."""
    own = rules.tables
    skies = ((name, weather.effect(key, rules)) for key, name in weather.NAMES.items())
    return {
        **{name: getattr(own, name) for name in own.__struct_fields__},
        **{name: words[getattr(rules, name)] for name, words in TEXT.by_setting.items()},
        **boot_attack.RESULTS,
        "throw_in": throw_in.HINT,
        "takings": takings.IN_WORDS,
        "cost_of_conceding": takings.COST_OF_CONCEDING,
        "concession_margin": rules.concession_margin,
        "expenses_from": gold(rules.expenses_from),
        "expenses_step": gold(rules.expenses_step),
        "base_seats": f"{BASE_SEATS:,}",
        "in_team_value": "Upgrades count in team value." if rules.upgrades_in_team_value else "",
        "inventors_reduction": shop.INVENTORS_REDUCTION,
        "seat_income": _about_seat_income(rules),
        "seat_income_is_ours": "The text gives no gold for seats." if rules.seat_income else "",
        "classic_fans_are_ours": _CLASSIC_FANS if rules.fans == "classic" else "",
        "shaken_by": "touchdown or field goal" if rules.collapse_after_field_goals else "touchdown",
        "repair": gold(collapse.REPAIR),
        "home_fans_fall_on": collapse.HOME_FANS_FALL_ON,
        "hurricane_touchdowns": collapse.HURRICANE_TOUCHDOWNS,
        "severity": weather.severity_in_words(rules),
        "weather_effects": "\n".join(f"{name}: {effect}" for name, effect in skies if effect),
        "most_on_a_track": MOST_ON_A_TRACK,
        "bites": " ".join(f"{each.capitalize()}: {pitch.penalty_of(each)}." for each in TRACKS),
        "reprieved_on": venue.REPRIEVED_ON,
        "cards_hint": venue.CARDS_HINT,
        "other_upkeep": _about_other_upkeep(rules),
        "field_goal_points": counted(rules.field_goal_points, "point"),
        "field_goal_spp": rules.field_goal_spp,
        "crossbar": kick.CROSSBAR,
        "reach": kick.REACH,
        "booming_reach": kick.BOOMING_REACH,
        "blizzard_reach": kick.BLIZZARD_REACH,
        "kicker_surcharge": gold(KICKER_SURCHARGE),
    }


def _about_seat_income(rules: Rules) -> str:
    if not rules.seat_income:
        return "Seats earn nothing in this league."
    return (
        f"The home team earns {gold(rules.seat_income)} for each full "
        f"{gate.FANS_PER_SEAT_INCOME:,} admitted beyond {BASE_SEATS:,}."
    )


def _about_other_upkeep(rules: Rules) -> str:
    yearly = share_in_words(YEARLY_SHARE)
    if rules.upkeep == "flat":
        return f"Every other upgrade pays {yearly} of its list price a season."
    return (
        f"Every other upgrade pays {yearly} of its list price at first, "
        f"and {yearly} more each season, up to the whole price."
    )
