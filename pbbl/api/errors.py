"""The API's error body, and validation errors put into one sentence each."""

from ninja import Schema
from ninja.errors import ValidationError


class Error(Schema):
    detail: str


def in_words(error: ValidationError) -> str:
    def named(place: str, *path: object) -> str:
        if place == "body":
            path = path[1:]  # It starts with the name of the view's argument.
        return ".".join(map(str, path))

    return " ".join(
        f"{named(*each['loc']) or 'The request'}: {each['msg']}." for each in error.errors[:5]
    )
