"""From a file to a roster, with a question for whatever could mean two things."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from pbbl.core.limits import NAME_LENGTH
from pbbl.documents.sheets.files import NOT_UNICODE, File, Text, Unreadable, is_unicode, open_file
from pbbl.documents.sheets.grids import Grid
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import plain, whole_number
from pbbl.rules.money import K, gold
from pbbl.rules.races import Race
from pbbl.rules.settings import MOST_GOLD, Rules
from pbbl.rules.teams.roster import MOST_PLAYERS, Roster, assets_of
from pbbl.teams.transfer.from_sheet import listing_in_sheet
from pbbl.teams.transfer.from_xml import listing_in_xml
from pbbl.teams.transfer.labels import count_in
from pbbl.teams.transfer.listing import Listing, require_few
from pbbl.teams.transfer.players import players_of
from pbbl.teams.transfer.spellings import position_called, race_called

ACCEPTED = "A roster can be CSV, TSV or XLSX, or team XML from FUMBBL, OBBLM or NAFLM."


@dataclass(frozen=True)
class Understood:
    roster: Roster
    treasury: int
    files_value: int | None


def listing_in(data: bytes) -> Listing:
    return listing_of(open_file(data, ACCEPTED))


def listing_of(file: File | Grid) -> Listing:
    if isinstance(file, Text) and file.is_markup:
        listing = listing_in_xml(file.text)
    else:
        listing = listing_in_sheet(file)
    require_few(len(listing.players))
    if not listing.players:
        raise Unreadable("It lists no players.")
    return listing.but(is_unicode=isinstance(file, Grid) or is_unicode(file))


def understand(listing: Listing, questions: ImportQuestions, rules: Rules) -> Understood | None:
    """Returns the roster as far as it is known, or None while its race is an open question."""
    if not listing.is_unicode:
        questions.warnings.append(NOT_UNICODE)
    questions.notes += listing.notes
    if (race := _race(listing, questions, rules)) is None:
        return None
    players = players_of(listing, race, questions, rules)
    if len(players) > MOST_PLAYERS:
        raise Unreadable(f"It has {len(players)} players, and a roster holds {MOST_PLAYERS}.")
    counts = _assets(listing.facts, race, questions)
    treasury = _treasury(listing.facts, questions)
    try:
        files_value = _gold(listing.facts.get("team_value", ""), "", is_large=True) or None
    except Unreadable:  # It is only shown beside ours.
        files_value = None
    roster = Roster(race.key, tuple(players), own_race=rules.own_race(race.key))
    return Understood(roster.but(**counts), treasury, files_value)


def team_name(listing: Listing, questions: ImportQuestions) -> str:
    name = " ".join(listing.facts.get("name", "").split())[:NAME_LENGTH]
    return questions.assume("name", "Team name", name)


def _race(listing: Listing, questions: ImportQuestions, rules: Rules) -> Race | None:
    written = listing.facts.get("race", "")
    if race := race_called(written, rules):
        return race

    def fit(race: Race) -> int:
        return sum(bool(position_called(each.position, race)) for each in listing.players)

    likeliest = max(rules.races.values(), key=fit)
    text = (
        f"The race “{written[:40]}” is not one of Living Rulebook 6."
        if written
        else "It names no race."
    )
    names = {key: race.name for key, race in rules.races.items()}
    answer = questions.choose("race", text, names, like=written or likeliest.name)
    if written and not _is_a_slip(written, names):
        raise Unreadable(f"{text} A custom race cannot be brought in until the league has it.")
    return rules.races.get(answer)


def _is_a_slip(written: str, names: Mapping[str, str]) -> bool:
    return bool(get_close_matches(plain(written)[:60], map(plain, names.values()), cutoff=0.75))


def _missing(key: str, label: str, questions: ImportQuestions) -> str:
    return questions.assume(key, f"{label}, which the file does not give", "0")


def _treasury(facts: Mapping[str, str], questions: ImportQuestions) -> int:
    text = facts.get("treasury") or _missing("treasury", "Treasury", questions)
    treasury = _gold(text, "The treasury")
    if "treasury" in facts and text.isdecimal() and int(text) != treasury:
        question = f"Treasury, which the file gives as “{text}”"
        return _gold(questions.assume("treasury", question, gold(treasury)), "The treasury")
    return treasury


def _assets(facts: Mapping[str, str], race: Race, questions: ImportQuestions) -> dict[str, int]:
    counts: dict[str, int] = {}
    for key, kind in assets_of(race).items():
        text = facts.get(key, "")
        if kind.most and not text:
            text = _missing(key, kind.plural, questions)
        counts[key] = count_in(text, kind.plural)
        if key == "apothecaries" and counts[key] > kind.most:
            questions.notes.append(
                f"Apothecaries: {counts[key]} are listed, and the rules allow {kind.most}."
            )
            counts[key] = kind.most
    return counts


def _gold(text: str, what: str, *, is_large: bool = False) -> int:
    """Reads a sum of gold. A bare number is in thousands while it is too small to be pieces."""
    bare, units = re.subn(
        r" ?(gps?|gc|g|gold( pieces)?)$", "", text.casefold().removeprefix("tv").strip()
    )
    number = whole_number(bare, what, MOST_GOLD) or 0
    if bare.endswith("k") or units or number >= 10 * K:
        return number
    if number >= K and number % K == 0 and not is_large:
        raise Unreadable(f"{what} is {bare}. Is that {number // K}k or {number:,}k? Add the k.")
    return number * K
