"""Runs the readers of users' input in a process whose memory and CPU time are capped."""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path

MEGABYTE = 1024 * 1024
SPARE_MEMORY = 180 * MEGABYTE  # Beyond the 100 MB or so that the site's code takes.
SECONDS_EACH = 3  # Of CPU time. It only catches a blow-up: most take a tenth of that.


def outcomes(reader, inputs, folder):
    """By name, what the reader of that name returns for each input, or its refusal."""
    for name, content in inputs.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    command = [sys.executable, "-m", __name__, reader, *(folder / name for name in inputs)]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    found = dict(zip(inputs, map(json.loads, done.stdout.splitlines()), strict=False))
    assert done.returncode == 0, f"Stopped after {list(found)}: {done.stderr[-2_000:]}"
    return found


def _readers():
    from io import BytesIO

    import django

    django.setup()
    from django.template.defaultfilters import truncatewords_html

    from pbbl.competition.past_results.reading import results_in
    from pbbl.core import markdown
    from pbbl.core.pictures import reencode
    from pbbl.teams.transfer.understanding import listing_in

    def html_size(data):
        html = markdown.to_html(data.decode())
        truncatewords_html(html, 60)
        markdown.to_plain(data.decode())
        return len(html)

    return {
        "crest": lambda data: reencode(BytesIO(data), len(data))[8:12].decode(),
        "markdown": html_size,
        "results": lambda data: len(results_in(data)[0]),
        "roster": lambda data: len(listing_in(data).players),
    }


def _cap(kind, limit):
    resource.setrlimit(kind, (limit, resource.getrlimit(kind)[1]))


def _main(reader, *paths):
    import psutil

    read = _readers()[reader]
    from pbbl.core.refusals import Refused

    process = psutil.Process()
    _cap(resource.RLIMIT_AS, process.memory_info().vms + SPARE_MEMORY)
    for path in paths:
        _cap(resource.RLIMIT_CPU, round(sum(process.cpu_times()[:2])) + SECONDS_EACH)
        try:
            outcome = read(Path(path).read_bytes())
        except Refused as refusal:
            outcome = str(refusal)
        print(json.dumps(outcome), flush=True)


if __name__ == "__main__":
    _main(*sys.argv[1:])
