"""Following a site's links in a real browser, and opening one page of each kind."""

import re
from urllib.parse import urlsplit

from django.urls import resolve

LINKS = """() => [...document.querySelectorAll("a[href]")]
    .filter((link) => link.origin === location.origin)
    .map((link) => link.pathname + link.search + link.hash)"""


def kind_of(address, html):
    """A match has a page before it, during it and after it, all at one address."""
    stage = re.search(r'id="console"|id="placing"|class="[^"]*\barticle\b', html)
    return resolve(urlsplit(address).path).url_name, stage and stage[0]


def crawl(page, *starts, faults):
    """Yields each kind of page while it is open. Every link on those pages is fetched."""
    waiting, anchors, kinds = [(each, "the start") for each in starts], {}, set()
    for link, found_on in waiting:
        address, _, anchor = link.partition("#")
        if address not in anchors:
            answer = page.request.get(address)
            is_a_page = answer.headers.get("content-type", "").startswith("text/html")
            html = answer.text() if is_a_page else ""
            anchors[address] = {"", *re.findall(r'\bid="(.*?)"', html)}
            if not answer.ok:
                faults.append(f"{found_on} links to {address}, which answers {answer.status}.")
            elif is_a_page and (kind := kind_of(answer.url, html)) not in kinds:
                kinds.add(kind)
                page.goto(address)
                waiting += [(each, address) for each in page.evaluate(LINKS)]
                yield kind
        if anchor not in anchors[address]:
            faults.append(f"{found_on} links to {link}, which has no such place.")
