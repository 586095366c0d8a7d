"""The league office: a league's details, its rule settings, its log and its failed jobs."""

from django.core.paginator import Page
from django.http import HttpResponse
from django.utils.functional import cached_property

from pbbl.core.refusals import Forbidden
from pbbl.core.reposting import previous_page
from pbbl.core.views import done, posted, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.forms import DetailsForm
from pbbl.leagues.kept_pages import KeptPage, render_kept
from pbbl.leagues.models import Act
from pbbl.leagues.pages import actor
from pbbl.leagues.services import office
from pbbl.leagues.settings_form import RulesForm
from pbbl.rules.setting_notes import GROUPS

ACTS_A_PAGE = 50


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def details(request: LeagueRequest) -> HttpResponse:
    league = request.league
    form = DetailsForm(posted(request), initial=vars(league))
    if form.is_valid():
        office.edit_league(**actor(request), **form.cleaned_data)
        return done(request, "Saved.", league.url("settings"), form)
    return render_form(request, "leagues/details.html", form)


@league_view(Access.MEMBER, FORM)
@edit_view
def rule_settings(request: LeagueRequest) -> HttpResponse:
    """A commissioner's form. Other members read the same settings."""
    if request.method == "POST" and not actor(request)["by"].is_commissioner:
        raise Forbidden("Only a commissioner can change the settings.")
    rules = request.league.rules
    form = RulesForm(posted(request), rules=rules)
    if form.is_valid():
        office.change_rules(**actor(request), changes=form.cleaned_data)
        return done(request, "Saved. Matches already started keep their rules.", request.path, form)
    in_force = {
        title: [(note, note.show(getattr(rules, name))) for name, note in notes.items()]
        for title, notes in GROUPS.items()
    }
    return render_form(request, "leagues/settings.html", form, in_force=in_force)


class LogPage(KeptPage):
    template_name = "leagues/log.html"

    @cached_property
    def only_rulings(self) -> bool:
        return self.query.get("only") == "commissioner"

    @cached_property
    def page(self) -> Page[Act]:
        # A coach's taps in a match have no summary: the match's own timeline shows them.
        acts = self.league.acts.exclude(summary="").select_related("by", "about").order_by("-id")
        if self.only_rulings:
            acts = acts.filter(as_commissioner=True)
        return self.paginate(acts, ACTS_A_PAGE)


@league_view(Access.MEMBER)
def log(request: LeagueRequest) -> HttpResponse:
    return render_kept(request, LogPage(request))


@league_view(Access.COMMISSIONER, POST)
def retry_jobs(request: LeagueRequest) -> HttpResponse:
    office.retry_failed_jobs(**actor(request))
    return done(request, "Trying again.", previous_page(request))
