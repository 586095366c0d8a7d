"""Finding a team's fired players in its journal."""

from django.db.models import Max, Q, Sum

from pbbl.core.refusals import Refused
from pbbl.rules.teams.effects import Played
from pbbl.rules.teams.market import Firing
from pbbl.rules.values import to_json
from pbbl.teams import journal, rosters
from pbbl.teams.models import Player, Team

_FIRING = "release_player"
_RETURNS = ("take_back_player", "bring_back_player")


def fired_players(team: Team) -> dict[Player, Firing]:
    """Returns the fired players who could come back: still gone, and of the team's present race."""
    gone = {row.key: row for row in team.players.filter(status="retired", is_permanent=True)}
    if not gone:
        return {}
    last = team.changes.filter(replacement=None).aggregate(
        match=Max("place", filter=Q(journal_rows__effect=to_json(Played())), default=0),
        new_race=Max("place", filter=Q(act__kind="change_race"), default=0),
    )
    comings_and_goings = (
        journal.rows(team, rosters.BOOK)
        .filter(change__act__kind__in=[_FIRING, *_RETURNS], change__place__gt=last["new_race"])
        .annotate(refund=Sum("change__ledger_rows__amount", default=0))
        .values_list("change__act__kind", "effect", "change__place", "refund")
    )
    firings: dict[str, Firing] = {}
    for kind, effect, place, refund in comings_and_goings:
        if kind == _FIRING:
            firings[effect["player"]] = Firing(refund, has_played_since=place < last["match"])
        else:
            firings.pop(effect["player"], None)
    return {gone[key]: firing for key, firing in firings.items() if key in gone}


def require_fired(team: Team, player: Player) -> Firing:
    if firing := fired_players(team).get(player):
        return firing
    raise Refused(f"{player} is not among the fired players of {team}. He may be back already.")
