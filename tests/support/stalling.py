"""A server on loopback that accepts, and never gets to the end of its answer."""

import socket
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace


@contextmanager
def stalling_server(drip):
    """It sends `drip` twice a second, so that no time-out rescues the caller."""
    callers, is_over = [], threading.Event()

    def serve(listener):
        while not is_over.is_set():
            with suppress(TimeoutError):
                callers.append(listener.accept()[0])
            for caller in callers:
                with suppress(OSError):
                    caller.sendall(drip)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(0.5)
        thread = threading.Thread(target=serve, args=[listener])
        thread.start()
        try:
            yield SimpleNamespace(port=listener.getsockname()[1], callers=callers)
        finally:
            is_over.set()
            thread.join()
            for caller in callers:
                caller.close()
