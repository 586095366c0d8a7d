"""The site's address, for a link that somebody else will open."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def public_origin(request: HttpRequest) -> str:
    """The scheme, host and port by which other people reach the site, with no slash at the end.

    That is `PBBL_URL` if it is set. Otherwise it is the address that was asked, unless someone at
    the machine asked by loopback while `serve --lan` offers a better one.
    """
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    asked = f"{request.scheme}://{request.get_host()}"
    # A caller who says "localhost" from elsewhere came through a container's port, and the
    # container's own address would reach nobody.
    is_at_the_machine = _is_loopback(request.META.get("REMOTE_ADDR", ""))
    if settings.LAN_ADDRESSES and is_at_the_machine and is_for_this_machine_only(asked):
        return f"http://{settings.LAN_ADDRESSES[0]}:{request.get_port()}"
    return asked


def is_for_this_machine_only(url: str) -> bool:
    """Whether the link would lead anybody else back to his own device."""
    host = urlsplit(url).hostname or ""
    return host == "0.0.0.0" or _is_loopback(host)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
