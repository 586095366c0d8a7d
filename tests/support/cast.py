"""The small, fixed cast of the tests, and short ways to make things happen."""

from datetime import timedelta
from functools import cached_property
from uuid import uuid4

from django.test import Client
from django.utils import timezone

from matches.console.event_writer import AnswerInput
from matches.models import Match
from matches.services.correcting import open_draft
from matches.services.events import answer_prompt, log_plays, roll_the_rest, undo_event
from matches.services.settling import confirm_match
from matches.services.starting import start_match
from pbbl.accounts.models import User
from pbbl.accounts.services import claim_site_if_new
from pbbl.competition.services.closing import close_season
from pbbl.competition.services.corrections import correct_match, plan_for
from pbbl.competition.services.draw import draw_fixtures
from pbbl.competition.services.seasons import open_next_season, start_season
from pbbl.competition.standings import standings
from pbbl.leagues import versions
from pbbl.leagues.acts import new_act
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.leagues.models import League
from pbbl.leagues.services.joining import found_league, join_league
from pbbl.ops.audit import audit
from pbbl.rules.match.events import FinalWhistle, Skipped
from pbbl.rules.match.plays.casualty import Casualty
from pbbl.rules.match.plays.feat import Feat
from pbbl.rules.match.referee import referee
from pbbl.rules.money import Item
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import GroundEntered
from pbbl.rules.stadiums.ground import Ground, Piece, Pitch
from pbbl.rules.teams.improvements import choices
from pbbl.rules.values import to_json
from pbbl.teams import journal, ledger, rosters
from pbbl.teams.models import Team
from pbbl.teams.services.creation import create_team
from pbbl.teams.services.improvements import choose_improvement, roll_improvement
from stadiums import grounds
from stadiums.grounds import ground_of
from stadiums.services.purchases import buy_upgrade
from tests.support.values import draft_of


def as_(member):
    return {"by": member, "key": uuid4()}


def in_days(days, hour=19):
    return (timezone.now() + timedelta(days=days)).replace(
        hour=hour, minute=30, second=0, microsecond=0
    )


def client_for(who):
    client = Client()
    if who is not None:
        client.force_login(getattr(who, "user", who))
    return client


