"""The demo league's history, played through the real services."""

from collections.abc import Callable
from datetime import timedelta
from itertools import cycle
from random import Random
from uuid import uuid4

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from matches.models import Fixture, Result
from matches.reports import tallies
from matches.services.fixtures import rearrange_fixture
from pbbl.accounts.models import User
from pbbl.accounts.services import claim_site_if_new
from pbbl.competition.services.challenges import challenge
from pbbl.competition.services.closing import close_season
from pbbl.competition.services.competitions import add_competition, plan_stage, set_terms
from pbbl.competition.services.draw import (
    draw_fixtures,
    draw_stage,
    release_stage,
    space_dates,
    start_playoffs,
)
from pbbl.competition.services.seasons import open_next_season, start_season
from pbbl.house_rules.services.bounties import stake_bounty
from pbbl.leagues import dice, versions
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.leagues.models import Season
from pbbl.leagues.services.joining import found_league, join_league
from pbbl.ops.demo.cast import (
    BELL_TOWER,
    CLUBS,
    COACH,
    COMMISSIONER,
    PASTRY_COOKS,
    PIE_STALL,
    SLUG,
    STORY,
)
from pbbl.ops.demo.coaching import Manager
from pbbl.ops.demo.playing import log_match, play_match
from pbbl.ops.demo.talk import add_the_talk
from pbbl.ops.demo.the_week import plan_the_week
from pbbl.press.models import Notification, Post
from pbbl.rules.presets import DEFAULT_PRESET, PRESETS
from pbbl.teams.colours import KITS
from pbbl.teams.models import Player
from pbbl.teams.services.creation import create_team
from pbbl.teams.services.identity import edit_team
from stadiums.services.petitions import ask_for_reduction

SEED = 6
ROUNDS_INTO_SEASON_TWO = 1
WEEKS_OF_HISTORY = 8
CUP_TEAMS = 6
A_DAY = timedelta(days=1)


@transaction.atomic
def build_demo(progress: Callable[[str], None]) -> None:
    with dice.seeded(SEED) as chance:
        story = _Story(chance, progress)
        first = story.league.current_season()
        story.begin(first, legs=1, divisions=("Uplands", "Lowlands"))
        story.play(first)
        start_playoffs(
            by=story.commissioner,
            key=uuid4(),
            competition=first.competitions.get(),
            size=4,
            neutral_final=True,
        )
        story.play(first)
        story.hold_a_cup(first)
        story.close(first)
        second = open_next_season(by=story.commissioner, key=uuid4())
        story.begin(second, legs=1, divisions=("",))
        story.bring_the_coach_home(second)
        story.play(second, rounds=ROUNDS_INTO_SEASON_TWO)
        story.leave_things_to_do(second)
        plan_the_week(story.commissioner, second)
        add_the_talk(story.commissioner)
        players = list(Player.objects.values_list("id", flat=True))
        tallies.recount(players)  # Their matches' dates were moved.


