"""The pages for a team's name, crest, race and coach, and for removing a member."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from pbbl.core import uploads
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import cleaned, done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.models import League, Member
from pbbl.leagues.pages import actor
from pbbl.leagues.services.members import require_on_roll
from pbbl.teams.forms.editing import CrestForm, HandOverForm, RaceForm, TeamForm
from pbbl.teams.models import Team
from pbbl.teams.permissions import require_coach
from pbbl.teams.services import identity
from pbbl.teams.services.market import change_race
from pbbl.teams.views.frame import team_context, team_in


def _hand_over_form(request: LeagueRequest, team: Team, data: object = None) -> HandOverForm:
    return HandOverForm(data, coach=request.league.roll_call().exclude(pk=team.coach_id))


@league_view(Access.MEMBER, FORM)
def edit(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    crest_form = CrestForm(posted(request), request.FILES or None)
    if not team.crest:
        del crest_form.fields["remove_crest"]
    crest_form.full_clean()
    return _edit(request, team_id, crest_form)


@edit_view
def _edit(request: LeagueRequest, team_id: int, crest_form: CrestForm) -> HttpResponse:
    team = team_in(request, team_id)
    initial = {name: getattr(team, name) for name in ("name", "colour", "trim", "story")}
    form = TeamForm(posted(request), initial=initial)
    if crest_form.errors:
        form.add_error(None, "Nothing was saved, because of the crest. See below.")
    if form.is_valid():
        with refusals_on(form):
            changes = form.cleaned_data | crest_form.cleaned_data
            identity.edit_team(**actor(request), team=team, **changes)
            return done(request, "Saved.", request.league.url("team", team.pk), form)
    context = team_context(request, team) | {
        "crest_form": crest_form,
        "hand_over": _hand_over_form(request, team),
        "new_race": RaceForm(None, request.league.rules),
    }
    return render_form(request, "teams/edit.html", form, **context)


@league_view(Access.MEMBER, POST)
def hand_over(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    coach = cleaned(_hand_over_form(request, team, request.POST))["coach"]
    who = actor(request)
    if not who["by"].is_commissioner and not is_confirmed(request):  # He could take it back.
        identity.require_free_to_hand_over(team)
        loss = f"You lose {team}. Only their new coach or a commissioner can give them back."
        return ask_first(request, f"Hand {team} to {coach.label}?", [loss], button="Hand them over")
    identity.hand_over(**who, team=team, coach=coach)
    return done(request, f"{coach} now coaches {team}.", request.league.url("team", team.pk))


@league_view(Access.MEMBER, POST)
def new_race(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    race = cleaned(RaceForm(request.POST, request.league.rules))["race"]
    if not team.has_played and not is_confirmed(request):
        loss = "Every player, re-roll and member of staff goes, refunded. Undo cannot reverse it."
        question = f"Start {team} again as {request.league.rules.races[race]}?"
        return ask_first(request, question, [loss], button="Change race")
    change_race(**actor(request), team=team, race=race)
    return done(request, "Refunded. Now hire the new roster.", request.league.url("hire", team.pk))


@league_view(Access.READER)
def crest(request: LeagueRequest, team_id: int) -> HttpResponse:
    return uploads.serve(team_in(request, team_id).crest)


@league_view(Access.COMMISSIONER, POST)
def remove_member(request: LeagueRequest, member_id: int) -> HttpResponse:
    member = get_object_or_404(request.league.members, pk=member_id)
    if not is_confirmed(request):
        identity.require_removable(require_on_roll(member))
        losses = _lost_by_removing(request.league, member)
        return ask_first(request, f"Remove {member.label}?", losses, button="Remove him")
    identity.remove_member(**actor(request), member=member)
    return done(request, f"{member} is no longer a member.", request.league.url("members"))


def _lost_by_removing(league: League, member: Member) -> list[str]:
    losses = [f"{member} leaves {league}. His matches and retired teams stay in its history."]
    for team_import in league.team_imports.filter(coach=member, team=None):
        losses.append(f"{team_import}, who wait to be brought in, are turned away.")
    if member.user_id is None:
        losses.append("This cannot be undone.")
        return losses
    losses.append(
        "His API tokens and secret feed addresses are deleted. "
        "To come back he must ask, by the invite link, and a commissioner must agree."
    )
    if league.invites.filter(is_revoked=False).exists():
        losses.append("That link still lets any new account in. To keep him out, revoke it too.")
    return losses
