"""Members' Markdown as safe HTML, in time and space that are in proportion to the text."""

import re
from functools import lru_cache
from html import unescape

import nh3
from django.utils.html import linebreaks, strip_tags
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

MOST_NESTING = 12  # A list counts twice: itself, and its item.
# What any text may use, beyond an allowance for each of its characters.
SPARE_BLOCKS = 2_000
SPARE_LINK_CHARACTERS = 10_000

# No pictures: nothing on a page may load from another host.
_PARSER = MarkdownIt("js-default", {"breaks": True, "maxNesting": MOST_NESTING}).disable("image")


class TooIntricate(Exception):
    """A text would cost too much to format. The message says what to simplify."""


class _Blocks(list[Token]):
    """A list of tokens that stops the parser when it grows too long or too deep.

    The parser fills out each short row of a table, so a few lines of text can make any number of
    cells.
    """

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most = most

    def append(self, token: Token) -> None:
        if len(self) >= self.most:
            raise TooIntricate("This has too many table cells or list items. Use fewer.")
        # The parser would drop all the text from here on.
        if token.type in ("list_item_open", "blockquote_open") and token.level + 1 >= MOST_NESTING:
            raise TooIntricate(
                "Lists or quotations are nested too deeply. Use five levels at most."
            )
        super().append(token)


def _parse(text: str) -> list[Token]:
    state = StateCore(text, _PARSER, {})
    state.tokens = _Blocks(most=SPARE_BLOCKS + len(text))
    _PARSER.core.process(state)
    # Each use of a reference repeats its address and its title.
    inlines = (inline for block in state.tokens for inline in block.children or ())
    in_links = sum(len(str(value)) for inline in inlines for value in inline.attrs.values())
    if in_links > SPARE_LINK_CHARACTERS + 2 * len(text):
        raise TooIntricate("Its links are too long in all. Shorten them, or repeat them less.")
    return state.tokens


def objection_to(text: str) -> str:
    """Why this text would be shown unformatted, or nothing."""
    try:
        _parse(text)
    except TooIntricate as objection:
        return str(objection)
    return ""


@lru_cache(maxsize=256)
def to_html(text: str) -> SafeString:
    """Returns Markdown as safe HTML. A text that is too intricate is shown as it was typed."""
    try:
        html = _PARSER.renderer.render(_parse(text), _PARSER.options, {})
    except TooIntricate:
        html = linebreaks(text, autoescape=True)
    return mark_safe(nh3.clean(html, link_rel="nofollow noopener noreferrer ugc"))


def to_plain(text: str) -> str:
    return unescape(strip_tags(to_html(text))).strip()


def from_plain(text: str) -> str:
    """Markdown that reads as exactly this line of text."""
    text = re.sub(r"[\\`*_\[\]<>#|~&]|:(?=//)", r"\\\g<0>", text)
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)


def without_mentions(text: str) -> str:
    """Breaks each mention, since in a chat `@everyone` in a team's name would ring every phone."""
    link_or_mention = r"(https?://\S+)|@(?=[\w&!])"
    return re.sub(link_or_mention, lambda found: found[1] or "@\u200b", text)
