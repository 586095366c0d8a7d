"""Template tags for showing a link that is meant for somebody else, such as an invite."""

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

from pbbl.leagues.addresses import is_for_this_machine_only

register = template.Library()
register.filter(is_for_this_machine_only)


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    """An inline SVG. It is black on white in both themes, as some cameras read nothing else."""
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(scale=5, light="#fff", title=label, svgclass="qr-code"))
