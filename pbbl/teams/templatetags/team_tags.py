"""Template tags for a team's crest, link and colours."""

from functools import lru_cache

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from pbbl.core.colours import ink_on
from pbbl.leagues.models import Member
from pbbl.rules.teams.skills import reminder
from pbbl.teams.colours import as_css
from pbbl.teams.crests import initials_of
from pbbl.teams.models import Team

register = template.Library()

_SHIELD = "M4 4h40v24c0 12-10 19-20 23C14 47 4 40 4 28z"
_CHARGES = (
    "M4 4h40v9H4z",
    "M11 41l13-7 13 7-5 5-8-4.5-8 4.5z",
    "M10 4h6v9h-6zM21 4h6v9h-6zM32 4h6v9h-6z",
    "M4 4h20L4 15zM24 4h20v11z",
    "M4 9h40v3H4zM6.5 36h35l-2 3h-31z",
    "M24 35l6 6-6 6-6-6zM4 4h40v4H4z",
)


register.filter("reminder", reminder)


@register.simple_tag(takes_context=True)
def crest(context: Context, team: Team) -> SafeString:
    if team.crest:
        url = f"{context['league'].url('crest', team.pk)}?v={team.crest[7:19]}"
        return format_html('<img class="crest" src="{}" alt="" width="48" height="54">', url)
    return _shield(_CHARGES[team.pk % len(_CHARGES)], team.colour, team.trim, team.name)


@lru_cache(maxsize=1_000)
def _shield(charge: str, colour: str, trim: str, name: str) -> SafeString:
    return format_html(
        '<svg class="crest" viewBox="0 0 48 54" aria-hidden="true">'
        '<path d="{shield}" fill="{colour}"/>'
        '<path d="{charge}" fill="{trim}"/>'
        '<path d="{shield}" fill="none" stroke="{trim}" stroke-width="2.5"/>'
        '<text x="24" y="32" fill="{ink}">{initials}</text></svg>',
        shield=_SHIELD,
        charge=charge,
        colour=colour,
        trim=trim,
        ink=ink_on(colour),
        initials=initials_of(name),
    )


@register.simple_tag(takes_context=True)
def team_link(context: Context, team: Team) -> SafeString:
    url = context["league"].url("team", team.pk)
    return format_html(
        '<a class="team" href="{}">{}<span>{}</span></a>', url, crest(context, team), team.name
    )


@register.simple_tag(takes_context=True)
def coach_link(context: Context, coach: Member) -> SafeString:
    return format_html('<a href="{}">{}</a>', context["league"].url("coach", coach.pk), coach.name)


@register.simple_tag
def kit(team: Team) -> str:
    return as_css(team.colour, team.trim)
