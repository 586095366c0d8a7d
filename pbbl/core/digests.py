"""A short fingerprint of any value."""

from hashlib import sha256

import msgspec
from django.db import models


def digest(arguments: object) -> str:
    """Returns 16 hex digits. A row stands for its id."""

    def identify(row: models.Model) -> object:
        return row.pk

    return sha256(msgspec.json.encode(arguments, enc_hook=identify)).hexdigest()[:16]
