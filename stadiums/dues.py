"""Between the rules' `Dues` and the rows that it is read from."""

from collections import Counter
from collections.abc import Sequence

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.dues import Dues
from pbbl.rules.teams.effects import AssetChanged
from pbbl.rules.values import to_json
from pbbl.teams import journal, rosters
from pbbl.teams.models import Change, Team
from stadiums.grounds import ground_of
from stadiums.models import Bill


def dues_of(team: Team, rules: Rules) -> Dues:
    return dues_of_each([team], rules)[team.pk]


def dues_of_each(teams: Sequence[Team], rules: Rules) -> dict[int, Dues]:
    bills = list(Bill.objects.filter(team__in=teams, unrolled__isnull=False).order_by("id"))
    found = {
        team.pk: Dues(
            ground_of(team),
            rules,
            {bill.pk: bill.liability for bill in bills if bill.team_id == team.pk},
        )
        for team in teams
    }
    with_bills = [team for team, dues in found.items() if dues.reroll_bills]
    for team, count in rerolls_given_up(with_bills).items():
        found[team] = found[team].but(rerolls_given_up=count)
    return found


def rerolls_given_up(teams: Sequence[int]) -> Counter[int]:
    """Since the first bills of this off-season, which a reopening may have raised again."""
    marks = Change.objects.filter(team__in=teams, act__kind__in=["start_season", "raise_bills"])
    billed: dict[int, int] = {}
    for team, kind, place in marks.order_by("place").values_list("team", "act__kind", "place"):
        if kind == "start_season":
            billed.pop(team, None)
        else:
            billed.setdefault(team, place)
    rows = journal.in_force(rosters.BOOK).filter(
        change__team__in=billed, effect=to_json(AssetChanged("rerolls", -1))
    )
    places = rows.values_list("change__team", "change__place")
    return Counter(team for team, place in places if place > billed[team])
