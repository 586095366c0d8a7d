"""The forms for a league's look, its pages and a photo."""

from django import forms

from pbbl.club import preparing
from pbbl.club.models import CAPTION_LENGTH, TITLE_LENGTH
from pbbl.core.edit_forms import EditForm
from pbbl.core.fields import ColourField, MarkdownField, NameField
from pbbl.core.uploads import PictureField

PAGE_LENGTH = 20_000
BANNER_SIDE = 1_600


class ColourForm(forms.Form):
    colour = ColourField(
        label="Colour", help_text="We darken or lighten it where words must be read on it."
    )


class LogoForm(forms.Form):
    logo = PictureField(label="Logo", note="A square one is best.")


class BannerForm(forms.Form):
    banner = PictureField(
        label="Banner",
        side=BANNER_SIDE,
        megabytes=preparing.MOST_MEGABYTES,
        note="It tops the front page, five times as wide as it is tall: 1,500 by 300, say.",
    )


class PageForm(EditForm):
    title = NameField(label="Title", max_length=TITLE_LENGTH)
    text = MarkdownField(label="The page", max_length=PAGE_LENGTH, rows=16)


class PhotoForm(forms.Form):
    photo = PictureField(
        label="Photo",
        side=preparing.SIDE,
        megabytes=preparing.MOST_MEGABYTES,
        note="Where and when it was taken is removed.",
    )
    caption = NameField(
        label="Caption",
        max_length=CAPTION_LENGTH,
        required=False,
        help_text="It is also read out to those who cannot see the photo.",
    )

    def clean_photo(self) -> preparing.PreparedPhoto:
        return preparing.prepared(self.cleaned_data["photo"])
