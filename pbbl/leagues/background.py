"""A thread for work that must not hold up whoever asks for it."""

import logging
import threading
from collections.abc import Callable

from django.db import connection

logger = logging.getLogger(__name__)


class BackgroundThread:
    """Calls `step` whenever it is woken, until `step` says that there was nothing to do."""

    def __init__(self, name: str, step: Callable[[], bool]) -> None:
        self._name = name
        self._step = step
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        self._woken = threading.Event()
        self._is_stopping = False

    def wake(self) -> None:
        """Wakes the thread. It starts on first use, since a worker forks after its imports."""
        self._woken.set()
        with self._starting:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name=self._name, daemon=True)
                self._thread.start()

    def stop(self, *, seconds: float) -> None:
        """Stops the thread, and waits that long at most for the step in hand."""
        self._is_stopping = True
        self._woken.set()
        if self._thread:
            self._thread.join(seconds)

    def _run(self) -> None:
        while not self._is_stopping:
            self._woken.wait()
            self._woken.clear()
            try:
                while not self._is_stopping and self._step():
                    pass
            except Exception:
                logger.exception("The %s thread failed, and will run again.", self._name)
            finally:
                connection.close()
