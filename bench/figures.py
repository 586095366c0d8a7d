"""What was measured, and its tables."""

from collections.abc import Iterable, Sequence
from math import ceil
from statistics import median

from pbbl.rules.values import Value


class Timing(Value):
    ms: list[float]
    trivial_ms: list[float]  # Taken between the others, so that both see the same machine.
    queries: int
    size: int  # Compressed bytes.

    @property
    def median(self) -> float:
        return median(self.ms)

    @property
    def ratio(self) -> float:
        return self.median / median(self.trivial_ms)


class Row(Value):
    name: str
    who: str
    timing: Timing
    first: Timing | None = None  # Of the first view after a change in the league.
    per_second: float | None = None
    goal: int | None = None
    goal_ratio: float | None = None  # In trivial views.
    is_cached: bool = False


class Run(Value):
    rows: list[Row]
    memory: int
    match_night: str
    faults: list[str]


def percentile(ms: Sequence[float], share: float) -> float:
    return sorted(ms)[ceil(share * len(ms)) - 1]


def _against(figure: float, goal: float | None, *, unit: str) -> str:
    if goal is None:
        return ""
    return f"{goal}{unit} MISSED" if figure > goal else f"{goal}{unit}"


def show(run: Run) -> None:
    heads = "Request|Who|Goal|Median|99th|× trivial|Per second|Queries|Bytes|Cached"
    lines = [[*heads.split("|"), "First view", "× trivial", "Queries"]]
    for row in run.rows:
        usual, first = row.timing, row.first
        goals = (
            _against(usual.median, row.goal, unit=""),
            _against(usual.ratio, row.goal_ratio, unit="×"),
        )
        goal = ", ".join(filter(None, goals))
        times = usual.median, percentile(usual.ms, 0.99), usual.ratio
        line = [row.name, row.who, goal, *(f"{each:.1f}" for each in times)]
        line += [f"{row.per_second:.0f}" if row.per_second else "", str(usual.queries)]
        line += [f"{usual.size:,}", "yes" if row.is_cached else "no"]
        if first:
            line += [f"{first.median:.1f}", f"{first.ratio:.1f}", str(first.queries)]
        lines.append(line)
    _print(lines)
    print(f"\nTimes are in ms. The largest server process holds {run.memory / 1e6:.0f} MB.")
    print(run.match_night, flush=True)


def compare(small: Run, large: Run) -> None:
    """By the ratios to the trivial view, which take out some of the machine's moods."""
    lines = [["Request", "Who", "Median", "First view"]]
    for one, other in zip(small.rows, large.rows, strict=True):
        pairs = (one.timing, other.timing), (one.first, other.first)
        lines.append(
            [one.name, one.who, *(f"{b.ratio / a.ratio:.1f}×" for a, b in pairs if a and b)]
        )
    _print(lines)


def _print(lines: list[list[str]]) -> None:
    padded = [[*line, *[""] * (len(lines[0]) - len(line))] for line in lines]
    widths = [max(map(len, column)) for column in zip(*padded, strict=True)]

    def aligned(line: Iterable[str]) -> Iterable[str]:
        for n, (cell, width) in enumerate(zip(line, widths, strict=True)):
            yield cell.ljust(width) if n < 2 else cell.rjust(width)

    for line in (padded[0], ["-" * width for width in widths], *padded[1:]):
        print(f"| {' | '.join(aligned(line))} |")
