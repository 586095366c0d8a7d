"""The albums of a report, a team, a player and the whole league, and the photos themselves."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from matches.queries import fixtures_of
from pbbl.club.forms import PhotoForm
from pbbl.club.models import Photo, Subject
from pbbl.club.services import photos
from pbbl.club.subjects import kind_of, may_add_to, may_remove
from pbbl.core import uploads
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done, page_of, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.teams.views.frame import player_in, team_in

PHOTOS_A_PAGE = 24


def _with_their_subjects(photos: QuerySet[Photo]) -> QuerySet[Photo]:
    return photos.select_related("by", "fixture__home", "fixture__away", "team", "player__team")


@league_view(Access.READER, FORM)
def of_a_match(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    return _album(request, get_object_or_404(fixtures_of(request.league), pk=fixture_id))


@league_view(Access.READER, FORM)
def of_a_team(request: LeagueRequest, team_id: int) -> HttpResponse:
    return _album(request, team_in(request, team_id))


@league_view(Access.READER, FORM)
def of_a_player(request: LeagueRequest, player_id: int) -> HttpResponse:
    return _album(request, player_in(request, player_id))


def _album(request: LeagueRequest, subject: Subject) -> HttpResponse:
    if request.method == "POST":  # Before the upload is read.
        photos.require_leave_to_add(subject, request.member)
    form = PhotoForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            photos.add_photo(**actor(request), subject=subject, **form.cleaned_data)
            return done(request, "The photo is added.", request.path)
    may_add = may_add_to(subject, request.member)
    every = _with_their_subjects(subject.photos.on_show())
    return render_form(
        request,
        "club/album.html",
        form,
        subject=subject,
        its_page=request.league.url(kind_of(subject).page, subject.pk),
        may_add=may_add,
        obstacle=may_add and photos.obstacle_to_adding(subject, request.league),
        photos=[(photo, may_remove(photo, request.member)) for photo in every],
    )


@league_view(Access.READER)
def of_the_league(request: LeagueRequest) -> HttpResponse:
    page = page_of(request, _with_their_subjects(request.league.photos.on_show()), PHOTOS_A_PAGE)
    return render(request, "club/photos.html", {"page": page})


@league_view(Access.READER)
def picture(request: LeagueRequest, photo_id: int, is_small: bool) -> HttpResponse:
    photo = get_object_or_404(request.league.photos.on_show(), pk=photo_id)
    return uploads.serve(photo.thumbnail if is_small else photo.file)


@league_view(Access.MEMBER, POST)
def remove(request: LeagueRequest, photo_id: int) -> HttpResponse:
    photo = get_object_or_404(_with_their_subjects(request.league.photos.on_show()), pk=photo_id)
    photos.require_leave_to_remove(photo, request.member)
    if not is_confirmed(request):
        loss = "It is deleted from the site for good."
        return ask_first(
            request, f"Remove this photo of {photo.subject}?", [loss], button="Remove it"
        )
    album = request.league.url(kind_of(photo.subject).album, photo.subject.pk)
    photos.remove_photo(**actor(request), photo=photo)
    return done(request, "It is removed.", album)
