"""Removing the characters that an exported file cannot hold."""

import re

# XML, and so XLSX, forbids all but the last. A calendar forbids that too.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff\x7f]")


def writable(text: str) -> str:
    """The text without its control characters, lone surrogates, U+FFFE and U+FFFF."""
    return _UNWRITABLE.sub("", text)
