"""What the importers share: the form that takes a file, and the questions of a preview."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from django import forms
from django.core import signing

from pbbl.documents.sheets.files import MOST_BYTES, Unreadable
from pbbl.documents.sheets.tables import plain
from pbbl.rules.values import T, from_json, to_json

MOST_QUESTIONS = 200
MOST_OF_SEVERAL_FILES = 1_500
MOST_PACKED = 2_000_000  # A form may carry two of these, and must still be small enough to send.


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    options: Mapping[str, str] = field(default_factory=dict)  # With none, the answer is typed.
    suggestion: str = ""
    answer: str = ""
    heading: str = ""  # The file that it is about, if there are several.
    is_folded: bool = False

    @property
    def with_its_answer(self) -> str:
        answer = self.options.get(self.answer, self.answer)
        joint = " " if self.text.endswith((".", "?")) else ": "
        return f"{self.text}{joint}{answer}."


class ImportQuestions:
    """Collects what must be asked, and gives the answers that have come back."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.by_key: dict[str, Question] = {}
        self.open: dict[str, str] = {}
        self.notes: list[str] = []
        self.warnings: list[str] = []  # Notes that must not be missed.

    def choose(
        self,
        key: str,
        text: str,
        options: Mapping[str, str],
        *,
        suggestion: str = "",
        like: str = "",
    ) -> str:
        """Returns the key of the chosen option, or "" until the question is answered.

        It suggests the option whose key is `suggestion`, or else the one that reads most `like`
        some words of the file.
        """
        answer = self._answers.get(key, "")
        answer = answer if answer in options else ""
        if key not in self.by_key:
            suggestion = suggestion or _nearest_option(like, options)
            self._ask(
                Question(key=key, text=text, options=options, suggestion=suggestion, answer=answer)
            )
            if not answer:
                hint = f" Is it {options[suggestion]}?" if suggestion else ""
                self.open[key] = text + hint
        return answer

    def assume(
        self, key: str, text: str, value: str, options: Mapping[str, str] | None = None
    ) -> str:
        """Returns the answer, which is `value` until someone changes it in the preview."""
        answer = " ".join(self._answers.get(key, value).replace("\0", "").split())
        answer = answer if options is None or answer in options else value
        self._ask(
            Question(key=key, text=text, options=options or {}, suggestion=value, answer=answer)
        )
        return answer

    def part(self, prefix: str) -> "ImportQuestions":
        """Returns the questions of one of several files, which `take_in` then adds to these."""
        own = {
            key.removeprefix(prefix): text
            for key, text in self._answers.items()
            if key.startswith(prefix)
        }
        return ImportQuestions(own)

    def take_in(
        self, part: "ImportQuestions", prefix: str, *, heading: str, in_view: Collection[str]
    ) -> None:
        """Adds a part's questions. All are folded away but those `in_view`, and the open ones."""
        for key, question in part.by_key.items():
            is_folded = key not in in_view and key not in part.open
            self.by_key[prefix + key] = replace(
                question, key=prefix + key, heading=heading, is_folded=is_folded
            )
        if len(self.by_key) > MOST_OF_SEVERAL_FILES:
            raise Unreadable("They raise too many questions for one page. Bring in fewer at once.")
        self.open |= {prefix + key: text for key, text in part.open.items()}
        self.notes += (f"{heading}: {text}" for text in part.notes)
        self.warnings += (f"{heading}: {text}" for text in part.warnings)

    def _ask(self, question: Question) -> None:
        if len(self.by_key) >= MOST_QUESTIONS:
            raise Unreadable(f"It raises over {MOST_QUESTIONS} questions. Is it the right file?")
        self.by_key.setdefault(question.key, question)

    @property
    def asked(self) -> Iterable[Question]:
        return self.by_key.values()


def _nearest_option(words: str, options: Mapping[str, str]) -> str:
    by_name = {plain(label): key for key, label in reversed(list(options.items()))}
    nearest = get_close_matches(plain(words)[:60], by_name, n=1, cutoff=0.5)
    return by_name[nearest[0]] if nearest else ""


class UploadForm(forms.Form):
    file = forms.FileField(label="A file", required=False)
    pasted = forms.CharField(
        label="Or a table, pasted from a spreadsheet",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "wrap": "off"}),
    )

    def clean(self) -> dict[str, Any]:
        file = self.cleaned_data.get("file")
        pasted = self.cleaned_data.get("pasted", "")
        if not self.errors and bool(file) == bool(pasted.strip()):
            raise forms.ValidationError("Choose a file, or paste a table: one or the other.")
        if file:
            return {"data": file.read(MOST_BYTES + 1)}
        # The byte-order mark says what the encoding is, so that it need not be detected.
        data = pasted.encode("utf-8-sig")
        if len(data) > MOST_BYTES:
            raise forms.ValidationError("What you pasted is larger than 5 MB. Import it in parts.")
        return {"data": data}


def packed(value: object) -> str:
    """Returns a value as signed text for a form to carry, so that a preview stores nothing."""
    text = signing.dumps(to_json(value), salt="preview", compress=True)
    if len(text) > MOST_PACKED:
        raise Unreadable("It holds more text than a preview can carry. Shorten its longest cells.")
    return text


def unpacked(kind: type[T], text: str) -> T:
    try:
        return from_json(kind, signing.loads(text, salt="preview"))
    except (signing.BadSignature, ValueError):
        raise Unreadable("That preview can no longer be read. Choose the file again.") from None
