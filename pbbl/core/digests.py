"""A short fingerprint of any value."""

from hashlib import sha256

import msgspec
from django.db import models
from django.utils.safestring import SafeString


def digest(arguments: object) -> str:
    """Returns 16 hex digits. A row stands for its id."""

    def identify(other: models.Model | SafeString) -> object:
        return other.encode() if isinstance(other, SafeString) else other.pk

    return sha256(msgspec.json.encode(arguments, enc_hook=identify)).hexdigest()[:16]
