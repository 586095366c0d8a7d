from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from pbbl.accounts.refusals import Refused
from pbbl.competition.past_results.placing import place
from pbbl.competition.past_results.reading import Line, lines_in
from pbbl.competition.services.past_results import fingerprint, import_results
from pbbl.competition.views.manage import season_in
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.models import Season
from pbbl.leagues.pages import actor, done, posted, refusals_on, render_form
from pbbl.leagues.sheets.previews import Interview, UploadForm, packed, unpacked

SHOWN = 300


@league_view(Access.COMMISSIONER, FORM)
def page(request: LeagueRequest, number: int) -> HttpResponse:
    season = season_in(request, number)
    if "read" in request.POST:
        return _preview(request, season, unpacked(list[Line], request.POST["read"]))
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            lines = lines_in(form.cleaned_data["data"])
            place(lines, season, request.league, Interview({}))  # Or it is refused here.
            return _preview(request, season, lines)
    return render_form(request, "competition/past_results.html", form, season=season)


def _preview(request: LeagueRequest, season: Season, lines: list[Line]) -> HttpResponse:
    league, interview = request.league, Interview(request.POST.dict())
    context: dict[str, Any] = {"season": season, "interview": interview, "read": packed(lines)}
    try:
        placed = place(lines, season, league, interview)
        new = [each.line for each in placed if not (each.is_known or each.problem)]
        context |= {
            "placed": sorted(placed, key=lambda each: not each.problem)[:SHOWN],
            "more": len(placed[SHOWN:]),
            "new": len(new),
            "problems": sum(bool(each.problem) for each in placed),
            "lacking": sum(line.gate is None or None in line.deaths for line in new),
            "shown": fingerprint(placed),
        }
        if shown := request.POST.get("accept"):
            answers = {each.key: each.answer for each in interview.asked}
            import_results(
                **actor(request), season=season, lines=lines, answers=answers, shown=shown
            )
            return done(request, "The results are in.", league.url("season", season.number))
    except Refused as refusal:
        context["refusal"] = refusal
    status = 422 if "refusal" in context else 200
    return render(request, "competition/past_results.html", context, status=status)
