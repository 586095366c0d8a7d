"""What the console shows of a match, for one person at one point of it."""

from collections.abc import Collection
from datetime import date
from functools import cached_property

from django.conf import settings
from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from matches.console import spectating
from matches.console.controls import Squad
from matches.console.drive_start import DriveStart
from matches.console.folding import folded
from matches.console.part_keys import PartKeys
from matches.console.tiles import TILES, Tile
from matches.console.timeline import Passage, drawn
from matches.inducement_plans import may_plan_for, planned_by
from matches.models import Match
from pbbl.core.digests import digest
from pbbl.leagues.models import League, Member
from pbbl.rules.hirelings import APOTHECARIES, BRIBES
from pbbl.rules.hooks import Reminder, Rule
from pbbl.rules.kicking import commentary
from pbbl.rules.kicking.boot_attack import ENDS_A_BLITZ
from pbbl.rules.match import endings, takings
from pbbl.rules.match.events import Answer, Deed, Event, in_order_of_play
from pbbl.rules.match.inducements import CheckedPlan
from pbbl.rules.match.likely_kicks import likely_kicker
from pbbl.rules.match.plays.casualty import CAUSES, Cause, may_name_an_opponent, names_an_opponent
from pbbl.rules.match.plays.clock import NewHalf
from pbbl.rules.match.plays.note import Note
from pbbl.rules.match.plays.requested import on_request
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.referee import referee
from pbbl.rules.match.settlement import Settlement, settle
from pbbl.rules.match.side_state import SideState
from pbbl.rules.match.stands import stand_at
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import OVERTIME, TURNS, CardLine, Line
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums import weather
from pbbl.rules.stadiums.ground import EDGES, PieceStatus
from pbbl.rules.stadiums.reminders import by_moment
from pbbl.rules.teams.player import Player
from pbbl.teams.models import Team
from stadiums.drawing import draw

_ALSO_NEWS = ("kick", "knocked_out", "kick_off", "weather", "inducements")


