from django import forms

from pbbl.accounts.models import SiteSettings, User
from pbbl.leagues.form_parts import NoteField


class SiteForm(forms.Form):
    founders = forms.ChoiceField(
        label="Who may found a league",
        choices=SiteSettings.Founders.choices,
        widget=forms.RadioSelect,
    )
    chosen = NoteField(label="Named accounts", required=False, help_text="One username a line.")

    def clean_chosen(self) -> list[User]:
        names = self.cleaned_data["chosen"].replace(",", " ").split()
        found = {name: User.objects.filter(username__iexact=name).first() for name in names}
        if unknown := [name for name, user in found.items() if user is None]:
            raise forms.ValidationError(f"No account is called {', '.join(unknown)}.")
        return [user for user in found.values() if user]
