from ninja import Schema
from ninja.errors import ValidationError


class Error(Schema):
    detail: str


def in_words(error: ValidationError) -> str:
    def named(place: str, *path: object) -> str:
        return ".".join(map(str, path[place == "body" :]))  # A body starts with its argument.

    return " ".join(
        f"{named(*each['loc']) or 'The request'}: {each['msg']}." for each in error.errors[:5]
    )
