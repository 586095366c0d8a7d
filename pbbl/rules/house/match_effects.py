"""Doing one effect of a league's own rule in a match."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from pbbl.rules import hirelings
from pbbl.rules.dice import Dice
from pbbl.rules.hooks import RollFor, Rule
from pbbl.rules.house import grammar, sentences
from pbbl.rules.house.rule import Effect, When
from pbbl.rules.match.postgame import award_an_mvp
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.side_state import SideState
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import Item
from pbbl.rules.sides import Side
from pbbl.rules.stadiums.record import Service
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.teams.injuries import HARMS
from pbbl.rules.teams.player import Player

LINE = "house_rule"  # The kind of a rule's lines in the timeline.
_CREDITED: dict[str, Service] = {"gold": "gold", "building_fund": "gold", "rerolls": "rerolls"}


class Boost(Rule):
    """A change that a league's own rule has made to a roll."""

    def __init__(self, *, key: str, name: str, side: Side, roll: str, amount: int) -> None:
        self.key = key
        self.name = name
        self.owner = side
        self.roll = roll
        self.amount = amount

    def modifier(self, venue: Venue, roll: RollFor) -> int:
        is_theirs = roll.side == self.owner or self.roll in grammar.SHARED_ROLLS
        return self.amount if roll.purpose == self.roll and is_theirs else 0


@dataclass(frozen=True, kw_only=True)
class Application:
    """One rule as it applies to one side at one moment."""

    match: MatchState
    side: Side
    when: When
    label: str
    paragraph: str
    prompt: Prompt  # Its own prompts are made from this one.
    hire: Callable[[MatchState, Side, str], list[Rule]]  # The rules that an inducement brings.

    @property
    def team(self) -> SideState:
        """The state of the side."""
        return self.match.side(self.side)

    def do(self, number: int, effect: Effect) -> None:
        """Does the effect that has that place in the rule."""
        team = self.team
        if self.side == "home" and effect.kind in _CREDITED:
            self.match.credit(_CREDITED[effect.kind], effect.amount)
        match effect.kind:
            case "gold":
                team.from_rules.gold.append(Item(self.label, effect.amount))
            case "building_fund":
                team.from_rules.building_fund.append(Item(self.label, effect.amount))
            case "petty":
                team.from_rules.petty += effect.amount
            case "cards":
                team.from_rules.cards += effect.amount
            case "fans":
                team.from_rules.fans += effect.amount * 1_000
            case "fame":
                self._fame(effect.amount)
            case "rerolls":
                self._rerolls(effect.amount)
            case "inducement":
                self._inducement(effect.subject, effect.amount)
            case "modify":
                self._modify(effect)
            case "say":
                self._say(effect.subject)
            case "spp":
                self._star_player_points(number, effect)
            case "misses":
                self._misses(number, effect)
            case _:
                self._for_the_settlement(number, effect)

    def _at_its_end(self, undo: Callable[[], object]) -> None:
        if self.when != "before":
            self.match.until("half" if self.when == "half" else "drive", undo)

    def _fame(self, amount: int) -> None:
        gains = self.team.from_rules

        def undo() -> None:
            gains.fame -= amount

        gains.fame += amount
        self._at_its_end(undo)

    def _rerolls(self, amount: int) -> None:
        team = self.team
        if self.when == "before":
            team.rerolls += amount
            return
        change = Item(self.label, amount)
        used_before = team.rerolls_used

        def undo() -> None:
            team.reroll_changes.remove(change)
            team.rerolls_used -= max(
                0, min(amount, team.rerolls_used - used_before)
            )  # It went first.

        team.reroll_changes.append(change)
        self._at_its_end(undo)

    def _inducement(self, key: str, count: int) -> None:
        if key == hirelings.TRAINING:
            self._rerolls(count)
            return
        supplies = self.team.supplies
        held = supplies[key]

        def undo() -> None:
            supplies[key] = min(supplies[key], max(held, supplies[key] - count))

        supplies[key] += count
        self._at_its_end(undo)
        for _ in range(count):
            for rule in self.hire(self.match, self.side, key):
                self._put_in_force(rule)

    def _modify(self, effect: Effect) -> None:
        boost = Boost(
            key=self.paragraph,
            name=self.label,
            side=self.side,
            roll=effect.subject,
            amount=effect.amount,
        )
        self._put_in_force(boost)

    def _put_in_force(self, rule: Rule) -> None:
        self.match.put_in_force(rule)
        self._at_its_end(lambda: self.match.take_out_of_force(rule))

    def _say(self, text: str) -> None:
        title = f"{self.label}, for {self.team.name}"
        if self.when == "before":
            self.match.set_for_match(title, text)
        elif self.when == "after":
            self.team.from_rules.news.append(f"{self.label}: {text}")
        else:
            self.match.set_for_drive(title, text)

    def _for_the_settlement(self, number: int, effect: Effect) -> None:
        gains = self.team.from_rules
        match effect.kind:
            case "fan_factor":
                gains.fan_factor.append(effect.amount)
            case "points":
                gains.points += effect.amount
            case "heal":
                gains.is_healed = True
            case "unharmed":
                gains.is_unharmed = True
            case "trophy":
                gains.trophies.append(effect.subject)
            case "mvps":
                for count in range(effect.amount):
                    subject = f"{self.prompt.subject}.{number}.{count}"
                    title = f"{self.label}: an MVP for {self.team.name}"
                    award_an_mvp(self.match, self.side, subject=subject, title=title)
        self._tell_in_the_summary(effect)

    def _tell_in_the_summary(self, effect: Effect, player: str = "") -> None:
        words = sentences.does(effect, self.match.snapshot.rules, player=player)
        self.team.from_rules.news.append(f"{self.label}: the team {words}.")

    def _star_player_points(self, number: int, effect: Effect) -> None:
        dead = self.team.dead
        players = self.team.players.values()
        living = [each for each in players if each.status == "active" and each.id not in dead]
        if player := self._draw(str(number), living, f"gains {effect.amount} SPP"):
            self.team.extra_points[player.id] += effect.amount
            self._tell_in_the_summary(effect, player.name)

    def _misses(self, number: int, effect: Effect) -> None:
        team = self.team
        hurt = {
            player
            for player, injuries in team.injuries.items()
            if any(each.is_death or HARMS[each.harm].misses_next_game for each in injuries)
        }
        for count in range(effect.amount):
            out = hurt | set(team.from_rules.sidelined)
            squad = self.match.snapshot.team(self.side).roster.squad
            fit = [each for each in squad if each.id not in out]
            player = self._draw(f"{number}.{count}", fit, "misses the next game")
            if player is None:
                return
            team.from_rules.sidelined.append(player.id)
            self._tell_in_the_summary(effect, player.name)

    def _draw(self, lot: str, players: list[Player], fate: str) -> Player | None:
        """Returns the player who is drawn, or None if there is none, or the lot is still due."""
        if not players:
            return None
        prompt = self.prompt.but(
            side=self.side,
            subject=f"{self.prompt.subject}.{lot}",
            title=f"{self.label}: who of {self.team.name} {fate}?",
            hint="Drawn at random, here or at the table.",
            dice=Dice((len(players),)),
            choices={each.id: f"{each.number} {each.name}" for each in players},
            draws_lots=True,
        )
        reply = self.match.ask(prompt)
        if reply is None:
            return None
        player = next(each for each in players if each.id == reply.choice)
        self.match.note(reply, f"{self.label}: {player} {fate}.", kind=LINE, stands_out=True)
        return player
