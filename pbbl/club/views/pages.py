"""Reading and writing a league's own pages."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from pbbl.club.forms import PageForm
from pbbl.club.services.pages import remove_page, write_page
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.pages import actor


@league_view(Access.READER)
def read(request: LeagueRequest, page_id: int | None = None) -> HttpResponse:
    """Shows that page, or else the first, beside a list of them all."""
    pages = request.league.pages
    shown = pages.first() if page_id is None else get_object_or_404(pages, pk=page_id)
    return render(request, "club/page.html", {"shown": shown, "pages": pages.defer("text")})


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def write(request: LeagueRequest, page_id: int | None = None) -> HttpResponse:
    page = None if page_id is None else get_object_or_404(request.league.pages, pk=page_id)
    form = PageForm(posted(request), initial=vars(page) if page else None)
    if form.is_valid() and "preview" not in request.POST:
        with refusals_on(form):
            saved = write_page(**actor(request), page=page, **form.cleaned_data)
            return done(request, "Saved.", request.league.url("page", saved.pk), form)
    return render_form(request, "club/write_page.html", form, shown=page)


@league_view(Access.COMMISSIONER, POST)
def remove(request: LeagueRequest, page_id: int) -> HttpResponse:
    page = get_object_or_404(request.league.pages, pk=page_id)
    if not is_confirmed(request):
        loss = "Its text is deleted for good, and links to it stop working."
        return ask_first(request, f"Remove “{page}”?", [loss], button="Remove it")
    remove_page(**actor(request), page=page)
    return done(request, "It is removed.", request.league.url("pages"))
