"""The `pbbl` command: Django's commands and our own. `--demo` points any of them at the demo."""

import io
import os
import signal
import sys

from pbbl import environment


def main() -> None:
    arguments = sys.argv[1:]
    command = arguments[0] if arguments else ""
    if command == "serve" and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        # Until it serves, Ctrl-C ends it as SIGTERM does: at once, even in a wait for a database.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows writes to a file or a pipe in a code page that lacks most letters.
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    if "--demo" in arguments or command == "demo":
        arguments = [argument for argument in arguments if argument != "--demo"]
        environment.switch_to_demo()
    elif command == "audit" and environment.has_only_a_demo():
        print("There is no real site here yet, so this is the demo.")
        environment.switch_to_demo()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pbbl.settings")

    from django.core.management import execute_from_command_line  # Slow, so after the signal.

    execute_from_command_line(["pbbl", *arguments])
