"""Django's local-memory cache, with a limit on its bytes as well as on its entries."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache


class SizeLimitedCache(LocMemCache):
    """Holds `OPTIONS["MAX_BYTES"]` at most, and no one value of more than a tenth of that."""

    _cache: OrderedDict[str, bytes]
    _cull: Callable[[], None]
    _delete: Callable[[str], bool]

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, params)
        self.max_bytes: int = params["OPTIONS"]["MAX_BYTES"]

    def _set(self, key: str, value: bytes, timeout: Any = DEFAULT_TIMEOUT) -> None:
        """Both `set` and `add` call this with the pickled value, while they hold the lock."""
        self._delete(key)
        if len(value) > self.max_bytes / 10:
            return
        super()._set(key, value, timeout)  # type: ignore[misc]
        while sum(map(len, self._cache.values())) > self.max_bytes:
            self._cull()  # It drops the least recently used third.