class Cast:
    """A league with a commissioner, and Orcs and Humans with 330k and 350k left."""

    def __init__(self, slug="test", *, is_public=True):
        self.slug = slug
        boss = User.objects.create(username=f"{slug}-boss", may_found_leagues=True)
        claim_site_if_new(user=boss)
        self.pk = found_league(
            by=boss,
            key=uuid4(),
            name=f"The {slug} league",
            slug=slug,
            is_public=is_public,
            rules=Rules(),
        ).pk
        self._teams = {}
        self.add_team("Orcs", "orc")
        self.add_team("Humans", "human")

    # Each read is fresh, as each request's would be.
    @property
    def league(self):
        return League.objects.get(pk=self.pk)

    @property
    def season(self):
        return self.league.current_season()

    @property
    def competition(self):
        return self.season.competitions.get(is_main=True)

    @property
    def stage(self):
        return self.competition.stages.first()

    @property
    def commissioner(self):
        return self.league.members.get(name=f"{self.slug}-boss")

    @property
    def orcs(self):
        return self.team("Orcs")

    @property
    def humans(self):
        return self.team("Humans")

    @cached_property
    def stranger(self):
        return User.objects.create(username=f"{self.slug}-stranger")

    def team(self, name):
        return Team.objects.get(pk=self._teams[name])

    def url(self, name, *args):
        return self.league.url(name, *args)

    def add_member(self, name):
        user = User.objects.create(username=f"{self.slug}-{name}")
        return join_league(by=user, invite=self.league.invites.get(is_revoked=False))

    def add_team(self, name, race="human", coach=None, **draft):
        draft = draft_of(race, **{"rerolls": 2} | draft)
        coach = coach or self.add_member(name.lower()[:20])
        team = create_team(**as_(coach), name=name, draft=draft, colour="#112233", trim="#ffffff")
        self._teams[name] = team.pk
        return team

    def set_rules(self, **settings):
        League.objects.filter(pk=self.pk).update(
            stored_rules=to_json(self.league.rules.but(**settings))
        )
        versions.renew(self.pk)

    def change(self, team):
        act = new_act("test", self.league, uuid4())
        act.save()
        versions.renew(self.pk)
        return journal.begin_change(act, Team.objects.get(pk=team.pk))

    def set_treasury(self, team, gold):
        change = self.change(team)
        ledger.post(change, [Item("A test", gold - change.team.treasury)])

    def set_ground(self, team, *upgrades, tracks=(0, 0, 0, 0)):
        pieces = tuple(Piece(n, key) for n, key in enumerate(upgrades, start=1))
        built = Ground(pieces, next_number=len(pieces) + 1, pitch=Pitch(*tracks))
        grounds.apply(self.change(team), [GroundEntered(built)])

    def alter(self, team, *effects):
        rosters.apply(self.change(team), effects)

    def buy(self, team, *upgrades):
        for upgrade in upgrades:
            buy_upgrade(**as_(team.coach), team=team, upgrade=upgrade)

    def start_season(self, legs=1):
        if self.season.status == "closed":
            open_next_season(**as_(self.commissioner))
        draw_fixtures(**as_(self.commissioner), season=self.season, legs=legs)
        start_season(**as_(self.commissioner), season=self.season)

    def close_season(self):
        close_season(**as_(self.commissioner), season=self.season, unplayed="cancel")
        run_ready_jobs()

    def fixture(self, home=None, away=None):
        """A further fixture, so that a test can choose who is at home."""
        if self.season.status != "running":
            self.start_season()
        home, away = home or self.orcs, away or self.humans
        return self.stage.fixtures.create(season=self.season, round=50, home=home, away=away)

    def match(self, home=None, away=None):
        return Game(self.fixture(home, away))

    def win(self, fixture, winner):
        game = Game(fixture).kick_off()
        game.score("home" if fixture.home == winner else "away")
        return game.finish()

    def table(self):
        return {team.name: row for row, team in standings(self.season, self.league.rules)}

    def send_action(self, url, prefix, by=None, **fields):
        """Sends one of a page's several forms."""
        form = {f"{prefix}-{name}": getattr(value, "pk", value) for name, value in fields.items()}
        return client_for(by or self.commissioner).post(url, form | {"errand": prefix})

    def findings(self):
        return [finding.text for finding in audit(self.league)]


def roster(team):
    return rosters.roster_of(Team.objects.get(pk=team.pk))


def ground(team):
    return ground_of(Team.objects.get(pk=team.pk))


def numbered(team, number):
    return team.players.get(number=number, status="active")


def make_improvements(team):
    for row in team.players.filter(status="active", spp__gt=0):
        for _ in range(row.as_value().improvements_due):
            if not row.as_value().pending_rolls:
                roll_improvement(**as_(team.coach), player=row, faces=(1, 2))
            row.refresh_from_db()
            player = row.as_value()
            offered = choices(player, player.pending_rolls[0], team.league.rules)
            choose_improvement(
                **as_(team.coach), player=row, choice=str([*offered.values()][-1][0])
            )
            row.refresh_from_db()


