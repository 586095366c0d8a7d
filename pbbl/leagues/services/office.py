"""The services that change a league's details and settings, and retry its failed jobs."""

from collections.abc import Mapping
from datetime import time

from django.utils import timezone

from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.jobs import deliver_on_commit
from pbbl.leagues.models import Act, Job, League
from pbbl.rules.setting_notes import differences
from pbbl.rules.settings import Rules
from pbbl.rules.values import to_json


@once_per_key("edit_league")
def edit_league(act: Act, *, name: str, is_public: bool, time_zone: str, welcome: str = "") -> None:
    require_commissioner(act)
    League.objects.filter(pk=act.league_id).update(
        name=name, is_public=is_public, time_zone=time_zone, welcome=welcome
    )
    readers = "public" if is_public else "members only"
    act.describe(
        f"The league is “{name}”, {readers}, in {time_zone}.", act.league.get_absolute_url()
    )


@once_per_key("set_club_night")
def set_club_night(
    act: Act, *, usual_day: int | None, usual_time: time | None, usual_place: str
) -> None:
    require_commissioner(act)
    League.objects.filter(pk=act.league_id).update(
        usual_day=usual_day, usual_time=usual_time, usual_place=usual_place
    )
    act.describe("Set the league's usual night and venue.", act.league.url("fixtures"))


@once_per_key("change_rules")
def change_rules(act: Act, *, changes: Mapping[str, object]) -> None:
    """Changes the league's settings. Matches already started keep the copy in their snapshot."""
    require_commissioner(act)
    league = act.league
    old = league.rules
    store_rules(league, old.but(**changes))
    act.describe(" ".join(differences(old, league.rules)), league.url("settings"))


def store_rules(league: League, rules: Rules) -> None:
    league.stored_rules = to_json(rules)
    league.save(update_fields=["stored_rules"])


@once_per_key("retry_failed_jobs")
def retry_failed_jobs(act: Act) -> None:
    require_commissioner(act)
    failed = act.league.jobs.filter(status=Job.Status.FAILED)
    failed.update(status=Job.Status.WAITING, attempts=0, leased_until=timezone.now())
    deliver_on_commit(act.league)
    act.describe("Tried the failed jobs again.", act.league.url("manage_season"))
