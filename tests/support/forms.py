"""A form on a page, to be filled in and sent later as a browser would send it."""

from html.parser import HTMLParser
from urllib.parse import urlsplit


class _Forms(HTMLParser):
    """What each form would send untouched, and the names and values of its buttons."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self._select = None
        self._textarea = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, value = attributes.get("name"), attributes.get("value") or ""
        if tag == "form":
            self.found.append(({}, []))
        if not self.found:
            return
        fields, buttons = self.found[-1]
        if tag == "button" and name:
            buttons.append({name: value})
        elif tag == "select":
            self._select = name
        elif tag == "option" and (self._select not in fields or "selected" in attributes):
            fields[self._select] = value
        elif tag == "textarea" and name:
            self._textarea = name
            fields[name] = ""
        elif tag == "input" and attributes.get("type") in ("checkbox", "radio"):
            if "checked" in attributes:
                fields.setdefault(name, []).append(value or "on")
        elif tag == "input" and name:
            fields[name] = value

    def handle_data(self, data):
        if self._textarea:
            self.found[-1][0][self._textarea] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self._textarea = None


class OpenForm:
    """The form with this `button`, as its name and value, or else the page's edit form."""

    def __init__(self, client, url, *, response=None, **button):
        self.client = client
        self.url = urlsplit(url).path
        self.button = button
        self.response = response or client.get(url)
        self.fields = next(
            fields
            for fields, buttons in _Forms(self.response.text).found
            if (button in buttons if button else "remembered" in fields)
        )

    def send(self, changes=None, **more):
        """A value of None clears a tick."""
        sent = self.fields | self.button | (changes or {}) | more
        return self.client.post(self.url, {k: v for k, v in sent.items() if v is not None})

    def shown_again(self, changes=None, **more):
        """Sends it, and gives the form that comes back."""
        response = self.send(changes, **more)
        assert response.status_code == 422
        return OpenForm(self.client, self.url, response=response, **self.button)

    def says(self, text):
        return text in self.response.text
