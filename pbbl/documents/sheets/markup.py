"""Checks on XML before it is parsed, since a parser's work can far outgrow its input."""

import re

from pbbl.documents.sheets.files import Unreadable

# A parser copies a namespace into each name, and a declared default into each element.
_LONG_NAMESPACE = re.compile(rb"""xmlns(?<=\sxmlns)[^\s=]*+\s*+=\s*+(?:"[^"]{200}|'[^']{200})""")
_DECLARED_DEFAULT = b"<!ATTLIST"


def elements_in(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def require_no_expansion(xml: bytes) -> None:
    """Refuses XML that would swell when parsed. Entities are left to defusedxml to refuse."""
    if _DECLARED_DEFAULT in xml or _LONG_NAMESPACE.search(xml):
        raise Unreadable("Its XML declares default attributes or a very long namespace.")
