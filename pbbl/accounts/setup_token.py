"""Keeping a stranger from claiming a new site before its host does."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac

from pbbl.accounts.services import site_is_new


def setup_token() -> str:
    """Returns the token.

    It comes from the secret key, so all processes agree without storing it.
    """
    return salted_hmac("set-up token", "", algorithm="sha256").hexdigest()[:20]


def is_needed(request: HttpRequest) -> bool:
    return site_is_new() and not _is_at_the_machine(request)


def _is_at_the_machine(request: HttpRequest) -> bool:
    proxied = any(name in request.headers for name in ("Forwarded", "X-Forwarded-For"))
    host, _ = split_domain_port(request.get_host())
    if settings.PUBLIC_URL or proxied or host in settings.OTHER_HOSTS:
        return False
    try:
        return ip_address(request.META.get("REMOTE_ADDR", "")).is_loopback
    except ValueError:
        return False
