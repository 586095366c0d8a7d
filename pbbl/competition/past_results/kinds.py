"""Telling league matches from play-offs and friendlies, by what a file calls them."""

import re
from collections.abc import Sequence
from typing import Literal

from pbbl.competition.past_results.lines import Line
from pbbl.leagues.acts import digest
from pbbl.leagues.sheets.previews import Interview
from pbbl.leagues.sheets.tables import plain

Kind = Literal["league", "friendly", "playoff"]

# These are matched against letters and digits alone.
_WORDS: dict[Kind, str] = {
    "friendly": "friendly|friendlies|exhibition|preseason|warmup",
    "playoff": "playoff|postseason|knockout|(semi|quarter|grand)?final|semi|quarter|cup"
    "|(3rd|third)place|roundof|last(?=\\d)|^(qf|sf|f|po|ko)(?=\\d*$)",
    "league": "league|regular|season|division|group|roundrobin|scheduled",
}
_OPTIONS = {
    "league": "Count them in the table",
    "friendly": "Keep them as friendlies",
    "skip": "Leave them out",
}
# A play-off needs its place in a bracket, which a file does not give.
_DEFAULTS = {"friendly": "friendly", "playoff": "skip"}


def kind_named_in(label: str) -> Kind | None:
    return next((kind for kind, words in _WORDS.items() if re.search(words, plain(label))), None)


def is_just_a_kind(text: str) -> bool:
    """Whether it says "Play-offs" or "Semi-final 2", and nothing else."""
    words = "|".join(_WORDS.values())
    pattern = rf"(the)?({words})+s?(match|matches|games?|stage|round)?\d*"
    return len(text) < 40 and bool(re.fullmatch(pattern, plain(text)))


def treatments_of(lines: Sequence[Line], interview: Interview) -> dict[str, str]:
    """For each label, "league", "friendly" or "skip". It is empty while that is being asked."""
    treatments = {"": "league"}
    for line in lines:
        if line.label in treatments:
            continue
        key = f"kind-{digest(line.label)}"
        text = f"Row {line.row}, and any others marked “{line.label}”"
        if default := _DEFAULTS.get(kind_named_in(line.label) or ""):
            treatments[line.label] = interview.assume(key, text, default, _OPTIONS)
        else:
            treatments[line.label] = interview.choose(key, text, _OPTIONS, _OPTIONS["league"])
    return treatments
