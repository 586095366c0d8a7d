from django import forms


class DrawForm(forms.Form):
    legs = forms.TypedChoiceField(
        label="Each team meets each other",
        choices=[(1, "Once"), (2, "Twice, home and away")],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
