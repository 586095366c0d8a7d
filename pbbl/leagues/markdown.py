import re
from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# No pictures: nothing on a page may load from another host.
_PARSER = MarkdownIt("js-default", {"breaks": True, "maxNesting": 12}).disable("image")


@lru_cache(maxsize=256)
def to_html(text: str) -> SafeString:
    return mark_safe(nh3.clean(_PARSER.render(text), link_rel="nofollow noopener noreferrer ugc"))


def from_plain(text: str) -> str:
    """Markdown that reads as exactly this line of text."""
    text = re.sub(r"[\\`*_\[\]<>#|~&]|:(?=//)", r"\\\g<0>", text)
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)


def without_mentions(text: str) -> str:
    """For a chat, where `@everyone` in a team's name would ring every phone."""
    return re.sub(r"@(?=[\w&!])", "@\u200b", text)
