"""Changing a league's colour, logo and banner."""

from pbbl.core import uploads
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act

FOLDER = "leagues"


@once_per_key("change_look")
def change_look(
    act: Act,
    *,
    colour: str | None = None,
    logo: bytes | None = None,
    banner: bytes | None = None,
) -> None:
    """Changes each that is not None. An empty one goes back to the site's own."""
    require_commissioner(act)
    league = act.league
    if colour is not None:
        league.colour = colour
    for name, picture in {"logo": logo, "banner": banner}.items():
        if picture is not None:
            uploads.delete_on_commit(getattr(league, name))
            setattr(league, name, uploads.store(FOLDER, picture) if picture else "")
    league.save(update_fields=["colour", "logo", "banner"])
    act.describe("Changed the league's look.", league.url("league"))
