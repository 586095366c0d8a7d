"""The team creator. Whatever it is sent short of a team, it keeps as a draft."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done, form_token, refusals_on, render_form
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.dice import any_seed
from pbbl.leagues.pages import actor
from pbbl.rules.teams.draft import quote
from pbbl.rules.teams.player import KICKER_SURCHARGE
from pbbl.teams.colours import KITS
from pbbl.teams.drafts import TypedDraft, race_among
from pbbl.teams.forms.draft import DraftForm, typed_in
from pbbl.teams.services.creation import create_team
from pbbl.teams.services.drafts import (
    discard_draft,
    last_page,
    save_as_he_types,
    save_draft,
    saved_draft,
)


@league_view(Access.MEMBER, FORM)
def new_team(request: LeagueRequest) -> HttpResponse:
    if request.method == "POST":
        return _receive(request)
    saved = saved_draft(actor(request)["by"])
    race = race_among(request.league.rules, request.GET.get("race"), saved.race_key)
    draft = saved.turned_to(race).with_typed(typed_in(request.GET, race))
    form = _form(request, draft)
    return _render(
        request,
        "teams/new.html",
        form,
        opened_from=last_page(actor(request)["by"]),
        is_resumed=bool(saved.typed),
        show_names=form.has_names(),
    )


def _receive(request: LeagueRequest) -> HttpResponse:
    sent = request.POST
    member = actor(request)["by"]
    page = form_token(request)
    if "discard" in sent:
        if not is_confirmed(request):
            loss = "Your draft is deleted: its names, and your choices for every race."
            return ask_first(request, "Start afresh?", [loss], button="Delete my draft")
        discard_draft(**actor(request))
        return redirect(request.path)

    # The counts and names that were sent belong to the race that was in view.
    race = race_among(request.league.rules, sent.get("race"))
    shown_race = request.league.rules.races.get(sent.get("shown_race", ""), race)
    is_new_race = race != shown_race
    draft = saved_draft(member).turned_to(shown_race).with_typed(typed_in(sent, shown_race))
    draft = draft.turned_to(race)

    # Anything short of creating only redraws the page, so nothing is marked as an error yet.
    is_creating = "create" in sent and not is_new_race
    form = _form(request, draft, sent if is_creating else None)
    if form.is_valid():
        with refusals_on(form):
            team = create_team(**actor(request), draft=form.draft(), **form.details())
            return done(request, f"{team} are ready to play.", request.league.url("team", team.pk))
    if "suggest" in sent:
        draft = draft.with_typed(form.suggested_names(any_seed()))
        form = _form(request, draft)
    if "save" in sent:
        save_draft(member, draft, page=page)
        return done(request, "Your draft is saved. It waits under “Make a team”.", request.path)
    opened_from = sent.get("opened_from", last_page(member))
    is_saved = save_as_he_types(member, draft, page=page, opened_from=opened_from)

    template = "teams/new.html"
    if request.htmx:
        template += "#choices" if is_new_race or "suggest" in sent else "#totals"
    return _render(
        request,
        template,
        form,
        opened_from=str(page) if is_saved else opened_from,
        is_overtaken=not is_saved,
        is_unseen_race="create" in sent and is_new_race,
        names_have_changed=sent.get("shown_names") != form.names_digest(),
        show_names=bool(form.errors) or form.has_names(),
    )


def _form(request: LeagueRequest, draft: TypedDraft, data: QueryDict | None = None) -> DraftForm:
    league = request.league
    member = actor(request)["by"]
    # By the order of joining, since a whole club has this page open at the same time.
    place = league.members.filter(pk__lt=member.pk).count() + member.teams.count()
    colour, trim = KITS[place % len(KITS)]
    return DraftForm(
        data,
        race=race_among(league.rules, draft.race_key),
        rules=league.rules,
        coaches=league.roll_call() if member.is_commissioner else None,
        initial={"colour": colour, "trim": trim, "coach": member.pk} | draft.typed,
    )


def _render(
    request: LeagueRequest, template: str, form: DraftForm, **context: object
) -> HttpResponse:
    return render_form(
        request,
        template,
        form,
        races=request.league.rules.open_races.values(),
        quote=quote(form.draft(), request.league.rules),
        kicker_surcharge=KICKER_SURCHARGE,
        **context,
    )
