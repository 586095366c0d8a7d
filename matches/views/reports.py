"""The page of a played fixture, and what people add to it."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from matches.forms.talk import CommentForm, StoryForm
from matches.models import Fixture
from matches.queries import fixtures_of
from matches.reports import sharing
from matches.reports.page import ReportPage
from matches.services import talk
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.kept_files import kept_card
from pbbl.leagues.kept_pages import render_kept
from pbbl.leagues.pages import actor
from pbbl.rules.sides import SIDES, side_named
from pbbl.teams.permissions import require_coach
from pbbl.teams.todo import tasks_between_matches


def _played(request: LeagueRequest, fixture_id: int) -> Fixture:
    return get_object_or_404(
        fixtures_of(request.league), pk=fixture_id, status=Fixture.Status.PLAYED
    )


def render_report(
    request: LeagueRequest, fixture: Fixture, form: CommentForm | None = None
) -> HttpResponse:
    page = ReportPage(request, fixture)
    sides = fixture.sides_of(request.member)
    own = [fixture.team(side) for side in sides]
    personal = {
        "fixture": fixture,
        "result": fixture.result,
        "url": page.url,
        "coaches_a_side": bool(own),
        "tasks": tasks_between_matches(request.league, own),
        "runs": [side for side in SIDES if fixture.team(side).is_run_by(request.member)],
    }
    return render_kept(request, page, personal, form=form or CommentForm())


@league_view(Access.READER)
def card(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    league = request.league
    fixtures = fixtures_of(league)
    return kept_card(
        request, lambda: sharing.as_card(get_object_or_404(fixtures, pk=fixture_id), league)
    )


@league_view(Access.MEMBER, FORM)
@edit_view
def story(request: LeagueRequest, fixture_id: int, side: str) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    if side not in SIDES:
        raise Http404
    team = fixture.team(side_named(side))
    report = request.league.url("match", fixture.pk)
    require_coach(request.member, team)
    told = fixture.stories.filter(team=team).first()
    form = StoryForm(posted(request), initial={"text": told.text if told else ""})
    if form.is_valid() and "preview" not in request.POST:
        if told and not form.cleaned_data["text"] and not is_confirmed(request):
            loss = f"You left it empty, so the story of {team} is deleted for good."
            return ask_first(request, "Take the story down?", [loss], button="Take it down")
        with refusals_on(form):
            talk.tell_story(
                **actor(request), fixture=fixture, side=side_named(side), **form.cleaned_data
            )
            return done(request, "Saved.", report, form)
    return render_form(request, "matches/story.html", form, fixture=fixture, team=team)


@league_view(Access.MEMBER, POST)
def comment(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = _played(request, fixture_id)
    form = CommentForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            talk.add_comment(**actor(request), fixture=fixture, **form.cleaned_data)
            return redirect(request.league.url("match", fixture.pk) + "#comments")
    return render_report(request, fixture, form)


@league_view(Access.MEMBER, POST)
def remove_comment(request: LeagueRequest, fixture_id: int, comment_id: int) -> HttpResponse:
    fixture = _played(request, fixture_id)
    comment = get_object_or_404(fixture.comments, pk=comment_id)
    if not is_confirmed(request):
        talk.require_say_over(request.member, comment)
        loss = f"This is deleted for good: “{comment.text}”"
        return ask_first(request, "Remove the comment?", [loss], button="Remove it")
    talk.remove_comment(**actor(request), comment=comment)
    return done(request, "The comment is removed.", request.league.url("match", fixture.pk))
