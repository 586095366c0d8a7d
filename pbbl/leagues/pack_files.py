"""A rule pack as an upload, or as a file that a command names."""

import unicodedata
from pathlib import Path
from typing import Any

from django import forms
from django.core.management import CommandError

from pbbl.documents.sheets.files import text_in
from pbbl.rules.house.packs.decoding import MOST_BYTES, TOO_LARGE, BadPack
from pbbl.rules.house.packs.reading import founded_from
from pbbl.rules.settings import Rules


def pack_text(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise BadPack(TOO_LARGE)
    text = text_in(data)
    if text is None:
        raise BadPack("That is not a text file. A pack is a TOML file.")
    return unicodedata.normalize("NFC", text.text)


class PackField(forms.FileField):
    """An uploaded pack, cleaned to its text."""

    widget = forms.FileInput({"accept": ".toml,.txt,text/plain"})

    def clean(self, data: Any, initial: Any = None) -> str:
        upload = super().clean(data, initial)
        try:
            return pack_text(upload.read(MOST_BYTES + 1)) if upload else ""
        except BadPack as fault:
            raise forms.ValidationError(str(fault)) from None


def read_pack_file(path: Path) -> str:
    try:
        with path.open("rb") as opened:
            return pack_text(opened.read(MOST_BYTES + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except BadPack as fault:
        raise CommandError(f"{path}: {fault}") from None


def founded_from_file(path: Path) -> Rules:
    try:
        return founded_from(read_pack_file(path))
    except BadPack as fault:
        raise CommandError(f"{path}: {fault}") from None
