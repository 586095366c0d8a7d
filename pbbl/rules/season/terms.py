"""The terms of a match. A competition sets them, and a stage or a fixture may differ."""

from collections.abc import Iterator, Mapping
from typing import Literal

from pbbl.rules import setting_notes
from pbbl.rules.settings import MvpMethod, Rules
from pbbl.rules.values import Value, from_json, to_json
from pbbl.rules.words import counted

MatchKind = Literal["league", "playoff", "friendly"]
Ranking = Literal["points", "share", "average", "best"]
Winnings = Literal["none", "usual", "double"]

POINTS = (
    "win_points",
    "draw_points",
    "loss_points",
    "close_loss_bonus",
    "clean_sheet_bonus",
    "scoring_bonus",
    "scoring_bonus_from",
    "casualty_bonus",
    "casualty_bonus_from",
    "forfeit_penalty",
)
OF_A_TABLE = (*POINTS, "tie_breaks")
_SETTINGS = (*OF_A_TABLE, "mvp")


class Terms(Value, omit_defaults=True):
    """What a match counts for. A term that is None is the league's setting of the same name."""

    win_points: int | None = None
    draw_points: int | None = None
    loss_points: int | None = None
    close_loss_bonus: int | None = None
    clean_sheet_bonus: int | None = None
    scoring_bonus: int | None = None
    scoring_bonus_from: int | None = None
    casualty_bonus: int | None = None
    casualty_bonus_from: int | None = None
    forfeit_penalty: int | None = None
    tie_breaks: tuple[str, ...] | None = None
    mvp: MvpMethod | None = None

    ranking: Ranking = "points"
    best_results: int = 5  # How many count, if the ranking is by the best.
    lasting_harm: bool = True
    star_player_points: bool = True
    winnings: Winnings = "usual"
    fan_factor: bool = True
    heals_at_the_start: bool = False
    neutral: bool = False
    overtime: bool = False
    contingents: bool = True
    forfeit_score: int = 2

    @property
    def counts_for_contingents(self) -> bool:
        """Whether its gate and its deaths count for the contingent upgrades."""
        return self.contingents and self.lasting_harm

    def applied_to(self, rules: Rules) -> Rules:
        """Returns the league's settings, with these terms in place of any that they name."""
        own = {name: getattr(self, name) for name in _SETTINGS}
        return rules.but(**{name: value for name, value in own.items() if value is not None})

    def pinned(self, rules: Rules) -> "Terms":
        """Returns these terms with today's points and tie-breaks, so that no setting moves them."""
        in_force = self.applied_to(rules)
        return self.but(**{name: getattr(in_force, name) for name in OF_A_TABLE})


def terms_of(kind: MatchKind, rules: Rules, *layers: Mapping[str, object]) -> Terms:
    """Returns the terms of a kind of match. Each layer of stored terms overrules those before."""
    stored: dict[str, object] = {}
    if kind == "playoff":
        stored = {"overtime": True}
        if rules.playoffs_double_winnings:
            stored["winnings"] = "double"
    elif kind == "friendly":
        stored = {"contingents": False}
    for layer in layers:
        stored |= layer
    return from_json(Terms, stored)


_UNUSUAL = {
    ("lasting_harm", False): "No lasting harm.",
    ("star_player_points", False): "No Star Player Points.",
    ("winnings", "none"): "No winnings.",
    ("winnings", "double"): "Double winnings.",
    ("fan_factor", False): "Fan Factor does not change.",
    ("heals_at_the_start", True): "Everyone is healed at the start.",
    ("neutral", True): "At a neutral ground.",
    ("overtime", True): "A level match goes to overtime.",
}


def in_words(terms: Terms) -> Iterator[str]:
    """Yields a sentence for each term that a coach should know of before he plays."""
    stored = to_json(terms)
    yield from (text for (name, value), text in _UNUSUAL.items() if stored.get(name) == value)
    if terms.mvp:
        yield f"The MVP: {setting_notes.NOTES['mvp'].show(terms.mvp).lower()}."


def points_in_words(terms: Terms) -> Iterator[str]:
    """Yields a sentence for each outcome whose league points the terms set."""
    worth = {"win": terms.win_points, "draw": terms.draw_points, "loss": terms.loss_points}
    for outcome, points in worth.items():
        if points is not None:
            yield f"A {outcome} is worth {counted(points, 'point')}."
