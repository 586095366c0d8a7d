"""The forms for news, the Discord webhook, and a member's notifications."""

from typing import Any

from django import forms
from django.conf import settings

from pbbl.core.edit_forms import EditForm
from pbbl.core.fields import MarkdownField, NameField
from pbbl.press.discord import ADDRESS
from pbbl.press.models import Notification


class NewsForm(EditForm):
    title = NameField(label="Headline", max_length=120)
    text = MarkdownField(label="The news")
    is_pinned = forms.BooleanField(label="Pin it to the top of the front page", required=False)


class WebhookForm(EditForm):
    address = forms.CharField(
        label="Webhook address",
        max_length=400,
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text="In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # To overrule, he must be able to send the same address again.
        self.fields["address"].widget.render_value = self.replaces_a_newer_value()

    def clean_address(self) -> dict[str, str]:
        if found := ADDRESS.fullmatch(self.cleaned_data["address"]):
            return found.groupdict(default="")
        raise forms.ValidationError(
            "That is not a Discord webhook address. One starts https://discord.com/api/webhooks/"
        )


def _kinds(label: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=Notification.Kind, required=False, widget=forms.CheckboxSelectMultiple
    )


class SubscriptionForm(EditForm):
    shown = _kinds("Tell me here of")
    mailed = _kinds("Mail me about")
    email = forms.EmailField(label="Mail address", required=False, help_text="Only you can see it.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.HAS_MAIL:
            del self.fields["mailed"], self.fields["email"]
