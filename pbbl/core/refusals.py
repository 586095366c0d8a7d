"""The exceptions with which a service refuses a request."""

from django.core.exceptions import PermissionDenied


class Refused(Exception):
    """A service said no. The message is fit to show, and nothing was changed."""


class Forbidden(Refused, PermissionDenied):
    """Refused because of who is asking."""
