"""Reading a team's `Dues`, what it owes for its ground, from its bills and journal."""

from collections.abc import Sequence

from django.db.models import Q

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.dues import BillingStep, Dues, count_given_up
from pbbl.rules.teams.effects import AssetChanged
from pbbl.rules.values import from_json
from pbbl.teams import journal, rosters
from pbbl.teams.models import Change, Team
from stadiums import grounds
from stadiums.models import Bill

_STEPS_BY_ACT = {
    "raise_bills": BillingStep.BILLED,
    "start_season": BillingStep.LAPSED,
    "recall_team": BillingStep.LAPSED,
}


def dues_of(team: Team, rules: Rules) -> Dues:
    return dues_of_each([team], rules)[team.pk]


def dues_of_each(teams: Sequence[Team], rules: Rules) -> dict[int, Dues]:
    bills = list(Bill.objects.filter(team__in=teams, unrolled__isnull=False).order_by("id"))
    found = {
        team.pk: Dues(
            grounds.ground_of(team),
            rules,
            {bill.pk: bill.liability for bill in bills if bill.team_id == team.pk},
        )
        for team in teams
    }
    with_bills = [team for team, dues in found.items() if dues.reroll_bills]
    for team, count in rerolls_given_up(with_bills).items():
        found[team] = found[team].but(rerolls_given_up=count)
    return found


def rerolls_given_up(teams: Sequence[int]) -> dict[int, int]:
    history: dict[int, dict[int, BillingStep | AssetChanged]] = {team: {} for team in teams}
    rows = journal.in_force(rosters.BOOK, grounds.BOOK).filter(
        Q(effect__asset="rerolls") | Q(effect__type="reopened"), change__team__in=teams
    )
    marks = Change.objects.filter(team__in=teams, act__kind__in=_STEPS_BY_ACT)
    for team, place, kind in marks.values_list("team", "place", "act__kind"):
        history[team][place] = _STEPS_BY_ACT[kind]
    effects = rows.values_list("change__team", "change__place", "book", "effect")
    for team, place, book, effect in effects:
        if book == grounds.BOOK:
            history[team][place] = BillingStep.REOPENED
        else:  # A re-roll that lapses at a season's start is not given up.
            history[team].setdefault(place, from_json(AssetChanged, effect))
    return {
        team: count_given_up(steps[place] for place in sorted(steps))
        for team, steps in history.items()
    }
