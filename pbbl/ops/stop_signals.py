"""Catching the signals that ask this process to stop."""

import signal

# Only POSIX has SIGHUP, and only Windows has SIGBREAK.
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


class StopSignals:
    """Notes any stop signal from now on. The handler takes no lock, so no mix can hang it."""

    def __init__(self) -> None:
        self.received = False
        for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
            if signal.getsignal(number) != signal.SIG_IGN:  # Ignored under nohup, and stays so.
                signal.signal(number, self._note)

    def _note(self, *_: object) -> None:
        self.received = True
