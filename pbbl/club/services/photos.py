"""Adding and removing photos."""

from matches.models import Fixture
from pbbl.club.models import Photo, Subject
from pbbl.club.preparing import PreparedPhoto
from pbbl.club.subjects import kind_of, may_add_to, may_remove
from pbbl.core import uploads
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.acts import fresh, once_per_key
from pbbl.leagues.models import Act, League, Member
from pbbl.press.notifications import Kind, notify

MOST_IN_A_LEAGUE = 2_000
FOLDER = "photos"


def require_leave_to_add(subject: Subject, member: Member | None) -> None:
    if not may_add_to(subject, member):
        raise Forbidden(f"You cannot add photos to {subject}.")


def require_leave_to_remove(photo: Photo, member: Member | None) -> None:
    if not may_remove(photo, member):
        raise Forbidden("Only who added it, its team's coach or a commissioner can remove it.")


def obstacle_to_adding(subject: Subject, league: League) -> str:
    if isinstance(subject, Fixture) and subject.status != Fixture.Status.PLAYED:
        return "Photos go on a report, and this match has none yet."
    most = kind_of(subject).most
    if subject.photos.on_show().count() >= most:
        return f"There is room for {most} photos here. Remove one first."
    if league.photos.count() >= MOST_IN_A_LEAGUE:
        return f"A league holds {MOST_IN_A_LEAGUE:,} photos. Some must be removed first."
    return ""


@once_per_key("add_photo")
def add_photo(act: Act, *, subject: Subject, photo: PreparedPhoto, caption: str) -> None:
    subject = fresh(subject)
    league = act.league
    require_leave_to_add(subject, act.by)
    assert act.by
    if obstacle := obstacle_to_adding(subject, league):
        raise Refused(obstacle)
    if any(uploads.read(each.thumbnail) == photo.small for each in subject.photos.on_show()):
        raise Refused("That photo is here already.")
    subject.photos.create(
        league=league,
        by=act.by,
        caption=caption,
        file=uploads.store(FOLDER, photo.large),
        thumbnail=uploads.store(FOLDER, photo.small),
        width=photo.width,
        height=photo.height,
    )
    act.describe(f"Added a photo of {subject}.", league.url(kind_of(subject).album, subject.pk))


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
