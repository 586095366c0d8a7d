"""Photos: what is kept of them, who may see and remove them, and their limits."""

import os
from io import BytesIO
from random import Random

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from matches.models import Fixture
from pbbl.club.models import Photo
from pbbl.club.services import photos
from pbbl.club.services.tidying import delete_stray_pictures
from pbbl.leagues.models import League
from pbbl.site.leaving import delete_account
from pbbl.teams.models import Player
from tests.support.cast import Game, client_for, numbered

TURNED_A_QUARTER = 6


def from_a_phone(size=(3_000, 2_000)):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = TURNED_A_QUARTER
    exif[ExifTags.Base.Make] = "SecretPhone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    file = BytesIO()
    Image.new("RGB", size, "teal").save(file, "JPEG", exif=exif)
    return file.getvalue()


def upload(cast, route, subject, by, content=None, **fields):
    file = SimpleUploadedFile("IMG_1.JPG", content or from_a_phone((60, 40)))
    return client_for(by).post(cast.url(route, subject.pk), {"photo": file, **fields})


def test_a_photo_is_turned_upright_shrunk_and_stripped(cast):
    upload(cast, "team_photos", cast.orcs, cast.orcs.coach, from_a_phone(), caption="<b>Done</b>")
    photo = Photo.objects.get()
    for route, size in (("photo", (853, 1_280)), ("small_photo", (347, 520))):
        served = client_for(None).get(cast.url(route, photo.pk)).content
        with Image.open(BytesIO(served)) as picture:
            assert (picture.format, picture.size, dict(picture.getexif())) == ("WEBP", size, {})
        assert b"SecretPhone" not in served
    assert 'alt="&lt;b&gt;Done' in client_for(None).get(cast.url("team", cast.orcs.pk)).text


def test_they_show_on_the_report_the_front_page_and_the_players_card(cast):
    fixture = cast.match().kick_off().score("home").finish().fixture
    player = numbered(cast.orcs, 1)
    visitor = client_for(None)
    plain_card = visitor.get(cast.url("player_card", player.pk)).content
    upload(cast, "match_photos", fixture, cast.add_member("bystander"))
    upload(cast, "player_photos", player, cast.orcs.coach)
    portrait, of_the_match = Photo.objects.all()
    assert cast.url("photo", of_the_match.pk) in visitor.get(cast.url("league")).text
    report = visitor.get(cast.url("match", fixture.pk)).text
    assert all(cast.url("small_photo", each.pk) in report for each in (portrait, of_the_match))
    assert cast.url("photo", portrait.pk) in visitor.get(cast.url("player", player.pk)).text
    assert visitor.get(cast.url("player_card", player.pk)).content != plain_card


def test_a_members_only_league_keeps_them_private(cast):
    upload(cast, "team_photos", cast.orcs, cast.orcs.coach)
    League.objects.update(is_public=False)
    address = cast.url("photo", Photo.objects.get().pk)
    assert client_for(cast.stranger).get(address).status_code == 404
    assert "private" in client_for(cast.humans.coach).get(address)["Cache-Control"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"<svg onload=alert(1)>", "not a PNG, JPEG"), (bytes(15 * 2**20 + 1), "over 15 MB")],
    ids=["not a picture", "too large"],
)
def test_a_bad_upload_is_refused_and_its_caption_kept(cast, content, cause):
    answer = upload(cast, "team_photos", cast.orcs, cast.orcs.coach, content, caption="My lads")
    assert answer.status_code == 422 and cause in answer.text and "My lads" in answer.text


def test_their_number_is_bounded(cast, monkeypatch):
    player = numbered(cast.orcs, 1)
    five = [from_a_phone((60, 40 + n)) for n in range(5)]
    answers = [upload(cast, "player_photos", player, cast.orcs.coach, each) for each in five]
    assert "room for 4 photos" in answers[-1].text
    monkeypatch.setattr(photos, "MOST_IN_A_LEAGUE", 4)
    assert "holds 4 photos" in upload(cast, "team_photos", cast.orcs, cast.orcs.coach).text


