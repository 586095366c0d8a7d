"""Player Searches."""

from pbbl.rules.dice import TWO_D6
from pbbl.rules.hirelings import STARS
from pbbl.rules.hooks import Step
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import K
from pbbl.rules.races import RACES
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.teams.player import Player

# By the key of a position, or of a star.
CAUGHT_ON = {"deathroller": 7, "barik-farblast": 10, "zzharg-madeye": 10, "sinnedbad": 10}
OTHERS_CAUGHT_ON = 8
_NAMES = {each.key: each.name for race in RACES.values() for each in race.positions}
_NAMES |= {key: star.name for key, star in STARS.items()}
_EXCEPTIONS = ", ".join(f"{_NAMES[key]} {roll}+" for key, roll in CAUGHT_ON.items())


def caught_on(position: str) -> int:
    """Returns the lowest 2D6 that sends off a Secret Weapon, given his position's key."""
    return CAUGHT_ON.get(position, OTHERS_CAUGHT_ON)


class PlayerSearches(Upgrade):
    """Each Secret Weapon player of either team may be sent off before the match."""

    key = "player-searches"
    name = "Player Searches"
    kind = "stadium"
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
                if "Secret Weapon" in player.skills:
                    self._search(match, side, player)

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
            text = f"{player} of {team.name} is caught with his weapon, and sent off."
            match.note(reply, text, kind="sent_off", player=player.name)
        elif reply:
            match.note(reply, f"The search finds nothing on {player}.")
