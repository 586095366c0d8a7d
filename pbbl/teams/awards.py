"""Carrying out what a league's own rules do to a team outside a match."""

from pbbl.leagues import dice
from pbbl.leagues.models import League
from pbbl.rules.dice import Dice, Roll
from pbbl.rules.house.off_the_pitch import Award, Club, KeptDice
from pbbl.rules.values import from_json, to_json
from pbbl.teams import ledger, rosters
from pbbl.teams.models import Change, Team


def kept_dice(league: League, occasion: str) -> KeptDice:
    """Returns dice that roll once for each name on that occasion, however often it comes again."""

    def roll(name: str, wanted: Dice) -> int:
        kept, _ = league.kept_rolls.get_or_create(
            subject=f"{occasion}:{name}:{wanted}",
            defaults={"roll": lambda: to_json(dice.roll(wanted))},
        )
        return from_json(Roll, kept.roll).total

    return roll


def dice_already_kept(league: League, occasion: str) -> KeptDice:
    """Returns `kept_dice` for a preview, which rolls nothing: a new roll counts as its lowest."""

    def roll(name: str, wanted: Dice) -> int:
        kept = league.kept_rolls.filter(subject=f"{occasion}:{name}:{wanted}").first()
        return from_json(Roll, kept.roll).total if kept else min(wanted.totals)

    return roll


def club_of(team: Team) -> Club:
    return Club(
        id=team.pk,
        name=team.name,
        roster=rosters.roster_of(team),
        treasury=team.treasury,
        building_fund=team.building_fund,
    )


def give(change: Change, award: Award, *, matter: str) -> None:
    """Posts an award's gold and changes the roster. `matter` is as for `ledger.move`."""
    purses = {ledger.Purse.TREASURY: award.gold, ledger.Purse.BUILDING_FUND: award.building_fund}
    for purse, items in purses.items():
        for item in items:
            ledger.move(change, item, purse, matter=matter)
    rosters.apply(change, award.roster_effects)
