"""Every kind of event under one name, for tests that write many."""

from pbbl.rules.match.events import (
    UNKNOWN,
    Abandoned,
    Answer,
    Event,
    FinalWhistle,
    OnPaper,
    PlayedOn,
    Skipped,
    Strike,
)
from pbbl.rules.match.plays.booted import Booted
from pbbl.rules.match.plays.casualty import CAUSES, Casualty
from pbbl.rules.match.plays.clock import NewHalf, Paused, Turn
from pbbl.rules.match.plays.feat import FEATS, Feat
from pbbl.rules.match.plays.kicked import Kicked
from pbbl.rules.match.plays.knocked_out import KnockedOut
from pbbl.rules.match.plays.note import Note
from pbbl.rules.match.plays.pushed import Pushed
from pbbl.rules.match.plays.requested import Requested
from pbbl.rules.match.plays.reroll_used import RerollUsed
from pbbl.rules.match.plays.sent_off import SentOff
from pbbl.rules.match.plays.touchback import Touchback

__all__ = [
    "CAUSES",
    "FEATS",
    "UNKNOWN",
    "Abandoned",
    "Answer",
    "Booted",
    "Casualty",
    "Event",
    "Feat",
    "FinalWhistle",
    "Kicked",
    "KnockedOut",
    "NewHalf",
    "Note",
    "OnPaper",
    "Paused",
    "PlayedOn",
    "Pushed",
    "Requested",
    "RerollUsed",
    "SentOff",
    "Skipped",
    "Strike",
    "Touchback",
    "Turn",
]
