"""Previews of what starting or closing a season would do to each team."""

from dataclasses import dataclass
from itertools import chain

from matches.models import Result
from pbbl.competition.contingents import in_order_of_merit, outings_in
from pbbl.competition.queries import MAIN_FIRST
from pbbl.competition.standings import places_in
from pbbl.leagues.models import League, Season
from pbbl.rules.money import gold
from pbbl.rules.season.places import first_and_second
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import upkeep
from pbbl.rules.stadiums.contingent import claims, records
from pbbl.rules.stadiums.dues import loss_at_the_start
from pbbl.rules.stadiums.ground import ground_status
from pbbl.rules.words import counted
from pbbl.teams.models import Team
from stadiums.dues import dues_of_each
from stadiums.grounds import ground_of
from stadiums.models import ContingentOffer
from stadiums.queries import obstacle_to_answering


@dataclass(frozen=True)
class Prospect:
    team: Team
    lines: list[str]


def _prospects(league: League) -> dict[int, Prospect]:
    teams = league.teams.filter(is_retired=False).select_related("home_ground").order_by("name")
    return {team.pk: Prospect(team, []) for team in teams}


def if_closed(season: Season, league: League) -> list[Prospect]:
    rules = league.rules
    found = _prospects(league)
    final = set(season.bills.values_list("team", "subject"))  # Left by a reopening.
    for each in found.values():
        ground = ground_of(each.team)
        team = each.team
        faced = upkeep.liabilities(ground, team.rerolls, team.race.reroll_cost, rules)
        faced = [bill for bill in faced if (team.pk, bill.subject) not in final]
        if certain := sum(
            bill.charge(rules.upkeep, rules.tables).amount for bill in faced if not bill.dice
        ):
            each.lines.append(f"Billed {gold(certain)} of upkeep.")
        if rolled := [bill.label for bill in faced if bill.dice]:
            each.lines.append(f"Dice decide the bill for: {', '.join(rolled)}.")
        if ending := upkeep.what_lapses(ground, rules):
            each.lines.append(f"Ending: {', '.join(ending)}.")
    table = in_order_of_merit(season, rules)
    outings = outings_in(season, rules)
    outcomes = {
        choice: claims(records(table, outings, forfeiting=choice == "forfeited"), rules)
        for choice in ("cancelled", "forfeited")
    }
    for claim in dict.fromkeys(chain(*outcomes.values())):
        choices = [choice for choice, made in outcomes.items() if claim in made]
        only = "" if choices[1:] else f", if the unplayed fixtures are {choices[0]}"
        if first := found.get(claim.teams[0]):
            upgrade = rules.catalogue[claim.upgrade]
            first.lines.append(f"Offered {upgrade}, for {claim.reason}{only}.")
    return [each for each in found.values() if each.lines]


def missing_figures(season: Season, rules: Rules) -> list[str]:
    """Returns a warning for each figure that the contingent offers need and imports lack."""
    results = Result.objects.filter(fixture__season=season, is_imported=True)
    lacking = {
        "no gate, and so no part in the average for the Snotlings": results.filter(gate=None),
        "no count of deaths for the Graveyard": results.filter(
            team_results__deaths=None
        ).distinct(),
    }
    return [
        f"{counted(count, 'imported result has', 'imported results have')} {what}."
        for what, rows in lacking.items()
        if rules.stadiums and (count := rows.count())
    ]


def if_started(league: League) -> list[Prospect]:
    rules = league.rules
    found = _prospects(league)
    for team, dues in dues_of_each([each.team for each in found.values()], rules).items():
        lines = found[team].lines
        for debt in dues.lapsing:
            lines.append(loss_at_the_start(debt, ground_status(dues.ground, rules)))
        for bill in dues.to_roll.values():
            lines.append(f"{bill.label}: the dice are rolled here, and any bill counts as unpaid.")
    offers = ContingentOffer.objects.filter(team__in=found, status=ContingentOffer.Status.OPEN)
    for offer in offers.order_by("id"):
        if obstacle_to_answering(offer.upgrade, rules):
            continue
        heir = next((found[each].team for each in offer.next_in_line if each in found), None)
        fate = f"passes to {heir}" if heir else "expires"
        text = f"The offer of {rules.catalogue[offer.upgrade]} is unanswered, so it {fate}."
        found[offer.team_id].lines.append(text)
    return [each for each in found.values() if each.lines]


def titles_if_closed(season: Season, league: League) -> list[str]:
    """Returns what the close would make of each competition that has not ended."""
    found = []
    for competition in season.competitions.filter(ending="").order_by(*MAIN_FIRST):
        first, _ = first_and_second(places_in(competition, league.rules))
        if not competition.is_released:
            found.append(f"{competition} was never released, and is not played.")
        elif first:
            team = league.teams.get(pk=first)
            found.append(f"{team} are the champions of {competition.title}, as it stands.")
        else:
            found.append(f"{competition.title} is undecided. Close now, and it has no champion.")
    return found
