from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.dice import any_seed
from pbbl.leagues.pages import actor, done, refusals_on, render_form
from pbbl.rules.races import RACES
from pbbl.rules.teams.draft import quote
from pbbl.rules.teams.player import KICKER_SURCHARGE
from pbbl.teams.colours import KITS
from pbbl.teams.forms.draft import DraftForm
from pbbl.teams.services import creation


@league_view(Access.MEMBER, FORM)
def new_team(request: LeagueRequest) -> HttpResponse:
    league, rules, member = request.league, request.league.rules, actor(request)["by"]
    if "discard" in request.POST:
        creation.save_draft(member, None)
        return redirect(request.path)
    saved = None if request.method == "POST" else creation.saved_draft(member)
    typed: dict[str, Any] = request.POST.dict() or (saved or {}) | request.GET.dict()
    race = RACES.get(typed.get("race", ""), RACES["human"])
    # By the order of joining, since a whole club has this page open at the same time.
    place = league.members.filter(pk__lt=member.pk).count() + member.teams.count()
    colour, trim = KITS[place % len(KITS)]
    # Anything short of creating only redraws the page, so nothing is marked as an error yet.
    form = DraftForm(
        request.POST if "create" in request.POST else None,
        race=race,
        rules=rules,
        coaches=league.roll_call() if member.is_commissioner else None,
        initial={"colour": colour, "trim": trim, "coach": member.pk} | typed,
    )
    if form.is_valid():
        with refusals_on(form):
            team = creation.create_team(**actor(request), draft=form.draft(), **form.details())
            return done(request, f"{team} are ready to play.", league.url("team", team.pk))
    if "suggest" in request.POST:
        form.suggest_names(any_seed())
    if request.method == "POST":
        creation.save_draft(member, form.as_typed())
    if "save" in request.POST:
        return done(request, "Your draft is saved. It waits under “Make a team”.", request.path)

    template = "teams/new.html"
    if request.htmx:
        template += "#choices" if request.htmx.trigger_name in ("race", "suggest") else "#totals"
    return render_form(
        request,
        template,
        form,
        races=RACES.values(),
        quote=quote(form.draft(), rules),
        kicker_surcharge=KICKER_SURCHARGE,
        is_resumed=bool(saved),
        show_names=bool(form.errors) or "suggest" in request.POST,
    )
