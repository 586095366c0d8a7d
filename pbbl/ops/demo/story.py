"""The demo league's history, played through the real services."""

from collections.abc import Callable
from datetime import timedelta
from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from matches.models import Fixture, Result
from pbbl.accounts.models import User
from pbbl.accounts.services import claim_site_if_new
from pbbl.competition.services.closing import close_season
from pbbl.competition.services.seasons import draw_fixtures, open_next_season, start_season
from pbbl.leagues import dice
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.leagues.models import Season
from pbbl.leagues.services import found_league, join_league
from pbbl.ops.demo.cast import CLUBS, COACH, COMMISSIONER, SLUG
from pbbl.ops.demo.coaching import Manager
from pbbl.ops.demo.playing import play_match
from pbbl.rules.presets import DEFAULT_PRESET, PRESETS
from pbbl.teams.colours import KITS
from pbbl.teams.creation import create_team
from stadiums.services.petitions import ask_for_reduction

SEED = 6
ROUNDS_INTO_SEASON_TWO = 2
WEEKS_OF_HISTORY = 10


@transaction.atomic
def build_demo(progress: Callable[[str], None]) -> None:
    with dice.seeded(SEED) as chance:
        story = _Story(chance, progress)
        first = story.league.current_season()
        story.play_season(first)
        story.close(first)
        second = open_next_season(by=story.commissioner, key=uuid4())
        story.play_season(second, rounds=ROUNDS_INTO_SEASON_TWO)
        story.leave_things_to_do(second)


class _Story:
    def __init__(self, chance: Random, progress: Callable[[str], None]) -> None:
        self.chance, self.progress = chance, progress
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
            rules=PRESETS[DEFAULT_PRESET].rules,
        )
        self.commissioner = self.league.members.get()
        self.managers = []
        for club, (colour, trim) in zip(CLUBS, KITS, strict=False):
            coach = join_league(by=users[club.coach], invite=self.league.invites.get())
            team = create_team(
                by=coach, key=uuid4(), name=club.name, draft=club.draft(), colour=colour, trim=trim
            )
            self.managers.append(Manager(club, team, self.commissioner))

    def play_season(self, season: Season, rounds: int | None = None) -> None:
        draw_fixtures(by=self.commissioner, key=uuid4(), season=season, legs=1)
        start_season(by=self.commissioner, key=uuid4(), season=season)
        for number in sorted(set(season.fixtures.values_list("round", flat=True)))[:rounds]:
            self.progress(f"{season}, round {number}")
            fixtures = season.fixtures.select_related("home__coach__league", "away__coach__league")
            for fixture in fixtures.filter(round=number).order_by("id"):
                play_match(fixture, self.chance, plays=self.chance.randint(6, 11))
            for manager in self.managers:
                manager.spend()
            self._a_week_passes()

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
        self.managers[0].win_an_affordable_price("glass-roof", reason, most=120_000)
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
                play_match(fixture, self.chance, plays=5, to_the_end=False)
                return

    def _a_week_passes(self) -> None:
        """Dates what has just been done, so that the league looks lived in."""
        self.league.acts.filter(at__gt=self.today).update(at=self.today)
        Result.objects.filter(at__gt=self.today).update(at=self.today)
        self.today += timedelta(weeks=1)
