"""The number of the first season that a league plays here."""

from django.db.models import Value
from django.db.models.functions import Replace

from pbbl.core.refusals import Refused
from pbbl.leagues.models import League, Season
from pbbl.press.models import Notification
from pbbl.teams import trophies


def first_own_season(league: League) -> Season:
    return league.seasons.filter(is_imported=False).earliest("number")


def obstacle_to_renumbering(league: League) -> str:
    own = first_own_season(league)
    if own.status not in (Season.Status.DRAFT, Season.Status.RUNNING):
        return f"{own} has closed, so it keeps its number."
    return (
        f"Trophies have been won in {own}, so it keeps its number."
        if trophies.wins_in(league)
        else ""
    )


def renumber(league: League, number: int) -> None:
    if obstacle := obstacle_to_renumbering(league):
        raise Refused(obstacle)
    if (
        later := league.seasons.filter(is_imported=True, number__gte=number)
        .order_by("number")
        .last()
    ):
        raise Refused(f"It must come after {later}, which was brought in.")
    season = first_own_season(league)
    link = Replace(
        "link", Value(league.url("season", season.number)), Value(league.url("season", number))
    )
    for rows in (league.acts, league.posts, Notification.objects.filter(member__league=league)):
        rows.update(link=link)
    season.number = number
    season.save(update_fields=["number"])
