"""The forms with which a commissioner edits an upgrade."""

from pbbl.leagues.edit_forms import EditForm
from stadiums.forms.shop import InventionForm, PriceForm


class EditPriceForm(EditForm, PriceForm):
    pass


class EditInventionForm(EditForm, InventionForm):
    pass
