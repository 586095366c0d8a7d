"""Player Searches."""

from collections.abc import Iterator

from pbbl.rules.dice import TWO_D6, chance_of_at_least
from pbbl.rules.hirelings import STARS
from pbbl.rules.hooks import Step
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import K
from pbbl.rules.races import RACES
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.worth.figure import Figure
from pbbl.rules.stadiums.worth.outlook import Outlook
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.skills import SECRET_WEAPON

# By the key of a position, or of a star.
CAUGHT_ON = {"deathroller": 7, "barik-farblast": 10, "zzharg-madeye": 10, "sinnedbad": 10}
OTHERS_CAUGHT_ON = 8
_NAMES = {each.key: each.name for race in RACES.values() for each in race.positions}
_NAMES |= {key: star.name for key, star in STARS.items()}
_EXCEPTIONS = ", ".join(f"{_NAMES[key]} {roll}+" for key, roll in CAUGHT_ON.items())


def caught_on(position: str) -> int:
    """Returns the lowest 2D6 that sends off a Secret Weapon, given his position's key."""
    return CAUGHT_ON.get(position, OTHERS_CAUGHT_ON)


def _caught_among(positions: list[str]) -> float:
    return sum(chance_of_at_least(caught_on(each), TWO_D6) for each in positions)


class PlayerSearches(Upgrade):
    """Each Secret Weapon player of either team may be sent off before the match."""

    key = "player-searches"
    name = "Player Searches"
    kind = "stadium"
    is_all_counted = True
    price = 40 * K
    effect = "Every Secret Weapon player, yours too, may be caught and sent off before the match."
    reminder = {
        "before": (
            f"Each Secret Weapon rolls 2D6, and is sent off on {OTHERS_CAUGHT_ON}+ ({_EXCEPTIONS})."
        ),
    }
    ours = ("The text gives no penalty rolls, and the core rules have none, so these are ours.",)
    step = Step("searches", "Player Searches", before="stands")

    def before_match(self, match: MatchState) -> None:
        for side in SIDES:
            for player in match.side(side).available:
                if SECRET_WEAPON in player.skills:
                    self._search(match, side, player)

    def figures(self, outlook: Outlook) -> Iterator[Figure]:
        given = outlook.circumstances
        theirs = [position for each in given.visitors for position in each.secret_weapons]
        own = [each.position.key for each in given.roster.squad if SECRET_WEAPON in each.skills]
        yield Figure(
            key="caught:away",
            label="Visitors' Secret Weapons caught, hired stars aside",
            value=outlook.in_a_season(_caught_among(theirs) / len(given.visitors)),
            unit="number",
            better="more",
            side="away",
            is_for_a_season=True,
        )
        yield Figure(
            key="caught:home",
            label="The home team's own Secret Weapons caught",
            value=outlook.in_a_season(_caught_among(own)),
            unit="number",
            better="less",
            side="home",
            is_for_a_season=True,
        )
        yield Figure(
            key="caught:star",
            label="A hired star's Secret Weapon is caught, with a few exceptions",
            value=chance_of_at_least(OTHERS_CAUGHT_ON, TWO_D6),
            unit="chance",
            better="either",
        )

    def _search(self, match: MatchState, side: Side, player: Player) -> None:
        team = match.side(side)
        target = caught_on(player.position.key)
        prompt = Prompt(
            rule="search",
            title=f"{player} of {team.name} is searched",
            hint=f"He is sent off on {target}+.",
            side=side,
            subject=player.id,
            dice=TWO_D6,
        )
        reply = match.offer(prompt)
        if reply and reply.total >= target:
            team.out[player.id] = "sent off"
            match.credit("caught" if side == "away" else "own_caught")
            text = f"{player} of {team.name} is caught with his weapon, and sent off."
            match.note(reply, text, kind="sent_off", player=player.name)
        elif reply:
            match.note(reply, f"The search finds nothing on {player}.")
