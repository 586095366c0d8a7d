from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from pbbl.core.markdown import to_html
from pbbl.leagues.services.members import add_guest
from pbbl.teams.models import Team
from tests.support.cast import as_, client_for
from tests.support.reposting import post_and_confirm

LOOK = {"name": "Orcs", "colour": "#112233", "trim": "#ffffff", "story": "We **bite**."}


def picture(size=(900, 600), kind="JPEG", mode="RGB", **options):
    output = BytesIO()
    Image.new(mode, size).save(output, kind, **options)
    return output.getvalue()


def upload(cast, content):
    form = LOOK | {"crest": SimpleUploadedFile("crest.png", content)}
    return client_for(cast.orcs.coach).post(cast.url("edit_team", cast.orcs.pk), form)


def test_a_crest_is_shrunk_turned_upright_and_stripped(cast):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "my home address"
    upload(cast, picture(exif=exif) + b"<script>")
    served = client_for(None).get(cast.url("crest", cast.orcs.pk)).content
    with Image.open(BytesIO(served)) as crest:
        assert (crest.format, crest.size) == ("WEBP", (171, 256))
    assert b"address" not in served and b"<script>" not in served
    page = client_for(None).get(cast.url("team", cast.orcs.pk)).text
    assert '<img class="crest"' in page and "We <strong>bite</strong>" in page


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a PNG"),
        (picture(kind="PNG")[:200], "damaged"),
        (picture((6_000, 5_000), "PNG", "1"), "25 megapixels"),
        (picture() + bytes(6_000_000), "over 5 MB"),
    ],
    ids=["svg", "cut short", "too many pixels", "too large"],
)
def test_a_bad_crest_is_refused_and_the_story_is_kept(cast, content, cause):
    response = upload(cast, content)
    assert response.status_code == 422
    assert cause in response.text and "We **bite**." in response.text


def test_a_story_runs_no_script_and_loads_nothing():
    html = to_html("<script>x</script> [a](javascript:alert(1)) ![b](https://example.org/b.png)")
    assert not any(danger in html for danger in ("<script", "<img", 'href="javascript'))


def test_a_coach_hands_a_team_over_and_the_other_has_two(cast):
    old, new = cast.orcs.coach, cast.humans.coach
    client_for(old).post(cast.url("hand_over", cast.orcs.pk), {"coach": new.pk, "confirmed": "yes"})
    assert new.teams.count() == 2
    assert client_for(old).post(cast.url("buy", cast.orcs.pk, "trees")).status_code == 403
    assert "test-humans took over Orcs" in client_for(old).get(cast.url("log")).text


def test_a_team_that_never_played_is_removed_and_one_that_did_is_kept(cast):
    fresh = cast.add_team("Fresh")
    cast.buy(fresh, "trees")
    client_for(fresh.coach).post(cast.url("undo_change", fresh.pk, fresh.changes.last().pk))
    post_and_confirm(client_for(fresh.coach), cast.url("retire_team", fresh.pk))
    assert not Team.objects.filter(name="Fresh").exists()

    cast.match().finish()
    coach = client_for(cast.orcs.coach)
    assert (
        "must take them out first"
        in coach.post(cast.url("retire_team", cast.orcs.pk), follow=True).text
    )
    cast.close_season()
    coach.post(cast.url("retire_team", cast.orcs.pk))
    cast.add_team("Next")
    cast.start_season()
    assert list(cast.table()) == ["Humans", "Next"]
    assert "Orcs" in coach.get(cast.url("season", 1)).text
    client_for(cast.commissioner).post(cast.url("recall_team", cast.orcs.pk))
    assert not cast.orcs.is_retired


def test_a_member_is_removed_once_his_team_has_another_coach(cast):
    leaver, boss = cast.orcs.coach, client_for(cast.commissioner)
    assert "retire Orcs first" in boss.post(cast.url("remove_member", leaver.pk), follow=True).text
    boss.post(cast.url("hand_over", cast.orcs.pk), {"coach": cast.humans.coach_id})
    boss.post(cast.url("remove_member", leaver.pk), {"confirmed": "yes"})
    assert client_for(leaver.user).get(cast.url("members")).status_code == 403


def test_a_guest_and_an_account_of_one_name_are_told_apart(cast):
    guest = add_guest(**as_(cast.commissioner), name="test-sam")
    account = cast.add_member("sam")
    page = client_for(cast.commissioner).get(cast.url("edit_team", cast.orcs.pk)).text
    assert f'"{guest.pk}">test-sam (no account)<' in page
    assert f'"{account.pk}">test-sam<' in page
