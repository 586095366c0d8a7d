"""Who plays: the fit, the journeymen, and whoever petty cash and inducements bring."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from zlib import crc32

from pbbl.rules import hirelings
from pbbl.rules.house.interpreter import rules_of_one_more
from pbbl.rules.match import inducements
from pbbl.rules.match.inducements import Basket, Shop
from pbbl.rules.match.prompts import Amount, Prompt
from pbbl.rules.match.side_state import SideState
from pbbl.rules.match.snapshot import Snapshot
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import Item, gold
from pbbl.rules.sides import SIDES, Side, other
from pbbl.rules.teams.names import made_up_names
from pbbl.rules.teams.player import Player, rookie
from pbbl.rules.teams.roster import MOST_PLAYERS, journeymen_for
from pbbl.rules.teams.skills import as_played
from pbbl.rules.words import counted, listed


def line_up(snapshot: Snapshot, side: Side) -> SideState:
    """Returns a side as it starts the match: its fit players, and any journeymen."""
    team = snapshot.team(side)
    journeymen = journeymen_for(team.roster, id_prefix=f"{snapshot.id}-{side}")
    players = (as_played(player, snapshot.rules) for player in team.roster.fit + journeymen)
    state = SideState(team.name, {each.id: each for each in players}, rerolls=team.roster.rerolls)
    state.supplies[hirelings.APOTHECARIES] = team.roster.apothecaries
    return state


def call_journeymen(state: MatchState, side: Side) -> None:
    """Tells of a side's journeymen, and offers a choice if the race has two kinds."""
    team = state.side(side)
    line = state.snapshot.team(side).roster.race.line
    men = [each for each in team.players.values() if each.status == "journeyman"]
    if not men:
        return
    names = listed([f"{each} ({each.number})" for each in men])
    text = f"{team.name} take on {counted(len(men), 'journeyman', 'journeymen')}: {names}."
    state.tell(None, "journeymen", text, side=side)
    if len(line) < 2:
        return
    first, second = line[:2]
    mixes = {}  # By how many are of the second kind.
    for seconds in range(len(men) + 1):
        kinds = ((len(men) - seconds, first), (seconds, second))
        mixes[str(seconds)] = listed(
            [counted(number, kind.name) for number, kind in kinds if number]
        )
    prompt = Prompt(
        rule="journeymen",
        title=f"Journeymen for {team.name}",
        hint=f"They are free, and have Loner. Left open, each is a {first.name}.",
        side=side,
        choices=mixes,
        is_decision=True,
    )
    reply = state.offer(prompt)
    if reply:
        for man in men[len(men) - int(reply.choice) :]:
            other_kind = rookie(second, id=man.id, number=man.number, name=man.name)
            team.players[man.id] = other_kind.but(status="journeyman", is_permanent=False)
        state.note(reply, f"{team.name} choose {mixes[reply.choice]}.")


def _dearer_first(state: MatchState) -> list[Side]:
    return sorted(SIDES, key=lambda side: -state.team_value(side))


def shop_of(state: MatchState, side: Side) -> Shop:
    """Returns what that side can hire as things stand, and its gold for that."""
    team = state.side(side)
    snapshot = state.snapshot
    free = inducements.spending_money(
        team_value=state.team_value(side) - team.petty_cash,
        petty_cash=team.petty_cash,
        opposing_value=state.team_value(other(side)),
    )
    fielded = tuple(player.position.key for player in team.players.values())
    return Shop(
        race=snapshot.team(side).roster.race,
        rules=snapshot.rules,
        fielded=fielded,
        free_money=free + team.from_rules.petty,
        petty_cash=team.petty_cash,
    )


def move_petty_cash(state: MatchState) -> None:
    """Offers each team the move of gold to petty cash, the team of higher value first."""
    for side in _dearer_first(state):
        team = state.side(side)
        treasury = state.snapshot.team(side).treasury
        shop = shop_of(state, side)
        hint = f"The treasury holds {gold(treasury)}. What is moved adds to team value, and what "
        hint += "is not spent returns."
        gap = shop.free_money - team.from_rules.petty
        if gap:
            hint += f" It replaces the {gold(gap)} that is free, so only more helps."
        prompt = Prompt(
            rule="petty_cash",
            title=f"Petty cash for {team.name}",
            hint=hint,
            side=side,
            choices={"none": "None"},
            amount=Amount("gold", treasury),
            is_decision=True,
        )
        could_help = treasury + team.from_rules.petty >= shop.lowest_price and treasury > gap
        reply = state.offer(prompt) if could_help else state.prompts.recall(prompt)
        if reply:
            team.petty_cash = reply.amount
            moved = gold(reply.amount) if reply.amount else "nothing"
            kind = "" if reply.amount else "declined"
            state.note(reply, f"{team.name} move {moved} to petty cash.", kind=kind)


