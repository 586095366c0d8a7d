"""Several small queries in one."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from django.db.models import F, QuerySet, Value
from django.db.models.functions import JSONObject

Question = tuple[QuerySet[Any], Mapping[str, Any]]
Answers = dict[str, list[Any]]


def question(rows: QuerySet[Any], *fields: str, **named: Any) -> Question:
    """Each field is a number, a text or a truth value, of the row or of one that it points at."""
    return rows, {name: F(name) for name in ("id", *fields)} | named


def together(questions: Mapping[str, Question]) -> Answers:
    """For each question its rows, oldest first, with the fields as attributes."""
    first, *others = (
        rows.order_by().values_list(Value(name), JSONObject(**fields))
        for name, (rows, fields) in questions.items()
    )
    answers: Answers = {name: [] for name in questions}
    for name, row in sorted(first.union(*others, all=True), key=lambda each: each[1]["id"]):
        answers[name].append(SimpleNamespace(**row))
    return answers
