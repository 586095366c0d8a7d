"""Importing a roster: the file, its preview, and the commissioner's approval."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.digests import digest
from pbbl.core.refusals import Forbidden, Refused
from pbbl.core.views import cleaned, done, posted, refusals_on, render_form
from pbbl.documents.sheets.previews import ImportQuestions, UploadForm, packed, unpacked
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.settings import Rules
from pbbl.rules.teams import team_imports
from pbbl.rules.teams.roster import Roster, assets_of, team_value
from pbbl.teams.forms.editing import TurningAwayForm
from pbbl.teams.services.team_imports import (
    admit_team,
    bring_in_team,
    require_say_over,
    turn_away_team,
)
from pbbl.teams.transfer.listing import Listing
from pbbl.teams.transfer.understanding import listing_in, team_name, understand


@league_view(Access.MEMBER, FORM)
def import_team(request: LeagueRequest) -> HttpResponse:
    if "read" in request.POST:
        return _preview(request, unpacked(Listing, request.POST["read"]))
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            listing = listing_in(form.cleaned_data["data"])
            understand(listing, ImportQuestions({}), request.league.rules)  # Or it is refused here.
            return _preview(request, listing)
    waiting = request.league.team_imports.filter(coach=actor(request)["by"], team=None)
    return render_form(request, "teams/import.html", form, waiting=waiting)


def _preview(request: LeagueRequest, listing: Listing) -> HttpResponse:
    league = request.league
    who = actor(request)
    questions = ImportQuestions(request.POST.dict())
    name = team_name(listing, questions)
    coach = who["by"]
    if coach.is_commissioner:
        roll = {str(each.pk): each for each in league.roll_call()}
        names = {key: each.label for key, each in roll.items()}
        coach = roll[questions.assume("coach", "Coach", str(coach.pk), names)]
    context: dict[str, Any] = {"questions": questions, "read": packed(listing)}
    try:
        if found := understand(listing, questions, league.rules):
            context |= _shown(found.roster, found.treasury, league.rules)
            context |= {
                "files_value": found.files_value,
                "shown": digest([found.roster, found.treasury]),
            }
        # What is accepted is what was seen: an answer that changes the roster is shown first.
        if found and not questions.open and request.POST.get("accept") == context["shown"]:
            team_import = bring_in_team(
                **who,
                name=name,
                roster=found.roster,
                treasury=found.treasury,
                source=listing.source,
                coach=coach,
            )
            if team_import.team_id:
                return done(
                    request, f"{name} are in the league.", league.url("team", team_import.team_id)
                )
            return done(
                request, "Sent to the commissioner.", league.url("team_import", team_import.pk)
            )
        context["has_changed"] = "accept" in request.POST
    except Forbidden:
        raise
    except Refused as refusal:
        context["refusal"] = refusal
    return render(
        request, "teams/preview.html", context, status=422 if "refusal" in context else 200
    )


def _shown(roster: Roster, treasury: int, rules: Rules) -> dict[str, object]:
    return {
        "roster": roster,
        "treasury": treasury,
        "value": team_value(team_imports.as_brought_in(roster, treasury, rules)),
        "assets": [(kind, roster.count(key)) for key, kind in assets_of(roster.race).items()],
        "breaches": team_imports.breaches(roster, rules),
        "why_experienced": team_imports.why_experienced(roster, treasury, rules),
    }


@league_view(Access.MEMBER, FORM)
def team_import(request: LeagueRequest, team_import_id: int) -> HttpResponse:
    league = request.league
    waiting = get_object_or_404(league.team_imports.select_related("coach"), pk=team_import_id)
    if "admit" in request.POST:
        team_id = admit_team(**actor(request), team_import=waiting).team_id
        return done(request, f"{waiting} are in the league.", league.url("team", team_id))
    if request.method == "POST":
        answer = cleaned(TurningAwayForm(request.POST))
        if not is_confirmed(request):
            require_say_over(actor(request)["by"], waiting)
            loss = "The roster that was sent is deleted. To try again, import its file afresh."
            return ask_first(request, f"Leave {waiting} out?", [loss], button="Leave them out")
        turn_away_team(**actor(request), team_import=waiting, **answer)
        return done(request, f"{waiting} will not be brought in.", league.url("teams"))
    if waiting.team_id:
        return redirect(league.url("team", waiting.team_id))
    context = _shown(waiting.as_roster(), waiting.treasury, league.rules)
    return render(
        request,
        "teams/team_import.html",
        context | {"team_import": waiting, "form": TurningAwayForm()},
    )