def test_one_that_is_sent_twice_is_added_once(cast):
    for _ in range(2):
        upload(cast, "team_photos", cast.orcs, cast.orcs.coach, token="0" * 32)
    assert Photo.objects.count() == 1


def test_the_same_one_from_a_fresh_form_is_refused(cast):
    answers = [upload(cast, "team_photos", cast.orcs, cast.orcs.coach) for _ in range(2)]
    assert "here already" in answers[-1].text
    assert Photo.objects.count() == 1


def test_removing_one_twice_says_that_it_has_gone(cast):
    upload(cast, "team_photos", cast.orcs, cast.orcs.coach)
    address = cast.url("remove_photo", Photo.objects.get().pk)
    answers = [client_for(cast.orcs.coach).post(address, {"confirmed": "yes"}) for _ in range(2)]
    assert "removed a moment ago" in answers[-1].text


def test_a_commissioner_removes_one_and_its_files_go(cast, django_capture_on_commit_callbacks):
    upload(cast, "team_photos", cast.orcs, cast.orcs.coach)
    photo = Photo.objects.get()
    with django_capture_on_commit_callbacks(execute=True):
        client_for(cast.commissioner).post(cast.url("remove_photo", photo.pk), {"confirmed": "yes"})
    assert not Photo.objects.exists() and not any(map(default_storage.exists, photo.files))
    assert "was removed" in cast.orcs.coach.notifications.get().text


def test_they_go_with_an_account_if_its_writing_does(cast):
    upload(cast, "team_photos", cast.orcs, cast.orcs.coach)
    delete_account(user=cast.orcs.coach.user, with_writing=True)
    assert not Photo.objects.exists()


def test_the_files_of_a_deleted_team_are_swept_up(cast):
    for team in (cast.orcs, cast.humans):
        upload(cast, "team_photos", team, team.coach)
    gone, kept = Photo.objects.all()
    cast.humans.delete()
    delete_stray_pictures()
    assert default_storage.exists(gone.file)  # As new as one whose row is still being saved.
    for name in (*gone.files, *kept.files):
        os.utime(default_storage.path(name), (0, 0))
    delete_stray_pictures()
    assert [default_storage.exists(each.file) for each in (gone, kept)] == [False, True]


def test_those_of_a_voided_match_are_not_on_its_replay(cast):
    game = cast.match().kick_off().score("home").finish()
    upload(cast, "match_photos", game.fixture, cast.orcs.coach)
    old = Photo.objects.get()
    game.void(cast.commissioner)
    album = client_for(cast.orcs.coach).get(cast.url("match_photos", game.fixture.pk)).text
    assert "this match has none yet" in album and "Add the photo" not in album
    replay = Fixture.objects.get(pk=game.fixture.pk)
    Game(replay).kick_off().score("away").finish()
    visitor = client_for(None)
    for page in (cast.url("league"), cast.url("match", replay.pk), cast.url("photos")):
        assert cast.url("photo", old.pk) not in visitor.get(page).text
    assert visitor.get(cast.url("photo", old.pk)).status_code == 404
    upload(cast, "match_photos", replay, cast.orcs.coach, caption="The replay")
    delete_stray_pictures()
    assert Photo.objects.get().caption == "The replay"


def test_those_of_a_player_whose_hire_was_undone_are_gone(cast):
    player = numbered(cast.orcs, 1)
    upload(cast, "player_photos", player, cast.orcs.coach)
    upload(cast, "team_photos", cast.orcs, cast.orcs.coach)
    Player.objects.filter(pk=player.pk).update(status=Player.UNSIGNED)
    assert [each.subject for each in Photo.objects.on_show()] == [cast.orcs]


def test_a_card_with_a_portrait_is_drawn_once(cast, monkeypatch):
    player = numbered(cast.orcs, 1)
    file = BytesIO()
    Image.frombytes("RGB", (300, 200), Random(1).randbytes(180_000)).save(file, "PNG")
    upload(cast, "player_photos", player, cast.orcs.coach, file.getvalue())
    address = cast.url("player_card", player.pk)
    first = client_for(None).get(address).content
    monkeypatch.delattr("pbbl.site.views.players.player_card")
    assert client_for(None).get(address).content == first
