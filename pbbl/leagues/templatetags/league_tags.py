"""Tags and filters that every template has."""

from functools import cache
from uuid import uuid4

from django import template
from django.forms.utils import flatatt
from django.template import Context
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from pbbl.core import markdown
from pbbl.core.digests import digest
from pbbl.leagues.models import League
from pbbl.rules import money, words

register = template.Library()
register.filter("digest", digest)
register.filter("gold", money.gold)
register.filter("markdown", markdown.to_html)
register.filter("plain", markdown.to_plain)
register.filter("percent", words.percent)
register.filter("signed", words.signed)


@register.filter
def signed_gold(pieces: int) -> str:
    return ("+" if pieces > 0 else "") + money.gold(pieces)


@register.filter
def palette(league: League) -> str:
    """Returns the league's colour and its shades as CSS variables."""
    shades = league.palette._asdict() | {"brand": league.colour}
    return ";".join(f"--{name.replace('_', '-')}:{shade}" for name, shade in shades.items())


@register.simple_tag(takes_context=True)
def league_url(context: Context, name: str, *args: object) -> str:
    """The address of one of this league's pages."""
    url: str = context["league"].url(name, *args)
    return url


@register.simple_block_tag(takes_context=True)
def post(
    context: Context, content: str, name: str = "", *args: object, **attributes: object
) -> SafeString:
    """A form that posts to one of this league's pages, or to this one, and counts once."""
    if name:
        attributes["action"] = league_url(context, name, *args)
    return format_html(
        '<form method="post"{}><input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="token" value="{}">{}</form>',
        flatatt({key.replace("_", "-"): value for key, value in attributes.items()}),
        context["csrf_token"],
        uuid4(),
        content,
    )


@register.simple_tag(takes_context=True)
def nav_link(
    context: Context, label: str, name: str, *args: object, alone: bool = False, also: str = ""
) -> SafeString:
    """A tab's link, marked as current on its own page.

    It is also marked on the pages under it, unless `alone`, and on any that has a word of `also`.
    """
    url = league_url(context, name, *args)
    path = context["request"].path
    inside_the_league = path.removeprefix(context["league"].get_absolute_url()[:-1])
    attributes = {}
    if path == url:
        attributes["aria-current"] = "page"
    elif (path.startswith(url) and not alone) or any(
        each in inside_the_league for each in also.split()
    ):
        attributes["aria-current"] = "true"
    return format_html('<a href="{}"{}>{}</a>', url, flatatt(attributes), label)


@register.simple_tag
def icon(name: str) -> SafeString:
    return _icon(name)


@cache
def _icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )
