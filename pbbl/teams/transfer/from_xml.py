"""A roster as FUMBBL, OBBLM or NAFLM export it."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from pbbl.documents.sheets.characters import writable
from pbbl.documents.sheets.files import Unreadable
from pbbl.documents.sheets.grids import tidied
from pbbl.documents.sheets.markup import require_no_expansion
from pbbl.documents.sheets.tables import whole_number, yes_or_no
from pbbl.rules.teams.injuries import STATS
from pbbl.teams.transfer.listing import MOST_SPP, Listed, Listing, require_few
from pbbl.teams.transfer.other_names import OTHER_NAMES
from pbbl.teams.transfer.spellings import LATER_EDITION

MOST_TAGS_AND_ATTRIBUTES = 100_000

_RACE_BY_ID = {str(race.fumbbl_id): key for key, race in OTHER_NAMES.races.items()}
_FACTS = {
    "name": ("name",),
    "race": ("race",),
    "rerolls": ("rerolls",),
    "fan_factor": ("fanfactor",),
    "apothecaries": ("apothecaries", "apothecary"),
    "assistant_coaches": ("assistantcoaches", "assistants"),
    "cheerleaders": ("cheerleaders",),
    "treasury": ("treasury",),
    "team_value": ("currentteamvalue",),
}


def listing_in_xml(text: str) -> Listing:
    if text.count("<") + text.count("=") > MOST_TAGS_AND_ATTRIBUTES:
        raise Unreadable("That is far more XML than one team needs.")
    text = writable(text).lstrip()
    require_no_expansion(text.encode())
    try:
        team = fromstring(text)
    except DefusedXmlException:
        raise Unreadable("That XML declares entities, which are not accepted.") from None
    except (ParseError, ValueError) as error:
        raise Unreadable(f"That XML is damaged: {error}.") from None
    for element in team.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    if team.tag != "team":
        raise Unreadable("That XML is not a team from FUMBBL, OBBLM or NAFLM.")
    facts = {key: value for key, tags in _FACTS.items() if (value := _text(team, *tags))}
    has_dedicated_fans = team.find("dedicatedfans") is not None
    roster = _text(team, "rosterid")
    is_foreign = roster.isdigit() and roster not in _RACE_BY_ID
    if is_foreign and (has_dedicated_fans or "race" not in facts):
        raise Unreadable(f"FUMBBL's roster {roster[:20]} is a custom race, or a later edition's.")
    if has_dedicated_fans and "fan_factor" not in facts:
        raise Unreadable(f"It has dedicatedFans in place of Fan Factor. {LATER_EDITION}")
    if roster:
        facts.setdefault("race", _RACE_BY_ID.get(roster, roster.partition(".")[0]))
    for key in facts.keys() & {"treasury", "team_value"}:
        facts[key] += " gold"  # Pieces, however few.
    players = [*team.findall("player"), *team.findall("players/player")]
    require_few(len(players))
    listed = tuple(_player(each, n) for n, each in enumerate(players, start=1))
    return Listing(facts, listed, has_current_stats=True)


def _text(element: Element, *tags: str) -> str:
    return next(filter(None, (tidied(element.findtext(tag) or "") for tag in tags)), "")


def _position_in(position_id: str) -> str:
    """Returns the position's words from a FUMBBL id such as norse.troll.snow."""
    race, *words = position_id.split(".")
    return " ".join(words) or race


def _player(player: Element, place: int) -> Listed:
    where = f"Player {place}"

    def number(text: str, label: str, most: int) -> int | None:
        return whole_number(text.strip(), f"{where}: {label}", most)

    status = player.get("status", "").lower()
    figures = player.find("playerstatistics")
    spp = _text(player, "spp") if figures is None else figures.get("currentSpps", "")
    hurts = player.findall("injurylist/injury")
    # FUMBBL keeps every injury as history, and marks only the one that he is still out with.
    lasting = [text for each in hurts if "(MNG)" not in (text := tidied(each.text or "")).upper()]
    lasting += ["NI"] * (number(_text(player, "nigglings"), "nigglings", 20) or 0)
    if status in ("dead", "retired"):
        lasting.append(status)
    is_out = [_text(player, "injured"), *(each.get("recovering", "") for each in hurts)]
    return Listed(
        where=where,
        position=_text(player, "position") or _position_in(_text(player, "positionid")),
        name=_text(player, "name"),
        number=number(player.get("nr") or player.get("number", ""), "the number", 999),
        stats={s: value for s in STATS if (value := number(_text(player, s), s.upper(), 99))},
        skills=tuple(filter(None, (tidied(each.text or "") for each in player.iter("skill")))),
        injuries=tuple(filter(None, lasting)),
        spp=number(spp, "SPP", MOST_SPP) or 0,
        misses_next_game=any(map(yes_or_no, is_out)),
        is_journeyman=status == "journeyman",
    )
