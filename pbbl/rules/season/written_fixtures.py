"""A fixture list as people type it, or paste it from a spreadsheet.

A line is read by finding the two team names in it, so a name may hold any separator.
"""

import csv
import re
import unicodedata
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from pbbl.rules.season.draw import MOST_ROUNDS, Pairing

MOST_LINES = 2_000
LONGEST_LINE = 300
MOST_TITLES = 30  # Lines above the first fixture. Each is searched for a misspelt team.

_PLAIN = str.maketrans(dict.fromkeys("‘’´`", "'") | dict.fromkeys('"“”\ufeff\u200b', ""))
_SEPARATORS = re.compile(r"[\s,;|:.#*•()\-–—]+|\b(?:v|vs|versus)\b")
_ROUND = re.compile(r"(?:(?:round|rd|r|week|wk|matchday|md) ?)?(\d{1,3})(?: 0+)?")
_ROUND_HEADING = re.compile(
    r"\W*(?:round|week|matchday) ?(\d{1,3})\b(?!.*(?:\bvs?\b|[|;].*[|;]|,.*,))"
)
_HAS_NO_USE = re.compile(r"(?!.*\b(?:home|away|visitors?|round|rd|r|week|wk|matchday|md)\b).*\w.*")
_CODE_FENCE = re.compile(r"^\s*```(?:\w*\s*$)?|```\s*$")  # Around a list copied from a chat.
_HEADINGS = re.compile(r"\bhome\b|\b(?:away|visitors?)\b")


class Unreadable(Exception):
    """A fixture list cannot be read. The message names the line and the cause."""


def write(pairings: Sequence[Pairing], names: Mapping[int, str]) -> str:
    """Returns the fixtures as text that `read` accepts. `names` are the teams', by id."""
    lines = []
    for number in sorted({pairing.round for pairing in pairings}):
        lines.append(f"Round {number}")
        for pairing in pairings:
            if pairing.round == number:
                lines.append(f"{names[pairing.home]} v {names[pairing.away]}")
        lines.append("")
    return "\n".join(lines)


def read(text: str, names: Mapping[int, str]) -> list[Pairing]:
    """Returns the fixtures in a typed or pasted list, or raises `Unreadable`."""
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise Unreadable(f"That is more than {MOST_LINES:,} lines.")
    reader = _Reader(names)
    for number, line in enumerate(lines, start=1):
        try:
            reader.read(_CODE_FENCE.sub("", line))
        except Unreadable as cause:
            raise Unreadable(f"Line {number}, “{line.strip()[:80]}”: {cause}") from None
    if not reader.pairings:
        raise Unreadable("No fixture was found. Write one a line, as Home v Away.")
    return reader.pairings


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text.translate(_PLAIN)).casefold().split())


def _leftover(text: str) -> str:
    return " ".join(_SEPARATORS.sub(" ", text).split())


class _Reader:
    def __init__(self, names: Mapping[int, str]) -> None:
        self.names = names
        self.teams = {_plain(name): team for team, name in names.items()}
        if len(self.teams) < len(names):
            raise Unreadable("Two teams' names differ only in their quotes. Rename one first.")
        longest_first = sorted(self.teams, key=len, reverse=True)
        self.any_team = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")
        self.pairings: list[Pairing] = []
        self.titles = 0
        self.delimiter = "\t"
        self.unwanted: set[int] = set()  # The numbers of the columns to pass over.
        self.busy: set[tuple[int, int]] = set()
        self.round = 1
        self.rounds_are_given = False
        self.away_comes_first = False

    def read(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise Unreadable("it is too long.")
        as_written = line
        line = _plain(self._wanted_columns(line).replace("\t", " | "))
        teams = [self.teams[name] for name in self.any_team.findall(line)]
        if len(teams) < 2 and (heading := _ROUND_HEADING.match(line)):  # Perhaps with a date.
            self.round = int(heading[1])
            self.rounds_are_given = True
            return
        rest = _leftover(self.any_team.sub(" ", line))
        if len(teams) == 1 and "bye" in rest.split():
            return
        if given := _ROUND.fullmatch(rest):
            self.round = int(given[1])
            self.rounds_are_given = True
            rest = ""
        if len(teams) == 2 and not rest:
            self._add(*(reversed(teams) if self.away_comes_first else teams))
        elif not teams and rest and not self.pairings and not re.search(r"\bvs?\b", line):
            self._read_title_or_header(line, as_written)
        elif teams or rest:
            raise Unreadable(self._fault(teams, rest))

    def _wanted_columns(self, line: str) -> str:
        """Returns the line without the columns that the header shows to be of no use."""
        if not self.unwanted or self.delimiter not in line:
            return line
        cells = next(csv.reader([line.replace("\0", " ")], delimiter=self.delimiter))
        return "\t".join(cell for n, cell in enumerate(cells) if n not in self.unwanted)

    def _read_title_or_header(self, line: str, as_written: str) -> None:
        self.titles += 1
        if self.titles > MOST_TITLES:
            raise Unreadable(f"no fixture was found in {MOST_TITLES} lines. Write Home v Away.")
        if len(headings := _HEADINGS.findall(line)) == 2:
            self.away_comes_first = headings[1] == "home"
            self.delimiter = max("\t,;|", key=as_written.count)
            cells = enumerate(map(_plain, as_written.split(self.delimiter)))
            self.unwanted = {n for n, cell in cells if _HAS_NO_USE.fullmatch(cell)}
        elif any(
            get_close_matches(cell.strip(), self.teams, 1, 0.7) for cell in re.split("[,;|]", line)
        ):
            raise Unreadable(self._fault([], _leftover(line)))

    def _add(self, home: int, away: int) -> None:
        if home == away:
            raise Unreadable("a team cannot play itself.")
        if busy := [team for team in (home, away) if (self.round, team) in self.busy]:
            if self.rounds_are_given:
                raise Unreadable(f"{self.names[busy[0]]} already play in round {self.round}.")
            self.round += 1
        if not 1 <= self.round <= MOST_ROUNDS:
            raise Unreadable(f"rounds go from 1 to {MOST_ROUNDS}.")
        self.pairings.append(Pairing(self.round, home, away))
        self.busy |= {(self.round, home), (self.round, away)}

    def _fault(self, teams: list[int], rest: str) -> str:
        if len(teams) == 2:
            return f"“{rest}” is not understood. Give only the round and the two teams."
        if len(teams) > 2:
            return "it names more than two teams."
        if close := get_close_matches(rest, self.teams, 1, 0.5):
            return f"no such team in this season. Did you mean {self.names[self.teams[close[0]]]}?"
        return "it does not name two teams of this season."
