"""Writing and removing a league's own pages."""

from django.utils import timezone

from pbbl.club.models import Page
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner
from pbbl.leagues.models import Act

MOST_PAGES = 20


@once_per_key("write_page", returns=Page)
def write_page(act: Act, *, title: str, text: str, page: Page | None = None) -> Page:
    """Adds a page, or rewrites the given one."""
    require_commissioner(act, page.league_id if page else None)
    league = act.league
    if page is None and league.pages.count() >= MOST_PAGES:
        raise Refused(f"A league has {MOST_PAGES} pages at most. Remove one first.")
    if league.pages.filter(title=title).exclude(pk=page.pk if page else 0).exists():
        raise Refused(f"There is a page called “{title}” already.")
    saved = fresh(page) if page else Page(league=league)
    saved.title = title
    saved.text = text
    saved.updated_at = timezone.now()
    saved.save()
    act.describe(f"{'Edited' if page else 'Added'} a page: {title}", league.url("page", saved.pk))
    return saved


@once_per_key("remove_page")
def remove_page(act: Act, *, page: Page) -> None:
    require_commissioner(act, page.league_id)
    Page.objects.filter(pk=page.pk).delete()
    act.describe(f"Removed a page: {page}", act.league.url("pages"))
