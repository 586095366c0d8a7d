"""The page of a played fixture, and what people add to it."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control

from matches.console import timeline
from matches.forms.talk import CommentForm, StoryForm
from matches.models import Fixture, Revision
from matches.queries import fixtures_of
from matches.reports import sharing
from matches.services import talk
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.addresses import public_origin
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.kept_files import kept_file
from pbbl.leagues.pages import actor
from pbbl.rules.match.settlement import Settlement
from pbbl.rules.sides import SIDES, side_named
from pbbl.rules.stadiums.effects import fold
from pbbl.rules.stadiums.ground import ground_status
from pbbl.teams.permissions import require_coach
from pbbl.teams.todo import tasks_between_matches
from stadiums.drawing import draw
from stadiums.grounds import name_of

AN_HOUR = 60 * 60


def _played(request: LeagueRequest, fixture_id: int) -> Fixture:
    return get_object_or_404(
        fixtures_of(request.league), pk=fixture_id, status=Fixture.Status.PLAYED
    )


def render_report(
    request: LeagueRequest, fixture: Fixture, form: CommentForm | None = None
) -> HttpResponse:
    league = request.league
    result = fixture.result
    member = request.member
    own = [fixture.team(side) for side in fixture.sides_of(member)]
    revisions = Revision.objects.select_related("match__started_by", "act")
    revision = revisions.filter(result=result).first()
    # What is older than this match was written of one that has been voided.
    since = revision.match.started_by.at if revision else result.at
    told = fixture.stories.filter(at__gte=since).select_related("by", "team").order_by("id")
    stories = {story.team_id: story for story in told}
    url = public_origin(request) + league.url("match", fixture.pk)
    context: dict[str, Any] = {
        "fixture": fixture,
        "result": result,
        "coaches_a_side": bool(own),
        "tasks": tasks_between_matches(league, own),
        "stories": [
            (side, team, stories.get(team.pk), team.is_run_by(member))
            for side, team in ((side, fixture.team(side)) for side in SIDES)
        ],
        "comments": fixture.comments.filter(at__gte=since).select_related("by").order_by("id"),
        "form": form or CommentForm(),
        "url": url,
        "markdown": sharing.as_markdown(result, told, url),
        "bbcode": sharing.as_bbcode(result, told, url),
    }
    if revision:
        context |= _from_the_log(fixture, revision, revision.settlement)
    return render(request, "matches/report.html", context, status=422 if form else 200)


def _from_the_log(fixture: Fixture, revision: Revision, settlement: Settlement) -> dict[str, Any]:
    snapshot = revision.match.snapshot
    picture = None
    if snapshot.venue.is_a_home_ground:
        ground = ground_status(fold(snapshot.home.ground, settlement.home.repairs), snapshot.rules)
        picture = draw(ground, fixture.home, snapshot.rules, edges=settlement.edges or None)
    names = {each.player: each.name for side in settlement.sides for each in side.performances}
    return {
        "revision": revision,
        "settlement": settlement,
        "timeline": timeline.drawn(((line, "") for line in settlement.story), fixture),
        "picture": picture,
        "ground_name": name_of(fixture.home),
        "kicks": [(each, names[each.player]) for each in settlement.attempts if each.kick],
    }


@league_view(Access.READER)
def card(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    league = request.league

    def draw_card() -> HttpResponse:
        fixture = get_object_or_404(fixtures_of(league), pk=fixture_id)
        if fixture.status == Fixture.Status.PLAYED:
            score = f"{fixture.result.home_score}–{fixture.result.away_score}"
            headline = fixture.result.headline
        else:
            score = "v"
            headline = league.time_in_words(fixture.agreed_time) if fixture.agreed_time else ""
        picture = sharing.as_card(
            fixture,
            eyebrow=f"{league} · {fixture.season} · {fixture.billing}",
            score=score,
            headline=headline or "The preview",
        )
        return HttpResponse(picture, content_type="image/png")

    response = kept_file(league, request.path, draw_card)
    if league.is_public:
        patch_cache_control(response, private=True, max_age=AN_HOUR)
    return response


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
