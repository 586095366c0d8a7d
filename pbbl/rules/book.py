"""A league's rule book: the house rules, with its own settings, prices and tables."""

from fractions import Fraction

from pbbl.rules.kicking import boot_attack, kick
from pbbl.rules.match.prompts import Prompt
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
    "weather": ("weather", "severity", "stated_weather"),
    "cards": ("cards", "deck"),
    "gate": ("fans", "gate"),
    "stands": ("nomination", "comes_back"),
    "collapse": ("stand", "hurricane", "fallen", "stated_stand"),
    "arguing": ("argue",),
    "pitch": ("cut", "track", "tending"),
    "boot-attack": ("boot",),
}
PARAGRAPH_FOR = {rule: paragraph for paragraph, rules in _PROMPTS.items() for rule in rules}


class Table(Value):
    """A two-column table of the rule book."""

    headings: tuple[str, str]
    rows: tuple[tuple[str, str], ...]
    is_ours: bool = True  # The original is lost.


class Paragraph(Value):
    """A titled section of the rule book, about one rule or one upgrade."""

    key: str = ""
    title: str = ""
    text: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    needs: str = ""
    is_ours: bool = False
    table: str = ""
    price: str = ""
    effects: tuple[str, ...] = ()


class Chapter(Value):
    """The paragraphs about one part of the rules."""

    key: str
    title: str
    paragraphs: list[Paragraph]


class _Text(Value):
    stadiums: tuple[Paragraph, ...]
    kicking: tuple[Paragraph, ...]
    by_setting: dict[str, dict[str, str]]


_TEXT = data_file("book.toml", _Text)


def paragraph_for(prompt: Prompt, rules: Rules) -> str:
    """Returns the key of the paragraph that explains a prompt, or "" for a core rule."""
    key = PARAGRAPH_FOR.get(prompt.rule, "")
    if not key and prompt.asked_by in rules.catalogue:
        key = prompt.asked_by
    return key if rules.stadiums or key == "boot-attack" else ""


def chapters(rules: Rules) -> list[Chapter]:
    """Returns the chapters of a league's rule book, without those that it has switched off."""
    figures = _figures(rules)
    found = []
    if rules.stadiums:
        in_play = (each for each in _TEXT.stadiums if not each.needs or getattr(rules, each.needs))
        found.append(Chapter("stadiums", "Stadiums", [_filled_in(p, figures) for p in in_play]))
        for kind, title in KINDS.items():
            upgrades = (each for each in rules.catalogue.values() if each.kind == kind)
            found.append(Chapter(kind, title, [_about(each, rules) for each in upgrades]))
    if rules.kicking:
        found.append(Chapter("kicking", "Kicking", [_filled_in(p, figures) for p in _TEXT.kicking]))
    return found


def _filled_in(paragraph: Paragraph, figures: dict[str, object]) -> Paragraph:
    return paragraph.but(
        text=tuple(each.format(**figures).strip() for each in paragraph.text),
        rulings=tuple(each.format(**figures).strip() for each in paragraph.rulings),
    )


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
    """Returns the reminders that a ground gains by having the upgrade."""

    def reminders_with(keys: list[str]) -> list[str]:
        ground = Ground(tuple(Piece(number, key) for number, key in enumerate(keys)))
        return [each.text for each in reminders(venue.venue_of(ground, Ground(), rules))]

    support = [upgrade.stands_on] if upgrade.stands_on else []
    without = reminders_with(support)
    gained = (each for each in reminders_with([*support, upgrade.key]) if each not in without)
    return tuple(dict.fromkeys(gained))


def tables(rules: Rules) -> dict[str, Table]:
    """Returns the league's tables, by the key that `Paragraph.table` holds."""
    own = rules.tables
    shares = ((band.span, Fraction(band.result)) for band in own.maintenance)
    return {
        "collapse": Table(
            ("Touchdowns so far", "It collapses on"),
            tuple((band.span, f"{band.result} or less") for band in own.collapse),
        ),
        "weather": Table(
            ("2D6", "Weather"), tuple((band.span, str(band.result)) for band in own.weather)
        ),
        "maintenance": Table(
            ("2D6 less age", "To pay"),
            tuple((span, share_in_words(share) if share else "Nothing") for span, share in shares),
        ),
        "kick": Table(("For", "Modifier"), _kick_modifiers(), is_ours=False),
    }


def _kick_modifiers() -> tuple[tuple[str, str], ...]:
    """Returns the rows of the table of modifiers, read from a kick that has every penalty."""
    worst = kick.Kick(
        kind="field_goal",
        origin=(20, 1),
        target=(26, 8),
        skills=("Stunty",),
        tackle_zones=1,
        disturbing_presence=1,
        weather="very_sunny",
    )
    in_full = {
        kick.Modifier.WIDE_ZONE: "A field goal from a wide zone, without Hook Kick",
        kick.Modifier.TACKLE_ZONES: "Each tackle zone, without Nerves of Steel",
        kick.Modifier.DISTURBING_PRESENCE: "Each Disturbing Presence within three squares",
    }
    rows = [
        (in_full.get(modifier, modifier.value), signed(step))
        for modifier, step in worst.modifiers.items()
    ]
    return (*rows, (kick.STRONG_LEG, "+ST"))


def _figures(rules: Rules) -> dict[str, object]:
    """Returns what fills each placeholder in the book's text."""
    own = rules.tables
    skies = ((name, weather.effect(key, rules)) for key, name in weather.NAMES.items())
    return {
        **{name: getattr(own, name) for name in own.__struct_fields__},
        **{name: words[getattr(rules, name)] for name, words in _TEXT.by_setting.items()},
        **boot_attack.RESULTS,
        "base_seats": f"{BASE_SEATS:,}",
        "in_team_value": "Upgrades count in team value." if rules.upgrades_in_team_value else "",
        "inventors_reduction": shop.INVENTORS_REDUCTION,
        "seat_income": _about_seat_income(rules),
        "shaken_by": "touchdown or field goal" if rules.collapse_after_field_goals else "touchdown",
        "repair": gold(collapse.REPAIR),
        "home_fans_fall_on": collapse.HOME_FANS_FALL_ON,
        "hurricane_touchdowns": collapse.HURRICANE_TOUCHDOWNS,
        "severity": weather.severity_in_words(rules),
        "weather_effects": " ".join(f"{name}: {effect}" for name, effect in skies if effect),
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
