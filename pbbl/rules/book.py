"""A league's rule book: the house rules, with its own settings, prices and tables."""

from fractions import Fraction

from pbbl.rules.kicking import boot_attack, kick
from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import collapse, gate, pitch, shop, venue, weather
from pbbl.rules.stadiums.ground import (
    BASE_SEATS,
    MOST_ON_A_TRACK,
    TRACKS,
    Ground,
    Piece,
    switched_off,
)
from pbbl.rules.stadiums.inventions import InventedUpgrade
from pbbl.rules.stadiums.reminders import reminders
from pbbl.rules.stadiums.upgrade import KINDS, Upgrade
from pbbl.rules.stadiums.upkeep import YEARLY_SHARE, share_in_words
from pbbl.rules.teams.player import KICKER_SURCHARGE
from pbbl.rules.values import Value, data_file
from pbbl.rules.words import counted, signed

# The paragraph that explains each of these prompts. An upgrade's others lead to its own.
_PROMPTS = {
    "weather": ("weather", "severity", "stated_weather", "machine"),
    "cards": ("cards", "deck"),
    "gate": ("fans", "gate"),
    "stands": ("nomination", "roar", "comes_back"),
    "collapse": ("stand", "hurricane", "fallen", "stated_stand"),
    "arguing": ("argue",),
    "pitch": ("cut", "track", "tending"),
    "boot-attack": ("boot",),
}
PARAGRAPH_FOR = {rule: paragraph for paragraph, rules in _PROMPTS.items() for rule in rules}


class Table(Value):
    headings: tuple[str, str]
    rows: tuple[tuple[str, str], ...]
    is_ours: bool = True  # The original is lost.


class Paragraph(Value):
    key: str = ""
    title: str = ""
    text: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    needs: str = ""
    is_ours: bool = False
    table: str = ""
    price: str = ""
    effects: tuple[str, ...] = ()


class _Text(Value):
    stadiums: tuple[Paragraph, ...]
    kicking: tuple[Paragraph, ...]


_TEXT = data_file("book.toml", _Text)


def paragraph_for(rule: str, rules: Rules) -> str:
    """Empty for a core rule, which is not in this book."""
    upgrades = (each.key for each in rules.catalogue.values() if rule in each.prompt_rules)
    key = PARAGRAPH_FOR.get(rule) or next(upgrades, "")
    return key if rules.stadiums or key == "boot-attack" else ""


def chapters(rules: Rules) -> dict[str, list[Paragraph]]:
    figures, found = _figures(rules), {}

    def filled(paragraph: Paragraph) -> Paragraph:
        text, rulings = (
            tuple(each.format(**figures).strip() for each in part)
            for part in (paragraph.text, paragraph.rulings)
        )
        return paragraph.but(text=text, rulings=rulings)

    if rules.stadiums:
        in_play = (each for each in _TEXT.stadiums if not each.needs or getattr(rules, each.needs))
        found["Stadiums"] = [filled(each) for each in in_play]
        for kind, title in KINDS.items():
            found[title] = [
                _about(each, rules) for each in rules.catalogue.values() if each.kind == kind
            ]
    if rules.kicking:
        found["Kicking"] = [filled(each) for each in _TEXT.kicking]
    return found


def _about(upgrade: Upgrade, rules: Rules) -> Paragraph:
    summary = upgrade.effect
    if upgrade.seats:
        summary = f"It adds {upgrade.seats:,} seats. {summary}"
    text = [summary, *upgrade.details(rules)]
    if reason := switched_off(upgrade, rules):
        text.append(reason)
    if upgrade.key in rules.withdrawn:
        text.append("It is not on sale.")
    if isinstance(upgrade, InventedUpgrade):
        text.append(f"It is this league's own. It applies: {upgrade.when.lower()}.")
    return Paragraph(
        key=upgrade.key,
        title=upgrade.name,
        price=gold(upgrade.price) if upgrade.price else "Free",
        text=tuple(text),
        rulings=tuple(upgrade.rulings),
        effects=() if upgrade.is_invented else _effects_of(upgrade, rules),
    )


def _effects_of(upgrade: Upgrade, rules: Rules) -> tuple[str, ...]:
    """The reminders that a ground gains by having it."""

    def reminders_with(keys: list[str]) -> list[str]:
        ground = Ground(tuple(Piece(number, key) for number, key in enumerate(keys)))
        return [each.text for each in reminders(venue.venue_of(ground, Ground(), rules))]

    support = [upgrade.stands_on] if upgrade.stands_on else []
    without = reminders_with(support)
    gained = (each for each in reminders_with([*support, upgrade.key]) if each not in without)
    return tuple(dict.fromkeys(gained))


