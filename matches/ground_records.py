"""Reading the record of a ground from its journal and its home matches."""

from django.db.models import QuerySet, Sum

from matches.models import Match, Revision
from pbbl.leagues import versions
from pbbl.leagues.locks import league_lock
from pbbl.rules.match.credits import credits_of
from pbbl.rules.match.referee import referee
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import GroundEffect
from pbbl.rules.stadiums.record import Credit, PieceRecord, records_of
from pbbl.rules.values import from_json, to_json
from pbbl.teams import journal
from pbbl.teams.models import LedgerRow, Team
from stadiums import grounds

COUNTED_AT_A_TIME = 50


def _in_force() -> QuerySet[Revision]:
    has_effects = [Match.Status.SETTLED, Match.Status.ABANDONED]
    return Revision.objects.filter(match__status__in=has_effects, home_change__replacement=None)


def record_of_the_ground(team: Team, rules: Rules) -> list[PieceRecord]:
    spent = LedgerRow.objects.filter(
        change__team=team, change__act__kind="buy_upgrade", amount__lt=0
    )
    prices = dict(spent.values_list("change").annotate(price=-Sum("amount")))
    rows = list(journal.rows(team, grounds.BOOK).values_list("change", "effect"))
    effects = from_json(list[GroundEffect], [effect for _, effect in rows])
    history = zip(effects, (prices.get(change, 0) for change, _ in rows), strict=True)
    at_home = _in_force().filter(match__fixture__home=team, credits__isnull=False)
    credits = [
        credit for each in at_home.values_list("credits", flat=True) for credit in each or ()
    ]
    return records_of(history, from_json(list[Credit], credits), rules)


def count_older_matches() -> None:
    """Works out the credits of a few matches that were settled before credits were stored."""
    uncounted = _in_force().filter(credits__isnull=True).select_related("match__started_by")
    for revision in uncounted.order_by("id")[:COUNTED_AT_A_TIME]:
        match = revision.match
        credits = credits_of(referee(match.snapshot, match.log()))
        league_id = match.started_by.league_id
        with league_lock(league_id):
            Revision.objects.filter(pk=revision.pk).update(credits=to_json(credits))
            versions.renew(league_id)
