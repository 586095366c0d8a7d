from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor, done, posted, refusals_on, render_form
from pbbl.rules.races import RACES
from pbbl.rules.teams.draft import quote
from pbbl.rules.teams.player import KICKER_SURCHARGE
from pbbl.teams import ledger
from pbbl.teams.colours import KITS
from pbbl.teams.creation import create_team
from pbbl.teams.draft_form import DraftForm
from pbbl.teams.models import Team


def team_in(request: LeagueRequest, team_id: int) -> Team:
    return get_object_or_404(request.league.teams.select_related("coach"), pk=team_id)


def team_context(request: LeagueRequest, team: Team) -> dict[str, object]:
    """What the frame around a team's pages needs."""
    member = request.member
    is_own = member is not None and member.pk == team.coach_id
    return {"team": team, "runs_team": team.is_run_by(member), "is_own_team": is_own}


@league_view(Access.MEMBER, FORM)
def new_team(request: LeagueRequest) -> HttpResponse:
    league, rules = request.league, request.league.rules
    race = RACES.get(request.POST.get("race", request.GET.get("race", "")), RACES["human"])
    colour, trim = KITS[league.teams.count() % len(KITS)]
    creating = "create" in request.POST
    # Anything short of creating only redraws the page, so nothing is marked as an error yet.
    initial = {"colour": colour, "trim": trim} | request.POST.dict()
    form = DraftForm(posted(request) if creating else None, race=race, rules=rules, initial=initial)
    if form.is_valid():
        details = {name: form.cleaned_data[name] for name in ("name", "colour", "trim")}
        with refusals_on(form):
            team = create_team(**actor(request), draft=form.draft(), **details)
            return done(request, f"{team} are ready to play.", league.url("team", team.pk))
    template = "teams/new.html"
    if request.htmx:
        template += "#choices" if request.htmx.trigger_name == "race" else "#totals"
    return render_form(
        request,
        template,
        form,
        races=RACES.values(),
        quote=quote(form.draft(), rules),
        kicker_surcharge=KICKER_SURCHARGE,
    )


@league_view(Access.READER)
def money(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    context = team_context(request, team) | {"statement": ledger.statement(team)}
    return render(request, "teams/ledger.html", context)