def tables(rules: Rules) -> dict[str, Table]:
    own = rules.tables
    shares = ((band.span, Fraction(band.result)) for band in own.maintenance)
    return {
        "collapse": Table(
            ("Touchdowns so far", "It collapses on"),
            tuple((band.span, f"{band.result} or less") for band in own.collapse),
        ),
        "weather": Table(("2D6", "Weather"), tuple((b.span, str(b.result)) for b in own.weather)),
        "maintenance": Table(
            ("2D6 less age", "To pay"),
            tuple((span, share_in_words(share) if share else "Nothing") for span, share in shares),
        ),
        "kick": Table(("For", "Modifier"), _kick_modifiers(), is_ours=False),
    }


def _kick_modifiers() -> tuple[tuple[str, str], ...]:
    """Read from a kick that has every one of them."""
    worst = kick.Kick("field_goal", (20, 1), (26, 8), 3, ("Stunty",), (), 1, 1, "very_sunny")
    notes = {
        "From a wide zone": "A field goal from a wide zone, without Hook Kick",
        "Tackle zones": "Each tackle zone, without Nerves of Steel",
        "Disturbing Presence": "Each Disturbing Presence within three squares",
    }
    rows = ((notes.get(name, name), signed(step)) for name, step in worst.modifiers.items())
    return (*rows, (kick.STRONG_LEG, "+ST"))


def _figures(rules: Rules) -> dict[str, object]:
    own, yearly = rules.tables, share_in_words(YEARLY_SHARE)
    skies = ((name, weather.effect(key, rules)) for key, name in weather.NAMES.items())
    return {
        **{name: getattr(own, name) for name in own.__struct_fields__},
        **boot_attack.RESULTS,
        "base_seats": f"{BASE_SEATS:,}",
        "in_team_value": "Upgrades count in team value." * rules.upgrades_in_team_value,
        "inventors_reduction": shop.INVENTORS_REDUCTION,
        "card_upgrades": "So do the Icon and the Contacts." * (rules.card_upgrades == "everywhere"),
        "fans": "Each team rolls a D6 for each point of Fan Factor, at least one, for its "
        "thousands of fans."
        if rules.fans == "classic"
        else "Each team rolls 2D6 and adds its Fan Factor, for its thousands of fans.",
        "seat_income": f"The home team earns {gold(rules.seat_income)} for each full "
        f"{gate.FANS_PER_SEAT_INCOME:,} admitted beyond {BASE_SEATS:,}."
        if rules.seat_income
        else "Seats earn nothing in this league.",
        "shaken_by": "touchdown" + " or field goal" * rules.collapse_after_field_goals,
        "repair": gold(collapse.REPAIR),
        "home_fans_fall_on": collapse.HOME_FANS_FALL_ON,
        "hurricane_touchdowns": collapse.HURRICANE_TOUCHDOWNS,
        "severity": weather.severity_in_words(rules),
        "weather_effects": " ".join(f"{name}: {effect}" for name, effect in skies if effect),
        "most_on_a_track": MOST_ON_A_TRACK,
        "bites": " ".join(f"{each.capitalize()}: {pitch.penalty_of(each)}." for each in TRACKS),
        "reprieved_on": venue.REPRIEVED_ON,
        "cards_hint": venue.CARDS_HINT,
        "other_upkeep": f"Every other upgrade pays {yearly} of its list price"
        + (
            " a season."
            if rules.upkeep == "flat"
            else f" at first, and {yearly} more each season, up to the whole price."
        ),
        "field_goal_points": counted(rules.field_goal_points, "point"),
        "field_goal_spp": rules.field_goal_spp,
        "crossbar": kick.CROSSBAR,
        "reach": kick.REACH,
        "booming_reach": kick.BOOMING_REACH,
        "blizzard_reach": kick.BLIZZARD_REACH,
        "fumble": "a natural 2" + ", or a total of 2 or less" * (rules.fumble == "either"),
        "kicker_surcharge": gold(KICKER_SURCHARGE),
        "kicking_skills": "Other players learn them on doubles."
        if rules.kicking_skills == "doubles"
        else "Nobody else can learn them.",
    }