def buy_inducements(state: MatchState) -> None:
    """Offers each team its inducements, and adds what they hire to the match."""
    shops = {side: shop_of(state, side) for side in _dearer_first(state)}
    baskets = {side: _buy(state, side, shop) for side, shop in shops.items()}
    wanted_by_both = sorted(set(baskets["home"].stars) & set(baskets["away"].stars))
    for key in wanted_by_both:
        text = f"Both teams paid for {state.snapshot.rules.stars[key]}, and neither has him."
        state.tell(None, "inducements", text)
    for side, basket in baskets.items():
        team = state.side(side)
        team.supplies.update(basket.counts)
        team.rerolls += team.supplies[hirelings.TRAINING]
        turned_up = basket.but(
            stars=tuple(key for key in basket.stars if key not in wanted_by_both)
        )
        team.players |= {each.id: each for each in _hired(state, side, shops[side], turned_up)}
    for side in SIDES:
        for key in Counter(baskets[side].counts).elements():
            for rule in rules_of_one_more(state, side, key):
                state.put_in_force(rule)


def _buy(state: MatchState, side: Side, shop: Shop) -> Basket:
    team = state.side(side)
    reply = None
    if shop.budget >= shop.lowest_price:
        hint = f"{gold(shop.budget)} to spend."
        if team.from_rules.petty:
            hint += f" {gold(shop.free_money)} of it is free, and lost if left."
        elif shop.free_money:
            hint += f" {gold(shop.free_money)} of it is the gap in team value, and lost if left."
        prompt = Prompt(
            rule="inducements",
            title=f"Inducements for {team.name}",
            hint=hint,
            side=side,
            choices={"none": "Nothing"},
            shop=shop,
            is_decision=True,
        )
        reply = state.offer(prompt)
    if reply is None:
        if state.is_on_paper:
            _state_the_cost(state, side)
        return Basket()
    basket = reply.answer.basket or Basket()
    team.hired = shop.bill(basket)
    if spent := shop.from_the_treasury(basket):
        team.gold.append(Item("Inducements", -spent))
    hired = listed([item.label for item in team.hired])
    state.note(reply, f"{team.name} hire {hired or 'nothing'}.", kind="" if hired else "declined")
    return basket


def _state_the_cost(state: MatchState, side: Side) -> None:
    team = state.side(side)
    treasury = state.snapshot.team(side).treasury
    if not treasury:
        return
    prompt = Prompt(
        rule="spent",
        title=f"Petty cash that {team.name} spent",
        hint="Only gold from the treasury.",
        side=side,
        choices={"none": "None"},
        amount=Amount("gold", treasury),
    )
    reply = state.ask(prompt)
    if reply is None:
        return
    team.petty_cash = max(team.petty_cash, reply.amount)
    if reply.amount:
        team.gold.append(Item("Inducements", -reply.amount))
        state.note(reply, f"{team.name} spend {gold(reply.amount)} petty cash.")
    else:
        state.note(reply, f"{team.name} spend no petty cash.", kind="declined")


def _hired(state: MatchState, side: Side, shop: Shop, basket: Basket) -> Iterator[Player]:
    prefix = f"{state.snapshot.id}-{side}"
    present = list(state.side(side).players.values())
    worn = {player.number for player in present + state.snapshot.team(side).roster.squad}
    numbers = (number for number in count(MOST_PLAYERS + 1) if number not in worn)
    for star in (shop.stars[key] for key in basket.stars):
        yield inducements.star_player(star, star, id=f"{prefix}-{star.key}", number=next(numbers))
        if star.partner:
            partner_id = f"{prefix}-{star.key}-partner"
            yield inducements.star_player(star, star.partner, id=partner_id, number=next(numbers))
    taken = {player.name for player in present}
    names = made_up_names(shop.race.key, crc32(f"{prefix}-hired".encode()), taken)
    for n, each in enumerate(basket.mercenaries, start=1):
        yield inducements.mercenary(
            shop.positions[each.position],
            each.skill,
            id=f"{prefix}-mercenary-{n}",
            number=next(numbers),
            name=next(names),
        )