class Game:
    """A match being played, with the home coach holding the phone."""

    def __init__(self, fixture):
        self.fixture, self.coach = fixture, fixture.home.coach
        for team in (fixture.home, fixture.away):
            make_improvements(team)
        self.match = start_match(**as_(self.coach), fixture=fixture)

    @property
    def state(self):
        self.match.refresh_from_db(fields=["draft"])
        return referee(self.match.snapshot, self.match.drafted_log())

    @property
    def sequence(self):
        self.match.refresh_from_db()
        return self.match.sequence

    def player(self, side, number):
        return next(p.id for p in self.state.side(side).players.values() if p.number == number)

    def answer(self, rule, value, side=None, replaces=""):
        """Required questions come first, then the latest of the optional ones."""
        state = self.state
        asked = state.due + state.prompts.open[::-1]
        asked = [state.prompts.answered[replaces]] if replaces else asked
        prompt = next(p for p in asked if p.rule == rule and side in (None, p.side))
        if not isinstance(value, AnswerInput):
            value = AnswerInput(value) if isinstance(value, int) else AnswerInput(choice=value)
        answer_prompt(
            **as_(self.coach), match=self.match, prompt=prompt.key, said=value, replaces=replaces
        )
        return self

    def change_answer(self, rule, value, side=None):
        heard = self.state.prompts.answered.items()
        event = next(
            e for e, prompt in heard if prompt.rule == rule and side in (None, prompt.side)
        )
        return self.answer(rule, value, side, replaces=event)

    def event(self, kind, n=0):
        return [line.event for line in self.state.timeline if line.kind == kind][n]

    def undo(self, kind, n=0):
        undo_event(**as_(self.coach), match=self.match, event=self.event(kind, n))
        return self

    @property
    def due(self):
        return [prompt.rule for prompt in self.state.due]

    @property
    def told(self):
        return " ".join(line.text for line in self.state.timeline)

    def open_draft(self, commissioner):
        """From here on, the commissioner holds the phone."""
        self.coach = commissioner
        open_draft(**as_(commissioner), match=self.match)
        return self

    def plan(self, voiding=False):
        match = Match.objects.get(pk=self.match.pk)
        teams = {"home": match.fixture.home, "away": match.fixture.away}
        return plan_for(match, teams, teams["home"].league.rules, voiding=voiding)

    def correct(self, *remedies, voiding=False):
        """Rules on each clash with one of these remedies, or else with its first."""
        plan = self.plan(voiding)
        rulings = {
            clash.key: next(key for key in (*remedies, *clash.remedies) if key in clash.remedies)
            for clash in plan.clashes
        }
        shown = {"shown": plan.fingerprint, "rulings": rulings, "reason": "A slip."}
        correct_match(**as_(self.coach), match=plan.match, voiding=voiding, **shown)
        return plan

    def void(self, commissioner, *remedies):
        self.coach = commissioner
        return self.correct(*remedies, voiding=True)

    def answer_the_rest(self):
        while due := self.state.due:
            if due[0].rule == "weather":
                self.answer("weather", 7)
            elif due[0].is_plain_roll:
                roll_the_rest(**as_(self.coach), match=self.match)
            else:
                self.answer(due[0].rule, next(iter(due[0].choices)), due[0].side)
        return self

    def kick_off(self):
        if self.state.phase == "before":
            self.log(Skipped(tuple(self.state.steps)))
        return self.answer_the_rest()

    def log(self, play, by=None, **placing):
        log_plays(**as_(by or self.coach), match=self.match, plays={uuid4(): play}, **placing)
        return self

    def score(self, side, number=1, kind="touchdown", by=None):
        return self.log(Feat(kind, side, self.player(side, number)), by)

    def hurt(self, side, number, harm, cause="block"):
        culprit = self.player("home" if side == "away" else "away", 1)
        self.log(Casualty(side, self.player(side, number), cause, culprit))
        return self.answer("injury", harm)

    def whistle(self):
        if self.state.phase != "after":
            self.log(FinalWhistle())
        return self

    def confirm(self, by, **options):
        confirm_match(**as_(by), match=self.match, sequence=self.sequence, **options)

    def finish(self):
        self.answer_the_rest()
        self.whistle()
        self.answer_the_rest()
        for coach in {self.fixture.home.coach, self.fixture.away.coach}:
            self.confirm(coach)
        return self
