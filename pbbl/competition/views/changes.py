"""The pages that change a running season: teams that come and go, points, and play-offs."""

from django.forms import Form
from django.http import HttpResponse

from matches.models import Fixture
from pbbl.competition import forms
from pbbl.competition.services import draw, entries, playoffs
from pbbl.competition.views.manage import season_in
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.action_forms import ActionForm, action_forms_page, posted_to
from pbbl.leagues.pages import actor
from pbbl.teams.permissions import require_coach
from pbbl.teams.views.frame import team_in


@league_view(Access.COMMISSIONER, FORM)
def changes(request: LeagueRequest, number: int) -> HttpResponse:
    league = request.league
    season = season_in(request, number)
    teams = league.teams.filter(is_retired=False).order_by("name")
    about = {"season": season}
    inside = teams.filter(entries__season=season, entries__has_left=False)
    outside = teams.exclude(entries__season=season)
    divisions = sorted(set(season.entries.values_list("division", flat=True)))
    join = forms.JoinLateForm(
        **posted_to(request, "join"), team=outside, division=[(name, name) for name in divisions]
    )
    if not any(divisions):
        del join.fields["division"]
    actions = [
        ActionForm(
            title="A team joins late",
            form=join,
            service=entries.join_late,
            arguments=about,
            button="Bring them in",
            note="Its fixtures go into free rounds. The team must be made first.",
        ),
        ActionForm(
            title="A team is replaced",
            form=forms.ReplaceForm(**posted_to(request, "replace"), team=inside, newcomer=outside),
            service=entries.replace_team,
            arguments=about,
            button="Replace them",
            note="Results stay with the old team, and its open fixtures move to the new one.",
        ),
        ActionForm(
            title="A team drops out",
            form=forms.DropOutForm(**posted_to(request, "drop"), team=inside),
            service=entries.drop_out,
            arguments=about,
            button="Take them out",
            note="Its results stay, and you can bring it back.",
        ),
        ActionForm(
            title="League points",
            form=forms.AdjustmentForm(**posted_to(request, "points"), team=inside),
            service=entries.adjust_points,
            arguments=about,
            button="Change the table",
        ),
        ActionForm(
            title="One more fixture",
            form=forms.FixtureForm(**posted_to(request, "fixture"), home=inside, away=inside),
            service=draw.add_fixture,
            arguments=about,
            button="Add it",
        ),
    ]
    if gone := teams.filter(entries__season=season, entries__has_left=True):
        form = forms.ReinstateForm(**posted_to(request, "back"), team=gone)
        note = "The fixtures that its leaving ended are open again."
        actions.append(
            ActionForm(
                title="A team comes back",
                form=form,
                service=entries.reinstate,
                arguments=about,
                button="Bring them back",
                note=note,
            )
        )
    then = league.url("season", season.number)
    return action_forms_page(
        request, "competition/action_forms.html", actions, then, heading=f"Changes to {season}"
    )


@league_view(Access.COMMISSIONER, FORM)
def playoff_page(request: LeagueRequest, number: int) -> HttpResponse:
    season = season_in(request, number)
    if season.ties.exists():
        note = "Possible until one is started."
        blank = Form(**posted_to(request, "scrap"))
        action = ActionForm(
            title="Scrap the draw",
            form=blank,
            service=playoffs.scrap_playoffs,
            arguments={"season": season},
            button="Scrap it",
            note=note,
        )
    else:
        size = min(4, season.entries.filter(has_left=False).count())
        form = forms.PlayoffForm(**posted_to(request, "draw"), initial={"size": size})
        if not season.fixtures.filter(
            kind=Fixture.Kind.LEAGUE, status=Fixture.Status.OPEN
        ).exists():
            del form.fields["cancel_unplayed"]
        action = ActionForm(
            title="The bracket",
            form=form,
            service=playoffs.start_playoffs,
            arguments={"season": season},
            button="Draw the play-offs",
        )
    then = request.league.url("season", season.number)
    return action_forms_page(
        request, "competition/action_forms.html", [action], then, heading=f"Play-offs of {season}"
    )


@league_view(Access.MEMBER, POST)
def retire(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    if not entries.is_kept_on_retiring(team) and not is_confirmed(request):
        loss = "They have never played, so they are deleted, with their roster, gold and ground."
        return ask_first(request, f"Disband {team}?", [loss], button="Disband them")
    entries.retire_team(**actor(request), team=team)
    if request.league.teams.filter(pk=team.pk).exists():
        message = f"{team} have hung up their boots. A commissioner can bring them back."
    else:
        message = f"{team} have disbanded."
    return done(request, message, request.league.url("teams"))


@league_view(Access.COMMISSIONER, POST)
def recall(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    entries.recall_team(**actor(request), team=team)
    message = f"{team} are back."
    if team.coach.was_removed:
        message += " Their coach has left the league, so hand them over under Edit team."
    return done(request, message, request.league.url("team", team.pk))
