"""Noticing that the clock has been put back since a time was stored."""

from datetime import datetime, timedelta

from django.utils import timezone

SKEW = timedelta(minutes=1)  # The machines of one site may disagree by this much.


def is_ahead(moment: datetime) -> bool:
    """Whether something that has already happened is dated in the future."""
    return moment > timezone.now() + SKEW
