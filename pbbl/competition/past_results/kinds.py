"""Telling league matches from play-offs and friendlies, by what a file calls them."""

import re
from collections.abc import Sequence
from typing import Literal, get_args

from pbbl.competition.past_results.lines import Line
from pbbl.core.digests import digest
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import plain

Kind = Literal["league", "friendly", "playoff"]

# Whole words, tried in this order: "pre-season" and "not league" name no league match.
_WORDS = {
    "friendly": "friendly|friendlies|exhibition|pre ?season|warm ?up|(not|not a|non) ?league",
    "playoff": r"play ?off|post ?season|knock ?out|(semi|quarter|grand) ?final|semi|quarter"
    r"|final(?! (score|result|table|standing|round|week))|(3 rd|third) ?place|(round of|last) \d+"
    r"|^(qf|sf|f|po|ko)( \d+)?$",
    "league": "league|regular( ?season)?|division|group|round ?robin|scheduled",
    "cup": "cup",
    "season": "season",
}
_NAMED = re.compile(
    "|".join(rf"\b(?P<{name}>{words})s?\b" for name, words in _WORDS.items()),
)
_FILLING = re.compile(r"\b(the|match|matches|games?|stage|round|\d+)\b")
# In a remark, "final" and "knock out" are everyday words. These are not.
_TELLING = re.compile(
    rf"\b({_WORDS['friendly']}|play ?off|post ?season|(semi|quarter|grand) ?final|cup)s?\b"
)
_OPTIONS = {
    "league": "Count them in the table",
    "friendly": "Keep them as friendlies",
    "skip": "Leave them out",
}
# A play-off needs its place in a bracket, which a file does not give.
_DEFAULTS = {"friendly": "friendly", "playoff": "skip"}


def _words(text: str) -> str:
    return " ".join(map(plain, re.findall(r"[0-9]+|[^\W\d_]+", text[:200])))


def _named_in(text: str) -> set[str | None]:
    return {found.lastgroup for found in _NAMED.finditer(_words(text))}


def kind_named_in(label: str) -> Kind | None:
    """Returns the kind of match that a label names, or None if it names none or two.

    "Cup" alone names none, since a cup may be a league or a knock-out.
    """
    named = _named_in(label)
    # A season has matches of every kind, as in "Season 3 play-offs".
    if named == {"season"}:
        return "league"
    named.discard("season")
    if named == {"cup", "playoff"}:
        return "playoff"
    return next((kind for kind in get_args(Kind) if named == {kind}), None)


def may_be_outside_the_league(label: str) -> bool:
    return bool(_named_in(label) & {"friendly", "playoff", "cup"})


def is_just_a_kind(text: str) -> bool:
    """Whether it says "Play-offs" or "Semi-final 2", and nothing else."""
    rest, kinds = _NAMED.subn("", _words(text))
    return bool(kinds) and not _FILLING.sub("", rest).strip()


def mentions_another_kind(remark: str) -> bool:
    """Whether a remark mentions a friendly, play-off or cup, even if only in passing."""
    return bool(_TELLING.search(_words(remark)))


def treatments_of(lines: Sequence[Line], questions: ImportQuestions) -> dict[str, str]:
    """Returns "league", "friendly" or "skip" for each label, or "" while that is being asked."""
    treatments = {"": "league"}
    for line in lines:
        if line.label in treatments:
            continue
        key = f"kind-{digest(line.label)}"
        text = f"Row {line.row}, and any others marked “{line.label}”"
        default = _DEFAULTS.get(kind_named_in(line.label) or "")
        if default and not line.is_label_a_remark:
            treatments[line.label] = questions.assume(key, text, default, _OPTIONS)
        else:
            is_in_doubt = may_be_outside_the_league(line.label)
            likeliest = "" if is_in_doubt else "league"
            treatments[line.label] = questions.choose(key, text, _OPTIONS, suggestion=likeliest)
    return treatments
