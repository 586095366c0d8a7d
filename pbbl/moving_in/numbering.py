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
    if league.seasons.filter(status=Season.Status.CLOSING).exists():
        return "A season is closing. Wait until it has closed."
    if trophies.wins_in(league):
        return "Trophies have been won here, so the seasons keep their numbers."
    return ""


def obstacle_to_making_way(league: League) -> str:
    """Returns why an import cannot renumber the league's own seasons unasked, or ""."""
    if first_own_season(league).status == Season.Status.CLOSED:
        return obstacle_to_renumbering(league) or "Give that a later number first, under Moving in."
    return obstacle_to_renumbering(league)


def renumber(league: League, number: int) -> None:
    """Gives the first own season that number, and those after it the next ones."""
    if obstacle := obstacle_to_renumbering(league):
        raise Refused(obstacle)
    imported = league.seasons.filter(is_imported=True).order_by("number")
    if later := imported.filter(number__gte=number).last():
        raise Refused(f"It must come after {later}, which was brought in.")
    step = number - first_own_season(league).number
    linked = (league.acts, league.posts, Notification.objects.filter(member__league=league))
    # Each moves into a number that is free by then.
    for season in league.seasons.filter(is_imported=False).order_by(
        "-number" if step > 0 else "number"
    ):
        old = league.url("season", season.number)
        season.number += step
        season.save(update_fields=["number"])
        for rows in linked:
            rows.update(
                link=Replace("link", Value(old), Value(league.url("season", season.number)))
            )
