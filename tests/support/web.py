"""A plain HTTP visitor to a real server."""

import re
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener


class Visitor:
    def __init__(self, url):
        self.base, self.url = url, url
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def get(self, path, data=None):
        with self._opener.open(self.base + path, data, timeout=60) as response:
            self.url = response.url
            return response.read().decode()

    def post(self, path, form=None, *, page):
        """Posts a form with the CSRF token of the page that holds it."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(page))[1]
        return self.get(path, urlencode({"csrfmiddlewaretoken": token} | (form or {})).encode())