class _Story:
    def __init__(self, chance: Random, progress: Callable[[str], None]) -> None:
        self.chance = chance
        self.progress = progress
        self.today = timezone.now() - timedelta(weeks=WEEKS_OF_HISTORY)
        progress("Founding the demo league")
        users = {club.coach: User.objects.create_user(club.coach) for club in CLUBS}
        claim_site_if_new(user=users[COMMISSIONER])
        self.league = found_league(
            by=users[COMMISSIONER],
            key=uuid4(),
            name="The Make-Believe League",
            slug=SLUG,
            is_public=True,
            rules=PRESETS[DEFAULT_PRESET].rules.but(own_races=(PASTRY_COOKS,), bounties="kills"),
        )
        self.commissioner = self.league.members.get()
        self.managers = []
        for club, (colour, trim) in zip(CLUBS, KITS, strict=False):
            coach = join_league(by=users[club.coach], invite=self.league.invites.get())
            draft = club.draft(PASTRY_COOKS if club.race == "halfling" else None)
            team = create_team(
                by=coach, key=uuid4(), name=club.name, draft=draft, colour=colour, trim=trim
            )
            self.managers.append(Manager(club, team, self.commissioner))
            self.managers[-1].move_in(club)
        self.managers[-2].invent(PIE_STALL)
        self.managers[-1].invent(BELL_TOWER)
        self.league.refresh_from_db()  # Every member here shares this one object.

    def begin(self, season: Season, *, legs: int, divisions: tuple[str, ...]) -> None:
        boss = self.commissioner
        entered = dict(zip((each.team.pk for each in self.managers), cycle(divisions)))
        draw_fixtures(by=boss, key=uuid4(), season=season, legs=legs, divisions=entered)
        first = self.today.date() + timedelta(days=10)
        space_dates(
            by=boss,
            key=uuid4(),
            competition=season.competitions.get(),
            first=first,
            days=7,
            is_deadline=True,
        )
        start_season(by=boss, key=uuid4(), season=season)

    def bring_the_coach_home(self, season: Season) -> None:
        """Makes the demo coach's next match a home one, at the ground that the tour builds on."""
        for away in season.fixtures.filter(round=2, away__coach__name=COACH):
            swap = {"swap": True, "neutral": False}
            rearrange_fixture(by=self.commissioner, key=uuid4(), fixture=away, round=2, **swap)

    def play(self, season: Season, rounds: int = 99, *, is_one_weekend: bool = False) -> None:
        fixtures = season.fixtures.select_related("home__coach__league", "away__coach__league")
        unplayed = fixtures.filter(status=Fixture.Status.OPEN).order_by("round", "id")
        for _ in range(rounds):
            if not (first := unplayed.first()):
                return
            self.progress(first.occasion)
            for fixture in unplayed.filter(round=first.round):
                on_paper = fixture.pk % 7 == 0
                play_match(fixture, self.chance, plays=self.chance.randint(4, 9), on_paper=on_paper)
            if is_one_weekend:
                continue
            for manager in self.managers:
                manager.spend()
            self._a_week_passes()

    def hold_a_cup(self, season: Season) -> None:
        """Plays two groups of three, whose winners meet in a final."""
        boss = self.commissioner
        teams = [each.team for each in self.managers[:CUP_TEAMS]]
        cup = add_competition(
            by=boss, key=uuid4(), season=season, name="Teacup", shape="world_cup", teams=teams
        )
        groups, final = cup.stages.all()
        terms = {"lasting_harm": False, "neutral": True, "star_player_points": False}
        set_terms(by=boss, key=uuid4(), competition=cup, terms=terms, deadline=None)
        release_stage(by=boss, key=uuid4(), stage=groups)
        self.play(season, is_one_weekend=True)
        winners = final.plan.but(last_place=1)
        plan_stage(
            by=boss,
            key=uuid4(),
            stage=final,
            name=final.name,
            kind=final.kind,
            source=groups,
            plan=winners,
        )
        draw_stage(by=boss, key=uuid4(), stage=final)
        release_stage(by=boss, key=uuid4(), stage=final)
        self.play(season)

    def close(self, season: Season) -> None:
        self.progress(f"Closing {season}")
        close_season(by=self.commissioner, key=uuid4(), season=season)
        run_ready_jobs()
        for manager in self.managers:
            manager.see_to_the_off_season()
        self._a_week_passes()

    def leave_things_to_do(self, season: Season) -> None:
        self.progress("A petition, and a match in progress")
        reason = "Our sponsor makes greenhouses, and has a cancelled order."
        self.managers[0].find_a_sponsor("glass-roof", reason, 120_000)
        host = self.managers[-2].team
        guest = self.managers[0].team
        challenge(
            by=host.coach,
            key=uuid4(),
            challenger=host,
            opponent=guest,
            at_home=True,
        )
        edit_team(
            by=guest.coach,
            key=uuid4(),
            team=guest,
            story=STORY,
            name=guest.name,
            colour=guest.colour,
            trim=guest.trim,
        )
        wanted = self.managers[3].team.players.filter(status="active").order_by("-spp", "id")[0]
        stake_bounty(by=self.commissioner, key=uuid4(), player=wanted, backer=None, amount=30_000)
        petitioner = self.managers[-1].team
        ask_for_reduction(
            by=petitioner.coach,
            key=uuid4(),
            team=petitioner,
            upgrade="stream",
            reason="Our temple has been under water for six hundred years. We only need a ditch.",
        )
        for fixture in season.fixtures.filter(status=Fixture.Status.OPEN).order_by("round", "id"):
            coaches = {fixture.home.coach.name, fixture.away.coach.name}
            if COMMISSIONER in coaches and COACH not in coaches:
                log_match(fixture, self.chance, plays=5, to_the_end=False)
                return

    def _a_week_passes(self) -> None:
        """Dates what has just been done, so that the league looks lived in."""
        self.league.acts.filter(at__gt=self.today).update(at=self.today)
        for model in (Result, Post, Notification):
            for n, row in enumerate(model.objects.filter(at__gt=self.today + A_DAY).order_by("at")):
                model.objects.filter(pk=row.pk).update(at=self.today + timedelta(minutes=n))
        Post.objects.update(updated_at=F("at"))
        versions.renew(self.league.pk)
        self.today += timedelta(weeks=1)
