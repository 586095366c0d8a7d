"""The forms for a league's files, and for the number of its first season."""

from typing import Any

from django import forms

from pbbl.documents.sheets.files import MOST_BYTES
from pbbl.documents.sheets.previews import UploadForm
from pbbl.moving_in.importing import Upload
from pbbl.moving_in.past import MOST_SEASON


class _ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class _ManyFilesField(forms.FileField):
    widget = _ManyFilesInput

    def clean(self, data: Any, initial: Any = None) -> Any:
        clean_one = super().clean
        return [clean_one(each, initial) for each in data or ()]


class FilesForm(UploadForm):
    def __init__(self, data: Any, files: Any, *, takes_many: bool) -> None:
        super().__init__(data, files)
        if takes_many:
            self.fields["file"] = _ManyFilesField(label="Files", required=False)

    def clean(self) -> dict[str, Any]:
        files = self.cleaned_data.get("file")
        if isinstance(files, list) and files and not self.cleaned_data.get("pasted", "").strip():
            named = ((each.name.rpartition(".")[0] or each.name, each) for each in files)
            return {"uploads": [Upload(name, each.read(MOST_BYTES + 1)) for name, each in named]}
        return {"uploads": [Upload("What you pasted", super().clean()["data"])]}


class SeasonNumberForm(forms.Form):
    number = forms.IntegerField(label="Its number", min_value=1, max_value=MOST_SEASON + 1)
