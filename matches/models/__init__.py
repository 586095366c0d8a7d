"""The models of competitions, fixtures, match logs, results and comments."""

from matches.models.before import ArrangingStep, InducementPlan, MatchTime
from matches.models.competitions import Competition, Stage
from matches.models.figures import DEED_COLUMNS, Appearance, PastCareer, Result, Tally, TeamResult
from matches.models.log import CorrectionRequest, Event, Match, Revision
from matches.models.schedule import Fixture, Round, Tie
from matches.models.talk import Comment, Story

__all__ = [
    "DEED_COLUMNS",
    "Appearance",
    "ArrangingStep",
    "Comment",
    "Competition",
    "CorrectionRequest",
    "Event",
    "Fixture",
    "InducementPlan",
    "Match",
    "MatchTime",
    "PastCareer",
    "Result",
    "Revision",
    "Round",
    "Stage",
    "Story",
    "Tally",
    "TeamResult",
    "Tie",
]
