"""The commissioner's prices, tables, and grounds entered by hand."""

from collections.abc import Mapping, Sequence
from typing import Any

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act
from pbbl.leagues.services.office import store_rules
from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import tables
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.effects import GroundEntered, holding_the_pitch
from pbbl.rules.stadiums.ground import Ground
from pbbl.rules.stadiums.inspection import faults_of
from pbbl.rules.stadiums.inventions import Invention
from pbbl.teams import journal
from pbbl.teams.models import Team
from pbbl.teams.permissions import require_unfrozen, team_for_ruling
from pbbl.teams.rule_changes import change_the_rules
from stadiums import grounds
from stadiums.models import ContingentOffer


def require_free_name(rules: Rules, upgrade: Invention) -> None:
    others = (each for each in rules.catalogue.values() if each.key != upgrade.key)
    if upgrade.name.casefold() in {each.name.casefold() for each in others}:
        raise Refused(f"The catalogue already has an upgrade called {upgrade}.")


@once_per_key("edit_upgrade")
def edit_upgrade(
    act: Act, *, upgrade: str, price: int, on_sale: bool, invention: Invention | None = None
) -> None:
    """Sets an upgrade's price, and whether it is on sale.

    A league's own upgrade comes with its `invention`, as edited.
    """
    require_commissioner(act)
    league = act.league
    rules = league.rules
    old = grounds.upgrade_in(rules, upgrade)
    if old.kind == "contingent":
        raise Refused(f"{old} is never sold.")
    if invention:
        require_free_name(rules, invention)
        inventions = (
            invention.but(rules=each.rules) if each.key == upgrade else each
            for each in rules.inventions
        )
        rules = rules.but(inventions=tuple(inventions))
    else:
        prices = rules.prices | {upgrade: price}
        if price == built_in_upgrades()[upgrade].price:
            del prices[upgrade]
        rules = rules.but(prices=prices)
    withdrawn = set(rules.withdrawn) - {upgrade} if on_sale else {*rules.withdrawn, upgrade}
    change_the_rules(act, rules.but(withdrawn=tuple(sorted(withdrawn))))
    sale = "on sale" if on_sale else "withdrawn from sale"
    summary = (
        f"{invention or old} is {sale}, at a list price of {gold(price)} (was {gold(old.price)})."
    )
    act.describe(summary, league.url("catalogue"))


@once_per_key("set_table")
def set_table(act: Act, *, name: str, rows: Sequence[tables.Band[Any]]) -> None:
    require_commissioner(act)
    if problem := tables.coverage_problem(rows, *tables.RANGES[name]):
        raise Refused(problem)
    _change_tables(act, {name: tables.in_order(rows)}, f"the {name} table")


@once_per_key("set_table_figures")
def set_table_figures(act: Act, *, figures: Mapping[str, int]) -> None:
    require_commissioner(act)
    _change_tables(act, figures, "the figures for severity, the pitch and re-rolls")


@once_per_key("reset_tables")
def reset_tables(act: Act) -> None:
    require_commissioner(act)
    defaults = {name: getattr(tables.Tables(), name) for name in tables.Tables.__struct_fields__}
    _change_tables(act, defaults, "every table back to its default")


def _change_tables(act: Act, changes: Mapping[str, object], what: str) -> None:
    league = act.league
    store_rules(league, league.rules.but(tables=league.rules.tables.but(**changes)))
    act.describe(f"Changed {what}.", league.url("tables"))


@once_per_key("enter_ground")
def enter_ground(act: Act, *, team: Team, ground: Ground, reason: str) -> None:
    """Replaces a team's whole ground by a commissioner's ruling, with no payment."""
    require_commissioner(act, team.league_id)
    league = act.league
    team = team_for_ruling(act, team)
    require_unfrozen(team)
    rules = league.rules
    old = grounds.ground_of(team)
    if faults := list(faults_of(ground, rules, standing_grants=old.grants)):
        raise Refused(" ".join(faults))
    contingent = {
        p.upgrade for p in ground.pieces if rules.catalogue[p.upgrade].kind == "contingent"
    }
    for other in league.teams.exclude(pk=team.pk).select_related("home_ground"):
        if held := contingent & {piece.upgrade for piece in grounds.ground_of(other).pieces}:
            raise Refused(f"{other} have {rules.catalogue[held.pop()]}, and a league has only one.")
    offers = ContingentOffer.objects.filter(season__league=league, upgrade__in=contingent)
    if offer := offers.filter(status=ContingentOffer.Status.OPEN).first():
        raise Refused(
            f"{rules.catalogue[offer.upgrade]} is on offer to {offer.team}. Answer that first."
        )
    grounds.apply(
        journal.begin_change(act, team), holding_the_pitch(old, [GroundEntered(ground)], rules)
    )
    act.describe(f"Entered the ground of {team}. Reason: {reason}", league.url("ground", team.pk))
