"""The pages on which a commissioner opens or drops the draft of a correction."""

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect

from matches.forms.rulings import ReasonForm
from matches.services import correcting
from matches.views.console import match_of, render_console
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.action_forms import ActionForm, action_forms_page, posted_to
from pbbl.leagues.pages import actor


@league_view(Access.COMMISSIONER, FORM)
def correct(request: LeagueRequest, fixture_id: int, match_id: int) -> HttpResponse:
    match = match_of(request, fixture_id, match_id)
    report = request.league.url("match", fixture_id)
    if not match.has_effects:
        return redirect(report)
    if "open" in request.POST:
        correcting.open_draft(**actor(request), match=match)
        return redirect(request.path)
    if match.draft is not None:
        return render_console(request, match)
    asked = list(match.open_requests)
    form: Form = ReasonForm(**posted_to(request, "stands"))
    actions = [
        ActionForm(
            title="Let it stand",
            form=form,
            service=correcting.turn_down_requests,
            arguments={"match": match},
            button="Let it stand",
        )
    ]
    context = {"fixture": match.fixture, "match": match, "asked": asked}
    return action_forms_page(
        request, "matches/correct.html", actions if asked else [], report, **context
    )


@league_view(Access.COMMISSIONER, POST)
def drop(request: LeagueRequest, fixture_id: int, match_id: int) -> HttpResponse:
    match = match_of(request, fixture_id, match_id)
    if match.draft and not is_confirmed(request):
        loss = "What you have entered in it is lost, and the match stays as it was."
        return ask_first(request, "Drop the correction?", [loss], button="Drop my changes")
    correcting.drop_draft(**actor(request), match=match)
    report = request.league.url("match", fixture_id)
    return done(request, "The correction is cancelled. Nothing has changed.", report)
