"""Taking in, storing, serving and deleting uploaded pictures."""

from typing import Any
from uuid import uuid4

from django import forms
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import Http404, HttpResponse
from django.utils.cache import patch_cache_control

from pbbl.core.pictures import reencode
from pbbl.core.refusals import Refused

A_YEAR = 365 * 24 * 60 * 60


class PictureField(forms.FileField):
    """An upload, cleaned to the bytes of a WebP. That is slow, so never clean it under a lock."""

    def __init__(
        self, *, side: int = 256, megabytes: int = 5, note: str = "", **kwargs: Any
    ) -> None:
        super().__init__(
            widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
            help_text=f"PNG, JPEG, WebP or GIF, up to {megabytes} MB. {note}".strip(),
            **kwargs,
        )
        self.side = side
        self.megabytes = megabytes

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data, initial)
        if not upload:
            return None
        try:
            return reencode(upload, upload.size, side=self.side, megabytes=self.megabytes)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


def store(folder: str, picture: bytes) -> str:
    """Returns the new file's name in the uploads' storage."""
    return default_storage.save(f"{folder}/{uuid4().hex}.webp", ContentFile(picture))


def delete_on_commit(*names: str) -> None:
    def delete() -> None:
        for name in filter(None, names):
            default_storage.delete(name)

    transaction.on_commit(delete, robust=True)  # Their rows are gone, whatever the disk says.


def read(name: str) -> bytes | None:
    if not name or not default_storage.exists(name):
        return None
    with default_storage.open(name) as file:
        content: bytes = file.read()
    return content


def serve(name: str) -> HttpResponse:
    """Answers with an upload. It is no static file, so a members-only league keeps it private."""
    picture = read(name)
    if picture is None:
        raise Http404
    response = HttpResponse(picture, content_type="image/webp")
    patch_cache_control(response, private=True, max_age=A_YEAR)  # A new one has a new address.
    return response
