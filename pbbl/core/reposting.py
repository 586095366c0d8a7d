"""A form that was posted and not acted on, ready to be posted again from another page."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme

MOST_ADDRESS_LENGTH = 1_000
CAME_FROM = "came_from"  # A field of a form that is posted again from another page.
_NOT_CARRIED = ("csrfmiddlewaretoken", CAME_FROM)


def previous_page(request: HttpRequest) -> str:
    for page in (request.POST.get(CAME_FROM, ""), request.headers.get("Referer", "")):
        is_an_address = page.startswith(("/", "http")) and len(page) <= MOST_ADDRESS_LENGTH
        if is_an_address and url_has_allowed_host_and_scheme(page, {request.get_host()}):
            return iri_to_uri(page)
    league = getattr(request, "league", None)
    return str(league.get_absolute_url()) if league else "/"


@dataclass(frozen=True)
class PostedForm:
    """A POST, for `parts/posted_form.html` to send again. It keeps its token, so it counts once."""

    action: str
    came_from: str
    fields: dict[str, list[str]]
    file_names: list[str]

    @classmethod
    def of(cls, request: HttpRequest) -> "PostedForm":
        fields = {name: values for name, values in request.POST.lists() if name not in _NOT_CARRIED}
        return cls(
            action=request.get_full_path(),
            came_from=previous_page(request),
            fields=fields,
            file_names=[str(upload) for upload in request.FILES.dict().values()],
        )

    @property
    def pairs(self) -> list[tuple[str, list[str]]]:
        """The fields as pairs. In a template, `fields.items` would find a field called "items"."""
        return list(self.fields.items())

    @property
    def is_bare_button(self) -> bool:
        return self.fields.keys() <= {"token"}

    @property
    def has_password(self) -> bool:
        return any("password" in name for name in self.fields)

    @property
    def texts(self) -> list[str]:
        """The values of more than one word, which are those worth copying."""
        values = (value for values in self.fields.values() for value in values)
        return [value for value in values if len(value.split()) > 1]
