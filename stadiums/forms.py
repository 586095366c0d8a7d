from typing import Any

from django import forms

from pbbl.leagues.form_parts import GoldField, NoteField


class PurchaseForm(forms.Form):
    shown_price = forms.IntegerField(label="Price", required=False)


class PetitionForm(forms.Form):
    reason = NoteField(
        label="Why would it come cheap to your team?",
        help_text="Dwarfs build their own walls; Wood Elves have trees to spare.",
    )


class RulingForm(forms.Form):
    price = GoldField(label="Reduced price", required=False, help_text="In thousands, like 90k.")
    note = NoteField(label="Note to the coach", required=False, rows=2)

    def clean(self) -> dict[str, Any]:
        if "refuse" in self.data:
            self.errors.pop("price", None)
            self.cleaned_data["price"] = None
        elif "price" in self.cleaned_data and self.cleaned_data["price"] is None:
            self.add_error("price", "Give the price that you grant.")
        return self.cleaned_data
