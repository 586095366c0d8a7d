"""Deleting the pictures that no page can show any more."""

from datetime import timedelta

from django.core.files.storage import default_storage
from django.utils import timezone

from pbbl.club.models import Photo
from pbbl.club.services import look, photos
from pbbl.leagues.models import League

STILL_BEING_SAVED = timedelta(hours=1)


def delete_stray_pictures() -> None:
    """Also takes the files that went with a team or a fixture, or whose rows were never saved."""
    Photo.objects.exclude(pk__in=Photo.objects.on_show()).delete()
    pairs = [
        *Photo.objects.values_list("file", "thumbnail"),
        *League.objects.values_list("logo", "banner"),
    ]
    in_use = {name for pair in pairs for name in pair}
    for folder in filter(default_storage.exists, (photos.FOLDER, look.FOLDER)):
        _, names = default_storage.listdir(folder)
        for name in {f"{folder}/{each}" for each in names} - in_use:
            if default_storage.get_modified_time(name) < timezone.now() - STILL_BEING_SAVED:
                default_storage.delete(name)
