"""Asking for a correction, and the commissioner's draft of one."""

from matches.models import Match
from matches.services.permissions import fresh_match, take_part
from matches.services.telling import tell_the_coaches
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act

MOST_OPEN_REQUESTS = 50


@once_per_key("request_correction")
def request_correction(act: Act, *, match: Match, text: str) -> None:
    take_part(act, match.fixture)
    match = require_effects(fresh_match(match))
    if match.requests.filter(is_open=True).count() >= MOST_OPEN_REQUESTS:
        raise Refused(f"{MOST_OPEN_REQUESTS} requests about this match are waiting already.")
    assert act.by
    match.requests.create(by=act.by, text=text[:400])
    link = act.league.url("match", match.fixture_id)
    act.describe(f"Asked for a correction of {match}: {text}", link)


@once_per_key("open_draft")
def open_draft(act: Act, *, match: Match) -> None:
    """Opens a correction. Until it is carried out, a commissioner's taps go into its draft."""
    match = _match_to_correct(act, match)
    if match.draft is None:
        match.draft = []
        match.save(update_fields=["draft"])


@once_per_key("drop_draft")
def drop_draft(act: Act, *, match: Match) -> None:
    Match.objects.filter(pk=_match_to_correct(act, match).pk).update(draft=None)


@once_per_key("turn_down_requests")
def turn_down_requests(act: Act, *, match: Match, reason: str) -> None:
    if _match_to_correct(act, match).requests.filter(is_open=True).update(is_open=False):
        link = act.league.url("match", match.fixture_id)
        act.describe(f"{match} stands as it is. Reason: {reason}", link)
        tell_the_coaches(act, match.fixture, f"No correction: {act.summary}")


def require_effects(match: Match) -> Match:
    if not match.has_effects:
        raise Refused(f"This match is {match.status}, so there is nothing to correct.")
    return match


def _match_to_correct(act: Act, match: Match) -> Match:
    require_commissioner(act, match.fixture.season.league_id)
    act.on_own_team = bool(match.fixture.sides_of(act.by))
    return require_effects(fresh_match(match))
