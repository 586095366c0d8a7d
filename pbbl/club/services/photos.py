"""Adding and removing photos."""

from datetime import timedelta

from django.core.files.storage import default_storage
from django.utils import timezone

from matches.models import Fixture
from pbbl.club.models import Photo, Subject
from pbbl.club.photos import PreparedPhoto
from pbbl.club.subjects import kind_of, may_add_to, may_remove
from pbbl.core import uploads
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.acts import fresh, once_per_key
from pbbl.leagues.models import Act, Member
from pbbl.press.notifications import Kind, notify

MOST_IN_A_LEAGUE = 2_000
FOLDER = "photos"
STILL_BEING_SAVED = timedelta(hours=1)


def require_leave_to_add(subject: Subject, member: Member | None) -> None:
    if not may_add_to(subject, member):
        raise Forbidden(f"You cannot add photos to {subject}.")


def require_leave_to_remove(photo: Photo, member: Member | None) -> None:
    if not may_remove(photo, member):
        raise Forbidden("Only who added it, its team's coach or a commissioner can remove it.")


@once_per_key("add_photo")
def add_photo(act: Act, *, subject: Subject, photo: PreparedPhoto, caption: str) -> None:
    subject = fresh(subject)
    league = act.league
    kind = kind_of(subject)
    require_leave_to_add(subject, act.by)
    assert act.by
    if isinstance(subject, Fixture) and subject.status != Fixture.Status.PLAYED:
        raise Refused("Photos go on a report, and this match has none yet.")
    if subject.photos.count() >= kind.most:
        raise Refused(f"There is room for {kind.most} photos here. Remove one first.")
    if league.photos.count() >= MOST_IN_A_LEAGUE:
        raise Refused(f"A league holds {MOST_IN_A_LEAGUE:,} photos. Some must be removed first.")
    subject.photos.create(
        league=league,
        by=act.by,
        caption=caption,
        file=uploads.store(FOLDER, photo.large),
        thumbnail=uploads.store(FOLDER, photo.small),
        width=photo.width,
        height=photo.height,
    )
    act.describe(f"Added a photo of {subject}.", league.url(kind.album, subject.pk))


@once_per_key("remove_photo")
def remove_photo(act: Act, *, photo: Photo) -> None:
    photo = fresh(photo)
    require_leave_to_remove(photo, act.by)
    subject = photo.subject
    link = act.league.url(kind_of(subject).album, subject.pk)
    if act.by and photo.by_id != act.by_id:
        act.as_commissioner = act.by.is_commissioner
        notify(
            act.league,
            member_id=photo.by_id,
            kind=Kind.MEMBERS,
            subject=f"photo-{photo.pk}",
            text=f"Your photo of {subject} was removed.",
            link=link,
        )
    uploads.delete_on_commit(*photo.files)
    photo.delete()
    act.describe(f"Removed a photo of {subject}.", link)


def delete_stray_files() -> None:
    """Deletes the files of photos that went with their team or fixture, or were never saved."""
    if not default_storage.exists(FOLDER):
        return
    _, names = default_storage.listdir(FOLDER)
    in_use = {name for pair in Photo.objects.values_list("file", "thumbnail") for name in pair}
    for name in {f"{FOLDER}/{each}" for each in names} - in_use:
        if default_storage.get_modified_time(name) < timezone.now() - STILL_BEING_SAVED:
            default_storage.delete(name)
