"""The pages that change a running competition: teams that come and go, points, and play-offs."""

from django.forms import BaseForm, Form
from django.http import HttpResponse

from matches.models import Competition, Fixture
from pbbl.competition.forms import changes as forms
from pbbl.competition.forms.planning import PlayoffForm
from pbbl.competition.models import Entry
from pbbl.competition.queries import current_stage
from pbbl.competition.services import draw, entries, seats
from pbbl.competition.views.finding import competition_in
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.action_forms import ActionForm, action_forms_page, posted_to
from pbbl.leagues.pages import actor
from pbbl.rules.words import counted
from pbbl.teams.permissions import require_coach
from pbbl.teams.views.frame import team_in


@league_view(Access.COMMISSIONER, FORM)
def changes(request: LeagueRequest, competition_id: int = 0, number: int = 0) -> HttpResponse:
    league = request.league
    competition = competition_in(request, competition_id, number)
    stage = current_stage(competition)
    teams = league.teams.filter(is_retired=False).order_by("name")
    about = {"competition": competition}
    its_entries = Entry.objects.filter(stage__competition=competition)
    present = its_entries.filter(stage=stage)
    gone = teams.filter(pk__in=present.filter(has_left=True).values("team"))
    entered = teams.filter(pk__in=its_entries.values("team"))
    inside = entered.exclude(pk__in=gone)
    outside = teams.exclude(pk__in=present.values("team"))
    divisions = sorted(set(present.values_list("division", flat=True)))
    join = forms.JoinLateForm(
        **posted_to(request, "join"), team=outside, division=[(name, name) for name in divisions]
    )
    if not any(divisions):
        del join.fields["division"]
    warnings = [
        f" {leaver.team} left, and gave the others {counted(wins, 'free win')}. "
        f"Replace {leaver.team} instead, and those matches are played."
        for division in divisions
        for leaver, wins in (seats.forfeits_of_leavers(stage, division) if stage else [])
    ]
    if not warnings:
        del join.fields["keep_free_wins"]
    actions = [
        ActionForm(
            title="A team joins late",
            form=join,
            service=entries.join_late,
            arguments=about,
            button="Bring them in",
            note="Its fixtures go into free rounds. The team must be made first."
            + "".join(warnings),
        ),
        ActionForm(
            title="A team is replaced",
            form=forms.ReplaceForm(**posted_to(request, "replace"), team=entered, newcomer=outside),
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
            note="Its results stay, and it can come back. A knock-out match is always forfeited.",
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
            service=entries.add_fixture,
            arguments=about,
            button="Add it",
        ),
    ]
    if gone:
        form = forms.ReinstateForm(**posted_to(request, "back"), team=gone)
        note = "The fixtures that its leaving ended are open again, and any replacement leaves."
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
    for action in actions:
        _without_a_needless_waiver(action.form, competition)
    return action_forms_page(
        request,
        "competition/action_forms.html",
        actions,
        competition.address,
        heading=f"Changes to {competition.title}",
    )


def _without_a_needless_waiver(form: BaseForm, competition: Competition) -> None:
    if not competition.stored_limits:
        form.fields.pop("waive", None)


@league_view(Access.COMMISSIONER, FORM)
def playoff_page(request: LeagueRequest, number: int) -> HttpResponse:
    competition = competition_in(request, number=number)
    stage = current_stage(competition)
    if stage and not stage.has_a_table:
        action = ActionForm(
            title="Scrap the draw",
            form=Form(**posted_to(request, "scrap")),
            service=draw.scrap_draw,
            arguments={"stage": stage},
            button="Scrap it",
            note="Possible until one is started.",
        )
    else:
        size = min(4, stage.entries.filter(has_left=False).count()) if stage else 4
        form = PlayoffForm(**posted_to(request, "draw"), initial={"size": size})
        _without_a_needless_waiver(form, competition)
        if not (stage and stage.fixtures.filter(status=Fixture.Status.OPEN).exists()):
            del form.fields["cancel_unplayed"]
        action = ActionForm(
            title="The bracket",
            form=form,
            service=draw.start_playoffs,
            arguments={"competition": competition},
            button="Draw the play-offs",
        )
    return action_forms_page(
        request,
        "competition/action_forms.html",
        [action],
        competition.address,
        heading=f"Play-offs of {competition.title}",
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
