from ninja import Schema
from ninja.errors import ValidationError


class Error(Schema):
    detail: str


def in_words(error: ValidationError) -> str:
    # The first two parts of a location are "body" and the view's argument.
    return " ".join(
        f"{'.'.join(map(str, each['loc'][2:])) or 'The request'}: {each['msg']}."
        for each in error.errors[:5]
    )
