"""A limit on the rate of requests from one address."""

from django.core.cache import caches
from ninja.throttling import AnonRateThrottle


class Throttle(AnonRateThrottle):
    """So many requests from one address. Each process counts its own, and writes nothing."""

    cache = caches["this_process"]

    def __init__(self, scope: str, rate: str) -> None:
        super().__init__(rate)
        self.scope = scope