class Console:
    turns = TURNS
    bribes = BRIBES
    apothecaries = APOTHECARIES
    overtime = OVERTIME
    too_few = endings.FEWEST_TO_PLAY_ON - 1

    before_a_kick_off = commentary.NOBODY_TO_KICK_OFF
    before_a_boot_attack = ENDS_A_BLITZ
    cost_of_conceding = takings.COST_OF_CONCEDING

    def __init__(
        self,
        league: League,
        member: Member | None,
        match: Match,
        query: QueryDict,
        parts_held: Collection[str] = (),
    ) -> None:
        self.league = league
        self.member = member
        self.parts_held = parts_held
        self.has_real_dice = member is not None and member.rolls_real_dice
        self.match = match
        self.fixture = match.fixture
        self.is_correcting = match.draft is not None
        self.own_sides = [] if self.is_correcting else self.fixture.sides_of(member)
        self.takes_part = self.fixture.is_run_by(member)
        self.log = match.drafted_log()
        self.state = folded(match.snapshot, self.log)
        self._standing = {event.id: event for event in in_order_of_play(self.log)[0]}
        wanted = ((how, self._standing.get(query.get(how, ""))) for how in ("replaces", "before"))
        self.placing, self.anchor = next(
            (each for each in wanted if each[1] and self.takes_part), ("", None)
        )

    @cached_property
    def viewpoint(self) -> str:
        """A digest of what any part of the page may depend on, besides the match's state."""
        teams = (self.fixture.team(side) for side in SIDES)
        return digest(
            [
                settings.STATIC_URL,  # It changes with a release.
                self.match,
                [(team.name, team.colour, team.trim, team.crest) for team in teams],
                self.member and self.member.is_commissioner,
                self.own_sides,
                self.has_real_dice,
                self.is_correcting,
                self.query,
            ]
        )

    @cached_property
    def keys(self) -> PartKeys:
        return PartKeys(self)

    @cached_property
    def address(self) -> str:
        if self.is_correcting:
            return self.league.url("correct_match", self.fixture.pk, self.match.pk)
        return self.league.url("match", self.fixture.pk)

    @property
    def query(self) -> dict[str, str]:
        return {self.placing: self.anchor.id} if self.anchor else {}

    @property
    def poll(self) -> str:
        query = urlencode({"seen": self.match.stamp} | self.query)
        route = "poll_match" if self.takes_part else "watch_match"
        return f"{self.league.url(route, self.fixture.pk)}?{query}"

    @cached_property
    def there(self) -> MatchState:
        """The match at the point where the next tap goes."""
        if self.anchor is None:
            return self.state
        return referee(self.state.snapshot, self.log, until=self.anchor.id)

    @property
    def anchor_in_words(self) -> str:
        return self.anchor.body.in_words(self.state) if self.anchor else ""

    @property
    def prompt_to_correct(self) -> Prompt | None:
        return self.state.prompts.answered.get(self.anchor.id) if self.anchor else None

    @cached_property
    def sides(self) -> list[tuple[Side, Team, SideState]]:
        return [(side, self.fixture.team(side), self.there.side(side)) for side in SIDES]

    @property
    def teams(self) -> dict[Side, Team]:
        return {side: self.fixture.team(side) for side in SIDES}

    @property
    def edges(self) -> list[tuple[str, str, PieceStatus | None]]:
        return [(key, name, stand_at(self.there, key)) for key, name in EDGES.items()]

    @property
    def causes(self) -> list[tuple[Cause, str, bool]]:
        """Each way to log a casualty's cause, and whether an opponent is then named."""
        rules = self.state.snapshot.rules
        with_one = [
            (key, name, True) for key, name in CAUSES.items() if may_name_an_opponent(key, rules)
        ]
        return with_one + [
            (key, name, False) for key, name in CAUSES.items() if not names_an_opponent(key)
        ]

    @property
    def unsigned(self) -> list[Team]:
        return [self.fixture.team(side) for side in SIDES if side not in self.match.signed_sides]

    @property
    def must_sign(self) -> bool:
        return any(side not in self.match.signed_sides for side in self.own_sides)

    @cached_property
    def tiles(self) -> list[Tile]:
        return [tile for tile in TILES if tile.is_offered(self.there)]

    @property
    def has_a_kick_board(self) -> bool:
        return self.state.snapshot.rules.kicking and not (self.anchor or self.is_correcting)

    @cached_property
    def kickers(self) -> list[tuple[Side, Player]]:
        """Each side's likely kicker, for a short way to the kick board."""
        likely = ((side, likely_kicker(self.there, side)) for side in SIDES)
        return [(side, player) for side, player in likely if player and self.has_a_kick_board]

    @cached_property
    def squads(self) -> list[Squad]:
        """Both teams' players for the picker. After the whistle, one who is off may have played."""
        is_over = self.there.phase == "after"
        return [
            Squad(
                side=side,
                players=tuple(
                    (each, state.is_off(each.id) and not is_over) for each in state.players.values()
                ),
            )
            for side, _, state in self.sides
        ]

    @cached_property
    def before_a_kick_action(self) -> str:
        players = (player for side in SIDES for player in self.there.side(side).available)
        may_be_blocked = any("Pass Block" in player.skills for player in players)
        return commentary.before_the_kick("punt", may_be_pass_blocked=may_be_blocked)

    @property
    def on_request(self) -> dict[str, Rule]:
        return {} if self.anchor or self.is_correcting else on_request(self.state)

    @property
    def next_turn(self) -> int | None:
        return self.state.turn + 1 if self.state.turn in TURNS[:-1] else None

    @cached_property
    def prompts(self) -> list[Prompt]:
        """The open prompts that get a card of their own."""
        state = self.state
        if self.anchor:
            return []
        if state.phase == "before":
            return [each for each in state.prompts.open if each.step == state.step]
        if state.is_on_paper:
            return list(state.due)
        # To confirm is to go on.
        offers = [each for each in state.follow_ups if each.side not in self.match.signed_sides]
        return offers + state.due

    @cached_property
    def plans(self) -> dict[Side, CheckedPlan | None]:
        """What this reader had planned for each side to hire, against what it can hire now."""
        found: dict[Side, CheckedPlan | None] = dict.fromkeys(SIDES)
        shops = {each.side: each.shop for each in self.state.prompts.open if each.shop}
        for side, shop in shops.items():
            team = self.fixture.team(side)
            is_his = not self.is_correcting and may_plan_for(self.member, team)
            if is_his and (basket := planned_by(team, self.fixture)):
                found[side] = shop.check(basket)
        return found

    @property
    def steps(self) -> dict[str, str]:
        needed = {
            each.step for each in (*self.state.prompts.open, *self.state.prompts.answered.values())
        }
        return {key: name for key, name in self.state.steps.items() if key in needed}

    @property
    def may_skip_the_step(self) -> bool:
        return all(prompt.is_optional for prompt in self.prompts)

    @cached_property
    def skipped(self) -> list[Prompt]:
        """The prompts that were passed over, and can be answered until the match is confirmed."""
        state = self.state
        offers = (each for each in state.prompts.open if each.is_optional)
        if state.phase == "before":
            return [each for each in offers if each.step in state.skipped]
        lasting = (each for each in offers if each.step or each.follows)
        return [each for each in lasting if each not in self.prompts]

    @cached_property
    def drive_start(self) -> DriveStart | None:
        return None if self.anchor or self.is_correcting else DriveStart(self.state)

    @cached_property
    def card(self) -> list[CardLine]:
        if self.there.phase != "playing" or self.there.is_on_paper or self.prompt_to_correct:
            return []
        steps = self.drive_start.steps if self.drive_start else []
        lines = (line for line in self.there.card if line not in steps)
        to_come = (line for line in lines if not (line.is_the_kick_off and self.there.kick_off))
        return [line for line in to_come if line.prompt not in self.prompts]

    @property
    def house_rules_now(self) -> list[CardLine]:
        phase = self.state.phase
        return [] if phase == "playing" else self.state.announcements(phase)

    @property
    def weather(self) -> tuple[str, str]:
        now = self.state.weather
        return weather.NAMES.get(now, ""), weather.effect(now, self.state.snapshot.rules)

    @cached_property
    def to_expect(self) -> dict[str, list[Reminder]]:
        if self.state.phase == "before":
            return by_moment(self.state.venue, self.state.weather)
        return by_moment(self.state.venue, self.state.weather, leaving_out="before")

    @cached_property
    def picture(self) -> SafeString:
        venue = self.state.venue
        return draw(venue.home, self.fixture.home, venue.rules, edges=self.state.edges)

    @cached_property
    def timeline(self) -> Passage:
        """The timeline, with the controls that change each line."""
        events = self._standing if self.takes_part else {}
        lines = [(line, _handle(events.get(line.event))) for line in self.state.timeline]
        return Passage(start=0, lines=lines, fixture=self.fixture, address=self.address)

    @cached_property
    def latest(self) -> SafeString:
        """The timeline's lines for the last event, as HTML."""
        told = {line.event for line in self.state.timeline}
        last = next((event.id for event in reversed(self.log) if event.id in told), None)
        lines = self.state.timeline
        start = next((n for n, line in enumerate(lines) if line.event == last), len(lines))
        sequel = [(line, "") for line in lines[start + 1 : start + 2] if not line.event]
        return drawn(
            [*((line, "latest") for line in lines[start : start + 1]), *sequel], self.fixture
        )

    @cached_property
    def line_ups(self) -> list[tuple[Side, Team, list[spectating.InTheLineUp]]]:
        return [(side, team, spectating.line_up(squad)) for side, team, squad in self.sides]

    @cached_property
    def kicks(self) -> list[spectating.DrawnKick]:
        return spectating.drawn_kicks(self.state, self.log)

    @property
    def headline(self) -> Line | None:
        """The latest line that is worth reading from across a room."""
        lines = reversed(self.state.timeline)
        return next((each for each in lines if each.is_major or each.kind in _ALSO_NEWS), None)

    @property
    def played_on(self) -> date | None:
        return date.fromisoformat(self.state.played_on) if self.state.played_on else None

    @cached_property
    def settlement(self) -> Settlement | None:
        return settle(self.state) if self.state.can_be_confirmed and not self.anchor else None


def _handle(event: Event | None) -> str:
    if event is None:
        return ""
    if isinstance(event.body, Deed | Note | NewHalf):
        return "play"
    return "answer" if isinstance(event.body, Answer) else "fixed"
