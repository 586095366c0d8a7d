"""The pages for moving in: the list of imports, and each importer's upload and preview."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.digests import digest
from pbbl.core.refusals import Forbidden, Refused
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.documents.sheets.previews import ImportQuestions, packed, unpacked
from pbbl.documents.sheets.writing import is_a_download, page_or_download
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.action_forms import ActionForm, action_forms_page, posted_to
from pbbl.leagues.pages import actor
from pbbl.moving_in import numbering, services
from pbbl.moving_in.forms import FilesForm, SeasonNumberForm
from pbbl.moving_in.importers import IMPORTERS
from pbbl.moving_in.importers.past_seasons import PastImporter
from pbbl.moving_in.importing import Importer, Reading
from pbbl.rules.words import counted

SHOWN = 300
_NOT_ANSWERS = ("csrfmiddlewaretoken", "token", "read", "accept")


@league_view(Access.COMMISSIONER, FORM)
def index(request: LeagueRequest) -> HttpResponse:
    league = request.league
    own = numbering.first_own_season(league)
    renumbering = ActionForm(
        title="The first season here",
        form=SeasonNumberForm(**posted_to(request, "first"), initial={"number": own.number}),
        service=services.renumber_season,
        arguments={},
        button="Save the number",
        note="If your club has played ten seasons, this is the eleventh. Any later ones follow.",
    )
    return action_forms_page(
        request,
        "moving_in/index.html",
        [] if numbering.obstacle_to_renumbering(league) else [renumbering],
        request.path,
        importers=[
            each for each in IMPORTERS.values() if league.rules.stadiums or each.key != "grounds"
        ],
        records=league.imports.select_related("act").defer("rows").order_by("-id"),
    )


@league_view(Access.COMMISSIONER, FORM)
def upload(request: LeagueRequest, what: str) -> HttpResponse:
    if what not in IMPORTERS:
        raise Http404
    importer = IMPORTERS[what]
    if is_a_download(request):
        return page_or_download(
            request, "", {}, name=importer.title, rows=lambda: importer.template
        )
    if "read" in request.POST:
        return _preview(request, importer, unpacked(importer.reading, request.POST["read"]))
    form = FilesForm(posted(request), request.FILES or None, takes_many=importer.takes_many_files)
    if form.is_valid():
        with refusals_on(form):
            reading = importer.read(form.cleaned_data["uploads"])
            if not reading.rows:
                raise Refused("No row of it has anything to bring in.")
            importer.plan(
                reading.rows, request.league, ImportQuestions({})
            )  # Or it is refused here.
            return _preview(request, importer, reading)
    first = numbering.first_own_season(request.league)
    is_in_the_way = isinstance(importer, PastImporter) and numbering.obstacle_to_making_way(
        request.league
    )
    context = {"importer": importer, "in_the_way": first if is_in_the_way else None}
    return render_form(request, "moving_in/upload.html", form, **context)


def _preview(
    request: LeagueRequest, importer: Importer[Any], reading: Reading[Any]
) -> HttpResponse:
    answers = {key: value for key, value in request.POST.dict().items() if key not in _NOT_ANSWERS}
    questions = ImportQuestions(answers)
    questions.notes += reading.notes
    questions.warnings += reading.warnings
    context: dict[str, Any] = {
        "importer": importer,
        "questions": questions,
        "read": packed(reading),
    }
    try:
        steps = importer.plan(reading.rows, request.league, questions)
        new = sum(step.is_new for step in steps)
        context |= {
            "steps": sorted(steps, key=lambda step: not step.problem)[:SHOWN],
            "more": len(steps[SHOWN:]),
            "new": counted(new, *importer.unit) if new else "",
            "problems": sum(bool(step.problem) for step in steps),
            "shown": digest(steps),
        }
        is_a_second_tap = steps and all(step.is_known for step in steps)
        if shown := request.POST.get("accept"):
            if not is_a_second_tap:
                services.move_in(
                    **actor(request),
                    kind=importer.key,
                    rows=reading.rows,
                    answers=answers,
                    shown=shown,
                )
            return done(
                request,
                f"Brought in {context['new'] or 'already'}.",
                request.league.url("moving_in"),
            )
    except Forbidden:
        raise
    except Refused as refusal:
        context["refusal"] = refusal
    status = 422 if "refusal" in context else 200
    return render(request, "moving_in/preview.html", context, status=status)


@league_view(Access.COMMISSIONER, POST)
def take_back(request: LeagueRequest, import_id: int) -> HttpResponse:
    record = get_object_or_404(request.league.imports, pk=import_id)
    if not is_confirmed(request):
        loss = [str(record), "All that it brought in is deleted, unless some is in use by now."]
        return ask_first(request, "Take this import back?", loss, button="Take it back")
    services.take_back_import(**actor(request), record=record)
    return done(request, "It is taken back.", request.league.url("moving_in"))
