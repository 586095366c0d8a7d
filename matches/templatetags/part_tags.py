"""The `{% part %}` tag, by which the console's answer carries only what has changed.

Each part has a version. A phone names the versions that it holds, and gets a stub for each one.
"""

import re

from django import template
from django.template import Context, NodeList
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.html import format_html
from django.utils.safestring import SafeString

from pbbl.core.digests import digest

register = template.Library()

_INDENTS = re.compile(r"\n\s+")
_TOKENS = re.compile(r'name="(csrfmiddleware)?token" value="[^"]*"')
_VERSION_LENGTH = 10


@register.simple_block_tag
def unindented(content: str) -> SafeString:
    """Drops the template's indents, which would be a tenth of a tap's answer."""
    return SafeString(_INDENTS.sub("\n", content))


@register.tag
def part(parser: Parser, token: Token) -> "PartNode":
    """`{% part name key=value class="…" %}…{% endpart %}`. A part with nothing in it is left out.

    `key` must change whenever the part would, and spares the drawing of one that is held. With no
    key the part is always drawn, and its markup is its version.
    """
    _, name, *options = token.split_contents()
    nodes = parser.parse(("endpart",))
    parser.delete_first_token()
    return PartNode(parser.compile_filter(name), token_kwargs(options, parser), nodes)


class PartNode(template.Node):
    def __init__(
        self, name: FilterExpression, options: dict[str, FilterExpression], nodelist: NodeList
    ) -> None:
        self.name = name
        self.options = options
        self.nodelist = nodelist

    def render(self, context: Context) -> SafeString:
        console = context["console"]
        name = self.name.resolve(context)
        options = {option: value.resolve(context) for option, value in self.options.items()}
        markup = None if "key" in options else self._draw(context)
        content = options["key"] if markup is None else _TOKENS.sub("", markup)
        version = digest([console.viewpoint, name, options.get("class"), content])[:_VERSION_LENGTH]
        if version in console.parts_held:
            return SafeString(f'<i data-same="{version}"></i>')
        markup = self._draw(context) if markup is None else markup
        if not markup:
            return SafeString("")
        return format_html(
            '<div id="part-{}" class="part {}" data-version="{}">{}</div>',
            name,
            options.get("class", ""),
            version,
            SafeString(markup),
        )

    def _draw(self, context: Context) -> str:
        return self.nodelist.render(context).strip()
