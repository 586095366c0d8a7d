"""The models of fixtures, match logs, results and comments."""

from matches.models.figures import DEED_COLUMNS, Appearance, Result, Tally, TeamResult
from matches.models.log import CorrectionRequest, Event, Match, Revision
from matches.models.schedule import Fixture, Round, Tie
from matches.models.talk import Comment, Story

__all__ = [
    "DEED_COLUMNS",
    "Appearance",
    "Comment",
    "CorrectionRequest",
    "Event",
    "Fixture",
    "Match",
    "Result",
    "Revision",
    "Round",
    "Story",
    "Tally",
    "TeamResult",
    "Tie",
]
