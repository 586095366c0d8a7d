"""A stage as a page shows it: its table or its bracket, and what it is in words."""

from dataclasses import dataclass
from functools import cached_property

from matches.models import Competition, Fixture, Stage, Tie
from matches.queries import UNFINISHED
from pbbl.competition.calendar import bracket_of
from pbbl.competition.models import Adjustment
from pbbl.competition.services import draw, pairing, stages
from pbbl.competition.standings import Standings, standings_of
from pbbl.leagues.kept_pages import kept_value
from pbbl.leagues.models import League
from pbbl.rules.season.stages import format_in_words, places_in_words
from pbbl.rules.season.table import how_it_is_ranked
from pbbl.rules.season.terms import Terms, in_words
from pbbl.rules.words import counted

MOST_TEAMS_A_PAGE = 32  # Past this, each division has a page.


def kept_standings(league: League, stage: Stage) -> Standings:
    """Returns a table, counted once though it is drawn for each coach with his row lit."""
    return kept_value(league, f"table-{stage.pk}", lambda: standings_of(stage, league.rules))


@dataclass
class StageCard:
    stage: Stage
    league: League
    asked_division: str = ""

    @cached_property
    def terms(self) -> Terms:
        return self.stage.terms(self.league.rules)

    @cached_property
    def whole_table(self) -> Standings:
        is_drawn = self.stage.status != Stage.Status.WAITING
        return (
            kept_standings(self.league, self.stage) if is_drawn and self.stage.has_a_table else []
        )

    @cached_property
    def division_names(self) -> list[str]:
        """The divisions to choose between. There are none if the table fits on one page."""
        names = list(dict.fromkeys(row.division for row, _ in self.whole_table))
        return names if len(self.whole_table) > MOST_TEAMS_A_PAGE and len(names) > 1 else []

    @property
    def shown_division(self) -> str:
        names = self.division_names
        return self.asked_division if self.asked_division in names else names[0]

    @cached_property
    def standings(self) -> Standings:
        if not self.division_names:
            return self.whole_table
        return [
            (row, team) for row, team in self.whole_table if row.division == self.shown_division
        ]

    @cached_property
    def bracket(self) -> list[list[Tie]]:
        return [] if self.stage.has_a_table else bracket_of(self.stage)

    @property
    def how_it_is_ranked(self) -> str:
        is_known = self.stage.competition.ending != Competition.Ending.BROUGHT_IN
        return how_it_is_ranked(self.league.rules, self.terms) if is_known else ""

    @property
    def unusual_terms(self) -> str:
        stage = self.stage
        is_first = stage.number == 1
        heals = stage.stored_terms.get(
            "heals_at_the_start", is_first and self.terms.heals_at_the_start
        )
        return " ".join(in_words(self.terms.but(heals_at_the_start=heals)))

    @cached_property
    def rulings(self) -> list[Adjustment]:
        return list(Adjustment.objects.filter(entry__stage=self.stage).select_related("act"))

    @property
    def description(self) -> str:
        stage = self.stage
        told = format_in_words(stage.kind, stage.plan)
        if stage.source:
            told += f" It takes {places_in_words(stage.plan)} from {stage.source.full_name}."
        return told

    @property
    def progress(self) -> str:
        """How far a Swiss has got, or what a stage that is not drawn waits for."""
        stage = self.stage
        if stage.status == Stage.Status.WAITING:
            before = Fixture.objects.filter(UNFINISHED, stage__in=stages.stages_before(stage))
            to_play = before.count()
            return f"It waits for {counted(to_play, 'match', 'matches')}." if to_play else ""
        if stage.kind == "swiss":
            return f"Round {self.rounds_paired} of {pairing.rounds_planned(stage)}."
        return ""

    @property
    def fingerprint(self) -> str:
        return draw.fingerprint(self.stage)

    @cached_property
    def rounds_paired(self) -> int:
        return pairing.rounds_paired(self.stage)

    @property
    def can_be_paired(self) -> bool:
        stage = self.stage
        return pairing.has_rounds_to_pair(stage) and not stage.fixtures.filter(UNFINISHED).exists()

    @property
    def can_be_scrapped(self) -> bool:
        is_drawn = self.stage.status in (Stage.Status.DRAFT, Stage.Status.RUNNING)
        return is_drawn and not stages.has_started(self.stage)
