from pbbl.competition.services.draw import start_playoffs
from tests.support.cast import as_


def a_final(cast):
    """Starts the season, and goes straight to a play-off of two."""
    cast.start_season()
    start_playoffs(
        **as_(cast.commissioner),
        competition=cast.competition,
        size=2,
        neutral_final=False,
        cancel_unplayed=True,
    )
    return cast.season.fixtures.get(stage__kind="knock_out")
