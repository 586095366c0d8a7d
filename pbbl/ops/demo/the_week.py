"""What the demo's coaches have arranged and planned for the coming week."""

from datetime import time
from uuid import uuid4

from django.db.models import Q

from matches.arranging import usual_nights
from matches.models import Fixture
from matches.services.arranging import accept_time, offer_times
from pbbl.leagues.models import Member, Season
from pbbl.leagues.services.members import set_contact
from pbbl.leagues.services.office import set_club_night
from pbbl.ops.demo.cast import COACH
from stadiums.services.planning import plan_upgrade

TUESDAY = 1
CLUB = "The back room of the Imaginary Arms"


def plan_the_week(commissioner: Member, season: Season) -> None:
    league = commissioner.league
    set_club_night(
        by=commissioner, key=uuid4(), usual_day=TUESDAY, usual_time=time(19, 30), usual_place=CLUB
    )
    league.refresh_from_db()
    nights = usual_nights(league, due_on=season.competitions.get().rounds.get(number=2).date)
    to_play = season.fixtures.filter(status=Fixture.Status.OPEN).order_by("round", "id")
    his = Q(home__coach__name=COACH) | Q(away__coach__name=COACH)

    agreed = to_play.exclude(his)[0]
    offer_times(by=agreed.home.coach, key=uuid4(), fixture=agreed, times=nights[:1], place=CLUB)
    accept_time(by=agreed.away.coach, key=uuid4(), time=agreed.times.get())

    waiting = to_play.filter(his)[0]
    own, rival = sorted((waiting.home, waiting.away), key=lambda team: team.coach.name != COACH)
    set_contact(by=rival.coach, key=uuid4(), member=rival.coach, contact="By raven, after dark")
    offer_times(by=rival.coach, key=uuid4(), fixture=waiting, times=nights[:2], place=CLUB)
    for upgrade in ("dugout-facilities", "glass-roof"):
        if not any(piece.upgrade == upgrade for piece in own.home_ground.as_value().pieces):
            plan_upgrade(by=own.coach, key=uuid4(), team=own, upgrade=upgrade, wanted=1)
