"""The forms for purchases, payments, petitions, ideas and list prices."""

from typing import Any

from django import forms
from django.http import QueryDict

from pbbl.core.edit_forms import EditForm
from pbbl.core.fields import GoldField, NameField, NoteField
from pbbl.rules.hooks import MOMENTS
from pbbl.rules.money import K, gold
from pbbl.rules.stadiums.inventions import DRAWINGS, MOST_SEATS, Invention
from pbbl.rules.stadiums.shop import INVENTORS_REDUCTION, largest_count
from pbbl.rules.stadiums.upgrade import KINDS, Upgrade


class ChoiceForm(forms.Form):
    """How many, or which stand is to be converted."""

    quantity = forms.IntegerField(label="How many", min_value=1, max_value=largest_count())
    convert = forms.IntegerField(label="The stand", required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__({"quantity": "1"} | data.dict())


class PaymentForm(forms.Form):
    shown_price = forms.IntegerField(label="Price", required=False)


class PurchaseForm(ChoiceForm, PaymentForm):
    pass


class UpkeepRollForm(forms.Form):
    total = forms.IntegerField(label="The roll", required=False)


class GroundNameForm(EditForm):
    name = NameField(label="The ground's name")


class PetitionForm(forms.Form):
    reason = NoteField(
        label="Why would it come cheap to your team?",
        help_text="Dwarfs build their own walls; Wood Elves have trees to spare.",
    )


class NoteForm(forms.Form):
    note = NoteField(label="Note to the coach", required=False, rows=2)


class RulingForm(NoteForm):
    def __init__(self, data: Any, *, upgrade: Upgrade) -> None:
        super().__init__(data)
        most = upgrade.price - K
        hint = f"In thousands, from 0k to {gold(most)}."
        self.fields["price"] = GoldField(label="Reduced price", most=most, help_text=hint)
        self.order_fields(["price", "note"])


class IdeaForm(forms.Form):
    name = NameField(label="Name")
    kind = forms.ChoiceField(
        label="Kind",
        choices=[(key, name) for key, name in KINDS.items() if key != "contingent"],
        initial="homefield",
        help_text="A construction counts towards a Stadium, but takes no edge.",
    )
    effect = NoteField(label="What it does")
    moment = forms.ChoiceField(
        label="When in a match",
        choices=MOMENTS.items(),
        initial="play",
        help_text="The console says those words then, unless it has a rule for the site to play.",
    )
    drawing = forms.ChoiceField(label="How it looks", choices=DRAWINGS.items(), required=False)
    seats = forms.IntegerField(
        label="Seats, if any", min_value=0, max_value=MOST_SEATS, required=False
    )

    def invention(self, key: str = "") -> Invention:
        data = self.cleaned_data
        return Invention(
            key=key,
            name=data["name"],
            kind=data["kind"],
            price=data.get("price", 0),
            effect=data["effect"],
            seats=data["seats"] or 0,
            moment=data["moment"],
            drawing=data["drawing"] or "pavilion",
        )


class _ListPriceForm(forms.Form):
    price = GoldField(label="List price", least=K, help_text="Upkeep and repairs follow it.")


class PricedIdeaForm(_ListPriceForm, IdeaForm):
    effect = NoteField(
        label="What it does", required=False, help_text="Its rules are added to this."
    )


class IdeaRulingForm(NoteForm, _ListPriceForm, IdeaForm):
    reduction = forms.IntegerField(
        label="The inventor's reduction, in per cent",
        min_value=0,
        max_value=100,
        initial=INVENTORS_REDUCTION,
    )
    shown_rules = forms.CharField(widget=forms.HiddenInput, required=False)  # Their fingerprints.
    field_order = [
        "name",
        "kind",
        "effect",
        "moment",
        "drawing",
        "seats",
        "price",
        "reduction",
        "note",
    ]


class PriceForm(EditForm, _ListPriceForm):
    on_sale = forms.BooleanField(
        label="On sale", required=False, help_text="Those who own it keep it."
    )


class InventionForm(PriceForm, PricedIdeaForm):
    pass
