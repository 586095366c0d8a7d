"""Every kind of act at once, from many threads, in two leagues that share their visitors."""

import random
from collections import Counter
from functools import partial
from uuid import uuid4

from matches.console.event_writer import AnswerInput
from matches.models import Fixture, Match
from matches.services.events import answer_prompt, log_plays, roll_the_rest
from matches.services.settling import confirm_match
from matches.services.starting import start_match
from matches.services.talk import add_comment
from pbbl.accounts.models import User
from pbbl.accounts.services import site_owner
from pbbl.competition.queries import entries_in
from pbbl.competition.reminders import remind_coaches
from pbbl.competition.services.closing import close_season, reopen_season
from pbbl.competition.services.contingent_leaders import update_leaders
from pbbl.competition.services.corrections import correct_match, plan_for
from pbbl.competition.services.draw import draw_fixtures
from pbbl.competition.services.entries import add_fixture, retire_team
from pbbl.competition.services.seasons import open_next_season, start_season
from pbbl.core.refusals import Refused
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.leagues.models import Member
from pbbl.leagues.password_links import issue_owners_link
from pbbl.leagues.services.joining import join_league
from pbbl.leagues.services.office import change_rules, edit_league
from pbbl.press.services.news import write_news
from pbbl.press.services.subscriptions import mark_read
from pbbl.rules.match.events import FinalWhistle, Skipped
from pbbl.rules.match.plays.casualty import Casualty
from pbbl.rules.match.plays.feat import Feat
from pbbl.rules.match.referee import referee
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.teams.improvements import choices
from pbbl.site.leaving import delete_account
from pbbl.site.undo import undo_change
from pbbl.teams import journal
from pbbl.teams.services.creation import create_team
from pbbl.teams.services.identity import edit_team, remove_member
from pbbl.teams.services.improvements import choose_improvement, roll_improvement
from pbbl.teams.services.market import rename_player
from pbbl.teams.services.overrides import override_gold
from stadiums.models import Idea, Petition
from stadiums.services.ideas import accept_idea, propose_idea
from stadiums.services.petitions import ask_for_reduction, rule_on_petition
from stadiums.services.purchases import buy_upgrade, name_ground
from tests.support.cast import Cast, as_
from tests.support.racing import all_at_once
from tests.support.routes import MOAT
from tests.support.values import K, draft_of

LOOK = {"colour": "#112233", "trim": "#ffffff"}


class NothingToDo(Exception):
    pass


