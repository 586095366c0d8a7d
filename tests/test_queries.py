"""No page that people read takes more queries in a larger league."""

import pytest
from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from matches.services.starting import call_off_match
from matches.services.talk import add_comment
from pbbl.competition.services.challenges import challenge
from pbbl.competition.services.draw import draw_fixtures
from pbbl.competition.services.seasons import open_next_season
from pbbl.leagues import versions
from pbbl.leagues.services.joining import join_league
from pbbl.press.services.news import write_news
from pbbl.teams.services.team_imports import bring_in_team
from stadiums.services.ideas import propose_idea
from stadiums.services.petitions import ask_for_reduction
from tests.support.cast import Cast, as_, client_for, roster
from tests.support.permissions import PERMISSIONS
from tests.support.routes import BusyLeague
from tests.support.values import MOAT


class Crowded(BusyLeague):
    """Each rival brings one more of everything that a page lists."""

    def __init__(self, slug, rivals):
        self.rivals = rivals
        super().__init__(slug)
        for n in range(rivals):
            rival = self.team(f"Rival {n}")
            other = self.add_team(f"Late {n}")
            own = as_(rival.coach) | {"team": rival}
            ask_for_reduction(**own, upgrade="trees", reason="Roots.")
            propose_idea(**own, proposal=MOAT.but(name=f"Moat {n}"))
            challenge(**as_(rival.coach), challenger=rival, opponent=self.orcs, at_home=True)
            write_news(**as_(self.commissioner), title=f"News {n}", text="More.")
            add_comment(**as_(rival.coach), fixture=self.played.fixture, text="Well played.")
            brought = {"name": f"Old {n}", "roster": roster(rival), "treasury": 0, "source": str(n)}
            bring_in_team(**as_(rival.coach), **brought)
            self.match(rival, other).kick_off().score("home")
            elsewhere = Cast(f"{slug}-{n}").league.invites.get()
            for member in (self.orcs.coach, self.commissioner):
                join_league(by=member.user, invite=elsewhere)

    def close_season(self):
        new_rivals = self.rivals if self.season.number == 1 else 0
        for n in range(new_rivals):
            rival = self.add_team(f"Rival {n}")
            self.buy(rival, "floodlights", "terracing")
            game = self.match(self.orcs, rival).kick_off().score("home", 3, "field_goal")
            game.answer_the_rest().hurt("away", 4, "dead").answer_the_rest().score("home").finish()
        super().close_season()

    def end_the_season(self):
        for fixture in self.season.fixtures.filter(status="live"):
            match = fixture.matches.get()
            call_off_match(**as_(self.commissioner), match=match, as_commissioner=True)
        self.close_season()

    def draw_the_next(self):
        season = open_next_season(**as_(self.commissioner))
        draw_fixtures(**as_(self.commissioner), season=season, legs=1)

    def counts(self):
        """With nothing in the cache."""
        found = {}
        for role, member in {"owner": self.orcs.coach, "commissioner": self.commissioner}.items():
            client = client_for(member)
            for name, rule in PERMISSIONS.items():
                # The health check tries a write now and then, so its queries follow the clock.
                if role not in rule["GET"] or name == "health":
                    continue
                address = self.address(name)
                versions.renew(self.pk)
                reset_queries()  # Once Django's log is full, every page would count 0.
                with CaptureQueriesContext(connection) as queries:
                    response = client.get(address)
                    response.getvalue()
                assert response.status_code < 500, name
                found[name, role] = len(queries)
        return found


@pytest.mark.plain_cache
def test_every_page_in_every_part_of_the_season(db):
    small = Crowded("small", rivals=1)
    large = Crowded("large", rivals=3)
    faults = []
    for stage, move_on in {
        "running": lambda league: None,
        "closed": Crowded.end_the_season,
        "draft": Crowded.draw_the_next,
    }.items():
        move_on(small)
        move_on(large)
        few = small.counts()
        many = large.counts()
        faults += [
            (stage, *page, few[page], count) for page, count in many.items() if count > few[page]
        ]
    assert not faults, "\n".join(map(str, faults))
