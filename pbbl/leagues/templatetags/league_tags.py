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
from pbbl.leagues.shared_pages import ForNobody
from pbbl.rules import money, words

register = template.Library()
register.filter("gold", money.gold)
register.filter("markdown", markdown.to_html)
register.filter("plain", markdown.to_plain)
register.filter("percent", words.percent)
register.filter("signed", words.signed)


@register.filter
def signed_gold(pieces: int) -> str:
    return ("+" if pieces > 0 else "") + money.gold(pieces)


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
    """Unless `alone`, it stays lit on the pages under it. So it does on any path with `also`."""
    url, path = league_url(context, name, *args), context["request"].path
    inside_the_league = path.removeprefix(context["league"].get_absolute_url()[:-1])
    is_under = (path.startswith(url) and not alone) or (also and also in inside_the_league)
    current = {"aria-current": "page" if path == url else "true"} if path == url or is_under else {}
    return format_html('<a href="{}"{}>{}</a>', url, flatatt(current), label)


@register.simple_tag(takes_context=True)
def personal(context: Context, template_name: str, **values: object) -> str:
    """Includes a part that differs from reader to reader. See `shared_pages`."""
    if isinstance(request := context.get("request"), ForNobody):
        return request.leave_a_gap(template_name, values)
    assert context.template
    with context.push(values):
        return context.template.engine.get_template(template_name).render(context)


@register.simple_tag
def icon(name: str) -> SafeString:
    return _icon(name)


@cache
def _icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )
