"""The services with which a coach buys, pays for, scraps and names things at his ground."""

from collections.abc import Sequence

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.press.posts import announce
from pbbl.rules.house.holders import holder_of
from pbbl.rules.house.off_the_pitch import at_a_purchase
from pbbl.rules.money import gold
from pbbl.rules.stadiums import shop
from pbbl.rules.stadiums.dues import debt_label
from pbbl.rules.stadiums.effects import Built, DebtEnded, GroundEffect, Removed, holding_the_pitch
from pbbl.rules.stadiums.ground import ground_status
from pbbl.rules.stadiums.necromancers import necromancers_home
from pbbl.rules.stadiums.planning import after_a_change
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.upgrades.graveyard import NEW_NECROMANCER
from pbbl.rules.values import to_json
from pbbl.teams import awards, journal, ledger
from pbbl.teams.models import Change, Team
from pbbl.teams.permissions import team_as_coach, team_to_change
from stadiums import grounds
from stadiums.dues import dues_of
from stadiums.models import HomeGround
from stadiums.plans import store_wishes, wishes_of


@once_per_key("buy_upgrade")
def buy_upgrade(
    act: Act,
    *,
    team: Team,
    upgrade: str,
    quantity: int = 1,
    convert: int | None = None,
    shown_price: int | None = None,
) -> None:
    team = team_to_change(act, team)
    rules = act.league.rules
    offer = shop.offer(
        grounds.upgrade_in(rules, upgrade),
        grounds.ground_of(team),
        rules,
        treasury=team.gold_for_the_ground,
        quantity=quantity,
        convert=convert,
        unrolled=dues_of(team, rules).unrolled_pieces,
    )
    if offer.obstacle:
        raise Refused(offer.obstacle)
    if shown_price is not None and shown_price != offer.price:
        raise Refused(
            f"The price of {offer.label} is {gold(offer.price)}, not the {gold(shown_price)} "
            "that was shown. Nothing was bought."
        )
    holder = holder_of(rules, "upgrade", upgrade)
    has_rules_to_set_off = holder and holder.at("purchase") and not _has_ever_built(team, upgrade)
    change = _record(act, team, offer.effects, label=offer.label, price=offer.price)
    told = [f"{team} bought {offer.label} for {gold(offer.price)}."]
    if holder and has_rules_to_set_off:
        dice = awards.kept_dice(act.league, f"purchase-{team.pk}")
        award = at_a_purchase(holder, awards.club_of(team), rules, dice)
        awards.give(change, award, matter=f"purchase-{act.pk}")
        told += award.told
    _describe(act, team, " ".join(told))
    if offer.upgrade.opening_is_news:
        seats = ground_status(grounds.ground_of(team), rules).seats
        text = f"{grounds.name_of(team)} now holds {seats:,}."
        title = f"{team} open their {offer.upgrade}"
        announce(act.league, subject=f"act-{act.pk}", title=title, text=text, link=act.link)


def _has_ever_built(team: Team, upgrade: str) -> bool:
    built = (each.piece for each in grounds.history(team) if isinstance(each, Built))
    return any(piece.upgrade == upgrade for piece in built)


@once_per_key("pay_debt")
def pay_debt(act: Act, *, team: Team, debt_id: str, shown_price: int | None = None) -> None:
    """Pays an upkeep bill, disrepair, or the repair of a collapse."""
    team = team_to_change(act, team)
    rules = act.league.rules
    ground = grounds.ground_of(team)
    debt = ground.debt(debt_id)
    if debt is None:
        raise Refused("That is no longer owed.")
    if obstacle := dues_of(team, rules).obstacle_to_paying(debt):
        raise Refused(obstacle)
    if shown_price not in (None, debt.amount):
        raise Refused(f"That has changed to {gold(debt.amount)}. Nothing was paid.")
    label = debt_label(debt, ground_status(ground, rules))
    _record(
        act,
        team,
        holding_the_pitch(ground, [DebtEnded(debt.id, paid=True)], rules),
        label=label,
        price=debt.amount,
        is_for_the_ground=debt.piece is not None,
    )
    act.describe(f"{team} paid {gold(debt.amount)}. {label}.", act.league.url("bills", team.pk))


def is_scrapped_for_good(upgrade: Upgrade) -> bool:
    """Whether scrapping it cannot be undone.

    A league has one of each contingent upgrade, and another team may be given it next.
    """
    return upgrade.kind == "contingent"


@once_per_key("scrap_piece")
def scrap_piece(act: Act, *, team: Team, number: int) -> None:
    team = team_to_change(act, team)
    status = ground_status(grounds.ground_of(team), act.league.rules)
    piece = status.numbered(number)
    if piece is None:
        raise Refused("That piece is gone already.")
    if obstacle := shop.obstacle_to_scrapping(piece, status):
        raise Refused(obstacle)
    undo = Change.Undo.STOPS if is_scrapped_for_good(piece.upgrade) else Change.Undo.ALLOWED
    _record(act, team, [Removed(number)], undo=undo)
    _describe(act, team, f"{team} scrapped their {piece.name.removeprefix('The ')}.")


@once_per_key("set_necromancer")
def set_necromancer(act: Act, *, team: Team, employed: bool) -> None:
    """Fires a Graveyard's Necromancer for nothing, or replaces him for gold."""
    team = team_to_change(act, team)
    graveyard = necromancers_home(
        team.race, ground_status(grounds.ground_of(team), act.league.rules)
    )
    if graveyard is None:
        raise Refused(f"{team} have no Necromancer from a Graveyard.")
    if graveyard.piece.has_necromancer == employed:
        raise Refused(f"{team} have {'one' if employed else 'none'} already.")
    effect = Built(graveyard.piece.but(has_necromancer=employed))
    if employed:
        _record(
            act,
            team,
            [effect],
            label="A new Necromancer",
            price=NEW_NECROMANCER,
            is_for_the_ground=False,
        )
    else:  # A commissioner's removal is a ruling, which the coach cannot undo.
        _record(
            act,
            team,
            [effect],
            undo=Change.Undo.STOPS if act.as_commissioner else Change.Undo.ALLOWED,
        )
    _describe(act, team, f"{team} {'replaced' if employed else 'lost'} their Necromancer.")


@once_per_key("name_ground")
def name_ground(act: Act, *, team: Team, name: str) -> None:
    team = team_as_coach(act, team)
    new_row = {"name": name, "state": to_json(grounds.ground_of(team))}
    HomeGround.objects.update_or_create(team=team, defaults={"name": name}, create_defaults=new_row)
    _describe(act, team, f"{team} now play at {name}.")


def _record(
    act: Act,
    team: Team,
    effects: Sequence[GroundEffect],
    label: str = "",
    price: int = 0,
    undo: Change.Undo = Change.Undo.ALLOWED,
    is_for_the_ground: bool = True,
) -> Change:
    change = journal.begin_change(act, team, undo)
    if label:
        spend = ledger.spend_on_the_ground if is_for_the_ground else ledger.spend
        spend(change, label, price)
    before = grounds.ground_of(team)
    grounds.apply(change, effects)
    after = grounds.ground_of(team)
    store_wishes(team, after_a_change(wishes_of(team), before, after, act.league.rules))
    return change


def _describe(act: Act, team: Team, summary: str) -> None:
    act.describe(summary, act.league.url("ground", team.pk))
