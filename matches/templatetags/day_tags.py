"""A template filter that flags a doubtful date for a match."""

from datetime import date, timedelta

from django import template

LONG_AGO = timedelta(days=60)

register = template.Library()


@register.filter
def is_long_before(day: date | None, today: date) -> bool:
    """Whether a match's day is so far back that its year or month may be a slip."""
    return day is not None and today - day > LONG_AGO