class Visitor:
    """One thread. Each method with a weight does one act."""

    WEIGHTS = {
        "play_on": 60,
        "start": 10,
        "improve": 8,
        "buy": 3,
        "undo": 2,
        "petition": 3,
        "rule_on_petition": 3,
        "propose": 2,
        "accept_idea": 2,
        "rename_team": 3,
        "rename_player": 2,
        "rename_ground": 1,
        "rename_league": 1,
        "change_rules": 1,
        "give_gold": 2,
        "read_notifications": 3,
        "comment": 2,
        "post_news": 1,
        "void": 1,
        "join": 3,
        "remove": 1,
        "delete_account": 1,
        "password_link": 1,
        "found_team": 1,
        "disband": 1,
        "move_the_season_on": 5,
        "periodic_work": 2,
    }

    def __init__(self, casts, seed):
        self.casts = casts
        self.chance = random.Random(seed)
        self.done = Counter()

    def spend_the_night(self, acts):
        while self.done.total() < acts:
            self.cast = self.chance.choice(self.casts)
            [kind] = self.chance.choices(list(self.WEIGHTS), self.WEIGHTS.values())
            try:
                getattr(self, kind)()
                self.done[kind] += 1
            except Refused:
                self.done["refused"] += 1
            except NothingToDo:
                pass
        return self.done

    def any(self, rows):
        if found := list(rows):
            return self.chance.choice(found)
        raise NothingToDo

    def any_name(self):
        return f"Name {self.chance.randrange(10**9)}"

    def as_boss(self):
        return as_(self.cast.commissioner)

    def as_any_coach(self):
        team = self.any(entries_in(self.cast.season).select_related("team__coach")).team
        return as_(team.coach) | {"team": team}

    def matches(self, status):
        matches = Match.objects.filter(fixture__season__league=self.cast.pk, status=status)
        return matches.select_related("fixture__home__coach", "fixture__away__coach")

    def play_on(self):
        match = self.any(self.matches("live"))
        side, other = self.chance.sample(["home", "away"], 2)
        coach = as_(match.fixture.team(side).coach) | {"match": match}
        state = referee(match.snapshot, match.log())
        if state.due and state.due[0].is_plain_roll:
            roll_the_rest(**coach)
        elif state.due:
            said = AnswerInput(choice=next(iter(state.due[0].choices)))
            answer_prompt(**coach, prompt=state.due[0].key, said=said)
        elif state.phase == "after":
            confirm_match(**coach, sequence=match.sequence)
        elif state.phase == "before":
            log_plays(**coach, plays={uuid4(): Skipped(tuple(state.steps))})
        else:
            ours, theirs = (self.any(state.side(each).players) for each in (side, other))
            plays = [Feat("touchdown", side, ours), Casualty(other, theirs, "block", ours)]
            log_plays(**coach, plays={uuid4(): self.any([*plays, FinalWhistle()])})

    def start(self):
        season = self.cast.season
        free = season.fixtures.filter(status="open", home__in_match=False, away__in_match=False)
        if fixture := free.select_related("home__coach", "away", "season").first():
            start_match(**as_(fixture.home.coach), fixture=fixture)
        else:
            home, away = (self.as_any_coach()["team"] for _ in range(2))
            add_fixture(
                **self.as_boss(),
                competition=season.competitions.get(),
                home=home,
                away=away,
                round=None,
            )

    def improve(self):
        players = self.as_any_coach()["team"].players.filter(status="active", spp__gt=0)
        row = self.any(each for each in players if each.as_value().improvements_due)
        player = row.as_value()
        if player.pending_rolls:
            offered = choices(player, player.pending_rolls[0], self.cast.league.rules)
            choice = str([*offered.values()][-1][0])
            choose_improvement(**as_(row.team.coach), player=row, choice=choice)
        else:
            roll_improvement(**as_(row.team.coach), player=row, faces=(1, 2))

    def buy(self):
        buy_upgrade(**self.as_any_coach(), upgrade=self.any(built_in_upgrades()))

    def undo(self):
        team = self.as_any_coach()["team"]
        undo_change(**as_(team.coach), change=self.any(filter(None, [journal.next_to_undo(team)])))

    def petition(self):
        ask_for_reduction(
            **self.as_any_coach(), upgrade=self.any(built_in_upgrades()), reason="Please."
        )

    def rule_on_petition(self):
        petition = self.any(Petition.objects.filter(team__league=self.cast.pk, status="waiting"))
        rule_on_petition(**self.as_boss(), petition=petition, price=self.any([None, K]), note="")

    def propose(self):
        propose_idea(**self.as_any_coach(), proposal=MOAT.but(name=self.any_name()))

    def accept_idea(self):
        idea = self.any(Idea.objects.filter(team__league=self.cast.pk, status="waiting"))
        upgrade = idea.as_proposed.but(price=50 * K)
        accept_idea(**self.as_boss(), idea=idea, upgrade=upgrade, reduction=20, note="")

    def rename_team(self):
        edit_team(**self.as_any_coach(), name=self.any_name(), story="", **LOOK)

    def rename_player(self):
        team = self.as_any_coach()["team"]
        player = self.any(team.players.filter(status="active"))
        number = self.chance.randint(1, 16)
        rename_player(**as_(team.coach), player=player, name=self.any_name(), number=number)

    def rename_ground(self):
        name_ground(**self.as_any_coach(), name=self.any_name())

    def rename_league(self):
        edit_league(**self.as_boss(), name=self.any_name(), is_public=True, time_zone="UTC")

    def change_rules(self):
        change_rules(**self.as_boss(), changes={"settles_after_hours": self.any([24, 48])})

    def give_gold(self):
        team = self.as_any_coach()["team"]
        override_gold(**self.as_boss(), team=team, amount=100 * K, reason="A gift.")

    def read_notifications(self):
        mark_read(**as_(self.as_any_coach()["by"]), up_to=10**9)

    def comment(self):
        fixture = self.any(Fixture.objects.filter(season__league=self.cast.pk, status="played"))
        add_comment(**as_(self.any(self.newcomers())), fixture=fixture, text="Well played.")

    def post_news(self):
        write_news(**self.as_boss(), title=self.any_name(), text="News.")

    def void(self):
        match = self.any(self.matches("settled"))
        teams = {"home": match.fixture.home, "away": match.fixture.away}
        plan = plan_for(match, teams, self.cast.league.rules, voiding=True)
        rulings = {clash.key: next(iter(clash.remedies)) for clash in plan.clashes}
        shown = {"shown": plan.fingerprint, "rulings": rulings, "reason": "A slip."}
        correct_match(**self.as_boss(), match=match, voiding=True, **shown)

    def newcomers(self):
        members = Member.objects.filter(league=self.cast.pk, user__username__startswith="Name")
        return members.select_related("user", "league")

    def join(self):
        user = User.objects.create(username=self.any_name())
        for cast in self.chance.sample(self.casts, len(self.casts)):
            join_league(by=user, invite=cast.league.invites.get())

    def remove(self):
        remove_member(**self.as_boss(), member=self.any(self.newcomers()))

    def delete_account(self):
        delete_account(user=self.any(self.newcomers()).user, with_writing=True)

    def password_link(self):
        issue_owners_link(by=site_owner(), key=uuid4(), account=self.any(self.newcomers()).user)

    def found_team(self):
        coach = self.any(self.newcomers())
        create_team(**as_(coach), name=f"New {self.any_name()}", draft=draft_of("elf"), **LOOK)

    def disband(self):
        team = self.any(self.cast.league.teams.filter(name__startswith="New", is_retired=False))
        retire_team(**self.as_boss(), team=team)

    def move_the_season_on(self):
        season = self.cast.season
        about = self.as_boss() | {"season": season}
        if season.status == "running":
            close_season(**about, unplayed="cancel")
        elif season.status == "closing":
            run_ready_jobs()
        elif season.status == "closed" and self.chance.random() < 0.3:
            reopen_season(**about)
        elif season.status == "closed":
            open_next_season(**self.as_boss())
        elif entries_in(season).exists():
            start_season(**about)
        else:
            regulars = self.cast.league.teams.exclude(name__startswith="New")
            draw_fixtures(
                **about, legs=1, divisions=dict.fromkeys(regulars.values_list("pk", flat=True), "")
            )

    def periodic_work(self):
        run_ready_jobs()
        update_leaders()
        remind_coaches(self.cast.league)


def club_night(*, acts, threads, seed):
    """Returns the leagues, and how many acts of each kind went through."""
    casts = [Cast("one"), Cast("two")]
    for cast in casts:
        for name in ("Elves", "Dwarfs", "Rats", "Lizards"):
            cast.add_team(name)
        cast.start_season()
    visitors = [Visitor(casts, f"{seed}-{n}") for n in range(threads)]
    counts = all_at_once([partial(each.spend_the_night, acts // threads) for each in visitors])
    return casts, sum(counts, Counter())
