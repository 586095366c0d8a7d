"""The page that imports past results: the upload, its preview and its questions."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from pbbl.competition.past_results.fixtures import Placed
from pbbl.competition.past_results.lines import Line
from pbbl.competition.past_results.placing import place
from pbbl.competition.past_results.reading import Remarks, results_in
from pbbl.competition.services.past_results import fingerprint, import_results
from pbbl.competition.views.finding import season_in
from pbbl.core.refusals import Refused
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.documents.sheets.previews import ImportQuestions, UploadForm, packed, unpacked
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.models import Season
from pbbl.leagues.pages import actor

SHOWN = 300
_NOT_ANSWERS = ("csrfmiddlewaretoken", "token", "read", "remarks", "accept")


@league_view(Access.COMMISSIONER, FORM)
def page(request: LeagueRequest, number: int) -> HttpResponse:
    season = season_in(request, number)
    if "read" in request.POST:
        lines = unpacked(list[Line], request.POST["read"])
        remarks = unpacked(Remarks, request.POST.get("remarks") or packed(Remarks()))
        return _preview(request, season, lines, remarks)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            lines, remarks = results_in(form.cleaned_data["data"])
            place(lines, season, request.league, ImportQuestions({}))  # Or it is refused here.
            return _preview(request, season, lines, remarks)
    return render_form(request, "competition/past_results.html", form, season=season)


def _preview(
    request: LeagueRequest, season: Season, lines: list[Line], remarks: Remarks
) -> HttpResponse:
    league = request.league
    answers = {key: value for key, value in request.POST.dict().items() if key not in _NOT_ANSWERS}
    questions = ImportQuestions(answers)
    questions.notes += remarks.notes
    questions.warnings += remarks.warnings
    context: dict[str, Any] = {
        "season": season,
        "questions": questions,
        "read": packed(lines),
        "remarks": packed(remarks),
    }
    try:
        placed = place(lines, season, league, questions)
        new = [each for each in placed if each.is_new]
        counted = [each.line for each in new if not each.is_friendly]
        context |= {
            "placed": sorted(placed, key=_needs_no_look)[:SHOWN],
            "more": len(placed[SHOWN:]),
            "new": len(new),
            "left_out": sum(each.is_left_out for each in placed),
            "problems": sum(bool(each.problem) for each in placed),
            "lacking": sum(line.gate is None or None in line.deaths for line in counted),
            "shown": fingerprint(placed),
        }
        if shown := request.POST.get("accept"):
            import_results(
                **actor(request), season=season, lines=lines, answers=answers, shown=shown
            )
            return done(request, "The results are in.", league.url("season", season.number))
    except Refused as refusal:
        context["refusal"] = refusal
    status = 422 if "refusal" in context else 200
    return render(request, "competition/past_results.html", context, status=status)


def _needs_no_look(placed: Placed) -> tuple[bool, bool]:
    """Sorts problems first, and then whatever is not stored just as the file has it."""
    return not placed.problem, not (placed.is_left_out or placed.differences)
