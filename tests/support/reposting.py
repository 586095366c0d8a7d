"""Pressing the button of a page that holds a form to post again."""

from collections import defaultdict
from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.found.append((attributes.get("action"), defaultdict(list)))
        elif tag in ("input", "button") and "name" in attributes:
            self.found[-1][1][attributes["name"]].append(attributes.get("value", ""))


def send_again(client, page, **options):
    [(action, fields)] = [form for form in _Forms(page.text).found if "came_from" in form[1]]
    return client.post(action, fields, **options)


def post_and_confirm(client, url, form=None, **options):
    """Taps a button that asks first, and then says yes."""
    return send_again(client, client.post(url, form), **options)
