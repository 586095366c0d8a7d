"""The buttons of a building plan."""

from django import forms

from pbbl.rules.stadiums.shop import largest_count


class WishForm(forms.Form):
    """`so_far` is how many the page showed as built or planned, so that a repeat adds none."""

    upgrade = forms.SlugField(label="The upgrade", max_length=60)
    so_far = forms.IntegerField(min_value=0, max_value=largest_count(), required=False)
    more = forms.IntegerField(
        label="How many", min_value=0, max_value=largest_count(), required=False
    )


class MoveForm(forms.Form):
    upgrade = forms.SlugField(label="The upgrade", max_length=60)
    ahead_of = forms.SlugField(label="The one before it", max_length=60)
