import re
from functools import lru_cache
from html import unescape

import nh3
from django.utils.html import strip_tags
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# No pictures: nothing on a page may load from another host.
_PARSER = MarkdownIt("js-default", {"breaks": True, "maxNesting": 12}).disable("image")


@lru_cache(maxsize=256)
def to_html(text: str) -> SafeString:
    return mark_safe(nh3.clean(_PARSER.render(text), link_rel="nofollow noopener noreferrer ugc"))


def to_plain(text: str) -> str:
    return unescape(strip_tags(to_html(text))).strip()


def from_plain(text: str) -> str:
    """Markdown that reads as exactly this line of text."""
    text = re.sub(r"[\\`*_\[\]<>#|~&]|:(?=//)", r"\\\g<0>", text)
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)


def without_mentions(text: str) -> str:
    """For a chat, where `@everyone` in a team's name would ring every phone."""
    link_or_mention = r"(https?://\S+)|@(?=[\w&!])"
    return re.sub(link_or_mention, lambda found: found[1] or "@\u200b", text)
