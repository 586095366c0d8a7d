from pbbl.competition.services.playoffs import start_playoffs
from tests.support.cast import as_


def a_final(cast):
    """Starts the season, and goes straight to a play-off of two."""
    cast.start_season()
    start_playoffs(
        **as_(cast.commissioner),
        season=cast.season,
        size=2,
        neutral_final=False,
        cancel_unplayed=True,
    )
    return cast.season.fixtures.get(kind="playoff")
