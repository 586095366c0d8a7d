"""A plain HTTP visitor to a real server."""

import re
from email.message import Message
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener


class Visitor:
    def __init__(self, url, session=None):
        self.base, self.url = url, url
        jar = CookieJar()
        if session:
            signed_in = Message()
            signed_in["Set-Cookie"] = f"sessionid={session}; Path=/"
            jar.extract_cookies(SimpleNamespace(info=lambda: signed_in), Request(url))
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(jar))

    def get(self, path, data=None):
        with self._opener.open(self.base + path, data, timeout=60) as response:
            self.url = response.url
            return response.read().decode()

    def post(self, path, form=None, *, page):
        """Posts a form with the CSRF token of the page that holds it."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(page))[1]
        return self.get(path, urlencode({"csrfmiddlewaretoken": token} | (form or {})).encode())
