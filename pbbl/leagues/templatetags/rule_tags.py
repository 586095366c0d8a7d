"""Links to a paragraph of the league's rule book."""

from collections.abc import Iterable

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from pbbl.rules.book import links

register = template.Library()
register.filter(links.rule_of_prompt)
register.filter(links.rule_of_modifier)


def _place(context: Context, key: str) -> links.Place | None:
    league = context.get("league")
    return links.place_of(key, league.rules) if league else None


@register.simple_tag(takes_context=True)
def rule_url(context: Context, key: str) -> str:
    """The address of the paragraph with that key, or "" if the league's book lacks it."""
    place = _place(context, key)
    return f"{context['league'].url('rule_chapter', place.chapter)}#{key}" if place else ""


@register.simple_tag(takes_context=True)
def link_to_rule(context: Context, key: str, text: str) -> SafeString:
    """The text, as a link if there is such a paragraph. A match in progress keeps its own tab."""
    if url := rule_url(context, key):
        return format_html('<a href="{}" target="_blank">{}</a>', url, text)
    return format_html("{}", text)


@register.simple_tag(takes_context=True)
def links_to_rules(context: Context, keys: Iterable[str]) -> SafeString:
    """A link to each of these paragraphs, under its title."""
    places = filter(None, (_place(context, key) for key in dict.fromkeys(keys)))
    links_to_them = ((link_to_rule(context, each.key, each.title),) for each in places)
    return format_html_join(" · ", "{}", links_to_them)
