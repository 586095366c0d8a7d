"""The `pbbl` command: Django's commands and our own. `--demo` points any of them at the demo."""

import os
import sys

from django.core.management import execute_from_command_line

from pbbl import environment


def main() -> None:
    arguments = sys.argv[1:]
    command = arguments[0] if arguments else ""
    if "--demo" in arguments or command == "demo":
        arguments = [argument for argument in arguments if argument != "--demo"]
        environment.switch_to_demo()
    elif command == "audit" and environment.has_only_a_demo():
        print("There is no real site here yet, so this is the demo.")
        environment.switch_to_demo()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pbbl.settings")
    execute_from_command_line(["pbbl", *arguments])
