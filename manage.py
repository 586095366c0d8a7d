#!/usr/bin/env python3
"""The `pbbl` command, from a checkout."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    venv = Path(__file__).resolve().parent / ".venv"
    if find_spec("waitress") is None and venv.exists() and Path(sys.prefix) != venv:
        if os.name == "nt":  # There `execv` would hand the prompt back while the command runs.
            sys.exit(subprocess.call([venv / "Scripts" / "python.exe", *sys.argv]))
        python = str(venv / "bin" / "python")
        os.execv(python, [python, *sys.argv])

    from pbbl.cli import main

    main()
