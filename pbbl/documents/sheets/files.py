"""Telling what kind of file was uploaded, and decoding its text."""

import re
from dataclasses import dataclass

import chardet

from pbbl.core.refusals import Refused

MOST_BYTES = 5 * 1024 * 1024

# A roster is too short to tell one code page from another, so only the commonest is tried.
_CODE_PAGE = "cp1252"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _CODE_PAGE)
NOT_UNICODE = (
    "This file is not Unicode, so it was read as Western European (Windows-1252). Check the "
    "names. If a letter is wrong, save the file as CSV UTF-8 or XLSX, and start again."
)

_WORKBOOK = b"PK\x03\x04"
_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Excel workbook, or one with a password",
    b"{\\rtf": "a word processor's document",
}
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*["{\[\]])')


class Unreadable(Refused):
    """A file cannot be imported. The message names the cause, and the row where there is one."""


@dataclass(frozen=True)
class Workbook:
    data: bytes


@dataclass(frozen=True)
class Text:
    text: str
    is_unicode: bool

    @property
    def is_markup(self) -> bool:
        return self.text.lstrip().startswith("<")


File = Workbook | Text


def open_file(data: bytes, accepted: str) -> File:
    """Returns an upload as a workbook or as text.

    `accepted` is a sentence, which ends the refusal of any other kind of file.
    """
    if len(data) > MOST_BYTES:
        raise Unreadable("That file is larger than 5 MB.")
    if data.startswith(_WORKBOOK):
        return Workbook(data)
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise Unreadable(f"That is {kind}. {accepted}")
    file = text_in(data)
    if file is None:
        raise Unreadable(f"That is not a text file or a workbook. {accepted}")
    if not file.text.strip():
        raise Unreadable("That file is empty.")
    if _JSON.match(file.text):
        raise Unreadable(f"That is JSON. {accepted}")
    return file


def text_in(data: bytes) -> Text | None:
    encoding = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=MOST_BYTES, compat_names=False
    )["encoding"]
    if encoding is None:
        return None
    text = data.decode(encoding, "replace")
    return Text(text, is_unicode=encoding != _CODE_PAGE or text.isascii())


def is_unicode(file: File) -> bool:
    return isinstance(file, Workbook) or file.is_unicode
